"""What was stored with commit 8032b8d opens whole, and what was written against it still works.

That commit made test_promises.json, which never changes, by running this file:

    PYTHONPATH=CHECKOUT PHRASEHANG_HOME=SCRATCH python tests/test_promises.py
"""

import inspect
import io
import json
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zlib
from contextlib import chdir, closing, contextmanager, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import click
import pytest

import phrasehang
from phrasehang.cli.main import run
from phrasehang.cli.root import root
from phrasehang.language import modelfile

HERE = Path(__file__).resolve().parent
FROZEN = HERE / "test_promises.json"
OLD_MODEL = HERE / "language" / "version-1.model"
OLD_RECORDS = HERE / "records" / "version-1.sqlite"

FILES = {
    "words.txt": "hunde\nwunde\nrunde\nstunde\nwald\nhund\nder\n",
    "pack.csv": "Phrase,Category,Hint\nDer Hund,Tiere,Bellt\nIm Wald,Orte,Baum\nRate,Taten,Tu\n",
    "text.txt": "Der Hund im Wald.\nDer Wald.\n",
    "bots/first.py": "def guess(board): return min(set('derhunwalst') - board.guessed)\n",
    "bot.py": 'import sys\nfor _ in sys.stdin: print(\'{"guess": "e"}\', flush=True)\n',
}
MODEL, LIST = "--model old.model", "--dictionary words.txt"
SOLVER = "--strategy classic --rules phrase --tries 9 --prior natural --seed 1"
PLAYER = "--picture flower --player Ann"
REQUEST = '{"pattern": "h_nd", "missed": "a", "wrong_answers": [], "tries_left": 3}\n'
BOT = shlex.quote(shlex.join([sys.executable, "bot.py"]))
# Between them, these give every command every flag. Each has a name, a command and its input.
EXAMPLES = {
    "version": ("--version", ""),
    "prompt": (f"{SOLVER} {MODEL} {PLAYER} --generate random --pace 0", "help\n"),
    "prompt traced": (f"{LIST} --profile prompt.dot", ""),
    "play": (f"play {MODEL} {PLAYER} --secret Hund --strategy classic --prior natural --tries 4 "
             "--review --json", "x\n?\nhund\n"),
    "play pack": (f"play {LIST} --pack pack.csv --level easy --seed 1 --json", "!\n"),
    "play daily": ("play --daily --date 2026-03-01 --json", "!\n"),
    "play evil": (f"play {LIST} --evil --json", "e\n!\n"),
    "play two": ("play --two-players --json", "cat\ncat\n"),
    "solve": (f"solve Der Hund {SOLVER} {MODEL} --pace 0 --json", ""),
    "solve generated": (f"solve {LIST} --generate random --json", ""),
    "hint": (f"hint h_nd --missed a {SOLVER} {MODEL} --json", ""),
    "hint list": (f"hint _unde {LIST} --json", ""),
    "assist": (f"assist {MODEL} --strategy classic --tries 4 --prior natural --seed 1", "h_nd\n"),
    "assist list": (f"assist {LIST} --think", "_____\n"),
    "fiction": (f"fiction {LIST} --guesser person --librarian adversarial --secret hunde "
                "--letter h --notation wordle --pace 0 --player Ann --seed 1 --json",
                "runde\n\nhunde\n"),
    "fiction model": (f"fiction {MODEL} --guesser computer --no-letter --json", ""),
    "fiction hint": (f"fiction hint runde:GGGGG:1=fiction {LIST} --letter e --notation wordle "
                     "--json", ""),
    "fiction challenge": ("fiction hint crane:XXYXX --json", ""),
    "fiction hint model": (f"fiction hint {MODEL} --json", ""),
    "fiction assist": (f"fiction assist {LIST} --notation wordle", ""),
    "fiction assist model": (f"fiction assist {MODEL}", ""),
    "fiction bench": (f"fiction bench {LIST} --games 2 --librarian adversarial --no-letter "
                      "--seed 1 --json", ""),
    "fiction bench model": (f"fiction bench {MODEL} --json", ""),
    "stats": ("stats --mode play --player you --json", ""),
    "packs": ("packs --json", ""),
    "packs file": ("packs pack.csv --json", ""),
    "bench": (f"bench {SOLVER} {MODEL} --strategy alphabet --corpus text.txt --jobs 1 --details "
              "--losses lost.csv --plot run.svg --json", ""),
    "bench generated": (f"bench {LIST} --generate random --games 5 --details --json", ""),
    "train": ("train text.txt words.txt --output new.model --json", ""),
    "profile": (f"profile Hund {SOLVER} {MODEL} --games 2 --min-share 0 -o calls.dot --json", ""),
    "profile loading": (f"profile {LIST} --strategy smart --generate random --with-loading", ""),
    "explain": (f"explain Der Hund {SOLVER} {MODEL} --output words.dot --json", ""),
    "explain hardest": (f"explain {LIST} --hardest 2 --length 5 --words words.txt --json", ""),
    "bot": (f"bot {SOLVER} {MODEL} --json", REQUEST + "rubbish\n"),
    "bot answer": (f"bot {LIST} --rules factual --json", REQUEST.replace("h_nd", "st____")),
    "challenge": ("challenge words.txt hund --words words.txt -g 4 -vv -t --strategy classic "
                  "--prior uniform --seed 1 --json", ""),
    "tournament": (f"tournament {LIST} --headless --bots bots --command {BOT} --strategy alphabet "
                   "--puzzles 1 --seed 1 --json", ""),
    "tournament model": (f"tournament {MODEL} --headless --strategy smart --puzzles 1", ""),
    "run": (f"run default 2 {MODEL} --pack pack.csv --tries 3 --prior natural --seed 1 --json", ""),
}  # fmt: skip
SERVERS = [
    f"serve {LIST} --port 0 --host 127.0.0.1 --pack pack.csv",
    f"serve {MODEL} --port 0 --seed 1",
]
CLIENT = f"run smart {LIST} --json --server"
TESTED_ON_A_CLUSTER = {("bench", "--scheduler")}  # in benchmarking/test_survival.py
# The keys of these objects are data, such as letters, and not the names of fields.
MAPPINGS = {"letters", "misses", "spread"}


def commands(group=root, path=""):
    yield path, group
    if isinstance(group, click.Group):
        context = click.Context(group)
        for name in group.list_commands(context):
            yield from commands(group.get_command(context, name), f"{path} {name}".strip())


def parameters_of(command):
    """Each option by each of its spellings, and each argument by its place."""
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    found = {f"argument {place}": each for place, each in enumerate(arguments, 1)}
    return found | {
        flag: each for each in command.params if each not in arguments for flag in each.opts
    }


def values_for(parameter):
    """Every choice, or both ends of a range."""
    kind = parameter.type
    if isinstance(kind, click.Choice):
        return " ".join(kind.choices)
    ends = (getattr(kind, end, None) for end in ("min", "max"))
    return " ".join(str(end) for end in ends if end is not None)


def fields_of(value, path=""):
    """Such as `standings[].wins:int`."""
    if isinstance(value, dict):
        is_mapping = path.rpartition(".")[2] in MAPPINGS
        parts = [(f"{path}.{'*' if is_mapping else key}", part) for key, part in value.items()]
    elif isinstance(value, list):
        parts = [(f"{path}[]", part) for part in value]
    else:
        return set() if value is None else {f"{path[1:]}:{type(value).__name__}"}
    return {field for name, part in parts for field in fields_of(part, name)}


def json_fields(command, typed=""):
    stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed.encode())))
    with patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as printed:
        assert run(shlex.split(command)) == 0, command
    lines = printed.getvalue().splitlines() if "--json" in command else []
    return sorted({field for line in lines for field in fields_of(json.loads(line))})


def described(parameter):
    default = "required" if parameter.default is parameter.empty else repr(parameter.default)
    return f"{parameter.name} {parameter.kind.name} {default}"


def signatures():
    names = ("solve", "advise", "benchmark", "load_model", "load_dictionary", "Board")
    return {
        name: list(map(described, inspect.signature(getattr(phrasehang, name)).parameters.values()))
        for name in names
    }


def results():
    """The fields that docs/api.md listed, with the types of their values."""
    boards, shared = [], {"tries": 9, "model": phrasehang.load_model(OLD_MODEL), "prior": "natural"}

    def by_alphabet(board):
        boards.append(board)
        return min(set("abcdefghijklmnopqrstuvwxyz") - board.guessed)

    outcome = phrasehang.solve("Der Hund", strategy=by_alphabet, rules="phrase", **shared)
    advice = phrasehang.advise("der h_nd", "a", **shared)
    shared["model"] = phrasehang.load_dictionary("words.txt")
    summary = phrasehang.benchmark(["hund"], strategy="classic", rules="factual", jobs=1, **shared)
    documented = {
        "outcome": (outcome, "phrase won misses guesses tries_left score"),
        "advice": (advice, "guess letters words phrases candidates"),
        "word": (advice.words[1][0], "word chance"),
        "phrase": (advice.phrases[0], "text chance"),
        "summary": (summary, "games wins win_rate mean_misses mean_score seconds"),
        "board": (boards[-1], "pattern missed wrong_answers tries_left guessed"),
    }
    return {
        kind: [f"{name}:{type(getattr(value, name)).__name__}" for name in names.split()]
        for kind, (value, names) in documented.items()
    }


def model_contents():
    tables = modelfile.decode(OLD_MODEL.read_bytes())
    arrays = {name: getattr(tables, name) for name in ("frequency", "capital", "grade")}
    return {"words": tables.words} | {
        name: array.ravel().tolist() for name, array in (arrays | tables.ngrams._asdict()).items()
    }


@contextmanager
def among_the_files(folder):
    with chdir(folder):
        Path("bots").mkdir()
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        shutil.copy(OLD_MODEL, "old.model")
        shutil.copy(OLD_RECORDS, Path(os.environ["PHRASEHANG_HOME"], "records.sqlite"))
        yield


def freeze():
    with tempfile.TemporaryDirectory() as folder, among_the_files(folder):
        parts = {
            "checksums": {p.name: zlib.crc32(p.read_bytes()) for p in (OLD_MODEL, OLD_RECORDS)},
            "model": model_contents(),
            "signatures": signatures(),
            "results": results(),
            "commands": {
                path: {name: values_for(each) for name, each in parameters_of(command).items()}
                for path, command in commands()
            },
            "json": {name: json_fields(*example) for name, example in EXAMPLES.items()},
        }
    sections = (
        f'"{title}": {{\n'
        + ",\n".join(f'  "{name}": {json.dumps(value)}' for name, value in part.items())
        + "\n}"
        for title, part in parts.items()
    )
    FROZEN.write_text("{\n" + ",\n".join(sections) + "\n}\n")


@pytest.fixture(scope="module")
def released():
    frozen = json.loads(FROZEN.read_text())
    play = frozen["commands"]["play"]
    play["--level"] = play.pop("--difficulty")  # the step is in CHANGELOG.md
    return frozen


@pytest.fixture(autouse=True)
def files(tmp_path, home):
    with among_the_files(tmp_path):
        yield


def test_the_stored_files_are_the_ones_that_it_wrote(released):
    for path in (OLD_MODEL, OLD_RECORDS):
        assert zlib.crc32(path.read_bytes()) == released["checksums"][path.name]


def test_its_model_opens_with_every_value(released):
    contents = model_contents()
    assert contents.pop("words") == released["model"]["words"]
    for name in released["model"].keys() - {"words"}:
        assert contents[name] == pytest.approx(released["model"][name], rel=1e-6), name
    assert phrasehang.solve("Der Bär schläft im Wald.", model=OLD_MODEL).misses == 0


def test_a_model_of_format_2_opens_with_its_language():
    """Commit d72e3cb trained it on four Spanish sentences."""
    model = phrasehang.load_model(OLD_MODEL.with_name("version-2.model"))
    assert "ñ" in model.alphabet and {"niño", "niña", "año", "libro"} <= set(model.words)
    assert phrasehang.advise("el ni_o", model=model).phrases[0].text == "el niño"


def test_its_records_keep_every_value_through_a_migration(cli, home):
    from phrasehang.records.store import Records

    def rows(path):
        queries = (
            "SELECT id, finished, mode, player, won, misses, hints FROM games ORDER BY id",
            "SELECT pack, secret FROM served",
        )
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            return [database.execute(query).fetchall() for query in queries]

    def read():
        return [(g.mode, g.player, g.won, g.misses, g.hints) for g in Records().games()]

    games, served = rows(OLD_RECORDS)
    assert len(games) == 9 and read() == [g[2:] for g in games]
    assert cli("play", "--secret", "a", "--json", input="a\n").json["won"]
    (*kept, added), still_served = rows(home / "records.sqlite")
    assert (kept, still_served, added[0]) == (games, served, 10)
    assert read()[:9] == [game[2:] for game in games]
    assert Records().served("mixed") == ["Pull yourself together"]


def test_the_api_takes_the_same_arguments_and_gives_the_same_fields(released):
    for name, now in signatures().items():
        before = released["signatures"][name]
        by_place = [each for each in before if "KEYWORD_ONLY" not in each]
        assert now[: len(by_place)] == by_place and set(before) <= set(now)
        assert not [each for each in now if each not in before and each.endswith("required")]
    assert results() == released["results"]
    assert {ValueError, phrasehang.PhrasehangError} <= set(phrasehang.InputError.__mro__)


def test_every_flag_takes_every_value_that_it_took(released):
    now = dict(commands())
    for path, flags in released["commands"].items():
        parameters, context = parameters_of(now[path]), click.Context(now[path])
        assert flags.keys() <= parameters.keys(), path
        for name, values in flags.items():
            for value in values.split():
                parameters[name].type.convert(value, parameters[name], context)


def test_the_examples_use_every_flag(released):
    now, used = dict(commands()), set()
    for example in [*(command for command, _ in EXAMPLES.values()), *SERVERS, CLIENT]:
        words = shlex.split(example.replace("-vv", "-v"))
        path = next(p for p in (" ".join(words[:2]), words[0], "") if p in now)
        given = [each for name, each in parameters_of(now[path]).items() if name in words]
        used |= {(path, flag) for each in given for flag in each.opts}
    flags = {(path, n) for path, names in released["commands"].items() for n in names if "-" in n}
    assert flags - used == TESTED_ON_A_CLUSTER


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_command_runs_and_gives_its_json_fields(name, released):
    assert set(released["json"][name]) <= set(json_fields(*EXAMPLES[name]))


@pytest.mark.parametrize("command", SERVERS)
def test_a_game_is_served(command, released):
    arguments = [sys.executable, "-m", "phrasehang", *command.split()]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[2]
            assert set(released["json"]["run"]) <= set(json_fields(f"{CLIENT} {address}"))
        finally:
            server.kill()


if __name__ == "__main__":
    freeze()
