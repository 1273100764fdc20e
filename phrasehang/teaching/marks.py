"""What a class's games on a lesson come to, for its teacher."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from phrasehang.play.views import Message
from phrasehang.teaching.classes import Pupil
from phrasehang.teaching.lessons import Lesson, Lessons

Row = tuple[object, ...]

CARDS_A_POLL = 4000
MISTAKES_SHOWN = 6
PUPILS_HEADINGS = (
    *("pupil", "lesson", "due", "status", "late", "finished"),
    *("puzzles", "solved", "solved_first_time", "games", "lost", "last_played"),
)
# A task that was added after the deadline (?3) makes nobody late.
TOTALS = """SELECT
    pupil, count(solved), sum(won_first), sum(games), sum(lost), max(played), max(solved),
    count(nullif(added < ?3 AND solved < ?3, 0))
FROM cards JOIN tasks USING (entry, is_reversed)
WHERE pupil = ?1 AND tasks.lesson = ?2 GROUP BY pupil"""


class Card(NamedTuple):
    """One pupil's games on one task. The misses and the outcome are the latest game's."""

    pupil: int
    entry: int
    is_reversed: int
    games: int
    lost: int
    misses: int
    outcome: Literal["won", "lost", "unfinished"]
    changed: int


class Mark(Message, frozen=True):
    """One pupil's totals. They have finished once they have solved every task."""

    pupil: int
    status: Literal["not begun", "begun", "finished"]
    is_late: bool  # they had not finished when the deadline passed
    tasks: int
    solved: int = 0
    won_first: int = 0  # tasks that they solved in their first game
    games: int = 0
    lost: int = 0
    played: float | None = None  # last
    finished: float | None = None


class Mistakes(Message, frozen=True):
    """The commonest on one task, each with the number of pupils who made it."""

    entry: int
    is_reversed: bool
    letters: list[tuple[str, int]]
    answers: list[tuple[str, int]]


def _hardness(cards: Sequence[tuple[int, int, int, int, str, float]]) -> tuple[int, int]:
    """How many pupils have lost an entry, and then their misses."""
    return sum(lost > 0 for _, _, lost, *_ in cards), sum(misses for *_, misses, _, _ in cards)


class Markbook:
    def __init__(self, lessons: Lessons, lesson: Lesson) -> None:
        self.lessons, self.lesson, self.database = lessons, lesson, lessons.database
        self.is_overdue = lesson.is_overdue(lessons.clock())

    def changes(self) -> int:
        """How often a card has changed. Each card's `changed` is this count as it then stood."""
        return int(self.database.value("SELECT changes FROM lessons WHERE id = ?", self.lesson.id))

    def cards(self, since: int = 0) -> list[Card]:
        """The next few that have changed."""
        query = (
            f"SELECT {', '.join(Card._fields)} FROM cards WHERE lesson = ? AND changed > ? "
            "ORDER BY changed LIMIT ?"
        )
        rows = self.database.rows(query, self.lesson.id, since, CARDS_A_POLL)
        return [Card(*row) for row in rows]

    def who_played(self, since: int) -> list[int]:
        query = "SELECT DISTINCT pupil FROM cards WHERE lesson = ? AND changed > ?"
        return [pupil for (pupil,) in self.database.rows(query, self.lesson.id, since)]

    def marks(self, pupils: Sequence[int]) -> list[Mark]:
        """A query for each pupil, so that a large class keeps nobody's move waiting."""
        terms = self.lesson.id, self.lesson.deadline
        query = "SELECT count(*), count(nullif(added < ?2, 0)) FROM tasks WHERE lesson = ?1"
        tasks, homework = self.database.rows(query, *terms)[0] if pupils else (0, 0)
        marks = []
        for pupil in pupils:
            rows = self.database.rows(TOTALS, pupil, *terms)
            if not rows:
                marks.append(Mark(pupil, "not begun", self.is_overdue, tasks))
                continue
            _, solved, won_first, games, lost, played, last_solved, in_time = rows[0]
            is_late = self.is_overdue and in_time < homework
            totals = is_late, tasks, solved, won_first, games, lost, played
            is_done = solved == tasks
            marks.append(
                Mark(pupil, "finished", *totals, last_solved)
                if is_done
                else Mark(pupil, "begun", *totals)
            )
        return marks

    def mistakes(self, entry: int, is_reversed: bool) -> Mistakes:
        query = "SELECT pupil, mistakes FROM games WHERE entry = ? AND is_reversed = ?"
        rows = self.database.rows(query, entry, is_reversed)
        made = {(pupil, text.lower()) for pupil, texts in rows for text in texts.splitlines()}
        counts = Counter(sorted(text for _, text in made)).most_common()
        letters = [pair for pair in counts if len(pair[0]) == 1][:MISTAKES_SHOWN]
        answers = [pair for pair in counts if len(pair[0]) > 1][:MISTAKES_SHOWN]
        return Mistakes(entry, is_reversed, letters, answers)

    # The tables that a teacher downloads. Each starts with its headings.

    def entries_table(self) -> Iterator[Row]:
        """A row for each entry and pupil, in both directions together. The hardest come first."""
        yield "phrase", "clue", "pupil", "games", "lost", "misses", "won"
        # SQLite takes the columns that are not summed from the row with the greatest `played`.
        query = (
            "SELECT pupil, sum(games), sum(lost), misses, outcome, max(played) FROM cards "
            "WHERE entry = ? GROUP BY pupil"
        )
        roster, entries = self._roster(), self.lessons.entries(self.lesson)
        cards = {entry: self.database.rows(query, entry.id) for entry in entries}
        for entry in sorted(entries, key=lambda each: _hardness(cards[each]), reverse=True):
            numbers = defaultdict[int, Row](lambda: (0, 0, "", ""))
            for pupil, games, lost, misses, outcome, _ in cards[entry]:
                numbers[pupil] = games, lost, misses, {"won": 1, "lost": 0}.get(outcome, "")
            for pupil in roster:
                yield entry.phrase, entry.clue, pupil.name, *numbers[pupil.id]

    def games_table(self) -> Iterator[Row]:
        """A row for each game, pupil by pupil. An entry that was removed keeps its games."""
        yield (
            *("finished", "pupil", "phrase", "clue", "direction"),
            *("outcome", "misses", "wrong_letters", "wrong_answers"),
        )
        query = (
            "SELECT finished, entries.phrase, clue, is_reversed, stopped, won, misses, mistakes "
            "FROM games JOIN entries ON entry = entries.id WHERE pupil = ? AND lesson = ? "
            "ORDER BY finished, games.id"
        )
        for pupil in self._roster():
            for row in self.database.rows(query, pupil.id, self.lesson.id):
                finished, phrase, clue, is_reversed, stopped, won, misses, mistakes = row
                yield (
                    self._dated(datetime.fromisoformat(f"{finished}Z").timestamp()),
                    *(pupil.name, phrase, clue, "reverse" if is_reversed else "forward"),
                    "unfinished" if stopped else "won" if won else "lost",
                    misses,
                    " ".join(text for text in mistakes.splitlines() if len(text) == 1),
                    " | ".join(text for text in mistakes.splitlines() if len(text) > 1),
                )

    def pupils_table(self) -> Iterator[Row]:
        yield PUPILS_HEADINGS
        roster, lesson = self._roster(), self.lesson
        for pupil, mark in zip(roster, self.marks([each.id for each in roster]), strict=True):
            yield (
                *(pupil.name, lesson.title, str(lesson.due or ""), mark.status, int(mark.is_late)),
                *(self._dated(mark.finished), mark.tasks, mark.solved, mark.won_first),
                *(mark.games, mark.lost, self._dated(mark.played)),
            )

    def _roster(self) -> list[Pupil]:
        return self.lessons.classes.roster(self.lesson.class_id)

    def _dated(self, when: float | None) -> str:
        """In the teacher's time zone."""
        return f"{datetime.fromtimestamp(when, self.lesson.zone):%Y-%m-%d %H:%M:%S}" if when else ""
