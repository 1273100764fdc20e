import csv
from datetime import UTC, datetime, timedelta

import pytest

from phrasehang.records.games import Record
from phrasehang.records.store import Records, records_path

VOCABULARY = """Spanish;English;Unit
el niño;the boy;1
la cigüeña;the stork;1
el año;the year;2
la ventana;the window;2
"""
MOVES = "el niño\n!\ne\nl\na\nñ\no\nz\n!\n"


@pytest.fixture
def words(write):
    return write(VOCABULARY, "words.csv")


def test_each_entry_is_played_once_and_summed_up(cli, words):
    ran = cli("study", words, "--json", input=MOVES)
    *games, summary = ran.objects
    assert [game["won"] for game in games] == [True, False, True, False]
    assert summary == {"played": 4, "won": 2, "missed": ["la cigüeña", "la ventana"]}
    assert "Clue: the boy" in ran.err and games[0]["solver"] is None


def test_missed_takes_those_whose_last_game_this_player_lost(cli, words):
    def missed(*options, moves):
        return cli("study", words, "--missed", "--json", *options, input=moves).objects[-1]

    cli("study", words, input=MOVES)
    assert missed("--player", "Ada", moves="!\n")["played"] == 0
    assert missed(moves="la cigüeña\n!\n") == {"played": 2, "won": 1, "missed": ["la ventana"]}
    assert missed(moves="!\n!\n")["played"] == 1


def test_a_category_and_an_early_end(cli, words):
    summary = cli("study", words, "--category", 2, "--json", input="!\n").objects[-1]
    assert summary == {"played": 1, "won": 0, "missed": ["el año"]}
    refusal = cli("study", words, "--category", 3)
    assert refusal.status == 2 and "the list has '1', '2'" in refusal.err


def test_shuffle_keeps_the_entries(cli, words):
    ran = cli("study", words, "--shuffle", "--seed", 1, "--json", input="!\n" * 4)
    listed = [line.partition(";")[0] for line in VOCABULARY.splitlines()[1:]]
    missed = ran.objects[-1]["missed"]
    assert missed != listed and sorted(missed) == sorted(listed)


def test_the_prompt_offers_the_missed_ones_again(terminal, words):
    screen = terminal().see("out leave").type("category 1\r").see("category: 1")
    screen.type(f"study {words}\r").see("Study: 1 of 2").see("Clue: the boy")
    screen.type("!!").see("Enter next").type("\r").see("the stork").type("\rla cigüeña\r")
    screen.see("Enter sum up").type("\r").see("1 of 2 right").see("1 missed entry again")
    screen.type("\r").see("Study: 1 of 1").type("\rel niño\r").see("You won").type("\r")
    screen.see("1 of 1 right")


def test_stats_by_puzzle_and_a_csv_whose_cells_stay_text(cli, write, tmp_path):
    words, table = write("=SUM(a)\ncafé\n"), tmp_path / "class.csv"
    for moves in ("!\ncafe\n", "suma\ncafe\n"):
        cli("study", words, "--player", "@Ada", input=moves)
    assert cli("stats", "--by", "puzzle", "--csv", table, "--json").json["puzzles"] == [
        {"phrase": "=SUM(a)", "player": "@Ada", "games": 2, "wins": 1},
        {"phrase": "café", "player": "@Ada", "games": 2, "wins": 2},
    ]
    assert list(csv.reader(table.read_text(encoding="utf-8").splitlines())) == [
        ["phrase", "player", "games", "wins"],
        ["'=SUM(a)", "'@Ada", "2", "1"],
        ["café", "'@Ada", "2", "2"],
    ]
    assert "=SUM(a)" in cli(input="stats puzzle\n").out
    assert cli("stats", "--by", "puzzle", "--csv", records_path()).refused("also an input")


@pytest.mark.parametrize(
    ("entry", "blanks", "answers"),
    [
        ("cheval (m.)", "______ (m.)", ["cheval", "cheval (m.)", "cheval (m)"]),
        ("(to) run [fast]", "(to) ___ [fast]", ["run", "to run", "to run fast"]),
        ("(el/la) dentista", "(el/la) ________", ["dentista", "la dentista", "El dentista"]),
        ("un(e) ami(e)", "__(e) ___(e)", ["un ami", "une amie"]),
        ("sheep (pl. sheep)", "_____ (pl. _____)", ["sheep"]),
        ("der Lehrer (die Lehrerin)", "___ ______ (die ______in)", ["der Lehrer"]),
        ("der Garten, -ä", "___ ______, -ä", ["der Garten", "der Garten, -ä"]),
        ("der Hund, ¨-e", "___ ____, ¨-e", ["der Hund"]),
        ("el coche / el carro", "__ _____ / __ _____", ["el coche", "el carro"]),
        ("el/la dentista", "__/__ ________", ["el dentista", "la dentista", "el/la dentista"]),
        ("el / la dentista", "__ / __ ________", ["el dentista", "la dentista"]),
        ("sofa / the couch", "____ / ___ _____", ["sofa", "the couch"]),
        ("alto/a", "____/a", ["alto", "alta"]),
        ("el profesor/-a", "__ ________/-a", ["el profesor"]),
        ("(nothing else)", "(_______ ____)", ["nothing else"]),
    ],
)
def test_notes_show_and_any_alternative_is_right(cli, write, entry, blanks, answers):
    path = write(f"phrase\thint\n{entry}\tzzz\n", "words.tsv")
    by_letters = "\n".join(dict.fromkeys(answers[0].replace(" ", "")))
    for moves in (*answers, by_letters):
        ran = cli("study", path, "--json", input=f"{moves}\n")
        game = ran.objects[0]
        assert (game["phrase"], game["won"], game["misses"]) == (entry, True, 0), moves
        assert f"  {blanks}\n" in ran.err


@pytest.mark.parametrize("entry", ["el/la dentista", "(el/la) dentista"])
def test_half_an_alternative_is_not_right_and_a_wrong_one_costs_a_try(cli, write, entry):
    path = write(f"phrase\thint\n{entry}\tzzz\n", "words.tsv")
    game = cli("study", path, "--json", input="el\nla\nla pianista\nla dentista\n").objects[0]
    assert (game["won"], game["misses"]) == (True, 1)


def test_a_list_with_no_clues_says_how_to_pair_its_lines(cli, write, words):
    assert "--separator newline" in cli("study", write("perro\ndog\n")).out
    assert "no clues" not in cli("study", words).out


def test_due_takes_new_lost_and_stale_entries(cli, words):
    def due(player):
        ran = cli("study", words, "--due", "--player", player, "--json", input="!\n" * 4)
        return ran.objects[-1]["missed"]

    def won(phrase, *days_ago):
        for days in days_ago:
            when = f"{datetime.now(UTC) - timedelta(days):%Y-%m-%d %H:%M:%S}"
            Records().add(Record("study", "Ada", True, 0, phrase=phrase, finished=when))

    cli("study", words, input=MOVES)
    assert due("you") == ["la cigüeña", "la ventana"]
    won("el niño", 8)
    won("el año", 60, 57, 40, 8)  # as long ago, but learnt far better
    won("la ventana", 0)
    assert due("Ada") == ["el niño", "la cigüeña"]
    won("el niño", 0), won("la cigüeña", 0)
    assert "Nothing is due" in cli("study", words, "--due", "--player", "Ada").out


def test_stats_by_game_has_a_row_for_each(cli, write, tmp_path):
    table = tmp_path / "games.csv"
    cli("study", write("=SUM(a)\ncafé\n", "unit.txt"), "--player", "Ada", input="!\nz\ncafe\n")
    assert "unit.txt" in cli("stats", "--by", "game", "--csv", table).out
    heading, *rows = csv.reader(table.read_text(encoding="utf-8").splitlines())
    assert heading == ["date", "player", "list", "phrase", "won", "misses", "hints"]
    assert [row[1:] for row in rows] == [
        ["Ada", "unit.txt", "'=SUM(a)", "0", "6", "0"],
        ["Ada", "unit.txt", "café", "1", "1", "0"],
    ]
    assert abs(datetime.fromisoformat(rows[0][0]) - datetime.now()) < timedelta(minutes=5)
