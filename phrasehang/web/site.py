"""All that the server knows: its visitors, their rounds, the rooms and the lessons."""

import hashlib
import secrets
import threading
import time
from collections import OrderedDict, deque
from dataclasses import asdict, dataclass, field
from random import Random

from phrasehang import limits
from phrasehang.play.lessons import Lesson
from phrasehang.play.player import Player
from phrasehang.play.rooms import PLAYING, Room
from phrasehang.play.round import Round
from phrasehang.play.saving import restored_round, saved_round
from phrasehang.records.shelf import Shelf
from phrasehang.records.store import ServerRecords
from phrasehang.storage import data_folder
from phrasehang.web.guards import RateLimit, Refusal
from phrasehang.web.solving import SolverQueue

HOST = "host"  # in place of a guest's key
# No vowels, so that a code spells no word, and nothing that is misread on a projector.
CODE_SYMBOLS = "BCDFGHJKMNPQRTVWXYZ346789"
VISITORS_IN_MEMORY, ROUNDS_KEPT, HOST_BROWSERS = 1000, 20_000, 20
ROOM_SECONDS = 24 * 3600


def new_code(length: int) -> str:
    return "".join(secrets.choice(CODE_SYMBOLS) for _ in range(length))


def digest(cookie: str) -> str:
    """What is stored in a cookie's place, so that the file lets nobody in."""
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]


def _rounds_of(room: Room) -> str:
    """The kind under which the shelf keeps its members' rounds."""
    return f"room {room.code}"


@dataclass(eq=False)
class Visitor:
    key: str
    player: Player
    rounds: dict[str, Round] = field(default_factory=dict)  # played alone, by slot

    @property
    def is_host(self) -> bool:
        return self.key == HOST


class Site:
    """The host's games go to the terminal's records, and everyone else's to a file of their own."""

    def __init__(self, host_name: str, join_url: str, seed: int | None = None) -> None:
        self.join_url, self.random = join_url, Random(seed)
        self.token = secrets.token_urlsafe(24)  # in the host's link
        self.single_use_tokens: set[str] = set()
        self.guests = ServerRecords(data_folder() / "guests.sqlite")
        self.database, self.shelf = self.guests.database, Shelf(self.guests.database)
        self.host = Visitor(HOST, Player(host_name, keeps_rounds=True))
        self.host_browsers = set(self.shelf.all("host"))
        self.requests = RateLimit(burst=60, per_second=15)  # for each visitor
        self.newcomers = RateLimit(burst=600, per_second=2)  # for each address, as is the next
        self.wrong_codes = RateLimit(burst=20, per_second=0.1)
        self.closed_codes = deque[str](maxlen=limits.ROOMS + limits.LESSONS)
        self._visitors: OrderedDict[str, Visitor] = OrderedDict()
        self._saving = threading.Lock()  # the solver's thread saves a round when it has played
        self.lessons = {code: Lesson(**saved) for code, saved in self.shelf.all("lesson").items()}
        self.rooms = {code: Room(**saved) for code, saved in self.shelf.all("room").items()}
        self.tidy_up()
        for room in self.rooms.values():
            self._reopen(room)
        self.solver = SolverQueue()

    def close(self) -> None:
        self.solver.close()
        self.database.close()

    def close_old_rooms(self) -> None:
        for room in list(self.rooms.values()):
            if time.time() > room.opened + ROOM_SECONDS:
                self.close_room(room)

    def tidy_up(self) -> None:
        self.close_old_rooms()
        for kind in ("round", "fiction"):
            self.shelf.trim(kind, ROUNDS_KEPT)

    def admit_host(self, token: str) -> str | None:
        """The host's cookie, if `token` is the host's."""
        if token in self.single_use_tokens:
            self.single_use_tokens.remove(token)
        elif not secrets.compare_digest(digest(token), digest(self.token)):
            return None
        cookie = secrets.token_urlsafe(24)
        self.host_browsers.add(digest(cookie))
        self.shelf.put("host", digest(cookie), {})
        self.shelf.trim("host", HOST_BROWSERS)
        return cookie

    def guest(self, cookie: str, address: str) -> Visitor:
        key = digest(cookie)
        if key not in self._visitors:
            self.newcomers.check(address)
            self._visitors[key] = Visitor(key, self.guest_player(key))
            if len(self._visitors) > VISITORS_IN_MEMORY:
                self._visitors.popitem(last=False)
        self._visitors.move_to_end(key)
        return self._visitors[key]

    def guest_player(self, key: str) -> Player:
        return Player(key, self.guests, keeps_rounds=True)

    def player_named(self, key: str) -> Player:
        return self.host.player if key == HOST else self.guest_player(key)

    def saved_round(self, kind: str, key: str, player: Player) -> Round | None:
        saved = self.shelf.get(kind, key)
        return restored_round(saved, player) if saved else None

    def save_round(self, kind: str, key: str, round_: Round) -> None:
        """A friend's phrase is kept only for as long as it is being played."""
        with self._saving:
            if round_.deal.mode == "dare" and round_.game.over:
                self.shelf.remove(kind, key)
                self.database.purge()
            else:
                self.shelf.put(kind, key, saved_round(round_))

    def add_room(self, room: Room) -> None:
        self.tidy_up()
        if len(self.rooms) >= limits.ROOMS:
            raise Refusal("There are too many rooms. Close one first.", 409)
        self.rooms[room.code] = room
        self.save_room(room)

    def save_room(self, room: Room) -> None:
        self.shelf.put("room", room.code, asdict(room))

    def round_in(self, room: Room, key: str) -> Round | None:
        """A member's board. A latecomer is dealt the puzzle that is being played."""
        if room.phase == PLAYING and key not in room.rounds:
            room.deal_to(key, self.player_named(key))
            self.save_member(room, key)
        return room.rounds.get(key)

    def save_member(self, room: Room, key: str) -> None:
        self.save_round(_rounds_of(room), key, room.rounds[key])

    def begin_round(self, room: Room) -> None:
        room.begin_round(time.time())
        self.shelf.remove(_rounds_of(room))

    def close_room(self, room: Room) -> None:
        del self.rooms[room.code]
        self.closed_codes.append(room.code)
        self.shelf.remove("room", room.code)
        self.shelf.remove(_rounds_of(room))
        self.database.purge()

    def save_lesson(self, lesson: Lesson) -> None:
        self.shelf.put("lesson", lesson.code, asdict(lesson))
        self.lessons[lesson.code] = lesson

    def remove_pupil(self, lesson: Lesson, key: str) -> None:
        """With all that is stored of them."""
        lesson.remove(key)
        self.save_lesson(lesson)
        for room in self._rooms_of(lesson):
            room.remove(key)
            self.save_room(room)
            self.shelf.remove(_rounds_of(room), key)
        self.shelf.remove(lesson.source, key)
        self.guests.delete_games(lesson.source, key)
        self.database.purge()

    def delete_lesson(self, lesson: Lesson) -> None:
        """With its pupils, their games and its rooms."""
        for room in self._rooms_of(lesson):
            self.close_room(room)
        self.guests.delete_games(lesson.source)
        self.shelf.remove(lesson.source)
        self.shelf.remove("lesson", lesson.code)
        del self.lessons[lesson.code]
        self.closed_codes.append(lesson.code)
        self.database.purge()

    def _rooms_of(self, lesson: Lesson) -> list[Room]:
        return [room for room in self.rooms.values() if room.lesson == lesson.code]

    def _reopen(self, room: Room) -> None:
        """The clock starts again, so that a restart costs nobody their game."""
        for key, saved in self.shelf.all(_rounds_of(room)).items():
            if key in room.names:
                room.rounds[key] = restored_round(saved, self.player_named(key))
        if room.phase == PLAYING:
            room.began = time.time()
