"""`Hangman-v0`: the board as arrays, and a letter's number as the action."""

from typing import Any

import numpy as np
from gymnasium import spaces

from phrasehang.errors import InputError
from phrasehang.gym.base import HangmanEnv
from phrasehang.hangman.board import Move
from phrasehang.hangman.game import Verdict
from phrasehang.language.letters import BLANK

# The codes in `pattern`. The alphabet's letters follow, in order.
PADDING, HIDDEN, SPACE, PUNCTUATION, FIRST_LETTER = range(5)


class ArrayEnv(HangmanEnv[dict[str, Any], np.int64]):
    def __init__(self, *arguments: Any, length: int | None = None, **options: Any) -> None:
        """`length` is that of `pattern`: the longest phrase's, unless given."""
        self._length = length
        super().__init__(*arguments, **options)

    def _make_spaces(self) -> None:
        longest = max(len(puzzle.secret) for puzzle in self._puzzles)
        self.length = longest if self._length is None else self._length
        if self.length < longest:
            raise InputError(f"the length is {self.length}, but a phrase has {longest} characters")
        self._codes = {BLANK: HIDDEN, " ": SPACE}
        self._codes |= {letter: code for code, letter in enumerate(self.alphabet, FIRST_LETTER)}
        self.action_space = spaces.Discrete(len(self.alphabet))
        self.observation_space = spaces.Dict(
            pattern=spaces.MultiDiscrete([FIRST_LETTER + len(self.alphabet)] * self.length),
            guessed=spaces.MultiBinary(len(self.alphabet)),
            tries_left=spaces.Discrete(self.rules.tries + 1),
        )

    def _move_for(self, action: np.int64) -> Move:
        if not 0 <= action < len(self.alphabet):
            raise InputError(f"an action is from 0 to {len(self.alphabet) - 1}, not {action}")
        return Move(self.alphabet[action])

    def _observe(self, verdict: Verdict | None) -> dict[str, Any]:
        board = self._game.board
        codes = [self._codes.get(shown, PUNCTUATION) for shown in board.letters.fold(board.pattern)]
        pattern = np.full(self.length, PADDING, np.int64)
        pattern[: len(codes)] = codes
        return {
            "pattern": pattern,
            "guessed": 1 - self._untried,
            "tries_left": np.int64(board.tries_left),
        }
