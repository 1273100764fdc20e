"""`HangmanText-v0`: the board as a prompt, and a language model's reply as the action."""

import re
import string
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory

from phrasehang.gym.base import HangmanEnv
from phrasehang.hangman.board import Board, Move, as_move
from phrasehang.hangman.game import Verdict
from phrasehang.language.letters import BLANK

RULES = (
    "Let's play hangman. Each _ hides one letter, and / stands between words. "
    "A wrong letter or a wrong answer costs one try."
)
REQUEST = "End your reply with one new letter, or the whole answer, in square brackets."
VERDICTS = {
    Verdict.HIT: "That was right.",
    Verdict.MISS: "That was wrong.",
    Verdict.REPEATED: "You have tried that already.",
    Verdict.INVALID: "That reply held no move in square brackets.",
    Verdict.CANNOT_FIT: "That answer does not fit the board.",
}
IN_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
WORDING_CHARACTERS = 500  # more than a prompt has beside what it quotes
SAMPLED_REPLY_CHARACTERS = 10_000  # `step` takes a longer reply too, in any script


def prompt_for(board: Board) -> str:
    """The rules and the board, as the text environment words them."""
    return "\n".join([RULES, *_board_lines(board), REQUEST])


def move_in(reply: str) -> str:
    """What stands in the last square brackets of a reply; empty if there are none."""
    found = IN_BRACKETS.findall(reply)
    return found[-1].strip() if found else ""


def _board_lines(board: Board) -> list[str]:
    """Letters are spaced out, so that each is a token of its own."""
    facts = {
        "Language": "" if board.letters.is_english else board.letters.language.name,
        "Category": board.category,
        "Clue": board.clue,
        "Board": " / ".join(" ".join(word) for word in board.pattern.split()),
        "Wrong letters": " ".join(board.missed),
        "Wrong answers": "; ".join(board.wrong_answers),
        "Tries left": str(board.tries_left),
    }
    return [f"{label}: {text}" for label, text in facts.items() if text]


class Prompts(spaces.Text):
    """A `Text` space that also works in an asynchronous vector environment."""


class _SharedPrompts(Sequence[str]):
    """Gymnasium reads a `Text` from shared memory once, and would show that first reading for ever.

    This reads it anew each time, as an array over shared memory does.
    """

    def __init__(self, space: Prompts, shared_memory: Any, n: int = 1) -> None:
        self._space, self._memory, self._count = space, shared_memory, n

    def _read(self) -> tuple[str, ...]:
        read = read_from_shared_memory.dispatch(spaces.Text)
        return tuple(read(self._space, self._memory, self._count))

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, place: Any) -> Any:
        return self._read()[place]

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return self._read()


read_from_shared_memory.register(Prompts, _SharedPrompts)  # type: ignore[arg-type]  # as a tuple


class TextEnv(HangmanEnv[str, str]):
    def _make_spaces(self) -> None:
        texts = [puzzle.secret + puzzle.category + puzzle.hint for puzzle in self._puzzles]
        self._characters = set().union(string.printable, self.alphabet, *texts)
        self._longest_answer = 2 * max(len(puzzle.secret) for puzzle in self._puzzles)
        # There is room for the spaced board, the secret, and a wrong answer for every try.
        answers = self.rules.tries * (self._longest_answer + len("; "))
        longest = WORDING_CHARACTERS + 4 * max(map(len, texts)) + answers
        charset = "".join(sorted(self._characters))
        self.observation_space = Prompts(longest, charset=charset)
        self.action_space = spaces.Text(SAMPLED_REPLY_CHARACTERS, min_length=0, charset=charset)

    def _move_for(self, action: str) -> Move | str:
        move = as_move(move_in(action) if isinstance(action, str) else "")
        # A model often copies the board into its reply, which is no answer.
        return "" if BLANK in move.text else move

    def _observe(self, verdict: Verdict | None) -> str:
        game = self._game
        lines = [VERDICTS[verdict]] if verdict else []
        board = replace(
            game.board,
            wrong_answers=tuple(text[: self._longest_answer] for text in game.board.wrong_answers),
        )
        if game.over:
            ending = "You won" if game.won else "You lost"
            lines += [*_board_lines(board), f"{ending}. The answer was: {game.secret}"]
        else:
            lines.append(prompt_for(board))
        # A wrong move may be in any script, but an observation must stay within its space.
        return "".join(each if each in self._characters else "?" for each in "\n".join(lines))
