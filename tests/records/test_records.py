import sqlite3
import subprocess
import sys
from contextlib import closing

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
# Frozen: every later version must open a file of this shape.
VERSION_1 = """
CREATE TABLE games (id INTEGER PRIMARY KEY, finished TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    mode TEXT NOT NULL, player TEXT NOT NULL, won INTEGER NOT NULL, misses INTEGER NOT NULL,
    hints INTEGER NOT NULL);
CREATE TABLE served (pack TEXT NOT NULL, secret TEXT NOT NULL, PRIMARY KEY (pack, secret));
INSERT INTO games (mode, player, won, misses, hints) VALUES ('play', 'you', 1, 2, 1);
INSERT INTO served VALUES ('mixed', 'Apple pie');
PRAGMA user_version = 1;
"""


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


def test_version_1_opens():
    run_script(VERSION_1)
    assert (Records().standings()[0].misses, Records().served("mixed")) == ({2: 1}, {"Apple pie"})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: run_script(VERSION_1 + "PRAGMA user_version = 2;"), "newer version"),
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
