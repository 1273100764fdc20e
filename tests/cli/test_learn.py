import pytest

from phrasehang.cli.options import Options
from phrasehang.cli.session import session_from
from phrasehang.errors import InputError
from phrasehang.records.store import Records
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.memory import learn_at_prompt, offer_to_remember


def test_learn_list_and_forget(cli, write):
    assert "Nothing is remembered" in cli("learn").out
    assert "Remembered: Hey Jude" in cli("learn", "Hey  Jude", "Hogwarts").out
    assert "already" in cli("learn", "Hogwarts").out
    assert cli("learn", "--file", write("Hogwarts\nZorblat\n"), "--json").json["learned"] == 1
    assert cli("learn", "--forget", "hey jude").status == 0
    assert cli("learn", "--list").out == "Hogwarts\nZorblat\n"
    assert cli("learn", "--json").objects == [{"phrase": "Hogwarts"}, {"phrase": "Zorblat"}]
    assert "Forgot 2 phrases" in cli("learn", "--forget-all").out
    assert Records().remembered() == []


def test_a_refusal_changes_nothing(cli):
    cli("learn", "Hogwarts")
    assert cli("learn", "good one", "123").refused("no letters")
    assert cli("learn", "--forget", "Mordor").refused("not remembered")
    assert cli("learn", "--forget", "Hogwarts", "Express").refused("in quotes")
    assert cli("learn", "--forget", "Hogwarts", "--forget-all").refused("do not go together")
    assert Records().remembered() == ["Hogwarts"]


def test_at_the_prompt_a_phrase_needs_no_quotes(write, capsys):
    with session_from(Options()) as session:
        for line in ("forget me not", '"Hey Jude"', f"--file {write('Zorblat', 'my list.txt')}"):
            learn_at_prompt(session, line)
        learn_at_prompt(session, "--forget hey jude")
        with pytest.raises(InputError, match="learn takes a phrase"):
            learn_at_prompt(session, "--forget")
        capsys.readouterr()
        learn_at_prompt(session, "")
    assert capsys.readouterr().out == "forget me not\nZorblat\n"


def test_on_a_pipe_the_offer_reads_no_line_and_stores_nothing(capsys):
    for no_memory in (False, True):
        with session_from(Options(no_memory=no_memory)) as session:
            offer_to_remember(session, "Zorblat")
        assert ("learn Zorblat" in capsys.readouterr().out) != no_memory
    assert Records().remembered() == []


@pytest.mark.parametrize("command", [("hint", "___"), ("assist",), ("assist", "--think")])
def test_the_memory_and_the_category_reach_the_solver(cli, monkeypatch, command):
    asked, engine = set(), Solver.engine

    def watched(solver):
        asked.add((solver.memory, solver.category))
        return engine(solver)

    monkeypatch.setattr(Solver, "engine", watched)
    Records().remember(["Zorblat"])
    cli(*command, "--category", "film", input="3\n")
    cli(*command, "--no-memory", input="3\n")
    assert asked == {(("Zorblat",), "film"), ((), "")}
    if "assist" in command:
        cli(*command, "--no-memory", input="3\ncategory food\n")
        assert ((), "food") in asked
