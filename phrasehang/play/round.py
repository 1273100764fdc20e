"""A game in which a person guesses. `act` is the only way in, for every mode and every screen."""

import threading
from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from phrasehang.play.ledger import Ledger
from phrasehang.play.replay import hints_in, is_over, is_stopped
from phrasehang.play.views import Command, GameView, Played, Verdict
from phrasehang.records.transcripts import Move, Transcript

AnyView = TypeVar("AnyView", bound=GameView)
Judged = tuple[Played, Move | None]


class Round(ABC, Generic[AnyView]):
    """It holds nothing that the record lacks, so it can be dropped and opened again at any time."""

    def __init__(self, transcript: Transcript, ledger: Ledger) -> None:
        self.transcript, self.ledger = transcript, ledger
        self._keeping = threading.Lock()

    @property
    def player(self) -> str:
        return self.transcript.deal.player

    def act(self, command: Command) -> AnyView:
        """A command that was made on an earlier view changes nothing, and gets the current one."""
        if command.number != len(self.transcript.moves):  # another window may have moved
            self._keep(self.transcript, is_new=False)
        before = self.transcript
        if is_over(before) or command.number not in (None, len(before.moves)):
            return self.view(Played(Verdict.STALE))
        if command.kind == "give up":
            judged: Judged = Played(Verdict.DONE), Move("give up")
        else:
            judged = self._judge(command, before)
        played, move = judged
        if move:
            after = before.then(self.ledger.stamped(move))
            if self._keep(after).moves[: len(after.moves)] != after.moves:
                played = Played(Verdict.STALE)
        return self.view(played)

    def leave(self) -> AnyView:
        """A game that was begun, and that nobody can come back to, is lost."""
        if self.transcript.moves and not self.transcript.deal.slot:
            return self.act(Command("give up"))
        return self.view()

    @abstractmethod
    def view(self, played: Played | None = None) -> AnyView: ...

    @abstractmethod
    def _judge(self, command: Command, before: Transcript) -> Judged:
        """What comes of it, and the move to store if it is one."""

    def _keep(self, transcript: Transcript, is_new: bool = True) -> Transcript:
        with self._keeping:  # the opponent and a hint come from threads of their own
            ours = self.transcript.merged(transcript)
            if is_new:
                self.transcript = self.ledger.save(ours)
            elif stored := self.ledger.records.transcript(ours.deal.key):
                self.transcript = stored.merged(ours)
            return self.transcript

    def _facts(self, transcript: Transcript, won: bool, played: Played | None) -> dict[str, Any]:
        """The fields of a `GameView` that are the same for every kind of game."""
        deal, outcome = transcript.deal, ""
        if is_over(transcript):
            outcome = "won" if won else "unfinished" if is_stopped(transcript) else "lost"
        return {
            "key": deal.key,
            "number": len(transcript.moves),
            "mode": deal.mode,
            "language": deal.language,
            "outcome": outcome,
            "unranked": deal.unranked,
            "resumes": bool(deal.slot),
            "hints": hints_in(transcript.moves),
            "played": played,
        }
