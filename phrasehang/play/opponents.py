"""The other side of a duel, and the rating that sets its strength."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from phrasehang.coach.judging import check_can_judge
from phrasehang.errors import PhrasehangError
from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import Rules
from phrasehang.play.personlike import EXPERT_RATING, LOWEST_RATING, PersonLike
from phrasehang.records.games import DRAWN, WON
from phrasehang.solvers.catalogue import Solver

# Runs a job now or later, on any thread.
Executor = Callable[[Callable[[], None]], object]

FIRST_RATING = 1100
OPPONENTS = {
    "gentle": (850, "a beginner"),
    "fair": (1100, "a casual player"),
    "tough": (1350, "a strong player"),
    "expert": (EXPERT_RATING, "the solver at its best"),
}
# The first duels move a rating most, so that it finds its level soon.
FIRST_STEP, SETTLING_DUELS = 1500, 24


def rating_after(rating: float, duels: int, opponent: float, outcome: str) -> float:
    """`duels` counts the rated ones before this."""
    expected = 1 / (1 + 10 ** ((opponent - rating) / 400))
    points = {WON: 1.0, DRAWN: 0.5}.get(outcome, 0.0)
    step = FIRST_STEP / (min(duels, SETTLING_DUELS) + 3)
    return float(max(rating + step * (points - expected), LOWEST_RATING))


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
