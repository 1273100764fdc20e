"""The solver's modes at the prompt: the stand-in, and the memory."""

import re

from phrasehang.records.store import Records
from phrasehang.solvers.catalogue import Solver


def test_a_stand_in_plays_while_the_solver_compiles(terminal, home):
    (home / "cache" / "kernels").unlink()
    screen = terminal("--pace", 0, size=(99, 80)).see("out leave").type("1\r")
    screen.see("classic plays while expert compiles").see("Play again?").type("out\r")
    assert screen.exit_status() == 0
    assert [game.player for game in Records().games()] == ["classic"]


def test_a_pipe_gets_the_strategy_that_it_asked_for(cli, monkeypatch):
    monkeypatch.setattr(Solver, "must_compile", True)
    cli(input="2 hello world\n1\n")
    assert [game.player for game in Records().games()] == ["expert", "expert"]


def test_a_lost_phrase_is_remembered_only_on_request(terminal):
    screen = terminal("--strategy", "alphabet", "--pace", 0, size=(60, 80)).see("out leave")
    screen.type("2 zoo\r").see("Remember it").type("\r").see("Play again?")
    assert Records().remembered() == []
    screen.type("2 yoyo\r").see("LOST: yoyo").type("y\r").see("Remembered: yoyo")
    assert Records().remembered() == ["yoyo"]


def test_solving_uses_the_memory_unless_told_not_to(cli, monkeypatch):
    memories, build = [], Solver.build
    monkeypatch.setattr(Solver, "build", lambda self: memories.append(self.memory) or build(self))
    Records().remember(["Zyxq"])
    for flags in ([], ["--no-memory"]):
        cli("solve", "cat", "--strategy", "alphabet", *flags)
        cli("--strategy", "alphabet", *flags, input="1\n2 cat\n")
    assert memories == [("Zyxq",)] * 3 + [()] * 3


def test_the_memory_is_taught_and_turned_off_at_the_prompt(cli):
    out = cli(input="learn Zyxq vwujk\nmemory off\n").out
    assert Records().remembered() == ["Zyxq vwujk"] and "memory: off" in out


def test_help_fits_a_standard_terminal_and_settings_shows_their_values(terminal):
    screen = terminal().see("out leave").type("help\r").see("tries 5")
    assert "1  generate" in screen.text
    screen = terminal(size=(40, 80)).see("out leave")
    screen.type("opponent fair\r").see("opponent: fair").type("settings\r")
    assert re.search("opponent +fair +who you duel with", screen.see("its encoding").text)


def test_the_file_flags_are_settings_too(cli, write):
    path = write("raz ~ dwa\nturtle ~ żółw\n".encode("cp1250"))
    settings = 'columns hint,phrase\nheader yes\nseparator " ~ "\nencoding cp1250\n'
    out = cli(input=f"{settings}study {path}\n!\n").out
    assert "Study: 1 of 1" in out and "Clue: turtle" in out and "The answer: żółw" in out
