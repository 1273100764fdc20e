"""A host who keeps changing the secret, and never contradicts the board."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from random import Random

from phrasehang.hangman.board import Move, as_move
from phrasehang.hangman.game import Game, Verdict
from phrasehang.hangman.rules import Rules
from phrasehang.language.letters import fold, letters_of, words_of


class EvilGame(Game):
    """Any word of the secret may turn into one of `pool` that has the same shape."""

    def __init__(self, secret: str, rules: Rules, pool: Iterable[str], random: Random) -> None:
        super().__init__(secret, rules)
        shapes = defaultdict(list)
        for word in pool:
            shapes[len(word), _places(word, "'")].append(word)
        for words in shapes.values():
            random.shuffle(words)
        self.families = [
            list(
                {
                    fold(other): other for other in (word, *shapes[len(word), _places(word, "'")])
                }.values()
            )
            for word in words_of(self.secret)
        ]

    def play(self, reply: Move | str) -> Verdict:
        move = as_move(reply)
        ruled_out = {letters_of(answer) for answer in self.board.wrong_answers}
        if move.is_answer:
            self._switch(self.families, ruled_out | {letters_of(move.text)})
        elif len(letter := letters_of(move.text)) == 1 and letter not in self.board.guessed:
            least_helpful = [_least_helpful(words, letter) for words in self.families]
            if not self._switch(least_helpful, ruled_out):
                self.families = [
                    [other for other in words if _places(other, letter) == _places(word, letter)]
                    for word, words in zip(words_of(self.secret), self.families, strict=True)
                ]
        return super().play(move)

    def _switch(self, families: list[list[str]], ruled_out: set[str]) -> bool:
        for words in product(*families):
            if letters_of("".join(words)) not in ruled_out:
                self.families = families
                self.change_secret(self.board.filled_with(words))
                return True
        return False


def _places(word: str, letter: str) -> tuple[int, ...]:
    return tuple(place for place, held in enumerate(fold(word)) if held == letter)


def _least_helpful(words: list[str], letter: str) -> list[str]:
    """The words without the letter; failing that, the largest family that shows it alike."""
    families = defaultdict(list)
    for word in words:
        families[_places(word, letter)].append(word)
    return max(families.items(), key=lambda item: (not item[0], len(item[1]), -len(item[0])))[1]
