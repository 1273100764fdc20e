"""What a person typed stays theirs."""

import os
import shutil
import stat
from pathlib import Path

from phrasehang.storage import atomic_write

OLD_RECORDS = Path(__file__).parent / "records" / "version-2.sqlite"


def traces(home, text):
    files = (path for path in home.rglob("*") if path.is_file())
    return [path.name for path in files if text.encode() in path.read_bytes().lower()]


def modes(*paths):
    return [stat.S_IMODE(path.stat().st_mode) for path in paths]


def test_no_phrase_typed_at_the_prompt_is_kept_or_recalled(terminal, home):
    screen = terminal("--strategy", "alphabet", "--pace", 0, size=(99, 80)).see("out leave")
    screen.type("tries 4\r").see("tries: 4").type("learn My zebra\r").see("Remembered")
    screen.type("learn --forget-all\r").see("Forgot 1").type("zebra crossing\r").see("not a comm")
    screen.type("2 Our zebra\r").see("Remember it").type("\r").see("Play again?")
    screen.type("dare A zebra\r").see("not encrypted")
    screen.type("5 Your zebra\r").see("Secret").type("zebra\r").see("A clue").type("zebras\r")
    screen.see("Two players").type("!!").see("You lost").type("q").see("alphabet | tries 4")
    screen.raw = b""
    screen.type("\x1b[A" * 9).see("> tries 4")
    assert b"zebra" not in screen.raw.rpartition(b"Dare a friend")[2]
    assert screen.type("\x15out\r").exit_status() == 0
    assert traces(home, "zebra") == [] and traces(home, "tries 4") == ["history"]


def test_no_secret_given_to_a_command_is_kept(cli, home):
    code = cli("dare", "Your zebra", "--json").json["code"]
    for options in (["--secret", "My zebra"], ["--evil", "--secret", "zebra"], ["--code", code]):
        assert cli("play", *options, input="e\n!\n").status == 0
    cli("learn", "A zebraic phrase"), cli("solve", "hello"), cli("learn", "--forget-all")
    assert cli("stats", "--json").json["games"] == 4 and traces(home, "zebra") == []


def test_an_upgrade_takes_the_phrases_from_an_older_history_and_closes_its_files(cli, home):
    (home / "history").write_text("\n# 2026\n+learn My zebra\n\n# 2026\n+pack food\n\n+zebra\n")
    stored = home, home / "history", Path(shutil.copy(OLD_RECORDS, home / "records.sqlite"))
    for path in stored:
        path.chmod(0o755 if path.is_dir() else 0o644)
    cli("learn", "--forget-all")
    assert traces(home, "zebra") == [] and traces(home, "pack food") == ["history"]
    assert modes(*stored) == [0o700, 0o600, 0o600]


def test_only_the_owner_can_read_what_is_stored(terminal, home, tmp_path):
    fresh = tmp_path / "new" / "home"
    before = os.umask(0o022)
    try:
        screen = terminal(PHRASEHANG_HOME=str(fresh)).see("out leave")
    finally:
        os.umask(before)
    assert screen.type("learn cat\r").see("Remembered").type("out\r").exit_status() == 0
    stored = fresh, fresh / "history", fresh / "records.sqlite"
    assert modes(*stored) == [0o700, 0o600, 0o600]


def test_a_folder_that_holds_other_things_keeps_its_mode(cli, home):
    (home / "notes.txt").touch(0o644)
    home.chmod(0o755)
    shutil.copy(OLD_RECORDS, home / "records.sqlite")
    assert "upgraded" in cli("learn", "cat").err
    assert modes(home) == [0o755]


def test_the_next_write_removes_a_killed_ones_draft_but_no_live_one(tmp_path):
    target, left = tmp_path / "lost[1].csv", tmp_path / ".lost[1].csv.0123abcd.part"
    left.write_text("half")
    with atomic_write(target) as first:
        first.write(b"first")
        with atomic_write(target) as second:
            second.write(b"second")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["first"]
