"""A lesson as a file for pupils who cannot reach the server, and the codes that come back."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from starlette.responses import Response

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.export.lesson import lesson_page, scorm_package
from phrasehang.export.marking import Homework, Marking, PupilsGame
from phrasehang.export.results import Skipped
from phrasehang.play.views import Message
from phrasehang.records.transcripts import Deal, Transcript, key_of_slot, pupil_player
from phrasehang.teaching.lessons import Lesson
from phrasehang.web.lessons import lesson_of
from phrasehang.web.routing import Call, Endpoint
from phrasehang.web.site import Site


class HandedIn(Message, frozen=True):
    text: Annotated[str, Meta(max_length=limits.UPLOAD_BYTES)]


class MarkedPupil(Message, frozen=True):
    name: str
    is_new: bool  # to the class
    games: int  # that the table did not have yet
    left_out: int  # games that the table lacks, on entries that have changed since


class Marked(Message, frozen=True):
    pupils: list[MarkedPupil]
    skipped: list[Skipped]


def as_page(call: Call) -> Response:
    """It is sent as a download, so that it never runs as one of the server's own pages."""
    lesson = lesson_of(call)
    page = lesson_page(lesson, call.site.lessons.entries(lesson))
    return Response(page, media_type="application/octet-stream")


def as_scorm(call: Call) -> Response:
    lesson = lesson_of(call)
    package = scorm_package(lesson, call.site.lessons.entries(lesson))
    return Response(package, media_type="application/zip")


def mark(call: Call, body: HandedIn) -> Marked:
    """To send the same text again changes nothing."""
    site, lesson = call.site, lesson_of(call)
    marking = Marking(site.lessons.entries(lesson), body.text, site.clock())
    marked = Marked([], marking.skipped)
    for homework in marking.homework:
        try:
            marked.pupils.append(_entered(site, lesson, homework))
        except Refusal:
            marked.skipped.append(homework.code.skipped("class is full"))
    return marked


def _entered(site: Site, lesson: Lesson, homework: Homework) -> MarkedPupil:
    """A transaction for each game, so that a long paste keeps nobody's move waiting."""
    games = {key_of_slot(lesson.source, game.key): game for game in homework.games}
    outdated = {key_of_slot(lesson.source, key) for key in homework.left_out}
    keys = [*games, *sorted(outdated)]
    stored = {key: record for key in keys if (record := site.ledger.records.record(key))}
    # The teacher may have renamed the pupil, or merged two, since an earlier code.
    pupil = next((record.pupil for record in stored.values()), None)
    pupil = pupil or _pupil_named(site, lesson, homework.name)
    if is_new := pupil is None and bool(games):
        site.classes.add_pupils(lesson.class_id, [homework.name])
        pupil = _pupil_named(site, lesson, homework.name)
    for key, game in games.items():
        if pupil and key not in stored:
            site.ledger.adopt(_transcript(key, game, lesson, pupil))
    added, left_out = games.keys() - stored.keys(), outdated - stored.keys()
    return MarkedPupil(homework.name, is_new, len(added), len(left_out))


def _pupil_named(site: Site, lesson: Lesson, name: str) -> int | None:
    roster = site.classes.roster(lesson.class_id)
    return next((pupil.id for pupil in roster if pupil.name.casefold() == name.casefold()), None)


def _transcript(key: str, game: PupilsGame, lesson: Lesson, pupil: int) -> Transcript:
    task = game.task
    deal = Deal(
        key,
        pupil_player(pupil),
        "study",
        task.puzzle,
        task.letters.language.code,
        task.letters.accents,
        game.tries,
        dealt=game.time,
        source=lesson.source,
        allows_hints=False,
        has_notes=True,
        pupil=pupil,
        entry=task.entry.id,
        is_reversed=task.is_reversed,
    )
    return Transcript(deal, tuple(replace(move, time=game.time) for move in game.moves))


ENDPOINTS = [
    Endpoint("GET", "/lessons/{code}/lesson.html", as_page, "host"),
    Endpoint("GET", "/lessons/{code}/lesson.zip", as_scorm, "host"),
    Endpoint("POST", "/lessons/{code}/codes", mark, "host", limits.UPLOAD_BYTES),
]
