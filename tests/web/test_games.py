"""Playing alone, through the server alone."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from phrasehang.play.codes import decode
from phrasehang.play.dealer import Dealer
from phrasehang.play.ledger import Ledger
from phrasehang.play.player import Player
from phrasehang.play.settings import Settings
from phrasehang.play.views import Command
from phrasehang.puzzles.daily import daily_puzzle, day_number
from phrasehang.records.database import ServerDatabase
from phrasehang.records.store import Records
from scripts.page_types import TARGET, types_js


def dare_from(visitor, phrase, **more):
    return visitor.ask("/dares", phrase=phrase, **more)["code"]


def stored(home):
    return b"".join(file.read_bytes() for file in home.glob("guests.sqlite*"))


def test_a_duel_keeps_its_secret_and_outlasts_a_restart(server):
    guest = server.guest()
    before = guest.with_opponent(guest.play(guest.deal(opponent="expert"), "q", "e"))
    assert len(before["duel"]["side"]["hits"]) == 2 and before["duel"]["side"]["guesses"] == []
    path = f"/games/{before['key']}"
    assert guest.attempt(f"{path}/review").status_code == 409
    assert guest.attempt(f"{path}/code", name="Ada").status_code == 409
    assert server.guest().attempt(path).status_code == 404
    server.restart()
    assert guest.deal() == before
    heard, ended = guest.heard, guest.play(before, "!")
    assert ended["secret"] not in heard and ended["clue"] not in heard
    assert ended["duel"]["outcome"] == "lost" and ended["ratingChange"] < 0
    server.restart()
    assert guest.game(ended) == ended | {"played": None}
    assert guest.ask("/records")["rating"] == ended["rating"]
    assert [move["text"] for move in guest.ask(f"{path}/review")["moves"]] == ["q", "e"]


def test_a_second_tab_cannot_forfeit_a_duel_under_way(server):
    guest = server.guest()
    begun = guest.play(guest.deal(opponent="none"), "e")
    assert guest.deal(opponent="none")["key"] == begun["key"]
    assert guest.ask("/records")["standings"] == []


@pytest.mark.parametrize(
    ("mode", "kind", "first", "second"),
    [("fiction", "answer", "crane", "moist"), ("duel", "letter", "q", "z")],
)
def test_a_move_on_a_stale_position_changes_nothing(server, mode, kind, first, second):
    guest = server.guest()
    dealt = guest.deal(mode, opponent="none")
    moved = guest.act(dealt, kind, first)
    for text in (first, second):
        again = guest.act(dealt, kind, text)
        assert again["played"]["verdict"] == "stale" and again["number"] == 1
        assert again | {"played": None} == moved | {"played": None}


def test_a_duel_is_scored_when_its_opponent_finishes_though_the_player_has_gone(server, home):
    guest = server.guest()
    server.stop()
    with closing(ServerDatabase(home / "guests.sqlite")) as database:
        player = Player(database.value("SELECT key FROM browsers"), Ledger(Records(database)))
        left = Dealer(Settings(), player, Random(1)).from_pack().act(Command("give up"))
    assert left.duel.side is None
    server.start()
    records = guest.until("/records", lambda records: records["ratings"])
    assert [(game["key"], game["duel"]) for game in records["games"]] == [(left.key, "lost")]


def test_a_rating_change_is_that_of_its_own_game(server):
    guest = server.guest()
    daily = guest.with_opponent(guest.play(guest.deal("daily", opponent="expert"), "e"))
    for _ in range(2):
        between = guest.play(guest.with_opponent(guest.deal(opponent="gentle")), "q", "!")
    lost = guest.play(daily, "!")
    assert lost["ratingChange"] == lost["rating"] - between["rating"] and between["rating"] < 1000
    assert guest.game(between)["ratingChange"] == between["ratingChange"] < 0


def test_the_daily_is_that_of_the_players_date(server):
    guest, now = server.guest(), datetime.now(UTC)
    for hours in (-11, 13):
        today = (now + timedelta(hours=hours)).date()
        dealt = guest.deal("daily", today=str(today), opponent="none")
        assert (dealt["day"], dealt["unranked"]) == (day_number(today), "")
    ahead = date.today() + timedelta(3)
    assert guest.deal("daily", today=str(ahead))["day"] < day_number(ahead)
    assert guest.attempt("/games", mode="daily", date=str(ahead)).status_code == 404


def test_the_hosts_daily_is_the_terminals(server, cli):
    host = server.host()
    cli("play", "--daily", "--opponent", "none", input="e\n")
    resumed = host.deal("daily", opponent="none")
    assert resumed["you"]["guesses"] == ["e"]
    assert host.play(resumed, daily_puzzle(date.today()).secret)["streak"] == 1
    assert [(game.mode, game.player) for game in Records().games()] == [("daily", "you")]
    assert cli("review", "--json").json["outcome"] == "won"


def test_two_dares_can_both_be_finished_and_no_phrase_is_stored_as_text(server, home):
    guest, phrases = server.guest(), ("quixotic zebra", "jazzy walrus")
    games = [guest.play(guest.deal("dare", code=dare_from(guest, p)), "z") for p in phrases]
    assert b"zebra" not in stored(home) and len(guest.ask("/games")["games"]) == 2
    server.restart()
    for game, phrase in zip(games, phrases, strict=True):
        assert guest.game(guest.play(game, phrase))["outcome"] == "won"
    assert b"zebra" not in stored(home) and b"walrus" not in stored(home)
    assert [game["outcome"] for game in guest.ask("/records")["games"]] == ["won", "won"]


def test_codes_pass_between_the_terminal_and_the_browser(server, cli):
    guest = server.guest()
    sent = cli("play", "--secret", "zebra", "--player", "Ada", "--json", input="q\nzebra\n").json
    ended = guest.play(guest.deal("dare", code=sent["code"]), "z", "zebra")
    assert (ended["duel"]["opponent"], ended["duel"]["outcome"]) == ("Ada", "won")
    assert decode(guest.ask(f"/games/{ended['key']}/code", name="Bo")["code"]).sender == "Bo"
    reply = guest.ask(f"/games/{ended['key']}/code", name="Bo", isReply=True)["code"]
    assert "Bo solved it with 0 misses: zebra" in cli("play", "--code", reply).out


def test_a_clue_counts_as_a_miss_in_a_duel_and_in_its_code_but_costs_no_try(server, cli):
    guest, secret = server.guest(), daily_puzzle(date.today()).secret
    helped = guest.play(guest.deal("daily", opponent="none"), "?", secret)
    assert (helped["triesLeft"], helped["you"]["misses"], helped["hints"]) == (6, 0, 1)
    code = guest.ask(f"/games/{helped['key']}/code", name="Ada")["code"]
    first = next(letter for letter in secret.lower() if letter.isalpha())
    unhelped = guest.play(guest.deal("dare", code=code), first, secret)
    assert (unhelped["duel"]["outcome"], unhelped["duel"]["reason"]) == ("won", "misses")
    for moves, outcome in ((f"{first}\n", "won"), ("?\n", "drawn"), ("?\n?\n", "lost")):
        played = cli("play", "--code", code, "--json", input=f"{moves}{secret}\n").json
        assert played["duel"] == outcome


def test_a_short_code_that_begins_like_a_dare_is_not_taken_for_one(server, home):
    server.host().ask("/rooms", rounds=1)
    with closing(sqlite3.connect(home / "guests.sqlite")) as database, database:
        database.execute("UPDATE rooms SET code = 'PH4TBW'")
    assert server.guest().ask("/codes", text="ph4tbw.") == {"kind": "room", "code": "PH4TBW"}


def test_the_pages_types_are_the_servers():
    assert TARGET.read_text(encoding="utf-8") == types_js(), "run scripts/page_types.py"
