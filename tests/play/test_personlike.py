from dataclasses import replace
from statistics import mean

import pytest

from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import rules_named
from phrasehang.play.personlike import EXPERT_RATING, PersonLike
from phrasehang.solvers.catalogue import Solver
from scripts.duels import simulate

FAMOUS = [
    "A bird in the hand is worth two in the bush",
    "The Lord of the Rings",
    "Actions speak louder than words",
    "Don't count your chickens before they hatch",
    "The Empire Strikes Back",
    "Mississippi",
]


def turns_at(rating, rules="phrase"):
    solver = Solver(rules=rules_named(rules, 6), dealt=True)
    return [
        turn
        for seed, secret in enumerate(FAMOUS * 3)
        for turn in play_out(
            Game(secret, solver.rules), PersonLike(replace(solver, seed=seed), rating)
        ).turns
    ]


def share_shown(board):
    shown = sum(map(str.isalpha, board.pattern))
    return shown / (shown + board.pattern.count("_"))


@pytest.mark.parametrize("rules", ["phrase", "factual"])
@pytest.mark.parametrize("rating", [1100, EXPERT_RATING, 2000])
def test_it_never_answers_a_famous_phrase_on_a_nearly_blank_board(rating, rules):
    boards = [turn.board for turn in turns_at(rating, rules) if turn.move.is_answer]
    assert boards and all(share_shown(board) >= 0.4 for board in boards)
    assert all(len(board.guessed) >= 3 for board in boards)


def test_a_weaker_opponent_needs_to_see_more():
    weak, strong = (
        [share_shown(turn.board) for turn in turns_at(rating) if turn.move.is_answer]
        for rating in (1000, EXPERT_RATING)
    )
    assert min(weak) > 0.55 > min(strong) and mean(weak) > mean(strong) + 0.1


def test_it_does_not_answer_where_the_rules_forbid_it():
    assert not any(turn.move.is_answer for turn in turns_at(EXPERT_RATING, "nerdery"))


def test_taking_the_clue_and_answering_at_once_wins_only_about_half_the_duels():
    assert 0.4 <= simulate("clue, at once", people=4, duels=35).points <= 0.6
