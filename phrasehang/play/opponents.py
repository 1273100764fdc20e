"""The other side of a duel, and the rating that sets its strength."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from phrasehang.coach.advice import advice_on
from phrasehang.coach.judging import check_can_judge
from phrasehang.errors import CompileError, PhrasehangError
from phrasehang.hangman.board import Board, Move
from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import Rules
from phrasehang.language.letters import BLANK
from phrasehang.records.games import DRAWN, WON
from phrasehang.solvers.catalogue import STAND_IN, STRONGEST, Solver

# Runs a job now or later, on any thread.
Executor = Callable[[Callable[[], None]], object]

# Ratings are on Elo's scale: a side that is 400 ahead takes ten points in eleven.
LOWEST_RATING, EXPERT_RATING, FIRST_RATING = 600, 1600, 1100
OPPONENTS = {
    "gentle": (850, "a beginner"),
    "fair": (1100, "a casual player"),
    "tough": (1350, "a strong player"),
    "expert": (EXPERT_RATING, "the solver at its best"),
}
# The first duels move a rating most, so that it finds its level soon.
FIRST_STEP, SETTLING_DUELS = 1500, 24
# How sure an opponent must be of a phrase before it answers: the weakest, and the strongest.
RASH, CAREFUL = 0.6, 0.98
CLOSE_CHANCES = 0.02  # it takes any letter this near the best, so that two strong games differ


def rating_after(rating: float, duels: int, opponent: float, outcome: str) -> float:
    """`duels` counts the rated ones before this."""
    expected = 1 / (1 + 10 ** ((opponent - rating) / 400))
    points = {WON: 1.0, DRAWN: 0.5}.get(outcome, 0.0)
    step = FIRST_STEP / (min(duels, SETTLING_DUELS) + 3)
    return float(max(rating + step * (points - expected), LOWEST_RATING))


def _blindness(strength: float) -> float:
    """The share of a board that must show before it is ever read: 1 for never, -1 for always.

    The curve is fitted so that equal steps of strength win equal shares of duels.
    """
    return 1 - 1.4 * strength - 0.6 * strength**12


class PersonLike:
    """A strategy that makes a person's mistakes.

    On each move it either reads the board, as the solver does, or tries a common letter out of
    habit. The stronger it is, and the more of the phrase shows, the likelier it is to read.
    """

    def __init__(self, solver: Solver, rating: float, allows_stand_in: bool = False) -> None:
        self.solver = replace(solver, strategy=STRONGEST)
        self.strength = min((rating - LOWEST_RATING) / (EXPERT_RATING - LOWEST_RATING), 1.0)
        self.uses_stand_in = allows_stand_in and self.strength < 1 and self.solver.must_compile

    def __call__(self, board: Board) -> Move | str:
        random = Random(f"{self.solver.seed} {board.pattern} {board.missed} {board.tries_left}")
        shown = len(board.letters.of(board.pattern))
        share_shown = shown / (shown + board.pattern.count(BLANK))
        if random.random() < share_shown - _blindness(self.strength):
            return self._read(board, random)
        return self._common_letter(board, random)

    def _read(self, board: Board, random: Random) -> Move | str:
        if self.uses_stand_in:
            return replace(self.solver, strategy=STAND_IN).build()(board)
        try:
            advice = advice_on(board, self.solver, phrases=1)
        except CompileError:
            self.uses_stand_in = True
            return self._read(board, random)
        sure_enough = RASH + self.strength * (CAREFUL - RASH)
        for phrase in advice.phrases:
            if phrase.chance >= sure_enough and BLANK not in phrase.text:
                return Move(phrase.text, is_answer=True)
        good_enough = advice.letters[advice.guess] - CLOSE_CHANCES
        return random.choice(
            [each for each in advice.letters if advice.letters[each] >= good_enough]
        )

    def _common_letter(self, board: Board, random: Random) -> str:
        model, guessed = self.solver.language, board.guessed
        shares = zip(model.alphabet, model.lexicon.symbol_chance.tolist(), strict=False)
        weights = {letter: share**3 + 1e-12 for letter, share in shares if letter not in guessed}
        return random.choices(list(weights), list(weights.values()))[0]


@dataclass(eq=False)
class Opponent:
    """It plays its whole game by itself, so nothing that the player does can sway it.

    With a `rating` it is `PersonLike`; without, `solver` plays as it always does. A friend's
    `game` is there from the start.
    """

    name: str
    solver: Solver = field(default_factory=Solver)
    rating: float | None = None
    allows_stand_in: bool = False
    game: Game | None = None
    error: str = ""  # why it has no game
    has_begun: bool = False
    done: threading.Event = field(default_factory=threading.Event)

    def start(
        self,
        execute: Executor,
        puzzle: Game,
        source_secrets: Sequence[str] = (),
        then: Callable[[], object] = object,
    ) -> None:
        """Play the secret of `puzzle`, and call `then`. Only the first call does anything."""

        def job() -> None:
            try:
                self.play(puzzle.secret, puzzle.rules, source_secrets)
                then()
            finally:
                self.done.set()

        if not self.has_begun:
            self.has_begun = True
            execute(job)

    def play(self, secret: str, rules: Rules, source_secrets: Sequence[str] = ()) -> None:
        """It knows nothing that the user has taught the solver."""
        solver = replace(self.solver, rules=rules, memory=())
        try:
            if self.game is None:
                check_can_judge(solver, secret, source_secrets)
                strategy = (
                    solver.build()
                    if self.rating is None
                    else PersonLike(solver, self.rating, self.allows_stand_in)
                )
                self.game = play_out(solver.new_game(secret), strategy)
        except PhrasehangError as error:
            self.error = str(error)

    @property
    def is_pending(self) -> bool:
        return self.game is None and not self.error
