"""A lesson: a teacher's entries, and the rules by which they are asked."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Annotated, Literal, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Meta, convert, to_builtins
from msgspec.structs import replace

from phrasehang import limits
from phrasehang.errors import InputError, Refusal
from phrasehang.files.packs import Puzzle, as_played
from phrasehang.hangman.game import check_secret
from phrasehang.hangman.rules import PERSON_TRIES
from phrasehang.hangman.vocabulary import VocabularyGame
from phrasehang.language.languages import LANGUAGES
from phrasehang.language.letters import USUAL, LetterRules, letter_rules, tidy
from phrasehang.play.ledger import Clock
from phrasehang.play.replay import rules_for
from phrasehang.play.views import Message
from phrasehang.records.codes import LESSON_LENGTH, new_code
from phrasehang.teaching.classes import Classes

Text = Annotated[str, Meta(max_length=limits.PHRASE_CHARACTERS)]
LAST_YEAR = 2999
known_time_zones = cache(available_timezones)


class Terms(Message, frozen=True, kw_only=True):
    """All that a teacher chooses for a lesson, but its entries."""

    title: Annotated[str, Meta(max_length=limits.WEB_PHRASE_CHARACTERS)] = ""
    language: str = "en"
    clue_language: str = "en"  # whose letters are guessed in the reverse direction
    direction: Literal["forward", "reverse", "both"] = "forward"
    accents: Literal["usual", "strict"] = "usual"
    tries: Annotated[int, Meta(ge=1, le=limits.TRIES)] = PERSON_TRIES
    due: date | None = None  # it is to be done by the end of that day
    time_zone: str = "UTC"  # the teacher's

    def __post_init__(self) -> None:
        if not {self.language, self.clue_language} <= LANGUAGES.keys():
            raise ValueError("no such language")
        if self.due and not 1970 < self.due.year <= LAST_YEAR:
            raise ValueError("no such date")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone if self.time_zone in known_time_zones() else "UTC")

    @property
    def deadline(self) -> float | None:
        return self._end_of(self.due) if self.due else None

    def is_overdue(self, now: float) -> bool:
        return self.deadline is not None and now >= self.deadline

    def end_of_today(self, now: float) -> float:
        return self._end_of(datetime.fromtimestamp(now, self.zone).date())

    def letters(self, is_reversed: bool = False) -> LetterRules:
        """Strict accents are for the language that is being learnt."""
        if is_reversed:
            return letter_rules(self.clue_language, USUAL)
        return letter_rules(self.language, self.accents)

    def _end_of(self, day: date) -> float:
        return datetime.combine(day + timedelta(1), time(), self.zone).timestamp()


class Lesson(Terms, frozen=True, kw_only=True):
    id: int
    class_id: int
    code: str
    revision: int  # grows with each edit
    is_archived: bool

    @property
    def source(self) -> str:
        """As the records name it."""
        return f"lesson {self.code}"


class Entry(Message, frozen=True):
    """As the teacher wrote it. Its id, and so its results, outlast every edit."""

    phrase: Text
    clue: Text = ""
    category: Text = ""
    id: Annotated[int, Meta(ge=0, lt=2**53)] = 0  # until it is stored


class Task(NamedTuple):
    """An entry, asked in one direction."""

    entry: Entry
    is_reversed: bool  # the clue is to be guessed
    letters: LetterRules

    @property
    def puzzle(self) -> Puzzle:
        """Nothing in it gives the secret away."""
        entry = self.entry
        secret, clue = (
            (entry.clue, entry.phrase) if self.is_reversed else (entry.phrase, entry.clue)
        )
        return as_played(Puzzle(secret, entry.category, clue), self.letters)

    @property
    def blanks(self) -> list[str]:
        """The board before the first move, in pieces of which every second is a note."""
        return VocabularyGame(
            self.puzzle.secret, rules_for(self.letters, PERSON_TRIES)
        ).shown_pieces


def can_be_guessed(text: str) -> bool:
    try:
        return len(check_secret(text)) <= limits.WEB_PHRASE_CHARACTERS
    except InputError:
        return False


def tasks_of(terms: Terms, entries: Iterable[Entry]) -> list[Task]:
    """All that are asked forward come first. A clue that cannot be guessed is never asked for."""
    forward, reverse = [], []
    for entry in entries:
        is_reversed = terms.direction != "forward" and can_be_guessed(entry.clue)
        if is_reversed:
            reverse.append(Task(entry, True, terms.letters(is_reversed=True)))
        if terms.direction == "both" or not is_reversed:
            forward.append(Task(entry, False, terms.letters()))
    return forward + reverse


class Lessons:
    def __init__(self, classes: Classes, clock: Clock) -> None:
        self.classes, self.database, self.clock = classes, classes.database, clock

    def lessons(self, where: str = "1", *values: object) -> list[Lesson]:
        columns = ", ".join(Lesson.__struct_fields__).replace("class_id", "class")
        rows = self.database.rows(
            f"SELECT {columns} FROM lessons WHERE {where} ORDER BY id", *values
        )
        named = [dict(zip(Lesson.__struct_encode_fields__, row, strict=True)) for row in rows]
        return convert(named, list[Lesson], strict=False)

    def lesson(self, code: str) -> Lesson | None:
        return next(iter(self.lessons("code = ?", code)), None)

    def entries(self, lesson: Lesson) -> list[Entry]:
        query = (
            "SELECT phrase, clue, category, id FROM entries "
            "WHERE lesson = ? AND position IS NOT NULL ORDER BY position"
        )
        return [Entry(*row) for row in self.database.rows(query, lesson.id)]

    def size(self, lesson: Lesson) -> int:
        query = "SELECT count(position) FROM entries WHERE lesson = ?"
        return int(self.database.value(query, lesson.id))

    def tasks(self, lesson: Lesson) -> list[Task]:
        return tasks_of(lesson, self.entries(lesson))

    def create(self, terms: Terms, entries: Sequence[Entry], class_id: int | None = None) -> str:
        """Returns its code. Without a class, it gets pupils of its own."""
        code = new_code(LESSON_LENGTH)
        with self.database.writing():
            if self.database.value("SELECT count(*) FROM lessons") >= limits.LESSONS:
                raise Refusal("There are too many lessons. Delete one first.", 409)
            class_id = class_id or self.classes.create().id
            about = _columns_of(terms, code)
            lesson = self.database.insert("lessons", class_=class_id, code=code, **about)
            self._store_entries(lesson, terms, entries, added=0)
        return code

    def edit(self, lesson: Lesson, revision: int, terms: Terms, entries: Sequence[Entry]) -> None:
        """An edit that was made on an earlier revision is refused.

        A game that is under way keeps the puzzle and the rules that it was dealt with.
        """
        about = _columns_of(terms, lesson.code)
        changes = ", ".join(f"{column} = ?" for column in about)
        query = (
            f"UPDATE lessons SET {changes}, revision = revision + 1 WHERE id = ? AND revision = ?"
        )
        with self.database.writing():
            if not self.database.run(query, *about.values(), lesson.id, revision).rowcount:
                raise Refusal("This lesson has been changed in another tab.", 409)
            self._store_entries(lesson.id, terms, entries, added=self.clock())

    def archive(self, lesson: Lesson, is_archived: bool) -> None:
        self.database.run("UPDATE lessons SET is_archived = ? WHERE id = ?", is_archived, lesson.id)

    def erase(self, lesson: Lesson) -> None:
        """With its games, and with its pupils if they are its own."""
        if self.classes.with_id(lesson.class_id).name:
            self.database.erase("DELETE FROM lessons WHERE id = ?", lesson.id)
        else:
            self.classes.erase(lesson.class_id)

    def _store_entries(
        self, lesson: int, terms: Terms, entries: Sequence[Entry], added: float
    ) -> None:
        """One that is left out only loses its position, for a pupil may be playing it."""
        database, stored = self.database, []
        database.run("UPDATE entries SET position = NULL WHERE lesson = ?", lesson)
        update = (
            "UPDATE entries SET position = ?, phrase = ?, clue = ?, category = ? "
            "WHERE id = ? AND lesson = ? AND position IS NULL"
        )
        for position, entry in enumerate(map(_checked, entries)):
            cells = {"phrase": entry.phrase, "clue": entry.clue, "category": entry.category}
            if database.run(update, position, *cells.values(), entry.id, lesson).rowcount:
                stored.append(entry)
            else:
                new_id = database.insert("entries", lesson=lesson, position=position, **cells)
                stored.append(replace(entry, id=new_id))
        self._store_tasks(lesson, tasks_of(terms, stored), added)

    def _store_tasks(self, lesson: int, tasks: Sequence[Task], added: float) -> None:
        database = self.database
        rows = database.rows("SELECT entry, is_reversed, added FROM tasks WHERE lesson = ?", lesson)
        earlier = {(entry, is_reversed): when for entry, is_reversed, when in rows}
        database.run("DELETE FROM tasks WHERE lesson = ?", lesson)
        for position, (entry, is_reversed, _) in enumerate(tasks):
            about = {"lesson": lesson, "entry": entry.id, "is_reversed": is_reversed}
            when = earlier.get((entry.id, is_reversed), added)
            database.insert("tasks", **about, position=position, added=when)


def _columns_of(terms: Terms, code: str) -> dict[str, object]:
    columns = {name: to_builtins(getattr(terms, name)) for name in Terms.__struct_fields__}
    return columns | {"title": tidy(terms.title) or code, "time_zone": terms.zone.key}


def _checked(entry: Entry) -> Entry:
    if not can_be_guessed(entry.phrase):
        raise Refusal("An entry cannot be played. Check the ones that are marked.")
    return Entry(check_secret(entry.phrase), tidy(entry.clue), tidy(entry.category), entry.id)
