"""What the solver thinks, for a person to see. No offensive word is shown."""

from phrasehang.coach.advice import advice_on
from phrasehang.hangman.board import Board
from phrasehang.language.letters import BLANK
from phrasehang.language.offensive import censored, is_worth_showing
from phrasehang.play.views import Chance, Message
from phrasehang.solvers.catalogue import Solver

LETTERS_LISTED, PHRASES_LISTED = 5, 4
FAINTEST_PHRASE = 0.005


class Advice(Message, frozen=True):
    letters: list[Chance]  # the solver's own choice comes first
    phrases: list[Chance]
    unfitting: list[int]  # the words, counted from 1, that no known word fits


class Step(Message, frozen=True):
    pattern: str
    guess: str
    hit: bool
    advice: Advice


class Solved(Message, frozen=True):
    phrase: str
    steps: list[Step]
    pattern: str
    won: bool
    tries: int


def advise(board: Board, solver: Solver) -> Advice:
    advice, shown, letters = advice_on(board, solver), board.pattern, board.letters
    ranked = sorted(advice.letters, key=lambda letter: letter != advice.guess)[:LETTERS_LISTED]
    phrases = [
        Chance(censored(each.text, shown, letters), each.chance)
        for each in advice.phrases
        if each.chance >= FAINTEST_PHRASE
        and is_worth_showing(each.text, each.chance, shown, letters)
    ]
    best = [Chance(each, advice.letters[each]) for each in ranked]
    return Advice(best, phrases[:PHRASES_LISTED], _unfitting(board, advice.candidates))


def _unfitting(board: Board, candidates: list[int]) -> list[int]:
    words = enumerate(zip(board.words, candidates, strict=True), 1)
    return [number for number, (word, count) in words if BLANK in word and not count]


def think_aloud(phrase: str, solver: Solver) -> Solved:
    game, steps = solver.new_game(phrase), []
    while not game.over:
        pattern, advice = game.board.pattern, advise(game.board, solver)
        game.play(guess := advice.letters[0].text)
        steps.append(Step(pattern, guess, game.turns[-1].hit, advice))
    return Solved(phrase, steps, game.board.pattern, game.won, game.rules.tries)
