"""One game in which a person guesses, apart from how it is shown."""

import threading
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from phrasehang.coach.advice import Advice, advice_on
from phrasehang.coach.judging import check_can_judge
from phrasehang.coach.review import Review, review
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.board import Move
from phrasehang.hangman.game import Game, Verdict
from phrasehang.play.duel import Duel
from phrasehang.play.seat import Seat
from phrasehang.records.games import Record, Result, Standing, standings_of
from phrasehang.solvers.catalogue import STRONGEST, Solver


def script_of(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]


@dataclass(eq=False)
class Round:
    session: Seat
    mode: str
    title: str
    game: Game
    puzzle: Puzzle
    player: str
    duel: Duel | None = None
    uncounted_because: str = ""  # it is then no part of a streak, or of the score of duels
    hides_clue: bool = False  # until the player asks for help
    is_private: bool = False  # the secret is never stored
    day: int | None = None
    hints: int = 0
    greeting: str = ""
    its_list: Sequence[str] = ()  # the secrets that it was dealt from
    history: list[Record] = field(init=False)  # the player's earlier games

    def __post_init__(self) -> None:
        self.history = self.session.games_of(self.player)
        self.scripts = set(map(script_of, self.game.letters.of(self.game.secret)))
        self._hinted_turn = -1
        self._row: int | None = None
        self._saving = threading.Lock()

    @property
    def is_started(self) -> bool:
        return bool(self.game.turns or self.hints or self.game.over)

    @property
    def resumes(self) -> bool:
        """Whether a player who leaves can come back to it."""
        return False

    @property
    def is_replay(self) -> bool:
        return any((old.mode, old.phrase) == (self.mode, self.game.secret) for old in self.history)

    @property
    def result(self) -> Result:
        """Giving up spends the tries that were left."""
        game = self.game
        return Result(self.player, game.won, game.misses if game.won else game.rules.tries)

    @property
    def record(self) -> Record:
        return Record(
            self.mode,
            *self.result,
            hints=self.hints,
            phrase="" if self.is_private else self.game.secret,
            day=self.day,
            counted=not self.uncounted_because,
            opponent=self.duel.result if self.duel else None,
        )

    @property
    def standing(self) -> Standing:
        games = [old for old in self.history if old.mode == self.mode]
        if self.game.over:
            games.append(self.record)
        return standings_of(games, self.day)[0] if games else Standing(self.mode, self.player)

    @property
    def clue_is_next(self) -> bool:
        return bool(self.puzzle.hint) and self.hides_clue and not self.hints

    @property
    def about(self) -> list[tuple[str, str]]:
        clue = "" if self.clue_is_next and not self.game.over else self.puzzle.hint
        labelled = ("Category", self.puzzle.category), ("Clue", clue)
        return [(label, text) for label, text in labelled if text]

    def play(self, move: Move) -> Verdict | None:
        """None stands for a letter of another alphabet, which costs nothing."""
        letter = self.game.letters.of(move.text)
        if not move.is_answer and letter and script_of(letter) not in self.scripts:
            return None
        verdict = self.game.play(move)
        if verdict in (Verdict.HIT, Verdict.MISS):
            self.save()
        return verdict

    def give_up(self) -> None:
        self.game.give_up()
        self.save()

    def save(self) -> None:
        """A game stands as lost from its first move, so that closing the window saves no streak."""
        with self._saving, self.session.tolerating_records():
            if self.game.over or (self.is_started and self._row is None):
                self._row = self.session.records.add(self.record, replacing=self._row)

    def close(self) -> None:
        if self._row is None:
            self.session.unrecorded.append(self.record)

    def hint(self) -> Advice | None:
        """The clue, and after it the solver's letters. A hint that comes too late is dropped."""
        if self.clue_is_next:
            self.hints += 1
            self.save()
            return None
        game, turn = self.game, len(self.game.turns)
        coach = replace(self._solver, strategy=STRONGEST)
        check_can_judge(coach, game.secret, self.its_list)
        advice = advice_on(game.board, coach)
        if turn != len(game.turns) or game.over:
            return None
        if turn != self._hinted_turn:
            self._hinted_turn = turn
            self.hints += 1
            self.save()
        return advice

    def review(self) -> Review:
        check_can_judge(self._solver, self.game.secret, self.its_list)
        return review(self.game, self._solver)

    @property
    def _solver(self) -> Solver:
        return self.duel.solver if self.duel else replace(self.session.coach, category="")
