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
from phrasehang.solvers.neural.revision import Revision

if TYPE_CHECKING:
    from phrasehang.solvers.neural.scoring import LanguageModel

# A move of `expert`'s that is this sure is played as it is. With few words left, one wrong idea
# of them is all that it takes to be sure and to miss.
SURE, SURE_NEAR_THE_END = 0.9, 0.97
FEW_WORDS = 2
LONGEST_BOARD = 300  # characters; a longer one leaves little doubt, and is slow to read

_asking = threading.Lock()  # a duel's opponent and a hint share the language model


class Neural(Expert):
    def __init__(self, solver: Solver) -> None:
        super().__init__(solver)
        self._solver = solver
        self._revised = lru_cache(maxsize=4)(self._revise)  # a hint asks for a belief and a move

    def prepare(self) -> None:
        self._language_model()

    def __call__(self, board: Board) -> Move:
        move = super().__call__(board)
        sure = SURE if sum(BLANK in word for word in board.words) > FEW_WORDS else SURE_NEAR_THE_END
        if (move.chance or 0.0) >= sure and not (self._solver.category or self._solver.clue):
            return move
        belief = self.believe(board)
        return self.move_under(board, belief) if belief.revised_phrases else move

    def believe(self, board: Board) -> Belief:
        return self._revised(board)

    def _revise(self, board: Board) -> Belief:
        belief = super().believe(board)
        if len(board.pattern) > LONGEST_BOARD:
            return belief
        revision = Revision(board, belief, self.model, self._solver.category, self._solver.clue)
        if not revision.is_worth_asking:
            return belief
        with _asking:
            return revision.revised(self._language_model())

    def _language_model(self) -> LanguageModel:
        require_extra("neural")
        from phrasehang.solvers.neural.loading import language_model

        return language_model(self._solver.lm)
