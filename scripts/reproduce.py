"""Reproduce docs/benchmarks.md: python scripts/reproduce.py FOLDER [SECTION...]

FOLDER holds the benchmark files in data/, and baseline.py and referee.py in tools/. Each result
is one line of JSON. Every speed is a multiple of baseline.py, which is timed just before it.
"""

import json
import lzma
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice, pairwise, product
from pathlib import Path
from statistics import median
from unittest.mock import patch

import gymnasium
import numpy as np
import pexpect

import phrasehang
from phrasehang.hangman.game import Game, turns_of
from phrasehang.hangman.rules import rules_named
from phrasehang.language.bundled import bundled_path
from phrasehang.solvers.catalogue import PLAIN_STRATEGIES, Solver

PROGRAM = (sys.executable, "-m", "phrasehang")
HUGE_LIST = "/usr/share/dict/american-english-huge"  # from Debian's wamerican-huge
SHOWN = (
    "games",
    "wins",
    "skipped",
    "win_rate",
    "mean_misses",
    "mean_score",
    "mean_guesses",
    "max_guesses",
    "win_rate_difference",
    "by_stage",
    "seconds",
    "megabytes",
)

Found = dict[str, float]


def run(*command: object) -> Found:
    """The command's last line of JSON, with its wall time and its largest process's memory."""
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    assert process.stdout
    last = process.stdout.read().splitlines()[-1:]
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        sys.exit(f"failed: {command}")
    found: Found = json.loads(last[0]) if last and last[0].startswith(b"{") else {}
    return found | {"seconds": time.perf_counter() - started, "megabytes": usage.ru_maxrss // 1024}


def report(label: str, found: Found, **more: object) -> None:
    print(
        json.dumps({"work": label} | {k: found[k] for k in SHOWN if k in found} | more), flush=True
    )


class Suite:
    def __init__(self, folder: Path) -> None:
        self.data, self.tools = folder / "data", folder / "tools"
        self.million = self.data / "sentences-1m.txt.xz"
        self.sentences = ("bench", "--corpus", self.million)
        self.random = (
            "bench",
            "--generate",
            "random",
            "--dictionary",
            self.data / "hangmanai-words.txt.xz",
        )

    def baseline(self) -> float:
        output = subprocess.check_output(
            [sys.executable, self.tools / "baseline.py", self.million, "300"]
        )
        return 300 / float(json.loads(output)["seconds"])

    def measure(self, label: str, *arguments: object) -> Found:
        report(label, found := run(*PROGRAM, *arguments, "--json"))
        return found

    def timed(self, label: str, *arguments: object) -> Found:
        """On one core, with loading counted."""
        baseline, found = self.baseline(), run(*PROGRAM, *arguments, "--json")
        report(label, found, baseline=baseline, speed=found["games"] / found["seconds"] / baseline)
        return found

    def million_sentences(self) -> None:
        one = self.timed("sentences, 1 worker", *self.sentences, "--jobs", 1)
        two = self.measure("sentences, 2 workers", *self.sentences, "--jobs", 2)
        report(
            "two workers against one",
            {},
            gain=one["seconds"] / two["seconds"],
            calibration=two["calibration"],
        )
        self.measure("sentences, first 100,000", *self.sentences, "--games", 100_000, "--jobs", 2)
        self.measure("sentences, 6 tries", *self.sentences, "--tries", 6)

    def learning(self) -> None:
        self.measure("sentences, learning", *self.sentences, "--learn", "--jobs", 2)

    def short_phrases(self) -> None:
        names = ("wheel-of-fortune", "film-titles", "famous-names", "trick-words")
        for corpus in (
            *(self.data / f"{name}.txt" for name in names),
            bundled_path("familiar.txt"),
        ):
            for tries in (3, 6):
                found = self.measure(
                    f"{corpus.stem}, {tries} tries", "bench", "--corpus", corpus, "--tries", tries
                )
                if corpus.stem == "film-titles" and tries == 3:
                    report("calibration on titles", {}, calibration=found["calibration"])

    def other_phrases(self) -> None:
        unknown = (
            "--corpus",
            self.data / "enable-unknown.txt",
            "--dictionary",
            self.data / "enable-known.txt.xz",
        )
        self.measure("unknown words", "bench", *unknown, "--tries", 6)
        self.measure(
            "random, against greedy",
            *self.random,
            "--games",
            100_000,
            "--strategy",
            "greedy",
            "--strategy",
            "expert",
        )
        self.measure("random, 6 tries", *self.random, "--games", 100_000, "--tries", 6)
        for games in (100_000, 1_000_000):
            self.timed("random, 1 worker", *self.random, "--games", games, "--jobs", 1)

    def unseen_words(self) -> None:
        held_out = ("--dictionary", HUGE_LIST, "--hold-out", 0.5, "--games", 20_000)
        for name in ("expert", "classic"):
            self.measure(f"unseen words, {name}", "bench", *held_out, "--strategy", name)

    def environment(self) -> None:
        baseline, speed = self.baseline(), steps_a_second()
        report("Hangman-v0", {}, baseline=baseline, steps_a_baseline_game=speed / baseline)

    def strategies(self) -> None:
        for name, tries in product(PLAIN_STRATEGIES, (3, 6)):
            self.measure(
                f"{name}, {tries} tries",
                *self.sentences,
                "--games",
                2000,
                "--strategy",
                name,
                "--tries",
                tries,
            )

    def contests(self) -> None:
        enable, nerdery = self.data / "enable.txt.xz", self.data / "nerdery-words.txt.xz"
        with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, PHRASEHANG_HOME=home):
            run(*PROGRAM, "hint", "_")  # compiled, but with the dictionary still to prepare
            self.timed("factual", "challenge", enable, "--words", enable)
        self.measure(
            "nerdery", "bench", "--rules", "nerdery", "--dictionary", nerdery, "--corpus", nerdery
        )
        for level in ("random", "adversarial"):
            self.timed(
                f"fiction, {level}",
                "fiction",
                "bench",
                "--librarian",
                level,
                "--dictionary",
                self.data / "fiction-words.txt",
            )

    def referee(self) -> None:
        enable = self.data / "enable.txt.xz"
        for corpus, games, rules, words in (
            (self.million, 2000, "phrase", ()),
            (enable, 173_528, "factual", ("--dictionary", enable)),
        ):
            options = ("--rules", rules, "--games", games)
            outside = run(
                sys.executable,
                self.tools / "referee.py",
                corpus,
                *options,
                "--",
                *PROGRAM,
                "bot",
                "--rules",
                rules,
                *words,
            )
            report(f"referee, {rules}", outside)
            self.measure(f"bench, {rules}", "bench", "--corpus", corpus, *options, *words)

    def training(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            text, model = Path(scratch) / "text.txt", Path(scratch) / "text.model"
            for lines in (225_000, 450_000, 900_000):
                with lzma.open(self.million) as source, text.open("wb") as file:
                    file.writelines(islice(source, 1_000_000 - lines, None))
                self.measure(f"training on {lines}", "train", text, "--output", model)
            self.measure("trained", *self.sentences, "--games", 20_000, "--model", model)

    def latency(self) -> None:
        prompt = median(first_prompt_seconds() for _ in range(9))
        bare = median(
            run(sys.executable, "-c", "import prompt_toolkit")["seconds"] for _ in range(9)
        )
        report(
            "first prompt against import prompt_toolkit", {"seconds": prompt}, ratio=prompt / bare
        )
        with lzma.open(self.million, "rt", encoding="utf-8") as source:
            lines = [line.strip() for line in islice(source, 3000)]
        nerdery = phrasehang.load_dictionary(self.data / "nerdery-words.txt.xz")
        words = nerdery.ordinary_words[::20]
        baseline = self.baseline()
        for label, solver, secrets in (
            ("sentences", Solver(), lines),
            *(
                (
                    f"{n} characters",
                    Solver(),
                    [" ".join(lines[k:])[:n] for k in range(0, 2000, 100)],
                )
                for n in (500, 1000, 2000)
            ),
            (
                "2000 characters of short words",
                Solver(rules=rules_named("phrase", 26)),
                ["a " * 1000, "it is " * 333, "zzz " * 500],
            ),
            ("nerdery", Solver(rules=rules_named("nerdery"), model=nerdery), words),
        ):
            times = [seconds for secret in secrets for seconds in move_times(solver, secret)]
            report(
                f"slowest move, {label}",
                {},
                baseline_games=max(times) * baseline,
                ms_a_game=1000 * sum(times) / len(secrets),
            )


def first_prompt_seconds() -> float:
    """Until the menu and its prompt are drawn in a terminal."""
    started, environment = time.perf_counter(), os.environ | {"TERM": "xterm"}
    with pexpect.spawn(PROGRAM[0], list(PROGRAM[1:]), env=environment) as program:
        program.expect_exact("> ")
        return time.perf_counter() - started


def steps_a_second(games: int = 10_000) -> float:
    """Of the array environment on the bundled phrases, with random letters and with the resets."""
    env, random = gymnasium.make("phrasehang.gym:Hangman-v0"), np.random.default_rng(0)
    steps, started = 0, time.perf_counter()
    for seed in range(games):
        _, info = env.reset(seed=seed)
        for action in random.permutation(len(info["action_mask"])):
            steps += 1
            if env.step(action)[2]:
                break
    return steps / (time.perf_counter() - started)


def move_times(solver: Solver, secret: str) -> list[float]:
    turns, times = turns_of(Game(secret, solver.rules), solver.build()), [time.perf_counter()]
    times += [time.perf_counter() for _ in turns]
    return [after - before for before, after in pairwise(times)]


def main(folder: str, *chosen: str) -> None:
    suite = Suite(Path(folder))
    sections: list[Callable[[], None]] = [
        suite.million_sentences,
        suite.learning,
        suite.short_phrases,
        suite.other_phrases,
        suite.unseen_words,
        suite.environment,
        suite.strategies,
        suite.contests,
        suite.referee,
        suite.training,
        suite.latency,
    ]
    run(*PROGRAM, "hint", "_")  # compiling is done once, and is not part of any figure
    for section in sections:
        if section.__name__ in chosen or not chosen:
            section()


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
