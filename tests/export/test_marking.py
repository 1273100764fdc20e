import zlib
from random import Random

import pytest

from phrasehang.export.marking import Marking
from phrasehang.export.results import BASE32, HEADER_SYMBOLS
from phrasehang.teaching.lessons import Entry
from tests.export.handed_in import ELSEWHERE, FIRST, LATER, REVERSED, WORDS


@pytest.fixture
def mark(cli, write):
    def mark(text, *options, words=WORDS):
        return cli("mark", write(words, "words.csv"), *options, input=text)

    return mark


def totals(ran):
    names = "pupil", "puzzles", "solved", "solved_first_time", "games", "lost"
    return [tuple(pupil[name] for name in names) for pupil in ran.objects]


def test_each_game_counts_once_and_is_judged_again(mark):
    assert totals(mark(FIRST + FIRST, "--json")) == [("Zoë", 5, 2, 2, 2, 0)]
    ran = mark(f"{LATER},{FIRST}\n{REVERSED} {ELSEWHERE}", "--json")
    assert totals(ran) == [("=Bo", 10, 1, 1, 1, 0), ("Zoë", 5, 3, 2, 5, 2)]
    played = [(each["clue"], each["games"], each["misses"]) for each in ran.objects[1]["entries"]]
    assert played == [("the boy", 2, 6), ("bank", 1, 3), ("bench", 2, 0)]
    table = mark(LATER).out
    assert "3 of 5" in table and "bench" in table.partition("Most often missed")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "cp1251"])
def test_a_code_is_found_in_any_text(mark, encoding):
    text = f'Dear…\r\n"Code":{FIRST[:30]}=\r\n> {FIRST[30:60].upper()}\xad{FIRST[60:]}thanks'
    assert totals(mark(text.encode(encoding), "--json")) == [("Zoë", 5, 2, 2, 2, 0)]


def test_codes_that_cannot_count_are_named(mark, write):
    ran = mark(f"\n{LATER[:-20]}\nphr2{FIRST[4:]}\n{REVERSED}\nphr1 ab", "--json")
    assert [each["pupil"] for each in ran.objects] == ["=Bo"]
    assert f"line 2: skipped: the code {LATER[:16]}... from Zoë is damaged" in ran.err
    assert "line 3" in ran.err and "newer version" in ran.err and "line 5" in ran.err
    other = mark(LATER, words="Word,Clue\nel niño,the boy\nbanc,bank\ncafé,coffee\nrouge,red\n")
    assert other.status == 2 and "from Zoë is for another list" in other.err
    assert "no result code" in mark("Sorry, I forgot.").err
    assert "mail.txt holds no result code" in mark("", write("Sorry.", "mail.txt")).err


def test_a_code_outlasts_corrections(mark):
    others = "Word,Clue\nnuevo,new\nbanco,a bank\nEl niño.,the child\nel café,a coffee\nroja,red\n"
    assert totals(mark(FIRST, "--json", words=others)) == [("Zoë", 5, 2, 2, 2, 0)]
    ran = mark(LATER, "--json", words=WORDS.replace("el niño", "un niño"))
    assert totals(ran) == [("Zoë", 5, 2, 1, 3, 1)] and "Zoë: left out 1 game" in ran.err


def test_the_table_is_safe_and_replaces_no_other_file(mark, write, tmp_path):
    table, replies = tmp_path / "marks.csv", write(FIRST, "replies.txt")
    assert mark("", "--csv", replies).refused("not a table that mark wrote")
    assert replies.read_text() == FIRST
    for _ in range(2):
        assert mark(REVERSED, "--csv", table).status == 0
    assert table.read_text("utf-8-sig").splitlines()[-1] == "rojo,red,'=Bo,1,0,0,1"


def test_a_changed_code_never_counts_by_accident_or_crashes():
    entries = [Entry(*line.split(",")) for line in WORDS.splitlines()[1:]]
    random, start, causes = Random(1), len("phr1") + HEADER_SYMBOLS, set()
    for _ in range(1500):
        place = random.randrange(start, len(LATER))
        symbol = random.choice(BASE32.replace(LATER[place], ""))
        changed = LATER[:place] + symbol + LATER[place + 1 :]
        assert [each.cause for each in Marking(entries, changed, 2e9).skipped] == ["damaged"]
        crc = zlib.crc32(changed[start:].encode())
        forged = "".join(BASE32[crc >> shift & 31] for shift in range(30, -1, -5))
        marking = Marking(entries, f"phr1{forged}{changed[11:]}", 2e9)
        causes.add(marking.skipped[0].cause if marking.skipped else "counted")
    assert causes >= {"damaged", "counted"}
