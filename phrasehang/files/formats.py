"""Recognise a file's format. Each yields rows, and says what it knows of their columns."""

import html
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, NamedTuple

from phrasehang.errors import InputError, excerpt
from phrasehang.files.columns import SAMPLE_ROWS, role_of
from phrasehang.files.lines import split
from phrasehang.files.reading import AS_FOUND, ONE_COLUMN, SEPARATOR_NAMES, Reading, Row
from phrasehang.files.textfile import INVISIBLE, MIB, TextFile

DOCUMENT_BYTES, WORKBOOK_BYTES = 16 * MIB, 64 * MIB  # these take many times their size in memory
UNREADABLE = {r"%PDF-": "a PDF", r"\{\\rtf": "rich text", r"(?i)<(!doctype )?html": "a web page"}
TATOEBA = re.compile(r"\d+\t([a-z]{3})\t.*\n\d+\t([a-z]{3})\t")
QUIZLET_CARDS = re.compile(r"[^\t,;\n]+([\t,])[^;\n]+(;[^\t,;\n]+\1[^;\n]+){2,};?")
ANKI_SETTING = re.compile(r"#(separator|html|tags|columns|deck|notetype|\w+ column):(.*)")
# A sound, the marks of a cloze, and a card's front where the back repeats it.
ANKI_MARKUP = re.compile(r"(?s)\[sound:[^][]*]|\{\{c[\d,]+::|(::[^{}:]*)?}}|^.*<hr id=.?answer.?>")
LETTER_ENTITY = re.compile(r"&(?!quot|lt|gt|amp)\w+;")  # its semicolon is no separator


class Table(NamedTuple):
    rows: Iterator[Row]
    kind: str
    known: Reading = AS_FOUND


def table_of(file: TextFile) -> Table | None:
    """None for a list or a table in plain text."""
    plain = re.sub(rb"[\0\x80-\xff]", b"", file.head[: MIB // 16]).decode()
    start = "\n".join(plain.strip().splitlines())  # the same in any encoding, on any system
    kinds = [kind for pattern, kind in UNREADABLE.items() if re.match(pattern, start)]
    if kinds := kinds + ["YAML"] * bool({".yml", ".yaml"} & file.suffixes):
        raise InputError(f"{file.name}: this is {kinds[0]}; save it as plain text, CSV or .xlsx")
    if file.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Table(_workbook_rows(file), "a workbook")
    if re.match(r"<(\?xml|!DOCTYPE kvtml|kvtml)", start):
        return Table(_kvtml_rows(file), "KVTML", Reading("phrase,category,hint", header=False))
    if ANKI_SETTING.match(start):
        return _anki_table(file, start)
    if file.reading.separator:
        return None
    if re.match(r"WEBVTT|(\d+ *\n)?[\d:.,]+ *--> *\d", start):
        return Table(_cues(file, "vtt" if start[0] == "W" else "srt"), "subtitles", ONE_COLUMN)
    if re.match(r'\{\s*["}]|\[\s*(["{\]]|\[\s*["\d])', start):
        is_by_line = ".jsonl" in file.suffixes or bool(re.match(r"\{.*\}\s*\n\s*\{", start))
        return Table(_json_rows(file, is_by_line), "JSON")
    if start[:1].isdecimal() and (".dic" in file.suffixes or re.match(r"\d+\n\S+/\w", start)):
        lines = (line for line in islice(file.lines(), 1, None) if line[1][0] not in "#\t/")
        stems = ((number, re.split(r"[/\t]| \w\w:", text)[:1]) for number, text in lines)
        return Table(stems, "Hunspell stems", ONE_COLUMN)
    if (found := TATOEBA.match(start)) and (file.is_corpus or found[1] == found[2]):
        rows = ((number, text.split("\t")) for number, text in file.lines())  # its quotes are text
        return Table(rows, "a Tatoeba export", Reading("-,-,phrase", header=False))
    if found := QUIZLET_CARDS.fullmatch(start):
        cards = file.whole_text(DOCUMENT_BYTES).strip().rstrip(";").split(";")
        rows = ((1, card.split(found[1], 1)) for card in cards)
        return Table(rows, "a Quizlet export", Reading("phrase,hint", header=False))
    return None


def _workbook_rows(file: TextFile) -> Iterator[Row]:
    program = [sys.executable, "-P", str(Path(__file__).with_name("sheet.py"))]
    ran = subprocess.run(program, input=file.whole_bytes(WORKBOOK_BYTES), capture_output=True)
    if ran.returncode:
        cause = "this is no Excel or OpenDocument workbook, is damaged, or passes the memory limit"
        raise InputError(f"{file.name}: {cause}; save it as CSV")
    file.unit, (sheets, rows) = "row", json.loads(ran.stdout)
    if sheets[1:]:
        file.notes.append(f"of its {len(sheets)} sheets, only {excerpt(sheets[0])} is read")
    return ((number, list(map(_cell, row))) for number, row in rows)


def _cues(file: TextFile, kind: str) -> Iterator[Row]:
    from pysubs2 import SSAFile

    file.unit, text = "cue", re.sub(r"\n\s*\n", "\n\n", file.whole_text(DOCUMENT_BYTES))
    for number, cue in enumerate(SSAFile.from_string(text, kind, keep_html_tags=True), 1):
        said = re.sub(r"\{[^{}]*\}|(^|(?<=\\N))- ?", "", cue.text).partition(r"\N\N")[0]
        yield number, [_without_html(re.sub(r"\\[Nnh]", " ", said))]


def _kvtml_rows(file: TextFile) -> Iterator[Row]:
    from xml.etree.ElementTree import ParseError, fromstring

    if b"<!ENTITY" in file.whole_bytes(DOCUMENT_BYTES).replace(b"\0", b""):
        raise InputError(f"{file.name}: it declares an XML entity; none is expanded")
    try:
        root = fromstring(file.head.lstrip())
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{file.name}: bad XML: {error}") from error
    if root.tag != "kvtml":
        raise InputError(f"{file.name}: this XML is not a KVTML vocabulary")
    file.unit, title = "entry", root.findtext("information/title") or root.get("title")
    for number, entry in enumerate(root.findall("entries/entry") + root.findall("e"), 1):
        sides = [(s.text, s.get("r")) for s in entry.findall("o") + entry.findall("t")]  # version 1
        sides += [(s.findtext("text"), s.findtext("comment")) for s in entry.findall("translation")]
        (phrase, comment), (translation, _), *_ = [*sides, ("", ""), ("", "")]
        yield number, list(map(_cell, (phrase, title, _cell(comment) or translation)))


def _anki_table(file: TextFile, start: str) -> Table:
    settings = {name: value.strip() for name, value in ANKI_SETTING.findall(start)}
    usual = next((mark for mark in "\t;|" if mark in start), ",")
    mark = file.reading.separator or settings.get("separator") or usual
    places = {name: int(v) - 1 for name, v in settings.items() if re.fullmatch(r"[1-9]\d?", v)}
    front, back = islice((n for n in count() if n not in places.values()), 2)
    labels = [places[name] for name in ("tags column", "deck column") if name in places]
    roles = {front: "phrase", back: "hint"} | dict.fromkeys(labels[:1], "category")
    plain = str if settings.get("html") == "false" else _without_html

    def rows() -> Iterator[Row]:
        lines = ((n, text) for n, text in file.lines() if not ANKI_SETTING.match(text))
        notes = ((n, [LETTER_ENTITY.sub(lambda m: html.unescape(m[0]), text)]) for n, text in lines)
        for number, cells in split(notes, SEPARATOR_NAMES.get(mark.lower(), mark)):
            cells = [plain(ANKI_MARKUP.sub("", cell)) for cell in cells]
            cells += [""] * (max(labels, default=0) + 1 - len(cells))
            if labels:
                cells[labels[0]] = cells[labels[0]] or cells[labels[-1]]
            yield number, cells

    columns = ",".join(roles.get(n, "-") for n in range(max(roles) + 1))
    return Table(rows(), "an Anki export", Reading(columns, header=False))


def _json_rows(file: TextFile, is_by_line: bool) -> Iterator[Row]:
    """Row 0 is a header of the keys. JSON Lines, which a corpus may be, is streamed."""

    def records() -> Iterator[dict[Any, object]]:
        for number, text in file.lines() if is_by_line else [(1, file.whole_text(DOCUMENT_BYTES))]:
            try:
                yield from _records(json.loads(f"[{text}]" if is_by_line else text), "", file)
            except (ValueError, RecursionError) as error:
                file.reject(number, f"bad JSON: {error}")

    file.unit, sample = "entry", list(islice(rest := records(), SAMPLE_ROWS))
    keys = list(dict.fromkeys(chain(*sample, ["category", "hint"] * (len(sample) == SAMPLE_ROWS))))
    if sample and keys[:1] != [0]:  # a list of lists has no keys
        yield 0, list(map(str, keys))
    for number, record in enumerate(chain(sample, rest), 1):
        yield number, [_cell(record.get(key)) for key in keys]


def _records(value: Any, group: str, file: TextFile) -> Iterator[dict[Any, object]]:
    """The entries at any depth. The key above a group of them is their category."""
    above = {"category": group} if group else {}
    fields = list(map(_fields_of, value.values())) if isinstance(value, dict) else []
    if isinstance(value, list):
        for item in value:
            record = dict(enumerate(item)) if isinstance(item, list) else item
            is_named = {"phrase", "text"}.intersection(map(role_of, _fields_of(item)))
            is_entry = is_named or (isinstance(record, dict) and not _groups_in(record))
            yield from [above | record] if is_entry else _records(item, group, file)
    elif not isinstance(value, dict):
        yield {"phrase": value} | above
    elif len(fields) > 1 and 0 < len(fields[0]) <= 2 * len(set.intersection(*fields)):
        # Objects with their fields in common are entries, each about its key or its own phrase.
        own = "id" if "phrase" in map(role_of, fields[0]) else "phrase"
        yield from ({own: key} | above | record for key, record in value.items())
    elif groups := _groups_in(value):
        name = next((value[k] for k in value if k in ("name", "title", "category")), group)
        for key in sorted(value.keys() - groups.keys() - {"name", "title", "category"}):
            file.notes.append(f"the key {excerpt(key)} is not read")
        for key, inner in groups.items():
            is_generic = role_of(key) == "phrase" or key in ("data", "items", "entries", "list")
            yield from _records(inner, _cell(name) if is_generic else key, file)
    else:
        for key, item in value.items():
            yield {"phrase": key, "hint" if isinstance(item, str) else "count": item} | above


def _groups_in(value: dict[Any, Any]) -> dict[Any, Any]:
    return {key: item for key, item in value.items() if isinstance(item, list | dict)}


def _fields_of(value: object) -> set[str]:
    """An object's keys for text. One with a list of phrases is a group, and has none."""
    items = value.items() if isinstance(value, dict) else ()
    if any(role_of(key) == "phrase" and isinstance(item, list) for key, item in items):
        return set()
    return {key for key, item in items if isinstance(item, str) or role_of(key) == "hint"}


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return "" if value is None or isinstance(value, dict) else INVISIBLE.sub("", text).strip()


def _without_html(text: str) -> str:
    spaced = re.sub(r"(?i)<(br|div|p|li)\b[^<>]*>", " ", text)
    return _cell(html.unescape(re.sub(r"(?i)</?[a-z\d][^<>]*>", "", spaced)))
