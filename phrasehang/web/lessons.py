"""Lessons: from a teacher's list to a link, and from the pupils' games to a table."""

import asyncio
import base64
from datetime import UTC, datetime

from starlette.responses import Response

from phrasehang import limits
from phrasehang.files.columns import Layout
from phrasehang.files.packs import Puzzle, read_list
from phrasehang.files.reading import Reading, UnclearError
from phrasehang.play.lessons import Lesson, Tally
from phrasehang.play.round import Round
from phrasehang.storage import csv_text
from phrasehang.web.calls import BAD_REQUEST, Call, Json, route
from phrasehang.web.guards import Refusal
from phrasehang.web.replies import play_move, qr_code, round_json
from phrasehang.web.site import new_code

CODE_LENGTH, PUPIL_KEY_LENGTH = 8, 7
ROWS_SHOWN = 50
UPLOAD_BODY_BYTES = limits.UPLOAD_BYTES * 4 // 3 + 4096  # in base 64, among other fields


async def listing_in(call: Call) -> tuple[list[Puzzle], Layout, list[str]]:
    """The list that the call holds, as pasted `text`, or as a file's `data` in base 64.

    A file's name only tells its format, and is never opened.
    """
    text, data, header = (call.body.get(name) for name in ("text", "data", "header"))
    separator = call.body.get("separator") or None
    if not isinstance(data or text, str) or not isinstance(separator, str | None):
        raise Refusal("Paste a list, or choose a file.")
    try:
        content = base64.b64decode(str(data)) if data else str(text).encode(errors="replace")
    except ValueError as error:
        raise Refusal(BAD_REQUEST) from error
    reading = Reading(
        call.text("columns") or None,
        header if isinstance(header, bool) else None,
        separator,
        letters=call.letters,
    )
    puzzles, layout, notes = await asyncio.to_thread(
        read_list, content, call.text("name") or "list", reading
    )
    if len(puzzles) > limits.LESSON_ENTRIES:
        raise Refusal("That list is too long for one lesson.", 413)
    if any(len(each.secret) > limits.WEB_PHRASE_CHARACTERS for each in puzzles):
        raise Refusal("A phrase in that list is too long.", 413)
    return puzzles, layout, notes


async def preview(call: Call) -> Json:
    """How the list was read; or else the settings for each way in which it could be."""
    try:
        puzzles, layout, notes = await listing_in(call)
    except UnclearError as error:
        answers = [
            {"columns": way.columns, "header": way.header, "separator": way.separator}
            for way in error.answers.values()
        ]
        return {"rows": error.rows, "answers": answers}
    return {
        "rows": [cells for _, cells in layout.sample[:ROWS_SHOWN]],
        "roles": layout.roles,
        "hasHeader": bool(layout.headings),
        "notes": notes,
        "entries": len(puzzles),
        "first": {"phrase": puzzles[0].secret, "clue": puzzles[0].hint},
    }


async def create(call: Call) -> Json:
    if len(call.site.lessons) >= limits.LESSONS:
        raise Refusal("There are too many lessons. Delete one first.", 409)
    (puzzles, _, _), code = await listing_in(call), new_code(CODE_LENGTH)
    title = call.text("title") or code
    call.site.save_lesson(Lesson(code, title, call.letters.language.code, puzzles))
    return {"code": code}


def _lesson(call: Call) -> Lesson:
    code = call.request.path_params["code"].upper()
    lesson = call.site.lessons.get(code)
    return call.by_code(
        call.site.lessons, code, bool(lesson and call.visitor.key in lesson.devices)
    )


def _about(lesson: Lesson) -> Json:
    return {
        "code": lesson.code,
        "title": lesson.title,
        "language": lesson.language,
        "entries": len(lesson.puzzles),
    }


def _link(call: Call, lesson: Lesson) -> str:
    return f"{call.site.join_url}/#/lesson/{lesson.code}"


async def listed(call: Call) -> Json:
    lessons = call.site.lessons.values()
    return {"lessons": [_about(each) | {"players": len(each.pupils)} for each in lessons]}


async def picture(call: Call) -> Response:
    return qr_code(_link(call, _lesson(call)))


async def results(call: Call) -> Json:
    lesson = _lesson(call)
    games = await asyncio.to_thread(call.site.guests.games, source=lesson.source)
    rows = [
        {
            "phrase": row.puzzle.secret,
            "clue": row.puzzle.hint,
            "missedBy": row.missed_by,
            "tallies": [tally._asdict() if tally.games else None for tally in row.tallies],
        }
        for row in lesson.results(games)
    ]
    pupils = [{"name": name, "key": key} for key, name in lesson.pupils.items()]
    return _about(lesson) | {"link": _link(call, lesson), "pupils": pupils, "rows": rows}


async def results_table(call: Call) -> Response:
    """A row for each entry and pupil. The byte order mark tells Excel that it is UTF-8."""
    lesson = _lesson(call)
    rows: list[tuple[object, ...]] = [("phrase", "clue", "pupil", *Tally._fields)]
    for puzzle, _, tallies in lesson.results(call.site.guests.games(source=lesson.source)):
        for name, tally in zip(lesson.pupils.values(), tallies, strict=True):
            numbers = map(int, tally) if tally.games else (0, 0, "", "")
            rows.append((puzzle.secret, puzzle.hint, name, *numbers))
    headers = {"content-disposition": f'attachment; filename="lesson-{lesson.code}.csv"'}
    return Response(csv_text(rows).encode("utf-8-sig"), headers=headers, media_type="text/csv")


async def worksheet(call: Call) -> Json:
    lesson = _lesson(call)
    entries = [
        {"phrase": puzzle.secret, "clue": puzzle.hint or puzzle.category, "pattern": pattern}
        for puzzle, pattern in lesson.worksheet()
    ]
    return _about(lesson) | {"rows": entries}


async def control(call: Call) -> Json:
    lesson = _lesson(call)
    action = call.choice("action", ("remove", "delete"))
    if action == "delete":
        call.site.delete_lesson(lesson)
    elif action == "remove":
        call.site.remove_pupil(lesson, call.text("key"))
    return {}


def enrol(call: Call, lesson: Lesson) -> str:
    """The key of the pupil at this device: one known here, one who gives it, or a new one."""
    device, given = call.visitor.key, call.text("pupil").upper()
    if given:
        call.by_code(lesson.pupils, given)
        lesson.devices[device] = given
    elif device not in lesson.devices:
        lesson.enrol(device, new_code(PUPIL_KEY_LENGTH), call.text("name"))
    call.site.save_lesson(lesson)
    return lesson.devices[device]


def _pupils_round(call: Call, lesson: Lesson) -> tuple[str, Round | None]:
    key = lesson.devices.get(call.visitor.key)
    if key is None:
        raise Refusal("Join the lesson first.", 409)
    return key, call.site.saved_round(lesson.source, key, call.site.guest_player(key))


def _pupils_json(call: Call, lesson: Lesson) -> Json:
    """A pupil sees only their own."""
    if call.visitor.key not in lesson.devices:
        return _about(lesson) | {"you": None, "round": None}
    key, round_ = _pupils_round(call, lesson)
    progress = lesson.progress(call.site.guests.games(key, lesson.source), datetime.now(UTC))
    you = {"name": lesson.pupils[key], "key": key, "known": progress.known, "due": progress.due}
    you["nextDue"] = progress.next_due and progress.next_due.isoformat()
    return _about(lesson) | {"you": you, "round": round_ and round_json(round_)}


async def show(call: Call) -> Json:
    return _pupils_json(call, _lesson(call))


async def join(call: Call) -> Json:
    enrol(call, _lesson(call))
    return await next_entry(call)


async def leave(call: Call) -> Json:
    """So that another pupil can use this device."""
    lesson = _lesson(call)
    if lesson.devices.pop(call.visitor.key, None):
        call.site.save_lesson(lesson)
    return _pupils_json(call, lesson)


async def next_entry(call: Call) -> Json:
    lesson = _lesson(call)
    key, round_ = _pupils_round(call, lesson)
    if round_ is None or round_.game.over:
        round_ = lesson.next_round(call.site.guest_player(key), datetime.now(UTC))
        call.site.save_round(lesson.source, key, round_)
    return _pupils_json(call, lesson)


async def move(call: Call) -> Json:
    lesson = _lesson(call)
    key, round_ = _pupils_round(call, lesson)
    played = play_move(call, round_)
    assert round_ is not None
    call.site.save_round(lesson.source, key, round_)
    if round_.game.over:
        return _pupils_json(call, lesson) | {"played": played}
    return {"round": round_json(round_), "played": played}


ROUTES = [
    route("POST", "/lists", preview, host_only=True, most_bytes=UPLOAD_BODY_BYTES),
    route("POST", "/lessons", create, host_only=True, most_bytes=UPLOAD_BODY_BYTES),
    route("GET", "/lessons", listed, host_only=True),
    route("GET", "/lessons/{code}/qr.svg", picture, host_only=True),
    route("GET", "/lessons/{code}/results", results, host_only=True),
    route("GET", "/lessons/{code}/results.csv", results_table, host_only=True),
    route("GET", "/lessons/{code}/worksheet", worksheet, host_only=True),
    route("POST", "/lessons/{code}/control", control, host_only=True),
    route("GET", "/lessons/{code}", show),
    route("POST", "/lessons/{code}/join", join),
    route("POST", "/lessons/{code}/leave", leave),
    route("POST", "/lessons/{code}/next", next_entry),
    route("POST", "/lessons/{code}/move", move),
]
