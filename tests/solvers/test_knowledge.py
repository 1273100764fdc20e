"""What the solver knows: the mixture of sources, memory and categories."""

from dataclasses import replace
from random import Random

import pytest

import phrasehang
from phrasehang.coach.advice import advice_on
from phrasehang.hangman.board import Board
from phrasehang.hangman.rules import rules_named
from phrasehang.language.letters import fold
from phrasehang.language.model import english
from phrasehang.language.wordlist import model_of_words
from phrasehang.solvers.catalogue import Solver


def sources(pattern, missed="", **settings):
    return Solver(**settings).engine().believe(Board(pattern, missed)).sources


def best(pattern, missed="", **settings):
    return [p.text for p in advice_on(Board(pattern, missed), Solver(**settings)).phrases]


@pytest.mark.parametrize(
    ("pattern", "missed", "source"),
    [
        ("I thin_ it is ti_e to _o ho_e.", "", "text"),
        ("K_ng F_ Panda", "", "phrases"),
        ("__zz_", "eaio", "trick"),
        ("_oorknob inertia scullery obtuse gibbet", "", "unrelated"),
    ],
)
def test_the_board_decides_which_source_leads(pattern, missed, source):
    shares = sources(pattern, missed)
    assert max(shares, key=shares.get) == source
    assert sum(shares.values()) == pytest.approx(1)


@pytest.mark.parametrize("secret", ["Hey Jude", "Kung Fu Panda", "Hogwarts"])
def test_known_titles_are_won(secret):
    assert phrasehang.solve(secret, tries=4).won


def test_no_trickster_is_assumed_of_a_dealer_or_a_list():
    assert sources("______")["trick"] > 0.2
    assert sources("______", dealt=True)["trick"] == 0
    assert sources("___", model=model_of_words({"the": 9, "zax": 1}))["trick"] == 0


def test_trick_words_cost_fewer_misses_than_dealt_ones():
    hard = ["rhythm", "jinx", "fjord", "kayak", "quartz", "lymph", "zigzag", "squawk", "wombat"]
    solver = Solver(rules=rules_named("phrase", 26))
    wary, trusting = (
        sum(end.misses for end in replace(solver, dealt=dealt).play_all(hard))
        for dealt in (False, True)
    )
    assert wary < trusting


def test_an_ampersand_reads_as_and():
    assert best("R___ & R_LL", "stne")[0] == "ROCK & ROLL"
    assert best("She is here & _ow.")[0] == "She is here & now."


def test_a_word_seldom_follows_itself():
    advice = advice_on(Board("_____ _____", "rstlne"), Solver(), phrases=20)
    assert not {"which which", "david david"} & {phrase.text for phrase in advice.phrases}


def test_given_names_have_their_census_ranks():
    model = english()
    james, tom = (model.frequency[model.word_ids[name]] for name in ("james", "tom"))
    assert james > tom


def test_a_remembered_phrase_and_its_new_words_are_known_at_once():
    secret = "Zyqvix juggles kumquats"
    assert not Solver().play(secret).won
    taught = Solver(memory=(secret, "кот", "Thank you"))
    assert taught.play(secret).misses <= 1
    assert best("Where is Z___i_?", memory=taught.memory)[0] == "Where is Zyqvix?"
    assert best("Ha___ _irthda_ t_ ___!", memory=taught.memory)[0] == "Happy birthday to you!"
    assert "zyqvix" not in english().word_ids


@pytest.mark.parametrize("seed", range(4))
def test_remembered_words_fit_the_boards_that_listed_ones_do(seed):
    random = Random(seed)
    words = sorted({"".join(random.choices("abcd", k=random.randint(1, 4))) for _ in range(150)})
    words += [f"{word}'a" for word in words[::9]]
    whole, half = (model_of_words(dict.fromkeys(some, 1)) for some in (words, words[::2]))
    for secret in words[1::3]:
        guessed = random.sample("abcd", random.randint(0, 2))
        pattern = "".join(c if c in (*guessed, "'") else "_" for c in secret)
        board = Board(pattern, "".join(c for c in guessed if c not in secret))
        listed, remembered = (
            solver.engine().believe(board).words[0].candidates
            for solver in (Solver(model=whole), Solver(model=half, memory=tuple(words)))
        )
        assert listed == remembered > 0


def test_a_remembered_word_copies_no_ngrams():
    ngrams = Solver(memory=("Zyqvix",)).engine().model.ngrams
    assert ngrams.pair_word is english().ngrams.pair_word
    assert len(ngrams.base) == len(english().ngrams.base) + 1


def test_memory_reaches_the_commands_but_not_the_benchmark(cli, write):
    secret = "Vuzwyk jox"
    cli("learn", secret)
    assert cli("solve", secret, "--json").json["won"]
    assert not cli("solve", secret, "--no-memory", "--json").json["won"]
    assert cli("bench", "--corpus", write(secret), "--json").json["wins"] == 0
    assert cli("hint", "Vu____ ___", "--json").json["phrases"][0]["text"] == secret


def test_a_category_favours_its_phrases():
    assert fold(best("_a_a_a", category="Countries")[0]) in ("canada", "panama", "havana")
    assert best("_a_a_a", category="fruit")[0] in ("banana", "papaya")


def test_the_stop_after_initials_does_not_make_a_sentence():
    engine = Solver().engine()
    initials, sentence = (engine.believe(Board(pattern)) for pattern in ("_._._._.", "_ _ _ _."))
    assert initials.sources["phrases"] > 10 * sentence.sources["phrases"]
