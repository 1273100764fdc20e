"""The solver's own game on a person's puzzle."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace

from phrasehang.coach.judging import check_can_judge
from phrasehang.errors import PhrasehangError
from phrasehang.hangman.game import Game
from phrasehang.records.games import Result
from phrasehang.solvers.catalogue import Solver

# Gentlest first: a strategy, and how it plays.
OPPONENTS = {
    "gentle": ("smart", "knows which letters go together"),
    "fair": ("smarter", "backs the likeliest word"),
    "tough": ("classic", "counts every word that fits"),
    "expert": ("expert", "knows whole phrases, and looks ahead"),
}


class Duel:
    """It plays with the person's tries, and is shown neither the category nor the clue."""

    def __init__(self, solver: Solver, game: Game, its_list: Sequence[str] = ()) -> None:
        self.solver = replace(solver, rules=game.rules, memory=(), category="")
        self.secret, self.its_list = game.secret, its_list
        self.result: Result | None = None
        self.excuse = ""  # why there is no result
        self._thread: threading.Thread | None = None

    @property
    def is_pending(self) -> bool:
        return self.result is None and not self.excuse

    def start(self, when_done: Callable[[], None]) -> None:
        """Play behind the scenes, so that no key waits for the solver."""

        def play() -> None:
            self._play()
            when_done()

        self._thread = threading.Thread(target=play, daemon=True)
        self._thread.start()

    def finish(self) -> None:
        if self._thread:
            self._thread.join()
        elif self.is_pending:
            self._play()

    def _play(self) -> None:
        try:
            check_can_judge(self.solver, self.secret, self.its_list)
            game = self.solver.play(self.secret)
            self.result = Result(self.solver.name, game.won, game.misses)
        except PhrasehangError as error:
            self.excuse = str(error)
