"""Rooms, through the server alone."""

import re
import sqlite3
from contextlib import closing


def open_room(server, names, **settings):
    host = server.host()
    path = f"/rooms/{host.ask('/rooms', **settings)['code']}"
    guests = [server.guest() for _ in names]
    for guest, name in zip(guests, names, strict=True):
        guest.ask(f"{path}/join", name=name)
    host.ask(f"{path}/control", action="start", number=1)
    return path, host, guests


def open_party(server, phrases, **settings):
    """Each guest sets a phrase, or None."""
    host = server.host()
    path = f"/rooms/{host.ask('/rooms', isParty=True, **settings)['code']}"
    guests = [server.guest() for _ in phrases]
    for guest, (name, phrase) in zip(guests, phrases.items(), strict=True):
        guest.ask(f"{path}/join", name=name)
        if phrase:
            guest.ask(f"{path}/phrase", phrase=phrase, clue=f"{name} says {phrase}")
    return path, host, guests


def control(host, path, action, **fields):
    return host.ask(f"{path}/control", action=action, **fields)


def on_disk(home):
    return b"".join(file.read_bytes() for file in home.rglob("guests.sqlite*"))


def play(guest, path, *guesses):
    return guest.play(guest.ask(path)["game"], *guesses)


def scores(host, path):
    return {place["name"]: place["points"] for place in host.ask(f"{path}/screen")["places"]}


def test_a_room_hides_the_secret_and_others_letters_until_the_round_ends(server):
    path, host, (ada, bo, cy) = open_room(server, ["Ada", "Bo", "Cy"], phrases=["quiz", "jazz"])
    play(ada, path, "quiz"), play(bo, path, "z", "!")
    host.until(f"{path}/screen", lambda room: room["finished"] == 2)
    for visitor in (host, bo, cy):
        visitor.ask(path), visitor.ask("/records")
        assert "quiz" not in visitor.heard and "jazz" not in visitor.heard
    assert not re.search(r'"z"|_z', cy.heard + host.heard)
    play(cy, path, "x", "quiz")
    bo.until(path, lambda room: room["phase"] == "results")
    assert "quiz" in bo.heard and "jazz" not in bo.heard
    assert scores(host, path) == {"Ada": 3, "Cy": 2, "Bo": 0}


def test_latecomers_removal_and_a_restart_lose_no_game(server):
    path, host, (ada, bo) = open_room(server, ["Ada", "Bo"], phrases=["quiz", "jazz"], seconds=600)
    late = server.guest()
    for name, cause in (("ADA", "already"), ("\u3164", "Type a name"), ("x" * 41, "too long")):
        assert cause in late.attempt(f"{path}/join", name=name).text
    late.ask(f"{path}/join", name="van Dyke"), play(late, path, "quiz"), play(ada, path, "q")
    host.ask(f"{path}/control", action="remove", seat=bo.ask(path)["you"]["seat"])
    host.ask(f"{path}/control", action="rename", seat=late.ask(path)["you"]["seat"], name="Late")
    server.restart()
    assert ada.ask(path)["game"]["pieces"] == ["q___"] and bo.ask(path)["isRemoved"]
    assert bo.attempt(f"{path}/join", name="Bob").status_code == 403
    host.ask(f"{path}/control", action="end", number=1), server.restart()
    assert scores(host, path) == {"Late": 2, "Ada": 0}
    host.ask(f"{path}/control", action="start", number=2)
    play(ada, path, "jazz"), play(late, path, "!")
    ada.until(path, lambda room: room["phase"] == "finished")
    assert scores(host, path) == {"Late": 2, "Ada": 2}


def test_a_party_plays_each_phrase_in_turn_and_keeps_it_secret_until_then(server, home):
    phrases = {"Ada": "fuzzy jackal", "Bo": "waltzing yak", "Cy": None}
    path, host, (ada, bo, cy) = open_party(server, phrases)
    ada.ask(f"{path}/phrase", phrase="quizzical owl", clue="A quizzical owl hoots")
    room = control(host, path, "start", number=1)
    assert (room["rounds"], room["turn"]["name"], room["nextTurn"]["name"]) == (2, "Ada", "Bo")
    assert room["puzzle"]["clue"] == "A _________ ___ hoots"
    assert ada.attempt(f"{path}/phrase", phrase="too late").status_code == 409
    play(bo, path, "x", "quizzical owl"), play(cy, path, "z")
    tried = lambda room: [p["side"]["guesses"] for p in room["places"] if p["name"] == "Cy"]  # noqa: E731
    assert ada.until(path, lambda room: tried(room) == [["z"]])["game"] is None
    assert tried(bo.ask(path)) == tried(host.ask(f"{path}/screen")) == [[]]
    host.ask(path), cy.ask(path)
    assert "quizzical" not in host.heard + cy.heard
    assert "waltzing" not in host.heard + cy.heard + ada.heard and "Bo says" not in host.heard
    assert not re.search(rb"quizzical|waltzing|jackal", on_disk(home))
    server.restart(), play(cy, path, "!")
    assert cy.until(path, lambda room: room["phase"] == "results")["puzzle"]["secret"]
    assert scores(host, path) == {"Ada": 2, "Bo": 2, "Cy": 0}
    control(host, path, "start", number=2)
    play(ada, path, "waltzing yak"), play(cy, path, "x", "waltzing yak")
    bo.until(path, lambda room: room["phase"] == "finished")
    assert scores(host, path) == {"Ada": 4, "Bo": 2, "Cy": 1}
    host.ask(f"{path}/close", {})
    with closing(sqlite3.connect(next(home.rglob("guests.sqlite")))) as database:
        for table in ("room_rounds", "seats", "deals", "moves", "games WHERE phrase != ''"):
            assert database.execute(f"SELECT * FROM {table}").fetchall() == []


def test_a_skipped_phrase_never_shows_and_scores_nothing(server):
    phrases = {"Ada": "what the fuck", "Bo": "waltzing yak", "Cy": "quizzical owl", "Di": "jinx"}
    path, host, (ada, bo, cy, di) = open_party(server, phrases)
    first = host.ask(f"{path}/screen")["nextTurn"]
    control(host, path, "skip", round=first["round"])
    room = control(host, path, "skip", round=first["round"])
    assert first["mayOffend"] and not room["nextTurn"]["mayOffend"] and room["rounds"] == 3
    assert ada.ask(path)["ownPhrase"] is None
    room = control(host, path, "start", number=1)
    play(ada, path, "w", "!")
    room = control(host, path, "skip", round=room["turn"]["round"])
    assert (room["phase"], room["nextTurn"]["name"], ada.ask(path)["game"]) == ("lobby", "Cy", None)
    control(host, path, "start", number=1), play(bo, path, "quizzical owl")
    control(host, path, "end", number=1)
    room = control(host, path, "remove", seat=di.ask(path)["you"]["seat"])
    assert (room["phase"], room["rounds"]) == ("finished", 1)
    assert scores(host, path) == {"Bo": 1, "Ada": 0, "Cy": 0}
    assert not re.search("waltzing|jinx", host.heard + ada.heard + cy.heard)


def test_a_phrase_that_the_host_has_read_is_the_one_that_is_played(server):
    path, host, (ada, bo) = open_party(server, {"Ada": "waltzing yak", "Bo": None})
    seat = host.ask(f"{path}/screen")["nextTurn"]["seat"]
    assert "waltzing" not in host.heard
    assert bo.attempt(f"{path}/read", seat=seat).status_code == 403
    assert host.attempt(f"{path}/read", seat=bo.ask(path)["you"]["seat"]).status_code == 409
    assert host.ask(f"{path}/read", seat=seat)["phrase"] == "waltzing yak"
    assert ada.attempt(f"{path}/phrase", phrase="something rude").status_code == 409
    assert "waltzing" not in f"{control(host, path, 'start', number=1)} {bo.ask(path)}"
    assert control(host, path, "end", number=1)["puzzle"]["secret"] == "waltzing yak"


def test_a_party_needs_a_phrase_with_letters_and_the_solver_sets_one_too(server):
    path, host, (ada,) = open_party(server, {"Ada": None})
    assert "Nobody has set" in host.attempt(f"{path}/control", action="start", number=1).text
    for phrase, cause in (("1984", "letters"), ("a_b", "no _"), ("ab " * 80, "too long")):
        assert cause in ada.attempt(f"{path}/phrase", phrase=phrase).text
    assert server.guest().attempt(f"{path}/phrase", phrase="not here").status_code == 409
    path, host, (ada,) = open_party(server, {"Ada": "thank you"}, solver="expert")
    assert control(host, path, "start", number=1)["turn"]["isSolver"]
    play(ada, path, "!"), ada.until(path, lambda room: room["phase"] == "results")
    control(host, path, "start", number=2)
    ada.until(path, lambda room: room["places"][0]["side"])
    assert control(host, path, "end", number=2)["solved"] == 1


def test_a_typed_line_is_a_phrase(server):
    lines = ["#1 fan", "Dear Santa:", "Word, Meaning; a header; or so it looks"]
    path, host, _ = open_room(server, [], phrases=lines)
    played = []
    for number in (1, 2, 3):
        control(host, path, "start", number=number)
        puzzle = control(host, path, "end", number=number)["puzzle"]
        played.append((puzzle["secret"], puzzle["clue"]))
    assert played == [*((n, "") for n in lines[:2]), ("Word, Meaning", "a header; or so it looks")]


def test_places_are_shared_and_a_rematch_takes_in_whoever_came_too_late(server):
    path, host, (ada, bo, cy) = open_room(server, ["Ada", "Bo", "Cy"], rounds=3)
    for guest in (ada, bo):
        play(guest, path, *"etaoi")
    play(cy, path, "!"), control(host, path, "end", number=1)
    first = control(host, path, "finish")
    assert [place["rank"] for place in first["places"]] == [1, 1, 3] and first["leaders"] == 2
    late = server.guest()
    assert late.ask(f"{path}/join", name="Di")["you"]["rank"] == 0
    assert list(scores(host, path)) == ["Ada", "Bo", "Cy"]
    assert ada.attempt(f"{path}/rematch", {}).status_code == 403
    host.ask(f"{path}/rematch", {})
    game = play(late, path, "e")
    again = host.ask(f"{path}/rematch", {})
    assert (again["phase"], again["number"], again["rounds"]) == ("playing", 1, 3)
    assert late.ask(path)["game"]["key"] == game["key"] and again["puzzle"]["secret"] is None
    assert scores(host, path) == {"Ada": 0, "Bo": 0, "Cy": 0, "Di": 0}
    assert control(host, path, "end", number=1)["puzzle"]["secret"] != first["puzzle"]["secret"]
    control(host, path, "finish")
    party = host.ask(f"{path}/rematch", choices={"isParty": True, "solver": "fair"})
    assert (party["phase"], party["players"], party["rounds"]) == ("lobby", 5, 1)


def test_a_removed_guest_can_be_let_back_with_their_points(server):
    path, host, (ada, bo) = open_room(server, ["Ada", "Bo"], phrases=["quiz", "jazz"])
    seat = bo.ask(path)["you"]["seat"]
    play(bo, path, "quiz"), control(host, path, "end", number=1)
    assert [place["name"] for place in control(host, path, "remove", seat=seat)["bench"]] == ["Bo"]
    control(host, path, "start", number=2)
    assert bo.ask(path)["puzzle"] is None and ada.ask(path)["bench"] == []
    control(host, path, "let back", seat=seat), control(host, path, "let back", seat=seat)
    assert play(bo, path, "jazz")["outcome"] == "won"
    assert scores(host, path) == {"Bo": 1, "Ada": 0}


def test_a_browser_has_one_seat_and_a_locked_room_gives_no_more(server):
    path, host, (ada,) = open_room(server, ["Ada"], rounds=1)
    for number in range(5):
        assert ada.ask(f"{path}/join", name=f"Ada {number}")["you"]["name"] == "Ada"
    assert ada.attempt(f"{path}/screen").status_code == 403
    control(host, path, "lock")
    assert "locked" in server.guest().attempt(f"{path}/join", name="Bo").text
    assert ada.ask(f"{path}/join", name="Ada")["players"] == 1
    control(host, path, "unlock")
    assert server.guest().ask(f"{path}/join", name="Bo")["players"] == 2


def test_a_race_follows_its_lessons_rules(server):
    entries = [{"phrase": "el árbol", "clue": "the tree"}]
    rules = {"language": "es", "tries": 2, "accents": "strict"}
    lesson = server.host().ask("/lessons", entries=entries, **rules)["code"]
    path, _, (ada,) = open_room(server, ["Ada"], lesson=lesson)
    game = play(ada, path, "a")
    assert (game["missed"], game["triesLeft"]) == ("a", 1)
    lesson = server.host().ask("/lessons", entries=entries, direction="reverse", **rules)["code"]
    path, _, (ada,) = open_room(server, ["Ada"], lesson=lesson)
    game = play(ada, path, "the tree")
    assert (game["clue"], game["language"], game["outcome"]) == ("el árbol", "en", "won")
    assert ada.ask(f"/lessons/{lesson}")["progress"]["known"] == 1
