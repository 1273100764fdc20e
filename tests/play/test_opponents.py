from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from phrasehang.errors import Refusal
from phrasehang.hangman.evil import EvilGame
from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import rules_named
from phrasehang.play.dealer import Dealer
from phrasehang.play.decks import Deck
from phrasehang.play.ledger import TerminalLedger
from phrasehang.play.opponents import OPPONENTS
from phrasehang.play.personlike import LOWEST_RATING, PersonLike
from phrasehang.play.player import Player
from phrasehang.play.replay import secret_of
from phrasehang.play.settings import Settings
from phrasehang.play.views import Command
from phrasehang.solvers.catalogue import Solver
from scripts.duels import STEADY_PLAYERS, simulate

SOLVER = Solver(rules=rules_named("phrase", 6), dealt=True)


def games_at(rating, phrases):
    return [
        play_out(SOLVER.new_game(phrase), PersonLike(replace(SOLVER, seed=seed), rating))
        for seed, phrase in enumerate(phrases[::4])
    ]


def test_each_named_opponent_is_stronger_than_the_last(phrases):
    ratings = [LOWEST_RATING, *(rating for rating, _ in OPPONENTS.values())]
    played = [games_at(rating, phrases) for rating in ratings]
    misses = [mean(game.misses for game in games) for games in played]
    assert all(weaker > stronger + 0.5 for weaker, stronger in pairwise(misses))
    assert mean(game.won for game in played[0]) < 0.3 and misses[-1] < 0.6
    assert mean(game.turns[-1].move.is_answer for game in played[-1]) > 0.8


def test_steady_players_take_about_half_the_points():
    for name in (next(iter(STEADY_PLAYERS)), next(reversed(STEADY_PLAYERS))):
        found = simulate(name, people=3, duels=35)
        assert 0.4 <= found.points <= 0.6 and found.drawn < 0.2


def test_the_opponents_game_does_not_depend_on_yours():
    def opponents_guesses(name, letters):
        player = Player(name, TerminalLedger())
        round_ = Dealer(Settings(seeded=True), player, Random(3)).from_pack()
        for letter in letters:
            round_.act(Command("letter", letter))
        round_.act(
            Command("give up") if letters else Command("answer", secret_of(round_.transcript))
        )
        round_.play_opponent()
        return round_.view().duel.side.guesses

    assert opponents_guesses("Ada", "") == opponents_guesses("Bo", "zqxj") != ()


def test_a_view_keeps_the_secret_and_the_opponents_letters_until_the_end():
    dealer = Dealer(Settings(opponent="expert"), Player("you", TerminalLedger()), Random(1))
    round_ = dealer.own_secret("quick jumpy fox")
    round_.play_opponent()
    for letter in "eta":
        view = round_.act(Command("letter", letter))
        assert "jumpy" not in str(view) and view.duel.side.guesses == ()
        assert len(view.duel.side.hits) == len(view.you.hits)
        with pytest.raises(Refusal):
            round_.code("you")
    ended = round_.act(Command("give up"))
    assert ended.secret == "quick jumpy fox" and ended.duel.side.guesses


def test_the_evil_host_is_far_harder_than_an_honest_one():
    evil, honest = [], []
    for seed in range(8):
        deck = Deck(Settings(), Random(seed))
        family = deck.draw_family()
        deck.random.shuffle(family)
        evil.append(play_out(EvilGame(family, SOLVER.rules), SOLVER.build()))
        honest.append(play_out(Game(deck.draw().secret, SOLVER.rules), SOLVER.build()))
    assert mean(game.misses for game in evil) > 4 > 1 > mean(game.misses for game in honest)
