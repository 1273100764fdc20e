"""All that one server has: its two databases, its threads, and the chores between requests."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from typing import IO

from msgspec.structs import replace

from phrasehang.errors import PhrasehangError, StorageError
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.ledger import Clock, Ledger
from phrasehang.play.player import Player
from phrasehang.play.rooms.rooms import Rooms
from phrasehang.records.database import Database, ServerDatabase
from phrasehang.records.store import UNSETTLED, Records, records_path
from phrasehang.records.transcripts import Transcript
from phrasehang.storage import claim, data_folder
from phrasehang.teaching.classes import Classes
from phrasehang.teaching.lessons import Lessons
from phrasehang.web.access import HOST, Access, Visitor
from phrasehang.web.solving import SolverQueue

GUESTS_FILE = "guests.sqlite"
HOST_LOCK_SECONDS = 1.0  # a terminal may be writing the host's records too
CHORE_SECONDS = 10


def claim_home() -> IO[bytes]:
    if lock := claim(data_folder() / "web.lock"):
        return lock
    raise PhrasehangError(
        f"another phrasehang web is using {data_folder()}; stop it first, or give this one a "
        "folder of its own with PHRASEHANG_HOME"
    )


def erase_guests_file() -> None:
    """Every guest, room, class and lesson, and every browser's sign-in."""
    with claim_home():
        for ending in ("-wal", "-shm", "-journal", ""):
            (data_folder() / f"{GUESTS_FILE}{ending}").unlink(missing_ok=True)


class Site:
    """The host's own games go to the terminal's records, and all else to a file of its own.

    Guests' requests run on one thread and the host's on another, so a long download or a locked
    file of the host's holds up no guest.
    """

    def __init__(
        self, host_name: str, join_url: str, seed: int | None = None, clock: Clock = time.time
    ) -> None:
        self.join_url, self.random, self.clock = join_url, Random(seed), clock
        self._lock = claim_home()
        self.database = ServerDatabase(data_folder() / GUESTS_FILE)
        self.ledger = Ledger(Records(self.database), clock)
        hosts_records = Records(Database(records_path(), HOST_LOCK_SECONDS))
        self.host = Player(host_name, Ledger(hosts_records, clock))
        self.access, self.solver = Access(self.database, clock), SolverQueue()
        self.classes = Classes(self.ledger.records, self.database)
        self.lessons = Lessons(self.classes, clock)
        self.rooms = Rooms(self.ledger, self.database, self.solver.execute)
        self.guests_thread, self.hosts_thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._opponents_at_play: set[str] = set()
        self._is_closed = threading.Event()
        with suppress(StorageError):
            self.rooms.restart_clocks()
            self._hand_over_hosts_games()
        self.do_chores()
        self._chores = threading.Thread(target=self._keep_doing_chores, daemon=True)
        self._chores.start()

    def close(self) -> None:
        self._is_closed.set()
        self.solver.close()
        for thread in (self.guests_thread, self.hosts_thread):
            thread.shutdown(cancel_futures=True)
        self._chores.join()
        self.database.close()
        self._lock.close()

    def player(self, visitor: Visitor) -> Player:
        return self.host if visitor.is_host else Player(visitor.key, self.ledger)

    def start_opponent(self, round_: HangmanRound) -> None:
        """If it has yet to play. It scores the duel even if the player has gone by then."""
        deal = round_.transcript.deal

        def play() -> None:
            try:
                round_.play_opponent()
            finally:
                self._opponents_at_play.discard(deal.key)

        if round_.awaits_opponent and deal.key not in self._opponents_at_play:
            self._opponents_at_play.add(deal.key)
            self.solver.execute(deal.letters, play)

    def do_chores(self) -> None:
        """One that the disk refuses is done the next time."""
        for chore in (
            self.rooms.close_old,
            self.access.forget_absent_guests,
            lambda: self._settle_games(self.ledger),
            lambda: self._settle_games(self.host.ledger),
            self.database.purge,
        ):
            with suppress(PhrasehangError):
                chore()

    def _keep_doing_chores(self) -> None:
        for seconds in itertools.count(1):
            if self._is_closed.wait(1):
                return
            with suppress(StorageError):
                self.database.flush()
            if seconds % CHORE_SECONDS == 0:
                self.do_chores()

    def _settle_games(self, ledger: Ledger) -> None:
        """A terminal's duel is left alone, for its opponent may be a bot that only it knows."""
        ledger.expire()
        for game in ledger.records.transcripts(f"{UNSETTLED} AND stage = 'over' AND slot != ''"):
            if game.deal.opponent and game.deal.opponent.rating:
                self.start_opponent(HangmanRound(game, ledger))

    def _hand_over_hosts_games(self) -> None:
        """Schema 3 kept those that the host played alone among the guests', until they ended."""
        name, records = self.host.name, self.host.ledger.records
        for game in self.ledger.records.transcripts("player = ? AND slot NOT LIKE 'round %'", HOST):
            if not records.latest(name, game.deal.slot):
                self.host.ledger.adopt(Transcript(replace(game.deal, player=name), game.moves))
            self.database.run("DELETE FROM deals WHERE key = ?", game.deal.key)
