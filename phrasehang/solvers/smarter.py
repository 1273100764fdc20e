"""`smarter`: Hangbot's bot that knows words."""

from phrasehang.hangman.board import Board, Move
from phrasehang.language.letters import BLANK
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.letters_left import letters_left
from phrasehang.solvers.matching import Matcher
from phrasehang.solvers.smart import WORD_START, Smart


class Smarter(Smart):
    """The likeliest missing letter of the likeliest word that fits."""

    def __init__(self, solver: Solver) -> None:
        super().__init__(solver)
        self.matcher = Matcher(solver.language)

    def __call__(self, board: Board) -> Move:
        letters, guessed = letters_left(board, self.alphabet), board.guessed
        fitting = [
            self.matcher.of_length(len(pattern)).commonest(candidates)
            for pattern in board.words
            if BLANK in pattern and (candidates := self.matcher.candidates(pattern, guessed))
        ]
        if not fitting:
            return super().__call__(board)
        word = max(fitting, key=lambda word: self.matcher.of_length(len(word)).frequency[word])
        pairs = zip(WORD_START + word, word, strict=False)
        return self.likeliest([pair for pair in pairs if pair[1] in letters])
