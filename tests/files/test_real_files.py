"""Files as people keep them for their own word games."""

import bz2
import csv
import io
import json
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from phrasehang.errors import InputError
from phrasehang.files.entries import EntryFile, read_prose
from phrasehang.files.packs import Puzzle, read_pack
from phrasehang.files.reading import Reading
from phrasehang.files.wordlist import read_word_counts

CASES = Path(__file__).parent / "cases"
BENCH = ("bench", "--strategy", "alphabet", "--jobs", "1", "--json", "--corpus")


def brief(puzzles):
    return "; ".join("/".join(puzzle).rstrip("/") for puzzle in puzzles)


def prose(source):
    return list(read_prose(EntryFile(source, is_corpus=True)))


def workbook(rows):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.create_sheet().append(["not read"])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "puzzles"),
    {
        "category-named-phrase.csv": "A QUIET LANE/Place; MIND THE STEP/Phrase; GARDEN HOSE/Thing",
        "category-first.csv": "pardal/Aves; coruja/Aves; tucano/Aves; martelo/Ferramentas; "
        "serrote/Ferramentas",
        "half-known-header.csv": "Leek and potato/Soups; French onion/Soups; "
        "Apple crumble/Puddings",
        "foreign-header.csv": "PARDAL/AVE; MARTELO/FERRAMENTA",
        "vocabulary.csv": "el niño/1/the boy; la cigüeña/1/the stork; el año/2/the year; "
        "la ventana/2/the window",
        "translation.csv": "der Reiher/Birds/the heron; schön/Adjectives/beautiful",
        "four-columns.txt": "A WALK IN THE RAIN/Event; LEMON TART/Food & Drink; "
        "QUIET HARBOUR/Place",
        "odd-separator.txt": "under the weather//feeling ill; out of the blue//with no warning",
        "category-prefix.txt": "OLD STONE BRIDGE/PLACE; THE CORNER SHOP/PLACE; GARDEN HOSE/THING; "
        "PAPER LANTERN/THING",
        "comments.txt": "heron; plover; chisel; mallet",
        "categories.json": "heron/Birds; barn owl/Birds; chisel/Tools",
        "anki-guid.txt": "garza/birds/heron; martillo/tools/hammer mallet",
        "anki-html.txt": "garza/birds/heron; martillo/tools/hammer (tool); "
        "sierra fina/tools/fine saw",
    }.items(),
)
def test_a_pack_needs_no_flag_and_says_how_it_was_read(cli, name, puzzles):
    ran = cli("packs", CASES / name, "--json")
    assert brief(found.values() for found in ran.objects) == puzzles
    assert ran.err.count("read as") == 1


@pytest.mark.parametrize(
    ("content", "puzzles"),
    [
        ("UP-TO-DATE\nUP TO DATE\nC++\nC#", "UP-TO-DATE; C++; C#"),
        ("MIND THE STEP,Phrase\nA LANE,Place", "MIND THE STEP/Phrase; A LANE/Place"),
        ("Alien: Covenant\nStar Wars: A New Hope", "Alien: Covenant; Star Wars: A New Hope"),
        ("Birds:\n- heron\n- owl\nTools:\n- saw", "heron/Birds; owl/Birds; saw/Tools"),
        ("Ready, steady, go\nYes, please\nNo, sir", "Ready, steady, go; Yes, please; No, sir"),
        ("Note to self:\nbuy milk\ncall home", "Note to self:; buy milk; call home"),
        ("English,Language\nOwl,Bird", "English/Language; Owl/Bird"),
        ("Fig,Fruit,Sweet\nDog,Pet,Barks\nOak,Tree,Tall",
         "Fig/Fruit/Sweet; Dog/Pet/Barks; Oak/Tree/Tall"),
        ("| Word | Clue |\n|---|---|\n| owl | hoots |", "owl//hoots"),
        ("Hund = the dog\nKatze = the cat", "Hund//the dog; Katze//the cat"),
        ("uno,one;dos,two;tres,three", "uno//one; dos//two; tres//three"),
        ("owl,It hunts at night,Bird\nsaw,It has many teeth,Tool",
         "owl/Bird/It hunts at night; saw/Tool/It has many teeth"),
        ('{"owl": "hoots", "saw": "cuts"}', "owl//hoots; saw//cuts"),
        ('[{"name": "Birds", "words": ["owl", "hen"]}]', "owl/Birds; hen/Birds"),
        ('{"word": "owl"}\n{"word": "saw", "hint": "cuts"}', "owl; saw//cuts"),
        ('<?xml version="1.0" encoding="ISO-8859-2"?><kvtml title="Zoo"><e><o r="slow">żółw</o></e>'
         "</kvtml>".encode("iso-8859-2"), "żółw/Zoo/slow"),
        ('<kvtml><entries><entry><translation id="0"/><translation id="1"><text>no</text>'
         '</translation></entry><entry><translation id="0"><text>ja</text></translation></entry>'
         "</entries></kvtml>", "ja"),
    ],
)  # fmt: skip
def test_other_packs(write, content, puzzles):
    assert brief(read_pack(write(content))) == puzzles


@pytest.mark.parametrize(
    ("name", "flags", "count", "first"),
    [
        ("levels.csv", ["--columns", "categories"], 6, "hen/Easy"),
        ("dashes.txt", ["--separator", " - "], 3, "der Bär//the bear"),
        ("dashes.txt", ["--separator", "none"], 3, "der Bär - the bear"),
        ("one-line.txt", ["--columns", "phrases"], 10, "heron"),
    ],
)
def test_a_doubt_names_the_flag_that_settles_it(cli, name, flags, count, first):
    assert cli("packs", CASES / name).refused(flags[0])
    found = cli("packs", CASES / name, *flags, "--json").objects
    assert (len(found), brief([found[0].values()])) == (count, first)


def test_a_terminal_is_asked(terminal):
    screen = terminal("packs", CASES / "levels.csv").see("ptarmigan").see("Which is it?")
    screen.type("9\r").see("type 1 to 3").type("3\r").see("spokeshave  Hard")
    assert screen.exit_status() == 0


def test_refusals(cli, write):
    assert cli("packs", write("Category,Hint\nBirds,It hoots")).refused("no phrase column")
    assert cli("packs", CASES / "list.yml").refused("YAML")
    assert cli("packs", write("a,b"), "--columns", "-,-,phrase").refused("column 3")
    assert cli("packs", write("a,b"), "--columns", "phrase,tint").refused("'tint'")
    assert cli("packs", write("a,b"), "--encoding", "rot13").refused("not a known encoding")


def test_a_guessed_encoding_is_named(cli):
    polish = CASES / "polish-cp1250.txt"
    told = cli("packs", polish).err
    assert "Windows-1252" in told and "--encoding" in told
    assert cli("packs", polish, "--encoding", "cp1250", "--json").objects[0]["secret"] == "żółw"


def test_an_accent_far_down_settles_the_encoding(write):
    assert prose(write(b"tea\n" * 30_000 + b"caf\xe9\n"))[-1] == "café"


@pytest.mark.parametrize(
    ("name", "counts"),
    {
        "ranks.txt": {"the": 1, "and": 1 / 2, "for": 1 / 3, "you": 1 / 4, "zoo": 1 / 5},
        "count-column.txt": {"the": 900_000, "thy": 700, "tho": 20},
        "two-spellings.txt": {"año": 90_900, "amo": 40_000},
        "hunspell.dic": {"heron": 1, "chisel": 1, "plane": 1},
        "soft-hyphens.txt": {"window": 1, "chimney": 1, "ladder": 1},
    }.items(),
)
def test_word_lists(name, counts):
    assert read_word_counts(CASES / name) == counts


def test_words_in_stray_letters_cost_only_themselves(cli, tmp_path):
    strays = CASES / "stray-letters.txt"
    hinted = cli("hint", "ещ_", "--dictionary", strays)
    assert "ещё" in hinted.out.lower() and "stray letters" in hinted.err
    trained = cli("train", strays, "-o", tmp_path / "model", "--json")
    assert "ё" in trained.json["alphabet"] and "stray letters" in trained.err


def test_corpora():
    six = prose(CASES / "speakers.txt")
    assert (len(six), six[0]) == (6, "The kettle is on.")
    assert prose(CASES / "labelled.csv") == six
    assert prose(CASES / "sentence-export.tsv") == [six[0], six[3], six[5]]
    assert prose(CASES / "subtitles.srt") == ["Where did you leave the ladder?", "Behind the shed."]


def test_tatoebas_quotes_are_text(write):
    assert prose(write('1\teng\t"Go.\n2\teng\tNow!"\n3\teng\t"No."')) == ['"Go.', 'Now!"', '"No."']


@pytest.mark.parametrize("above", [b"tea\n", "café\n".encode()])
def test_an_undecodable_line_costs_only_itself(cli, write, above):
    path = write(above * 3000 + b"a\x81b\n" + "naïve\n".encode())
    ran = cli(*BENCH, path)
    assert (ran.json["games"], ran.json["skipped"]) == (3001, 1) and "line 3001" in ran.err
    assert list(read_word_counts(path)) == [above.decode().strip(), "naïve"]


def test_flags_apply_to_the_file_that_they_fit(cli, write):
    corpus, words = write("x,y\nq,the cat\nz,a cat\n", "corpus.txt"), write("the\ncat\na\n")
    flags = ("--columns", "-,phrase", "--header")
    assert cli(*BENCH, corpus, "--dictionary", words, *flags).json["games"] == 2
    shared = Reading("-,phrase", header=True, is_shared=True)
    assert read_word_counts(write("the,9\ncat,3"), shared) == {"the": 9, "cat": 3}


def test_what_unpacks_too_far_is_refused(cli, write):
    newlines = bz2.compress(b"\n" * (1 << 23)) * 1280
    assert cli("packs", write(newlines)).refused("limit of 128 MiB")
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (65 << 20))
    assert cli("packs", write(packed.getvalue(), "big.xlsx")).refused("limit of 64 MiB")


def test_progress_follows_the_entries_of_a_small_file(write):
    file = EntryFile(write(bz2.compress(b"a cat\n" * 4)), is_corpus=True)
    assert [file.fraction_read for _ in file.entries()] == [0.25, 0.5, 0.75, 1]


HEADER = ("Phrase", "Category", "Hint")


def as_table(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_kvtml(rows):
    entry = "<entry><translation><text>{}</text><comment>{}</comment></translation></entry>"
    entries = "".join(entry.format(escape(phrase), escape(hint)) for phrase, _, hint in rows)
    title = f"<information><title>{rows[0][1]}</title></information>"
    return f"<kvtml>{title}<entries>{entries}</entries></kvtml>"


WRITERS = {
    "csv": lambda rows: as_table([HEADER, *rows], ","),
    "reversed": lambda rows: as_table([row[::-1] for row in [HEADER, *rows]], ";").encode("utf-16"),
    "tsv": lambda rows: as_table([HEADER, *rows], "\t").encode("cp1252"),
    "xlsx": lambda rows: workbook([["Week 3"], [], HEADER, *rows]),
    "json": lambda rows: json.dumps([dict(zip(HEADER, row, strict=True)) for row in rows]),
    "anki": lambda rows: "#separator:tab\n#tags column:2\n" + as_table(rows, "\t"),
    "kvtml": as_kvtml,
}
texts = st.from_regex(r"""[a-zé]{2,6}([,;:]? ["'&]?[a-zñ]{1,6}){0,3}""", fullmatch=True)


@pytest.mark.parametrize("kind", WRITERS)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(pairs=st.lists(st.tuples(texts, texts), min_size=1, max_size=6))
def test_a_random_pack_reads_back(write, kind, pairs):
    rows = [(f"{phrase} {n}", "Things", hint) for n, (phrase, hint) in enumerate(pairs)]
    assert read_pack(write(WRITERS[kind](rows))) == [Puzzle(*row) for row in rows]


def test_a_workbook_is_read_as_any_table_is(write):
    book = write(workbook([["Word", "Count"], ["the", 1200], ["cat", 3]]), "list.xlsx")
    assert read_word_counts(book) == {"the": 1200, "cat": 3}
    assert prose(book) == ["the", "cat"]
    with pytest.raises(InputError, match="damaged"):
        read_pack(write(book.read_bytes()[:-99]))


def test_a_few_nul_bytes_do_not_make_a_file_utf_16(write):
    assert prose(write("one\ncafé\0\0\0\ntwo\nthree\n")) == ["one", "two", "three"]
