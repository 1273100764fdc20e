from datetime import date, timedelta

from phrasehang.language.languages import LANGUAGES
from phrasehang.language.letters import letters_of
from phrasehang.puzzles.daily import daily_puzzle, day_number
from phrasehang.puzzles.packs import bundled_packs
from phrasehang.records.games import Record
from phrasehang.records.store import Records


def absent_from(puzzle):
    return [letter for letter in "zqxjkvwbyfgpm" if letter not in letters_of(puzzle.secret)]


def test_it_counts_once_and_on_its_own_day(play, today, standing):
    tomorrow = date.today() + timedelta(1)
    games = [play("--daily", moves=[today.secret]).json for _ in range(2)]
    games.append(play("--date", tomorrow, moves=[daily_puzzle(tomorrow).secret]).json)
    games.append(play("--daily", "--pack", "food", moves="!").json)
    number = day_number(date.today())
    assert [game["day"] for game in games] == [number, number, number + 1, number]
    assert [game["counted"] for game in games] == [True, False, False, False]
    assert "Streak 1" in games[0]["share"] and "Practice" in games[1]["share"]
    assert (standing("daily")["games"], standing("daily")["streak"]) == (1, 1)


def test_a_puzzle_seen_ahead_of_its_day_does_not_count(play, today):
    day = day_number(date.today())
    Records().add(Record("practice", "you", False, 6, phrase=today.secret, day=day, counted=False))
    assert not play("--daily", moves=[today.secret]).json["counted"]
    assert play("--daily", "--player", "Ada", moves=[today.secret]).json["counted"]


def test_the_streak_is_of_days(play, today, standing):
    for player, days_ago in (("you", 1), ("Ada", 2)):
        Records().add(Record("daily", player, True, 0, day=day_number(date.today()) - days_ago))
    assert "Streak 2" in play("--daily", moves=[today.secret]).json["share"]
    assert "Streak 1" in play("--daily", "--player", "Ada", moves=[today.secret]).json["share"]


def test_the_share_gives_no_letter_away(play, today):
    shares = {
        play("--daily", "--player", hit, moves=[miss, hit, today.secret]).json["share"]
        for miss, hit in zip(absent_from(today)[:2], set(letters_of(today.secret)), strict=False)
    }
    (share,) = shares
    number = day_number(date.today())
    assert share.splitlines()[:2] == [f"phrasehang #{number}: 1/6 misses", "❌🟩🟩"]


def test_it_resumes_with_its_moves_tries_and_hints(play, today):
    miss = absent_from(today)[0]
    wrong_answer = miss * len(letters_of(today.secret))
    left = play("--daily", moves=["?", wrong_answer, miss])
    assert today.secret not in left.out + left.err and Records().games() == []
    ran = play("--daily", "--tries", 20, moves=[today.secret])
    assert ran.json["guesses"] == [wrong_answer, miss, today.secret] and today.hint in ran.err
    assert (ran.json["tries_left"], ran.json["hints"], ran.json["counted"]) == (4, 1, True)


def test_ctrl_c_pauses_it_and_the_share_outlasts_the_screen(terminal, today):
    options = "play", "--daily", "--strategy", "alphabet"
    screen = terminal(*options).see("Daily puzzle #").type("".join(absent_from(today)[:5]))
    assert screen.see("Tries left: 1").type("\x03").exit_status() == 130
    assert b"Paused" in screen.raw and today.secret.encode() not in screen.raw
    screen = terminal(*options, PYTHONIOENCODING="ascii").see("Resumed").see("Tries left: 1")
    assert screen.type(f"\r{today.secret}\r").see("Streak: 1").type("q").exit_status() == 0
    assert b"-----+" in screen.raw.rpartition(b"\x1b[?1049l")[2]


def test_two_windows_play_one_game_and_one_counts(terminal, today, standing):
    options, misses = ("play", "--daily", "--strategy", "alphabet"), absent_from(today)
    first, second, third = (terminal(*options).see("Tries left: 6") for _ in range(3))
    first.type(misses[0]).see("Tries left: 5")
    second.type(misses[1]).see("Tries left: 4").type(f"\r{today.secret}\r").see("Streak 1")
    third.type(misses[2]).see("You won with 2 misses")
    assert (standing("daily")["games"], standing("daily")["misses"]) == (1, {"2": 1})


def test_each_language_has_its_own_daily(play, standing):
    english, french, polish = (
        play("--daily", "--language", code, moves="!") for code in ("en", "fr", "pl")
    )
    number = day_number(date.today())
    assert f"French daily #{number}" in french.err
    assert french.json["share"].startswith(f"phrasehang French #{number}")
    assert all(ran.json["counted"] for ran in (english, french, polish))
    assert standing("daily fr")["games"] == standing("daily")["games"] == 1
    assert french.json["phrase"] in [p.secret for p in bundled_packs(LANGUAGES["fr"])["mixed"]]


def test_there_is_no_puzzle_before_the_first(play):
    assert play("--date", "0001-01-01").refused("before the first")
    assert play("--date", "2026-01-01", moves="!").json["day"] == 1
