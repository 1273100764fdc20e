"""A terminal shows a list before it is played, and the answer is remembered."""

import json
import shlex
import sys
from pathlib import Path

import pexpect
import pytest

from phrasehang.files.packs import read_list, read_pack
from phrasehang.files.reading import Reading, UnclearError
from phrasehang.files.wordlist import read_word_counts

CASES = Path(__file__).parent / "cases"
CAPITALS = "Country,Capital\nNorway,Oslo\nPeru,Lima\n"
ASKING = "Enter accept"
# Version 1, for CAPITALS. It must be read by every later version.
STORED = {
    "version": 1,
    "lists": [
        {
            "path": "",
            "purpose": "pack",
            "rows": ["f64e093609", "96337a630c", "dd2b81c41d"],
            "choices": {"columns": "hint,phrase", "header": True, "separator": ","},
        }
    ],
}


def secrets(source):
    return [puzzle.secret for puzzle in read_pack(source)]


def first_way(question):
    return next(iter(question.ways.values()))


@pytest.fixture
def answered(cli, write):
    path = write(CAPITALS, "capitals.csv")
    assert cli("packs", path, "--change", "--header", "--columns", "hint,phrase").status == 0
    return path


@pytest.mark.parametrize(
    ("source", "before", "key", "after", "first"),
    [
        ("unknown-header.csv", "Country  Capital", "h", "Clue\nNorway", ("Norway", "", "Oslo")),
        ("unknown-script-header.csv", "Header:  none", "h", "is an entry", ("ねこ", "", "cat")),
        ("key,value\nowl,hoots\n", "key     value", "h", "Clue\nowl", ("owl", "", "hoots")),
        ("translation-and-sentence.csv", "2 category", "2", "3 not used", ("dog", "", "Hund")),
        ("uno,one\ndos,two\n", "uno     one", "s", "one     uno", ("one", "", "uno")),
        ("levels.csv", "may be a header", "nn", "> Each column", ("hen", "Easy", "")),
        ("pairs-on-one-line.txt", "Brot    pain", "s", "pain    Brot", ("pain", "", "Brot")),
    ],
)
def test_one_key_mends_a_list_for_good(terminal, write, source, before, key, after, first):
    path = write(source, "list.csv") if "\n" in source else CASES / source
    screen = terminal("packs", path).see(ASKING).see(before).type(key).see(after).type("\r")
    assert screen.exit_status() == 0 and read_pack(path)[0][:3] == first


def test_a_game_asks_once_and_packs_asks_again(terminal, write):
    path, alone = write(CAPITALS), ("--opponent", "none")
    terminal("study", path).see(ASKING).type("h\r").see("Oslo").see("Study: 1 of 2")
    assert ASKING.encode() not in terminal("play", "--pack", path, *alone).see("Tries left").raw
    screen = terminal().see("out leave").type(f"packs {path} --change\r").see("Country, Capital")
    screen.type("s").see("Oslo    Norway").type("\r").see("column 1 is the hint")
    assert secrets(path) == ["Oslo", "Lima"]


def test_a_role_that_is_passed_through_goes_back(terminal, write):
    screen = terminal("packs", write("owl,hoots,Birds\nsaw,cuts,Birds\n")).see("3 category")
    screen.type("3").see("2 not used").type("3").see("3 puzzle").type("3").see("3 not used")
    assert "1 puzzle (owl)  2 clue (hoots)" in screen.text


def test_nothing_is_kept_from_a_preview_that_is_left(terminal, write, home):
    screen = terminal("packs", write("owl,hoots\n")).see(ASKING).type("h")
    screen.see("nothing to play").type("\r\x1b")
    assert screen.see("was not read").exit_status() == 2
    assert not (home / "lists.json").exists()


def test_a_small_screen_keeps_its_keys_and_text_stays_text(terminal, write):
    rows = [f"{'long ' * 30}{letter},\x07<b>{'wide ' * 30}" for letter in "abcdefgh"]
    screen = terminal("packs", write("\n".join(rows), "a.csv"), size=(16, 40)).see("Esc cancel")
    assert "\ufffd<b>" in screen.text and b"\x07" not in screen.raw


def test_a_dumb_terminal_takes_each_key_on_a_line(terminal, write):
    screen = terminal("packs", path := write(CAPITALS), TERM="dumb").see("Key:").type("h\r")
    assert screen.see("is an entry").type("\r").exit_status() == 0
    assert secrets(path) == ["Norway", "Peru"]


def test_a_pipe_from_a_terminal_never_waits(write):
    command = shlex.join([sys.executable, "-m", "phrasehang", "packs", str(write(CAPITALS))])
    shown = pexpect.run(shlex.join(["sh", "-c", f"{command} | cat"]), timeout=60).decode()
    assert "the first entry is 'Country'" in shown and "Lima" in shown


@pytest.mark.parametrize("text", ["owl\nsaw", "Word,Clue\nowl,hoots", '{"owl": "hoots"}'])
def test_what_is_known_is_not_asked_about(write, text):
    assert read_pack(write(text), Reading(ask=lambda _: pytest.fail("it asked")))[0].secret == "owl"


def test_an_answer_survives_new_rows_and_a_new_place(cli, answered):
    grown = CAPITALS.replace("Norway", "Chad,Ndjamena\nNorway") + "Mali,Bamako\n"
    answered.write_bytes(grown.replace("\n", "\r\n").encode("utf-8-sig"))
    expected = ["Ndjamena", "Oslo", "Lima", "Bamako"]
    assert secrets(answered) == secrets(answered.rename(answered.with_name("moved"))) == expected
    assert [each.secret for each in read_list(grown.encode(), "x", Reading()).puzzles] == expected
    piped = cli("packs", "-", "--json", input=grown)
    assert len(piped.objects) == 4 and "first entry is 'Ndjamena'" in piped.err


@pytest.mark.parametrize(
    ("text", "flags", "grown"),
    [
        ("a,one", [], "a,one\nb,two"),
        ("b,two\n", [], "a,one\nb,two\n"),
        ("a:one;b:two", ["--row-separator", ";"], "a:one;b:two;"),
        ("a\none\n", ["--separator", "newline"], "a\none\nb\ntwo\n"),
    ],
)
def test_a_short_list_may_grow_in_any_direction(cli, write, text, flags, grown):
    assert cli("packs", write(text), "--change", "--columns", "hint,phrase", *flags).status == 0
    assert secrets(write(grown)) == ["one", "two"]


def test_an_answer_holds_for_no_other_list(answered):
    answered.write_text("uno,one\ndos,two\n")
    assert secrets(answered) == ["uno", "dos"]
    answered.write_text(CAPITALS.partition("\n")[2])  # without its header, no entry is lost
    assert secrets(answered) == ["Norway", "Peru"]


def test_flags_overrule_an_answer_and_leave_it(cli, answered):
    assert cli("packs", answered, "--no-header", "--json").objects[0]["secret"] == "Capital"
    assert secrets(answered) == ["Oslo", "Lima"]


def test_changing_an_answer_drops_those_for_other_uses(cli, write):
    path = write("owl - hoots\nsaw - cuts\n")
    assert read_word_counts(path, Reading(ask=first_way)) == read_word_counts(path)
    assert cli("packs", path, "--change", "--separator", "none").status == 0
    with pytest.raises(UnclearError):
        read_word_counts(path)


def test_change_needs_a_file_and_someone_to_answer(cli, write):
    assert cli("packs", write(CAPITALS), "--change").refused("needs a terminal")
    assert cli("packs", "food", "--change").refused("a file of your own")
    assert cli("packs", "--change").refused("a file of your own")


def test_the_store_is_private_and_holds_no_entry(home, answered):
    store = home / "lists.json"
    assert store.stat().st_mode & 0o077 == 0 and "Oslo" not in store.read_text()


def test_stores_of_each_version(cli, write, home):
    store, path = home / "lists.json", write(CAPITALS)
    store.write_text(json.dumps(STORED))
    assert secrets(path) == ["Oslo", "Lima"]
    store.write_text(later := json.dumps(STORED | {"version": 99}))
    assert "could not be remembered" in cli("packs", path, "--change", "--header").err
    assert store.read_text() == later
    store.write_text('{"version": 1, "lists": [')
    assert secrets(path)[0] == "Country"
