import logging
from dataclasses import asdict, replace
from difflib import get_close_matches

import click

from phrasehang.cli.options import SOLVER, Options, WholeNumber, shared
from phrasehang.cli.session import session_from
from phrasehang.coach.advice import PHRASES_LISTED, advice_on
from phrasehang.hangman.board import parse_board
from phrasehang.hangman.rules import rules_named
from phrasehang.hangman.typed import blank_mark, typed_pattern
from phrasehang.language.letters import tidy
from phrasehang.ui.assist.view import MOST_PHRASES
from phrasehang.ui.coaching import advice_lines

# How alike an argument and an option must be for the one to be a misspelling of the other.
MISSPELLING = 0.8

log = logging.getLogger(__name__)


class PatternCommand(click.Command):
    """Takes `-a--` for a pattern, where click would take it for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        words = self._places_of_words(ctx, args)
        if blank_mark(" ".join(args[place] for place in words)) == "-":
            args = [f" {text}" if place in words else text for place, text in enumerate(args)]
        return super().parse_args(ctx, args)

    def _places_of_words(self, ctx: click.Context, args: list[str]) -> list[int]:
        """Those of the arguments that are neither an option nor an option's value."""
        takes_value = {
            name: not option.is_flag
            for option in self.get_params(ctx)
            if isinstance(option, click.Option)
            for name in (*option.opts, *option.secondary_opts)
        }
        words: list[int] = []
        for place, argument in enumerate(args):
            is_value = place > 0 and takes_value.get(args[place - 1])
            is_option = argument.startswith("-") and get_close_matches(
                argument.partition("=")[0], takes_value, cutoff=MISSPELLING
            )
            ends_the_options = argument == "--" and not words
            if not (is_value or is_option or ends_the_options):
                words.append(place)
        return words


@click.command(cls=PatternCommand)
@click.argument("pattern", nargs=-1, required=True)
@click.option("--missed", default="", metavar="LETTERS", help="Letters known not to be there.")
@click.option("--top", type=WholeNumber(1, MOST_PHRASES), metavar="N", help="List N phrases.")
@shared(*SOLVER, "category", "clue", "no_memory", "json")
def hint(pattern: tuple[str, ...], missed: str, top: int | None, options: Options) -> None:
    """Advice for a puzzle held elsewhere; _ is a blank.

    In a pattern with no _, one of ? * . - may be the blank. Letters may be spaced out, with a
    wider gap or / between words. It assumes 6 tries, or --tries, less the misses given.
    """
    tries = options.tries or rules_named(options.rules).person_tries
    with session_from(replace(options, tries=tries, seed=options.seed or 0)) as session:
        solver, console = session.solver_with_memory, session.console
        typed = " ".join(word.strip() for word in pattern)
        board = parse_board(
            typed_pattern(typed), missed, tries=solver.rules.tries, letters=solver.letters
        )
        advice = advice_on(board, solver, top or PHRASES_LISTED)
        if note := solver.unused_note:
            log.warning(note)
        if console.as_json:
            console.emit(asdict(advice))
            return
        if board.pattern != tidy(typed):
            console.say(("faint", "Read as: "), ("board", board.pattern))
        console.show(advice_lines(board, advice, solver, top))
