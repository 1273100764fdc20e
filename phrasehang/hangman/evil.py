"""A host who keeps changing the secret, and never contradicts the board."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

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


def family_of(secret: str, pool: Iterable[str], letters: LetterRules = PLAIN) -> list[str]:
    """`secret`, and the phrases of `pool` that show the same blanks."""
    as_long = [phrase for phrase in pool if len(phrase) == len(secret)]
    return families_of(dict.fromkeys([secret, *as_long]), letters)[0]


class EvilGame(Game):
    """The secret may turn into any phrase of `family`. Among equals, the host takes the first."""

    def __init__(self, family: Sequence[str], rules: Rules) -> None:
        super().__init__(family[0], rules)
        self.family = list(family)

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
