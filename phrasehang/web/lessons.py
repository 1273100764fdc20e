"""A lesson, for its teacher: making and editing it, its results, and its worksheet."""

import zlib
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, json
from msgspec.structs import replace
from starlette.responses import Response

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.play.views import Message
from phrasehang.storage import csv_text, workbook_bytes
from phrasehang.teaching.classes import Class, Pupil
from phrasehang.teaching.lessons import Entry, Lesson, Terms, tasks_of
from phrasehang.teaching.marks import Card, Mark, Markbook, Mistakes, Row
from phrasehang.web.games import Coded, Name
from phrasehang.web.links import Link, link_to
from phrasehang.web.routing import Call, Done, Endpoint, Id, Text

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_TASKS_EXPLAINED = 20
Entries = Annotated[list[Entry], Meta(min_length=1, max_length=limits.LESSON_ENTRIES)]


class NewLesson(Terms, frozen=True, kw_only=True):
    entries: Entries
    class_code: Name = ""  # without one, the lesson has pupils of its own


class EditedLesson(Terms, frozen=True, kw_only=True):
    entries: Entries
    revision: Id  # that the edit began from


class Archiving(Message, frozen=True):
    is_archived: bool


class LessonSheet(Message, frozen=True):
    lesson: Lesson
    its_class: Class
    link: Link
    entries: list[Entry]
    tasks: list[tuple[int, bool]]  # each an entry's id, and whether it is reversed


class Since(Message, frozen=True):
    """What the page has already, from the last `Results`."""

    since: Id = 0  # the `changed` of the last card
    changes: Id | None = None  # None if it wants no marks
    roster: Id | None = None


class Results(Message, frozen=True):
    """Only what has changed. Every mark changes with `revision` and with `is_overdue`."""

    revision: int
    is_overdue: bool
    changes: int
    roster: int  # a checksum
    pupils: list[Pupil] | None
    marks: list[Mark]  # a pupil who has not played has none
    cards: list[Card]
    is_erasing: bool


class HardTasks(Message, frozen=True):
    tasks: Annotated[list[tuple[Id, bool]], Meta(max_length=MOST_TASKS_EXPLAINED)]


class WorksheetWanted(Message, frozen=True):
    is_reversed: bool = False


class WorksheetLine(Message, frozen=True):
    pieces: list[str]  # as a game's
    clue: str
    secret: str


class Download(Message, frozen=True):
    time_zone: Text = ""  # of its dates, if the lesson has no deadline to settle that


class Erased(Message, frozen=True):
    is_gone: bool  # from the disk. If not, the server finishes it as soon as it can


def lesson_of(call: Call) -> Lesson:
    lesson = call.site.lessons.lesson(call.code)
    is_member = bool(lesson and call.site.classes.pupil_at(call.visitor.key, lesson.class_id))
    return call.found(lesson, call.code, is_member)


def table_file(call: Call, rows: Iterable[Row]) -> Response:
    """In the format that the address ends in. A byte order mark tells Excel that it is UTF-8."""
    if call.request.url.path.endswith(".xlsx"):
        return Response(workbook_bytes(rows), media_type=WORKBOOK)
    return Response(csv_text(rows).encode("utf-8-sig"), media_type="text/csv")


def create(call: Call, body: NewLesson) -> Coded:
    classes = call.site.classes.classes("code = ? AND name != ''", body.class_code)
    if body.class_code and not classes:
        raise Refusal("That class has been deleted.", 404)
    return Coded(call.site.lessons.create(body, body.entries, classes[0].id if classes else None))


def edit(call: Call, body: EditedLesson) -> Coded:
    lesson = lesson_of(call)
    call.site.lessons.edit(lesson, body.revision, body, body.entries)
    return Coded(lesson.code)


def archive(call: Call, body: Archiving) -> Done:
    call.site.lessons.archive(lesson_of(call), body.is_archived)
    return Done()


def erase(call: Call) -> Erased:
    call.site.lessons.erase(lesson_of(call))
    return Erased(call.site.database.purge())


def sheet(call: Call) -> LessonSheet:
    lesson, site = lesson_of(call), call.site
    entries, link = site.lessons.entries(lesson), link_to(call, f"lesson/{lesson.code}")
    tasks = [(task.entry.id, task.is_reversed) for task in tasks_of(lesson, entries)]
    return LessonSheet(lesson, site.classes.with_id(lesson.class_id), link, entries, tasks)


def results(call: Call, had: Since) -> Results:
    lesson = lesson_of(call)
    book, pupils = Markbook(call.site.lessons, lesson), call.site.classes.roster(lesson.class_id)
    changes, roster = book.changes(), zlib.crc32(json.encode(pupils))
    return Results(
        lesson.revision,
        book.is_overdue,
        changes,
        roster,
        None if roster == had.roster else pupils,
        [] if had.changes is None else book.marks(book.who_played(had.changes)),
        book.cards(had.since),
        call.site.database.is_erasing,
    )


def mistakes(call: Call, body: HardTasks) -> list[Mistakes]:
    book = Markbook(call.site.lessons, lesson_of(call))
    return [book.mistakes(*task) for task in body.tasks]


def worksheet(call: Call, wanted: WorksheetWanted) -> list[WorksheetLine]:
    """In one direction, since each would give the other's answers away."""
    lesson, lines = lesson_of(call), []
    one_way = replace(lesson, direction="reverse" if wanted.is_reversed else "forward")
    for task in call.site.lessons.tasks(one_way):
        secret, category, clue, *_ = task.puzzle
        lines.append(WorksheetLine(task.blanks, clue or category, secret))
    return lines


def markbook_for(call: Call, lesson: Lesson, wanted: Download) -> Markbook:
    if wanted.time_zone and not lesson.due:
        lesson = replace(lesson, time_zone=wanted.time_zone)
    return Markbook(call.site.lessons, lesson)


def by_entry(call: Call) -> Response:
    return table_file(call, Markbook(call.site.lessons, lesson_of(call)).entries_table())


def by_game(call: Call, wanted: Download) -> Response:
    return table_file(call, markbook_for(call, lesson_of(call), wanted).games_table())


def by_pupil(call: Call, wanted: Download) -> Response:
    return table_file(call, markbook_for(call, lesson_of(call), wanted).pupils_table())


def as_list(call: Call) -> Response:
    """Only as a workbook: to keep formulas out of a CSV would change some entries."""
    entries = call.site.lessons.entries(lesson_of(call))
    rows = [(entry.phrase, entry.clue, entry.category) for entry in entries]
    return table_file(call, [("phrase", "clue", "category"), *rows])


ENDPOINTS = [
    Endpoint("GET", "/lessons/{code}/results", results, "host"),
    Endpoint("GET", "/lessons/{code}/sheet", sheet, "host"),
    Endpoint("POST", "/lessons/{code}/mistakes", mistakes, "host"),
    Endpoint("GET", "/lessons/{code}/worksheet", worksheet, "host"),
    Endpoint("POST", "/lessons/{code}/edit", edit, "host", limits.UPLOAD_BYTES),
    Endpoint("POST", "/lessons/{code}/archive", archive, "host"),
    Endpoint("POST", "/lessons/{code}/erase", erase, "host"),
    Endpoint("POST", "/lessons", create, "host", limits.UPLOAD_BYTES),
    Endpoint("GET", "/lessons/{code}/list.xlsx", as_list, "host"),
    *(
        Endpoint("GET", f"/lessons/{{code}}/{name}.{ending}", table, "host")
        for name, table in (("results", by_entry), ("games", by_game), ("pupils", by_pupil))
        for ending in ("csv", "xlsx")
    ),
]
