"""Lessons, through the server alone."""

import csv
import re
import sqlite3
import time
from contextlib import closing

import pytest

from phrasehang.files.packs import read_pack

WORDS = ("el perro", "the dog"), ("la cigüeña", "the stork"), ("=la suma", "the sum")


def new_lesson(host, pairs=WORDS, language="es", **terms):
    entries = [{"phrase": phrase, "clue": clue} for phrase, clue in pairs]
    return f"/lessons/{host.ask('/lessons', entries=entries, language=language, **terms)['code']}"


def new_class(host, *names):
    """Its code, and its pupils by name."""
    code = host.ask("/classes", name="7b", pupils=names)["code"]
    return code, {pupil[3]: pupil for pupil in host.ask(f"/classes/{code}/sheet")["pupils"]}


def edit(host, path, change, **terms):
    sheet = host.ask(f"{path}/sheet")
    host.ask(f"{path}/edit", sheet["lesson"] | {"entries": change(sheet["entries"])} | terms)


def marks(host, path):
    return host.ask(f"{path}/results?changes=0")["marks"]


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


def test_no_edit_spoils_a_game_and_an_untouched_one_is_dealt_afresh(server):
    host, ada, bo = server.host(), server.guest(), server.guest()
    path = new_lesson(host)
    begun = ada.play(ada.ask(f"{path}/join", name="Ada")["game"], "z", "x")
    bo.ask(f"{path}/join", name="Bo")
    edit(host, path, lambda entries: entries[1:], tries=1, accents="strict")
    assert ada.play(begun, "k", "el perro")["outcome"] == "won"
    assert "Ada,el perro,the dog,forward,won,3,z x k" in host.get(f"/api{path}/games.csv").text
    assert ada.ask(path)["progress"]["solved"] == 0 and "el perro" not in str(table(host, path))
    afresh = bo.ask(f"{path}/next", {})["game"]
    assert "".join(bo.play(afresh, "ü")["pieces"]) == "__ ___ü___"
    assert bo.play(bo.game(afresh), "u")["outcome"] == "lost"


def test_an_edit_of_an_earlier_revision_is_refused_and_takes_no_other_lessons_entry(server):
    host = server.host()
    path, other = new_lesson(host), new_lesson(host)
    stale, theirs = host.ask(f"{path}/sheet"), host.ask(f"{other}/sheet")["entries"]
    edit(host, path, lambda entries: [entries[0], entries[0], theirs[1] | {"phrase": "mine"}])
    refused = host.attempt(f"{path}/edit", stale["lesson"] | {"entries": stale["entries"]})
    assert refused.status_code == 409 and host.ask(f"{other}/sheet")["entries"] == theirs
    entries = host.ask(f"{path}/sheet")["entries"]
    assert [each["phrase"] for each in entries] == ["el perro", "el perro", "mine"]
    assert len({each["id"] for each in entries + theirs}) == 6


def test_both_directions_have_their_own_letters_and_one_row_in_the_csv(server):
    host, pupil = server.host(), server.guest()
    pairs = [("el perro", "собака"), ("mil", "1000")]
    path = new_lesson(host, pairs, direction="both", clueLanguage="ru")
    pupil.ask(f"{path}/join", name="Ada")
    ended = [
        pupil.play(pupil.ask(f"{path}/next", {})["game"], *guesses)
        for guesses in (["el perro"], ["mil"], ["я", "собака"])
    ]
    assert [(game["language"], game["clue"]) for game in ended][1:] == [
        ("es", "1000"),
        ("ru", "el perro"),
    ]
    assert [(mark["status"], mark["tasks"]) for mark in marks(host, path)] == [("finished", 3)]
    assert table(host, path)[0][:5] == ["el perro", "собака", "Ada", "2", "0"]


def test_an_entry_that_is_added_after_the_deadline_makes_nobody_late(server, home):
    host, pupil = server.host(), server.guest()
    path = new_lesson(host, WORDS[:1], due="2020-01-01")
    pupil.play(pupil.ask(f"{path}/join", name="Ada")["game"], "el perro")
    assert marks(host, path)[0]["isLate"]
    with closing(sqlite3.connect(home / "guests.sqlite")) as database, database:
        database.execute("UPDATE cards SET solved = 1")
    edit(host, path, lambda entries: [*entries, {"phrase": "nuevo"}])
    assert [(mark["status"], mark["isLate"]) for mark in marks(host, path)] == [("begun", False)]


def test_the_link_to_a_class_shows_no_roster_and_a_pasted_one_takes_no_other_name(server):
    host, stranger = server.host(), server.guest()
    code, pupils = new_class(host, "Adalind", "Bonifaz")
    path = new_lesson(host, classCode=code)
    for door in (f"/classes/{code}", path):
        assert stranger.ask(door)["you"] is None
        tried = [stranger.attempt(f"{door}/join", name=name) for name in ("Adalind", "Zoe")]
        assert tried[0].status_code == 403 and tried[0].text == tried[1].text
    for page in ("sheet", "cards", "marks", "marks.csv"):
        assert stranger.attempt(f"/classes/{code}/{page}").status_code == 403
    assert not re.search(f"Adalind|Bonifaz|{pupils['Adalind'][2]}", stranger.heard)
    host.ask(f"/classes/{code}/change", name="7b", isOpen=True)
    stranger.ask(f"{path}/join", name="Zoe")
    assert len(stranger.ask(f"/classes/{code}")["lessons"]) == 1
    host.ask(f"{path}/archive", isArchived=True)
    assert stranger.ask(f"/classes/{code}")["lessons"] == []


def test_a_merger_keeps_every_game_and_a_new_code_shuts_out_the_old(server, home):
    host, at_school, at_home = server.host(), server.guest(), server.guest()
    path = new_lesson(host)
    ada = at_school.ask(f"{path}/join", name="Ada")
    double = at_home.ask(f"{path}/join", name="Adalind")
    at_school.play(ada["game"], "!"), at_home.play(double["game"], "el perro")
    begun = at_home.play(at_home.ask(f"{path}/next", {})["game"], "a")
    since = host.ask(f"{path}/results")["changes"]
    assert host.ask("/pupils/merge", pupil=double["you"][0], into=ada["you"][0])["isGone"]
    assert len(host.ask(f"{path}/results?since={since}")["cards"]) == 1
    assert at_home.play(begun, "la cigüeña")["outcome"] == "won" and b"Adalind" not in stored(home)
    assert [(m["games"], m["solved"], m["wonFirst"]) for m in marks(host, path)] == [(3, 2, 1)]
    host.ask("/pupils/renew", pupil=ada["you"][0])
    assert at_home.ask(path)["you"] is None
    assert at_home.attempt("/pupils/sign-in", pupil=ada["you"][2]).status_code == 404


def test_a_lesson_leaves_its_class_behind_and_a_class_takes_all_with_it(server, home):
    host, pupil = server.host(), server.guest()
    code, pupils = new_class(host, "Adalind")
    paths = [new_lesson(host, [pair], classCode=code) for pair in WORDS[:2]]
    for path in paths:
        pupil.play(pupil.ask(f"{path}/join", pupil=pupils["Adalind"][2])["game"], "!")
    assert host.ask(f"{paths[0]}/erase", {})["isGone"]
    assert b"perro" not in stored(home) and pupil.ask(paths[1])["you"][3] == "Adalind"
    assert host.ask(f"/classes/{code}/erase", {})["isGone"]
    assert not re.search(b"Adalind|stork", stored(home))


def test_the_downloaded_list_is_read_back_exactly(server, write):
    pairs = [*WORDS, ("der Garten, -ä", "garden; -s"), ("#1 fan", 'a "lover"'), ("sin pista", "")]
    host = server.host()
    saved = host.get(f"/api{new_lesson(host, pairs)}/list.xlsx").content
    read = read_pack(write(saved, "list.xlsx"))
    assert [(puzzle.secret, puzzle.hint) for puzzle in read] == pairs
