"""A lesson: a teacher's list, the pupils who work through it, and their results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import LimitError
from phrasehang.files.packs import Puzzle
from phrasehang.language.letters import letter_rules
from phrasehang.play.player import Player
from phrasehang.play.rooms import checked_name
from phrasehang.play.round import Deal, Round
from phrasehang.play.settings import Settings
from phrasehang.play.vocabulary import VocabularyGame, due_dates
from phrasehang.records.games import Record
from phrasehang.solvers.catalogue import Solver


class Tally(NamedTuple):
    """One pupil's games on one entry."""

    games: int = 0
    lost: int = 0
    misses: int = 0  # in the latest
    won: bool = False  # the latest


class EntryResults(NamedTuple):
    puzzle: Puzzle
    missed_by: int  # pupils who have lost it at least once
    tallies: list[Tally]  # in the order of the lesson's pupils


class Progress(NamedTuple):
    entries: int
    known: int  # whose latest game was won
    due: int  # new ones included
    next_due: datetime | None  # if none is due now


@dataclass(eq=False)
class Lesson:
    """A pupil's key is their name in the records, and lets them come back on another device."""

    code: str
    title: str
    language: str
    puzzles: list[Puzzle]
    pupils: dict[str, str] = field(default_factory=dict)  # names, by key
    devices: dict[str, str] = field(default_factory=dict)  # the key of the pupil at each

    def __post_init__(self) -> None:
        self.puzzles = [Puzzle(*puzzle) for puzzle in self.puzzles]
        self.solver = Solver(letters=letter_rules(self.language))
        self.rules = Settings(self.solver).person_rules

    @property
    def source(self) -> str:
        """As the records name it."""
        return f"lesson {self.code}"

    def enrol(self, device: str, key: str, name: str) -> None:
        if len(self.pupils) >= limits.PLAYERS_A_ROOM:
            raise LimitError("This lesson is full.")
        self.pupils[key] = checked_name(name, self.pupils.values(), self.rules.letters)
        self.devices[device] = key

    def remove(self, key: str) -> None:
        self.pupils.pop(key, None)
        self.devices = {device: at for device, at in self.devices.items() if at != key}

    def progress(self, games: Sequence[Record], now: datetime) -> Progress:
        """`games` are one pupil's."""
        due, last_won = due_dates(self.puzzles, games), {game.phrase: game.won for game in games}
        dates = [due.get(puzzle.secret, now) for puzzle in self.puzzles]
        known = sum(last_won.get(puzzle.secret, False) for puzzle in self.puzzles)
        waiting = sum(date <= now for date in dates)
        return Progress(len(dates), known, waiting, None if waiting else min(dates))

    def next_round(self, pupil: Player, now: datetime) -> Round:
        """Reviews that are due, then new entries, then missed ones, then the least recent."""
        games = pupil.games(self.source)
        due = due_dates(self.puzzles, games)
        latest = {game.phrase: (turn, game.won) for turn, game in enumerate(games)}

        def urgency(puzzle: Puzzle) -> tuple[int, int]:
            if puzzle.secret not in latest:
                return 1, 0
            turn, won = latest[puzzle.secret]
            return (0 if due[puzzle.secret] <= now else 3) if won else 2, turn

        # A phrase with two clues takes them in turn.
        first = min(self.puzzles, key=urgency)
        twins = [puzzle for puzzle in self.puzzles if puzzle.secret == first.secret]
        puzzle = twins[sum(game.phrase == first.secret for game in games) % len(twins)]
        deal = Deal("study", self.title, puzzle, self.source)
        secrets = [each.secret for each in self.puzzles]
        game = VocabularyGame(puzzle.secret, self.rules)
        return Round(deal, game, pupil, self.solver, source_secrets=secrets)

    def results(self, games: Sequence[Record]) -> list[EntryResults]:
        """Each entry against each pupil, the most missed first."""
        tallies = defaultdict[tuple[str, str], Tally](Tally)
        for game in games:
            old = tallies[game.phrase, game.player]
            tally = Tally(old.games + 1, old.lost + (not game.won), game.misses, game.won)
            tallies[game.phrase, game.player] = tally
        rows = []
        for puzzle in self.puzzles:
            row = [tallies[puzzle.secret, key] for key in self.pupils]
            rows.append(EntryResults(puzzle, sum(tally.lost > 0 for tally in row), row))
        return sorted(rows, key=lambda row: (-row.missed_by, -sum(t.misses for t in row.tallies)))

    def worksheet(self) -> list[tuple[Puzzle, str]]:
        """Each entry with its blanks."""
        return [(each, VocabularyGame(each.secret, self.rules).with_notes) for each in self.puzzles]
