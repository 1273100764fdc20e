"""`blend`, and `train --base`."""

from random import Random

import pytest

from phrasehang.language import mixing, modelfile
from phrasehang.language.blending import blend, blend_with_ids
from phrasehang.language.model import Model
from phrasehang.language.tables import END, FIRST_WORD, START
from phrasehang.language.training import Counts, learn

BASE = ["The cat sat on the mat.", "The dog ate the bone.", "Did the cat see the dog?"] * 3
TEXT = "Then Zyqvix sat on the sofa.\nThe cat saw Zyqvix.\n" * 25


@pytest.mark.parametrize("seed", range(8))
def test_blended_chances_add_up_to_one(seed):
    random, words = Random(seed), ["the", "cat", "dog", "sofa", "emu", "sat"]
    texts = [" ".join(random.choices(words, k=4)) for _ in range(random.randint(1, 60))]
    model = Model(modelfile.encode(blend(learn(BASE * 2), Counts(texts), random.uniform(0.1, 0.8))))
    the, cat, bone = (model.word_ids[word] for word in ("the", "cat", "bone"))
    for history in [(-1, START), (START, the), (the, cat), (cat, bone), (cat, the)]:
        total = sum(model.chance_after(*history, word) for word in range(END, len(model.words)))
        assert total == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("seed", range(4))
def test_the_size_of_the_blocks_changes_nothing(seed, monkeypatch):
    random, words = Random(seed), ["the", "cat", "dog", "sofa", "emu", "sat", "a", "on"]
    texts = [" ".join(random.choices(words, k=random.randint(1, 6))) for _ in range(40)]
    whole = modelfile.encode(blend(learn(BASE), Counts(texts), fewest=2))
    monkeypatch.setattr(mixing, "BLOCK", 1 + seed)
    assert modelfile.encode(blend(learn(BASE), Counts(texts), fewest=2)) == whole


def test_faint_pairs_give_their_chance_to_backing_off():
    base, counts = learn(BASE), Counts(["The emu sat."])
    whole, pruned = (
        Model(modelfile.encode(blend_with_ids(base, counts, 0.3, faintest=faintest)[0]))
        for faintest in (0, 1)
    )
    assert len(pruned.ngrams.pair_word) < len(whole.ngrams.pair_word)
    for word in range(FIRST_WORD, len(pruned.words)):
        total = sum(pruned.chance_after(-1, word, then) for then in range(END, len(pruned.words)))
        assert total == pytest.approx(1, abs=0.06)


def test_a_blend_knows_both_texts(cli, write, tmp_path):
    base, both = tmp_path / "base.model", tmp_path / "both.model"
    cli("train", write("\n".join(BASE), "base.txt"), "-o", base)
    assert cli("train", write(TEXT), "--base", base, "-o", both, "--json").json["words"] == 14
    for pattern, phrase in [
        ("The dog ate the _o_e.", "The dog ate the bone."),
        ("The cat saw Z_____.", "The cat saw Zyqvix."),
    ]:
        assert cli("hint", pattern, "--model", both, "--json").json["phrases"][0]["text"] == phrase


def test_fifty_lines_blend_into_english(cli, write, tmp_path):
    model = tmp_path / "mine.model"
    assert cli("train", write(TEXT), "--base", "english", "-o", model).status == 0
    tables = modelfile.decode(model.read_bytes())
    assert {"zyqvix", "rhythm"} <= set(tables.words) and len(tables.phrases) > 10_000


def test_a_model_replaces_only_a_model(cli, write, tmp_path):
    first, second, model = write("one two", "a.txt"), write("three", "b.txt"), tmp_path / "m"
    assert cli("train", "-o", first, second).refused("is not a model")
    assert first.read_text() == "one two"
    assert cli("train", first, "-o", model).status == cli("train", second, "-o", model).status == 0
    assert cli("train", first, "--base", model, "-o", model).refused("also an input")
    assert cli("train", first, "--base", second, "-o", model).refused("not a phrasehang model")


def test_wildcards_are_expanded_on_windows(cli, write, tmp_path, monkeypatch):
    write("one", "a.txt"), write("two", "b.txt")
    monkeypatch.setattr("phrasehang.cli.train.sys", type("Windows", (), {"platform": "win32"}))
    assert cli("train", tmp_path / "*.txt", "-o", tmp_path / "m", "--json").json["words"] == 2
