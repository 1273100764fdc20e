import ast
import configparser
import doctest
import re
import subprocess
import sys
from pathlib import Path

import networkx as nx

import phrasehang

ROOT = Path(__file__).parent.parent
LAYERS = [
    {"__main__"},
    {"cli"},
    {"ui", "web", "gym", "api"},
    {"export"},
    {"teaching"},
    {"contests", "play"},
    {"benchmarking", "coach", "profiling", "records"},
    {"puzzles"},
    {"solvers", "fiction"},
    {"files"},
    {"hangman"},
    {"language", "graphs"},
    {"cache"},
    {"storage", "serving", "extras"},
    {"errors", "limits"},
]
SOURCES = [path for path in (ROOT / "phrasehang").rglob("*.py") if path.name != "__init__.py"]


def part_of(path):
    return path.relative_to(ROOT / "phrasehang").parts[0].removesuffix(".py")


def test_imports_run_one_way():
    depth = {part: number for number, layer in enumerate(LAYERS) for part in layer}
    graph = nx.DiGraph()
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("phrasehang."):
                graph.add_edge(part_of(path), node.module.split(".")[1])
    assert graph.has_edge("hangman", "language")
    assert [(a, b) for a, b in graph.edges if a != b and depth[a] >= depth[b]] == []


def test_no_screen_reaches_a_persons_game_but_through_its_view():
    """Those that show a bot's game, or the solver's reasons, have no secret to keep."""
    shows_bots = {"watch.py", "tournament.py", "explain.py"}
    referees = {"Game", "EvilGame", "VocabularyGame", "Fiction", "game_of", "secret_of", "side_of"}
    reaching = {
        (path.name, alias.name)
        for path in SOURCES
        if part_of(path) in ("ui", "web")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.name in referees or node.module == "phrasehang.play.replay"
    }
    assert reaching and {pair for pair in reaching if pair[0] not in shows_bots} == set()


def test_only_the_edge_prints():
    printing = {
        path.name
        for path in SOURCES
        if part_of(path) not in ("ui", "cli") and " print(" in path.read_text(encoding="utf-8")
    }
    assert printing == {"host.py"}  # a bot's process, whose output is the protocol


def test_the_first_prompt_loads_nothing_heavy():
    script = "import sys; from phrasehang.cli.main import run; run([]); print(*sys.modules)"
    ran = subprocess.run(
        [sys.executable, "-c", script], input="out\n", capture_output=True, text=True
    )
    assert "prompt_toolkit" in ran.stdout.split()
    assert not {"numba", "numpy", "networkx", "pycallgraph2"} & set(ran.stdout.split())


def test_a_hint_on_a_pipe_loads_no_compiler_and_no_screen():
    script = (
        "import sys; from phrasehang.cli.main import run; run(['hint', '_']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "llvmlite" in loaded and not {"numba", "prompt_toolkit", "rich"} & set(loaded)


def test_every_package_is_shipped():
    setup = configparser.ConfigParser()
    setup.read(ROOT / "setup.cfg")
    listed = {name for name in setup["options"]["packages"].split() if "dictionaries" not in name}
    found = {
        ".".join(p.parent.relative_to(ROOT).parts) for p in ROOT.glob("phrasehang/**/__init__.py")
    }
    assert listed == found


def test_the_solver_page_has_todays_numbers():
    page = ROOT / "docs" / "solver.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_every_link_in_the_manual_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("dictionaries/**/*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), (page.name, link)
            if anchor:
                headings = re.findall("^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in anchors, (page.name, link)


def test_the_api_page_runs_and_names_the_whole_api():
    page = ROOT / "docs" / "api.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted and not failed
    for name in phrasehang.__all__:
        assert getattr(phrasehang, name) and f"`{name}" in page.read_text(encoding="utf-8")
