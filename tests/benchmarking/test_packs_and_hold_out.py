"""What a strategy is told, and what it is kept from: `--pack`, `--clues` and `--hold-out`."""

import json
from dataclasses import replace

import pytest

import phrasehang
from phrasehang.benchmarking.holdout import split_words
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import rules_named
from phrasehang.language.letters import PLAIN
from phrasehang.solvers.catalogue import Solver

PACK = "phrase,category,clue\nhot dog,Food,Sausage in a bun\nold hat,Idiom,\nжук,Animal,\n"
SPY = """
import json, pathlib, phrasehang

def note(**seen):
    with pathlib.Path(__file__).with_suffix(".log").open("a") as log:
        log.write(json.dumps(seen) + "\\n")

def guess(board):
    note(pattern=board.pattern, category=board.category, clue=board.clue)
    return next(c for c in "etaoinshrdlucmfwypvbgkjqxz" if c not in board.guessed)
"""
WORD_SPY = SPY + "\ndef setup(words):\n    note(given=words, api=list(phrasehang.words()))\n"


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def captions_seen(bot):
    return {(seen["category"], seen["clue"]) for seen in lines_of(bot.with_suffix(".log"))}


@pytest.fixture
def results(cli, tmp_path):
    def results(*arguments):
        assert cli("bench", *arguments, "--results", tmp_path / "games", "--json").objects
        return lines_of(tmp_path / "games")

    return results


@pytest.mark.parametrize(("flags", "clue"), [((), ""), (("--clues",), "Sausage in a bun")])
def test_a_bot_is_told_a_packs_categories_and_on_request_its_clues(cli, write, flags, clue):
    bot = write(SPY, "spy.py")
    found = cli(
        "bench", "--pack", write(PACK, "pack.csv"), "--strategy", bot, *flags, "--json"
    ).json
    assert (found["games"], found["skipped"]) == (2, 1)
    assert captions_seen(bot) == {("Food", clue), ("Idiom", "")}


def test_a_bot_is_told_them_by_solve_hint_and_the_protocol(cli, write):
    bot = write(SPY, "spy.py")
    solved = cli("solve", "tea", "--strategy", bot, "--category", "Drink", "--clue", "Hot")
    hinted = cli("hint", "t__", "--strategy", bot, "--category", "Meal")
    assert "no effect" not in solved.out + solved.err + hinted.err
    requests = (
        '{"pattern": "_", "category": "Word", "clue": "Short"}\n{"pattern": "_", "clue": 1}\n'
    )
    good, bad = cli("bot", "--strategy", bot, input=requests).objects
    assert good == {"guess": "e"} and "must be strings" in bad["error"]
    assert captions_seen(bot) == {("Drink", "Hot"), ("Meal", ""), ("Word", "Short")}


def test_expert_uses_the_category_in_a_pack_and_in_the_protocol(cli, results, write):
    films = phrasehang.pack("films")[:40]
    rows = "".join(f'"{film}",{("Film", "Place")[n % 2]}\n' for n, film in enumerate(films))
    played = results("--pack", write("phrase,category\n" + rows, "films.csv"))
    told = [phrasehang.solve(f, category=("Film", "Place")[n % 2]) for n, f in enumerate(films)]
    untold = [phrasehang.solve(film) for film in films]
    assert [game["moves"] for game in played] == [outcome.guesses for outcome in told]
    pairs = zip(told[::2], untold[::2], strict=True)
    outcome = next(a for a, b in pairs if a.guesses[0] != b.guesses[0])
    request = {"pattern": Game(outcome.phrase).board.pattern, "category": "Film"}
    assert cli("bot", input=json.dumps(request)).json == {"guess": outcome.guesses[0]}


def test_a_few_games_of_a_pack_are_a_seeded_sample(results):
    def phrases(seed):
        games = results("--pack", "mixed", "--games", 20, "--seed", seed, "--strategy", "smart")
        return [game["phrase"] for game in games]

    assert phrases(1) == phrases(1) != phrases(2)
    assert not set(phrases(1)) <= set(phrasehang.pack("animals"))


@pytest.mark.parametrize("rules", ["phrase", "factual"])
def test_the_moves_of_each_result_replay_to_it(results, rules):
    flags = ("--strategy", "expert", "--strategy", "classic", "--rules", rules)
    played = results("--pack", "words", "--games", 30, *flags)
    assert [each["strategy"] for each in played] == ["expert", "classic"] * 30
    for each in played:
        game = Game(each["phrase"], rules_named(rules))
        for move in each["moves"]:
            game.play(move)
        assert game.over and (game.won, game.misses) == (each["won"], each["misses"])


def test_held_out_words_are_guessed_and_only_the_rest_are_known(results, write):
    words = phrasehang.pack("words")[::100][:100]
    listed = write("\n".join([*words, *map(str.upper, words)]))
    bot = write(WORD_SPY, "spy.py")
    played = results("--dictionary", listed, "--hold-out", 0.3, "--strategy", bot, "--jobs", 1)
    unseen, seen = {game["phrase"] for game in played}, lines_of(bot.with_suffix(".log"))[0]
    assert len(unseen) == 30 and set(seen["given"]) == set(seen["api"]) == set(words) - unseen
    assert max(game["misses"] for game in played) == 6
    assert "the" in phrasehang.words()


def test_expert_does_not_expect_a_known_word_when_the_secrets_are_held_out():
    words = phrasehang.pack("words")[::2]
    model, unseen = split_words(dict.fromkeys(words, 1.0), 0.5, 0, PLAIN)
    solver = Solver(rules=rules_named("phrase", 6), model=model)
    untold, told = (
        sum(replace(solver, held_out=is_told).play(word).misses for word in unseen)
        for is_told in (False, True)
    )
    assert told < untold


def test_the_split_follows_the_seed_and_not_the_order_or_the_workers(results, write, monkeypatch):
    words = phrasehang.pack("words")[::20]
    forwards, backwards = write("\n".join(words), "a.txt"), write("\n".join(words[::-1]), "b.txt")
    for name in ("model.english", "frequencies.english"):
        monkeypatch.delattr(f"phrasehang.language.{name}")  # so that any use of it fails
    flags = ("--hold-out", 0.5, "--strategy", "expert", "--strategy", "classic")
    first = results("--dictionary", forwards, *flags, "--jobs", 1)
    assert first == results("--dictionary", backwards, *flags, "--jobs", 2)
    assert first != results("--dictionary", forwards, *flags, "--seed", 1)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--hold-out 0.5", "needs --dictionary"),
        ("--dictionary WORDS --hold-out 1", "range"),
        ("--dictionary WORDS --hold-out 0.01", "no word to guess"),
        ("--dictionary WORDS --hold-out 0.99", "no word to know"),
        ("--dictionary WORDS --hold-out 0.5 --strategy neural", "has seen"),
        ("--dictionary WORDS --hold-out 0.5 --pack food", "do not go together"),
        ("--corpus WORDS --clues", "needs --pack"),
        ("--pack WORDS --results WORDS", "file.txt"),
        ("--pack nothing", "no pack or file"),
    ],
)
def test_bad_options_name_their_cause(cli, write, flags, cause):
    words = write("cat\ndog\nemu\n")
    assert cli("bench", *[words if f == "WORDS" else f for f in flags.split()]).refused(cause)
