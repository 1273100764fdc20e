"""A vocabulary list's entries: their notes and alternatives, and when each is due for review."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from phrasehang.errors import InputError, excerpt
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.board import Move, as_move
from phrasehang.hangman.clues import NOTE, alternatives_of, answers_to, split_notes, without_answer
from phrasehang.hangman.game import Game, Verdict, check_secret, is_right_answer
from phrasehang.hangman.rules import Rules
from phrasehang.language.letters import BLANK, letters_of, words_of
from phrasehang.records.games import Record

CATEGORIES_NAMED = 12
HARD_MISSES = 3  # a win with this many, or with a hint, was a hard one


class VocabularyGame(Game):
    """Notes show from the start, and need not be typed. Any one alternative wins."""

    def __init__(self, entry: str, rules: Rules) -> None:
        self.entry = check_secret(entry)
        self._pieces = split_notes(self.entry)
        super().__init__("".join(self._pieces[::2]), rules)
        self.alternatives = [a for a in alternatives_of(self.secret) if letters_of(a)]

    @property
    def won(self) -> bool:
        hidden = self._hidden
        return any(hidden.isdisjoint(self.letters.of(each)) for each in self.alternatives)

    @property
    def with_notes(self) -> str:
        """The entry, with the board's blanks. So has a note, where it repeats the answer."""
        masked = self.letters.masked(self.entry, self._hidden)
        safe = without_answer(self.entry, self.secret, self.letters)
        is_note = (number % 2 for number, piece in enumerate(self._pieces) for _ in piece)
        return "".join(
            free if in_note and free != BLANK else shown
            for shown, free, in_note in zip(masked, safe, is_note, strict=True)
        )

    def play(self, reply: Move | str) -> Verdict:
        move = as_move(reply)
        if move.is_answer and not is_right_answer(move.text, self.secret, self.letters):
            bare, answers = self._without_notes(move.text), answers_to(self.entry)
            if any(is_right_answer(t, a, self.letters) for t in (move.text, bare) for a in answers):
                move = move._replace(text=self.secret)
            elif letters_of(bare):
                move = move._replace(text=bare)
        return super().play(move)

    def _without_notes(self, answer: str) -> str:
        """Words of a note may be typed without their brackets, as `la` is for `(el/la)`."""
        fold = self.letters.fold
        optional = set(words_of(fold(self.entry))) - set(words_of(fold(self.secret)))
        words = NOTE.sub("", answer).split()
        return " ".join(word for word in words if self.letters.of(word) not in optional)

    def _could_be_right(self, answer: str) -> bool:
        """An answer that fits any one alternative can miss."""
        patterns = (self.letters.masked(each, self._hidden) for each in self.alternatives)
        boards = (replace(self.board, pattern=shown) for shown in patterns if BLANK in shown)
        return super()._could_be_right(answer) or any(board.fits(answer) for board in boards)


def pattern_of(game: Game) -> str:
    """The board's pattern, with any notes in their places."""
    return game.with_notes if isinstance(game, VocabularyGame) else game.board.pattern


def in_category(puzzles: list[Puzzle], category: str) -> list[Puzzle]:
    if not category:
        return puzzles
    chosen = [
        puzzle
        for puzzle in puzzles  # a category that held the answer has blanks in its place
        if puzzle.category.casefold()
        in (category.casefold(), without_answer(category, puzzle.secret).casefold())
    ]
    if not chosen:
        names = list(dict.fromkeys(puzzle.category for puzzle in puzzles if puzzle.category))
        listed = ", ".join(map(excerpt, names[:CATEGORIES_NAMED])) or "none"
        raise InputError(f"no entry is in the category {excerpt(category)}; the list has {listed}")
    return chosen


def missed_entries(puzzles: Sequence[Puzzle], games: Iterable[Record]) -> list[Puzzle]:
    """Those whose last game was lost."""
    last_won = {game.phrase: game.won for game in games}
    return [puzzle for puzzle in puzzles if not last_won.get(puzzle.secret, True)]


def due_dates(puzzles: Sequence[Puzzle], games: Iterable[Record]) -> dict[str, datetime]:
    """When each entry that has been played is next due, by FSRS. A lost one is due at once."""
    from fsrs import Card, Rating, Scheduler

    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    wanted, due = {puzzle.secret for puzzle in puzzles}, {}
    cards = defaultdict[str, Card](lambda: Card(card_id=0))
    for game in sorted((g for g in games if g.phrase in wanted), key=lambda game: game.finished):
        was_hard = game.hints or game.misses >= HARD_MISSES
        grade = (Rating.Hard if was_hard else Rating.Good) if game.won else Rating.Again
        played = game.finished_at
        cards[game.phrase] = card = scheduler.review_card(cards[game.phrase], grade, played)[0]
        due[game.phrase] = card.due if game.won else played
    return due


def due_entries(puzzles: Sequence[Puzzle], games: Iterable[Record], now: datetime) -> list[Puzzle]:
    """New ones included."""
    due = due_dates(puzzles, games)
    return [puzzle for puzzle in puzzles if due.get(puzzle.secret, now) <= now]
