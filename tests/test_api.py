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
    ],
)
def test_bad_input_raises_input_error(call):
    with pytest.raises(phrasehang.InputError):
        call()
