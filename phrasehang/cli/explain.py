from dataclasses import replace
from pathlib import Path

import click

from phrasehang.cli.options import (
    COUNT,
    FILE,
    SOLVER,
    Options,
    at_most_one,
    shared,
    solver_from,
)
from phrasehang.coach.explain import hardest_words
from phrasehang.errors import InputError
from phrasehang.files.packs import read_pack
from phrasehang.graphs import check_graph_output
from phrasehang.language.offensive import censored
from phrasehang.ui.reports.explain import show_explanation
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.progress import progress_bar


@click.command()
@click.argument("phrase", nargs=-1)
@click.option(
    "--output",
    "-o",
    type=FILE,
    metavar="FILE",
    help="Draw the confusable words: .png, .svg, .dot or .graphml.",
)
@click.option("--hardest", type=COUNT, metavar="N", help="List the N hardest words instead.")
@click.option(
    "--length", type=COUNT, metavar="N", help="With --hardest: only words of this length."
)
@click.option("--words", metavar="FILE", help="With --hardest: the words of this list.")
@shared(*SOLVER, "json")
def explain(
    phrase: tuple[str, ...],
    output: Path | None,
    hardest: int | None,
    length: int | None,
    words: str | None,
    options: Options,
) -> None:
    """Say why PHRASE is easy or hard, or list the hardest words."""
    if bool(phrase) == bool(hardest) or (phrase and (length or words)):
        raise InputError("give a phrase, or --hardest N with --length or --words if you like")
    at_most_one(hardest=hardest, output=output)
    if output:
        check_graph_output(output, options.input_files)
    console, solver = Console(options.as_json), solver_from(options)
    if not hardest:
        show_explanation(console, " ".join(phrase), solver, output)
        return
    model, reading = solver.language, replace(options.reading, letters=solver.letters)
    listed = (
        model.ordinary_words
        if words is None
        else [solver.letters.lower(p.secret) for p in read_pack(words, reading, model.alphabet)]
    )
    listed = [word for word in listed if length in (None, len(word))]
    if not listed:
        raise InputError(f"no word has {length} letters")
    with progress_bar(f"Playing {len(listed):,} words") as advance:
        ranked = hardest_words(listed, solver, hardest, advance)
    if console.as_json:
        console.emit({"hardest": [{"word": word, "misses": misses} for word, misses in ranked]})
    else:
        rows = [(censored(word, letters=solver.letters), str(misses)) for word, misses in ranked]
        console.table(("Word", "Misses"), rows, " >")
