"""A finished game, move by move, beside what the solver would have done."""

from msgspec.structs import replace

from phrasehang.coach.advice import advice_on
from phrasehang.hangman.game import Game, Turn
from phrasehang.language.letters import BLANK
from phrasehang.language.offensive import censored
from phrasehang.play.personlike import QUICK_TO_SEE, share_shown
from phrasehang.play.replay import game_of, moves_of, others_side
from phrasehang.play.views import Review, ReviewedMove
from phrasehang.records.transcripts import Transcript
from phrasehang.solvers.catalogue import Solver

# A guess that falls short of the best by less than this is no mistake.
TOLERANCE = 0.05
SURE_ENOUGH_TO_ANSWER = 0.95
PHRASES_WEIGHED = 20


def review(transcript: Transcript, solver: Solver) -> Review:
    game = game_of(transcript)
    turns, moves = iter(game.turns), []
    for move in transcript.moves:
        if move.kind == "clue" or move.kind == "hint":
            moves.append(ReviewedMove(move.kind))
        elif move.is_guess and (turn := next(turns, None)):
            moves.append(_reviewed(turn, game, solver))
    worst = max(moves, key=_shortfall, default=None)
    if worst and _shortfall(worst) > TOLERANCE:
        moves[moves.index(worst)] = replace(worst, is_costliest=True)
    solvers_moves = moves_of(solver.play(game.secret))
    return Review(tuple(moves), others_side(transcript.deal, solvers_moves, with_guesses=True))


def _shortfall(move: ReviewedMove) -> float:
    return 0.0 if move.hit else move.best_chance - (move.chance or 0.0)


def _reviewed(turn: Turn, game: Game, solver: Solver) -> ReviewedMove:
    advice, guess, letters = advice_on(turn.board, solver, PHRASES_WEIGHED), turn.move, game.letters
    phrases = [phrase for phrase in advice.phrases if BLANK not in phrase.text]
    best, best_chance = advice.guess, advice.letters.get(advice.guess, 0.0)
    could_be_read = guess.is_answer or share_shown(turn.board) >= QUICK_TO_SEE
    if could_be_read and phrases and phrases[0].chance >= SURE_ENOUGH_TO_ANSWER:
        best, best_chance = phrases[0].text, phrases[0].chance
        best = game.secret if letters.of(best) == letters.of(game.secret) else best
    chances = {letters.of(phrase.text): phrase.chance for phrase in reversed(phrases)}
    return ReviewedMove(
        "answer" if guess.is_answer else "letter",
        censored(guess.text, game.secret, letters),
        turn.hit,
        chances.get(letters.of(guess.text))
        if guess.is_answer
        else advice.letters.get(guess.text, 0),
        censored(best, game.secret, letters),
        best_chance,
    )
