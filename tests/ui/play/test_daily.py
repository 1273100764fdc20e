from datetime import date, timedelta

from phrasehang.language.letters import letters_of
from phrasehang.puzzles.daily import daily_puzzle, day_number
from phrasehang.records.store import Record, Records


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
