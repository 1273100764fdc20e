"""Classes and lessons, for a pupil. Nothing here names another pupil, or holds their results."""

import re
from datetime import date

from phrasehang.errors import Refusal
from phrasehang.language.letters import PLAIN, LetterRules
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.views import Message, View
from phrasehang.teaching.classes import Class, Pupil
from phrasehang.teaching.lessons import Lesson
from phrasehang.teaching.practice import Practice, Progress
from phrasehang.web.classes import class_of
from phrasehang.web.games import FoundCode
from phrasehang.web.lessons import lesson_of
from phrasehang.web.routing import Call, Endpoint, Text


class Enrolling(Message, frozen=True):
    name: Text = ""
    pupil: Text = ""  # the code of one who is on the roster already


class Membership(Message, frozen=True, kw_only=True):
    you: Pupil | None
    is_open: bool  # a name is enough to join
    is_removed: bool  # the teacher has erased the pupil who was at this browser


class Homework(Message, frozen=True):
    code: str
    title: str
    due: date | None
    is_overdue: bool
    progress: Progress


class PupilsLesson(Membership, frozen=True, kw_only=True):
    code: str
    title: str
    language: str
    due: date | None
    is_overdue: bool
    is_archived: bool
    its_class: Class | None  # for a pupil, if it has a page
    progress: Progress | None
    game: View | None
    is_strict: bool  # about accents, in that game


class PupilsClass(Membership, frozen=True, kw_only=True):
    name: str
    lessons: list[Homework]  # for a pupil


class JoinedClass(Message, frozen=True):
    name: str
    page: FoundCode


def _practice(call: Call, lesson: Lesson) -> Practice | None:
    pupil = call.site.classes.pupil_at(call.visitor.key, lesson.class_id)
    return Practice(call.site.ledger, lesson, pupil) if pupil else None


def _sign_in(call: Call, code: str, class_id: int | None = None) -> Pupil:
    classes, code = call.site.classes, re.sub(r"[\W_]", "", code).upper()
    found = classes.pupils("code = ? AND class = coalesce(?, class)", code, class_id)
    call.site.access.check_guess(call.visitor, call.address, code, bool(found))
    if not found:
        raise Refusal("No pupil here has that code. Check it, or ask your teacher.", 404)
    classes.sign_in(call.visitor.key, found[0])
    return found[0]


def _join(call: Call, class_id: int, body: Enrolling, letters: LetterRules) -> None:
    if body.pupil:
        _sign_in(call, body.pupil, class_id)
    else:
        call.site.classes.enrol(call.visitor.key, class_id, body.name, letters)


def _joined(call: Call, class_: Class) -> JoinedClass:
    """Pupils who have only the one lesson go straight to it."""
    if class_.name:
        return JoinedClass(class_.name, FoundCode("class", class_.code))
    (lesson,) = call.site.lessons.lessons("class = ?", class_.id)
    return JoinedClass(lesson.title, FoundCode("lesson", lesson.code))


def show_lesson(call: Call) -> PupilsLesson:
    lesson, site = lesson_of(call), call.site
    class_, practice = site.classes.with_id(lesson.class_id), _practice(call, lesson)
    game = practice.latest_game() if practice else None
    return PupilsLesson(
        you=practice.pupil if practice else None,
        is_open=class_.is_open,
        is_removed=not practice and site.classes.was_removed(call.visitor.key, class_.id),
        code=lesson.code,
        title=lesson.title,
        language=lesson.language,
        due=lesson.due,
        is_overdue=lesson.is_overdue(site.clock()),
        is_archived=lesson.is_archived,
        its_class=class_ if practice and class_.name else None,
        progress=practice.progress() if practice else None,
        game=HangmanRound(game, site.ledger).view() if game else None,
        is_strict=game is not None and game.deal.letters.strict,
    )


def join_lesson(call: Call, body: Enrolling) -> PupilsLesson:
    lesson = lesson_of(call)
    _join(call, lesson.class_id, body, lesson.letters())
    return next_game(call)


def next_game(call: Call) -> PupilsLesson:
    if practice := _practice(call, lesson_of(call)):
        practice.deal_next()
    return show_lesson(call)


def leave_lesson(call: Call) -> PupilsLesson:
    """So that another pupil can use this browser."""
    call.site.classes.sign_out(call.visitor.key, lesson_of(call).class_id)
    return show_lesson(call)


def show_class(call: Call) -> PupilsClass:
    class_, site, homework = class_of(call), call.site, []
    if pupil := site.classes.pupil_at(call.visitor.key, class_.id):
        for each in site.lessons.lessons("class = ? AND NOT is_archived", class_.id):
            about = each.code, each.title, each.due, each.is_overdue(site.clock())
            homework.append(Homework(*about, Practice(site.ledger, each, pupil).progress()))
    return PupilsClass(
        you=pupil,
        is_open=class_.is_open,
        is_removed=not pupil and site.classes.was_removed(call.visitor.key, class_.id),
        name=_joined(call, class_).name,
        lessons=homework,
    )


def join_class(call: Call, body: Enrolling) -> PupilsClass:
    class_ = class_of(call)
    lessons = call.site.lessons.lessons("class = ?", class_.id)
    _join(call, class_.id, body, lessons[-1].letters() if lessons else PLAIN)
    return show_class(call)


def leave_class(call: Call) -> PupilsClass:
    call.site.classes.sign_out(call.visitor.key, class_of(call).id)
    return show_class(call)


def sign_in_by_card(call: Call, body: Enrolling) -> JoinedClass:
    return _joined(call, call.site.classes.with_id(_sign_in(call, body.pupil).class_id))


def own_classes(call: Call) -> list[JoinedClass]:
    return [_joined(call, each) for each in call.site.classes.joined_at(call.visitor.key)]


ENDPOINTS = [
    Endpoint("POST", "/lessons/{code}/next", next_game),
    Endpoint("GET", "/lessons/{code}", show_lesson),
    Endpoint("POST", "/lessons/{code}/join", join_lesson),
    Endpoint("POST", "/lessons/{code}/leave", leave_lesson),
    Endpoint("GET", "/classes/{code}", show_class),
    Endpoint("POST", "/classes/{code}/join", join_class),
    Endpoint("POST", "/classes/{code}/leave", leave_class),
    Endpoint("POST", "/pupils/sign-in", sign_in_by_card),
    Endpoint("GET", "/pupils/classes", own_classes),
]
