from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from phrasehang.cli.options import FILE, READING, Options, shared
from phrasehang.files.entries import EntryFile, read_prose
from phrasehang.language import modelfile
from phrasehang.language.classes import with_classes
from phrasehang.language.letters import alphabet_of
from phrasehang.language.tables import FIRST_WORD
from phrasehang.language.training import learn
from phrasehang.storage import atomic_write, check_not_an_input, check_writable
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.progress import Advance, progress_bar


@click.command()
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.option(
    "--output", "-o", type=FILE, metavar="FILE", required=True, help="Where to write the model."
)
@shared(*READING, "json")
def train(corpora: Sequence[str], output: Path, options: Options) -> None:
    """Build a model from your own text, for --model."""
    check_not_an_input(output, *corpora)
    check_writable(output)
    files = [EntryFile(corpus, options.reading, is_corpus=True) for corpus in corpora]
    with progress_bar("Reading") as advance:
        tables = with_classes(learn(_texts(files, advance)))
        stored = modelfile.encode(tables)
    with atomic_write(output) as file:
        file.write(stored)
    words, ngrams, console = tables.words[FIRST_WORD:], tables.ngrams, Console(options.as_json)
    facts = {
        "words": len(words),
        "pairs": len(ngrams.pair_word),
        "triples": len(ngrams.triple_word),
        "alphabet": alphabet_of(words),
        "skipped": sum(file.skipped for file in files),
    }
    if options.as_json:
        console.emit(facts)
    else:
        console.say(
            f"Wrote {output}: ",
            (
                "{words:,} words, {pairs:,} pairs and {triples:,} triples, in the alphabet "
                "{alphabet}"
            ).format_map(facts),
        )


def _texts(files: Sequence[EntryFile], advance: Advance) -> Iterator[str]:
    for done, file in enumerate(files):
        for text in read_prose(file):
            advance((done + file.fraction_read) / len(files))
            yield text
