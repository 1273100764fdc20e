"""A room's points and its clocks."""

from contextlib import closing
from random import Random

import pytest

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.files.packs import Puzzle
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.ledger import Ledger
from phrasehang.play.rooms import rounds, seats
from phrasehang.play.rooms.rooms import ROOM_SECONDS, NewMatch, Rooms
from phrasehang.play.rooms.tables import Terms, seats_in
from phrasehang.play.views import Command, Side
from phrasehang.records.database import ServerDatabase
from phrasehang.records.store import Records


class Table:
    """One room, with a clock that moves only when it is told to."""

    def __init__(self, database, names, **terms):
        self.now, self.jobs = 1000.0, []
        self.ledger = Ledger(Records(database), lambda: self.now)
        self.rooms = Rooms(self.ledger, database, lambda _, job: self.jobs.append(job))
        match = NewMatch(Terms("en", **terms), [(Puzzle("thank you"), None)])
        self.code = self.rooms.open(match)
        for name in names:
            self.do(seats.join, name, name)

    def do(self, change, *values):
        with self.rooms.changing(self.code) as room:
            change(self.ledger, room, *values)

    def after(self, seconds):
        self.now += seconds
        return self.rooms.scoreboard(self.code)

    def guess(self, name, letter):
        HangmanRound(self.after(1).games[name], self.ledger).act(Command("letter", letter))


@pytest.fixture
def database(tmp_path):
    with closing(ServerDatabase(tmp_path / "guests.sqlite")) as database:
        yield database


def test_the_clock_ends_a_round_in_which_the_solver_shows_a_move_at_a_time(database):
    table = Table(database, ["Ada"], seconds=10, solver="expert")
    table.do(rounds.begin_round, 1), table.guess("Ada", "z")
    (play,) = table.jobs
    play()
    assert len(table.after(4).places["solver"].side.hits) == 1
    assert table.after(4).hosts_view.seconds_left == 1
    view = table.after(1).members_view("Ada")
    assert (view.phase, view.game.outcome) == ("finished", "unfinished")
    assert [(place.name, place.points) for place in view.places] == [("expert", 2), ("Ada", 0)]


def test_a_round_waits_for_a_solver_that_is_still_getting_ready(database):
    table = Table(database, ["Ada"], seconds=10, solver="expert")
    table.do(rounds.begin_round, 1)
    assert table.after(60).room.phase == table.after(60).room.phase == "playing"
    (play,) = table.jobs
    play()
    assert table.after(1).room.phase == "finished"


def test_a_room_closes_after_a_day(database):
    table = Table(database, ["Ada"])
    table.now += ROOM_SECONDS - 1
    table.rooms.close_old()
    assert table.after(2)
    table.rooms.close_old()
    assert table.after(0) is None


def test_a_removed_guest_frees_a_seat_in_a_full_room(database, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS_A_ROOM", 2)
    table = Table(database, ["Ada", "Bo"], solver="fair")
    with pytest.raises(Refusal, match="full"):
        table.do(seats.join, "Cy", "Cy")
    table.do(seats.remove, seats_in(database, table.after(1).room)[1])
    table.do(seats.join, "Cy", "Cy")
    with pytest.raises(Refusal, match="full"):
        table.do(seats.let_back, seats_in(database, table.after(1).room)[1])


@pytest.mark.parametrize("guessers", range(2, 9))
def test_a_setter_scores_best_on_an_even_split_and_never_more_than_a_sole_winner(guessers):
    random, scores = Random(guessers), []
    for solved in range(guessers + 1):
        sides = {
            seat: Side((), random.randrange(6), 0, random.randrange(8), 8, True, seat < solved)
            for seat in range(guessers)
        }
        scores.append(rounds.gains_of(sides, setter=99)[99])
    assert scores[0] == scores[-1] == 0 and min(scores[1:-1]) > 0 and scores == scores[::-1]
    assert scores[guessers // 2] == max(scores) in (guessers - 1, guessers)
