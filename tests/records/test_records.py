import itertools
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path
from random import Random

import pytest

from phrasehang.errors import PhrasehangError
from phrasehang.play.dealer import Dealer
from phrasehang.play.ledger import TerminalLedger
from phrasehang.play.player import Player
from phrasehang.play.replay import guesses_in
from phrasehang.play.settings import Settings
from phrasehang.records.games import Record, standings_of
from phrasehang.records.store import Records, records_path

WRITER = """
import sys
from phrasehang.records.games import Record
from phrasehang.records.store import Records
for _ in range(int(sys.argv[1])):
    Records().add(Record("play", "you", True, 1))
    print(flush=True)
"""
# Commit 8032b8d wrote this file, and its `stats --json` gave the other. Neither may change.
VERSION_1 = Path(__file__).with_name("version-1.sqlite")
VERSION_1_STATS = json.loads(VERSION_1.with_suffix(".json").read_text())
# And commit d72e3cb these.
VERSION_2 = VERSION_1.with_name("version-2.sqlite")
VERSION_2_STATS = json.loads(VERSION_2.with_suffix(".json").read_text())
MORE_GAMES = """
WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {})
INSERT INTO games (mode, player, won, misses, hints, phrase, rating, rated)
SELECT 'play', 'you', n % 3 > 0, 1, 0, 'phrase ' || n, 900.0, n FROM numbers;
"""
NULL_HINTS = """
ALTER TABLE games RENAME TO sound;
CREATE TABLE games AS SELECT id, finished, mode, player, won, misses, NULL AS hints FROM sound;
"""


def from_version_1(script=""):
    shutil.copy(VERSION_1, records_path())
    run_script(script)


def run_script(script):
    with closing(sqlite3.connect(records_path())) as database:
        database.executescript(script)


def rows_of(path, columns="*"):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
        tables = f"{columns} FROM games", "pack, secret FROM served", "* FROM remembered"
        return [database.execute(f"SELECT {each} ORDER BY rowid").fetchall() for each in tables]


def test_streaks_and_misses_by_player():
    records, name = Records(), "x'); DROP TABLE games; --"
    for won in (True, True, False, True):
        records.add(Record("play", name, won, 1 if won else 6, hints=1))
    records.add(Record("run", "smart", False, 6))
    person, bot = standings_of(records.games())
    assert (person.player, person.games, person.wins, person.hints) == (name, 4, 3, 4)
    assert (person.streak, person.best_streak, person.misses, bot.wins) == (1, 2, {1: 3, 6: 1}, 0)


def test_version_1_opens_whole_before_and_after_its_migration(cli):
    from_version_1()
    for migrated in (False, True):
        standings = cli("stats", "--json").json["standings"]
        for old, new in zip(VERSION_1_STATS["standings"], standings, strict=True):
            assert old.items() <= new.items()
        assert len(Records().served("mixed")) == 1
        assert (records_path().read_bytes() != VERSION_1.read_bytes()) == migrated
        Records().remember(["Apple pie"])
    Records().add(Record("daily", "you", True, 0, day=400))
    assert standings_of(Records().games())[0].streak == 3


def test_version_2_opens_whole_before_and_after_its_migration(cli):
    shutil.copy(VERSION_2, records_path())
    for migrated in (False, True):
        records = Records()
        standings = cli("stats", "--json").json["standings"]
        for old, new in zip(VERSION_2_STATS["standings"], standings, strict=True):
            assert old.items() <= new.items()
        assert records.served("mixed", "anyone") == ["Steamed dumplings"]
        assert guesses_in(records.latest("Ada", "daily en 363")) == ["z"]
        assert records.remembered() == ["Éclair au café", "Zyxq vwujk"]
        assert (records_path().read_bytes() != VERSION_2.read_bytes()) == migrated
        records.remember(["Zyxq vwujk"])
    columns = "id, finished, mode, player, won, misses, hints, phrase, day, counted, opponent"
    before, after = (rows_of(path, columns) for path in (VERSION_2, records_path()))
    assert before == after


def test_only_a_real_write_migrates_and_it_keeps_a_copy(cli, home):
    shutil.copy(VERSION_2, records_path())
    for mode in ([], ["--daily"], ["--evil"]):
        assert cli("play", *mode).status == 0
    assert sorted(path.name for path in home.iterdir()) == ["cache", "records.sqlite"]
    assert records_path().read_bytes() == VERSION_2.read_bytes()
    copy = home / "records.schema-2.sqlite"
    assert f"kept in {copy}" in cli("play", "--opponent", "none", input="!\n").err
    assert rows_of(copy) == rows_of(VERSION_2)
    assert "kept in" not in cli("play", "--opponent", "none", input="!\n").err


def test_a_forgotten_phrase_leaves_the_copy_too(cli, home):
    shutil.copy(VERSION_2, records_path())
    cli("learn", "--forget", "zyxq vwujk")
    stored = [path.read_bytes().lower() for path in home.glob("records*.sqlite")]
    assert [(b"vwujk" in data, b"clair" in data) for data in stored] == [(False, True)] * 2


def test_what_a_round_asks_takes_no_more_steps_among_100000_games(monkeypatch):
    def steps():
        count = itertools.count()

        def connect(*arguments, **options):
            database = real_connect(*arguments, **options)
            database.set_progress_handler(lambda: next(count) < 0, 1)
            return database

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", connect)
            dealer = Dealer(Settings(), Player("you", TerminalLedger()), Random(1))
            dealer.from_pack().view(), dealer.daily(date(2026, 3, 1), date(2026, 3, 1)).view()
        return next(count)

    real_connect = sqlite3.connect
    Records().add(Record("play", "you", False, 6, rating=900.0))
    run_script(MORE_GAMES.format(100))
    few = steps()
    run_script(MORE_GAMES.format(100_000))
    assert steps() < 2 * few


def test_phrases_are_remembered_once_and_forgotten_in_any_case():
    records = Records()
    assert (records.remembered(), records.forget("x"), records.forget()) == ([], 0, 0)
    records.remember(["Éclair au café", "b", "ÉCLAIR au café", "c"])
    assert Records().remembered() == ["ÉCLAIR au café", "b", "c"]
    assert records.forget("éclair AU CAFÉ") and not records.forget("éclair au café")
    assert (records.forget(), records.remembered()) == (2, [])


def test_a_streak_of_days_takes_one_game_a_day_and_ends_at_a_gap():
    records = Records()
    for day in (1, 2, 2, 3, 5, 6):
        records.add(Record("daily", "you", True, 0, day=day))
    records.add(Record("daily", "you", False, 6, day=9, counted=False))
    assert [standings_of(records.games(), day)[0].streak for day in (6, 7, 8)] == [2, 2, 0]
    assert [records.streak("you", "daily", today) for today in (6, 7, 8)] == [2, 2, 0]
    assert standings_of(records.games())[0].best_streak == 3


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: from_version_1("PRAGMA user_version = 5"), "newer version"),
        (lambda: from_version_1("PRAGMA user_version = -1"), "another program"),
        (lambda: from_version_1("UPDATE games SET misses = 'two' WHERE id = 2"), "are damaged"),
        (lambda: from_version_1("UPDATE games SET misses = 1e12"), "are damaged"),
        (lambda: from_version_1("UPDATE games SET player = x'00'"), "are damaged"),
        (lambda: from_version_1(NULL_HINTS), "are damaged"),
        (lambda: run_script("CREATE TABLE recipes (name);"), "another program"),
        (lambda: records_path().write_bytes(b"not a database, by any means" * 9), "damaged"),
    ],
)
def test_a_file_that_is_not_ours_to_write_is_left_alone(spoil, cause, cli):
    spoil()
    before = records_path().read_bytes()
    with pytest.raises(PhrasehangError, match=cause):
        Records().add(Record("play", "you", True, 0))
    assert cli("stats").refused(cause, status=1)
    played = cli("play", "--secret", "a", "--json", input="a\n")
    assert played.json["won"] and cause in played.err
    assert records_path().read_bytes() == before


def test_two_writers_and_a_kill_lose_no_finished_game():
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, games], stdout=subprocess.PIPE)
        for games in ("30", "100000")
    ]
    assert writers[1].stdout.read(20) == b"\n" * 20
    writers[1].kill()
    finished = 20 + sum(len(writer.stdout.read()) for writer in writers)
    for writer in writers:
        writer.communicate()
    assert writers[0].returncode == 0
    assert standings_of(Records().games())[0].games in (finished, finished + 1)


def test_an_unwritable_home_still_plays(cli, write, monkeypatch):
    monkeypatch.setenv("PHRASEHANG_HOME", str(write("a file") / "home"))
    ran = cli("play", "--json", input="!\n")
    assert not ran.json["won"] and "not being recorded" in ran.err
