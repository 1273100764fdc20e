"""`bench --learn`."""

import pickle
from random import Random

import pytest

from phrasehang.benchmarking.batches import batches_of
from phrasehang.benchmarking.learning import LONGEST_STAGE, Learner
from phrasehang.language.bundled import bundled_words
from phrasehang.language.model import english
from phrasehang.language.wordlist import model_of_words
from phrasehang.solvers.catalogue import Solver


@pytest.fixture
def learn(cli, write):
    """A name that the dictionary lacks is in every phrase."""
    words, random = bundled_words("familiar.txt")[::40], Random(0)
    dictionary = write("".join(f"{word} {n}\n" for n, word in enumerate(words, 7)), "words.txt")
    corpus = write("\n".join(f"Zyqvix {random.choice(words)}" for _ in range(1100)))
    return lambda *more: cli("bench", "--corpus", corpus, "--dictionary", dictionary, *more)


def test_it_learns_in_stages_whatever_the_workers(learn, home):
    plain = learn("--json").json
    stored = sorted(home.rglob("*"))
    one, two = (learn("--learn", "--jobs", jobs, "--json").json for jobs in (1, 2))
    assert (plain["learning"], one["learning"]) == (False, True)
    assert [stage["games"] for stage in one["by_stage"]] == [250, 750, 100]
    assert one["by_stage"][0] == learn("--games", 250, "--json").json["by_stage"][0]
    assert plain["wins"] < 300 and one["by_stage"][1]["wins"] > 600
    assert one | {"seconds": 0} == two | {"seconds": 0}
    assert sorted(home.rglob("*")) == stored


def test_the_curve_is_reported_and_plotted(learn, tmp_path):
    ran = learn("--learn", "--plot", tmp_path / "curve.svg")
    assert "Phrases learnt" in ran.out and "Learning curve" in (tmp_path / "curve.svg").read_text()


def test_no_phrase_is_known_before_its_game():
    secrets = [f"w{'abcde'[n // 250]}" for n in range(1250)]
    learner, known = Learner(model_of_words({"abcdew": 2, "b": 1})), []
    for stage in learner.stages(batches_of(secrets)):
        (solver,) = learner.taught([Solver(model=learner.base)])
        known.append({word for word in solver.language.words if word.startswith("w")})
        assert known[-1].isdisjoint(secret for batch in stage for secret in batch)
    assert known == [set(), {"wa"}, {"wa", "wb", "wc", "wd"}]


def test_learning_never_stops():
    learner = Learner(model_of_words({"a": 1}))
    sizes = [len(list(stage)) for stage in learner.stages(iter([["a"]] * 4000))]
    assert sizes[:5] == [1, 3, 12, 48, 192] and max(sizes) == LONGEST_STAGE < 1000


def test_a_learnt_model_keeps_its_phrases_and_travels_whole():
    learner, secrets = Learner(english()), ["Zyqvix sat down.", "Gone with the Wind"]
    list(next(learner.stages(iter([[secrets[0]] * 50]))))
    (solver,) = learner.taught([Solver()])
    model, base = solver.language, learner.base
    ids, before = model.phrases.phrase_words, base.phrases.phrase_words
    assert [model.words[n] for n in ids[::99]] == [base.words[n] for n in before[::99]]
    sent = pickle.loads(pickle.dumps(solver))
    assert sent.play_all(secrets) == solver.play_all(secrets) != Solver().play_all(secrets)
