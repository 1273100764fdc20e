"""Lessons, through the server alone."""

import csv
import re
import sqlite3
import time
from contextlib import closing

import pytest

WORDS = ("el perro", "the dog"), ("la cigüeña", "the stork"), ("=la suma", "the sum")


def new_lesson(host, pairs=WORDS, language="es"):
    entries = [{"phrase": phrase, "clue": clue} for phrase, clue in pairs]
    return f"/lessons/{host.ask('/lessons', entries=entries, language=language)['code']}"


def table(host, path):
    text = host.get(f"/api{path}/results.csv").content.decode("utf-8-sig")
    return list(csv.reader(text.splitlines()))[1:]


def stored(home):
    return b"".join(file.read_bytes() for file in home.glob("guests*"))


def test_a_lesson_gathers_results_and_takes_them_with_it(server, home):
    host, (ada, bo, other_device) = server.host(), (server.guest() for _ in range(3))
    path = new_lesson(host)
    for pupil, name, guess in ((ada, "@Adalind", "!"), (bo, "Bonifaz", "ñ")):
        pupil.play(pupil.ask(f"{path}/join", name=name)["game"], "el perro")
        pupil.play(pupil.ask(f"{path}/next", {})["game"], guess)
    server.restart()
    back = other_device.ask(f"{path}/join", pupil=bo.ask(path)["you"][2].lower())
    assert back["game"]["pieces"] == ["__ _____ñ_"] and back["progress"]["known"] == 1
    assert "Adalind" not in bo.heard and "cigüeña" not in bo.heard
    assert ["la cigüeña", "the stork", "'@Adalind", "1", "1", "6", "0"] in table(host, path)
    assert ["'=la suma", "the sum", "Bonifaz", "0", "0", "", ""] in table(host, path)
    host.ask("/rooms", lesson=path.split("/")[2])
    assert host.ask(f"{path}/erase", {}) == {"isGone": True}
    assert ada.attempt(path).status_code == 404 and host.ask("/rooms") == {"rooms": []}
    assert not re.search(b"Adalind|Bonifaz|perro", stored(home))


def test_entries_with_one_phrase_have_their_own_results(server):
    host, pupil = server.host(), server.guest()
    path = new_lesson(host, [("ser", "to be"), ("ser", "being")])
    pupil.play(pupil.ask(f"{path}/join", name="Ada")["game"], "ser")
    assert [row[1:4] for row in table(host, path)] == [["to be", "Ada", "1"], ["being", "Ada", "0"]]


def test_a_lesson_brings_back_what_was_missed_and_then_rests(server):
    pupil, path = server.guest(), new_lesson(server.host())
    games = [pupil.ask(f"{path}/join", name="Ada")["game"]]
    for answer in ("!", "la cigüeña", "la suma", "el perro"):
        pupil.play(games[-1], answer)
        games.append(pupil.ask(f"{path}/next", {})["game"])
    assert [game["clue"] for game in games[:4]] == ["the dog", "the stork", "the sum", "the dog"]
    progress = pupil.ask(path)["progress"]
    assert (progress["known"], progress["due"]) == (3, 0) and progress["nextDue"] > time.time()


@pytest.mark.parametrize("ending", ["control", "close"])
def test_a_race_that_the_host_ends_is_unfinished_and_no_failed_review(server, ending):
    host, ada = server.host(), server.guest()
    path = new_lesson(host, [("cheval (m.)", "horse")], "fr")
    ada.play(ada.ask(f"{path}/join", name="Ada")["game"], "cheval")
    before = ada.ask(path)["progress"]
    room = f"/rooms/{host.ask('/rooms', lesson=path.split('/')[2])['code']}"
    ada.ask(f"{room}/join", {}), host.ask(f"{room}/control", action="start", number=1)
    assert "".join(ada.play(ada.ask(room)["game"], "z", "x")["pieces"]) == "______ (m.)"
    host.ask(f"{room}/{ending}", action="end", number=1)
    assert table(host, path) == [["cheval (m.)", "horse", "Ada", "2", "0", "2", ""]]
    assert ada.ask(path)["progress"] == before


def test_a_lessons_keyboard_is_the_same_for_every_entry(server):
    pupil, path = server.guest(), new_lesson(server.host(), [("кіт", "cat"), ("дом", "home")], "en")
    first = pupil.play(pupil.ask(f"{path}/join", name="Ada")["game"], "!")["keyboard"]
    assert pupil.ask(f"{path}/next", {})["game"]["keyboard"] == first and first[-1] == "і"


def test_a_poll_of_the_table_holds_only_what_has_changed(server):
    host, pupil = server.host(), server.guest()
    path = new_lesson(host)
    pupil.play(pupil.ask(f"{path}/join", name="Ada")["game"], "!")
    (first,) = host.ask(f"{path}/results")["cards"]
    assert host.ask(f"{path}/results?since={first[-1]}")["cards"] == []
    pupil.play(pupil.ask(f"{path}/next", {})["game"], "!")
    (second,) = host.ask(f"{path}/results?since={first[-1]}")["cards"]
    assert second[1] != first[1]


def test_an_erasure_that_a_reader_holds_up_says_so_and_is_finished_after_a_kill(server, home):
    host, path = server.host(), new_lesson(server.host())
    pupil = server.guest().ask(f"{path}/join", name="Adalind")["you"][0]
    with closing(sqlite3.connect(home / "guests.sqlite")) as reader:
        reader.execute("BEGIN"), reader.execute("SELECT * FROM pupils").fetchall()
        assert host.ask("/pupils/erase", pupil=pupil) == {"isGone": False}
        server.stop()
    server.start()
    assert b"Adalind" not in stored(home) and table(host, path) == []
