"""A player's past games: opening one again, and the calendar of daily puzzles."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import TYPE_CHECKING, Literal

from phrasehang.errors import InputError
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.ledger import Ledger
from phrasehang.play.player import Player
from phrasehang.play.replay import guesses_in
from phrasehang.play.views import Message
from phrasehang.puzzles.daily import FIRST_DAY
from phrasehang.records.games import FICTION, Record
from phrasehang.records.store import Records
from phrasehang.records.transcripts import Transcript
from phrasehang.solvers.catalogue import Solver

if TYPE_CHECKING:
    from phrasehang.play.fiction import FictionRound


class Daily(Message, frozen=True):
    date: date
    day: int
    language: str
    outcome: Literal["won", "lost", "unfinished"]
    counted: bool  # it was played on its day
    key: str


def opened(
    transcript: Transcript, ledger: Ledger, solver: Solver | None = None
) -> "HangmanRound | FictionRound":
    if transcript.deal.mode != FICTION:
        return HangmanRound(transcript, ledger, solver)
    from phrasehang.play.fiction import FictionRound

    return FictionRound(transcript, ledger)


def finished_game(player: Player, number: int | None = None) -> Transcript:
    """Anyone's game of that number, or else the player's last."""
    records = player.ledger.records
    if number is None:
        found = records.records("player = ? ORDER BY id DESC LIMIT 1", player.name)
    else:
        found = records.records("id = ?", number)
    if not found and number is None:
        raise InputError("there is no game to review yet; play one first")
    if not found:
        raise InputError(f"no game has the ID {number}; stats --by game lists them")
    if transcript := records.transcript(found[0].key):
        return transcript
    raise InputError(
        f"game {found[0].id} has no moves to review: none are kept of a typed phrase, of a bot's "
        "game, or of a game from an older version"
    )


def guesses_by_key(records: Records) -> dict[str, list[str]]:
    return {each.deal.key: guesses_in(each) for each in records.transcripts("1")}


def shareable_games(player: Player) -> list[Record]:
    """Oldest first, but for one whose phrase a room is still guessing."""
    records = player.ledger.records
    query = (
        "SELECT key FROM deals JOIN room_rounds ON room_round = room_rounds.id "
        "WHERE player = ? AND NOT has_ended"
    )
    withheld = {key for (key,) in records.database.rows(query, player.name)}
    return [game for game in records.games(player.name) if game.key not in withheld]


def dailies_in(games: Iterable[Record]) -> list[Daily]:
    """The first game on each day's puzzle, in each language."""
    found: dict[tuple[str, int], Daily] = {}
    for game in games:
        pack, _, language = game.source.partition(" ")
        if game.day is not None and (game.counted or pack == "mixed"):
            language = game.mode.partition(" ")[2] or language.strip("()") or "en"
            on = FIRST_DAY + timedelta(game.day - 1)
            daily = Daily(on, game.day, language, game.outcome, game.counted, game.key)
            found.setdefault((language, game.day), daily)
    return list(found.values())
