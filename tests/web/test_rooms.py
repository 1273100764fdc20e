"""Rooms, through the server alone."""

import re


def open_room(server, names, **settings):
    host = server.host()
    path = f"/rooms/{host.ask('/rooms', **settings)['code']}"
    guests = [server.guest() for _ in names]
    for guest, name in zip(guests, names, strict=True):
        guest.ask(f"{path}/join", name=name)
    host.ask(f"{path}/control", action="start", number=1)
    return path, host, guests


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


def test_the_clock_ends_a_round_and_the_solver_takes_part(server):
    settings = {"phrases": ["thank you"], "seconds": 10, "solver": "expert"}
    path, host, (ada,) = open_room(server, ["Ada"], **settings)
    play(ada, path, "z")
    assert (
        ada.until(path, lambda room: room["phase"] != "playing")["game"]["outcome"] == "unfinished"
    )
    assert scores(host, path) == {"expert": 2, "Ada": 0}
