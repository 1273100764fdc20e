"""The one way in which a game reaches the disk."""

import threading
import time
from collections.abc import Callable

from msgspec.structs import replace

from phrasehang.errors import BusyError, Refusal
from phrasehang.play.opponents import rating_after
from phrasehang.play.replay import is_over, secret_of, summary_of
from phrasehang.records.cards import update_card
from phrasehang.records.database import ForgivingDatabase
from phrasehang.records.games import PRACTICE, Record, timestamp
from phrasehang.records.pending import Pending, PendingFolder
from phrasehang.records.store import UNSETTLED, Records, records_path
from phrasehang.records.transcripts import Move, Stage, Transcript, new_key

Clock = Callable[[], float]

KEY_SECONDS = 0.05  # a game waits for a lock no longer than a key may take
IDLE_GAME_SECONDS = 30 * 24 * 3600


class Ledger:
    """A server's: a move is stored before it is acknowledged, or else it raises `StorageError`."""

    resumes = True  # whether a player can come back to any game, and not only to the daily

    def __init__(self, records: Records, clock: Clock = time.time) -> None:
        self.records, self.database, self.clock = records, records.database, clock

    @property
    def fault(self) -> str:
        """Why the latest games are not on the disk."""
        return ""

    def stamped(self, move: Move) -> Move:
        """With the time, to no more digits than come back from the records."""
        return replace(move, time=round(self.clock(), 3))

    def save(self, transcript: Transcript) -> Transcript:
        """Store what it adds to the record, and return the game as the record now has it.

        To save the same again changes nothing. Where another move has taken a number, that stands.
        """
        return self._write(transcript, may_be_new=not transcript.moves)

    def adopt(self, transcript: Transcript) -> None:
        """A game that was begun elsewhere."""
        self._write(transcript)

    def end(self, transcript: Transcript, ending: Move) -> None:
        """Unless it is over. A game with no move was never played, and leaves no record."""
        if not transcript.moves:
            self.database.run("DELETE FROM deals WHERE key = ?", transcript.deal.key)
        elif not is_over(transcript):
            self._write(transcript.then(self.stamped(ending)))

    def expire(self) -> None:
        """Stop the games that nobody has touched for a long time."""
        touched = "max(dealt, coalesce((SELECT max(time) FROM moves WHERE deal = deals.id), 0))"
        where = f"{UNSETTLED} AND stage != 'over' AND {touched} < ? LIMIT 100"
        for idle in self.records.transcripts(where, self.clock() - IDLE_GAME_SECONDS):
            self.end(idle, Move("stopped"))

    def _write(self, transcript: Transcript, may_be_new: bool = True) -> Transcript:
        with self.database.writing():
            stored = self.records.transcript(transcript.deal.key)
            if not (stored or may_be_new):
                raise Refusal("There is no such game.", 404)
            new = stored.merged(transcript) if stored else transcript
            deal, stage = new.deal, _stage_of(new)
            if stage in (Stage.OVER, Stage.SETTLED):
                self._summarise(new)
                deal = replace(deal, puzzle=deal.puzzle._replace(secret=secret_of(new)), family=())
                new = Transcript(deal, new.moves)
                if deal.is_private and deal.room_round is None:  # a room's go when it closes
                    self.records.erase(new)
                    return new
            if not stored or (stored.deal, _stage_of(stored)) != (deal, stage):
                self.records.put_deal(deal, stage)
            for number in range(len(stored.moves) if stored else 0, len(new.moves)):
                self.records.add_move(deal, number, new.moves[number])
            return new

    def _summarise(self, transcript: Transcript) -> None:
        """In the last move's transaction, so that the rating moves from where it then stands."""
        deal, record = transcript.deal, summary_of(transcript)
        if deal.day is not None and self.records.has_played_daily(
            deal.player, deal.mode, deal.day, record.phrase, but=deal.key
        ):
            record = replace(record, mode=PRACTICE, counted=False)
        if record.counted and record.duel and deal.opponent and deal.opponent.rating:
            rating, duels = self.records.rating(deal.player)
            after = rating_after(rating, duels, deal.opponent.rating, record.duel)
            record = replace(record, rating=after)
        self.records.add(record, deal.deck)
        if deal.pupil and deal.entry:
            update_card(self.records, deal.pupil, deal.entry, deal.is_reversed)


def _stage_of(transcript: Transcript) -> Stage:
    if not is_over(transcript):
        return Stage.BEGUN if transcript.moves else Stage.DEALT
    opponent = transcript.deal.opponent
    return Stage.OVER if opponent and opponent.is_pending else Stage.SETTLED


class TerminalLedger(Ledger):
    """No fault in the records stops play: a game waits beside them until it can be stored."""

    resumes = False
    database: ForgivingDatabase

    def __init__(self) -> None:
        super().__init__(Records(ForgivingDatabase(records_path(), KEY_SECONDS)))
        self.folder = PendingFolder(self.database.path.with_suffix(".pending"))
        self._waiting: dict[str, Pending] = {}
        self._keeping = threading.RLock()

    @property
    def fault(self) -> str:
        error = self.database.fault
        if isinstance(error, BusyError):
            return f"The game will be stored later: {error}"
        return f"Games are not being recorded: {error}" if error else ""

    def save(self, transcript: Transcript) -> Transcript:
        """A deal is not stored before its first move, so that looking at one changes no file."""
        if transcript.moves:
            self._keep(transcript.deal.key, Pending(transcript))
        stored = self.records.transcript(transcript.deal.key)
        return stored.merged(transcript) if stored else transcript

    def add(self, record: Record) -> None:
        """A bot's game, of which only the summary is kept."""
        record = replace(record, key=new_key(), finished=timestamp(self.clock()))
        self._keep(record.key, Pending(game=record))

    def catch_up(self) -> bool:
        """Store the games that had to wait, or whose window was closed. Returns whether it did."""
        with self._keeping:
            released = self.folder.released()
            if not (released or self._waiting):
                self.database.go_back_to_the_file()
            elif not self.database.attempt(lambda: self._store_all(released)):
                return False
            for key, pending in (released | self._waiting).items():
                is_in_play = key in self._waiting and _would_be_lost(pending)
                self.folder.keep(key) if is_in_play else self.folder.drop(key)
            self._waiting.clear()
            return True

    def _keep(self, key: str, pending: Pending) -> None:
        with self._keeping:
            self._waiting[key] = pending
            if not self.catch_up():
                self._store(pending)  # in the copy that stands in
                self.folder.keep(key, pending)
                if not _would_be_lost(pending):
                    self.folder.release(key)

    def _store_all(self, released: dict[str, Pending]) -> None:
        for pending in (*released.values(), *self._waiting.values()):
            self._store(pending)
        for key in released.keys() - self._waiting.keys():
            if (left := self.records.transcript(key)) and not left.deal.slot:
                self.end(left, Move("give up"))
        if any(not _would_be_lost(pending) for pending in self._waiting.values()):
            self.expire()

    def _store(self, pending: Pending) -> None:
        if pending.transcript:
            self.adopt(pending.transcript)
        elif pending.game:
            self.records.add(pending.game, pending.deck)


def _would_be_lost(pending: Pending) -> bool:
    """If its process ended now."""
    transcript = pending.transcript
    return transcript is not None and not transcript.deal.slot and not is_over(transcript)
