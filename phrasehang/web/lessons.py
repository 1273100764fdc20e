"""Lessons: from a teacher's list to a link, and from the pupils' games to a table."""

from typing import Annotated

from msgspec import Meta
from starlette.responses import Response

from phrasehang import limits
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.clues import without_answer
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import letter_rules, tidy
from phrasehang.play.lessons import Card, Entry, Lesson, Progress, Pupil
from phrasehang.play.views import Message, View
from phrasehang.storage import csv_text, workbook_bytes
from phrasehang.web.advice import Phrase
from phrasehang.web.games import Coded, Name
from phrasehang.web.links import Link, link_to
from phrasehang.web.routing import Call, Done, Endpoint, Id, LanguageCode, Text

WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class NewEntry(Message, frozen=True):
    phrase: Phrase
    clue: Text = ""
    category: Text = ""


class NewLesson(Message, frozen=True):
    entries: Annotated[list[NewEntry], Meta(min_length=1, max_length=limits.LESSON_ENTRIES)]
    title: Phrase = ""
    language: LanguageCode = "en"


class Enrolling(Message, frozen=True):
    name: Text = ""
    pupil: Name = ""  # the code of one who has joined before


class PupilChange(Message, frozen=True):
    pupil: Id
    name: Text = ""


class Since(Message, frozen=True):
    since: Id = 0


class PupilsLesson(Message, frozen=True):
    """A pupil sees only their own results."""

    code: str
    title: str
    language: str
    you: Pupil | None = None
    progress: Progress | None = None
    game: View | None = None


class LessonList(Message, frozen=True):
    lessons: list[Lesson]


class LessonSheet(Message, frozen=True):
    lesson: Lesson
    link: Link
    entries: list[Entry]


class Results(Message, frozen=True):
    pupils: list[Pupil]
    cards: list[Card]  # that have changed; ask again from the last one's `changed`


class Erased(Message, frozen=True):
    is_gone: bool  # from the disk. If not, the server finishes it as soon as it can


def _lesson(call: Call) -> Lesson:
    lessons = call.site.lessons
    lesson = next(iter(lessons.lessons("code = ?", call.code)), None)
    is_member = bool(lesson and lessons.pupil_at(call.visitor.key, lesson.class_id))
    return call.found(lesson, call.code, is_member)


def create(call: Call, body: NewLesson) -> Coded:
    letters, puzzles = letter_rules(body.language), []
    for entry in body.entries:
        secret = check_secret(entry.phrase)
        shown = (without_answer(tidy(t), secret, letters) for t in (entry.category, entry.clue))
        puzzles.append(Puzzle(secret, *shown))
    return Coded(call.site.lessons.create(tidy(body.title), body.language, puzzles))


def listed(call: Call) -> LessonList:
    return LessonList(call.site.lessons.lessons())


def sheet(call: Call) -> LessonSheet:
    lesson = _lesson(call)
    link = link_to(call, f"lesson/{lesson.code}")
    return LessonSheet(lesson, link, call.site.lessons.entries(lesson))


def results(call: Call, query: Since) -> Results:
    lesson, lessons = _lesson(call), call.site.lessons
    return Results(lessons.pupils("class = ?", lesson.class_id), lessons.cards(lesson, query.since))


def _table(call: Call) -> list[tuple[object, ...]]:
    """A row for each entry and pupil."""
    lesson, lessons = _lesson(call), call.site.lessons
    cards, since = dict[tuple[int, int], Card](), 0
    while some := lessons.cards(lesson, since):
        cards, since = cards | {(card.entry, card.pupil): card for card in some}, some[-1].changed
    pupils = lessons.pupils("class = ?", lesson.class_id)
    rows: list[tuple[object, ...]] = [("phrase", "clue", "pupil", "games", "lost", "misses", "won")]
    for entry in lessons.entries(lesson):
        for pupil in pupils:
            card = cards.get((entry.id, pupil.id))
            won = {"won": 1, "lost": 0}.get(card.outcome, "") if card else ""
            numbers = (card.games, card.lost, card.misses, won) if card else (0, 0, "", "")
            rows.append((entry.phrase, entry.clue, pupil.name, *numbers))
    return rows


def results_csv(call: Call) -> Response:
    """The byte order mark tells Excel that it is UTF-8."""
    return Response(csv_text(_table(call)).encode("utf-8-sig"), media_type="text/csv")


def results_workbook(call: Call) -> Response:
    return Response(workbook_bytes(_table(call)), media_type=WORKBOOK)


def erase(call: Call) -> Erased:
    return Erased(call.site.lessons.erase_lesson(_lesson(call)))


def erase_pupil(call: Call, body: PupilChange) -> Erased:
    return Erased(call.site.lessons.erase_pupil(body.pupil))


def rename_pupil(call: Call, body: PupilChange) -> Done:
    for pupil in call.site.lessons.pupils("id = ?", body.pupil):
        call.site.lessons.rename(pupil, body.name)
    return Done()


def show(call: Call) -> PupilsLesson:
    lesson, lessons = _lesson(call), call.site.lessons
    about = lesson.code, lesson.title, lesson.language
    if pupil := lessons.pupil_at(call.visitor.key, lesson.class_id):
        progress, game = lessons.progress(lesson, pupil), lessons.latest_game(lesson, pupil)
        return PupilsLesson(*about, pupil, progress, game)
    return PupilsLesson(*about)


def join(call: Call, body: Enrolling) -> PupilsLesson:
    lesson, lessons, code = _lesson(call), call.site.lessons, body.pupil.strip().upper()
    if code:
        found = lessons.pupils("class = ? AND code = ?", lesson.class_id, code)
        lessons.sign_in(call.visitor.key, call.found(next(iter(found), None), code))
    else:
        lessons.enrol(call.visitor.key, lesson, body.name)
    return next_entry(call)


def leave(call: Call) -> PupilsLesson:
    """So that another pupil can use this browser."""
    call.site.lessons.sign_out(call.visitor.key, _lesson(call).class_id)
    return show(call)


def next_entry(call: Call) -> PupilsLesson:
    lesson, lessons = _lesson(call), call.site.lessons
    if pupil := lessons.pupil_at(call.visitor.key, lesson.class_id):
        lessons.deal_next(lesson, pupil)
    return show(call)


ENDPOINTS = [
    Endpoint("POST", "/lessons/{code}/next", next_entry),
    Endpoint("GET", "/lessons/{code}", show),
    Endpoint("POST", "/lessons/{code}/join", join),
    Endpoint("POST", "/lessons/{code}/leave", leave),
    Endpoint("GET", "/lessons/{code}/sheet", sheet, "host"),
    Endpoint("GET", "/lessons/{code}/results", results, "host"),
    Endpoint("GET", "/lessons/{code}/results.csv", results_csv, "host"),
    Endpoint("GET", "/lessons/{code}/results.xlsx", results_workbook, "host"),
    Endpoint("POST", "/lessons/{code}/erase", erase, "host"),
    Endpoint("POST", "/pupils/erase", erase_pupil, "host"),
    Endpoint("POST", "/pupils/rename", rename_pupil, "host"),
    Endpoint("POST", "/lessons", create, "host", limits.UPLOAD_BYTES),
    Endpoint("GET", "/lessons", listed, "host"),
]
