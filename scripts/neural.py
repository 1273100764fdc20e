"""Measure `neural` beside `expert`, on the same puzzles. See docs/neural.md.

`games` and `boards` play in a shuffled order and print a line of JSON as they go, so the last line
is always a fair estimate. `margin` is half the width of a 95% interval for the paired difference.
"""

import json
import lzma
import random
import resource
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from phrasehang.coach.advice import PhraseChance, advice_on
from phrasehang.hangman.board import Board, parse_board
from phrasehang.language.model import read_model
from phrasehang.solvers.catalogue import DEFAULT_LM, Solver

PLAYED = "RSTLNE"
CONFIDENT = 0.8
REPORT_EVERY = 25
FILE = click.Path(exists=True, path_type=Path)
LM = click.option("--lm", default=DEFAULT_LM)
LINES = click.option("--lines", default=":", help="A slice of each file, such as :10000 or -1000:")


def lines_of(path: Path, lines: str) -> list[str]:
    first, end = (int(number) if number else None for number in lines.split(":"))
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return data.decode().splitlines()[first:end]


def boards_of(path: Path, lines: str) -> Iterator[tuple[str, str, Board]]:
    for line in lines_of(path, lines):
        category, puzzle = line.split("\t")
        pattern = "".join("_" if c.isalpha() and c not in PLAYED else c for c in puzzle)
        if pattern != puzzle:
            missed = "".join(letter for letter in PLAYED if letter not in puzzle)
            yield category, puzzle, parse_board(pattern, missed, tries=12)


def paired(sizes: Counter[int], gaps: dict[int, list[int]]) -> dict[str, float]:
    """The mean gap of a stratified sample, in which stratum `s` stands for `sizes[s]` puzzles."""
    total = sizes.total()
    means = {stratum: statistics.mean(found) for stratum, found in gaps.items()}
    mean = sum(sizes[stratum] * means[stratum] for stratum in gaps) / total
    variance = sum(
        sizes[stratum] ** 2 * statistics.pvariance(found) / len(found)
        + sizes[stratum] * (means[stratum] - mean) ** 2
        for stratum, found in gaps.items()
    )
    return {"difference": mean, "margin": 1.96 * variance**0.5 / total}


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("files", type=FILE, nargs=-1, required=True)
@LINES
@LM
@click.option("--held-out", is_flag=True, help="Leave out the first third of each file.")
@click.option("--model", type=FILE)
@click.option(
    "--every",
    type=int,
    nargs=4,
    default=(1, 1, 1, 1),
    help="Play every Nth of the games in which expert made 0, 1, 2 and 3 misses.",
)
def games(
    files: list[Path], lines: str, lm: str, held_out: bool, model: Path | None, every: list[int]
) -> None:
    """The share of games won with 3 tries."""
    expert = Solver(model=read_model(model) if model else None)
    neural, secrets = replace(expert, strategy="neural", lm=lm), []
    for path in files:
        texts = lines_of(path, lines)
        secrets += [expert.new_game(text).secret for text in texts[held_out * len(texts) // 3 :]]
    ends = expert.play_all(secrets)
    sizes, won = Counter(end.misses for end in ends), statistics.mean(end.won for end in ends)
    sample = []
    for misses, step in enumerate(every):
        sample += [pair for pair in zip(secrets, ends, strict=True) if pair[1].misses == misses][
            ::step
        ]
    random.Random(0).shuffle(sample)
    gaps = defaultdict[int, list[int]](list)
    for played, (secret, end) in enumerate(sample, 1):
        gaps[end.misses].append(neural.play(secret).won - end.won)
        if played % REPORT_EVERY == 0 or played == len(sample):
            found = paired(sizes, gaps)
            counts = {"games": len(secrets), "sample": len(sample), "played": played}
            changed = {misses: [sum(gaps[misses]), len(gaps[misses])] for misses in sorted(gaps)}
            rates = {"expert": won, "neural": won + found["difference"]}
            click.echo(json.dumps(counts | rates | found | {"gained_by_misses": changed}))


@main.command()
@click.argument("file", type=FILE)
@LINES
@LM
def boards(file: Path, lines: str, lm: str) -> None:
    """How often the first phrase is right. Each line of FILE is a category, a tab and a puzzle."""
    puzzles = list(boards_of(file, lines))
    random.Random(0).shuffle(puzzles)
    right, claims = defaultdict[str, list[bool]](list), []
    for played, (category, puzzle, board) in enumerate(puzzles, 1):
        for name in ("expert", "neural"):
            listed = advice_on(board, Solver(name, category=category, lm=lm)).phrases
            first = listed[0] if listed else PhraseChance("", 0.0)
            right[name].append(first.text.upper() == puzzle)
        if first.chance >= CONFIDENT:
            claims.append((first.chance, right["neural"][-1]))
        if played % REPORT_EVERY == 0 or played == len(puzzles):
            gaps = [a - b for a, b in zip(right["neural"], right["expert"], strict=True)]
            found = {"boards": len(puzzles), "played": played, "confident": len(claims)}
            rates = {name: statistics.mean(marks) for name, marks in right.items()}
            rates |= zip(
                ("claimed", "right"), map(statistics.mean, zip(*claims, strict=True)), strict=False
            )
            click.echo(json.dumps(found | rates | paired(Counter({0: played}), {0: gaps})))


@main.command()
@click.argument("sentences", type=FILE)
@click.argument("puzzles", type=FILE)
@LM
def speed(sentences: Path, puzzles: Path, lm: str) -> None:
    """Once loaded: seconds a hint, games a second of processor time, and the peak memory."""
    neural, waits = Solver("neural", lm=lm), []
    neural.build()
    for category, _, board in boards_of(puzzles, ":40"):
        start = time.perf_counter()
        advice_on(board, replace(neural, category=category))
        waits.append(time.perf_counter() - start)
    secrets = lines_of(sentences, ":300")
    start = time.process_time()
    for secret in secrets:
        neural.play(secret)
    found = {
        "median_hint_seconds": statistics.median(waits),
        "longest_hint_seconds": max(waits),
        "games_a_second": len(secrets) / (time.process_time() - start),
        "peak_gigabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6,  # on Linux
    }
    click.echo(json.dumps(found))


if __name__ == "__main__":
    main()
