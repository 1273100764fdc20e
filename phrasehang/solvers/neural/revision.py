"""Which phrases to ask the language model about, and how its answers change the belief."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from phrasehang.hangman.board import Board
from phrasehang.language.letters import BLANK
from phrasehang.language.model import Model
from phrasehang.language.tables import RARE, Floats
from phrasehang.solvers.beliefs import Belief, Phrase
from phrasehang.solvers.likeliest import likeliest_words, phrase_chances
from phrasehang.solvers.neural.prompts import Prompt

if TYPE_CHECKING:
    from phrasehang.solvers.neural.scoring import LanguageModel, Scores, Tokens

Key = TypeVar("Key")

WORDS_TRIED = 16
BEAM_WIDTH = 48
# The words after the last doubtful one that are read. Later ones score much alike in any phrase.
WORDS_AFTER = 3
PHRASES_VARIED = 4
# A guess at the log chance of each token of a word after its first.
LATER_TOKEN = -2.0


@dataclass(frozen=True)
class Settings:
    """How far the language model is trusted, and how much it is asked."""

    least_coverage: float = (
        0.25  # the chance that the likeliest phrases must hold to be asked about
    )
    faintest: float = (
        1e-3  # a word or phrase with less than this of the best one's chance is left out
    )
    tokens: int = 64  # read for the likeliest phrases
    swap_tokens: int = 32  # and for the swaps that the language model suggests
    swap_candidates: int = 300
    least_swap: float = 0.05  # the estimated chance of the best swap that is worth another reading
    ngram_power: float = 0.5
    lm_power: float = 0.55
    known_power: float = 0.0
    rest_weight: float = 1.0


UNAIDED = Settings()
WITH_CATEGORY = Settings(0.0, 1e-4, 128, 64, 1000, 0.01)
WITH_CLUE = Settings(0.0, 1e-4, 96, 96, 5000, 0.0, 0.3, 0.9, 0.7)


class Reading(NamedTuple):
    former: float  # the phrase's chance in the belief
    as_text: float  # the part of it that the text source gives
    score: float  # the language model's log chance


def new_chances(readings: list[Reading], text_share: float, settings: Settings) -> Floats:
    former, as_text, score = np.array(readings).T
    as_text = np.maximum(as_text, 1e-30)
    weight = as_text**settings.ngram_power * np.exp(settings.lm_power * (score - score.max()))
    chances: Floats = former - as_text + as_text.sum() * weight / weight.sum()
    return chances


class Revision:
    """One board's questions to the language model. `readings` gathers the answers."""

    def __init__(
        self, board: Board, belief: Belief, model: Model, prompt: Prompt, settings: Settings
    ) -> None:
        self.belief, self.model, self.prompt, self.settings = belief, model, prompt, settings
        self.readings: dict[Phrase, Reading] = {}
        self._open = [place for place, word in enumerate(board.words) if BLANK in word]
        self._options = [
            self._brightest(words) for words in likeliest_words(belief, board, WORDS_TRIED)
        ]
        by_words = 1 - belief.sources["phrases"]
        self.text_share = belief.sources["text"] if settings is UNAIDED else by_words
        self._text_fraction = self.text_share / max(by_words, 1e-30)
        self._likeliest = self._brightest(self._phrases(self._options, BEAM_WIDTH))
        self._doubtful = [
            place for place in self._open if len({p[place] for p in self._likeliest}) > 1
        ]
        if settings is not UNAIDED:
            self._doubtful = self._open
        self._words_read = max(self._doubtful, default=0) + 1 + WORDS_AFTER

    @property
    def is_worth_asking(self) -> bool:
        coverage = sum(self._likeliest.values())
        return bool(self._doubtful and self.text_share) and coverage > self.settings.least_coverage

    def revised(self, lm: LanguageModel) -> Belief:
        scores = self._ask(lm, self._likeliest.items(), self.settings.tokens)
        self.first_round = len(self.readings)
        swaps = self._swaps(lm, scores)
        if swaps and swaps[0][1] >= self.settings.least_swap:
            self._ask(lm, (self._with_chance(swap) for swap, _ in swaps), self.settings.swap_tokens)
        former = {phrase: reading.former for phrase, reading in self.readings.items()}
        return self.belief.revised(self.model, former, self._chances())

    def _brightest(self, chances: dict[Key, float]) -> dict[Key, float]:
        ranked = nlargest(BEAM_WIDTH * 2, chances.items(), key=lambda pair: pair[1])
        return {k: c for k, c in ranked if c > ranked[0][1] * self.settings.faintest} or chances

    def _phrases(self, options: list[dict[int, float]], width: int) -> dict[Phrase, float]:
        """Those that can be written out, which one with an unknown word cannot."""
        chances = phrase_chances(self.belief.widened(options), self.model, options, width)
        return {
            phrase: chance
            for phrase, chance in chances.items()
            if chance > 0 and all(phrase[place] != RARE for place in self._open)
        }

    def _with_chance(self, phrase: Phrase) -> tuple[Phrase, float]:
        options = list(self._options)
        for place in self._open:
            word = self.belief.words[place]
            options[place] = {phrase[place]: float(word.chances[word.ids == phrase[place]].sum())}
        return phrase, self._phrases(options, 1).get(phrase, 0.0)

    def _ask(self, lm: LanguageModel, phrases: Iterable[tuple[Phrase, float]], room: int) -> Scores:
        """Score the first of these phrases, until their trie has grown by `room` tokens."""
        texts: dict[Phrase, tuple[Tokens, float]] = {}
        nodes: set[Tokens] = set()
        for phrase, chance in phrases:
            text = lm.tokens(self.prompt.text(phrase, self._words_read))
            room += 0 if texts else len(text)
            nodes.update(text[:end] for end in range(1, len(text)))
            texts[phrase] = text, chance
            if len(nodes) >= room:
                break
        scores = lm.read(self.prompt.examples, (text for text, _ in texts.values()))
        for phrase, (text, chance) in texts.items():
            as_words = max(chance - self.belief.known_phrases.get(phrase, 0.0), 0.0)
            self.readings[phrase] = Reading(chance, as_words * self._text_fraction, scores.of(text))
        return scores

    def _chances(self) -> dict[Phrase, float]:
        chances = new_chances(list(self.readings.values()), self.text_share, self.settings)
        return dict(zip(self.readings, chances.tolist(), strict=True))

    def _swaps(self, lm: LanguageModel, scores: Scores) -> list[tuple[Phrase, float]]:
        """Unread phrases that differ from a likely one in a word, with a guess at their chances.

        A reading gives the chance of every token before each word, so of every word's start.
        """
        settings, guesses = self.settings, dict[Phrase, float]()
        likeliest = nlargest(PHRASES_VARIED, self._chances().items(), key=lambda pair: pair[1])
        for place in self._doubtful:
            word = self.belief.words[place]
            best = (-word.chances).argsort(kind="stable")[: settings.swap_candidates]
            ids = word.ids[best].tolist()
            spelt = [lm.tokens_of_word(self.prompt.spelling(place, n)) for n in ids]
            first = [tokens[0] for tokens in spelt]
            later = LATER_TOKEN * np.array([len(tokens) - 1 for tokens in spelt])
            prior = settings.ngram_power * np.log(word.chances[best] + 1e-30)
            for phrase, chance in likeliest:
                before = lm.tokens(self.prompt.text(phrase, place))
                if before not in scores or phrase[place] not in ids:
                    continue
                worth = prior + settings.lm_power * (scores[before][first] + later)
                ratios = np.exp(worth - worth[ids.index(phrase[place])])
                for index in (-ratios).argsort(kind="stable")[:BEAM_WIDTH]:
                    swap = (*phrase[:place], ids[index], *phrase[place + 1 :])
                    if swap not in self.readings:
                        guesses[swap] = max(guesses.get(swap, 0.0), chance * ratios[index])
        return sorted(guesses.items(), key=lambda pair: -pair[1])
