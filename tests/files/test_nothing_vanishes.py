"""Random lists in each format: every row comes back whole, or is reported, or the reader asks."""

import csv
import io
import json
import random
import re
from xml.sax.saxutils import escape
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from phrasehang.errors import InputError
from phrasehang.files.headings import is_header
from phrasehang.files.packs import SAME_WORD, read_list
from phrasehang.files.reading import Reading, UnclearError
from phrasehang.hangman.clues import without_answer

WORDS = "si sí a I owl Bär côte côté front back word question English category Frage heron".split()  # noqa: SIM905
JOINS = [" "] * 6 + [", ", "; ", " - ", ": ", " / ", "'", ' "', "-"]


def text(draw):
    words = draw.choices(WORDS, k=draw.choice([1, 1, 1, 2, 3]))
    return words[0] + "".join(draw.choice(JOINS) + word for word in words[1:])


def table(rows, delimiter=","):
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(rows)
    return saved.getvalue()


def xlsx(rows):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(escape(text)) for text in row) for row in rows)
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    with ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{body}</table:table>')
    return saved.getvalue()


def kvtml(rows):
    entry = "<entry><translation><text>{}</text><comment>{}</comment></translation></entry>"
    entries = "".join(entry.format(*map(escape, row)) for row in rows)
    return f"<kvtml><entries>{entries}</entries></kvtml>"


def subtitles(rows):
    cue = "{0}\n00:00:{0:02},000 --> 00:00:{0:02},500\n{1}\n\n"
    return "".join(cue.format(n, phrase) for n, (phrase, _) in enumerate(rows, 1))


# Each format's writer, how many lines stand above its first row, and whether it keeps the clues.
FORMATS = {
    "lines.txt": (lambda rows: "\n".join(phrase for phrase, _ in rows), 0, False),
    "bare.csv": (table, 0, True),
    "bare.txt": (lambda rows: table(rows, "\t"), 0, True),
    "headed.csv": (lambda rows: table([("Word", "Clue"), *rows], ";").encode("utf-16"), 1, True),
    "reversed.csv": (lambda rows: table([("Clue", "Word")] + [r[::-1] for r in rows]), 1, True),
    "markdown.md": (
        lambda rows: "|Word|Clue|\n|---|---|\n" + "".join(f"|{a}|{b}|\n" for a, b in rows), 2, True
    ),
    "anki.txt": (lambda rows: "#separator:tab\n" + table(rows, "\t"), 1, True),
    "list.json": (lambda rows: json.dumps([{"word": a, "clue": b} for a, b in rows]), 0, True),
    "list.jsonl": (
        lambda rows: "\n".join(json.dumps({"word": a, "clue": b}) for a, b in rows), 0, True
    ),
    "list.kvtml": (kvtml, 0, True),
    "film.srt": (subtitles, 0, False),
    "book.xlsx": (lambda rows: xlsx([["Quiz"], [], ("Word", "Clue"), *rows]), 3, True),
    "book.ods": (lambda rows: ods([("Word", "Clue"), *rows]), 1, True),
}  # fmt: skip


@pytest.mark.parametrize("name", FORMATS)
def test_every_row_is_an_entry_or_is_reported(name):
    write, above, has_clues = FORMATS[name]
    draw, lists, asked = random.Random(name), 8 if name.startswith("book") else 300, 0
    for _ in range(lists):
        rows = [(text(draw), text(draw)) for _ in range(draw.choice([1, 2, 3, 6, 12]))]
        rows += draw.sample(rows, draw.randint(0, 1))
        data = saved.encode() if isinstance(saved := write(rows), str) else saved
        try:
            _, layout, notes, puzzles = read_list(data, name, Reading())
        except UnclearError as question:
            asked += 1
            for answer in question.answers.values():
                try:
                    read_list(data, name, answer)
                except InputError as error:  # a header may leave nothing to play
                    assert not isinstance(error, UnclearError)
                    assert answer.header or answer.columns == "categories", (rows, answer.flags)
            continue
        except InputError:
            assert len(set(rows)) == 1 and is_header(rows[0]), rows  # a header, and nothing else
            continue
        if name == "lines.txt" and layout.headings:  # headings, over lines that split alike
            continue
        spans = re.findall(r"(?:line|row|entry|cue) ([\d, ]+)", " ".join(notes))
        reported = set(map(int, re.findall(r"\d+", " ".join(spans))))
        found = {(p.secret, p.category + p.hint) for p in puzzles}
        for line, (phrase, clue) in enumerate(rows, above + 1):
            if name.startswith("bare") and layout.roles[0] != "phrase":  # by a header or repeats
                phrase, clue = clue, phrase
            is_clue = layout.roles.count("hint")  # one that repeats is taken for a category
            is_same = is_clue and not any(map(str.isalpha, without_answer(clue, phrase)))
            shown = without_answer(SAME_WORD if is_same else clue, phrase)
            whole = (phrase, shown if has_clues else "")
            assert whole in found or line in reported, (rows, puzzles, notes)
    assert asked < lists / 2
