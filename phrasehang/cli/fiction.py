import time
from collections import Counter
from collections.abc import Sequence

import click

from phrasehang.cli.options import (
    COUNT,
    LANGUAGE,
    Options,
    at_most_one,
    refuse_early_options,
    shared,
    solver_from,
)
from phrasehang.cli.session import session_from
from phrasehang.fiction.bench import bench_games
from phrasehang.fiction.clues import NOTATIONS, parse_exchange, parse_letter
from phrasehang.fiction.game import Table
from phrasehang.fiction.guesser import Guesser
from phrasehang.fiction.words import Words, words_for
from phrasehang.play.fiction import PERSON, advice_view
from phrasehang.ui.fiction import assistant
from phrasehang.ui.fiction.screen import FictionScreen
from phrasehang.ui.fiction.tiles import advice_lines
from phrasehang.ui.reports.stats import show_spread
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.progress import progress_bar

LEVELS = ("random", "adversarial")

letter_option = click.option("--letter", metavar="L", help="The disclosed letter.")
no_letter_option = click.option("--no-letter", is_flag=True, help="Disclose no letter.")
notation_option = click.option(
    "--notation",
    type=click.Choice(list(NOTATIONS)),
    default="fiction",
    help="Clues as Y ~ X (fiction), or as G Y - (wordle).",
)


def _words_from(options: Options) -> Words:
    solver = solver_from(options)
    return words_for(solver.model, solver.letters)


@click.group(invoke_without_command=True)
@click.option(
    "--guesser",
    type=click.Choice([PERSON, "computer"]),
    default=PERSON,
    help="Who guesses; a person unless given.",
)
@click.option(
    "--librarian",
    type=click.Choice([PERSON, *LEVELS]),
    default="random",
    help="Who lies; random unless given.",
)
@click.option("--secret", metavar="WORD", help="Play this word.")
@letter_option
@no_letter_option
@notation_option
@shared(*LANGUAGE, "pace", "player", "seed", "json")
@click.pass_context
def fiction(
    context: click.Context,
    /,
    guesser: str,
    librarian: str,
    secret: str | None,
    letter: str | None,
    no_letter: bool,
    notation: str,
    options: Options,
) -> None:
    """Wordle with one lie in every clue, on either side."""
    if context.invoked_subcommand:
        refuse_early_options(context)
        return
    at_most_one(letter=letter, no_letter=no_letter)
    with session_from(options) as session:
        words = words_for(session.solver.model, session.solver.letters)
        screen = FictionScreen(session, words, guesser, librarian, notation, not no_letter)
        screen.play(secret, None if letter is None else parse_letter(letter, words.letters))


@fiction.command()
@click.argument("clues", metavar="[GUESS:CLUE[:TILE=fact|fiction]]...", nargs=-1)
@letter_option
@notation_option
@shared(*LANGUAGE, "json")
def hint(clues: Sequence[str], letter: str | None, notation: str, options: Options) -> None:
    """Advice for a game held elsewhere. Tiles count from 1."""
    console = Console(options.as_json)
    words = _words_from(options).chosen_by_a_person()
    table = Table(None if letter is None else parse_letter(letter, words.letters))
    for text in clues:
        table = table.then(parse_exchange(text, notation, words.letters))
    words.check_fit(*table, notation)
    advice = Guesser(words).advise(table)
    if console.as_json:
        tile = None if advice.tile is None else advice.tile + 1
        guess, *candidates = map(words.spelled, [advice.guess, *advice.candidates])
        console.emit({"guess": guess, "challenge": tile, "candidates": candidates})
    else:
        console.show(advice_lines(advice_view(advice, words)))


@fiction.command()
@notation_option
@shared(*LANGUAGE)
def assist(notation: str, options: Options) -> None:
    """The same advice, clue by clue, with undo."""
    assistant.assist(Console(), _words_from(options), notation)


@fiction.command()
@click.option("--games", type=COUNT, metavar="N", help="Every secret once, unless given.")
@click.option(
    "--librarian", type=click.Choice(LEVELS), default="random", help="random unless given."
)
@no_letter_option
@shared(*LANGUAGE, "seed", "json")
def bench(games: int | None, librarian: str, no_letter: bool, options: Options) -> None:
    """The computer on both sides."""
    started, console, words = (
        time.perf_counter(),
        Console(options.as_json),
        _words_from(options),
    )
    games, wins, spread = games or len(words.for_benchmarks), 0, Counter[int]()
    try:
        with progress_bar("Playing") as advance:
            for game in bench_games(words, games, librarian, not no_letter, options.seed or 0):
                wins += game.won
                spread[game.guesses] += 1
                advance(spread.total() / games)
    finally:
        if spread:
            _report(console, wins, spread, time.perf_counter() - started)


def _report(console: Console, wins: int, spread: Counter[int], seconds: float) -> None:
    games = spread.total()
    mean = sum(guesses * count for guesses, count in spread.items()) / games
    if console.as_json:
        console.emit(
            {
                "games": games,
                "wins": wins,
                "mean_guesses": mean,
                "max_guesses": max(spread),
                "seconds": seconds,
                "spread": dict(sorted(spread.items())),
            }
        )
    else:
        show_spread(console, "Guesses", spread)
        console.say(
            f"Won {wins:,} of {games:,}, in {mean:.3f} guesses on average and {max(spread)} at "
            f"most ({seconds:.1f} s)."
        )
