"""The phrases that are worth asking the language model about, with their chances in the belief."""

from collections.abc import Mapping
from dataclasses import replace
from heapq import nlargest
from itertools import product
from math import prod
from typing import TypeVar

from phrasehang.hangman.board import Board
from phrasehang.language.letters import BLANK
from phrasehang.language.model import Model
from phrasehang.language.tables import RARE
from phrasehang.solvers.beliefs import Belief, Column, Phrase
from phrasehang.solvers.likeliest import likeliest_words, phrase_chances

Key = TypeVar("Key")

WORDS_TRIED = 16
BEAM_WIDTH = 48
# A word is spelled out where it has so few blanks, and is this likely not to be in the lexicon.
MOST_BLANKS_SPELLED = 3
LEAST_UNKNOWN = 0.05
SPELLINGS_TRIED = 16
MOST_WORDS_SPELLED = 2


def best_of(chances: Mapping[Key, float], count: int, faintest: float = 0.0) -> dict[Key, float]:
    """Likeliest first. `faintest` is the least chance to keep, as a share of the best one."""
    ranked = nlargest(count, chances.items(), key=lambda pair: pair[1])
    return {key: chance for key, chance in ranked if chance >= ranked[0][1] * faintest}


def unknown_spellings(pattern: str, open_letters: str, model: Model) -> dict[str, float]:
    """The likeliest words outside the lexicon that fit, with their shares by letter n-grams."""
    automaton, symbols = model.morphology[0], model.alphabet + "'\n"
    beam = {("", 1): 1.0}
    for shown in pattern + "\n":
        longer = {}
        for (word, state), chance in best_of(beam, BEAM_WIDTH * 2).items():
            for letter in open_letters if shown == BLANK else shown:
                edge = state, symbols.index(letter)
                after = word + letter, int(automaton.successor[edge])
                longer[after] = chance * float(automaton.chance[edge])
        beam = longer
    found = {word[:-1]: c for (word, _), c in beam.items() if word[:-1] not in model.word_ids}
    total = sum(found.values()) + 1e-300
    return {word: chance / total for word, chance in best_of(found, SPELLINGS_TRIED).items()}


class Shortlist:
    """`phrases` run from likeliest to least likely, and `belief` names their new words."""

    def __init__(self, board: Board, belief: Belief, model: Model, faintest: float) -> None:
        self.belief, self._model = belief, model
        self.open_places = [place for place, word in enumerate(board.words) if BLANK in word]
        self._options = [
            best_of(words, WORDS_TRIED, faintest)
            for words in likeliest_words(belief, board, WORDS_TRIED)
        ]
        # By place: each new word's share of the phrases that have RARE there.
        self._shares: dict[int, dict[int, float]] = {}
        self._spell_unknown_words(board.words)
        phrases = self._spelled_out(self._found(self._options, BEAM_WIDTH))
        self.phrases = best_of(phrases, BEAM_WIDTH * 2, faintest)

    def open_words(self) -> dict[str, float]:
        """`phrases`, each as the letters of its open words."""
        known, new_words = self._model.folded_words, self.belief.new_words

        def spelled(number: int) -> str:
            return known[number] if number < len(known) else new_words[number - len(known)]

        return {
            " ".join(spelled(phrase[place]) for place in self.open_places): chance
            for phrase, chance in self.phrases.items()
        }

    def chance_of(self, phrase: Phrase) -> float:
        """For a phrase that need not be among `phrases`."""
        options = list(self._options)
        for place in self.open_places:
            number, word = phrase[place], self.belief.words[place]
            if number in self._shares.get(place, ()):
                options[place] = {RARE: options[place][RARE]}
            else:
                options[place] = {number: float(word.chances[word.ids == number].sum())}
        return self._spelled_out(self._found(options, 1)).get(phrase, 0.0)

    def _spell_unknown_words(self, patterns: list[str]) -> None:
        belief, new_words = self.belief, list[str]()
        unknown = {
            place: 1 - float(belief.words[place].chances.sum())
            for place in self.open_places
            if patterns[place].count(BLANK) <= MOST_BLANKS_SPELLED
        }
        # In context, RARE stands for the lexicon's rarer words too.
        columns = belief.columns if len(self.open_places) > 1 else []
        rare = {column.word: column.posteriors.get(RARE, 0.0) for column in columns}
        for place, chance in best_of(unknown, MOST_WORDS_SPELLED).items():
            if chance >= LEAST_UNKNOWN:
                spellings = unknown_spellings(patterns[place], "".join(belief.hits), self._model)
                first = len(self._model.words) + len(new_words)
                scale = chance / max(rare.get(place, 0.0), chance)
                self._shares[place] = {
                    number: scale * share for number, share in enumerate(spellings.values(), first)
                }
                self._options[place][RARE] = chance
                new_words += spellings
        self.belief = replace(belief, new_words=new_words)

    def _found(self, options: list[dict[int, float]], width: int) -> dict[Phrase, float]:
        if len(self.open_places) == 1:  # exact, where a beam's scores only come near the lattice's
            place, words = self.open_places[0], [next(iter(words)) for words in options]
            chances = self.belief.word_chances(place, options[place])
            return {(*words[:place], n, *words[place + 1 :]): c for n, c in chances.items()}
        columns = [self._column_for(column, options) for column in self.belief.columns]
        return phrase_chances(replace(self.belief, columns=columns), self._model, options, width)

    def _column_for(self, column: Column, options: list[dict[int, float]]) -> Column:
        if column.word is None:
            return column
        emissions, posteriors = dict(column.emissions), dict(column.posteriors)
        word = self.belief.words[column.word]
        for number in options[column.word]:
            if number not in emissions:  # a column holds only the commonest candidates
                emissions[number] = float(word.emissions[word.ids == number].sum())
                posteriors[number] = posteriors[RARE]
            elif column.word not in self.open_places:  # the same text, even if it is taken as RARE
                emissions[number] /= max(posteriors[number], 1e-3)
                posteriors[number] = 1.0
        return column._replace(emissions=emissions, posteriors=posteriors)

    def _spelled_out(self, chances: dict[Phrase, float]) -> dict[Phrase, float]:
        """With new words in place of RARE. A phrase that has none to offer is dropped."""
        spelled = {}
        for phrase, chance in chances.items():
            unknown = [place for place in self.open_places if phrase[place] == RARE]
            for choice in product(*(self._shares.get(place, {}).items() for place in unknown)):
                words = dict(zip(unknown, (number for number, _ in choice), strict=True))
                filled = tuple(words.get(place, word) for place, word in enumerate(phrase))
                spelled[filled] = chance * prod(share for _, share in choice)
        return {phrase: chance for phrase, chance in spelled.items() if chance > 0}
