"""What commit d54e7b4 stored, in its terminal and its server, opens whole.

It wrote the folder `version-3`, and the JSON beside it holds what it then said. Neither may change.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from phrasehang.records import schema
from phrasehang.records.database import Database, ServerDatabase

STORED = Path(__file__).parents[1] / "records" / "version-3"
SAID = json.loads(STORED.with_suffix(".json").read_text(encoding="utf-8"))
# It upgrades the file, and dies at the statement whose number it is given.
UPGRADER = """
import itertools, os, sqlite3, sys
from pathlib import Path
from phrasehang.records.database import Database
count, connect = itertools.count(1), sqlite3.connect
def dying(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda _: next(count) == int(sys.argv[2]) and os._exit(9))
    return connection
sqlite3.connect = dying
with Database(Path(sys.argv[1])).writing():
    pass
"""


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(STORED, home, dirs_exist_ok=True)


def returning(server, name):
    visitor = server.guest()
    visitor.cookies = {"phrasehang-guest": SAID["cookies"][name]}
    return visitor


def assert_same_game(view, old):
    assert "".join(view["pieces"]) == old["pattern"]
    for name in ("key", "mode", "day", "missed", "triesLeft", "clue", "hints", "keyboard"):
        assert view[name] == old[name], name
    assert view["you"]["guesses"] == old["you"]["guesses"]


def test_the_terminals_games_ratings_and_pending_game_are_all_there(cli, home):
    for _ in range(2):  # before the upgrade, and after
        stats = cli("stats", "--json").json
        assert stats["ratings"] == SAID["stats"]["ratings"]
        for old, new in zip(SAID["stats"]["standings"], stats["standings"], strict=True):
            assert old.items() <= new.items()
    games = cli("stats", "--by", "game", "--json").json["games"]
    for old, new in zip(SAID["games"], games, strict=True):
        assert (old | {"date": new["date"]}).items() <= new.items() and new["moves"] == []
    assert list((home / "records.pending").iterdir()) == []


def test_guests_keep_their_records_and_carry_on_with_their_games(server):
    ada = returning(server, "Ada")
    for name, old in SAID["records"].items():
        records = returning(server, name).ask("/records")
        assert records["rating"] == old["rating"]
        counts = [
            [
                (each["mode"], each["games"], each["wins"], each["duels"])
                for each in its["standings"]
            ]
            for its in (records, old)
        ]
        assert counts[0] == counts[1]
    assert_same_game(ada.deal(), SAID["duel"])
    assert_same_game(ada.game(SAID["daily"]), SAID["daily"])
    assert_same_game(dare := ada.deal("dare", code=SAID["code"]), SAID["dare"])
    assert ada.play(dare, "!")["outcome"] == "lost"
    fiction = ada.deal("fiction")
    for name in ("rows", "letter", "guessesLeft", "tokens"):
        assert fiction[name] == SAID["fiction"][name]
    ended = returning(server, "Bo").game(SAID["finished duel"])
    assert (ended["duel"]["outcome"], ended["ratingChange"]) == ("lost", -250)
    assert_same_game(server.host().deal(), SAID["host duel"])


def test_a_lesson_keeps_its_link_its_pupils_codes_and_its_results(server):
    path, old = f"/lessons/{SAID['lesson']}", SAID["results"]
    assert_same_game(returning(server, "Ada").ask(path)["game"], SAID["entry"])
    assert "Bo" in str(server.guest().ask(f"{path}/join", pupil=old["pupils"][1]["key"])["you"])
    rows = server.host().get(f"/api{path}/results.csv").content.decode("utf-8-sig").splitlines()
    # It showed each game on "ser" under both entries of that spelling; it dealt only the first.
    old = old | {"rows": [*old["rows"]]}
    old["rows"].insert(2, old["rows"].pop(1) | {"tallies": [None, None]})
    assert rows[1:] == [
        f"{row['phrase']},{row['clue']},{pupil['name']},"
        + ("{games},{lost},{misses},{won:d}".format(**tally) if tally else "0,0,,")
        for row in old["rows"]
        for pupil, tally in zip(old["pupils"], row["tallies"], strict=True)
    ]


def test_a_room_keeps_its_seats_its_points_and_its_round(serve, home):
    with closing(sqlite3.connect(home / "guests.sqlite")) as database, database:
        query = "UPDATE saved SET value = json_set(value, '$.opened', ?) WHERE kind = 'room'"
        database.execute(query, [time.time()])  # a room closes after a day
    server = serve()
    room, old = returning(server, "Ada").ask(f"/rooms/{SAID['room']}"), SAID["seat"]
    assert_same_game(room["game"], old["round"])
    places = [[(each["name"], each["points"]) for each in its["places"]] for its in (room, old)]
    assert places[0] == places[1] and (room["phase"], room["number"]) == ("playing", 2)


def sizes_of_tables(path):
    database = Database(path)
    tables = database.rows("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return {name: database.value(f"SELECT count(*) FROM {name}") for (name,) in tables}


@pytest.mark.parametrize("name", ["guests.sqlite", "records.sqlite"])
def test_an_upgrade_that_is_killed_or_raced_loses_nothing(home, tmp_path, name):
    path, upgraded = home / name, Path(shutil.copy(STORED / name, tmp_path))
    ServerDatabase(upgraded).close()

    def upgrading(dies_at):
        return subprocess.Popen([sys.executable, "-c", UPGRADER, path, str(dies_at)])

    def contents():
        with closing(sqlite3.connect(path)) as database:
            return schema.version_of(database), list(database.iterdump())

    before, kills = contents(), 0
    for statement in range(10, 1000, 40):
        if upgrading(statement).wait() == 0:
            break
        assert contents() == before
        kills += 1
    assert kills >= 3 and sizes_of_tables(path) == sizes_of_tables(upgraded)
    shutil.copy(STORED / name, path)
    assert [rival.wait() for rival in [upgrading(0) for _ in range(3)]] == [0, 0, 0]
    assert contents()[0] == schema.VERSION and sizes_of_tables(path) == sizes_of_tables(upgraded)
