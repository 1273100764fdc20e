"""`classic`: a set of candidates for each word, and a priority queue of letters for the phrase."""

import heapq
from functools import lru_cache

from phrasehang.hangman.board import Board, Move
from phrasehang.language.letters import BLANK
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.letters_left import letters_left
from phrasehang.solvers.matching import PATTERNS_KEPT, Matcher

# A word with this few blanks is nearly filled, and frequency decides among its candidates.
NEARLY_FILLED = 2


class Classic:
    def __init__(self, solver: Solver) -> None:
        self.model = solver.language
        self.matcher = Matcher(self.model)
        self.natural = not solver.is_uniform
        self.plays_answers = solver.rules.solver_answers
        self.chances_in_word = lru_cache(PATTERNS_KEPT)(self.count_letters)
        self.likeliest_in_word = lru_cache(PATTERNS_KEPT)(self.trust_frequency)

    def __call__(self, board: Board) -> Move:
        letters, guessed = letters_left(board, self.model.alphabet), board.guessed
        patterns = [pattern for pattern in board.words if BLANK in pattern]
        if move := self.finish_a_word(board, patterns, guessed):
            return move
        by_word = [self.chances_in_word(pattern, guessed) for pattern in patterns]
        queue = self.queue_letters(letters, by_word)
        if self.natural and -queue[0][0] < 1:
            for pattern in patterns:
                if pattern.count(BLANK) <= NEARLY_FILLED and self.matcher.candidates(
                    pattern, guessed
                ):
                    heapq.heappush(queue, self.likeliest_in_word(pattern, guessed))
        priority, letter = heapq.heappop(queue)
        return Move(letter, chance=abs(priority))

    def finish_a_word(
        self, board: Board, patterns: list[str], guessed: frozenset[str]
    ) -> Move | None:
        """A word that is down to one candidate gives its letters first."""
        for pattern in patterns:
            candidates = self.matcher.candidates(pattern, guessed)
            if candidates.bit_count() == 1:
                word = self.matcher.of_length(len(pattern)).commonest(candidates)
                untried = board.letters.of(word) not in map(board.letters.of, board.wrong_answers)
                if self.plays_answers and len(board.words) == 1 and untried:
                    return Move(board.filled_with([word]), True, 1.0)
                return Move(word[pattern.index(BLANK)], chance=1.0)
        return None

    def count_letters(self, pattern: str, guessed: frozenset[str]) -> dict[str, float]:
        """The share of a word's candidates that hold each letter."""
        candidates = self.matcher.candidates(pattern, guessed)
        if not candidates:
            return self.guess_unknown(pattern, guessed)
        words, total = self.matcher.of_length(len(pattern)), candidates.bit_count()
        return {
            letter: (candidates & holding).bit_count() / total
            for letter, holding in words.holding.items()
            if letter not in guessed
        }

    def guess_unknown(self, pattern: str, guessed: frozenset[str]) -> dict[str, float]:
        """With no candidate, each blank is a letter drawn by its frequency."""
        shares = zip(self.model.alphabet, self.model.lexicon.symbol_chance.tolist(), strict=False)
        left = {letter: share for letter, share in shares if letter not in guessed}
        total, blanks = sum(left.values()), pattern.count(BLANK)
        return {letter: 1 - (1 - share / total) ** blanks for letter, share in left.items()}

    def queue_letters(
        self, letters: list[str], by_word: list[dict[str, float]]
    ) -> list[tuple[float, str]]:
        """A heap of (−chance, letter), where the chance is 1 − ∏(1 − pᵢ) over the words."""
        queue = []
        for letter in letters:
            lacking = 1.0
            for chances in by_word:
                lacking *= 1 - chances[letter]
            queue.append((lacking - 1, letter))
        heapq.heapify(queue)
        return queue

    def trust_frequency(self, pattern: str, guessed: frozenset[str]) -> tuple[float, str]:
        """A letter of a word's commonest candidate, as (−chance, letter)."""
        words, candidates = (
            self.matcher.of_length(len(pattern)),
            self.matcher.candidates(pattern, guessed),
        )
        listed = words.listed(candidates)
        letter = listed[0][pattern.index(BLANK)]
        holding = sum([words.frequency[word] for word in listed if letter in word])
        return -holding / sum([words.frequency[word] for word in listed]), letter
