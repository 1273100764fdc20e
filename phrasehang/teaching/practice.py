"""One pupil at work on one lesson: how far they are, and what they play next."""

from dataclasses import dataclass

from phrasehang.play.dealer import deal_to
from phrasehang.play.ledger import Ledger
from phrasehang.play.player import Player
from phrasehang.play.replay import is_over, rules_for
from phrasehang.play.views import Message
from phrasehang.records.transcripts import Deal, Move, Transcript, pupil_player
from phrasehang.teaching.classes import Pupil
from phrasehang.teaching.lessons import Entry, Lesson, Task

# A pupil's card, if they have one, beside each task of a lesson.
TASKS_WITH_CARDS = (
    "tasks LEFT JOIN cards "
    "ON (pupil, cards.entry, cards.is_reversed) = (?1, tasks.entry, tasks.is_reversed) "
    "WHERE tasks.lesson = ?2"
)


class Progress(Message, frozen=True):
    tasks: int
    solved: int  # at some time. The homework is done when all are
    known: int  # whose latest game was won
    due: int  # today, new ones included
    next_due: float | None  # if none is due today


@dataclass
class Practice:
    ledger: Ledger
    lesson: Lesson
    pupil: Pupil

    def progress(self) -> Progress:
        query = (
            "SELECT count(*), count(solved), count(nullif(is_known, 0)), "
            f"count(*) - count(nullif(due >= ?3, 0)), min(due) FROM {TASKS_WITH_CARDS}"
        )
        ((tasks, solved, known, due, soonest),) = self.ledger.database.rows(query, *self._today)
        return Progress(tasks, solved, known, due, None if due else soonest)

    def latest_game(self) -> Transcript | None:
        return self.ledger.records.latest(pupil_player(self.pupil.id), self._slot)

    def deal_next(self) -> None:
        """Unless a game is under way. One with no move yet gives way to an edit of the lesson."""
        lesson, ledger = self.lesson, self.ledger
        with ledger.database.writing():
            latest = self.latest_game()
            if lesson.is_archived or (latest and latest.moves and not is_over(latest)):
                return
            task = self._most_urgent()
            if latest and not latest.moves:
                if self._is_dealt(task, latest.deal):
                    return
                ledger.end(latest, Move("stopped"))
            column = "clue" if task.is_reversed else "phrase"
            others = (
                f"SELECT group_concat({column}) FROM entries WHERE lesson = ? AND position >= 0"
            )
            deal_to(
                Player(pupil_player(self.pupil.id), ledger),
                "study",
                task.puzzle,
                rules_for(task.letters, lesson.tries),
                [ledger.database.value(others, lesson.id)],
                slot=self._slot,
                source=lesson.source,
                has_notes=True,
                allows_hints=False,
                pupil=self.pupil.id,
                entry=task.entry.id,
                is_reversed=task.is_reversed,
            )

    def _most_urgent(self) -> Task:
        """A review that is due, else a new task, a missed one, or the one played longest ago."""
        database = self.ledger.database
        query = (
            f"SELECT tasks.entry, tasks.is_reversed FROM {TASKS_WITH_CARDS} ORDER BY "
            "CASE WHEN due IS NULL THEN 1 WHEN NOT is_known THEN 2 WHEN due < ?3 THEN 0 "
            "ELSE 3 END, changed, position LIMIT 1"
        )
        ((entry, is_reversed),) = database.rows(query, *self._today)
        (row,) = database.rows("SELECT phrase, clue, category, id FROM entries WHERE id = ?", entry)
        return Task(Entry(*row), bool(is_reversed), self.lesson.letters(is_reversed))

    def _is_dealt(self, task: Task, deal: Deal) -> bool:
        wanted = task.entry.id, task.is_reversed, task.puzzle, task.letters, self.lesson.tries
        return wanted == (deal.entry, deal.is_reversed, deal.puzzle, deal.letters, deal.tries)

    @property
    def _today(self) -> tuple[int, int, float]:
        return self.pupil.id, self.lesson.id, self.lesson.end_of_today(self.ledger.clock())

    @property
    def _slot(self) -> str:
        return f"lesson {self.lesson.id}"
