import warnings
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from hypothesis import given
from hypothesis import strategies as st

import phrasehang
from phrasehang.gym import move_in, prompt_for
from phrasehang.hangman.game import FREE_MOVES_BEFORE_FORFEIT

ARRAYS, TEXT = "phrasehang.gym:Hangman-v0", "phrasehang.gym:HangmanText-v0"
both = pytest.mark.parametrize("name", [ARRAYS, TEXT])


def action_for(env, letter):
    return f"I choose [{letter}]" if "Text" in env.spec.id else env.unwrapped.alphabet.index(letter)


def episode(env, seed, letters="etaoinshrdlucmfwypvbgkjqxz"):
    steps = [env.reset(seed=seed)]
    for letter in letters:
        steps.append(env.step(action_for(env, letter)))
        if steps[-1][2]:
            break
    return steps


@both
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"phrases": ["Café, s'il vous plaît!"]},
        {"pack": "food", "language": "ru", "clues": True},
    ],
)
def test_gymnasiums_own_check_passes_without_a_warning(name, options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name, **options).unwrapped)


@both
def test_a_seed_repeats_an_episode(name):
    first, second = gymnasium.make(name), gymnasium.make(name)
    assert data_equivalence(episode(first, 5), episode(second, 5))
    assert len({episode(first, seed)[-1][-1]["secret"] for seed in range(5)}) == 5


@both
def test_only_the_winning_move_is_rewarded(name):
    env = gymnasium.make(name, phrases=["A tea"], tries=2)
    assert [step[1:3] for step in episode(env, 0, "ezta")[1:]] == [(0, False)] * 3 + [(1, True)]
    assert env.step(action_for(env, "b"))[1:3] == (0, True)
    assert [step[1:3] for step in episode(env, 0, "zq")[1:]] == [(0, False), (0, True)]


@both
def test_two_secrets_of_one_shape_look_the_same_until_the_end(name):
    one, other = (episode(gymnasium.make(name, phrases=[s]), 0) for s in ("jumpy fox", "muddy box"))
    assert data_equivalence(one[:-1], other[:-1]) and len(one) > 6
    assert (one[-1][-1]["secret"], other[-1][-1]["secret"]) == ("jumpy fox", "muddy box")


def test_the_arrays_are_as_the_manual_says():
    env = gymnasium.make(ARRAYS, phrases=["Ab, ça"], length=8)
    observation, *_, info = episode(env, 0, "azc")[-1]
    assert observation["pattern"].tolist() == [4, 1, 3, 2, 6, 4, 0, 0]
    assert np.flatnonzero(observation["guessed"]).tolist() == [0, 2, 25]
    assert (info["action_mask"] == 1 - observation["guessed"]).all()
    assert observation["tries_left"] == 5 and info["board"] == phrasehang.Board(
        "A_, ça", "z", (), 5
    )
    assert env.action_space.sample(mask=info["action_mask"]) not in (0, 2, 25)


def test_a_language_brings_its_alphabet():
    env = gymnasium.make(ARRAYS, phrases=["sol"], language="es")
    assert env.action_space.n == 27 and "ñ" in env.unwrapped.alphabet


def test_a_pack_shows_its_category_and_its_clues_on_request(write):
    pack = write("phrase,category,clue\nhot dog,Food,It barks\n", "pack.csv")
    prompt, info = gymnasium.make(TEXT, pack=pack).reset()
    assert "Category: Food" in prompt and "barks" not in prompt and not info["board"].clue
    prompt, info = gymnasium.make(TEXT, pack=pack, clues=True).reset()
    assert "Clue: It barks\nBoard: _ _ _ / _ _ _\n" in prompt == prompt_for(info["board"])


def test_a_reply_ends_with_its_move():
    assert move_in("Not [a], but\n[ Hot dog ].") == "Hot dog" and move_in("e") == ""
    env = gymnasium.make(TEXT, phrases=["hot dog"])
    env.reset()
    assert "Wrong answers: hot log" in env.step("[hot log]")[0]
    assert env.step("The board is [h _ _ / _ _ _]")[-1]["board"].pattern == "___ ___"
    assert env.step("[x]? No: [HOT DOG]")[1:3] == (1, True)


@pytest.mark.parametrize(("name", "action"), [(TEXT, "no move"), (TEXT, "[h]"), (ARRAYS, 7)])
def test_moves_that_do_not_count_forfeit_as_a_bots_do(name, action):
    env = gymnasium.make(name, phrases=["hot dog"])
    episode(env, 0, "h")
    steps = [env.step(action) for _ in range(FREE_MOVES_BEFORE_FORFEIT)]
    assert [step[2] for step in steps].index(True) == len(steps) - 1
    assert steps[-1][1] == 0 and steps[-1][-1]["forfeited"]


@given(st.lists(st.text(max_size=4) | st.sampled_from(["ж", "日本語", "x" + "!" * 900 + "yz"])))
def test_any_reply_leaves_the_observation_in_its_space(moves):
    env = gymnasium.make(TEXT, phrases=["cat"])
    env.reset()
    for move in moves:
        assert env.step(f"[{move}]")[0] in env.observation_space


@both
@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_vector_of_environments_plays_as_single_ones_do(name, mode):
    options = {"pack": "food", "language": "es"}
    vector = gymnasium.make_vec(name, 2, mode, **options)
    singles = [gymnasium.wrappers.Autoreset(gymnasium.make(name, **options)) for _ in range(2)]
    vector.reset(seed=3)
    for seed, env in enumerate(singles, 3):
        env.reset(seed=seed)
    random, ends = Random(0), 0
    for _ in range(60):
        actions = [action_for(env, random.choice("aeiosrnlzxkw")) for env in singles]
        observations, _, over, _, infos = vector.step(actions)
        ends += over.sum()
        for number, env in enumerate(singles):
            observation, *_, info = env.step(actions[number])
            assert infos["board"][number] == info["board"]
            if name == TEXT:
                assert observations[number] == observation
            else:
                assert (observations["pattern"][number] == observation["pattern"]).all()
    vector.close()
    assert ends


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"phrases": "hot dog"}, "list of strings"),
        ({"phrases": []}, "at least one"),
        ({"phrases": ["1984"]}, "no letters"),
        ({"phrases": ["a"], "pack": "food"}, "not both"),
        ({"phrases": ["hot dog"], "length": 3}, "7 characters"),
        ({"tries": 0}, "tries"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(phrasehang.InputError, match=cause):
        gymnasium.make(ARRAYS, **options)
