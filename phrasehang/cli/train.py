import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from glob import glob
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import click

from phrasehang.benchmarking.corpora import TATOEBA, fetch_tatoeba
from phrasehang.cli.options import A_MODEL, FILE, LETTERS, READING, Options, shared
from phrasehang.errors import InputError
from phrasehang.files.entries import EntryFile, read_prose
from phrasehang.files.wordlist import report_strays, stray_letters
from phrasehang.language import modelfile
from phrasehang.language.blending import blend
from phrasehang.language.classes import with_classes
from phrasehang.language.frequencies import language_model
from phrasehang.language.languages import ENGLISH, Language, language_named
from phrasehang.language.letters import PLAIN, LetterRules, letter_rules
from phrasehang.language.model import read_tables, tables_under
from phrasehang.language.tables import FIRST_WORD, Tables
from phrasehang.language.training import Counts, learn
from phrasehang.storage import atomic_write, check_outputs
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.progress import Advance, progress_bar


@click.command()
@click.argument("corpora", metavar="CORPUS...", nargs=-1, required=True)
@click.option(
    "--output", "-o", type=FILE, metavar="FILE", required=True, help="Where to write the model."
)
@click.option(
    "--base",
    metavar="LANGUAGE|MODEL",
    help="Blend the text into a language's words, or a model file; a few dozen lines are enough.",
)
@shared(*LETTERS, *READING, "json")
def train(corpora: Sequence[str], output: Path, base: str | None, options: Options) -> None:
    """Build a model from your own text, for --model. The CORPUS tatoeba is downloaded once."""
    if sys.platform == "win32":  # its shells leave wildcards to the program
        corpora = [path for pattern in corpora for path in sorted(glob(pattern)) or [pattern]]  # noqa: PTH207
    language = _language_of(base)
    base_path = Path(base) if base and not language else None
    check_outputs([output], [*corpora, base_path], only_replace=A_MODEL)
    base_tables = _base_tables(language, base_path, options.accents)
    letters = (base_tables.letters if base_tables else PLAIN).changed(
        options.language, options.accents
    )
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
        uses = Counter[str]()
        paths = [
            fetch_tatoeba(letters.language, progress_bar) if corpus == TATOEBA else corpus
            for corpus in corpora
        ]
        files = (EntryFile(path, options.reading, "corpus") for path in paths)
        skipped = sum(_read(file, spool, uses) for file in files)
        with progress_bar("Learning") as advance:
            texts = _texts(spool, uses, letters, advance)
            if base_tables:
                tables = blend(tables_under(base_tables, letters), Counts(texts, letters))
            else:
                tables = learn(texts, letters)
            stored = modelfile.encode(with_classes(tables))
    with atomic_write(output) as file:
        file.write(stored)
    _report(Console(options.as_json), output, tables, letters, skipped)


def _base_tables(
    language: Language | None, path: Path | None, accents: str | None
) -> Tables | None:
    if language:
        return language_model(letter_rules(language.code, accents)).tables()
    return read_tables(path) if path else None


def _report(
    console: Console, output: Path, tables: Tables, letters: LetterRules, skipped: int
) -> None:
    words, ngrams = tables.words[FIRST_WORD:], tables.ngrams
    facts = {
        "words": len(words),
        "pairs": len(ngrams.pair_word),
        "triples": len(ngrams.triple_word),
        "alphabet": letters.alphabet_of(words),
        "skipped": skipped,
    }
    if console.as_json:
        console.emit(facts)
    else:
        console.say(
            f"Wrote {output}: ",
            (
                "{words:,} words, {pairs:,} pairs and {triples:,} triples, in the alphabet "
                "{alphabet}"
            ).format_map(facts),
        )


def _language_of(base: str | None) -> Language | None:
    """The language that `--base` names, unless it names a file."""
    if base == "english":
        return ENGLISH
    if not base or Path(base).is_file() or not re.fullmatch(r"[A-Za-z_-]+", base):
        return None
    try:
        return language_named(base)
    except InputError as error:
        raise InputError(f"--base names no file, and {error}") from error


def _read(file: EntryFile, spool: IO[str], uses: Counter[str]) -> int:
    """Copy its text to `spool`, counting the characters. Returns how many lines were skipped."""
    with progress_bar(f"Reading {file.name}") as advance:
        for text in read_prose(file):
            advance(file.fraction_read)
            uses.update(text)
            spool.write(f"{text}\n")
    return file.skipped


def _texts(
    spool: IO[str], uses: Counter[str], rules: LetterRules, advance: Advance
) -> Iterator[str]:
    """The text again, now that its alphabet is known, less the words in stray letters."""
    letters, strays = stray_letters(uses, rules), Counter[str]()
    done, total = 0, max(uses.total(), 1)
    spool.seek(0)
    for line in spool:
        text = line.removesuffix("\n")
        done += len(text)
        advance(done / total)
        if letters and not letters.isdisjoint(text):
            strays.update(word for word in text.split() if not letters.isdisjoint(word))
            text = " ".join(word for word in text.split() if word not in strays)
        yield text
    if strays:
        report_strays(strays.total(), next(iter(strays)))
