from dataclasses import replace
from pathlib import Path
from typing import Literal

import click

from phrasehang import limits
from phrasehang.cli.lesson_list import deck_from, entries_in
from phrasehang.cli.options import FILE, READING, Options, shared
from phrasehang.errors import InputError, LimitError
from phrasehang.hangman.rules import PERSON_TRIES
from phrasehang.language.languages import language_named
from phrasehang.language.letters import tidy
from phrasehang.storage import atomic_write, check_outputs
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.progress import progress_bar
from phrasehang.ui.terminal.text import counted

Direction = Literal["forward", "reverse", "both"]
PAGE_ENDINGS, SCORM_ENDING = (".html", ".htm"), ".zip"


@click.command()
@click.argument("name", metavar="[LIST]", required=False)
@click.option(
    "--output",
    type=FILE,
    required=True,
    metavar="FOLDER|FILE",
    help="A folder for the site; FILE.html or FILE.zip for a lesson.",
)
@click.option("--title", metavar="TEXT", help="Of the lesson, or of the site once installed.")
@click.option(
    "--language",
    "languages",
    metavar="CODE",
    multiple=True,
    help="Of the puzzles. A site can have several.",
)
@click.option(
    "--direction",
    type=click.Choice(["forward", "reverse", "both"]),
    help="reverse: the pupil guesses the clue.",
)
@click.option("--clue-language", metavar="CODE", help="Of the clues, if they are to be guessed.")
@shared("accents", "tries", "category", "pack", *READING, "json")
def export(
    name: str | None,
    output: Path,
    title: str | None,
    languages: tuple[str, ...],
    direction: Direction | None,
    clue_language: str | None,
    options: Options,
) -> None:
    """Write the game as a static site, or the vocabulary LIST as a lesson in one file.

    FILE.html opens in any browser, and gives each pupil a code for `mark`. FILE.zip is a SCORM 1.2
    package, for Moodle and its like. The answers are in the files: they are not for examinations.
    """
    codes = list(dict.fromkeys(language_named(each).code for each in languages))
    title = tidy(title or "")
    if len(title) > limits.WEB_PHRASE_CHARACTERS:
        raise LimitError(f"a title has at most {limits.WEB_PHRASE_CHARACTERS} characters")
    if name is None:
        given = {"direction": direction, "clue-language": clue_language, "tries": options.tries}
        _refuse("a site", given | {"category": options.category})
        _export_site(output, title or "phrasehang", codes or ["en"], options)
        return
    _refuse("a lesson", {"pack": options.pack})
    if len(codes) > 1:
        raise InputError("a lesson has one --language")
    options = replace(options, language=codes[0] if codes else None)
    title = title or tidy(f"{Path(name).stem} {options.category}")[: limits.WEB_PHRASE_CHARACTERS]
    _export_lesson(name, output, title, direction or "forward", clue_language or "en", options)


def _refuse(what: str, flags: dict[str, object]) -> None:
    for flag, value in flags.items():
        if value:
            raise InputError(f"--{flag} is not for {what}")


def _export_site(folder: Path, title: str, languages: list[str], options: Options) -> None:
    from phrasehang.export.site import check_folder, site_files, write_site

    if folder.suffix.lower() in (*PAGE_ENDINGS, SCORM_ENDING):
        raise InputError(f"give the list to make {folder} from: export LIST --output {folder}")
    decks = [deck_from(replace(options, language=code), options.pack) for code in languages]
    if len(decks) > 1 and not all(deck.is_bundled for deck in decks):
        raise InputError("a file's puzzles are in one language; give one --language with it")
    for deck in decks:
        if deck.note:
            raise InputError(deck.note.replace(", so this is in English.", "; see `packs`"))
    check_folder(folder)
    puzzles = sum(len(deck.puzzles) for deck in decks)  # a file's questions come before the bar
    with progress_bar("Playing the opponents' games") as advance:
        files = site_files(decks, title, advance)
    write_site(folder, files)
    _report(options, folder, sum(map(len, files.values())), puzzles, "Put it on any static host.")


def _export_lesson(
    name: str, output: Path, title: str, direction: Direction, clue_language: str, options: Options
) -> None:
    from phrasehang.export.lesson import A_LESSON, lesson_page, scorm_package
    from phrasehang.teaching.lessons import Terms, tasks_of

    is_scorm = output.suffix.lower() == SCORM_ENDING
    if not is_scorm and output.suffix.lower() not in PAGE_ENDINGS:
        raise InputError("a lesson's --output ends in .html or .zip; for a site, give --pack LIST")
    check_outputs([output], [name], only_replace=A_LESSON)
    deck = deck_from(options, name)
    entries, letters = entries_in(deck, options.category), deck.settings.solver.letters
    terms = Terms(
        title=title,
        language=letters.language.code,
        clue_language=language_named(clue_language).code,
        direction=direction,
        accents="strict" if letters.strict else "usual",
        tries=options.tries or PERSON_TRIES,
    )
    data = (scorm_package if is_scorm else lesson_page)(terms, entries)
    with atomic_write(output) as file:
        file.write(data)
    then = "Upload it as SCORM 1.2." if is_scorm else "`mark` reads the codes that come back."
    tasks = tasks_of(terms, entries)
    guessed_in = " and ".join(dict.fromkeys(task.letters.language.name for task in tasks))
    _report(options, output, len(data), len(tasks), f"Pupils guess in {guessed_in}. {then}")


def _report(options: Options, output: Path, size: int, puzzles: int, then: str) -> None:
    console = Console(options.as_json)
    console.say(f"Wrote {output}: {counted(puzzles, 'puzzle')}, {size / 1000:,.0f} KB. {then}")
    if console.as_json:
        console.emit({"output": str(output), "puzzles": puzzles, "bytes": size})
