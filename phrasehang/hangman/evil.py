"""A host who keeps changing the secret, and never contradicts the board."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from phrasehang.hangman.board import Move, as_move
from phrasehang.hangman.game import Game, Verdict, is_right_answer
from phrasehang.hangman.rules import Rules
from phrasehang.language.letters import PLAIN, LetterRules


def families_of(
    phrases: Iterable[str], letters: LetterRules = PLAIN, guessed: frozenset[str] = frozenset()
) -> list[list[str]]:
    """The phrases, grouped by the board that each shows once these letters are guessed."""
    families = defaultdict(list)
    for phrase in phrases:
        families[letters.masked(phrase, set(letters.of(phrase)) - guessed)].append(phrase)
    return list(families.values())


class EvilGame(Game):
    """The secret may turn into any phrase of `pool` that shows the same board."""

    def __init__(self, secret: str, rules: Rules, pool: Iterable[str], random: Random) -> None:
        super().__init__(secret, rules)
        as_long = [phrase for phrase in pool if len(phrase) == len(self.secret)]
        self.family = families_of(dict.fromkeys([self.secret, *as_long]), self.letters)[0]
        random.shuffle(self.family)

    def play(self, reply: Move | str) -> Verdict:
        if not self.over:
            self.family = self._least_helpful(as_move(reply))
            self.change_secret(self.family[0])
        return super().play(reply)

    def _least_helpful(self, move: Move) -> list[str]:
        """The phrases that make the move a miss; failing that, the largest family."""
        if move.is_answer:
            others = [
                phrase
                for phrase in self.family
                if not is_right_answer(move.text, phrase, self.letters)
            ]
            return others or self.family
        fold = self.letters.fold
        letter = fold(move.text)
        families = families_of(self.family, self.letters, self.board.guessed | {letter})
        return max(families, key=lambda family: (letter not in fold(family[0]), len(family)))
