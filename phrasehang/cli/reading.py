"""The options of every command that reads a user's file."""

import sys

import click

from phrasehang.errors import InputError
from phrasehang.files.reading import Reading, roles_named, separator_named
from phrasehang.files.textfile import encoding_named
from phrasehang.ui.preview import confirm
from phrasehang.ui.terminal.progress import progress_bar

READING_OPTIONS = {
    "columns": click.option(
        "--columns", metavar="ROLES", help="Each column's role, as in category,phrase,-,hint."
    ),
    "header": click.option(
        "--header/--no-header", default=None, help="Whether the first row names the columns."
    ),
    "separator": click.option(
        "--separator", metavar="TEXT", help="What stands between cells; also tab, newline or none."
    ),
    "row_separator": click.option(
        "--row-separator",
        metavar="TEXT",
        help="What stands between entries, if not a line's end; also space or blank.",
    ),
    "encoding": click.option("--encoding", metavar="NAME", help="The file's, such as cp1250."),
}
# The parameters that name a file which a command may read as well as --dictionary.
OTHER_FILES = ("corpus", "pack", "words", "words_file", "name")


def reading_from(
    columns: str | None,
    header: bool | None,
    separator: str | None,
    row_separator: str | None,
    encoding: str | None,
) -> Reading:
    if columns is not None:
        roles_named(columns)
    if separator == "":
        raise InputError("--separator is empty; give none to keep each line whole")
    if row_separator == "":
        raise InputError("--row-separator is empty; give blank for an empty line")
    context = click.get_current_context(silent=True)
    given = context.params if context else {}
    is_at_terminal = all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return Reading(
        columns,
        header,
        separator and separator_named(separator),
        row_separator and separator_named(row_separator),
        encoding=encoding and encoding_named(encoding),
        is_shared=bool(given.get("dictionary")) and any(map(given.get, OTHER_FILES)),
        ask=confirm if is_at_terminal else None,
        progress=progress_bar,
    )
