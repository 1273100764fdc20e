"""The options of every command that reads a user's file."""

import click

from phrasehang.files.reading import Reading

READING_OPTIONS = {
    "columns": click.option("--columns", metavar="ROLES", help="The role of each column."),
    "header": click.option(
        "--header/--no-header", default=None, help="Whether the first row names the columns."
    ),
    "separator": click.option("--separator", metavar="TEXT", help="What stands between cells."),
    "encoding": click.option("--encoding", metavar="NAME", help="The file's encoding."),
}


def reading_from(
    columns: str | None, header: bool | None, separator: str | None, encoding: str | None
) -> Reading:
    return Reading(columns, header, separator, encoding)
