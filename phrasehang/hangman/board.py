"""What a player sees, and what a player does about it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import product
from operator import or_
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.hangman.rules import PERSON_TRIES
from phrasehang.language.letters import (
    BLANK,
    PLAIN,
    LetterRules,
    check_size,
    is_letter,
    tidy,
    words_of,
)


@dataclass(frozen=True)
class Board:
    """A game as the guesser sees it. `_` in the pattern is a hidden letter."""

    pattern: str
    missed: str = ""
    wrong_answers: tuple[str, ...] = ()
    tries_left: int = PERSON_TRIES
    category: str = ""  # this and the clue are what a person would be shown, if anything
    clue: str = ""

    letters = PLAIN  # not a field: bots copy, print and send the fields above

    @property
    def guessed(self) -> frozenset[str]:
        return frozenset(self.letters.of(self.pattern) + self.missed)

    @property
    def words(self) -> list[str]:
        """The folded pattern of each word."""
        return words_of(self.letters.fold(self.pattern))

    @property
    def is_in_capitals(self) -> bool:
        """One capital at the start of a word may be only that of a name or a sentence."""
        if not self.pattern.isupper():
            return False
        shown = self.guessed - set(self.missed)
        return len(shown) > 1 or any(shown.intersection(word[1:]) for word in self.words)

    def fits(self, answer: str) -> bool:
        """Whether the letters of `answer` could be the secret's."""
        shape = "".join(self.words).replace("'", "")
        letters, guessed = self.letters.of(answer), self.guessed
        return len(shape) == len(letters) and all(
            letter not in guessed if shown == BLANK else letter == shown
            for shown, letter in zip(shape, letters, strict=True)
        )

    def fits_spelled_out(self, answer: str) -> bool:
        """Whether it could be the secret with some letters written as two, as `ö` is as `oe`."""
        rules, guessed = self.letters, self.guessed
        text = rules.spelled_out(answer)
        hidden = {spelled for a, spelled in rules.spellings.items() if rules.fold(a) not in guessed}
        hidden |= set(text) - guessed
        ways = {shown: {rules.spelled_out(shown), rules.of(shown)} for shown in set(self.pattern)}
        ways[BLANK] = hidden
        return _can_spell(text, self.pattern, ways)

    def spelled_at(self, place: int, word: str) -> str:
        """`word`, with the accents that the board's word at `place` shows."""
        lower, is_accented = self.letters.lower, self.letters.is_accented
        pairs = zip(words_of(self.pattern)[place], word, strict=True)
        return "".join(lower(shown) if is_accented(shown) else own for shown, own in pairs)

    def filled_with(self, words: Iterable[str]) -> str:
        """The pattern, with its blanks taken from one word for each of its own."""
        letters = (letter for word in words for letter in word if letter not in "'·")
        filled, in_capitals = [], self.is_in_capitals
        for shown in self.pattern:
            letter = next(letters) if shown == BLANK or is_letter(shown) else shown
            if shown == BLANK:
                shown = self.letters.upper(letter) if in_capitals else letter
            filled.append(shown)
        return "".join(filled)


def _can_spell(text: str, pattern: str, ways: dict[str, set[str]]) -> bool:
    """Whether `text` is `pattern`, with each character written in one of its `ways`.

    A set of places in the text is held as the bits of a number, so that all advance in one step.
    """
    longest = max((len(way) for each in ways.values() for way in each), default=0)
    if len(text) > longest * len(pattern):
        return False
    places = defaultdict[str, int](int)
    for place, size in product(range(len(text) + 1), range(longest + 1)):
        places[text[place : place + size]] |= 1 << place
    starts = {shown: defaultdict[int, int](int) for shown in ways}  # by the length of the way
    for shown, each in ways.items():
        for way in each:
            starts[shown][len(way)] |= places[way]
    ends = 1
    for shown in pattern:
        ends = reduce(or_, ((ends & at) << size for size, at in starts[shown].items()), 0)
    return bool(ends >> len(text))


@dataclass(frozen=True)
class LanguageBoard(Board):
    """A board under other letter rules than the plain ones."""

    letters: LetterRules = PLAIN


def board_under(letters: LetterRules) -> Callable[..., Board]:
    """What makes a board under these rules, from the arguments of `Board`."""
    return Board if letters is PLAIN else partial(LanguageBoard, letters=letters)


class Move(NamedTuple):
    text: str
    is_answer: bool = False
    chance: float | None = None


# A strategy may return plain text: one character is a letter, and more is an answer.
Strategy = Callable[[Board], Move | str]


def as_move(reply: object) -> Move:
    if isinstance(reply, Move):
        return reply
    text = tidy(reply) if isinstance(reply, str) else ""
    return Move(text, is_answer=len(text) > 1)


def parse_board(
    pattern: str,
    missed: str = "",
    wrong_answers: Sequence[str] = (),
    tries_left: int | None = None,
    tries: int = PERSON_TRIES,
    letters: LetterRules = PLAIN,
) -> Board:
    """Check a board that comes from outside. Spaces and commas may separate missed letters.

    Unless given, the tries left are `tries` less the misses, and never fewer than one.
    """
    pattern = tidy(pattern)
    if not pattern:
        raise InputError("the pattern is empty")
    check_size(pattern, "pattern")
    if BLANK not in pattern:
        raise InputError(f"the pattern {excerpt(pattern)} has no blank; write _ for each one")
    shown = set(letters.of(pattern))
    missed = "".join(dict.fromkeys(letters.fold(tidy(missed).replace(",", "").replace(" ", ""))))
    for letter in missed:
        if not is_letter(letter):
            raise InputError(f"{letter!r} is among the missed letters, but is not a letter")
        if letter in shown:
            raise InputError(
                f"contradiction: {letter!r} shows in the pattern and is also a missed letter"
            )
    if tries_left is None:
        tries_left = max(1, tries - len(missed) - len(wrong_answers))
    if not 1 <= tries_left <= limits.TRIES:
        raise InputError(f"the tries left must be from 1 to {limits.TRIES}, not {tries_left}")
    return board_under(letters)(pattern, missed, tuple(wrong_answers), tries_left)
