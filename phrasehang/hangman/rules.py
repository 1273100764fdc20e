"""The three sets of rules. They differ in what a move may be and in how a game is scored."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.language.letters import PLAIN, LetterRules

PERSON_TRIES = 6
FACTUAL_LOSS = 25
NERDERY_BONUS = 50
NERDERY_STRIKE = 5
LETTERS_LEFT_IN_A_LOSS = 2


class Progress(NamedTuple):
    """All that a score can depend on."""

    won: bool
    lost: bool
    hits: int
    misses: int
    revealed: int


class Costs(NamedTuple):
    """What a solver minimises. A loss replaces the cost of the hits and misses before it."""

    hit: int
    miss: float
    loss: float


@dataclass(frozen=True)
class Rules:
    name: str  # for people to read; no behaviour depends on it
    tries: int  # the game is lost on this miss
    score: Callable[[Progress], int]
    costs: Callable[[int], Costs]  # given the tries
    person_tries: int | None = None  # where a person gets more than a solver
    keeps_score: bool = False  # otherwise all that matters is to win
    solver_answers: bool = False  # a solver may try the whole word
    allows_answers: bool = True
    answers_must_fit: bool = False
    slips_cost_a_try: bool = False
    seconds_a_move: float | None = None
    letters: LetterRules = PLAIN


def _misses(progress: Progress) -> int:
    return progress.misses


def _factual_score(progress: Progress) -> int:
    return FACTUAL_LOSS if progress.lost else progress.hits + progress.misses


def _nerdery_points(progress: Progress) -> int:
    bonus = NERDERY_BONUS - NERDERY_STRIKE * progress.misses
    return progress.revealed + (bonus if progress.won else 0)


def _costs_of_winning(_: int) -> Costs:
    return Costs(0, 0.01, 1)  # a spare try is worth a little: the solver's belief may be wrong


def _factual_costs(_: int) -> Costs:
    return Costs(1, 1, FACTUAL_LOSS)


def _nerdery_costs(tries: int) -> Costs:
    bonus_lost = max(NERDERY_BONUS - NERDERY_STRIKE * tries, 0)
    return Costs(0, NERDERY_STRIKE, bonus_lost + LETTERS_LEFT_IN_A_LOSS)


PHRASE = Rules(
    "phrase", 3, _misses, _costs_of_winning, person_tries=PERSON_TRIES, answers_must_fit=True
)
FACTUAL = Rules("factual", 6, _factual_score, _factual_costs, keeps_score=True, solver_answers=True)
NERDERY = Rules(
    "nerdery",
    8,
    _nerdery_points,
    _nerdery_costs,
    keeps_score=True,
    allows_answers=False,
    slips_cost_a_try=True,
    seconds_a_move=1.0,
)
HANGBOT = Rules("phrase", 6, _misses, _costs_of_winning, allows_answers=False)
UNLIMITED = replace(PHRASE, tries=limits.TRIES)
RULES = {rules.name: rules for rules in (PHRASE, FACTUAL, NERDERY)}


def rules_named(name: str, tries: int | None = None) -> Rules:
    if name not in RULES:
        raise InputError(f"no rules are called {excerpt(name)}; choose from {', '.join(RULES)}")
    if tries is None:
        return RULES[name]
    if not isinstance(tries, int) or not 1 <= tries <= limits.TRIES:
        raise InputError(f"tries must be a whole number from 1 to {limits.TRIES}, not {tries!r}")
    return replace(RULES[name], tries=tries)
