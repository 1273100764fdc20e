"""A game whose secret is held elsewhere: its board grows from what a person reports."""

import re
from collections.abc import Iterable
from dataclasses import replace

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.hangman.board import Board, parse_board
from phrasehang.hangman.typed import OTHER_BLANKS, letter_places, typed_pattern, unspaced
from phrasehang.language.letters import BLANK, PLAIN, LetterRules, is_letter, tidy

NOWHERE = ("no", "n", "none", "miss", "0", "-")
NUMBERS = re.compile(r"[0-9]{1,4}([ ,]+[0-9]{1,4})*")


def opening_board(text: str, tries: int, letters: LetterRules = PLAIN) -> Board:
    """From a pattern, or from the lengths of the words."""
    if not NUMBERS.fullmatch(text):
        return parse_board(typed_pattern(text), tries_left=tries, letters=letters)
    lengths = [int(length) for length in re.split("[ ,]+", text)[: limits.PHRASE_CHARACTERS]]
    return parse_board(
        " ".join(BLANK * length for length in lengths), tries_left=tries, letters=letters
    )


def after_move(board: Board, move: str) -> Board:
    """`move` is a letter and its report, or several letters and then "no"."""
    letter, report = _letter_and_report(board, move)
    letters, _, last_word = move.rpartition(" ")
    completes_the_phrase = letter in board.letters.fold(report) and board.fits(report)
    lists_letters = letters != "" and BLANK not in letters
    if last_word.lower() in NOWHERE and lists_letters and not completes_the_phrase:
        return after_misses(board, letters)
    return after_report(board, letter, report)


def after_misses(board: Board, letters: str) -> Board:
    """Spaces and commas may separate the letters."""
    for letter in dict.fromkeys(board.letters.fold(re.sub("[ ,]", "", tidy(letters)))):
        if not is_letter(letter):
            raise InputError(f"{letter!r} is among the missed letters, but is not a letter")
        board = after_report(board, letter, "no")
    return board


def after_report(board: Board, letter: str, report: str) -> Board:
    """`report` is "no", the letter's positions, or the whole pattern with the letter filled in."""
    if letter in board.guessed:
        raise InputError(
            f"contradiction: {letter!r} has been played already; to change it, type fix {letter} "
            "and all its positions"
        )
    if report.lower() in NOWHERE and not (
        len(board.pattern) == 1 and board.letters.fold(report) == letter
    ):
        return replace(board, missed=board.missed + letter, tries_left=board.tries_left - 1)
    if NUMBERS.fullmatch(report):
        return replace(board, pattern=_filled(board, letter, re.split("[ ,]+", report)))
    pattern = _retyped(board.pattern, report)
    for old, new in zip(
        board.letters.fold(board.pattern), board.letters.fold(pattern), strict=True
    ):
        if new != old and (old, new) != (BLANK, letter):
            raise InputError(
                f"contradiction: {new!r} stands where the board has {old!r}, and the guess was "
                f"{letter!r}"
            )
    if letter in board.letters.fold(pattern):
        return replace(board, pattern=pattern)
    return after_report(board, letter, "no")


def after_wrong_answer(board: Board, answer: str) -> Board:
    wrong_answers = (*board.wrong_answers, answer)
    return replace(board, wrong_answers=wrong_answers, tries_left=board.tries_left - 1)


def corrected(board: Board, move: str) -> Board:
    """A new report for a letter already played. Every other report stands."""
    letter, report = _letter_and_report(board, move)
    if letter not in board.guessed:
        raise InputError(f"{letter!r} has not been played, so there is nothing to fix")
    if letter in board.missed:
        missed = board.missed.replace(letter, "")
        board = replace(board, missed=missed, tries_left=board.tries_left + 1)
    return after_report(
        replace(board, pattern=board.letters.masked(board.pattern, letter)), letter, report
    )


def contradictions(board: Board, secret: str) -> list[str]:
    """A sentence for each report on `board` that is not true of `secret`."""
    truth = replace(board, pattern=secret)
    if _lengths(board) != _lengths(truth):
        return [f"The blanks gave lengths of {_lengths(board)}, but that has {_lengths(truth)}."]
    reported, actual = _letters_and_blanks(board), _letters_and_blanks(truth)
    found = []
    for letter in sorted(board.guessed):
        said, really = _whereabouts(letter, reported), _whereabouts(letter, actual)
        if said != really:
            found.append(f"You said that {letter} is {said}, but it is {really}.")
    for answer in board.wrong_answers:
        if _letters_and_blanks(replace(board, pattern=answer)) == actual:
            found.append("You said no when it asked about that very phrase.")
    return found


def overlooked_word(board: Board, pattern: str, words: Iterable[str]) -> tuple[str, str] | None:
    """The first of `words` that would fit `pattern` if blanks could hide letters on show.

    With it come those letters. People who copy a board often fill in only one place of a letter.
    """
    shape = re.compile(re.escape(pattern).replace(BLANK, f"([^'{board.missed}])"))
    guessed = board.guessed
    for word in words:
        if (found := shape.fullmatch(word)) and (hidden := guessed.intersection(found.groups())):
            return word, "".join(sorted(hidden))
    return None


def _letter_and_report(board: Board, move: str) -> tuple[str, str]:
    letter, report = board.letters.fold(move[:1]), move[1:].strip()
    if not is_letter(letter) or not report:
        raise InputError("give the letter and then its positions, such as e 2 5, or e no")
    return letter, report


def _retyped(pattern: str, report: str) -> str:
    """`report` as a pattern of the same shape, however its blanks and spaces were typed."""
    for typed in (tidy(report), unspaced(re.sub(f"[{OTHER_BLANKS}]", BLANK, report))):
        if len(typed) == len(pattern):
            return "".join(
                old if new in OTHER_BLANKS + BLANK and old in OTHER_BLANKS + BLANK else new
                for old, new in zip(pattern, typed, strict=True)
            )
    raise InputError(f"{excerpt(report)} is not no, positions such as 2 5, or the whole pattern")


def _filled(board: Board, letter: str, numbers: list[str]) -> str:
    pattern = board.pattern
    places, filled = letter_places(pattern), list(pattern)
    if replace(board, missed="").is_in_capitals:
        letter = board.letters.upper(letter)
    for number in map(int, numbers):
        if not 1 <= number <= len(places):
            raise InputError(
                f"there is no position {number}: the letters count from 1 to {len(places)}"
            )
        if (shown := pattern[places[number - 1]]) != BLANK:
            raise InputError(f"contradiction: position {number} already holds {shown!r}")
        filled[places[number - 1]] = letter
    return "".join(filled)


def _lengths(board: Board) -> str:
    return " ".join(str(len(word.replace("'", ""))) for word in board.words)


def _letters_and_blanks(board: Board) -> str:
    return "".join(board.words).replace("'", "")


def _whereabouts(letter: str, letters: str) -> str:
    numbers = [str(number) for number, held in enumerate(letters, 1) if held == letter]
    return f"at {' '.join(numbers)}" if numbers else "not there"
