"""A game whose secret is held elsewhere: its board grows from what a person reports."""

import re
from dataclasses import replace

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.hangman.board import Board, parse_board
from phrasehang.language.letters import BLANK, fold, is_letter, tidy

NOWHERE = ("no", "n", "none", "miss", "0", "-")
NUMBERS = re.compile(r"[0-9]{1,4}([ ,]+[0-9]{1,4})*")


def opening_board(text: str, tries: int) -> Board:
    """From a pattern, or from the lengths of the words."""
    if NUMBERS.fullmatch(text):
        lengths = [int(length) for length in re.split("[ ,]+", text)[: limits.PHRASE_CHARACTERS]]
        text = " ".join(BLANK * length for length in lengths)
    return parse_board(text, tries_left=tries)


def letter_places(pattern: str) -> list[int]:
    """Where the letters and blanks are. A person counts these from 1, and nothing else."""
    return [place for place, shown in enumerate(pattern) if shown == BLANK or is_letter(shown)]


def after_report(board: Board, letter: str, report: str) -> Board:
    """`report` is "no", the letter's positions, or the whole pattern with the letter filled in."""
    if letter in board.guessed:
        raise InputError(f"contradiction: {letter!r} has been played already; undo to change it")
    if report.lower() in NOWHERE and not (len(board.pattern) == 1 and fold(report) == letter):
        return replace(board, missed=board.missed + letter, tries_left=board.tries_left - 1)
    if NUMBERS.fullmatch(report):
        return replace(board, pattern=_filled(board.pattern, letter, re.split("[ ,]+", report)))
    pattern = tidy(report)
    if len(pattern) != len(board.pattern):
        raise InputError(
            f"{excerpt(report)} is not no, positions such as 2 5, or the whole pattern"
        )
    for old, new in zip(fold(board.pattern), fold(pattern), strict=True):
        if new != old and (old, new) != (BLANK, letter):
            raise InputError(
                f"contradiction: {new!r} stands where the board has {old!r}, and the guess was "
                f"{letter!r}"
            )
    return (
        replace(board, pattern=pattern)
        if letter in fold(pattern)
        else after_report(board, letter, "no")
    )


def _filled(pattern: str, letter: str, numbers: list[str]) -> str:
    places, filled = letter_places(pattern), list(pattern)
    for number in map(int, numbers):
        if not 1 <= number <= len(places):
            raise InputError(
                f"there is no position {number}: the letters count from 1 to {len(places)}"
            )
        if (shown := pattern[places[number - 1]]) != BLANK:
            raise InputError(f"contradiction: position {number} already holds {shown!r}")
        filled[places[number - 1]] = letter
    return "".join(filled)
