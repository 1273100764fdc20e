from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.errors import InputError
from phrasehang.fiction.bench import bench_games
from phrasehang.fiction.clues import (
    LIES,
    Exchange,
    clue_text,
    false_tiles,
    parse_clue,
    true_clue,
    true_clues,
)
from phrasehang.fiction.game import Fiction
from phrasehang.fiction.librarian import choose_lie
from phrasehang.fiction.words import bundled, codes_of

WORDS = bundled()
secrets, guesses = st.sampled_from(WORDS.secrets), st.sampled_from(WORDS.accepted)
repetitive = st.lists(st.text("abc", min_size=5, max_size=5), min_size=1, max_size=6)


def left(*history, letter=None):
    return [WORDS.accepted[number] for number in WORDS.fitting(letter, history)]


def test_repeated_letters():
    assert clue_text(true_clue("geese", "those")) == "XXXYY"
    assert clue_text(true_clue("added", "dread")) == "~~X~Y"


@given(repetitive, repetitive)
def test_the_table_of_clues_matches_the_plain_rule(tried, held):
    table = true_clues(codes_of(tried), codes_of(held)).tolist()
    assert table == [[true_clue(guess, secret) for secret in held] for guess in tried]


def test_notations():
    assert parse_clue("y~xxx") == parse_clue("🟩🟨⬛\ufe0f⬜⬛") == parse_clue("GY---", "wordle")
    with pytest.raises(InputError, match="--notation wordle"):
        parse_clue("GYXXX")
    assert "crane" in left(Exchange("crank", parse_clue("YYYY~")))


@given(secrets, guesses)
def test_any_lie_keeps_the_secret_and_the_truth_rules_it_out(secret, guess):
    truth = true_clue(guess, secret)
    lies = LIES[truth].ravel().tolist()
    assert len(set(lies)) == 10 and secret not in left(Exchange(guess, truth))
    assert all((secret in left(Exchange(guess, lie))) == (guess != secret) for lie in lies)


@given(secrets, st.integers(0, 99))
def test_the_adversary_leaves_the_most_words(secret, seed):
    game = Fiction(WORDS, secret, secret[0])
    lie = choose_lie("adversarial", game, "aahed", Random(seed))
    sizes = {
        clue: len(left(Exchange("aahed", clue), letter=secret[0]))
        for clue in LIES[true_clue("aahed", secret)].ravel()
    }
    assert sizes[lie] == max(sizes.values())


def test_the_random_librarian_tells_all_ten_lies():
    game, random = Fiction(WORDS, "those", None), Random(0)
    assert len({choose_lie("random", game, "geese", random) for _ in range(200)}) == 10


@pytest.mark.parametrize(("level", "most"), [("random", 3.8), ("adversarial", 4.8)])
def test_the_computer_against_itself(level, most):
    games = list(bench_games(WORDS, 120, level, True, seed=0))
    assert all(game.won for game in games) and sum(game.guesses for game in games) < most * 120
    for game in games:
        assert game.secret in left(*game.table.history, letter=game.table.letter)
        assert game.table.tokens_left >= 0
        for exchange in game.table.history:
            assert len(false_tiles(exchange.clue, true_clue(exchange.guess, game.secret))) == 1


def test_a_person_guesses_and_slips_cost_nothing(cli):
    moves = "cat\nzzzzz\n1\ngeese\n9\n2\n3\n?\nthose\n"
    ran = cli("fiction", "--secret", "those", "--seed", 1, "--json", input=moves)
    assert ran.json["guesses"] == ["geese", "those"]
    for said in (
        "five letters",
        "not in the word list",
        "straight after",
        "count from 1",
        "Best guess",
        "truly XXXYY",
    ):
        assert said in ran.err
    assert cli("stats", "--json").json["standings"][0]["hints"] == 1


def test_a_person_lies(cli):
    moves = "those\ngeese\nXXXYY\nYYXYY\nXXXY\nXXXYX\nthose\n"
    ran = cli("fiction", "--librarian", "person", "--json", input=moves)
    assert ran.json["clues"] == ["XXXYX"]
    assert all(said in ran.err for said in ("the true clue", "2 lies (tiles 1, 2)", "not a clue"))


def test_the_computer_guesses_against_a_person(cli, write):
    ran = cli(
        "fiction",
        "--guesser",
        "computer",
        "--librarian",
        "person",
        "--no-letter",
        "--dictionary",
        write("abcde\nvwxyz\n"),
        "--json",
        input="vwxyz\nXXXX~\n",
    )
    assert ran.json["guesses"] == ["abcde", "vwxyz"]


def test_hint(cli):
    loose = cli("fiction", "hint", "--letter", "t", "geese:XXXYX", "--json").json
    tight = cli("fiction", "hint", "--letter", "t", "geese:XXXYX:5=fiction", "--json").json
    assert {"those"} <= set(tight["candidates"]) < set(loose["candidates"])
    assert tight["challenge"] is None
    assert cli("fiction", "hint", "stare:X~XX~", "--json").json["challenge"] in range(1, 6)
    ran = cli("fiction", "hint", "crane:YYYYX", "fuzzy:XXXX~", "crane:XXXXX")
    assert ran.refused("clue 1 (crane:YYYYX) and clue 3 (crane:XXXXX)") and "clue 2" not in ran.err


def test_the_assistant_names_a_conflict_and_undoes_it(cli):
    ran = cli(input="fiction assist\n\ncrane YYYYX\ncrane XXXXX\nundo\n5=fiction\nstop\nout\n")
    before, after = ran.out.split("they conflict")
    assert (
        "words left" in before and "undo" in after and "5=fiction" in after and "Tokens: 2" in after
    )


def test_bench_plays_every_secret_once(cli, write):
    found = cli(
        "fiction", "bench", "--dictionary", write("\n".join(WORDS.secrets[::40])), "--json"
    ).json
    assert found["games"] == found["wins"] == len(WORDS.secrets[::40])
    assert 1 < found["mean_guesses"] <= found["max_guesses"]


def test_a_streak_is_not_kept_by_leaving_or_grown_with_your_own_secret(cli, terminal):
    cli("fiction", "--secret", "those", input="those\n")
    assert cli("stats", "--json").json["standings"][0]["best_streak"] == 0
    game = terminal("fiction").see("Guess:").type("aahed\r").see("left: 9").see("Guess:")
    game.type("\x04").see("The secret:").exit_status()
    (standing,) = cli("stats", "--json").json["standings"]
    assert (standing["games"], standing["wins"]) == (2, 1)
