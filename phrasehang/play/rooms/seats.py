"""Who is in a room, and the phrase that each of them sets at a party."""

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.files.packs import Puzzle
from phrasehang.language.letters import letter_rules
from phrasehang.play.ledger import Ledger
from phrasehang.play.names import checked_name
from phrasehang.play.rooms.rounds import deal_round, skip_round
from phrasehang.play.rooms.tables import (
    SOLVER,
    Room,
    Seat,
    add_round,
    games_in,
    rounds_in,
    seats_in,
    update,
)
from phrasehang.records.transcripts import Move, packed


def join(ledger: Ledger, room: Room, player: str, name: str, pupil: int | None = None) -> None:
    """A player has one seat. A latecomer is dealt the puzzle that is being played."""
    seats = seats_in(ledger.database, room)
    if seat := next((each for each in seats if each.player == player), None):
        if seat.is_removed:
            raise Refusal("The host has removed you from this room.", 403)
        return
    if room.is_locked:
        raise Refusal("The host has locked this room.", 403)
    _check_space(seats)
    if pupil is None:  # a class has checked its pupils' names
        name = checked_name(name, (each.name for each in seats), letter_rules(room.terms.language))
    about = {"player": player, "pupil": pupil, "name": name, "is_late": room.phase == "finished"}
    ledger.database.insert("seats", room=room.id, **about)
    if room.phase == "playing":
        deal_round(ledger, room, player)


def rename(ledger: Ledger, room: Room, seat: Seat, name: str) -> None:
    taken = [each.name for each in seats_in(ledger.database, room) if each != seat]
    update(ledger.database, "seats", seat.id, name=checked_name(name, taken, is_trusted=True))


def remove(ledger: Ledger, room: Room, seat: Seat) -> None:
    """Their game is stopped, and a phrase that they have set is never played."""
    update(ledger.database, "seats", seat.id, is_removed=True)
    for game in games_in(ledger, room):
        if game.deal.player == seat.player:
            ledger.end(game, Move("stopped"))
    for round_ in rounds_in(ledger.database, room):
        if round_.setter == seat.id:
            skip_round(ledger, room, round_.id)


def let_back(ledger: Ledger, room: Room, seat: Seat) -> None:
    """With the points that they had."""
    if not seat.is_removed:
        return
    _check_space(seats_in(ledger.database, room))
    update(ledger.database, "seats", seat.id, is_removed=False)
    has_game = any(game.deal.player == seat.player for game in games_in(ledger, room))
    if room.phase == "playing" and not has_game:
        deal_round(ledger, room, seat.player)


def set_phrase(ledger: Ledger, room: Room, seat: Seat, puzzle: Puzzle) -> None:
    """Each player has one, which they can change until the host reads it or its round begins."""
    rounds = rounds_in(ledger.database, room)
    own = next((each for each in rounds if each.setter == seat.id), None)
    is_open = room.terms.is_party and seat.is_in_match and room.phase != "finished"
    if not is_open or (own and own.number <= room.number):
        raise Refusal("It is too late to set a phrase.", 409)
    if own and own.is_read:
        raise Refusal("The host has read your phrase, so it stays as it is.", 409)
    if own:
        update(ledger.database, "room_rounds", own.id, puzzle=packed(puzzle, is_sealed=True))
    else:
        add_round(ledger.database, room.id, puzzle, setter=seat.id)


def _check_space(seats: list[Seat]) -> None:
    if (
        sum(each.player != SOLVER and not each.is_removed for each in seats)
        >= limits.PLAYERS_A_ROOM
    ):
        raise Refusal("This room is full.", 409)
