"""Learn a model from running text: count words and trigrams, then smooth them."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable

import numpy as np

from phrasehang.errors import InputError
from phrasehang.language.letters import BLANK, PLAIN, LetterRules, words_of
from phrasehang.language.model import checked_alphabet
from phrasehang.language.tables import (
    END,
    FIRST_WORD,
    MARKERS,
    QUESTION,
    RARE,
    START,
    Array,
    Grade,
    Grams,
    Tables,
    arrange,
)

SENTENCE = re.compile(r"[^.!?…]+[.!?…]*")
# Three word ids share one 64-bit key.
ID_BITS = 21
ID_MASK = (1 << ID_BITS) - 1
BATCH_WORDS = 4_000_000
# Past this many distinct trigrams the rarest are dropped, which bounds the memory.
MOST_TRIGRAMS = 8_000_000


def _totals(keys: Array, counts: Array) -> tuple[Array, Array]:
    order = np.argsort(keys, kind="stable")
    keys, counts = keys[order], counts[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[firsts], np.add.reduceat(counts, firsts)


def _key(first: Array, second: Array, third: Array) -> Array:
    key: Array = (first << 2 * ID_BITS) | (second << ID_BITS) | third
    return key


def _ids(keys: Array, order: int) -> Array:
    columns = [(keys >> ID_BITS * n & ID_MASK).astype(np.int32) for n in reversed(range(order))]
    return np.column_stack(columns)


class Counts:
    """A sentence counts as `END opener words END`, so that its first word has a trigram too."""

    def __init__(self, texts: Iterable[str] = (), letters: LetterRules = PLAIN) -> None:
        """Texts are tidy, and their words are within the limit."""
        self.letters = letters
        self.ids = {marker: number for number, marker in enumerate(MARKERS)}
        self.spellings = Counter[str]()
        self.caseless = Counter[str]()  # the sightings whose first letter says nothing
        self.keys, self.counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self._id_of_spelling: dict[str, int] = {}
        self._batch = array("q", [END])
        for text in texts:
            self.add(text)

    def add(self, text: str) -> None:
        known, has_one_case = self._id_of_spelling, text.islower() or text.isupper()
        for sentence in SENTENCE.findall(text.replace(BLANK, " ")):
            if words := words_of(sentence):
                if has_one_case:
                    self.caseless.update(words)
                else:
                    self.caseless[words[0]] += 1
                self.spellings.update(words)
                self._batch.append(QUESTION if "?" in sentence[-3:] else START)
                self._batch.extend([known.get(word) or self._new_spelling(word) for word in words])
                self._batch.append(END)
        if len(self._batch) > BATCH_WORDS:
            self.flush()

    def _new_spelling(self, word: str) -> int:
        if len(self.ids) > ID_MASK:
            raise InputError(f"the text has more than {ID_MASK:,} different words, the limit")
        number = self._id_of_spelling[word] = self.ids.setdefault(
            self.letters.fold(word), len(self.ids)
        )
        return number

    def flush(self) -> None:
        ids, self._batch = np.array(self._batch), array("q", [END])
        within = (ids[1:-1] != END) & (ids[2:] >= END)
        keys, counts = np.unique(_key(ids[:-2], ids[1:-1], ids[2:])[within], return_counts=True)
        if len(keys):
            self.keys, self.counts = _totals(np.r_[self.keys, keys], np.r_[self.counts, counts])
        if len(self.keys) > MOST_TRIGRAMS:
            kept = np.sort(np.argsort(-self.counts, kind="stable")[:MOST_TRIGRAMS])
            self.keys, self.counts = self.keys[kept], self.counts[kept]

    def words(self) -> tuple[list[str], Array, Array, Array]:
        """Each word's commonest spelling and its count; then how often it has a capital, out of
        how many sightings in mid-sentence.
        """
        self.flush()
        if not self.spellings:
            raise InputError("the text holds no words")
        usual: dict[int, Counter[str]] = {number: Counter() for number in self.ids.values()}
        count, inside, capitalised = np.zeros((3, len(self.ids)))
        for spelling, seen in self.spellings.items():
            number = self._id_of_spelling[spelling]
            usual[number][words_of(self.letters.lower(spelling))[0]] += seen
            count[number] += seen
            inside[number] += seen - self.caseless[spelling]
            capitalised[number] += (seen - self.caseless[spelling]) * spelling[0].isupper()
        words = [usual[n].most_common(1)[0][0] for n in range(FIRST_WORD, len(self.ids))]
        return [*MARKERS, *words], count, capitalised, inside


def _discounts(counts: Array) -> Array:
    """What modified Kneser-Ney smoothing takes from each count (Chen and Goodman, 1998)."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6) + 1.0
    ratio = seen[1] / (seen[1] + 2 * seen[2])
    by_count = [
        np.clip(n - (n + 1) * ratio * seen[n + 1] / seen[n], 0.3, n - 0.05) for n in (1, 2, 3)
    ]
    discounts: Array = np.array(by_count)[np.minimum(counts, 3) - 1]
    return discounts


def _smooth(
    history: Array, counts: Array, lower: Array, histories: int, fewest: int = 1
) -> tuple[Array, Array]:
    """Each n-gram's chance, and each history's back-off weight.

    An n-gram seen under `fewest` times gives its whole count to backing off.
    """
    discounts = np.where(counts < fewest, counts, _discounts(counts))
    total = np.bincount(history, counts, histories)
    backoff = np.where(
        total > 0, np.bincount(history, discounts, histories) / np.maximum(total, 1), 1
    )
    return (counts - discounts) / total[history] + backoff[history] * lower, backoff


def kneser_ney(
    keys: Array, counts: Array, size: int, fewest: int = 1
) -> tuple[Grams, Grams, Grams]:
    """Smooth counted trigrams over `size` words. Those seen under `fewest` times are not kept."""
    # A lower order counts contexts, not occurrences; a sentence's first word has no context.
    last_two = (1 << 2 * ID_BITS) - 1
    pair_keys, pair_counts = _totals(
        keys & last_two, np.where(keys >> 2 * ID_BITS == END, counts, 1)
    )
    pair_ids = _ids(pair_keys, 2)
    contexts = np.bincount(pair_ids[:, 1], minlength=size) + 0.1
    base = np.r_[[1.0] * END, contexts[END:] / contexts[END:].sum()]
    pair_chance, backoff = _smooth(pair_ids[:, 0], pair_counts, base[pair_ids[:, 1]], size)

    parent = np.searchsorted(pair_keys, keys >> ID_BITS).clip(max=len(pair_keys) - 1)
    inside = pair_keys[parent] == keys >> ID_BITS
    keys, counts, parent = keys[inside], counts[inside], parent[inside]
    lower = pair_chance[np.searchsorted(pair_keys, keys & last_two)]
    chance, pair_backoff = _smooth(parent, counts, lower, len(pair_keys), fewest)
    kept = counts >= fewest
    return (
        Grams(np.arange(size), base, backoff),
        Grams(pair_ids, pair_chance, pair_backoff),
        Grams(_ids(keys[kept], 3), chance[kept], np.ones(np.count_nonzero(kept))),
    )


def learn(texts: Iterable[str], letters: LetterRules = PLAIN) -> Tables:
    counted = Counts(texts, letters)
    words, count, capitalised, inside = counted.words()
    checked_alphabet(words[FIRST_WORD:], letters)

    # Words seen once show where unknown words will turn up, and how often.
    stand_in = np.where(count == 1, RARE, np.arange(len(words)))
    rare_keys = _key(*stand_in[_ids(counted.keys, 3)].T)
    changed = rare_keys != counted.keys
    keys, counts = _totals(
        np.r_[counted.keys, rare_keys[changed]], np.r_[counted.counts, counted.counts[changed]]
    )
    count[RARE] = np.count_nonzero(count == 1) + 1
    return arrange(
        words,
        np.r_[[1.0] * RARE, count[RARE:] / count.sum()],
        (capitalised + 0.15) / (inside + 0.5),
        np.full(len(words), Grade.ORDINARY),
        *kneser_ney(keys, counts, len(words)),
        letters=letters,
    )
