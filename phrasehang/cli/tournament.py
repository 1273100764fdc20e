from collections.abc import Sequence
from pathlib import Path
from random import Random

import click

from phrasehang.cli.options import (
    COUNT,
    FILE,
    OWN_WORDS,
    STRATEGY,
    Options,
    model_from,
    shared,
)
from phrasehang.contests.nerdery.tournament import tournament_of
from phrasehang.solvers.botfile import BotFile
from phrasehang.solvers.catalogue import PLAIN_STRATEGIES
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.tournament import run_tournament

FRESH_SEEDS = 10**9


@click.command()
@click.option("--headless", is_flag=True, help="Print the results, without the live view.")
@click.option("--bots", type=FILE, metavar="FOLDER", help="Enter every Python bot in this folder.")
@click.option(
    "--command", "commands", multiple=True, help="Enter a program that speaks the bot protocol."
)
@click.option(
    "--strategy",
    "strategies",
    type=STRATEGY,
    multiple=True,
    help="Enter this in place of the built-in strategies but neural; repeat it for more.",
)
@click.option("--puzzles", type=COUNT, metavar="N", help="50 unless given.")
@shared(*OWN_WORDS, "seed", "json")
def tournament(
    headless: bool,
    bots: Path | None,
    commands: Sequence[str],
    strategies: Sequence[str | BotFile],
    puzzles: int | None,
    options: Options,
) -> None:
    """The Nerdery tournament. Bots run with your own rights."""
    seed = Random().randrange(FRESH_SEEDS) if options.seed is None else options.seed
    with tournament_of(
        model_from(options), puzzles, seed, strategies or PLAIN_STRATEGIES, bots, commands
    ) as contest:
        run_tournament(Console(options.as_json), contest, headless)
