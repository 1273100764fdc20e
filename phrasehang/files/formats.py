"""Files in a format of their own. Each goes straight to a table, and says what its columns are."""

import html
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from phrasehang import limits
from phrasehang.files.cells import MOST_COLUMNS, Cells, Table, split
from phrasehang.files.jsonfile import ASIDE, cell_of, json_table
from phrasehang.files.notes import Notes, error_of, note
from phrasehang.files.reading import ONE_COLUMN, UNUSED, Reading, separator_named
from phrasehang.files.rows import Row
from phrasehang.files.textfile import MIB, TextFile

WORKBOOK_BYTES, WORKBOOK_SECONDS = 64 * MIB, 120
TAGS_A_LINE = 10  # when XML is measured against a limit on lines
UNREADABLE = {r"%PDF-": "a PDF", r"\{\\rtf": "rich text", r"(?i)<(!doctype )?html": "a web page"}
TATOEBA = re.compile(r"\d+\t([a-z]{3})\t.*\n\d+\t([a-z]{3})\t")
ANKI_SETTING = re.compile(r"#(separator|html|tags|columns|deck|notetype|\w+ column):(.*)")
# A sound, the marks of a cloze, and a card's front where the back repeats it.
ANKI_MARKUP = re.compile(r"(?s)\[sound:[^][]*]|\{\{c[\d,]+::|(::[^{}:]*)?}}|^.*<hr id=.?answer.?>")
LETTER_ENTITY = re.compile(r"&(?!quot|lt|gt|amp)\w+;")  # its semicolon is no separator


def table_of_format(file: TextFile, purpose: str) -> Table | None:
    """None for a list or a table in plain text."""
    plain = re.sub(rb"[\0\x80-\xff]", b"", file.head[: MIB // 16]).decode()
    start = "\n".join(plain.strip().splitlines())  # the same in any encoding, on any system
    notes = Notes(file.name, purpose)
    kinds = [kind for pattern, kind in UNREADABLE.items() if re.match(pattern, start)]
    if kinds := kinds + ["YAML"] * bool({".yml", ".yaml"} & file.suffixes):
        raise notes.fault(note("other_format", format=kinds[0]))
    if file.head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return Table(_workbook_rows(file, notes), "a workbook", notes)
    if re.match(r"<(\?xml|!DOCTYPE kvtml|kvtml)", start):
        return Table(
            _kvtml_rows(file, notes), "KVTML", notes, Reading("phrase,category,hint", False)
        )
    if ANKI_SETTING.match(start):
        return _anki_table(file, start, notes)
    if file.reading.separator or file.reading.row_separator:
        return None
    return _table_by_look(file, start, notes)


def _table_by_look(file: TextFile, start: str, notes: Notes) -> Table | None:
    """The formats that have no signature, which a plain list might therefore resemble."""
    if re.match(r"WEBVTT|(\d+ *\n)?[\d:.,]+ *--> *\d", start):
        cues = _cues(file, "vtt" if start[0] == "W" else "srt", notes)
        return Table(cues, "subtitles", notes, ONE_COLUMN)
    code = ASIDE.sub("", start).lstrip()
    if re.match(r'\{\s*["}]|\[\s*(["{\]]|\[\s*["\d])', code):
        is_by_line = ".jsonl" in file.suffixes or re.match(r"\{.*\}[^\S\n]*\n\s*\{", code)
        return json_table(file, bool(is_by_line), notes)
    if start[:1].isdecimal() and (".dic" in file.suffixes or re.match(r"\d+\n\S+/\w", start)):
        return Table(_stems(file, notes), "Hunspell stems", notes, ONE_COLUMN)
    if (found := TATOEBA.match(start)) and (file.is_corpus or found[1] == found[2]):
        rows = (Cells(n, text.split("\t")) for n, text in file.lines(notes))  # its quotes are text
        return Table(rows, "a Tatoeba export", notes, Reading("-,-,phrase", header=False))
    return None


def _workbook_rows(file: TextFile, notes: Notes) -> Iterator[Cells]:
    most_bytes = limits.UPLOAD_BYTES if file.upload else sys.maxsize
    program = [sys.executable, "-P", str(Path(__file__).with_name("sheet.py"))]
    try:
        ran = subprocess.run(
            [*program, str(file.most_lines + 1), str(most_bytes)],
            input=file.whole_bytes(WORKBOOK_BYTES),
            capture_output=True,
            check=True,
            timeout=WORKBOOK_SECONDS,
        )
    except subprocess.SubprocessError as error:
        raise notes.fault(note("bad_workbook")) from error
    notes.unit, (sheets, rows) = "row", json.loads(ran.stdout)
    if rows is None:
        raise error_of(note("too_large", name=file.name, mebibytes=most_bytes // MIB))
    file.check_count(len(rows))
    if sheets[1:]:
        notes.add(note("one_sheet", sheets=len(sheets), sheet=sheets[0]))
    return (Cells(number, list(map(cell_of, row))) for number, row in rows)


def _cues(file: TextFile, kind: str, notes: Notes) -> Iterator[Cells]:
    from pysubs2 import SSAFile

    notes.unit, text = "cue", re.sub(r"\n\s*\n", "\n\n", file.whole_text())
    file.check_count(text.count("\n") // 4)
    for number, cue in enumerate(SSAFile.from_string(text, kind, keep_html_tags=True), 1):
        said = re.sub(r"\{[^{}]*\}|(^|(?<=\\N))- ?", "", cue.text).partition(r"\N\N")[0]
        yield Cells(number, [_without_html(re.sub(r"\\[Nnh]", " ", said))])


def _stems(file: TextFile, notes: Notes) -> Iterator[Cells]:
    for number, text in islice(file.lines(notes), 1, None):
        if text[0] not in "#\t/":
            yield Cells(number, re.split(r"[/\t]| \w\w:", text)[:1])


def _kvtml_rows(file: TextFile, notes: Notes) -> Iterator[Cells]:
    from xml.etree.ElementTree import ParseError, fromstring

    data = file.whole_bytes()
    file.check_count(data.count(b"<") // TAGS_A_LINE)
    try:
        if re.search(b"<!(ENTITY|ATTLIST)", data.replace(b"\0", b"")):
            raise ValueError("it declares an entity or a default; none is expanded")
        root = fromstring(data.lstrip())
        if root.tag != "kvtml":
            raise ValueError("it is not a KVTML vocabulary")
    except (ParseError, ValueError, LookupError) as error:
        raise notes.fault(note("bad_document", format="XML", cause=str(error))) from error
    notes.unit, title = "entry", cell_of(root.findtext("information/title") or root.get("title"))
    for number, entry in enumerate(root.findall("entries/entry") + root.findall("e"), 1):
        sides = [(s.text, s.get("r")) for s in entry.findall("o") + entry.findall("t")]  # version 1
        sides += [(s.findtext("text"), s.findtext("comment")) for s in entry.findall("translation")]
        (phrase, comment), (translation, _), *_ = [*sides, ("", ""), ("", "")]
        yield Cells(number, [cell_of(phrase), title, cell_of(comment) or cell_of(translation)])


def _anki_table(file: TextFile, start: str, notes: Notes) -> Table:
    settings = {name: value.strip() for name, value in ANKI_SETTING.findall(start)}
    usual = next((mark for mark in "\t;|" if mark in start), ",")
    separator = file.reading.separator or separator_named(settings.get("separator") or usual)
    roles, labels = _anki_columns(settings)
    plain = str if settings.get("html") == "false" else _without_html

    def cells() -> Iterator[Cells]:
        lines = ((n, text) for n, text in file.lines(notes) if not ANKI_SETTING.match(text))
        rows = (Row(n, LETTER_ENTITY.sub(lambda m: html.unescape(m[0]), text)) for n, text in lines)
        for row in split(rows, separator):
            written = row.texts
            if len(written) > MOST_COLUMNS:  # cleaning each of thousands would take long
                written = [*written[:MOST_COLUMNS], separator.join(written[MOST_COLUMNS:])]
            texts = [plain(ANKI_MARKUP.sub("", text)) for text in written]
            texts += [""] * (max(labels, default=0) + 1 - len(texts))
            if labels:
                texts[labels[0]] = texts[labels[0]] or texts[labels[-1]]
            yield Cells(row.line, texts)

    return Table(cells(), "an Anki export", notes, Reading(",".join(roles), header=False))


def _anki_columns(settings: dict[str, str]) -> tuple[list[str], list[int]]:
    """Each column's role, and the places of the tags and the deck."""
    places = {name: int(v) - 1 for name, v in settings.items() if re.fullmatch(r"[1-9]\d?", v)}
    front, back = islice((n for n in count() if n not in places.values()), 2)
    labels = [places[name] for name in ("tags column", "deck column") if name in places]
    roles = {front: "phrase", back: "hint"} | dict.fromkeys(labels[:1], "category")
    return [roles.get(n, UNUSED) for n in range(max(roles) + 1)], labels


def _without_html(text: str) -> str:
    spaced = re.sub(r"(?i)<(br|div|p|li)\b[^<>]*>", " ", text)
    # The second kind is no character, and could be too long a number for `unescape`.
    return cell_of(html.unescape(re.sub(r"(?i)</?[a-z\d][^<>]*>|&#\d{99,};?", "", spaced)))
