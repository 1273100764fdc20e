"""The solver plays a visitor's phrase, or helps with a puzzle from elsewhere. Nothing is stored."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from phrasehang import limits
from phrasehang.errors import InputError, Refusal, StorageError
from phrasehang.hangman.board import parse_board
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import letter_rules
from phrasehang.play.thinking import Advice, Solved, advise, think_aloud
from phrasehang.play.views import Message
from phrasehang.solvers.catalogue import Solver
from phrasehang.web.routing import Call, Endpoint, LanguageCode
from phrasehang.web.solving import Question

Phrase = Annotated[str, Meta(max_length=limits.WEB_PHRASE_CHARACTERS)]


class Stump(Message, frozen=True):
    phrase: Phrase
    language: LanguageCode = "en"


class Stuck(Message, frozen=True):
    pattern: Phrase
    missed: Phrase = ""
    language: LanguageCode = "en"


def _solver_for(call: Call, language: str) -> Solver:
    """Only the host's questions draw on the phrases that the host has taught it."""
    memory: list[str] = []
    with suppress(StorageError):
        memory = call.player.ledger.records.remembered() if call.visitor.is_host else []
    return Solver(letters=letter_rules(language), memory=tuple(memory))


def _knowing(text: str, solver: Solver) -> Solver:
    if solver.letters.of(text).strip(solver.language.alphabet):
        raise Refusal("Some of those letters belong to another language. Choose it first.")
    return solver


def solve(call: Call, body: Stump) -> Question[Solved]:
    solver = _solver_for(call, body.language)
    try:
        phrase = check_secret(body.phrase)
    except InputError as error:
        raise Refusal("Type a phrase with some letters in it, and no _.") from error
    return Question(lambda: think_aloud(phrase, _knowing(phrase, solver)), solver.letters, True)


def help_with(call: Call, body: Stuck) -> Question[Advice]:
    solver = _solver_for(call, body.language)
    letters = solver.letters
    if set(letters.of(body.pattern)) & set(letters.of(body.missed)):
        raise Refusal("A letter cannot be both on the board and missed.")
    board = parse_board(body.pattern, letters.of(body.missed), letters=letters)
    return Question(lambda: advise(board, _knowing(body.pattern, solver)), letters, True)


ENDPOINTS = [Endpoint("POST", "/solve", solve), Endpoint("POST", "/advice", help_with)]
