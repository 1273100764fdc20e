"""The questions to the language model about a board, and how its answers change the belief."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from phrasehang.hangman.board import Board
from phrasehang.language.model import Model
from phrasehang.language.tables import Floats
from phrasehang.solvers.beliefs import Belief, Phrase
from phrasehang.solvers.neural.prompts import Prompt, is_sentence
from phrasehang.solvers.neural.shortlist import Shortlist, best_of
from phrasehang.solvers.neural.stakes import chance_of_losing

if TYPE_CHECKING:
    from phrasehang.solvers.neural.scoring import LanguageModel, Scores, Tokens

# The words after the last doubtful one that are read. Later ones score much alike in any phrase.
WORDS_AFTER = 3
PHRASES_VARIED = 4
SWAPS_WEIGHED = 60
PHRASES_READ_TWICE = 8
SETTLED = 0.97  # a phrase this likely is not read again
# A guess at the log chance of each token of a word after its first.
LATER_TOKEN = -2.0


@dataclass(frozen=True)
class Settings:
    """How much the language model is asked, and how far it is trusted."""

    least_coverage: float = 0.2  # the chance that the shortlist must hold, as text
    faintest: float = 1e-3  # the least chance of a word or phrase on it, beside the best one's
    tokens: int = 64  # read for the shortlist
    swap_tokens: int = 24  # and for the swaps that its reading suggests
    swap_rounds: int = 1
    swap_candidates: int = 300  # for each word
    least_swap: float = 0.1  # the promise that is worth another reading
    ngram_power: float = 0.25
    lm_power: float = 0.7
    known_power: float = 0.0
    # Unread phrases gain as the read ones do on average: by a mean of this power, times a weight.
    unread_power: float = 1.0
    unread_weight: float = 2.0


UNAIDED = Settings()
IN_SENTENCE = Settings(ngram_power=0.2, lm_power=0.6)
AT_LAST_TRY = replace(IN_SENTENCE, faintest=3e-4, tokens=88, swap_tokens=32)
WITH_CATEGORY = Settings(
    least_coverage=0,
    faintest=1e-4,
    tokens=176,
    swap_tokens=32,
    swap_rounds=2,
    swap_candidates=1000,
    least_swap=0.1,
    ngram_power=0.65,
    lm_power=0.7,
    known_power=0.7,
    unread_weight=0.5,
)
WITH_CLUE = replace(
    WITH_CATEGORY,
    tokens=48,
    swap_tokens=32,
    swap_rounds=3,
    swap_candidates=5000,
    least_swap=0.02,
    ngram_power=0.25,
    lm_power=1.0,
    unread_power=0.3,
    unread_weight=1.0,
)


def settings_for(board: Board, category: str, clue: str) -> Settings:
    if clue or category:
        return WITH_CLUE if clue else WITH_CATEGORY
    if not is_sentence(board):
        return UNAIDED
    return IN_SENTENCE if board.tries_left > 1 else AT_LAST_TRY


class Reading(NamedTuple):
    former: float  # the phrase's chance in the belief
    as_text: float  # the part of it that the text source gives
    score: float  # the language model's log chance


class Swap(NamedTuple):
    phrase: Phrase
    former: float
    promise: float  # a guess at its chance once it has been read


def new_chances(readings: list[Reading], text_share: float, settings: Settings) -> Floats:
    """The text source's share is dealt out again by a product of the two models' chances.

    What the other sources give a phrase then grows or shrinks by how its score compares.
    """
    former, as_text, score = np.array(readings).T
    as_others, as_text = former - as_text, np.maximum(as_text, 1e-30)
    read, unread = as_text.sum(), max(text_share - as_text.sum(), 0.0)
    weight = as_text**settings.ngram_power * np.exp(settings.lm_power * (score - score.max()))
    gain = np.average((weight / as_text) ** settings.unread_power, weights=as_text)
    unread_weight = unread * settings.unread_weight * gain ** (1 / settings.unread_power)
    as_text = (read + unread) * weight / (weight.sum() + unread_weight)
    rest = max(1 - as_text.sum() - as_others.sum(), 0.0)
    usual = np.average(score, weights=as_text + as_others)
    chances: Floats = as_text + as_others * np.exp(settings.known_power * (score - usual))
    return chances / (float(chances.sum()) + rest)


class Revision:
    """One board's questions to the language model. `readings` gathers the answers."""

    def __init__(
        self, board: Board, belief: Belief, model: Model, category: str, clue: str
    ) -> None:
        self.settings = settings_for(board, category, clue)
        self._shortlist = listed = Shortlist(board, belief, model, self.settings.faintest)
        self.belief, self.model = listed.belief, model
        self.prompt = Prompt(board, model, category, clue, self.belief.new_words)
        self.readings: dict[Phrase, Reading] = {}
        by_words = 1 - belief.sources["phrases"]
        if category or clue:  # these bear on any word, however it was chosen
            self.text_share, self._doubtful = by_words, listed.open_places
        else:
            self.text_share = belief.sources["text"]
            self._doubtful = [
                place for place in listed.open_places if len({p[place] for p in listed.phrases}) > 1
            ]
        self._text_fraction = self.text_share / max(by_words, 1e-30)
        self._words_read = max(self._doubtful, default=0) + 1 + WORDS_AFTER

    @property
    def is_worth_asking(self) -> bool:
        phrases = self._shortlist.phrases
        coverage = sum(self._as_text(*pair) for pair in phrases.items())
        return bool(phrases and self._doubtful) and coverage >= self.settings.least_coverage

    def stake(self, tries: int) -> float:
        """The chance that the phrase is on the shortlist, and that the game is lost even so."""
        return chance_of_losing(self._shortlist.open_words(), set(self.belief.hits), tries)

    def revised(self, lm: LanguageModel) -> Belief:
        self.readings.clear()
        scores = self._ask(lm, self._shortlist.phrases.items(), self.settings.tokens)
        for _ in range(self.settings.swap_rounds):
            swaps = self._swaps(lm, scores)
            if not swaps or swaps[0].promise < self.settings.least_swap:
                break
            phrases = ((swap.phrase, swap.former) for swap in swaps)
            scores.update(self._ask(lm, phrases, self.settings.swap_tokens))
        if other := self.prompt.in_other_case():
            self._ask_again(lm, other)
        former = {phrase: reading.former for phrase, reading in self.readings.items()}
        return self.belief.revised(self.model, former, self._chances())

    def _as_text(self, phrase: Phrase, chance: float) -> float:
        return max(chance - self.belief.known_phrases.get(phrase, 0.0), 0.0) * self._text_fraction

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
            self.readings[phrase] = Reading(chance, self._as_text(phrase, chance), scores.of(text))
        return scores

    def _ask_again(self, lm: LanguageModel, prompt: Prompt) -> None:
        """Move the likeliest phrases' scores halfway to those under another prompt."""
        chances = best_of(self._chances(), PHRASES_READ_TWICE, faintest=0.01)
        if len(chances) < 2 or max(chances.values()) > SETTLED:
            return
        texts = [lm.tokens(prompt.text(phrase, self._words_read)) for phrase in chances]
        scores = lm.read(prompt.examples, texts)
        gaps = np.array([*map(scores.of, texts)]) - [self.readings[p].score for p in chances]
        gaps -= np.average(gaps, weights=list(chances.values()))
        for phrase, gap in zip(chances, gaps.tolist(), strict=True):
            reading = self.readings[phrase]
            self.readings[phrase] = reading._replace(score=reading.score + gap / 2)

    def _chances(self) -> dict[Phrase, float]:
        chances = new_chances(list(self.readings.values()), self.text_share, self.settings)
        return dict(zip(self.readings, chances.tolist(), strict=True))

    def _swaps(self, lm: LanguageModel, scores: Scores) -> list[Swap]:
        """Unread phrases that differ from a likely one in one word, the most promising first."""
        likeliest = nlargest(PHRASES_VARIED, self._chances().items(), key=lambda pair: pair[1])
        rough = [
            swap
            for place in self._doubtful
            for swap in self._swaps_at(place, likeliest, lm, scores)
        ]
        swaps = []
        for swap in nlargest(SWAPS_WEIGHED, rough, key=lambda swap: swap.promise):
            if former := self._shortlist.chance_of(swap.phrase):
                gain = (former / swap.former) ** self.settings.ngram_power
                swaps.append(Swap(swap.phrase, former, swap.promise * gain))
        return sorted(swaps, key=lambda swap: -swap.promise)

    def _swaps_at(
        self, place: int, phrases: list[tuple[Phrase, float]], lm: LanguageModel, scores: Scores
    ) -> Iterator[Swap]:
        """A reading gives the chance of every token at a word's place, so of every word's start."""
        settings, word = self.settings, self.belief.words[place]
        best = (-word.chances).argsort(kind="stable")[: settings.swap_candidates]
        if not len(best):
            return
        ids, chances = word.ids[best].tolist(), word.chances[best] + 1e-30
        spelt = lm.tokens_of_words([self.prompt.spelling(place, number) for number in ids])
        first = [tokens[0] for tokens in spelt]
        later = LATER_TOKEN * np.array([len(tokens) - 1 for tokens in spelt])
        for phrase, chance in phrases:
            before = lm.tokens(self.prompt.text(phrase, place))
            if before not in scores or phrase[place] not in ids:
                continue
            now, score = ids.index(phrase[place]), scores[before][first] + later
            ratios = chances / chances[now]
            gains = ratios**settings.ngram_power * np.exp(settings.lm_power * (score - score[now]))
            for index in (-gains).argsort(kind="stable")[:SWAPS_WEIGHED]:
                swap = (*phrase[:place], ids[index], *phrase[place + 1 :])
                if swap not in self.readings:
                    former = self.readings[phrase].former * ratios[index]
                    yield Swap(swap, former, chance * gains[index])
