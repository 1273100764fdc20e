import io
import json
import zipfile
from pathlib import Path
from random import Random

import numpy as np
import pytest

from phrasehang.errors import InputError
from phrasehang.language import classes, modelfile, spelling
from phrasehang.language.bundled import bundled_words
from phrasehang.language.model import Model, english, read_model
from phrasehang.language.tables import END, START
from phrasehang.language.training import learn

GERMAN = ["Der Bär schläft im Wald.", "Der Hund läuft über die Straße.", "Wo schläft der Hund?"] * 3


def total_after(model, *history):
    ids = [model.word_ids.get(word, word) for word in history]
    return sum(model.chance_after(*ids, word) for word in range(END, len(model.words)))


def test_trained_chances_add_up_to_one():
    model = Model(modelfile.encode(learn(GERMAN)))
    for history in [(-1, START), (START, "der"), ("der", "hund"), ("wald", "wo")]:
        assert total_after(model, *history) == pytest.approx(1, abs=0.04)
    der, hund, wald = (model.word_ids[word] for word in ("der", "hund", "wald"))
    assert model.chance_after(START, der, hund) > 10 * model.chance_after(START, der, wald)
    assert model.capital[hund] > 0.9 > 0.1 > model.capital[der]


def test_classes_carry_context_to_pairs_never_seen(monkeypatch):
    for name, value in {
        "FEWEST_PAIRS": 0,
        "NEIGHBOURS": 10,
        "OWN_CLASSES": 8,
        "CLASSES": 14,
    }.items():
        monkeypatch.setattr(classes, name, value)
    random, words = Random(0), bundled_words("familiar.txt")[::20]
    nouns, verbs = words[:200], words[200:400]
    texts = [f"the {random.choice(nouns)} {random.choice(verbs)} it" for _ in range(1500)]
    model = Model(modelfile.encode(classes.with_classes(learn(texts))))
    noun, verb = (
        [model.word_ids[w] for w in kind if w in model.word_ids] for kind in (nouns, verbs)
    )
    after = [np.median([model.chance_after(-1, noun[0], w) for w in kind]) for kind in (verb, noun)]
    assert after[0] > 2 * after[1]
    assert total_after(model, -1, noun[0]) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("cells", [300, 3000, 30_000, 10**7])
def test_the_spelling_automaton_is_whole_at_any_size(cells, monkeypatch):
    monkeypatch.setattr(spelling, "MOST_CELLS", cells)
    learned = spelling.learn_spelling(bundled_words("familiar.txt")[::3], english().alphabet)
    assert np.allclose(learned.chance.sum(axis=1), 1, atol=1e-3)
    assert learned.successor.max() < len(learned.chance) <= cells / 28 + 1


def test_version_1_opens():
    """The file is frozen: every later version must read it."""
    model = read_model(Path(__file__).parent / "version-1.model")
    der, hund = model.word_ids["der"], model.word_ids["hund"]
    assert "straße" in model.words
    assert model.chance_after(START, der, hund) > 0.1


def altered(name, change):
    changed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(modelfile.encode(learn(GERMAN)))) as old,
        zipfile.ZipFile(changed, "w") as new,
    ):
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return changed.getvalue()


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("header.json", lambda old: json.dumps(json.loads(old) | {"version": 4}), "version 4"),
        ("pair_gap", lambda old: b"\xff" * len(old), "bad pair_gap"),
        ("pair_gap", lambda old: bytes(len(old)), "bad pair_gap"),
        ("triple_count", lambda old: old[:-1], "cut short"),
        ("base", lambda old: b"\xff" * len(old), "bad base"),
        ("word_class", lambda old: b"\x07" * len(old), "bad word_class"),
        ("words", lambda old: old.replace(b"hund", b"h\x1bnd"), "not a word"),
    ],
)
def test_a_model_is_checked_on_loading(name, change, cause, write):
    with pytest.raises(InputError, match=cause):
        read_model(write(altered(name, change)))


def test_another_language_from_training_to_play(cli, write, tmp_path):
    corpus = write("Кот спит на окне.\nСобака спит во дворе.\nМой кот ест рыбу.\n" * 3)
    model = tmp_path / "русский.model"
    assert cli("train", corpus, "--output", model, "--json").json["words"] == 10
    assert cli("solve", "Кот спит во дворе.", "--model", model, "--json").json["misses"] == 0
    assert cli("hint", "мо_ кот", "--model", model, "--json").json["guess"] == "й"
    assert cli("solve", "--model", model, "--seed", 1, "--json").json["won"]
    assert cli("solve", "cat", "--model", model).refused("'c' is not in the solver's alphabet")
    assert cli("train", corpus, "--output", corpus).refused("also an input")
    assert cli("solve", "кот", "--model", corpus).refused("not a phrasehang model")
