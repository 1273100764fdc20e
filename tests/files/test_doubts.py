"""Lists that no rule can be sure of, and those whose entries are not one to a line, on a pipe."""

import re
import shlex
from pathlib import Path
from random import Random

import pytest

from phrasehang.files.packs import SAME_WORD, read_list, read_pack
from phrasehang.files.reading import Reading, UnclearError, swapped, with_role
from phrasehang.files.wordlist import read_word_counts

CASES = Path(__file__).parent / "cases"
BY_LINES = ("--separator", "newline")


def entries(ran):
    return ["/".join(found.values()).rstrip("/") for found in ran.objects]


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("unknown-header.csv", "Country"),
        ("unknown-script-header.csv", "単語"),
        ("translation-and-sentence.csv", "dog"),
    ],
)
def test_a_pipe_goes_by_the_manual_and_names_the_first_entry(cli, home, name, first):
    ran = cli("packs", CASES / name, "--json")
    assert ran.objects[0]["secret"] == first and f"the first entry is {first!r}" in ran.err
    assert not (home / "lists.json").exists()


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("stray-first-cell.csv", 6, "frugal/Set A/He was ______ with his pay."),
        ("pairs-on-one-line.txt", 4, "Brot//pain"),
        ("words-on-one-line.txt", 12, "walnut"),
        ("cards-of-three-lines.txt", 4, "la mesa/Spanish/Home//table"),
        ("numbered-card-blocks.txt", 3, "Haemoglobin/Biology/What carries oxygen in the blood?"),
    ],
)
def test_each_offer_settles_a_doubt_and_the_first_is_right(cli, name, count, first):
    asked = cli("packs", CASES / name)
    assert asked.refused("Give --")
    offers = re.findall("(?:Give|; or) (--.*?) if ", asked.err)
    found = [entries(cli("packs", CASES / name, *shlex.split(o), "--json")) for o in offers]
    assert len(found) > 1 and (len(found[0]), found[0][0]) == (count, first)


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "comma-in-brackets.csv": [
            "to go (on foot, by car)//ir",
            "to eat//comer",
            "to sleep//dormir",
            "to run (fast, far)//correr",
        ],
        "endings-after-commas.csv": [
            "der Garten, -ä//garden",
            "der Hund, -e//dog",
            "die Katze, -n//cat",
            "das Haus, -ä-er//house",
        ],
        "same-in-both-languages.csv": [
            "el hotel//hotel",
            "el taxi//taxi",
            f"piano//{SAME_WORD}",
            "el perro//dog",
        ],
    }.items(),
)
def test_lists_that_need_no_question(cli, name, expected):
    assert entries(cli("packs", CASES / name, "--json")) == expected


def test_saying_that_it_is_the_same_word_tells_no_answer(write):
    assert read_pack(write("same,same\nowl,Eule"))[0].hint == "The ____ word in both languages"


@pytest.mark.parametrize(
    "text",
    [
        "You can't have your cake and eat it too",
        "The grass is always greener on the other side of the fence",
        "owl\nsaw\nowl\nhen\nfig\nowl",
        "[Birds]\nowl\nhen\n[Tools]\nsaw\naxe\n[Fruit]\nfig\nyam\n[Pets]\ncat\ndog",
        "owl\nhen\njay\n\nsaw\naxe\nawl\n\nfig\nyam\npea\n\ncat\ndog\nrat",
        "1\nowl\n2\nhen\n3\njay\n4\nsaw",
        "Rain on the hill\nand the mill stands still.\n\nSun on the bay\nand we sail away.",
    ],
)
def test_a_plain_list_is_never_asked_about(write, text):
    lines = [line for line in dict.fromkeys(text.split("\n")) if line[:1].isalpha()]
    puzzles = read_pack(write(text), Reading(ask=lambda _: pytest.fail("it asked")))
    assert [puzzle.secret for puzzle in puzzles] == lines


def test_lines_in_twos_are_pointed_out(cli, write):
    cards = write("uno\none\n\ndos\ntwo\n")
    assert "give --separator newline" in cli("packs", cards).err
    assert entries(cli("packs", cards, *BY_LINES, "--json")) == ["uno//one", "dos//two"]


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("owl\nhoots\nat night\n\n\nsaw\ncuts", [*BY_LINES, "--row-separator", "blank"],
         ["owl//hoots at night", "saw//cuts"]),
        ("owl\nhoots\n---\nsaw\ncuts\n---\n", [*BY_LINES, "--row-separator", "---"],
         ["owl//hoots", "saw//cuts"]),
        ("owl\thoots\nat night\n\nsaw\tcuts", ["--row-separator", "blank"],
         ["owl//hoots at night", "saw//cuts"]),
        ("barn owl; saw;\nhen", ["--row-separator", ";"], ["barn owl", "saw", "hen"]),
        ("owl saw\nhen  fig", ["--row-separator", "space"], ["owl", "saw", "hen", "fig"]),
        ("owl:hoots;saw:cuts", ["--row-separator", ";"], ["owl//hoots", "saw//cuts"]),
        ("Word\nClue\nowl\nhoots", [*BY_LINES, "--header"], ["owl//hoots"]),
    ],
)  # fmt: skip
def test_what_stands_between_entries(cli, write, text, flags, expected):
    assert entries(cli("packs", write(text), *flags, "--json")) == expected


def test_separators_that_cannot_work_are_refused(cli, write):
    path = write("owl,hoots")
    assert cli("packs", path, "--row-separator", "").refused("is empty")
    assert cli("packs", path, "--row-separator", ";").refused("';' is not in its first lines")
    assert cli("packs", path, "--row-separator", ",", "--separator", ",").refused("must differ")
    assert cli("packs", write(""), "--row-separator", ";").refused("is empty")


def test_random_cards_come_back_whole():
    draw = Random(1)
    words = ["owl", "barn owl", "é", "I do", "saw", "hen's egg", "up-to-date", "why?"]
    for _ in range(200):
        cards = [(draw.choice(words), f"clue {n}") for n in range(draw.randint(2, 9))]
        within, between = draw.sample(["\t", ",", ";", " - ", "::", "|"], 2)
        within, between = draw.choice([(within, between), (within, "\n\n"), ("\n", between)])
        text = between.join(map(within.join, cards)) + draw.choice(["", between, "\n"])
        named = {"\n": "newline", "\n\n": "blank"}
        reading = Reading(
            "phrase,hint", False, named.get(within, within), named.get(between, between)
        )
        found = read_list(text.encode(), "list", reading).entries
        assert [(each.secret, each.hint) for each in found] == cards, text


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("owl;hen", ["--row-separator", ";"]),
        ("x\nowl\ny\nhen", [*BY_LINES, "--columns", "-,phrase"]),
    ],
)
def test_every_command_takes_the_separators(cli, write, tmp_path, text, flags):
    path, quick = write(text), ("--strategy", "alphabet", "--json")
    assert cli("bench", "--corpus", path, "--jobs", 1, *quick, *flags).json["games"] == 2
    assert cli("bench", "--pack", path, "--jobs", 1, *quick, *flags).json["games"] == 2
    assert cli("study", path, "--json", *flags, input="owl\nhen\n").objects[-1]["won"] == 2
    played = cli("play", "--pack", path, "--opponent", "none", "--json", *flags, input="owl\nhen\n")
    assert played.objects[0]["won"]
    assert "HEN" in cli("hint", "_e_", "--dictionary", path, *flags).out.upper()
    assert cli("train", path, "-o", tmp_path / "model", "--json", *flags).json["words"] == 2
    assert cli("learn", "--file", path, *flags).status == 0
    assert cli("learn", "--list").out.split() == ["owl", "hen"]


def test_no_command_has_one_separator_without_the_other():
    from phrasehang.cli.root import root

    commands = [root, *(root.get_command(None, name) for name in root.list_commands(None))]
    options = [{each.name for each in command.params} for command in commands]
    taking = [names for names in options if names & {"pack", "dictionary", "corpus", "separator"}]
    assert len(taking) > 10 and all({"separator", "row_separator"} <= names for names in taking)


def test_the_prompt_takes_the_separators(cli, write):
    path = write("owl\nhoots;saw\ncuts")
    typed = f"row-separator ;\nseparator newline\npacks {path}\nout\n"
    assert re.search(r"owl +hoots\nsaw +cuts", cli(input=typed).out)


def test_a_word_list_on_one_line(write):
    assert read_word_counts(write("a 9;b 2"), Reading(row_separator=";")) == {"a": 9, "b": 2}


def test_some_column_always_holds_the_phrase():
    assert swapped(["category", "phrase", "hint"]) == ["category", "hint", "phrase"]
    assert swapped(["-", "category", "phrase"]) == ["-", "phrase", "category"]
    for roles in (["phrase", "-"], ["hint", "phrase", "category"], ["-", "-", "phrase"]):
        for column in range(len(roles)):
            for role in ("phrase", "hint", "category", "-"):
                changed = with_role(roles, column, role)
                assert changed[column] == role and changed.count("phrase") == 1


def test_a_page_gets_notes_and_doubts_as_data():
    listing = read_list(b"owl,an owl hoots\n12,twelve\nsaw,cuts", "list", Reading())
    assert (listing.entries[0].hint, listing.puzzles[0].hint) == ("an owl hoots", "an ___ hoots")
    skipped = listing.notes[0]
    assert (skipped.kind, skipped.values["lines"], skipped.values["text"]) == (
        "unplayable",
        [2],
        "12",
    )
    with pytest.raises(UnclearError) as raised:
        read_list(b"owl - hoots\nsaw - cuts", "list", Reading())
    assert (raised.value.doubt.kind, next(iter(raised.value.answers)).kind) == (
        "maybe_separator",
        "clue_follows",
    )


@pytest.mark.parametrize("dash", [" - ", " – ", " — ", " -- "])
def test_one_dash_stands_for_another(write, dash):
    text = f"owl - hoots\nsaw – cuts\nbee — hums\nex-wife (a – b){dash}left"
    with pytest.raises(UnclearError):
        read_pack(write(text))
    pack = read_pack(write(text), Reading("phrase,hint", separator=dash))
    assert [puzzle.hint for puzzle in pack] == ["hoots", "cuts", "hums", "left"]


def test_another_dash_is_text_in_a_row_that_has_the_separator(write):
    pack = read_pack(write("owl - hoots – at night"), Reading("phrase,hint", separator=" - "))
    assert pack[0].hint == "hoots – at night"
