from dataclasses import asdict, replace
from itertools import pairwise
from random import Random
from statistics import mean

from phrasehang.hangman.board import Move
from phrasehang.hangman.evil import EvilGame
from phrasehang.hangman.game import Game, play_out
from phrasehang.hangman.rules import rules_named
from phrasehang.play.dealer import Dealer
from phrasehang.play.decks import Deck
from phrasehang.play.opponents import OPPONENTS
from phrasehang.play.personlike import LOWEST_RATING, PersonLike
from phrasehang.play.player import Player
from phrasehang.play.settings import Settings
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


def test_the_opponents_game_does_not_depend_on_yours(tmp_path):
    def opponents_guesses(name, moves):
        round_ = Dealer(Settings(seeded=True), Player(name), Random(3)).from_pack()
        for move in moves:
            round_.play(Move(move or round_.game.secret, is_answer=not move))
        round_.give_up()
        round_.wait_for_opponent()
        return round_.view().duel.side.guesses

    assert opponents_guesses("Ada", [""]) == opponents_guesses("Bo", "zqxj") != ()


def test_a_view_keeps_the_secret_and_the_opponents_letters_until_the_end():
    round_ = Dealer(Settings(opponent="expert"), Player(), Random(1)).own_secret("quick jumpy fox")
    round_.wait_for_opponent()
    for letter in "eta":
        round_.play(Move(letter))
        view = round_.view()
        assert "jumpy" not in str(asdict(view)) and view.duel.side.guesses == ()
        assert len(view.duel.side.hits) == len(view.you.hits) and not round_.code()
    round_.give_up()
    assert round_.view().secret == "quick jumpy fox" and round_.view().duel.side.guesses


def test_the_evil_host_is_far_harder_than_an_honest_one():
    evil, honest = [], []
    for seed in range(8):
        deck = Deck(Settings(), Random(seed))
        family = deck.draw_family()
        evil.append(
            play_out(EvilGame(family[0], SOLVER.rules, family, deck.random), SOLVER.build())
        )
        honest.append(play_out(Game(deck.draw().secret, SOLVER.rules), SOLVER.build()))
    assert mean(game.misses for game in evil) > 4 > 1 > mean(game.misses for game in honest)
