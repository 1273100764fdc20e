"""`neural`, with the smallest real model. What needs no model is in test_revising.py."""

import json
import os
import shutil
import socket
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

import phrasehang
from phrasehang.coach.advice import advice_on
from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.board import parse_board
from phrasehang.hangman.rules import rules_named
from phrasehang.play.review import review
from phrasehang.records.transcripts import Deal, Move, Transcript
from phrasehang.solvers.catalogue import Solver

SMALLEST = "HuggingFaceTB/SmolLM2-135M"
NEURAL = Solver("neural", lm=SMALLEST)
FLAGS = ("--strategy", "neural", "--lm", SMALLEST)
WREATH = ("HOLIDAY _REATH", "SN")


def is_at_hand():
    if not (find_spec("torch") and find_spec("transformers")):
        return False
    from huggingface_hub import try_to_load_from_cache

    return isinstance(try_to_load_from_cache(SMALLEST, "model.safetensors"), str)


pytestmark = pytest.mark.skipif(
    os.environ.get("CI") != "true" and not is_at_hand(),
    reason=f"needs the neural extra and {SMALLEST} (270 MB), which CI=true downloads",
)


@pytest.fixture(scope="module")
def lm():
    from phrasehang.solvers.neural.loading import language_model

    return language_model(SMALLEST)


@pytest.fixture
def folder(lm, tmp_path):
    """The model as a folder of the user's own."""
    from huggingface_hub import try_to_load_from_cache

    for file in Path(try_to_load_from_cache(SMALLEST, "config.json")).parent.iterdir():
        (tmp_path / file.name).symlink_to(file)
    return tmp_path


@pytest.fixture
def no_network():
    """Variables that put the hub at a port of ours, on which nothing listens."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield {"HF_ENDPOINT": f"http://127.0.0.1:{unheard.getsockname()[1]}", "NO_PROXY": "*"}


def first_phrase(pattern, missed="", strategy="neural", **told):
    if strategy == "neural":
        told["lm"] = SMALLEST
    return phrasehang.advise(pattern, missed, strategy=strategy, **told).phrases[0].text


def test_it_prefers_sense_to_nonsense():
    assert first_phrase(*WREATH, "expert") == "HOLIDAY BREATH"
    assert first_phrase(*WREATH) == "HOLIDAY WREATH"


@pytest.mark.parametrize(
    ("pattern", "told", "phrase"),
    [
        ("_R_E_ ___S", {"category": "Food & Drink"}, "DRIED FIGS"),
        ("_____", {"clue": "Capital of France"}, "paris"),
        ("_____", {"clue": "Striped African animal like a horse"}, "zebra"),
        ("_a_e_", {"clue": "Someone who makes bread"}, "baker"),
    ],
)
def test_it_reads_categories_and_clues(pattern, told, phrase):
    missed = "TLN" if pattern.isupper() else ""
    assert (
        first_phrase(pattern, missed, **told) == phrase != first_phrase(pattern, missed, "expert")
    )


def test_it_spells_a_name_that_the_lexicon_lacks():
    board, name = "We flew to Lake Nai_asha in Kenya.", "naivasha"
    assert name not in phrasehang.words() and name.title() in first_phrase(board)


def test_it_leaves_a_known_title_its_share():
    board = parse_board("The _ig Le_o_s_i")
    ours, experts = (advice_on(board, solver).phrases[0] for solver in (NEURAL, Solver()))
    assert ours.text == experts.text and ours.chance > 0.9 * experts.chance


def test_moves_chances_and_lists_come_from_one_belief():
    board = parse_board(*WREATH)
    advice, move = advice_on(board, NEURAL), NEURAL.build()(board)
    assert (move.text, move.chance) == (advice.guess, advice.letters["w"])
    assert advice.words[1][0].word == "wreath"
    assert advice.words[1][0].chance == pytest.approx(advice.phrases[0].chance, abs=0.01)
    assert advice.letters["w"] == pytest.approx(advice.phrases[0].chance, abs=0.05)
    assert sum(phrase.chance for phrase in advice.phrases) <= 1 + 1e-9


def test_in_a_sentence_it_asks_only_where_the_game_is_at_stake():
    pattern, engine, expert = "She hung a holiday _reath on the door.", NEURAL.build(), Solver()
    safe, last_try = (parse_board(pattern, tries=tries) for tries in (3, 1))
    assert engine(safe) == expert.build()(safe) and engine(safe).text == "b"
    assert engine(last_try).text == "w" != expert.build()(last_try).text
    assert advice_on(safe, NEURAL).guess == "w"  # a hint always asks


def test_a_review_reads_its_belief():
    solver = replace(NEURAL, rules=rules_named("phrase", 6))
    moves = tuple(Move("letter", letter) for letter in "holidayretw")
    transcript = Transcript(Deal("", "you", "play", Puzzle("HOLIDAY WREATH")), moves)
    assert review(transcript, solver).moves[-1].best == "w"


def test_a_trie_scores_each_text_as_it_would_be_scored_alone(lm):
    texts = [lm.tokens(f"It is a {a} {b}.\n") for a in ("cold", "hot") for b in ("day", "yurt")]
    together = lm.read("Hello.\n", texts)
    alone = [lm.read("Hello.\n", [text]).of(text) for text in texts]
    assert [together.of(text) for text in texts] == pytest.approx(alone, abs=1e-3)
    assert alone[0] > alone[1] + 3


def test_a_score_is_the_one_that_transformers_gives(lm):
    import torch
    from transformers import AutoModelForCausalLM

    before, text = lm.tokens("Hello.\n"), lm.tokens("It is a cold day.\n")
    network = AutoModelForCausalLM.from_pretrained(SMALLEST, dtype=torch.float32)
    with torch.no_grad():
        rows = network(torch.tensor([before + text])).logits[0, len(before) :].log_softmax(-1)
    expected = sum(float(row[token]) for row, token in zip(rows, text[1:], strict=False))
    assert lm.read("Hello.\n", [text]).of(text) == pytest.approx(expected, abs=1e-3)


def fresh_model():
    """Not the one that the other tests share."""
    from phrasehang.solvers.neural.loading import _language_model

    return _language_model.__wrapped__(SMALLEST)


def score_of(lm, text="It is a cold day.\n"):
    return lm.read("Hello.\n", [lm.tokens(text)]).of(lm.tokens(text))


@pytest.mark.parametrize("fault", ["missing", "wrong"])
def test_a_broken_private_operator_costs_only_speed(lm, monkeypatch, fault):
    import torch

    operators = SimpleNamespace()
    if fault == "wrong":
        operators.linear_prepack_fp16 = lambda weight, bias: weight
        operators.linear_dynamic_fp16 = lambda inputs, weight: 0 * inputs
    with monkeypatch.context() as patched:
        patched.setattr(torch.ops, "quantized", operators)
        score = score_of(fresh_model())
    assert score == pytest.approx(score_of(lm), abs=1e-3)


def test_an_untested_device_is_used_only_on_request(lm, monkeypatch):
    import torch

    for name in ("torch.backends.mps.is_available", "torch.accelerator.is_available"):
        monkeypatch.setattr(name, lambda: True)
    monkeypatch.setattr("torch.accelerator.current_accelerator", lambda *_: torch.device("mps"))
    assert score_of(fresh_model()) == score_of(lm)
    monkeypatch.setenv("PHRASEHANG_DEVICE", "abacus")
    with pytest.raises(InputError, match="PHRASEHANG_DEVICE is 'abacus'"):
        score_of(fresh_model())


def test_scores_do_not_depend_on_threads_or_on_earlier_requests(lm, monkeypatch):
    import torch

    texts = [lm.tokens(f"We counted {7919 * n} sheep.") for n in range(1, 10)]
    found = []
    for threads in (1, 2):
        monkeypatch.setattr(os, "cpu_count", lambda threads=threads: threads)
        torch.set_num_threads(threads)
        found.append(list(map(lm.read("Hello.\n", texts).of, texts)))
        assert torch.get_num_threads() == threads
    assert found[0] == found[1]


def test_workers_play_as_one_process_does(cli, write, tmp_path):
    corpus = write("Holiday wreath\n" + "Thank you very much, my dear old friend.\n" * 25)
    for jobs in (1, 2):
        results = tmp_path / f"{jobs}.csv"
        ran = cli("bench", "--corpus", corpus, *FLAGS, "--jobs", jobs, "--results", results)
        assert ran.status == 0, ran.err
    assert (tmp_path / "1.csv").read_text() == (tmp_path / "2.csv").read_text()


def test_the_bot_and_the_helper_use_it(cli):
    request = json.dumps({"pattern": WREATH[0], "missed": "sn"})
    assert cli("bot", *FLAGS, input=request + "\n").json["guess"] == "w"
    ran = cli("assist", *FLAGS, input="_____\nclue Capital of France\nstop\n")
    assert "paris" in ran.out and "no effect" not in ran.out


@pytest.mark.parametrize("secret", ["Don't stop, Zoë!", "a", "2nd R&B <|im|>"])
def test_it_plays_odd_phrases_to_the_end(secret):
    game = replace(NEURAL, rules=rules_named("phrase", 26)).play(secret)
    assert game.won and all(0 <= turn.move.chance <= 1 for turn in game.turns)


def test_it_works_offline_once_it_has_the_model(lm, spawned, no_network):
    ran = spawned("hint", WREATH[0], *FLAGS, "--json", **no_network)
    assert (ran.json["guess"], ran.err) == ("w", "")


def test_no_network_is_one_line(spawned, no_network, tmp_path):
    ran = spawned("hint", "_a_", *FLAGS, HF_HUB_CACHE=str(tmp_path), **no_network)
    assert ran.refused("cannot download the language model", status=1)


def test_a_folder_serves_as_a_name_does(cli, folder):
    assert cli("hint", WREATH[0], *FLAGS, "--lm", folder, "--json").json["guess"] == "w"


def test_a_name_that_cannot_be_one_is_refused(cli):
    assert cli("hint", "_a_", *FLAGS, "--lm", "no/such/folder").refused("no folder, and no open")


def reconfigure(folder, **changes):
    config = json.loads((folder / "config.json").read_text()) | changes
    (folder / "config.json").unlink()
    (folder / "config.json").write_text(json.dumps(config))


def test_a_model_of_another_kind_is_refused(cli, folder):
    reconfigure(folder, architectures=["LlamaForSequenceClassification"])
    assert cli("hint", "_a_", *FLAGS, "--lm", folder).refused("is not a causal language model")


def test_a_models_own_code_is_never_run(cli, folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    reconfigure(folder, model_type="own", auto_map={"AutoConfig": "own.Config"})
    assert cli("hint", "_a_", *FLAGS, "--lm", folder, input="y\n").refused("can run by itself")
    assert not (folder / "ran").exists()


def test_pickled_or_damaged_weights_are_refused(cli, folder):
    shutil.move(folder / "model.safetensors", folder / "pytorch_model.bin")
    assert cli("hint", "_a_", *FLAGS, "--lm", folder).refused("has no safetensors weights")
    (folder / "model.safetensors").write_bytes(b"cut short")
    assert cli("hint", "_a_", *FLAGS, "--lm", folder).refused("cannot use the language model")


def test_it_learns_as_it_plays(cli, write):
    corpus = write("Thank you very much, my dear old friend.\n" * 3)
    assert cli("bench", "--corpus", corpus, *FLAGS, "--learn", "--json").json["wins"] == 3


def test_a_profile_shows_the_models_calls_beside_the_stages(spawned):
    ran = spawned("profile", "HOLIDAY WREATH", *FLAGS, "--json")
    calls = {f["name"].removeprefix("phrasehang.solvers."): f for f in ran.json["functions"]}
    assert calls["neural.scoring.LanguageModel.read"]["inclusive_seconds"] > 0
    assert len(calls["kernels.decision.choose"]["callers"]) == 2  # for moves, and for beliefs
