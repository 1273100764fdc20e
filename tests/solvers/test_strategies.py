from dataclasses import replace
from random import Random

import pytest

from phrasehang.hangman.board import Board
from phrasehang.hangman.rules import RULES, rules_named
from phrasehang.language.bundled import bundled_words
from phrasehang.language.letters import tidy
from phrasehang.language.wordlist import model_of_words
from phrasehang.solvers.catalogue import PLAIN_STRATEGIES, Solver
from phrasehang.solvers.expert import Expert


def listed(*words):
    return model_of_words(dict.fromkeys(words, 1.0))


@pytest.mark.parametrize("name", PLAIN_STRATEGIES)
@pytest.mark.parametrize("secret", ["Don't stop, Zoë!", "Xqzzyblat's 2nd flurb", "a"])
def test_every_strategy_plays_fresh_letters_to_the_end(name, secret):
    solver = Solver(name, rules_named("phrase", 26))
    game = solver.play(secret)
    assert game.won
    assert [solver.build()(turn.board) for turn in game.turns] == [t.move for t in game.turns]
    assert all(not t.move.is_answer and t.move.text not in t.board.guessed for t in game.turns)


def test_the_strategies_rank_as_described(phrases):
    def misses(name):
        return sum(
            end.misses for end in Solver(name, rules_named("phrase", 26)).play_all(phrases[::3])
        )

    assert misses("expert") < misses("classic") < misses("smart") < misses("alphabet")
    assert misses("expert") < misses("smarter") < misses("smart") < misses("random")


def test_classic_combines_words_finishes_them_and_trusts_frequency():
    classic = Solver("classic", model=listed("ab", "cd", "axe", "fog")).build()
    assert classic(Board("__ ___")) == ("a", False, 0.75)
    assert classic(Board("__ __e")) == ("a", False, 1.0)
    counted = Solver("classic", model=model_of_words({"bat": 1, "cat": 1, "hat": 8}))
    assert counted.build()(Board("_at")) == ("h", False, pytest.approx(0.8))
    assert replace(counted, prior="uniform").build()(Board("_at")).text == "b"


def test_smart_reads_the_letter_before_a_blank():
    assert Solver("smart").build()(Board("q_")).text == "u"


def test_expert_opens_with_the_letter_that_wins_most():
    expert = Solver("expert", rules_named("phrase", 1), listed("abc", "abd", "aef", "egh"))
    assert expert.play("abc").turns[0].move.text == "e"
    assert replace(expert, strategy="greedy").play("abc").turns[0].move.text == "a"


@pytest.mark.parametrize(
    ("pattern", "letter"),
    [
        ("unfl_rbable", "aeiou"),
        ("Gandalf'_ hat", "s"),
        ("the blogging_ phere", "s"),
        ("zorbin_", "g"),
    ],
)
def test_unknown_words_get_sensible_letters(pattern, letter):
    assert Solver().build()(Board(pattern)).text in letter


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@pytest.mark.parametrize("prior", ["natural", "uniform"])
def test_one_policy_cold_warm_shuffled_and_compiled(rules, prior, phrases):
    secrets = [*phrases[::4], *bundled_words("familiar.txt")[::400], "Zorblat's été", "o'clock"]
    solver = Solver("expert", rules, prior=prior)
    games = [solver.play(secret) for secret in secrets]
    assert solver.play_all(secrets) == [game.progress for game in games]
    turns = [turn for game in games for turn in game.turns]
    cold = Expert(solver)
    for turn in Random(0).sample(turns, len(turns)):
        assert cold(turn.board) == turn.move
        cold.believe(turn.board)  # a hint leaves no trace on later moves


@pytest.mark.parametrize(
    "secret",
    [
        "a " * 1000,
        "it is. " * 285,
        "the cat sat on the mat " * 86,
        ("zq" * 32 + " ") * 30,
        "I" * 64,
        "x'" * 31 + "x",
    ],
    ids=range(6),
)
def test_phrases_at_the_limits(secret):
    solver = Solver(rules=rules_named("phrase", 26))
    game = solver.play(secret)
    assert game.won
    for turn in game.turns[:: len(game.turns) // 2 + 1]:
        assert all(
            0 <= chance <= 1 for chance in solver.engine().believe(turn.board).letters.values()
        )


def test_an_alphabet_of_64_letters():
    letters = "abcdefghijklmnopqrstuvwxyzабвгдежзийклмнопрстуфхцчшщъыьэюяѐёђѓєѕ"
    words = [tidy(letters[n : n + 3]) for n in range(62)]
    solver = Solver(rules=rules_named("phrase", 64), model=listed(*words))
    assert len(solver.language.alphabet) == 64
    assert solver.play_all(words) == [solver.play(word).progress for word in words]
    assert all(end.won for end in solver.play_all(words))
