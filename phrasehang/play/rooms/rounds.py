"""Beginning, scoring and skipping a room's rounds.

A guesser takes a point for solving the puzzle, and one for each guesser that they beat. The player
who set it takes two for each pair of one who solved it and one who did not, so that an even split
is worth as much as winning the round.
"""

from phrasehang.errors import Refusal
from phrasehang.language.letters import letter_rules
from phrasehang.play.dealer import deal_to
from phrasehang.play.ledger import Ledger
from phrasehang.play.match import points_for
from phrasehang.play.player import Player
from phrasehang.play.replay import others_side, rules_for, side_of
from phrasehang.play.rooms.tables import (
    SOLVER,
    Room,
    RoomRound,
    games_in,
    rounds_in,
    seats_in,
    update,
)
from phrasehang.play.views import Side
from phrasehang.records.transcripts import Deal, Move, Transcript

SOLVER_SECONDS = 4  # between the moves that are shown


def begin_round(ledger: Ledger, room: Room, number: int) -> None:
    """Nothing happens unless `number` is the next round's, so a double tap starts only one."""
    if room.phase not in ("lobby", "results") or number != room.number + 1:
        return
    if number > len(rounds_in(ledger.database, room)):
        raise Refusal("Nobody has set a phrase yet.", 409)
    update(ledger.database, "rooms", room.id, phase="playing", number=number, began=ledger.clock())
    deal_round(ledger, room._replace(number=number))


def deal_round(ledger: Ledger, room: Room, player: str | None = None) -> None:
    """To everyone who guesses in it, or to one of them."""
    terms, rounds = room.terms, rounds_in(ledger.database, room)
    round_, secrets = rounds[room.number - 1], [each.puzzle.secret for each in rounds]
    rules = rules_for(letter_rules(terms.language, terms.accents), terms.tries)
    for seat in seats_in(ledger.database, room):
        is_guesser = seat.is_in_match and seat.id != round_.setter and seat.player != SOLVER
        if is_guesser and player in (None, seat.player):
            deal_to(
                Player(seat.player, ledger),
                "room",
                round_.puzzle,
                rules,
                secrets,
                slot=f"round {round_.id}",
                source=terms.source,
                is_private=not terms.source,
                has_notes=terms.lesson is not None,
                allows_hints=False,
                pupil=seat.pupil,
                entry=round_.entry,
                is_reversed=terms.is_reversed,
                room_round=round_.id,
            )


def end_round(ledger: Ledger, room: Room, number: int) -> None:
    """A game that is under way is stopped. A member who made no move has not played."""
    if room.phase != "playing" or number != room.number:
        return
    database, rounds = ledger.database, rounds_in(ledger.database, room)
    round_ = rounds[number - 1]
    for game in games_in(ledger, room):
        ledger.end(game, Move("stopped"))
    update(database, "rooms", room.id, phase="results" if number < len(rounds) else "finished")
    update(database, "room_rounds", round_.id, has_ended=True)
    seats, sides = seats_in(database, room), sides_in(room, round_, games_in(ledger, room))
    played = {s.id: sides[s.player] for s in seats if s.is_in_match and s.player in sides}
    gains = gains_of(played, round_.setter)
    for seat in seats:
        gained = gains.get(seat.id, 0)
        update(database, "seats", seat.id, points=seat.points + gained, gained=gained)


def gains_of(sides: dict[int, Side], setter: int | None) -> dict[int, int]:
    """The points of a round, by seat."""
    beaten = points_for([side.result() for side in sides.values()])
    gains = {seat: sides[seat].won + count for seat, count in zip(sides, beaten, strict=True)}
    if setter is not None:
        solved = sum(side.won for side in sides.values())
        gains[setter] = 2 * min(solved, len(sides) - solved)
    return gains


def sides_in(
    room: Room, round_: RoomRound, games: list[Transcript], seconds: float | None = None
) -> dict[str, Side]:
    """By player. The solver's is as it stood so many `seconds` into the round, or at its end."""
    sides = {game.deal.player: side_of(game) for game in games}
    if round_.solver:
        guesses = None if seconds is None else max(int(seconds / SOLVER_SECONDS), 0)
        sides[SOLVER] = others_side(blank_deal(room, round_), round_.solver.moves or (), guesses)
    return sides


def blank_deal(room: Room, round_: RoomRound) -> Deal:
    terms = room.terms
    rules = terms.language, terms.accents, terms.tries
    return Deal("", SOLVER, "room", round_.puzzle, *rules, has_notes=terms.lesson is not None)


def read_round(ledger: Ledger, room: Room, setter: int) -> RoomRound:
    """For the host to vet. Its phrase is then fixed, so that what was read is what is played."""
    for round_ in rounds_in(ledger.database, room):
        if round_.setter == setter and not round_.has_ended:
            update(ledger.database, "room_rounds", round_.id, is_read=True)
            return round_
    raise Refusal("That player has no phrase waiting.", 409)


def skip_round(ledger: Ledger, room: Room, round_id: int) -> None:
    """One that a player has set, unless it has ended. Its answer never shows, and nobody scores."""
    database, rounds = ledger.database, rounds_in(ledger.database, room)
    skipped = next((each for each in rounds if each.id == round_id), None)
    if skipped is None or skipped.setter is None or skipped.has_ended:
        return
    database.run("DELETE FROM deals WHERE room_round = ?", round_id)
    database.run("DELETE FROM room_rounds WHERE id = ?", round_id)
    query = "UPDATE room_rounds SET number = number - 1 WHERE room = ? AND number > ?"
    database.run(query, room.id, skipped.number)
    if room.phase != "playing" or skipped.number == room.number:
        ended = sum(each.has_ended for each in rounds)
        phase = "lobby" if not ended else "results" if ended < len(rounds) - 1 else "finished"
        update(database, "rooms", room.id, phase=phase, number=ended)


def finish_early(ledger: Ledger, room: Room) -> None:
    """Between two rounds. Those that are left are never played."""
    if room.phase == "results":
        ledger.database.run("DELETE FROM room_rounds WHERE room = ? AND NOT has_ended", room.id)
        update(ledger.database, "rooms", room.id, phase="finished")
