"""`random`: Hangbot's bot that plays any letter."""

from random import Random

from phrasehang.hangman.board import Board, Move
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.letters_left import letters_left


class Randomly:
    def __init__(self, solver: Solver) -> None:
        self.alphabet, self.seed = solver.language.alphabet, solver.seed

    def __call__(self, board: Board) -> Move:
        random = Random(f"{self.seed} {board.pattern} {board.missed}")
        return Move(random.choice(letters_left(board, self.alphabet)))
