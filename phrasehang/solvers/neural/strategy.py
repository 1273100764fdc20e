"""`neural` plays as `expert` does, and asks a language model where that is in doubt."""

from __future__ import annotations

import threading
from functools import lru_cache
from typing import TYPE_CHECKING

from phrasehang.extras import require_extra
from phrasehang.hangman.board import Board, Move
from phrasehang.language.letters import BLANK
from phrasehang.solvers.beliefs import Belief
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.expert import Expert
from phrasehang.solvers.neural.prompts import is_sentence
from phrasehang.solvers.neural.revision import Revision

if TYPE_CHECKING:
    from phrasehang.solvers.neural.scoring import LanguageModel

# A move of `expert`'s that is this sure is played as it is. With few words left, one wrong idea
# of them is all that it takes to be sure and to miss.
SURE, SURE_NEAR_THE_END = 0.9, 0.97
FEW_WORDS = 2
# In a sentence, a miss is worth the language model's time only if it may well lose the game. That
# is seldom so, and the shortlist is slow to make, while many words are open and tries are spare.
LEAST_STAKE = 0.04
MOST_WORDS_AT_STAKE = 3
LONGEST_BOARD = 300  # characters; a longer one leaves little doubt, and is slow to read

_asking = threading.Lock()  # a duel's opponent and a hint share the language model


class Neural(Expert):
    def __init__(self, solver: Solver) -> None:
        super().__init__(solver)
        self._solver = solver
        self._revision = lru_cache(maxsize=4)(self._shortlisted)
        self._revised = lru_cache(maxsize=4)(self._revise)  # a hint asks for a belief and a move

    def prepare(self) -> None:
        self._language_model()

    def __call__(self, board: Board) -> Move:
        move = super().__call__(board)
        if not self._is_worth_revising(board, move.chance or 0.0):
            return move
        belief = self.believe(board)
        return self.move_under(board, belief) if belief.revised_phrases else move

    def believe(self, board: Board) -> Belief:
        if len(board.pattern) > LONGEST_BOARD:
            return super().believe(board)
        return self._revised(board)

    def _is_worth_revising(self, board: Board, chance: float) -> bool:
        if len(board.pattern) > LONGEST_BOARD:
            return False
        if self._solver.category or self._solver.clue:
            return True
        open_words = sum(BLANK in word for word in board.words)
        if chance >= (SURE if open_words > FEW_WORDS else SURE_NEAR_THE_END):
            return False
        if self.rules.keeps_score or not is_sentence(board):
            return True
        if board.tries_left > 1 and (chance >= SURE or open_words > MOST_WORDS_AT_STAKE):
            return False
        return self._revision(board).stake(board.tries_left) >= LEAST_STAKE

    def _shortlisted(self, board: Board) -> Revision:
        belief = super().believe(board)
        return Revision(board, belief, self.model, self._solver.category, self._solver.clue)

    def _revise(self, board: Board) -> Belief:
        revision = self._revision(board)
        if not revision.is_worth_asking:
            return revision.belief
        with _asking:
            return revision.revised(self._language_model())

    def _language_model(self) -> LanguageModel:
        require_extra("neural")
        from phrasehang.solvers.neural.loading import language_model

        return language_model(self._solver.lm)
