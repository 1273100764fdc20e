"""How a board and its phrases are written out for a language model, which continues a list."""

from itertools import accumulate

from phrasehang.hangman.board import Board
from phrasehang.hangman.typed import letter_places
from phrasehang.language.letters import BLANK
from phrasehang.language.model import Model
from phrasehang.language.tables import RARE
from phrasehang.solvers.beliefs import Phrase

SENTENCES = """\
Everyday sentences:
Could you shut the window before you leave?
I really liked the ending of that movie.
Anna never eats breakfast.
"""
PHRASES = """\
Hangman puzzles
Category: Saying
Answer: Better Late Than Never
Category: Animal
Answer: Snowy Owl
Category: Thing
Answer: Wooden Rocking Chair
"""
CLUES = """\
Crossword clues
Clue: The largest planet
Answer: Jupiter
Clue: It keeps the rain off
Answer: Umbrella
Clue: Reveal a secret
Answer: Spill the Beans
"""
LITTLE_WORDS = frozenset(
    ["a", "an", "and", "as", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with"]
)
STOPS = tuple(".?!")
MOST_WORDS_IN_A_TITLE = 5
# A longer clue or category, or the start of a longer board, is cut to this many characters.
LONGEST_TEXT = 400


class Prompt:
    """`examples` are the same for many boards. Each phrase follows them as one more entry."""

    def __init__(self, board: Board, model: Model, category: str, clue: str) -> None:
        self._board, self._model, self._patterns = board, model, board.words
        places = letter_places(board.pattern)
        lengths = (len(word.replace("'", "")) for word in self._patterns[:-1])
        self._starts = [places[first] for first in accumulate(lengths, initial=0)]
        initials = [board.pattern[start] for start in self._starts]
        self._is_title = not board.pattern.rstrip("\"'”’)").endswith(STOPS) and (
            len(initials) <= MOST_WORDS_IN_A_TITLE or not any(map(str.islower, initials))
        )
        self._is_title &= model.letters.is_english
        labelled = {"Category": category, "Clue": clue}
        if self._is_title and not clue:
            labelled["Category"] = category or "Title"
        told = "".join(f"{k}: {text[:LONGEST_TEXT]}\n" for k, text in labelled.items() if text)
        self._lead = told and f"{told}Answer: "
        self.examples = CLUES if clue else PHRASES if told else SENTENCES
        if not told and not model.letters.is_english:
            self.examples = "\n"
        first_open = board.pattern.index(BLANK)
        self._first = next(
            start
            for start in [0, *self._starts]
            if start > first_open - LONGEST_TEXT or start == self._starts[-1]
        )

    def text(self, phrase: Phrase, words: int) -> str:
        """The entry up to the start of word number `words`, or all of it, with its line's end."""
        board, spellings = self._board, self._model.words
        pairs = zip(phrase, self._patterns, strict=True)
        filled = board.filled_with(shown if n == RARE else spellings[n] for n, shown in pairs)
        if self._is_title or board.is_in_capitals:
            filled = board.letters.lower(filled)
        letters = list(filled)
        for place, start in enumerate(self._starts):
            if self._has_capital(place, phrase[place], filled):
                letters[start] = board.letters.upper(letters[start])
        whole = words >= len(phrase)
        text = "".join(letters[self._first : None if whole else self._starts[words]])
        return f"{self._lead}{text}\n" if whole else f"{self._lead}{text}".rstrip(" ")

    def spelling(self, place: int, word: int) -> str:
        """A word as `text` would most likely have it."""
        spelt = self._model.words[word]
        has_capital = self._has_capital(place, word, self._board.pattern)
        return self._board.letters.upper(spelt[0]) + spelt[1:] if has_capital else spelt

    def _has_capital(self, place: int, word: int, filled: str) -> bool:
        board, start = self._board, self._starts[place]
        if self._is_title:
            return place == 0 or self._model.words[word] not in LITTLE_WORDS
        if board.pattern[start] != BLANK and not board.is_in_capitals:
            return board.pattern[start].isupper()
        opens = place == 0 or filled[:start].rstrip(" \"'“‘").endswith(STOPS)
        return opens or bool(self._model.capital[word] > 0.5)
