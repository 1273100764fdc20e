"""Games in progress, a locked file and a full disk."""

import sqlite3
from contextlib import closing

import psutil
import pytest

from phrasehang.files.packs import Puzzle
from phrasehang.play.ledger import TerminalLedger
from phrasehang.records.games import Record
from phrasehang.records.store import Records, records_path
from phrasehang.records.transcripts import Deal, Move, Transcript


@pytest.fixture
def game(terminal, write):
    Records().add(Record("play", "you", True, 0))
    screen = terminal("play", "--pack", write("cat"), "--opponent", "none").see("Streak: 1")
    return screen.type("z").see("Missed: z")


def results():
    TerminalLedger().catch_up()
    return [game.won for game in Records().games()]


def test_a_game_in_progress_is_left_out_and_an_abandoned_one_is_lost(game, cli):
    assert cli("stats", "--json").json["standings"][0]["streak"] == 1
    game.child.close(force=True)
    assert results() == [True, False]
    assert cli("play", "--opponent", "none", input="!\n").status == 0
    assert results() == [True, False, False] and TerminalLedger().folder.released() == {}


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
def test_a_win_on_a_full_disk_is_never_a_loss(game):
    psutil.Process(game.child.pid).rlimit(psutil.RLIMIT_FSIZE, (0, 0))
    assert game.type("cat").see("not being recorded").type("q").exit_status() == 0
    assert results() == [True]


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_play_goes_on_under_a_lock_and_the_game_is_stored_later(game, lock):
    with closing(sqlite3.connect(records_path())) as other:
        other.execute(f"BEGIN {lock}")
        game.type("cat").see("stored later").see("Streak: 2").type("\r").see("Missed: none")
        assert game.type("\x03").exit_status() == 130
    assert results() == [True, True]
    assert Records().streak("you", "play") == 2


def test_a_daily_counts_once_whoever_stores_it():
    for key in ("one", "other"):
        deal = Deal(key, "you", "daily", Puzzle("a"), day=7)
        TerminalLedger().save(Transcript(deal, (Move("letter", "a"),)))
    assert [game.mode for game in Records().games()] == ["daily", "practice"]


def test_fiction_charts_its_guesses(cli):
    cli("fiction", "--secret", "house", input="crane\nabout\nlight\nmoney\nhouse\n")
    assert cli("stats").out.split("Guesses")[1].split()[1:3] == ["5", "1"]


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_lock_never_resets_a_rating(cli, lock):
    Records().add(Record("play", "you", True, 0, rating=1500.0))
    with closing(sqlite3.connect(records_path())) as other:
        other.execute(f"BEGIN {lock}")
        for _ in range(2):
            cli("play", "--opponent", "expert", input="!\n")
    TerminalLedger().catch_up()
    ratings = [game.rating for game in Records().games()]
    assert 1500 > ratings[1] > ratings[2] > 1200


def test_a_lock_that_has_passed_does_not_forfeit_the_daily(terminal):
    Records().add(Record("play", "you", True, 0))
    screen = terminal("play", "--daily", "--opponent", "none").see("Tries left: 6")
    with closing(sqlite3.connect(records_path())) as other:
        other.execute("BEGIN IMMEDIATE")
        screen.type("?").see("Clue:").see("? again")
    assert screen.type("\x03").exit_status() == 130 and b"Paused" in screen.raw
    assert results() == [True]
