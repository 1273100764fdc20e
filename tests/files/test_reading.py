import bz2
import gzip
import lzma
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from phrasehang import limits
from phrasehang.errors import InputError
from phrasehang.files import textfile
from phrasehang.files.notes import Notes
from phrasehang.files.packs import Puzzle, read_pack
from phrasehang.files.reading import AS_FOUND
from phrasehang.files.wordlist import read_word_counts

LIST = "café\ndon't\nzebra\n"
reusing_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.mark.parametrize(
    "saved",
    [
        LIST.encode("utf-8-sig"),
        LIST.encode("utf-16"),
        LIST.encode("utf-16-le"),
        LIST.encode("utf-16-be"),
        LIST.replace("'", "’").encode("cp1252"),
        LIST.replace("\n", "\r\n").strip(),
        LIST.replace("\n", "\r"),
        "\n  Café \n\n\tDON’T\nzebra\xa0\nZebra\n\n",
        unicodedata.normalize("NFD", LIST),
        "# my words\n1. café\n2. don't\n3. zebra\n",
        "\x1b[01;31m\x1b[Kcaf\x1b[m\x1b[Ké\ndon't\n\x1b[1mzebra\x1b[0m\n\x1b[0m\n",
        gzip.compress(LIST.encode("utf-16")),
        bz2.compress(LIST.encode()),
        lzma.compress(LIST.encode()),
    ],
    ids=range(14),
)
def test_a_list_reads_the_same_however_it_was_saved(saved, write):
    assert read_word_counts(write(saved)) == {"café": 1, "don't": 1, "zebra": 1}


@pytest.mark.parametrize(
    "table",
    [
        "the 1200\ncat 3\n",
        "word count\nthe 1200\ncat 3\n",
        "   1200 the\n      3 cat\n",
        "the,1200\ncat,3\ncat,3\n",
        'Word,Count\nthe,"1,200"\ncat,3\n',
        "My counts\n\ncount;word\n1200;the\n3,0;cat\n",
        "the\t1,200\ncat\t3\n",
        "the, 1200\ncat, 3\n",
        "```csv\nthe,1200\ncat,3\n```\n",
        "the,200\ncat,3\nthe,1000\n",
        "word,count\nthe,1200\ncat,3\nTotal,1203\n",
    ],
)
def test_counts(table, write):
    assert read_word_counts(write(table)) == {"the": 1200, "cat": 3}


@pytest.mark.parametrize(
    "table",
    [
        'Ice cream,Food,"Cold, sweet"\n"Yes, please",Remark,\n',
        "Ice cream;Food;Cold, sweet\nYes, please;Remark\n",
        "Ice cream\tFood\tCold, sweet\nYes, please\tRemark\n",
        'Quiz night,,\n,,\nHint,Phrase,Category\n"Cold,\nsweet",Ice cream,Food\n,"Yes, '
        'please",Remark\n',
        "Quiz night\nIce cream;Food;Cold, sweet\nYes, please;Remark;\n",
        "No.;Phrase;Category;Hint\n1;Ice cream;Food;Cold, sweet\n2;Yes, please;Remark;\n",
    ],
)
def test_tables(table, write):
    assert read_pack(write(table)) == [
        Puzzle("Ice cream", "Food", "Cold, sweet"),
        Puzzle("Yes, please", "Remark"),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["Hello, world", "Good morning", "Good night"],
        ["It costs 1,000 euros", "I came; I saw"],
        ['"Well," he said, "no."', '"Go', 'on"'],
        ["word", "phrase"],
    ],
)
def test_prose_is_not_a_table(lines, write):
    assert [puzzle.secret for puzzle in read_pack(write("\n".join(lines)))] == lines


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n \n", "is empty"),
        (bytes(range(256)) * 9, "line 1: this is not text"),
        (b"PK\x03\x04rest", "Excel"),
        (b"c\x81t\n", "line 1: .*--encoding"),
        (gzip.compress(b"cat\n" * 99)[:-9], "cut short"),
        ("cat 3\ndog\n", "line 2: the count ''"),
        ("word,count\ncat,many\n", "line 2: the count 'many'"),
        ("word,count\ncat,-1\n", "line 2: the count '-1'"),
        ("cat\n" + "a" * 65, "line 2: .*the limit is 64"),
        (gzip.compress(b"a" * (1 << 24)), "line 1: .*64 KiB"),
        ("the;1.200\ncat;3\n", "line 1: the point could mark a fraction"),
        ("123\n", "line 1: '123' is not a word"),
    ],
    ids=range(12),
)
def test_a_fault_names_the_file_and_the_cause(content, cause, write):
    with pytest.raises(InputError, match=f"file.txt.*{cause}"):
        read_word_counts(write(content))


def test_the_limit_on_entries(cli, write, monkeypatch):
    monkeypatch.setattr(limits, "LIST_ENTRIES", 2)
    assert len(read_pack(write("a b\n \n\nb\n"))) == 2
    assert cli("packs", write("a\nb\nc")).refused("the limit is 2 entries")
    assert cli("packs", "-", input="a\nb\nc").refused("too many lines: the limit is 2 entries")
    assert cli("packs", write('["a", "b", "c"]')).refused("entry 3: the limit is 2 entries")


def test_a_corpus_skips_a_long_line_but_not_an_endless_one(cli, write, monkeypatch):
    corpus = write(gzip.compress(b"cat\n" + b"a " * 300_000 + b"\n123\ndog\n"))
    ran = cli("bench", "--corpus", corpus, "--strategy", "alphabet", "--json")
    assert (ran.json["games"], ran.json["skipped"]) == (2, 2) and "line 2" in ran.err
    monkeypatch.setattr(textfile, "ENDLESS_BYTES", 1 << 20)
    endless = write(gzip.compress(b"a " * (1 << 20)))
    assert cli("bench", "--corpus", endless, "--strategy", "alphabet").refused("no end in sight")


KVTML = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE kvtml PUBLIC "kvtml2.dtd" "kvtml2.dtd"{}>
<kvtml><information><title>Tiere</title><comment>no</comment></information><entries>
<entry id="0"><translation id="0"><text>Bär</text><comment>braun &amp; groß</comment></translation>
</entry></entries></kvtml>"""


def test_kvtml(write):
    assert read_pack(write(KVTML.format(""))) == [Puzzle("Bär", "Tiere", "braun & groß")]
    assert read_pack(write("<kvtml><e><o>møbel</o><t>chair</t></e></kvtml>")) == [
        Puzzle("møbel", "", "chair")
    ]
    with pytest.raises(InputError, match="entity"):
        read_pack(write(KVTML.format(' [<!ENTITY a "aaaa">]')))
    with pytest.raises(InputError, match="bad XML"):
        read_pack(write(KVTML.format("")[:-9]))


@reusing_files
@given(
    st.lists(st.text("abé ,;\"'", max_size=9), min_size=1, max_size=9),
    st.sampled_from(["\n", "\r", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.integers(16, 24),
)
def test_lines_survive_any_ending_encoding_and_block_size(
    write, monkeypatch, lines, ending, encoding, block
):
    monkeypatch.setattr(textfile, "BLOCK_BYTES", block)
    lines = [f"x{line}".strip() for line in lines]
    file = textfile.TextFile(write((ending.join(lines) + ending).encode(encoding)), AS_FOUND)
    assert list(file.lines(Notes(file.name))) == list(enumerate(lines, 1))


@reusing_files
@given(
    st.binary(max_size=40) | st.text('ab1 ,;\t"\n.-', max_size=40),
    st.sampled_from(["f.txt", "f.csv"]),
)
@pytest.mark.parametrize("read", [read_pack, read_word_counts])
def test_any_file_reads_or_is_refused_in_one_line(write, read, content, name):
    try:
        assert read(write(content, name))
    except InputError as error:
        assert name in str(error) and "\n" not in str(error)
