"""Files as people keep them for their own word games."""

import bz2
import io
import json
import re
import shlex
import sys
import warnings
from pathlib import Path

import pytest
from openpyxl import Workbook

import phrasehang
from phrasehang.errors import InputError
from phrasehang.files.entries import EntryFile, read_prose
from phrasehang.files.packs import Puzzle, read_list, read_pack
from phrasehang.files.reading import Reading, UnclearError
from phrasehang.files.wordlist import read_word_counts
from phrasehang.language.languages import TABLE
from phrasehang.language.letters import letter_rules

CASES = Path(__file__).parent / "cases"
BENCH = ("bench", "--strategy", "alphabet", "--jobs", "1", "--json", "--corpus")


def brief(puzzles):
    return "; ".join("/".join(puzzle).rstrip("/") for puzzle in puzzles)


def prose(source):
    return list(read_prose(EntryFile(source, purpose="corpus")))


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
        "category-named-phrase.csv": "A QUIET LANE//Place; MIND THE STEP//Phrase; "
        "GARDEN HOSE//Thing",
        "category-first.csv": "pardal/Aves; coruja/Aves; tucano/Aves; martelo/Ferramentas; "
        "serrote/Ferramentas",
        "foreign-header.csv": "PARDAL/AVE; MARTELO/FERRAMENTA",
        "vocabulary.csv": "el niño/1/the boy; la cigüeña/1/the stork; el año/2/the year; "
        "la ventana/2/the window",
        "translation.csv": "der Reiher/Birds/the heron; schön/Adjectives/beautiful",
        "categories.json": "heron/Birds; barn owl/Birds; chisel/Tools",
        "anki-guid.txt": "garza/birds/heron; martillo/tools/hammer mallet",
        "anki-html.txt": "garza/birds/heron; martillo/tools/hammer (tool); "
        "sierra fina/tools/fine saw",
        "opposites.csv": "hot//cold; up//down; big//small; front//back; day//night; wet//dry",
        "language-headings.csv": "pisică//cat; câine//dog; casă//house",
        "translation-heading-ignored.csv": "nauta/1/Seemann; silva/1/Wald; porta/1/Tor; "
        "stella/2/Stern; unda/2/Welle; luna/2/Mond",
        "short-pairs.tsv": "Katze//cat; Hund//dog; Fluss//river; Stadt//city; Fenster//window",
        "unit-headings.csv": "le pain/Unit 1/bread; le lait/Unit 1/milk; le sel/Unit 1/salt; "
        "la pomme/Unit 1/apple; le train/Unit 2/train; la gare/Unit 2/station; "
        "le pont/Unit 2/bridge; la route/Unit 2/road",
        "second-meaning-dropped.csv": "das Schloss//castle; das Schloss//lock; der Zaun//fence; "
        "der Morgen//morning; Arm//The same word in both languages; arm//poor",
        "accent-twins-dropped.csv": "marche//step; marché//market; cote//rating; côte//coast; "
        "côté//side",
        "quizlet-comma-in-definition.txt": "glacier//a river of ice; delta//land at a river mouth; "
        "fjord//a deep, narrow inlet; atoll//a ring of coral; tundra//a cold treeless plain; "
        "mesa//a flat-topped hill",
        "unquoted-comma-in-last-column.csv": "A Wooden Ladder/Thing; A Leaky Bucket/Thing; "
        "Rakes, Spades & Forks/Things; The Potting Shed/Place; A Walled Garden/Place; "
        "Sow The Seeds/Phrase",
        "json-keyed-by-word.json": "la pala//the spade, the shovel; el cubo//the bucket; "
        "la valla//the fence; la semilla//the seed",
        "anki-card-export.txt": "la pala//spade; el cubo//bucket; la valla//fence",
        "anki-cloze.txt": "The capital of France is Paris//x; Star Wars: A New Hope came first//x; "
        "Canberra was founded in spring//x; Madrid is in Spain//x; Rome is in Italy//x",
        "anki-deck.txt": "el perro/Spanish::Animals/dog; el pan/Spanish::Food/bread",
        "hidden-sheet.xlsx": "heron/Birds/A wader; chisel/Tools/Sharp; walnut/Nuts/Brainy",
        "strict.xlsx": "heron/Birds/A wader; chisel/Tools/Sharp; walnut/Nuts/Brainy",
        "merged-cells.xlsx": "heron/Birds; robin/Birds; wren/Birds; chisel/Tools; hammer/Tools",
        "line-breaks.xlsx": "Great Barrier Reef//Off Queensland; heron//a wader",
        "dates-and-errors.xlsx": "Bastille Day//1989-07-14; True//bool; heron; half//0.5",
        "styled.srt": "Hello there; Bold words; One two",
        "entities.vtt": "The ferry is late; Café au lait",
        "cp1250-sample-looks-right.txt": "Dom – to nie tylko dach; Mały kot śpi na łóżku; "
        "Żaba skacze przez łąkę; Piękna pogoda na ryby",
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
        ("Question, answer\nowl\nsaw", "Question, answer; owl; saw"),
        ("si\nsí\nSi", "si; sí"),
        ("Birds:\n- heron\n- owl\nTools:\n- saw", "heron/Birds; owl/Birds; saw/Tools"),
        ("buy milk\ncall home\nNote to self:", "buy milk; call home; Note to self:"),
        ("Unit 1,,\nowl,Eule,\nUnit 2,,\nsaw,Säge,", "owl/Unit 1/Eule; saw/Unit 2/Säge"),
        ("cat,Katze,Pets\ndog,Hund,Pets", "cat/Pets/Katze; dog/Pets/Hund"),
        ("Word,Sentence\nowl,The owl hoots.", "owl//The ___ hoots."),
        ("Spanish word,English meaning\nel pan,bread", "el pan//bread"),
        ("1,uno,one\n2,dos,two", "uno//one; dos//two"),
        ("#html:true\nStra&szlig;e;street\nHund;dog", "Straße//street; Hund//dog"),
        ('{"Easy": {"Birds": ["hen"]}, "Hard": {"Birds": ["owl"]}}', "hen/Birds; owl/Birds"),
        ('{"word": "Wort", "owl": "Eule"}', "word//Wort; owl//Eule"),
        ('{"1": {"word": "owl"}, "2": {"word": "saw"}}', "owl; saw"),
        ('[{"spanish": "perro", "english": ["dog", "hound"]}]', "perro//dog, hound"),
        ('```json\n// mine\n[{"word": "owl", "hint": "a //b"}]\n```', "owl//a //b"),
        (json.dumps(["owl"] * 20_000), "owl"),
        ("привет".encode("cp1251"), "привет"),
        ("Fig,Fruit,Sweet\nDog,Pet,Barks\nOak,Tree,Tall",
         "Fig/Fruit/Sweet; Dog/Pet/Barks; Oak/Tree/Tall"),
        ("| Word | Clue |\n|---|---|\n| owl | hoots |", "owl//hoots"),
        ("Hund = the dog\nKatze = the cat", "Hund//the dog; Katze//the cat"),
        ("uno,one;dos,two;tres,three", "uno//one; dos//two; tres//three"),
        ('{"owl": "hoots", "saw": "cuts"}', "owl//hoots; saw//cuts"),
        ('[{"name": "Birds", "words": ["owl", "hen"]}]', "owl/Birds; hen/Birds"),
        ('{"word": "owl"}\n{"word": "saw", "hint": "cuts"}', "owl; saw//cuts"),
        ('<?xml version="1.0" encoding="ISO-8859-2"?><kvtml title="Zoo"><e><o r="slow">żółw</o></e>'
         "</kvtml>".encode("iso-8859-2"), "żółw/Zoo/slow"),
        ('<kvtml><entries><entry><translation id="0"/><translation id="1"><text>no</text>'
         '</translation></entry><entry><translation id="0"><text>ja</text></translation></entry>'
         "</entries></kvtml>", "ja"),
    ],
    ids=lambda value: ascii(value[:20]),
)  # fmt: skip
def test_other_packs(write, content, puzzles):
    assert brief(read_pack(write(content))) == puzzles


@pytest.mark.parametrize(
    ("name", "flags", "count", "first"),
    [
        ("levels.csv", "--columns categories", 6, "hen/Easy"),
        ("half-known-header.csv", "--header", 3, "Leek and potato/Soups"),
        ("heading-word-first.csv", "--no-header", 6, "Frage//question"),
        ("dashes.txt", '--separator " - " --columns phrase,hint', 3, "der Bär//the bear"),
        ("dates.txt", '--separator "none"', 4, "July 4, 1776"),
        ("places.txt", '--separator "none"', 6, "Austin, Texas"),
        ("one-line.txt", '--separator "," --columns phrases', 10, "heron"),
        ("category-prefix.txt", '--separator ":" --columns category,phrase', 4,
         "OLD STONE BRIDGE/PLACE"),
        ("odd-separator.txt", '--separator "/////" --columns phrase,hint', 2,
         "under the weather//feeling ill"),
        ("wide-vocabulary.csv", "--columns phrase,hint,-,-,category", 12, "Apfel/Essen/mela"),
        ("gap-sentences.txt", "--columns phrase,hint", 10, "borrow//May I ______ your pen?"),
        ("example-sentence-as-clue.tsv", "--columns -,phrase,hint", 6,
         "der Zaun//___ ____ ist neu gestrichen."),
    ],
)  # fmt: skip
def test_a_doubt_names_the_flags_that_settle_it(cli, name, flags, count, first):
    assert cli("packs", CASES / name).refused(f"{flags} if ")
    found = cli("packs", CASES / name, *shlex.split(flags), "--json").objects
    assert (len(found), brief([found[0].values()])) == (count, first)


def test_a_row_further_down_is_never_the_header():
    lines = (CASES / "heading-words-inside.txt").read_text().splitlines()
    assert [p.secret for p in read_pack(CASES / "heading-words-inside.txt")] == lines
    assert len(read_pack(CASES / "heading-word-first.csv", Reading("phrase,hint"))) == 6


def test_each_of_our_languages_is_a_heading(write):
    for language in TABLE:
        if language.code != "en":
            pack = write(f"{language.name},English\nabc,cat")
            assert read_pack(pack) == [Puzzle("abc", "", "cat")]


def test_the_rest_of_a_definition_is_reported(cli):
    ran = cli("packs", CASES / "quizlet-multiline.txt", "--json")
    assert len(ran.objects) == 6 and re.findall(r"line (\d): '- ", ran.err) == ["2", "4", "7"]


def test_lines_in_pairs(cli, write):
    pairs = ("--separator", "newline", "--json")
    ran = cli("packs", CASES / "word-then-translation-lines.txt", *pairs)
    assert len(ran.objects) == 6 and "line 1: 'Garden words'" in ran.err
    assert brief([ran.objects[0].values()]) == "la pelle//the spade"
    assert cli("packs", write("Title\nuno\none"), *pairs).refused("line 3: it has no partner")


def test_what_is_left_out_is_named_and_no_answer_is_told(cli, write):
    pack = write("Quiz\n# mine\nWord,Hint,Plural\nowl,hoots,owls\nOwl,hoots\n" + "1,one\n" * 7)
    told = cli("packs", pack).err
    assert "line 1: taken as a title" in told and "line 2: taken as a comment" in told
    assert "line 5: merged" in told and "line 11, 12 (2 in all): also skipped" in told
    assert "column 'Plural' is not used" in told and "owl" not in told.lower()


def test_python_is_warned(write):
    with pytest.warns(UserWarning, match="line 2: the phrase '12' has no letters"):
        assert phrasehang.pack(write("owl\n12\n")) == ["owl"]
    with warnings.catch_warnings(action="error"):
        assert phrasehang.pack(str(write("owl\n"))) == ["owl"]


def test_an_upload_opens_no_file_and_can_be_overruled(write):
    name, data = str(write("not read")), b"Word,Clue\nowl,hoots\n"
    _, layout, notes, puzzles = read_list(data, name, Reading())
    assert (puzzles, layout.headings) == ([Puzzle("owl", "", "hoots")], ["Word", "Clue"])
    assert "line 1: taken as a header" in notes[-1]
    swapped = read_list(data, "-", Reading("hint,phrase", header=False))
    assert brief(swapped.puzzles) == "Clue//Word; hoots//owl"
    with pytest.raises(UnclearError) as raised:
        read_list(b"owl - hoots", name, Reading())
    assert raised.value.rows == [["owl", "hoots"]]


def test_refusals(cli, write):
    assert cli("packs", write("Category,Hint\nBirds,It hoots"), "--header").refused(
        "no phrase column"
    )
    assert cli("packs", CASES / "list.yml").refused("YAML")
    assert cli("packs", write("a,b"), "--columns", "-,-,phrase").refused("no phrase column")
    assert cli("packs", write("a,b"), "--columns", "phrase,tint").refused("'tint'")
    assert cli("packs", write("a,b"), "--encoding", "rot13").refused("not a known encoding")


def test_a_guessed_encoding_is_named_with_its_most_telling_line(cli, write):
    mixed = write(b"caf\xe9\n" + "tea\nżółw\n".encode())
    ran = cli("packs", mixed, "--json")
    assert repr(ran.objects[2]["secret"]) in ran.err and "--encoding" in ran.err
    koi8 = write("привет".encode("koi8-r"))
    assert cli("packs", koi8, "--encoding", "koi8-r", "--json").json["secret"] == "привет"


def test_a_language_narrows_the_encodings(write):
    turkish = write("çay\nağaç\nkış".encode("cp1254"))
    assert brief(read_pack(turkish, Reading(letters=letter_rules("tr")))) == "çay; ağaç; kış"


@pytest.mark.parametrize(
    ("text", "encoding", "stems"),
    [
        ("2 # by us\n-årig/24,10\nblåbær/5", "utf-8", ["årig", "blåbær"]),
        ("3\n06\n€10-biljet/Ze\nfiets/Zb", "utf-8", ["biljet", "fiets"]),
        ("3\nksiążka/M\nśnieg\nźrebię", "iso8859-2", ["książka", "śnieg", "źrebię"]),
        ("3\nΆρης\nθάλασσα\nουρανός", "iso8859-7", ["άρης", "θάλασσα", "ουρανός"]),
    ],
)
def test_hunspell(write, text, encoding, stems):
    assert list(read_word_counts(write(text.encode(encoding), "words.dic"))) == stems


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


def test_a_line_that_cannot_be_decoded_costs_only_itself(cli, write):
    path = write("café\n".encode() + b"a\x81b\n" + "naïve\n".encode())
    ran = cli(*BENCH, path, "--encoding", "utf-8")
    assert (ran.json["games"], ran.json["skipped"]) == (2, 1) and "line 2" in ran.err


def test_flags_apply_to_the_file_that_they_fit(cli, write):
    corpus, words = write("x,y\nq,the cat\nz,a cat\n", "corpus.txt"), write("the\ncat\na\n")
    flags = ("--columns", "-,phrase", "--header")
    assert cli(*BENCH, corpus, "--dictionary", words, *flags).json["games"] == 2
    shared = Reading("-,phrase", header=True, is_shared=True)
    assert read_word_counts(write("the,9\ncat,3"), shared) == {"the": 9, "cat": 3}


def test_what_unpacks_too_far_is_refused(cli, write):
    newlines = bz2.compress(b"\n" * (1 << 23)) * 1280
    assert cli("packs", write(newlines)).refused("limit of 128 MiB")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps the reader's memory")
def test_a_small_workbook_that_needs_gigabytes_is_refused(cli, write):
    book, saved = Workbook(), io.BytesIO()
    book.active["A1"] = book.active["ZZ1000000"] = "owl"
    book.save(saved)
    assert cli("packs", write(saved.getvalue(), "wide.xlsx")).refused("memory limit")


def test_a_corpus_is_streamed(write):
    file = EntryFile(write(b"a cat sat\n" * 1_000_000), purpose="corpus")
    assert next(file.entries()).text == "a cat sat" and len(file.head) < file.size / 2


def test_progress_follows_the_entries_of_a_small_file(write):
    file = EntryFile(write(bz2.compress(b"a cat\n" * 4)), purpose="corpus")
    assert [file.fraction_read for _ in file.entries()] == [0.25, 0.5, 0.75, 1]


def test_a_workbook_is_read_as_any_table_is(write):
    book = write(workbook([["Word", "Count"], ["the", 1200], ["cat", 3]]), "list.xlsx")
    assert read_word_counts(book) == {"the": 1200, "cat": 3}
    assert prose(book) == ["the", "cat"]
    with pytest.raises(InputError, match="damaged"):
        read_pack(write(book.read_bytes()[:-99]))


def test_a_workbooks_cover_is_not_its_list(write):
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["owl"])
    book.create_sheet("Read me", 0).append(["Exported today"])
    book.save(saved)
    assert brief(read_pack(write(saved.getvalue()))) == "owl"


def test_a_few_nul_bytes_do_not_make_a_file_utf_16(write):
    assert prose(write("one\ncafé\0\0\0\ntwo\nthree\n")) == ["one", "two", "three"]


def test_clues_need_not_be_in_the_lists_language(cli):
    ran = cli("packs", CASES / "russian-clues-cp1251.csv", "--language", "es", "--json")
    assert ran.objects[0]["hint"] == "собака"
