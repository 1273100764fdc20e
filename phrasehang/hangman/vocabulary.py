"""The game on an entry of a vocabulary list, with its notes and its alternatives."""

from dataclasses import replace
from itertools import islice

from phrasehang.hangman.board import Move, as_move
from phrasehang.hangman.clues import NOTE, alternatives_of, answers_to, split_notes, without_answer
from phrasehang.hangman.game import Game, Verdict, check_secret, is_right_answer
from phrasehang.hangman.rules import Rules
from phrasehang.language.letters import BLANK, letters_of, words_of


class VocabularyGame(Game):
    """Notes show from the start, and need not be typed. Any one alternative wins."""

    def __init__(self, entry: str, rules: Rules) -> None:
        self.entry = check_secret(entry)
        self.pieces = split_notes(self.entry)  # every second one is a note
        super().__init__("".join(self.pieces[::2]), rules)
        self.alternatives = [a for a in alternatives_of(self.secret) if letters_of(a)]

    @property
    def won(self) -> bool:
        hidden = self._hidden
        return any(hidden.isdisjoint(self.letters.of(each)) for each in self.alternatives)

    @property
    def shown_pieces(self) -> list[str]:
        """`pieces`, with the board's blanks. So has a note, where it repeats the answer."""
        masked = self.letters.masked(self.entry, self._hidden)
        if len(self.pieces) == 1:
            return [masked]
        pairs = zip(masked, without_answer(self.entry, self.secret, self.letters), strict=True)
        return [
            "".join(
                free if number % 2 and free != BLANK else shown
                for shown, free in islice(pairs, len(piece))
            )
            for number, piece in enumerate(self.pieces)
        ]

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
