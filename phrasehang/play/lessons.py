"""A lesson: a teacher's list, the pupils of its class who work through it, and their results."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.rules import PERSON_TRIES
from phrasehang.language.letters import letter_rules
from phrasehang.play.dealer import deal_to
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.ledger import Ledger
from phrasehang.play.names import checked_name
from phrasehang.play.player import Player
from phrasehang.play.replay import is_over, rules_for
from phrasehang.play.views import Message, View
from phrasehang.records.codes import CLASS_LENGTH, LESSON_LENGTH, PUPIL_LENGTH, new_code
from phrasehang.records.database import ServerDatabase
from phrasehang.records.transcripts import pupil_player

CARDS_A_POLL = 4000
ENTRIES_WITH_CARDS = (
    "entries LEFT JOIN cards ON (pupil, entry, is_reversed) = (?1, entries.id, 0) "
    "WHERE entries.lesson = ?2"
)


class Lesson(NamedTuple):
    id: int
    class_id: int
    code: str
    title: str
    language: str


class Entry(NamedTuple):
    id: int
    phrase: str
    category: str
    clue: str

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle(self.phrase, self.category, self.clue)


class Pupil(NamedTuple):
    id: int
    class_id: int
    code: str  # with which they sign in on another device
    name: str


class Card(NamedTuple):
    """One pupil's games on one entry. The misses and the outcome are the latest game's."""

    pupil: int
    entry: int
    games: int
    lost: int
    misses: int
    outcome: Literal["won", "lost", "unfinished"]
    changed: int


class Progress(Message, frozen=True):
    entries: int
    known: int  # whose latest game was won
    due: int  # new ones included
    next_due: float | None  # if none is due now


class Lessons:
    def __init__(self, ledger: Ledger, database: ServerDatabase) -> None:
        self.ledger, self.database = ledger, database

    def lessons(self, where: str = "1", *values: object) -> list[Lesson]:
        query = f"SELECT id, class, code, title, language FROM lessons WHERE {where}"
        return self.database.select(Lesson, query, *values)

    def pupils(self, where: str, *values: object) -> list[Pupil]:
        query = f"SELECT id, class, code, name FROM pupils WHERE {where} ORDER BY id"
        return self.database.select(Pupil, query, *values)

    def entries(self, lesson: Lesson) -> list[Entry]:
        query = "SELECT id, phrase, category, clue FROM entries WHERE lesson = ? ORDER BY position"
        return self.database.select(Entry, query, lesson.id)

    def cards(self, lesson: Lesson, since: int = 0) -> list[Card]:
        """The next few that have changed since the one whose `changed` is `since`."""
        query = (
            f"SELECT {', '.join(Card._fields)} FROM cards WHERE lesson = ? AND changed > ? "
            "ORDER BY changed LIMIT ?"
        )
        return [Card(*row) for row in self.database.rows(query, lesson.id, since, CARDS_A_POLL)]

    def create(self, title: str, language: str, puzzles: Sequence[Puzzle]) -> str:
        """With a class of its own. Returns its code."""
        database, code = self.database, new_code(LESSON_LENGTH)
        with database.writing():
            if len(self.lessons()) >= limits.LESSONS:
                raise Refusal("There are too many lessons. Delete one first.", 409)
            class_ = database.insert("classes", code=new_code(CLASS_LENGTH), name=title or code)
            about = {"code": code, "title": title or code, "language": language}
            lesson = database.insert("lessons", class_=class_, **about)
            for position, (phrase, category, clue, *_) in enumerate(puzzles):
                cells = {"phrase": phrase, "category": category, "clue": clue}
                database.insert("entries", lesson=lesson, position=position, **cells)
        return code

    def erase_lesson(self, lesson: Lesson) -> bool:
        """With its class. Returns whether every trace has left the disk yet, as does the next."""
        self.database.erase("DELETE FROM classes WHERE id = ?", lesson.class_id)
        return self.database.purge()

    def erase_pupil(self, pupil: int) -> bool:
        self.database.erase("DELETE FROM pupils WHERE id = ?", pupil)
        return self.database.purge()

    def pupil_at(self, browser: str, class_id: int) -> Pupil | None:
        signed_in = "id = (SELECT pupil FROM sign_ins WHERE browser = ? AND class = ?)"
        return next(iter(self.pupils(signed_in, browser, class_id)), None)

    def is_signed_in(self, browser: str, pupil: int) -> bool:
        query = "SELECT 1 FROM sign_ins WHERE browser = ? AND pupil = ?"
        return bool(self.database.value(query, browser, pupil))

    def enrol(self, browser: str, lesson: Lesson, name: str) -> Pupil:
        """The pupil at this browser: the one who is signed in there, or else a new one."""
        class_id = lesson.class_id
        with self.database.writing():
            if pupil := self.pupil_at(browser, class_id):
                return pupil
            pupils = self.pupils("class = ?", class_id)
            if len(pupils) >= limits.PLAYERS_A_ROOM:
                raise Refusal("This lesson is full.", 409)
            from_here = self.pupils("class = ? AND enrolled_from = ?", class_id, browser)
            if len(from_here) >= limits.PUPILS_A_BROWSER:
                raise Refusal("Too many pupils have joined from this browser. Ask for a code.", 409)
            name = checked_name(name, (each.name for each in pupils), letter_rules(lesson.language))
            about = {"code": new_code(PUPIL_LENGTH), "name": name, "enrolled_from": browser}
            (pupil,) = self.pupils(
                "id = ?", self.database.insert("pupils", class_=class_id, **about)
            )
            self.sign_in(browser, pupil)
            return pupil

    def rename(self, pupil: Pupil, name: str) -> None:
        with self.database.writing():
            others = self.pupils("class = ? AND id != ?", pupil.class_id, pupil.id)
            name = checked_name(name, (each.name for each in others), is_trusted=True)
            self.database.run("UPDATE pupils SET name = ? WHERE id = ?", name, pupil.id)
            self.database.run("UPDATE seats SET name = ? WHERE pupil = ?", name, pupil.id)

    def sign_in(self, browser: str, pupil: Pupil) -> None:
        self.database.run(
            "REPLACE INTO sign_ins VALUES (?, ?, ?)", browser, pupil.class_id, pupil.id
        )

    def sign_out(self, browser: str, class_id: int) -> None:
        self.database.run("DELETE FROM sign_ins WHERE browser = ? AND class = ?", browser, class_id)

    def progress(self, lesson: Lesson, pupil: Pupil) -> Progress:
        query = (
            "SELECT count(*), count(nullif(is_known, 0)), count(*) - count(nullif(due > ?3, 0)), "
            f"min(due) FROM {ENTRIES_WITH_CARDS}"
        )
        ((entries, known, due, soonest),) = self.database.rows(
            query, pupil.id, lesson.id, self.ledger.clock()
        )
        return Progress(entries, known, due, None if due else soonest)

    def latest_game(self, lesson: Lesson, pupil: Pupil) -> View | None:
        game = self.ledger.records.latest(pupil_player(pupil.id), _slot(lesson))
        return HangmanRound(game, self.ledger).view() if game else None

    def deal_next(self, lesson: Lesson, pupil: Pupil) -> None:
        """Unless one is under way: a due review, else a new entry, a missed one, or the oldest."""
        player, database = Player(pupil_player(pupil.id), self.ledger), self.database
        query = (
            f"SELECT id, phrase, category, clue FROM {ENTRIES_WITH_CARDS} ORDER BY "
            "CASE WHEN due IS NULL THEN 1 WHEN NOT is_known THEN 2 WHEN due <= ?3 THEN 0 "
            "ELSE 3 END, changed, position LIMIT 1"
        )
        with database.writing():
            latest = self.ledger.records.latest(player.name, _slot(lesson))
            if latest and not is_over(latest):
                return
            (entry,) = database.select(Entry, query, pupil.id, lesson.id, self.ledger.clock())
            phrases = "SELECT group_concat(phrase) FROM entries WHERE lesson = ?"
            deal_to(
                player,
                "study",
                entry.puzzle,
                rules_for(letter_rules(lesson.language), PERSON_TRIES),
                [database.value(phrases, lesson.id)],
                slot=_slot(lesson),
                source=f"lesson {lesson.code}",
                has_notes=True,
                allows_hints=False,
                pupil=pupil.id,
                entry=entry.id,
            )


def _slot(lesson: Lesson) -> str:
    return f"lesson {lesson.id}"
