"""The solver plays a visitor's phrase, or helps with a puzzle from elsewhere. Nothing is stored."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Annotated

from msgspec import Meta

from phrasehang import limits
from phrasehang.errors import InputError, PhrasehangError, Refusal, StorageError
from phrasehang.extras import require_extra
from phrasehang.hangman.board import parse_board
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import letter_rules, tidy
from phrasehang.play.thinking import Advice, Solved, advise, think_aloud
from phrasehang.play.views import Message
from phrasehang.solvers.catalogue import DEFAULT_LM, Solver
from phrasehang.web.routing import Call, Endpoint, LanguageCode
from phrasehang.web.solving import Question

Phrase = Annotated[str, Meta(max_length=limits.WEB_PHRASE_CHARACTERS)]


class Stump(Message, frozen=True):
    phrase: Phrase
    language: LanguageCode = "en"


class Stuck(Message, frozen=True):
    pattern: Phrase
    missed: Phrase = ""
    category: Phrase = ""
    clue: Phrase = ""
    language: LanguageCode = "en"


@cache
def has_language_model() -> bool:
    """Whether the host has used `neural` before. No visitor's question starts a download."""
    try:
        require_extra("neural")
    except PhrasehangError:
        return False
    from huggingface_hub import try_to_load_from_cache

    return isinstance(try_to_load_from_cache(DEFAULT_LM, "model.safetensors"), str)


def _load_language_model() -> None:
    Solver("neural").build()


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
    solver = _solver_for(call, body.language).told(tidy(body.category), tidy(body.clue))
    letters = solver.letters
    if (solver.category or solver.clue) and has_language_model():
        call.site.solver.require(_load_language_model)
        solver = replace(solver, strategy="neural")
    if set(letters.of(body.pattern)) & set(letters.of(body.missed)):
        raise Refusal("A letter cannot be both on the board and missed.")
    board = parse_board(body.pattern, letters.of(body.missed), letters=letters)
    return Question(lambda: advise(board, _knowing(body.pattern, solver)), letters, True)


ENDPOINTS = [Endpoint("POST", "/solve", solve), Endpoint("POST", "/advice", help_with)]
