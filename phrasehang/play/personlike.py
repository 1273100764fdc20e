"""An opponent that plays as a person of a given rating could."""

from dataclasses import replace
from random import Random

from phrasehang.coach.advice import advice_on
from phrasehang.errors import CompileError
from phrasehang.hangman.board import Board, Move
from phrasehang.language.letters import BLANK
from phrasehang.solvers.catalogue import STAND_IN, STRONGEST, Solver

# Ratings are on Elo's scale: a side that is 400 ahead takes ten points in eleven.
LOWEST_RATING, EXPERT_RATING = 600, 1600
# How sure an opponent must be of a phrase before it answers: the weakest, and the strongest.
RASH, CAREFUL = 0.6, 0.85
# The share of a board that must show before it answers: the weakest, and the strongest. The solver
# knows a famous phrase from its lengths alone, which no person does.
SLOW_TO_SEE, QUICK_TO_SEE = 0.7, 0.4
FEWEST_LETTERS_TRIED = 3  # one letter can fill half of a short word
CLOSE_CHANCES = 0.02  # it takes any letter this near the best, so that two strong games differ


def _blindness(strength: float) -> float:
    """The share of a board that must show before it is ever read: 1 for never, -1 for always.

    The curve is fitted so that equal steps of strength win equal shares of duels.
    """
    return 1 - 1.4 * strength - 0.6 * strength**12


def share_shown(board: Board) -> float:
    shown = len(board.letters.of(board.pattern))
    return shown / (shown + board.pattern.count(BLANK))


class PersonLike:
    """A strategy that makes a person's mistakes.

    On each move it either reads the board, as the solver does, or tries a common letter out of
    habit. The stronger it is, and the more of the phrase shows, the likelier it is to read.
    It answers only when enough of the phrase shows for a person of its strength.
    """

    def __init__(self, solver: Solver, rating: float, allows_stand_in: bool = False) -> None:
        # The solver suggests only letters, so that it is this class that decides when to answer.
        rules = solver.rules
        if rules.solver_answers:
            rules = replace(rules, solver_answers=False)
        self.solver = replace(solver, strategy=STRONGEST, rules=rules)
        self.strength = min((rating - LOWEST_RATING) / (EXPERT_RATING - LOWEST_RATING), 1.0)
        self.uses_stand_in = allows_stand_in and self.strength < 1 and self.solver.must_compile

    def __call__(self, board: Board) -> Move | str:
        random = Random(f"{self.solver.seed} {board.pattern} {board.missed} {board.tries_left}")
        if random.random() < share_shown(board) - _blindness(self.strength):
            return self._read(board, random)
        return self._common_letter(board, random)

    def _at_its_strength(self, weakest: float, strongest: float) -> float:
        return weakest + self.strength * (strongest - weakest)

    def _could_answer(self, board: Board) -> bool:
        return (
            self.solver.rules.allows_answers
            and len(board.guessed) >= FEWEST_LETTERS_TRIED
            and share_shown(board) >= self._at_its_strength(SLOW_TO_SEE, QUICK_TO_SEE)
        )

    def _read(self, board: Board, random: Random) -> Move | str:
        if self.uses_stand_in:
            return replace(self.solver, strategy=STAND_IN).build()(board)
        try:
            advice = advice_on(board, self.solver, phrases=int(self._could_answer(board)))
        except CompileError:
            self.uses_stand_in = True
            return self._read(board, random)
        sure_enough = self._at_its_strength(RASH, CAREFUL)
        for phrase in advice.phrases:
            if phrase.chance >= sure_enough and BLANK not in phrase.text:
                return Move(phrase.text, is_answer=True)
        good_enough = advice.letters[advice.guess] - CLOSE_CHANCES
        return random.choice(
            [each for each in advice.letters if advice.letters[each] >= good_enough]
        )

    def _common_letter(self, board: Board, random: Random) -> str:
        model, guessed = self.solver.language, board.guessed
        shares = zip(model.alphabet, model.lexicon.symbol_chance.tolist(), strict=False)
        weights = {letter: share**3 + 1e-12 for letter, share in shares if letter not in guessed}
        return random.choices(list(weights), list(weights.values()))[0]
