"""Rooms: the host's controls and screen, and a member's seat."""

from typing import Annotated, Literal

from msgspec import Meta

from phrasehang import limits
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.game import check_secret
from phrasehang.play.decks import Deck
from phrasehang.play.lessons import Lesson
from phrasehang.play.opponents import OPPONENTS
from phrasehang.play.rooms import Room, RoomView
from phrasehang.play.settings import MOST_ROUNDS
from phrasehang.play.views import Message
from phrasehang.records.transcripts import pupil_player
from phrasehang.web.advice import Phrase
from phrasehang.web.games import Choices, Coded, Name, settings_from
from phrasehang.web.links import Link, link_to
from phrasehang.web.routing import Call, Done, Endpoint, Id, Text, not_understood


class NewRoom(Choices, frozen=True, kw_only=True):
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 1
    seconds: Annotated[int, Meta(ge=10, le=3600)] | None = None
    solver: Name = ""
    lesson: Name = ""  # the code of one to race
    phrases: Annotated[list[Phrase], Meta(max_length=MOST_ROUNDS)] = []  # noqa: RUF012


class Joining(Message, frozen=True):
    name: Text = ""


class Control(Message, frozen=True):
    action: Literal["start", "end", "remove", "rename"]
    number: Id = 0  # of the round to start or end
    seat: Id = 0
    name: Text = ""


class OpenRoom(Message, frozen=True):
    code: str
    players: int


class OpenRooms(Message, frozen=True):
    rooms: list[OpenRoom]


def _lesson_of(call: Call, room: Room) -> Lesson:
    return call.site.lessons.lessons("id = ?", room.lesson)[0]


def _player(call: Call, room: Room) -> str:
    """In a lesson's room, the members are its pupils."""
    if room.lesson is None:
        return call.visitor.key
    pupil = call.site.lessons.pupil_at(call.visitor.key, _lesson_of(call, room).class_id)
    return pupil_player(pupil.id) if pupil else ""


def _room(call: Call) -> Room:
    return call.found(call.site.rooms.room(call.code), call.code)


def create(call: Call, body: NewRoom) -> Coded:
    site = call.site
    if body.solver and body.solver not in OPPONENTS:
        raise not_understood()
    puzzles: list[tuple[Puzzle, int | None]] = []
    language, source, lesson_id = body.language, "", None
    if body.lesson:
        lesson = call.found(next(iter(site.lessons.lessons("code = ?", body.lesson)), None), "")
        language, source, lesson_id = lesson.language, f"lesson {lesson.code}", lesson.id
        entries = site.lessons.entries(lesson)
        chosen = site.random.sample(entries, min(body.rounds, len(entries)))
        puzzles = [(entry.puzzle, entry.id) for entry in chosen]
    elif body.phrases:
        puzzles = [(Puzzle(check_secret(phrase)), None) for phrase in body.phrases]
    else:
        deck = Deck(settings_from(call, body), site.random)
        source = deck.source
        for _ in range(body.rounds):
            puzzles.append((deck.with_clue(deck.draw([each.secret for each, _ in puzzles])), None))
    return Coded(site.rooms.open(puzzles, language, body.seconds, body.solver, source, lesson_id))


def listed(call: Call) -> OpenRooms:
    rooms = call.site.rooms
    return OpenRooms(
        [OpenRoom(each.code, rooms.hosts_view(each).players) for each in rooms.rooms()]
    )


def show(call: Call) -> RoomView:
    room = call.site.rooms.room(call.code)
    view = room and call.site.rooms.members_view(room, _player(call, room))
    return call.found(view, call.code, is_member=bool(view and view.you))


def screen(call: Call) -> RoomView:
    return call.site.rooms.hosts_view(_room(call))


def link(call: Call) -> Link:
    return link_to(call, f"room/{_room(call).code}")


def join(call: Call, body: Joining) -> RoomView:
    room, site = _room(call), call.site
    with site.database.writing():
        if room.lesson is None:
            site.rooms.join(room, call.visitor.key, body.name)
        else:
            pupil = site.lessons.enrol(call.visitor.key, _lesson_of(call, room), body.name)
            site.rooms.join(room, pupil_player(pupil.id), pupil.name, pupil.id)
    return show(call)


def control(call: Call, body: Control) -> RoomView:
    room, rooms = _room(call), call.site.rooms
    match body.action:
        case "start":
            rooms.begin_round(room, body.number)
        case "end":
            rooms.end_round(room, body.number)
        case "remove":
            rooms.remove(room, body.seat)
        case "rename":
            rooms.rename(room, body.seat, body.name)
    return screen(call)


def close(call: Call) -> Done:
    call.site.rooms.close(_room(call))
    return Done()


ENDPOINTS = [
    Endpoint("GET", "/rooms/{code}", show),
    Endpoint("POST", "/rooms/{code}/join", join),
    Endpoint("GET", "/rooms/{code}/screen", screen, "host"),
    Endpoint("GET", "/rooms/{code}/link", link, "host"),
    Endpoint("POST", "/rooms/{code}/control", control, "host"),
    Endpoint("POST", "/rooms/{code}/close", close, "host"),
    Endpoint("POST", "/rooms", create, "host", limits.LINE_BYTES),
    Endpoint("GET", "/rooms", listed, "host"),
]
