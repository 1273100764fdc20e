"""The check that every built-in strategy makes of a board."""

from phrasehang.errors import InputError
from phrasehang.hangman.board import Board
from phrasehang.language.letters import check_size


def letters_left(board: Board, alphabet: str) -> list[str]:
    """The letters not yet guessed, in the alphabet's order. There is always at least one."""
    check_size(board.pattern, "pattern")
    board.letters.check_alphabet(board.pattern, alphabet)
    guessed = board.guessed
    letters = [letter for letter in alphabet if letter not in guessed]
    if not letters:
        raise InputError("contradiction: every letter has been guessed, and there is still a blank")
    return letters
