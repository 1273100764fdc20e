"""The solver's modes at the prompt: the stand-in, and the memory."""

from phrasehang.records.store import Records
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.console import Console


def test_a_stand_in_plays_while_the_solver_compiles(terminal, home):
    (home / "cache" / "kernels").unlink()
    screen = terminal("--pace", 0, size=(99, 80)).see("out leave").type("1\r")
    screen.see("classic plays while expert compiles").see("Play again?").type("out\r")
    assert screen.exit_status() == 0
    assert [game.player for game in Records().games()] == ["classic"]


def test_a_pipe_gets_the_strategy_that_it_asked_for(cli, monkeypatch):
    monkeypatch.setattr("phrasehang.solvers.catalogue.Solver.must_compile", True)
    cli(input="2 hello world\n1\n")
    assert [game.player for game in Records().games()] == ["expert", "expert"]


def test_a_lost_phrase_is_remembered_only_on_request(terminal):
    screen = terminal("--strategy", "alphabet", "--pace", 0, size=(60, 80)).see("out leave")
    screen.type("2 zoo\r").see("Remember it").type("\r").see("Play again?")
    assert Records().remembered() == []
    screen.type("2 yoyo\r").see("LOST: yoyo").type("y\r").see("Remembered: yoyo")
    assert Records().remembered() == ["yoyo"]


def test_the_memory_can_be_left_out(cli):
    cli(input="learn Zyxq vwujk\n")
    assert Session(Console()).solver_with_memory.memory == ("Zyxq vwujk",)
    assert Session(Console(), uses_memory=False).solver_with_memory.memory == ()
    assert "memory: off" in cli("--no-memory", input="memory\n").out
    assert not cli("solve", "Zyxq vwujk", "--no-memory", "--json").json["won"]
