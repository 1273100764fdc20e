"""Tracing runs in subprocesses, because pycallgraph2 patches `inspect`."""

import shutil
import subprocess
import sys
import time

import networkx as nx
import pytest

from phrasehang.graphs import quoted
from phrasehang.profiling.callgraph import ROOT, hottest_path, pruned
from phrasehang.profiling.stages import StageTimer
from phrasehang.puzzles.packs import bundled_packs
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.codecache import compiled_code, timed_code
from phrasehang.solvers.expert import Expert
from phrasehang.solvers.kernels.timing import STAGES, SYMBOL

needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
GAME = "phrasehang.hangman.game."
KERNELS = "phrasehang.solvers.kernels."


def test_edges_and_counts_of_a_known_game(spawned, tmp_path):
    output = tmp_path / "my graph.graphml"
    assert (
        spawned("profile", "bad", "--strategy", "alphabet", "--games", 2, "--output", output).status
        == 0
    )
    graph = nx.read_graphml(output)
    moves = 2 * len("abcd")
    assert graph.edges[GAME + "turns_of", GAME + "Game.play_as_bot"]["calls"] == moves
    assert graph.edges[GAME + "Game.play", GAME + "Game._judge_letter"]["calls"] == moves
    assert graph.nodes["phrasehang.solvers.alphabetical.Alphabetical.__call__"]["calls"] == moves
    assert graph.nodes[GAME + "play_out"]["calls"] == 2
    assert set(graph) == {ROOT} | nx.descendants(graph, ROOT)
    own = sum(seconds for _, seconds in graph.nodes(data="own_seconds"))
    assert own == pytest.approx(graph.nodes[ROOT]["inclusive_seconds"])
    assert hottest_path(graph)[:2] == [GAME + "play_out", GAME + "turns_of"]
    assert set(pruned(graph, 1.0)) == {ROOT} < set(pruned(graph, 0.2)) < set(graph)


def test_the_stages_are_counted_and_timed_and_loading_stays_out(spawned):
    phrase = "Blorpish fight at night"
    functions = {f["name"]: f for f in spawned("profile", phrase, "--json").json["functions"]}
    moves = len(Solver().play(phrase).turns)
    choose = functions[KERNELS + "decision.choose"]
    assert choose["callers"] == {KERNELS + "referee.choose_move": moves}
    assert functions[KERNELS + "board.parse_board"]["callers"] == {choose["name"]: moves}
    stages = [f for f in functions.values() if f["compiled"]]
    assert all(0 < f["own_seconds"] <= f["inclusive_seconds"] for f in stages)
    assert sum(f["own_seconds"] for f in stages) == pytest.approx(choose["inclusive_seconds"])
    assert functions[KERNELS + "referee.choose_move"]["own_seconds"] >= 0
    assert not any("__init__" in name or "cached_arrays" in name for name in functions)


def test_a_corpus_is_profiled_with_the_moves_of_a_benchmark(spawned, cli, tmp_path):
    work, output = ("--corpus", "everyday", "--games", 400), tmp_path / "calls.graphml"
    ran = spawned("profile", *work, "--output", output)
    graph = nx.read_graphml(output)
    guesses = sum(row["guesses"] for row in cli("bench", *work, "--json").json["calibration"])
    edge = graph.edges[KERNELS + "referee.play_games", KERNELS + "decision.choose"]
    assert edge["calls"] == guesses
    assert graph.has_edge(KERNELS + "belief.refine", KERNELS + "lattice.forward_backward")
    assert set(graph) == {ROOT} | nx.descendants(graph, ROOT)
    for stage in set(STAGES) - {"unknown.spell", "derived.add_affix"}:  # its words are all known
        assert graph.nodes[KERNELS + stage]["calls"] > 0 and stage in ran.out
    own = sum(seconds for _, seconds in graph.nodes(data="own_seconds"))
    assert own == pytest.approx(graph.nodes[ROOT]["inclusive_seconds"])


def test_only_the_timed_build_holds_a_clock_and_both_play_alike():
    assert SYMBOL.encode() in timed_code() and SYMBOL.encode() not in compiled_code()
    secrets = [puzzle.secret for puzzle in bundled_packs()["mixed"][:300]]
    ends, claims = Expert(Solver()).play_all(secrets)
    timer = StageTimer(lambda: "test")
    timer.start()
    try:
        timed_ends, timed_claims = Expert(Solver()).play_all(secrets)
    finally:
        timer.stop()
    assert (timed_ends, timed_claims.tolist()) == (ends, claims.tolist())
    Solver().play("This game is not counted")
    assert [c.calls for c in timer.calls() if c.caller == "test"] == [claims[:, 0].sum()]


def test_a_corpus_is_checked_first(cli, write):
    corpus = write("Hello there.\n", "lines.dot")
    assert cli("profile", "cab", "--corpus", corpus).refused("only one")
    assert cli("profile", "--corpus", corpus, "--output", corpus).status == 2
    assert corpus.read_text() == "Hello there.\n"


def test_a_whole_run_is_traced_without_its_waiting(tmp_path):
    output = tmp_path / "run.graphml"
    command = [sys.executable, "-m", "phrasehang", "--strategy", "alphabet", "--profile", output]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        run.stdout.readline()
        time.sleep(0.3)
        run.communicate("2\ncab\n2\nbad\nout\n")
    graph = nx.read_graphml(output)
    assert graph.nodes["phrasehang.ui.watch.watch"]["calls"] == 2
    assert graph.nodes["phrasehang.ui.terminal.console.Console.wait_for"]["inclusive_seconds"] == 0


@needs_dot
def test_pictures(spawned, cli, tmp_path):
    calls, words = tmp_path / "a b.png", tmp_path / "words.svg"
    assert spawned("profile", "cab", "--strategy", "classic", "--output", calls).status == 0
    assert cli("explain", "It's a fight", "--output", words).status == 0
    assert calls.read_bytes().startswith(b"\x89PNG") and ">_ight<" in words.read_text()


@needs_dot
def test_text_stays_text_in_a_graph():
    drawn = subprocess.run(
        ["dot", "-Tsvg"],
        input="graph { " + quoted('\\N "&lt;') + " }",
        capture_output=True,
        text=True,
    )
    assert ">\\N &quot;&amp;lt;</text>" in drawn.stdout


def test_without_graphviz_the_trace_is_kept(spawned, write, tmp_path):
    older = write("mine", "g.dot")
    ran = spawned(
        "profile",
        "cab",
        "--strategy",
        "alphabet",
        "--output",
        tmp_path / "g.png",
        PATH=str(tmp_path),
    )
    assert ran.refused("install graphviz", status=1) and "Hottest path" in ran.out
    assert "Game.play" in (tmp_path / "g.new.dot").read_text() and older.read_text() == "mine"


def test_a_failing_dot_or_a_bad_path_is_found_first(cli, write, tmp_path, monkeypatch):
    write("#!/bin/sh\necho no fonts >&2; exit 3\n", "dot").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    for output, cause, status in [
        ("g.png", "no fonts", 1),
        ("no/g.dot", "cannot write", 2),
        ("g.gif", ".graphml", 2),
    ]:
        ran = cli("explain", "cab", "--output", tmp_path / output)
        assert ran.refused(cause, status) and not ran.out


def test_explain(cli, write):
    words = write("night\nlight\nfight\nlamp\nat\n")
    found = cli("explain", "at night", "--dictionary", words, "--json").json
    assert found["moves"][0]["candidates"] == [1, 3]
    (family,) = found["families"]
    assert (family["pattern"], {m["word"] for m in family["members"]}) == (
        "_ight",
        {"night", "light", "fight"},
    )
    hardest = cli("explain", "--hardest", 3, "--length", 5, "--dictionary", words, "--json").json[
        "hardest"
    ]
    assert [row["misses"] for row in hardest] == [2, 1, 0]


def test_the_search_for_the_hardest_words_shows_progress(cli, write, monkeypatch):
    monkeypatch.setattr("phrasehang.ui.terminal.progress.LOG_SECONDS", -1)
    words = write("\n".join(a + b for a in "abcdefghij" for b in "abcdefghijklmnopqrst"))
    ran = cli("explain", "--hardest", 1, "--dictionary", words, "--strategy", "alphabet")
    assert ran.err.splitlines() == ["Playing 200 words: 50%", "Playing 200 words: 100%"]
