"""A round as plain data, and back. The referee plays its moves again."""

from dataclasses import replace

from phrasehang.files.packs import Puzzle
from phrasehang.hangman.game import Game, replay
from phrasehang.language.letters import letter_rules
from phrasehang.play.opponents import Opponent
from phrasehang.play.player import Player
from phrasehang.play.round import DailyRound, Deal, Round, moves_of, stored_moves
from phrasehang.play.settings import Settings
from phrasehang.play.vocabulary import VocabularyGame
from phrasehang.records.games import Record
from phrasehang.records.shelf import Saved
from phrasehang.solvers.catalogue import Solver


def saved_round(round_: Round) -> Saved:
    """For a round with the bundled words, and a named opponent, a friend or none."""
    game, opponent = round_.game, round_.opponent
    return {
        "deal": round_.deal._asdict(),
        "letters": game.letters.settings,
        "keyboard": round_.keyboard,
        "tries": game.rules.tries,
        "has_notes": isinstance(game, VocabularyGame),
        "is_daily": isinstance(round_, DailyRound),
        "moves": moves_of(game),
        "over": game.over,
        "hints": [round_.hints, round_.hinted_turn],
        "before": [round_.streak_before, round_.rating_before],
        "name": round_.name,
        "key": round_.key,
        "stored": round_.stored and round_.stored._asdict(),
        "opponent": opponent
        and {
            "name": opponent.name,
            "rating": opponent.rating,
            "seed": opponent.solver.seed,
            "moves": opponent.game and moves_of(opponent.game),
        },
    }


def restored_round(saved: Saved, player: Player) -> Round:
    deal = Deal(**saved["deal"] | {"puzzle": Puzzle(*saved["deal"]["puzzle"])})
    solver = Solver(letters=letter_rules(**saved["letters"]), dealt=not deal.is_private)
    rules, secret = Settings(solver, saved["tries"]).person_rules, deal.puzzle.secret
    game = (VocabularyGame if saved["has_notes"] else Game)(secret, rules)
    replay(game, stored_moves(saved["moves"]), to_the_end=saved["over"])
    opponent = None
    if theirs := saved["opponent"]:
        seeded = replace(solver, seed=theirs["seed"])
        opponent = Opponent(theirs["name"], seeded, theirs["rating"], allows_stand_in=True)
        if theirs["moves"] is not None:
            moves = stored_moves(theirs["moves"])
            opponent.game = replay(Game(game.secret, rules), moves, to_the_end=True)
    kind = DailyRound if saved["is_daily"] else Round
    round_ = kind(deal, game, player, solver, opponent)
    round_.hints, round_.hinted_turn = saved["hints"]
    round_.streak_before, round_.rating_before = saved["before"]
    round_.keyboard = tuple(saved["keyboard"])
    round_.name, round_.key = saved["name"], saved["key"]
    round_.stored = saved["stored"] and Record(**saved["stored"])
    return round_
