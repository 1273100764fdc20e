"""Games, rooms and lessons, through the server alone."""

import base64
import csv
import re
import subprocess
import sys
import time
from datetime import date
from pathlib import Path
from string import ascii_lowercase

from phrasehang.play.codes import decode
from phrasehang.puzzles.daily import daily_puzzle
from phrasehang.records.store import Records
from phrasehang.web.application import LOCALES
from scripts.catalogues import catalogue_in, template

WORDS = "el perro,the dog\nla cigüeña,the stork\n=la suma,the sum\n"


def finished_duel(visitor, path):
    for _ in range(600):
        if (round_ := visitor.ask(path)["round"])["duel"]["side"]:
            return round_
        time.sleep(0.1)
    raise AssertionError("the opponent never played")


def open_room(server, names, **settings):
    host = server.host()
    path = f"/rooms/{host.ask('/rooms', **settings)['code']}"
    guests = [server.guest() for _ in names]
    for guest, name in zip(guests, names, strict=True):
        guest.ask(f"{path}/join", name=name)
    host.ask(f"{path}/control", action="start")
    return path, host, guests


def scores(visitor, path):
    return {place["name"]: place["points"] for place in visitor.ask(f"{path}/screen")["places"]}


def test_a_duel_keeps_its_secret_and_outlasts_a_restart(server):
    guest, path = server.guest(), "/games/duel"
    guest.ask(path, opponent="expert")
    guest.move(path, "q"), guest.move(path, "e")
    before = finished_duel(guest, path)
    assert len(before["duel"]["side"]["hits"]) == 2 and before["duel"]["side"]["guesses"] == []
    assert guest.attempt(f"{path}/review").status_code == 409
    assert guest.attempt(f"{path}/dare", name="Ada").status_code == 409
    server.restart()
    assert guest.ask(path, resumes=True)["round"] == before
    heard, ended = guest.heard, guest.move(path)["round"]
    assert ended["pattern"] not in heard and ended["clue"] not in heard
    assert ended["duel"]["outcome"] == "lost" and ended["ratingChange"] < 0
    server.restart()
    assert (
        finished_duel(guest, path)["rating"] == guest.ask("/records")["rating"] == ended["rating"]
    )


def test_a_second_tab_cannot_forfeit_a_duel_under_way(server):
    guest, path = server.guest(), "/games/duel"
    dealt = [guest.ask(path, opponent="none")["round"]["key"] for _ in range(2)]
    guest.move(path, "e")
    assert guest.ask(path, opponent="none")["round"]["key"] == dealt[1] != dealt[0]
    assert guest.ask("/records")["standings"] == []


def test_the_hosts_daily_is_the_terminals(server, cli):
    host, path = server.host(), "/games/daily-en"
    cli("play", "--daily", "--opponent", "none", input="e\n")
    assert host.ask(path, opponent="none")["round"]["you"]["guesses"] == ["e"]
    assert "Streak 1" in host.move(path, daily_puzzle(date.today()).secret)["round"]["share"]
    assert [(game.mode, game.player) for game in Records().games()] == [("daily", "you")]


def test_codes_pass_between_the_terminal_and_the_browser(server, cli, home):
    guest, path = server.guest(), "/games/dare"
    sent = cli("play", "--secret", "zebra", "--player", "Ada", "--json", input="q\nzebra\n").json
    guest.ask(path, code=sent["code"]), guest.move(path, "z")
    duel = guest.move(path, "zebra")["round"]["duel"]
    assert (duel["opponent"], duel["outcome"]) == ("Ada", "won")
    assert decode(guest.ask(f"{path}/dare", name="Bo")["code"]).sender == "Bo"
    assert not any(b"zebra" in file.read_bytes() for file in home.glob("guests.sqlite*"))


def test_a_room_hides_the_secret_and_others_letters_until_the_round_ends(server):
    path, host, (ada, bo, cy) = open_room(server, ["Ada", "Bo", "Cy"], text="quiz\njazz\n")
    ada.move(path, "quiz"), bo.move(path, "z"), bo.move(path)
    for visitor in (host, bo, cy):
        visitor.ask(path), visitor.ask(f"{path}/screen")
        assert "quiz" not in visitor.heard and "jazz" not in visitor.heard
    assert not re.search(r'"z"|_z', cy.heard + host.heard)
    cy.move(path, "x"), cy.move(path, "quiz")
    assert bo.ask(path)["phase"] == "results" and "quiz" in bo.heard and "jazz" not in bo.heard
    assert scores(host, path) == {"Ada": 3, "Cy": 2, "Bo": 0}


def test_latecomers_removal_and_a_restart_lose_no_game(server):
    path, host, (ada, bo) = open_room(server, ["Ada", "Bo"], text="quiz\njazz\n", seconds=60)
    late = server.guest()
    for name, cause in (("ADA", "already"), (" ", "Type a name"), ("x" * 41, "too long")):
        assert cause in late.attempt(f"{path}/join", name=name).text
    late.ask(f"{path}/join", name="Late"), late.move(path, "quiz"), ada.move(path, "q")
    host.ask(f"{path}/control", action="remove", name="Bo")
    server.restart()
    assert ada.ask(path)["round"]["pattern"] == "q___" and bo.ask(path)["isRemoved"]
    assert bo.attempt(f"{path}/join", name="Bob").status_code == 400
    host.ask(f"{path}/control", action="end"), server.restart()
    assert scores(host, path) == {"Late": 2, "Ada": 0}
    host.ask(f"{path}/control", action="start"), ada.move(path, "jazz"), late.move(path)
    assert (ada.ask(path)["phase"], scores(host, path)) == ("finished", {"Late": 2, "Ada": 2})


def test_the_clock_ends_a_round_and_the_solver_takes_part(server):
    path, host, (ada,) = open_room(server, ["Ada"], text="thank you", seconds=10, solver="expert")
    ada.move(path, "z")
    while ada.ask(path)["phase"] == "playing":
        time.sleep(0.5)
    assert scores(host, path) == {"expert": 2, "Ada": 0}


def test_a_lesson_gathers_results_and_takes_them_with_it(server, home):
    host, (ada, bo, other_device) = server.host(), (server.guest() for _ in range(3))
    data = base64.b64encode(WORDS.encode("cp1252")).decode()
    code = host.ask("/lessons", name="unit.csv", data=data, language="es", title="Unit")["code"]
    path = f"/lessons/{code}"
    for pupil, name in ((ada, "@Adalind"), (bo, "Bonifaz")):
        pupil.ask(f"{path}/join", name=name), pupil.move(path, "el perro")
        pupil.ask(f"{path}/next", go=1)
    ada.move(path), bo.move(path, "ñ")
    server.restart()
    back = other_device.ask(f"{path}/join", pupil=bo.ask(path)["you"]["key"].lower())
    assert back["round"]["pattern"] == "__ _____ñ_" and back["you"]["known"] == 1
    assert "Adalind" not in bo.heard and "cigüeña" not in bo.heard
    results = host.ask(f"{path}/results")["rows"]
    assert (results[0]["phrase"], results[0]["missedBy"]) == ("la cigüeña", 1)
    rows = list(
        csv.reader(host.get(f"/api{path}/results.csv").content.decode("utf-8-sig").splitlines())
    )
    assert ["la cigüeña", "the stork", "'@Adalind", "1", "1", "6", "0"] in rows
    assert ["'=la suma", "the sum", "Bonifaz", "0", "0", "", ""] in rows
    host.ask("/rooms", lesson=code, rounds=1), host.ask(f"{path}/control", action="delete")
    assert ada.attempt(path).status_code == 404 and host.ask("/rooms") == {"rooms": []}
    stored = b"".join(file.read_bytes() for file in home.rglob("guests*") if file.is_file())
    assert not re.search(b"Adalind|Bonifaz|perro", stored)


def test_a_lesson_brings_back_what_was_missed_and_then_rests(server):
    pupil = server.guest()
    path = f"/lessons/{server.host().ask('/lessons', text=WORDS, language='es')['code']}"
    clues = [pupil.ask(f"{path}/join", name="Ada")["round"]["clue"]]
    for answer in (None, "la cigüeña", "la suma", "el perro"):
        you = pupil.move(path, answer)["you"]
        clues.append(pupil.ask(f"{path}/next", go=1)["round"]["clue"])
    assert clues[:4] == ["the dog", "the stork", "the sum", "the dog"]
    assert (you["known"], you["due"]) == (3, 0) and you["nextDue"] > str(date.today())


def test_a_lessons_race_counts_in_its_results(server):
    host = server.host()
    code = host.ask("/lessons", text="cheval (m.),horse", language="fr")["code"]
    path, _, (ada,) = open_room(server, ["Ada"], lesson=code, rounds=3)
    assert ada.ask(path)["round"]["pattern"] == "______ (m.)"
    assert ada.move(path, "cheval")["phase"] == "finished"
    results = host.ask(f"/lessons/{code}/results")
    assert results["pupils"][0]["name"] == "Ada" and results["rows"][0]["tallies"][0]["won"]


def test_a_lessons_keyboard_is_the_same_for_every_entry(server):
    pupil = server.guest()
    path = "/lessons/" + server.host().ask("/lessons", text="кіт,cat\nдом,house")["code"]
    first = pupil.ask(f"{path}/join", name="Ada")["round"]["keyboard"]
    pupil.move(path)
    assert pupil.ask(f"{path}/next", go=1)["round"]["keyboard"] == first and first[-1] == "і"


def test_a_list_past_the_limits_is_refused_in_its_preview(server):
    long_list = "".join(
        f"word {a}{b},clue {a}{b}\n" for a in ascii_lowercase for b in ascii_lowercase
    )
    for text in (long_list, f"{'word ' * 50}end,clue"):
        assert server.host().attempt("/lists", text=text).status_code == 413


def test_every_text_of_the_pages_is_in_six_languages():
    texts = {message.id for message in template() if message.id}
    assert {"Solve it", "This room is full.", "Food and drink"} <= texts
    for code in ("de", "es", "fr", "it", "pt", "ru"):
        messages = {m.id: m.string for m in catalogue_in(LOCALES / f"{code}.po") if m.id}
        assert messages.keys() == texts, "run scripts/catalogues.py"
        for text, translation in messages.items():
            names = [set(re.findall(r"\{\w+\}", each)) for each in (text, translation)]
            assert translation and names[0] == names[1], (code, text)


def test_the_load_script_loses_no_move():
    script = Path(__file__).parents[2] / "scripts" / "load.py"
    ran = subprocess.run([sys.executable, script, "16", "3"], capture_output=True, text=True)
    assert ran.returncode == 0 and ran.stdout.count("0 lost, 0 errors") == 2, ran
