import sys
import time
from pathlib import Path

import click

from phrasehang.cli.lesson_list import deck_from, entries_in
from phrasehang.cli.options import FILE, READING, Options, shared
from phrasehang.errors import InputError
from phrasehang.export.marking import Marking
from phrasehang.files.reading import AS_FOUND
from phrasehang.files.textfile import TextFile
from phrasehang.storage import atomic_write, check_outputs, csv_text
from phrasehang.ui.reports.marks import A_TABLE, entries_table, report_skipped, show_marks
from phrasehang.ui.terminal.console import Console

STANDARD_STREAM = "-"


@click.command()
@click.argument("name", metavar="LIST")
@click.argument("source", metavar="[FILE]", default=STANDARD_STREAM)
@click.option(
    "--csv",
    type=FILE,
    is_flag=False,
    flag_value=STANDARD_STREAM,
    metavar="[FILE]",
    help="Write a row for each entry and pupil; to standard output, unless FILE is given.",
)
@shared("category", "language", *READING, "json")
def mark(name: str, source: str, csv: Path | None, options: Options) -> None:
    """Find the pupils' result codes in FILE or standard input, and print the class's table.

    LIST is the one that `export` made the lesson from. The text may hold anything besides the
    codes, such as whole messages.
    """
    console, prints_csv = Console(options.as_json), str(csv) == STANDARD_STREAM
    if name == source == STANDARD_STREAM:
        raise InputError("the list and the codes cannot both come on standard input")
    if prints_csv and options.as_json:
        raise InputError("--csv and --json both print the table; give --csv a FILE")
    if csv and not prints_csv:
        check_outputs([csv], [name, source], only_replace=A_TABLE)
    entries = entries_in(deck_from(options, name), options.category)
    if source == STANDARD_STREAM and sys.stdin.isatty():
        click.echo("Paste the codes, and then press Ctrl-D (on Windows, Ctrl-Z, Enter).", err=True)
    marking = Marking(entries, _text_of(source), time.time())
    report_skipped(marking)
    if not marking.homework:
        text = "the text" if source == STANDARD_STREAM else source
        cause = "no result code counts" if marking.skipped else f"{text} holds no result code"
        raise InputError(cause)
    if prints_csv:
        click.echo(csv_text(entries_table(entries, marking)).encode(), nl=False)
        return
    if csv:
        with atomic_write(csv) as file:
            file.write(csv_text(entries_table(entries, marking)).encode("utf-8-sig"))
    show_marks(console, entries, marking)


def _text_of(source: str) -> str:
    """A code is plain ASCII, so nothing else in the text needs to make sense."""
    file = TextFile(source, AS_FOUND)
    return file.whole_bytes().decode(file.encoding, "replace")
