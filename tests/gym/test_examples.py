"""The example bots in docs/bots/, measured as their docstrings say."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

import phrasehang

EXAMPLES = Path(__file__).parents[2] / "docs" / "bots"


def test_the_manuals_lines_play_one_step():
    page = EXAMPLES.with_suffix(".md").read_text(encoding="utf-8")
    names = {}
    exec(re.search("```python\n(import gymnasium.*?)```", page, re.DOTALL)[1], names)
    assert len(names["info"]["board"].guessed) == 1


def test_the_learner_guesses_unseen_words_better_for_its_training(cli, write):
    words = write("\n".join(phrasehang.pack("words")[::8]))
    learner = EXAMPLES / "learner.py"
    untrained = write(learner.read_text().replace("10_000, 5", "0, 0"), "untrained.py")
    before, after = cli(
        *("bench", "--dictionary", words, "--hold-out", 0.5, "--jobs", 1, "--json"),
        *("--strategy", untrained, "--strategy", learner),
    ).objects
    assert after["win_rate"] > before["win_rate"] + 0.1 and after["forfeits"] == 0


@pytest.mark.skipif(
    os.environ.get("CI") != "true" or not find_spec("transformers"),
    reason="needs the neural extra, and CI=true to download a model of 270 MB",
)
def test_a_language_model_plays_whole_games(spawned):
    found = spawned(
        *("bench", "--pack", "food", "--clues", "--games", 2, "--jobs", 1, "--json"),
        *("--strategy", EXAMPLES / "language_model.py"),
    ).json
    assert (found["games"], found["forfeits"]) == (2, 0)
