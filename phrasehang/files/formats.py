"""Recognise a file's format. Each yields rows, and says what it knows of their columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from phrasehang.errors import InputError
from phrasehang.files.cells import most, without_html
from phrasehang.files.reading import AS_FOUND, Reading, Row
from phrasehang.files.separators import rows_of
from phrasehang.files.textfile import Line, TextFile

UNREADABLE = {
    rb"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "rich text",
    rb"\x89PNG|\xff\xd8\xff": "a picture",
    rb"(?i)\W*<(!doctype html|html|table)\b": "a web page",
    rb"\W*\[Script Info\]": "SubStation subtitles",
    rb"""(#.*\n|---\s*\n)*(\w.*:\s*(#.*)?\n\s*-\s+["']|- \w+: .*\n +\w+: )""": "YAML",
}
UNREADABLE_SUFFIXES = {".yml": "YAML", ".yaml": "YAML", ".toml": "TOML", ".js": "JavaScript"}
XML = re.compile(r"\s*<(\?xml|!DOCTYPE kvtml|kvtml)")
JSON = re.compile(r'\s*(\{\s*["}]|\[\s*(["{\]]|\[\s*["\d]))')
ANKI_SETTING = re.compile(r"#(separator|html|tags|columns|deck|notetype|\w+ column):(.*)")
SEPARATOR_NAMES = {
    "tab": "\t",
    "\\t": "\t",
    "comma": ",",
    "semicolon": ";",
    "pipe": "|",
    "colon": ":",
    "space": " ",
}
ANKI_MARKUP = re.compile(r"\[sound:[^\[\]]*\]|\{\{c\d+::([^{}:]*)(::[^{}]*)?\}\}")
TATOEBA = re.compile(r"\d+\t([a-z]{3,4}|\\N)\t[^\t]*[^\W\d]")
TIMING = re.compile(r"[\d:.,]+ *--> *[\d:.,]+")
CUE_MARKUP = re.compile(r"</?[a-z\d][^<>]*>|\{\\[^{}]*\}|^- ?", re.IGNORECASE)


class Table(NamedTuple):
    rows: Iterator[Row]
    known: Reading = AS_FOUND
    kind: str = "a table"


def document_table(file: TextFile) -> Table | None:
    """None for a file that is read line by line."""
    kinds = [kind for start, kind in UNREADABLE.items() if re.match(start, file.first_bytes[:999])]
    kinds += [kind for suffix, kind in UNREADABLE_SUFFIXES.items() if suffix in file.suffixes]
    if kinds:
        raise InputError(f"{file.name}: this is {kinds[0]}; save it as plain text, CSV or .xlsx")
    from phrasehang.files.documents import json_rows, kvtml_rows, workbook_rows

    if file.first_bytes.startswith(b"PK\x03\x04"):
        return Table(workbook_rows(file), kind="a workbook's first sheet")
    if XML.match(file.first_text):
        return Table(kvtml_rows(file), Reading("phrase,category,hint", header=False), "KVTML")
    if JSON.match(file.first_text) and not file.reading.separator:
        return Table(json_rows(file), Reading(header=True), "JSON")
    return None


def export_table(file: TextFile, sample: Sequence[Line], rest: Iterable[Line]) -> Table | None:
    """The lines as another program exports them, if they are."""
    texts, lines = [text for _, text in sample], chain(sample, rest)
    phrases = Reading("phrase", header=False)
    if ANKI_SETTING.match(texts[0]):
        return _anki_table(texts, lines)
    if any(map(TIMING.match, texts[:2])) or texts[0].startswith("WEBVTT"):
        return Table(_cues(lines), phrases, "subtitles")
    has_flags = most(re.compile(r"\S+/\w+").match, texts[1:], 0.3)
    if texts[0].strip().isdecimal() and (has_flags or ".dic" in file.suffixes):
        next(lines)  # the number of stems
        stems = (
            (n, re.split(r"[/\t]| \w\w:", text)[:1]) for n, text in lines if text[0] not in "#\t/"
        )
        return Table(stems, phrases, "Hunspell stems")
    languages = [found[1] for found in map(TATOEBA.match, texts) if found]
    is_of_sentences = file.is_corpus and most(lambda text: " " in text, texts, 0.5)
    if len(languages) > 0.9 * len(texts) and (len(set(languages)) == 1 or is_of_sentences):
        rows = ((number, text.split("\t")) for number, text in lines)  # its quotes are text
        return Table(rows, Reading("-,-,phrase", header=False), "a Tatoeba export")
    cards = texts[0].rstrip(";").split(";")
    if len(texts) == 1 and len(cards) > 2:  # Quizlet, with a semicolon between the cards
        for mark in ("\t", ",", " - "):
            if all(mark in card for card in cards):
                rows = ((1, [side.strip() for side in card.split(mark, 1)]) for card in cards)
                return Table(rows, Reading("phrase,hint", header=False), "a Quizlet export")
    return None


def _anki_table(texts: Sequence[str], lines: Iterable[Line]) -> Table:
    settings = {found[1]: found[2] for found in map(ANKI_SETTING.match, texts[:12]) if found}
    separator = settings.get("separator") or "tab"
    roles = {value.strip(): "-" for name, value in settings.items() if name.endswith(" column")}
    fields = (str(n) for n in count(1) if str(n) not in roles)
    roles |= {next(fields): "phrase", next(fields): "hint"}
    roles[(settings.get("tags column") or settings.get("deck column", "")).strip()] = "category"
    notes = (
        (number, ANKI_MARKUP.sub(r"\1", text))
        for number, text in lines
        if not ANKI_SETTING.match(text)
    )
    rows = rows_of(notes, SEPARATOR_NAMES.get(separator.lower().strip(), separator))
    columns = ",".join(roles.get(str(n), "-") for n in range(1, 100))
    if settings.get("html") != "false":
        rows = ((number, list(map(without_html, cells))) for number, cells in rows)
    return Table(rows, Reading(columns, header=False), "an Anki export")


def _cues(lines: Iterable[Line]) -> Iterator[Row]:
    """Each cue of SubRip or WebVTT: the lines that follow a timing, up to a blank one."""
    first, parts = 0, list[str]()
    for number, text in chain(lines, [(0, "")]):
        if first and number == first + len(parts) and not TIMING.match(text) and len(parts) < 20:
            parts.append(CUE_MARKUP.sub("", text))
            continue
        if parts:
            yield first, [without_html(" ".join(parts))]
        first, parts = number + 1 if TIMING.match(text) else 0, []
