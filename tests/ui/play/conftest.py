from datetime import date

import pytest

from phrasehang.puzzles.daily import daily_puzzle


@pytest.fixture
def today():
    return daily_puzzle(date.today())


@pytest.fixture
def play(cli):
    """`play --json` on a pipe, against an opponent whose misses are easy to work out."""

    def play(*options, moves=()):
        lines = "".join(f"{move}\n" for move in moves)
        return cli("play", "--strategy", "alphabet", "--json", *options, input=lines)

    return play


@pytest.fixture
def standing(cli):
    def standing(mode="play"):
        (only,) = cli("stats", "--mode", mode, "--json").json["standings"]
        return only

    return standing
