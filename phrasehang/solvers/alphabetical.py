"""`alphabet`: Hangbot's default bot, which plays a, b, c and so on."""

from phrasehang.hangman.board import Board, Move
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.letters_left import letters_left


class Alphabetical:
    def __init__(self, solver: Solver) -> None:
        self.alphabet = solver.language.alphabet

    def __call__(self, board: Board) -> Move:
        return Move(letters_left(board, self.alphabet)[0])
