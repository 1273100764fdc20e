"""The other side of a duel, and the rating that sets its strength."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from phrasehang.coach.judging import check_can_judge
from phrasehang.errors import PhrasehangError
from phrasehang.hangman.game import play_out
from phrasehang.play.personlike import EXPERT_RATING, LOWEST_RATING, PersonLike
from phrasehang.play.replay import moves_of
from phrasehang.records.games import DRAWN, WON
from phrasehang.records.transcripts import Opponent
from phrasehang.solvers.catalogue import Solver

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


def played(
    opponent: Opponent,
    secret: str,
    solver: Solver,
    source_secrets: Sequence[str] = (),
    allows_stand_in: bool = True,
) -> Opponent:
    """`opponent` with its moves, or with the reason why it has none.

    With a rating it is `PersonLike`; without, `solver` plays as it always does. Either way it knows
    nothing that the user has taught the solver.
    """
    solver, rating = replace(solver, seed=opponent.seed, memory=()), opponent.rating
    try:
        check_can_judge(solver, secret, source_secrets)
        strategy = solver.build() if rating is None else PersonLike(solver, rating, allows_stand_in)
        game = play_out(solver.new_game(secret), strategy)
    except PhrasehangError as error:
        return structs.replace(opponent, error=str(error))
    return structs.replace(opponent, moves=moves_of(game))
