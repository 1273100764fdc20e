"""Rooms: the host's controls, a member's board, and the screen for a projector."""

import time
from functools import lru_cache

from starlette.responses import Response

from phrasehang import limits
from phrasehang.files.packs import Puzzle
from phrasehang.play.decks import Deck
from phrasehang.play.opponents import OPPONENTS
from phrasehang.play.rooms import FINISHED, LOBBY, PLAYING, RESULTS, SOLVER, Place, Room
from phrasehang.play.settings import MOST_ROUNDS
from phrasehang.play.vocabulary import pattern_of
from phrasehang.web.calls import Call, Json, route
from phrasehang.web.games import settings_from
from phrasehang.web.guards import Refusal
from phrasehang.web.lessons import enrol, listing_in
from phrasehang.web.replies import play_move, qr_code, round_json, side_json
from phrasehang.web.site import Site, new_code

CODE_LENGTH = 6
LEADERS_SHOWN = 5  # on a member's own screen
CLOCK_SECONDS = range(10, 3601)
SCOREBOARDS_A_SECOND = 2


def _member_key(call: Call, room: Room) -> str:
    """In a lesson's room, the members are its pupils."""
    if room.lesson:
        return call.site.lessons[room.lesson].devices.get(call.visitor.key, "")
    return call.visitor.key


def _room(call: Call) -> Room:
    code = call.request.path_params["code"].upper()
    call.site.close_old_rooms()
    room = call.site.rooms.get(code)
    is_member = room is not None and _member_key(call, room) in room.names
    room = call.by_code(call.site.rooms, code, is_member)
    _move_on(call.site, room)
    return room


def _move_on(site: Site, room: Room, ends_round: bool = False) -> None:
    """Nothing runs by itself: each request sees to the clock and to the solver's turn."""
    if room.opponent and room.opponent.is_pending and site.solver.has_words(room.rules.letters):
        room.opponent.start(site.solver.execute, room.blank_game)
    if room.is_due_to_end(time.time()) or (ends_round and room.phase == PLAYING):
        room.end_round()
        for key in room.rounds:
            site.save_member(room, key)
        _save(site, room)


def _save(site: Site, room: Room) -> None:
    site.save_room(room)
    _scoreboard.cache_clear()


@lru_cache(limits.ROOMS)
def _scoreboard(room: Room, tick: int) -> list[Place]:
    """Hundreds of pages ask each second, and share one answer."""
    return room.scoreboard(tick / SCOREBOARDS_A_SECOND)


def _place_json(place: Place) -> Json:
    facts = {"name": place.name, "rank": place.rank, "points": place.points}
    side = place.side and side_json(place.side)
    return facts | {"gained": place.gained, "side": side, "isSolver": place.key == SOLVER}


def _room_json(call: Call, room: Room, for_projector: bool = False) -> Json:
    now, key = time.time(), _member_key(call, room)
    places = _scoreboard(room, int(now * SCOREBOARDS_A_SECOND))
    found: Json = {
        "code": room.code,
        "language": room.language,
        "phase": room.phase,
        "number": room.number,
        "rounds": len(room.puzzles),
        "secondsLeft": room.seconds_left(now),
        "players": len(places),
        "finished": sum(bool(place.side and place.side.over) for place in places),
        "puzzle": _puzzle_json(room) if room.phase != LOBBY else None,
        "isRemoved": key in room.removed,
        "isLesson": bool(room.lesson),
        "isPupil": bool(room.lesson and key),
    }
    if for_projector:
        board = [_place_json(place) for place in places]
        return found | {"places": board, "link": f"{call.site.join_url}/#/room/{room.code}"}
    if key not in room.names:
        return found | {"places": [], "you": None, "round": None}
    round_ = call.site.round_in(room, key)
    return found | {
        "places": [_place_json(place) for place in places[:LEADERS_SHOWN]],
        "you": next(_place_json(place) for place in places if place.key == key),
        "round": round_ and round_json(round_, reveals=room.phase != PLAYING),
    }


def _puzzle_json(room: Room) -> Json:
    """No letter shows until the round ends."""
    puzzle, is_over = room.puzzle, room.phase in (RESULTS, FINISHED)
    return {
        "pattern": puzzle.secret if is_over else pattern_of(room.blank_game),
        "category": puzzle.category,
        "clue": puzzle.hint,
        "translation": puzzle.translation if is_over else "",
    }


async def create(call: Call) -> Json:
    site, count = call.site, call.number("rounds", range(1, MOST_ROUNDS + 1)) or 1
    language, source, lesson_code = call.letters.language.code, "", call.text("lesson")
    puzzles: list[Puzzle] = []
    if lesson_code:
        lesson = call.by_code(site.lessons, lesson_code)
        language, source = lesson.language, lesson.source
        puzzles = site.random.sample(lesson.puzzles, min(count, len(lesson.puzzles)))
    elif call.body.get("text"):
        puzzles, _, _ = await listing_in(call)
        if len(puzzles) > MOST_ROUNDS:
            raise Refusal("That is too large.", 413)
    else:
        deck = Deck(settings_from(call), site.random)
        source = deck.source
        for _ in range(count):
            puzzles.append(deck.with_clue(deck.draw([puzzle.secret for puzzle in puzzles])))
    clock, solver = call.number("seconds", CLOCK_SECONDS), call.choice("solver", OPPONENTS)
    code = new_code(CODE_LENGTH)
    site.add_room(Room(code, puzzles, language, time.time(), clock, solver, source, lesson_code))
    return {"code": code}


async def listed(call: Call) -> Json:
    rooms = call.site.rooms.values()
    return {"rooms": [{"code": room.code, "players": len(room.names)} for room in rooms]}


async def show(call: Call) -> Json:
    return _room_json(call, _room(call))


async def screen(call: Call) -> Json:
    return _room_json(call, _room(call), for_projector=True)


async def picture(call: Call) -> Response:
    return qr_code(f"{call.site.join_url}/#/room/{_room(call).code}")


async def join(call: Call) -> Json:
    room, name = _room(call), call.text("name")
    if room.lesson:
        room.check_open_to(_member_key(call, room))
        lesson = call.site.lessons[room.lesson]
        name = lesson.pupils[enrol(call, lesson)]
    room.join(_member_key(call, room), name)
    _save(call.site, room)
    return _room_json(call, room)


async def move(call: Call) -> Json:
    room = _room(call)
    key = _member_key(call, room)
    round_ = room.rounds.get(key) if room.phase == PLAYING else None
    played = play_move(call, round_)
    call.site.save_member(room, key)
    _move_on(call.site, room)
    return _room_json(call, room) | {"played": played}


async def control(call: Call) -> Json:
    site, room = call.site, _room(call)
    action = call.choice("action", ("start", "end", "remove", "close"))
    if action == "close":
        _move_on(site, room, ends_round=True)
        site.close_room(room)
        return {}
    if action == "start":
        site.begin_round(room)
    elif action == "remove":
        keys = [key for key, name in room.names.items() if name == call.text("name")]
        if not keys:
            raise Refusal("Nobody here has that name.", 404)
        room.remove(keys[0])
    _save(site, room)
    _move_on(site, room, ends_round=action == "end")
    return _room_json(call, room, for_projector=True)


ROUTES = [
    route("POST", "/rooms", create, host_only=True, most_bytes=limits.LINE_BYTES),
    route("GET", "/rooms", listed, host_only=True),
    route("GET", "/rooms/{code}", show),
    route("GET", "/rooms/{code}/screen", screen),
    route("GET", "/rooms/{code}/qr.svg", picture),
    route("POST", "/rooms/{code}/join", join),
    route("POST", "/rooms/{code}/move", move),
    route("POST", "/rooms/{code}/control", control, host_only=True),
]
