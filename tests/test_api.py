import json

import pytest

import phrasehang


def test_a_strategy_of_your_own_sees_only_boards_and_runs_on_workers():
    def backwards(board):
        assert isinstance(board, phrasehang.Board)
        return next(letter for letter in "zyxwv" if letter not in board.guessed)

    summary = phrasehang.benchmark(["xyz", "abc"] * 300, strategy=backwards, jobs=2)
    assert (summary.games, summary.wins, summary.mean_misses) == (600, 300, 1.5)


def test_a_dictionary_replaces_english(write):
    model = phrasehang.load_dictionary(write("cat 3\ncot 1\n"))
    advice = phrasehang.advise("c_t", model=model)
    assert [(w.word, round(w.chance, 2)) for w in advice.words[0]] == [("cat", 0.75), ("cot", 0.25)]


def test_arguments_mean_what_the_caller_plainly_meant(write):
    words = phrasehang.load_dictionary(write("cat 3\ncot 1\n"))
    path = write(words.stored, "x.model")
    assert phrasehang.solve("cot", model=str(path)) == phrasehang.solve("cot", model=words)
    assert phrasehang.advise("c_t", ["a", "e"], model=path).guess == "o"
    bot = write("def guess(board): return 'cot'", "answers.py")
    assert phrasehang.solve("cot", strategy=bot).guesses == ["cot"]


@pytest.mark.parametrize("rules", ["phrase", "nerdery"])
def test_forfeits_are_counted_and_explained(rules):
    summary = phrasehang.benchmark(["cat", "dog"], strategy=lambda board: None, rules=rules)
    assert (summary.forfeits, summary.first_bad_move) == (2, "None, in the game on 'cat'")


def test_an_exception_in_a_worker_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        phrasehang.benchmark(["cat"] * 60, strategy=lambda board: 1 / 0, jobs=2)


@pytest.mark.parametrize("name", ["natural", "random"])
def test_generate_gives_the_phrases_that_bench_plays(cli, tmp_path, name):
    results = tmp_path / "games.jsonl"
    options = ["--games", 280, "--seed", 5, "--strategy", "alphabet", "--results", results]
    assert cli("bench", "--generate", name, *options).status == 0
    played = [json.loads(line)["phrase"] for line in results.read_text().splitlines()]
    assert played == phrasehang.generate(name, 280, 5) != phrasehang.generate(name, 280)


def test_packs_and_words(write):
    assert phrasehang.pack(write("Fish pie\nJam tart\n")) == ["Fish pie", "Jam tart"]
    assert set(phrasehang.pack("idioms")) < set(phrasehang.pack("mixed"))
    words = phrasehang.words(phrasehang.load_dictionary(write("cat 1\ncot 3\n")))
    assert list(words) == ["cot", "cat"] and words["cot"] == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize(
    "call",
    [
        lambda: phrasehang.solve(""),
        lambda: phrasehang.solve("cat", tries=0),
        lambda: phrasehang.solve("cat", strategy="psychic"),
        lambda: phrasehang.solve("cat", prior="odd"),
        lambda: phrasehang.advise("cat"),
        lambda: phrasehang.benchmark("cat"),
        lambda: phrasehang.benchmark(["кот"]),
        lambda: phrasehang.load_model("missing.model"),
        lambda: phrasehang.load_dictionary(None),
        lambda: phrasehang.solve(None),
        lambda: phrasehang.solve("cat", model="missing.model"),
        lambda: phrasehang.solve("cat", model=7),
        lambda: phrasehang.solve("cat", rules=None),
        lambda: phrasehang.solve("cat", strategy=None),
        lambda: phrasehang.advise(None),
        lambda: phrasehang.advise("__", [1]),
        lambda: phrasehang.advise("__", tries="six"),
        lambda: phrasehang.benchmark(None),
        lambda: phrasehang.benchmark([None]),
        lambda: phrasehang.benchmark(["cat"], jobs="2"),
        lambda: phrasehang.generate("poems", 0),
        lambda: phrasehang.generate("random", -1),
        lambda: phrasehang.pack("nonesuch"),
    ],
)
def test_bad_input_raises_input_error(call):
    with pytest.raises(phrasehang.InputError):
        call()
