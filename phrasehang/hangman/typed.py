"""Patterns as people type them. Programs write `_` and single spaces, and need none of this."""

import re

from phrasehang.language.letters import BLANK, is_letter, tidy

OTHER_BLANKS = "*?.-"
WORD_BREAKS = ("/", "|")
# Two lone letters may well be two words.
FEWEST_SPACED_LETTERS = 3


def typed_pattern(text: str) -> str:
    """`text` with `_` for each blank, and a space only between words."""
    return unspaced(text.replace(blank_mark(text), BLANK))


def blank_mark(text: str) -> str:
    """The character that stands for a blank. Any others of `OTHER_BLANKS` are punctuation."""
    marks = [mark for mark in OTHER_BLANKS if mark in text]
    if BLANK in text or not marks:
        return BLANK
    if "*" in marks:
        return "*"

    def uses(mark: str) -> int:
        ends_a_sentence = mark in "?." and text.rstrip().endswith(mark)
        return text.count(mark) - 1 if ends_a_sentence else text.count(mark)

    return max(marks, key=uses)


def letter_places(pattern: str) -> list[int]:
    """Where the letters and blanks are. A person counts these from 1, and nothing else."""
    return [place for place, shown in enumerate(pattern) if shown == BLANK or is_letter(shown)]


def unspaced(pattern: str) -> str:
    """Close up `_ A _   _ O`, in which a wider gap, `/` or `|` parts the words."""
    letters = [len(letter_places(piece)) for piece in tidy(pattern).split()]
    if sum(letters) < FEWEST_SPACED_LETTERS or max(letters) > 1:
        return tidy(pattern)
    letter_gap = min(re.findall(" +", pattern.strip()), key=len, default=" ")
    closed = []
    for piece in re.split(r"(\s+)", pattern.replace("\xa0", " ").strip()):
        if piece != letter_gap:
            closed.append(" " if piece in WORD_BREAKS else piece)
    return tidy("".join(closed))
