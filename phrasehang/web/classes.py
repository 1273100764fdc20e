"""A class, for its teacher: its roster, its pupils' cards, and their marks across its lessons."""

from itertools import islice
from typing import Annotated

from msgspec import Meta
from starlette.responses import Response

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.language.letters import visible_name
from phrasehang.play.views import Message
from phrasehang.teaching.classes import Class, Pupil
from phrasehang.teaching.lessons import Lesson
from phrasehang.teaching.marks import PUPILS_HEADINGS, Mark, Markbook
from phrasehang.web.advice import Phrase
from phrasehang.web.games import Coded
from phrasehang.web.lessons import Download, Erased, markbook_for, table_file
from phrasehang.web.links import Link, link_to
from phrasehang.web.routing import Call, Done, Endpoint, Id, Text, not_understood


class NewPupils(Message, frozen=True):
    pupils: Annotated[list[Text], Meta(max_length=2 * limits.PLAYERS_A_ROOM)] = []  # noqa: RUF012


class NewClass(NewPupils, frozen=True):
    name: Phrase = ""


class ClassChange(Message, frozen=True):
    name: Phrase
    is_open: bool


class PupilChange(Message, frozen=True):
    pupil: Id
    name: Text = ""
    into: Id = 0  # the pupil who is kept, in a merger


class ListedLesson(Message, frozen=True):
    lesson: Lesson
    entries: int
    changes: int  # as in its `Results`


class ListedClass(Message, frozen=True):
    its_class: Class
    pupils: int
    lessons: list[ListedLesson]


class Overview(Message, frozen=True):
    classes: list[ListedClass]
    is_erasing: bool  # something that was erased is not off the disk yet


class ClassSheet(Message, frozen=True):
    its_class: Class
    link: Link
    pupils: list[Pupil]
    lessons: list[ListedLesson]
    is_erasing: bool


class LessonMarks(Message, frozen=True):
    lesson: Lesson
    changes: int
    marks: list[Mark]


class SignInCard(Message, frozen=True):
    pupil: Pupil
    link: Link


def class_of(call: Call) -> Class:
    classes = call.site.classes
    found = next(iter(classes.classes("code = ?", call.code)), None)
    return call.found(
        found, call.code, bool(found and classes.pupil_at(call.visitor.key, found.id))
    )


def _pupil(call: Call, pupil: int) -> Pupil:
    for found in call.site.classes.pupils("id = ?", pupil):
        return found
    raise Refusal("That pupil has been removed.", 404)


def _checked_title(text: str) -> str:
    if name := visible_name(text):
        return name
    raise Refusal("Give the class a name.")


def _lessons_of(call: Call, class_: Class) -> list[ListedLesson]:
    lessons = call.site.lessons
    return [
        ListedLesson(each, lessons.size(each), Markbook(lessons, each).changes())
        for each in lessons.lessons("class = ?", class_.id)
    ]


def overview(call: Call) -> Overview:
    classes = call.site.classes
    listed = [
        ListedClass(each, len(classes.roster(each.id)), _lessons_of(call, each))
        for each in classes.classes()
    ]
    return Overview(listed, call.site.database.is_erasing)


def create(call: Call, body: NewClass) -> Coded:
    return Coded(call.site.classes.create(_checked_title(body.name), body.pupils).code)


def sheet(call: Call) -> ClassSheet:
    class_ = class_of(call)
    link, pupils = link_to(call, f"class/{class_.code}"), call.site.classes.roster(class_.id)
    return ClassSheet(
        class_, link, pupils, _lessons_of(call, class_), call.site.database.is_erasing
    )


def change(call: Call, body: ClassChange) -> Done:
    """A class that has a name cannot lose it, for it may have several lessons."""
    class_ = class_of(call)
    name = _checked_title(body.name) if class_.name or body.name else ""
    call.site.classes.change(class_.id, name, body.is_open)
    return Done()


def erase(call: Call) -> Erased:
    call.site.classes.erase(class_of(call).id)
    return Erased(call.site.database.purge())


def marks(call: Call) -> list[LessonMarks]:
    class_, lessons = class_of(call), call.site.lessons
    pupils = [pupil.id for pupil in call.site.classes.roster(class_.id)]
    current = lessons.lessons("class = ? AND NOT is_archived", class_.id)
    books = (Markbook(lessons, each) for each in current)
    return [LessonMarks(book.lesson, book.changes(), book.marks(pupils)) for book in books]


def marks_file(call: Call, wanted: Download) -> Response:
    """A row for each lesson and pupil, archived lessons included."""
    lessons = call.site.lessons.lessons("class = ?", class_of(call).id)
    tables = (markbook_for(call, each, wanted).pupils_table() for each in lessons)
    return table_file(call, [PUPILS_HEADINGS, *(r for t in tables for r in islice(t, 1, None))])


def cards(call: Call) -> list[SignInCard]:
    pupils = call.site.classes.roster(class_of(call).id)
    return [SignInCard(each, link_to(call, f"pupil/{each.code}")) for each in pupils]


def add_pupils(call: Call, body: NewPupils) -> Done:
    call.site.classes.add_pupils(class_of(call).id, body.pupils)
    return Done()


def rename_pupil(call: Call, body: PupilChange) -> Done:
    call.site.classes.rename(_pupil(call, body.pupil), body.name)
    return Done()


def renew_code(call: Call, body: PupilChange) -> Done:
    call.site.classes.renew_code(_pupil(call, body.pupil))
    return Done()


def merge_pupils(call: Call, body: PupilChange) -> Erased:
    double, kept = _pupil(call, body.pupil), _pupil(call, body.into)
    if double == kept or double.class_id != kept.class_id:
        raise not_understood()
    call.site.classes.merge(double, kept)
    return Erased(call.site.database.purge())


def erase_pupil(call: Call, body: PupilChange) -> Erased:
    for pupil in call.site.classes.pupils("id = ?", body.pupil):
        call.site.classes.erase_pupil(pupil)
    return Erased(call.site.database.purge())


ENDPOINTS = [
    Endpoint("GET", "/classes", overview, "host"),
    Endpoint("POST", "/classes", create, "host", limits.LINE_BYTES),
    Endpoint("GET", "/classes/{code}/sheet", sheet, "host"),
    Endpoint("POST", "/classes/{code}/change", change, "host"),
    Endpoint("POST", "/classes/{code}/erase", erase, "host"),
    Endpoint("GET", "/classes/{code}/marks", marks, "host"),
    Endpoint("GET", "/classes/{code}/marks.csv", marks_file, "host"),
    Endpoint("GET", "/classes/{code}/marks.xlsx", marks_file, "host"),
    Endpoint("GET", "/classes/{code}/cards", cards, "host"),
    Endpoint("POST", "/classes/{code}/pupils", add_pupils, "host", limits.LINE_BYTES),
    Endpoint("POST", "/pupils/rename", rename_pupil, "host"),
    Endpoint("POST", "/pupils/renew", renew_code, "host"),
    Endpoint("POST", "/pupils/merge", merge_pupils, "host"),
    Endpoint("POST", "/pupils/erase", erase_pupil, "host"),
]
