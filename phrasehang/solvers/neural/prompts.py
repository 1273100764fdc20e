"""How a board and its phrases are written out for a language model, which continues a list."""

from collections.abc import Sequence
from copy import copy
from enum import Enum, auto
from itertools import accumulate

from phrasehang.hangman.board import Board
from phrasehang.hangman.typed import letter_places
from phrasehang.language.letters import BLANK
from phrasehang.language.model import Model
from phrasehang.language.tables import RARE
from phrasehang.solvers.beliefs import Phrase
from phrasehang.solvers.kernels.tuning import LONGEST_LITTLE_WORD

SENTENCES = """\
Everyday sentences:
- Could you shut the window before you leave?
- I really liked the ending of that movie.
- Anna never eats breakfast.
"""
PHRASES = {
    "Saying": "Better Late Than Never",
    "Animal": "Snowy Owl",
    "Title": "The Wizard of Oz",
    "Thing": "Wooden Rocking Chair",
    "Person": "Marie Curie",
    "Food": "Warm Apple Crumble",
    "Place": "Crowded Railway Station",
    "Phrase": "Thanks for Dropping By",
    "Event": "Surprise Birthday Party",
}
CLUES = """\
Crossword clues and their answers
The largest planet: jupiter
It keeps the rain off: umbrella
Reveal a secret (Idiom): spill the beans
She discovered radium: marie curie
Rodent that stores nuts (Animal): red squirrel
"""
LITTLE_WORDS = {"a", "an", "and", "as", "at", "by", "for", "in", "of", "on", "or", "the", "to"}
STOPS = tuple(".?!")
LONGEST_FRAGMENT = 5  # words; more of them in small letters are a sentence, even with no full stop
LONGEST_LABEL = 300  # characters; the rest of a clue is not read


class Case(Enum):
    SENTENCE = auto()  # as the board shows it, or else as a sentence would have it
    TITLE = auto()
    LOWER = auto()  # most words are then one token, and no capital need be guessed


def _phrase_examples(case: Case) -> str:
    entries = (
        f"{label}: {text.lower() if case is Case.LOWER else text}\n"
        for label, text in PHRASES.items()
    )
    return "Common phrases, names and titles, by category\n" + "".join(entries)


def _starts_of_words(board: Board) -> list[int]:
    places = letter_places(board.pattern)
    lengths = (len(word.replace("'", "")) for word in board.words[:-1])
    return [places[first] for first in accumulate(lengths, initial=0)]


def _is_title(board: Board) -> bool:
    initials = [
        board.pattern[start]
        for start, word in zip(_starts_of_words(board), board.words, strict=True)
        if len(word) > LONGEST_LITTLE_WORD or board.pattern[start].isupper()
    ]
    return not board.is_in_capitals and "".join(initials).isupper()


def is_sentence(board: Board) -> bool:
    """As opposed to a title, a name or a fragment."""
    is_long = len(board.words) > LONGEST_FRAGMENT and not board.pattern.isupper()
    return board.pattern.rstrip("\"'”’)").endswith(STOPS) or (is_long and not _is_title(board))


class Prompt:
    """`examples` are the same for many boards. Each phrase follows them as one more entry."""

    def __init__(
        self, board: Board, model: Model, category: str, clue: str, new_words: Sequence[str] = ()
    ) -> None:
        self._board, self._model, self._patterns = board, model, board.words
        self._words = [*model.words, *new_words]
        self._starts = _starts_of_words(board)
        label = f"{clue} ({category})" if clue and category else clue or category
        if not model.letters.is_english:
            self._case, self.examples = Case.SENTENCE, "\n"
        elif clue:
            self._case, self.examples = Case.LOWER, CLUES
        elif is_sentence(board) and not category:
            self._case, self.examples = Case.SENTENCE, SENTENCES
        else:
            self._case = Case.TITLE if _is_title(board) else Case.LOWER
            self.examples = _phrase_examples(self._case)
            label = label or ("Name or title" if self._case is Case.TITLE else "Phrase")
        # Never empty, as the first token of an entry gets no score.
        self._lead = f"{label[:LONGEST_LABEL]}: " if label else "- "

    def in_other_case(self) -> "Prompt | None":
        """A short phrase may be written either way, and a small model errs differently in each."""
        if self.examples != _phrase_examples(self._case):
            return None
        other = copy(self)
        other._case = Case.LOWER if self._case is Case.TITLE else Case.TITLE
        other.examples = _phrase_examples(other._case)
        return other

    def text(self, phrase: Phrase, words: int) -> str:
        """The entry up to the start of word number `words`, or all of it.

        A whole entry takes its line's end, unless it is a sentence that has ended already.
        """
        board, spellings = self._board, self._words
        pairs = zip(phrase, self._patterns, strict=True)
        filled = board.filled_with(shown if n == RARE else spellings[n] for n, shown in pairs)
        if self._case is not Case.SENTENCE or board.is_in_capitals:
            filled = "".join(board.letters.lower(shown)[0] for shown in filled)
        letters = list(filled)
        for place, start in enumerate(self._starts):
            if self._has_capital(place, phrase[place]):
                letters[start] = board.letters.upper(letters[start])
        if words >= len(phrase):
            has_ended = self._case is Case.SENTENCE and filled.endswith(STOPS)
            return self._lead + "".join(letters) + ("" if has_ended else "\n")
        return f"{self._lead}{''.join(letters[: self._starts[words]])}".rstrip(" ")

    def spelling(self, place: int, word: int) -> str:
        """A word as `text` would most likely have it."""
        spelt = self._words[word]
        if self._has_capital(place, word):
            return self._board.letters.upper(spelt[0]) + spelt[1:]
        return spelt

    def _has_capital(self, place: int, word: int) -> bool:
        board, start = self._board, self._starts[place]
        if self._case is Case.LOWER:
            return False
        if self._case is Case.TITLE:
            return place == 0 or self._words[word] not in LITTLE_WORDS
        if board.pattern[start] != BLANK and not board.is_in_capitals:
            return board.pattern[start].isupper()
        opens = place == 0 or board.pattern[:start].rstrip(" \"'“‘").endswith(STOPS)
        capital = self._model.capital  # a word that the lexicon lacks is most often a name
        return opens or word >= len(capital) or bool(capital[word] > 0.5)
