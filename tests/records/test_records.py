import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from phrasehang.errors import PhrasehangError
from phrasehang.records.store import Record, Records

WRITER = """
import sys
from phrasehang.records.store import Record, Records
for _ in range(int(sys.argv[1])):
    Records().add(Record("play", "you", True, 1))
    print(flush=True)
"""
# Commit 8032b8d wrote this file, and its `stats --json` gave the other. Neither may change.
VERSION_1 = Path(__file__).with_name("version-1.sqlite")
VERSION_1_STATS = json.loads(VERSION_1.with_suffix(".json").read_text())
NULL_HINTS = """
ALTER TABLE games RENAME TO sound;
CREATE TABLE games AS SELECT id, finished, mode, player, won, misses, NULL AS hints FROM sound;
"""


def from_version_1(script=""):
    shutil.copy(VERSION_1, Records().path)
    run_script(script)


def run_script(script):
    with closing(sqlite3.connect(Records().path)) as database:
        database.executescript(script)


def test_streaks_and_misses_by_player():
    records, name = Records(), "x'); DROP TABLE games; --"
    for won in (True, True, False, True):
        records.add(Record("play", name, won, 1 if won else 6, hints=1))
    records.add(Record("run", "smart", False, 6))
    person, bot = records.standings()
    assert (person.player, person.games, person.wins, person.hints) == (name, 4, 3, 4)
    assert (person.streak, person.best_streak, person.misses, bot.wins) == (1, 2, {1: 3, 6: 1}, 0)


def test_version_1_opens_whole_before_and_after_its_migration(cli):
    from_version_1()
    for migrated in (False, True):
        standings = cli("stats", "--json").json["standings"]
        for old, new in zip(VERSION_1_STATS["standings"], standings, strict=True):
            assert old.items() <= new.items()
        assert len(Records().served("mixed")) == 1
        assert (Records().path.read_bytes() != VERSION_1.read_bytes()) == migrated
        Records().remember(["Apple pie"])
    Records().add(Record("daily", "you", True, 0, day=400))
    assert Records().standings()[0].streak == 3


def test_phrases_are_remembered_once_and_forgotten_in_any_case():
    records = Records()
    assert (records.remembered(), records.forget("x"), records.forget_all()) == ([], False, 0)
    records.remember(["Éclair au café", "b", "ÉCLAIR au café", "c"])
    assert Records().remembered() == ["ÉCLAIR au café", "b", "c"]
    assert records.forget("éclair AU CAFÉ") and not records.forget("éclair au café")
    assert (records.forget_all(), records.remembered()) == (2, [])


def test_a_streak_of_days_takes_one_game_a_day_and_ends_at_a_gap():
    records = Records()
    for day in (1, 2, 2, 3, 5, 6):
        records.add(Record("daily", "you", True, 0, day=day))
    records.add(Record("daily", "you", False, 6, day=9, counted=False))
    assert [records.standings(today)[0].streak for today in (6, 7, 8)] == [2, 2, 0]
    assert records.standings()[0].best_streak == 3


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: from_version_1("PRAGMA user_version = 3"), "newer version"),
        (lambda: from_version_1("PRAGMA user_version = -1"), "another program"),
        (lambda: from_version_1("UPDATE games SET misses = 'two' WHERE id = 2"), "are damaged"),
        (lambda: from_version_1("UPDATE games SET misses = 1e12"), "are damaged"),
        (lambda: from_version_1("UPDATE games SET player = x'00'"), "are damaged"),
        (lambda: from_version_1(NULL_HINTS), "are damaged"),
        (lambda: run_script("CREATE TABLE recipes (name);"), "another program"),
        (lambda: Records().path.write_bytes(b"not a database, by any means" * 9), "damaged"),
    ],
)
def test_a_file_that_is_not_ours_to_write_is_left_alone(spoil, cause, cli):
    spoil()
    before = Records().path.read_bytes()
    with pytest.raises(PhrasehangError, match=cause):
        Records().add(Record("play", "you", True, 0))
    assert cli("stats").refused(cause, status=1)
    played = cli("play", "--secret", "a", "--json", input="a\n")
    assert played.json["won"] and cause in played.err
    assert Records().path.read_bytes() == before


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
    assert Records().standings()[0].games in (finished, finished + 1)


def test_an_unwritable_home_still_plays(cli, write, monkeypatch):
    monkeypatch.setenv("PHRASEHANG_HOME", str(write("a file") / "home"))
    ran = cli("play", "--json", input="!\n")
    assert not ran.json["won"] and "not being recorded" in ran.err
