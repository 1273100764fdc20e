"""Learn a model from running text: count words and trigrams, then smooth them."""

import re
import zlib
from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise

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
PAIR_MASK = (1 << 2 * ID_BITS) - 1
BATCH_WORDS = 4_000_000
# Past this many distinct trigrams the rarest are dropped, which bounds the memory.
MOST_TRIGRAMS = 8_000_000
SMOOTHED_AT_ONCE = 1 << 17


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
        self._batch = array("i", [END])
        self._compressed: list[bytes] = []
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
        if self._compressed:
            gaps, counts = (np.frombuffer(zlib.decompress(z), np.int64) for z in self._compressed)
            self.keys, self.counts, self._compressed = np.cumsum(gaps), counts.copy(), []
            del gaps
        ids, self._batch = np.array(self._batch, np.int64), array("i", [END])
        within = (ids[1:-1] != END) & (ids[2:] >= END)
        keys, counts = np.unique(_key(ids[:-2], ids[1:-1], ids[2:])[within], return_counts=True)
        places = np.searchsorted(self.keys, keys)
        is_new = np.searchsorted(self.keys, keys, side="right") == places
        self.counts[places[~is_new]] += counts[~is_new]
        self.keys = np.insert(self.keys, places[is_new], keys[is_new])
        self.counts = np.insert(self.counts, places[is_new], counts[is_new])
        if len(self.keys) > MOST_TRIGRAMS:
            kept = np.sort(np.argsort(-self.counts, kind="stable")[:MOST_TRIGRAMS])
            self.keys, self.counts = self.keys[kept], self.counts[kept]

    def take_trigrams(self) -> tuple[Array, Array]:
        """`keys` and `counts`. Until the next `flush`, it keeps only a compressed copy."""
        self.flush()
        keys, counts = self.keys, self.counts
        self._compressed = [
            zlib.compress(each.data, 1) for each in (np.diff(keys, prepend=0), counts)
        ]
        self.keys = self.counts = np.zeros(0, np.int64)
        return keys, counts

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


def _discounts(counts: Array, fewest: int = 1) -> Callable[[Array], Array]:
    """What modified Kneser-Ney smoothing takes from a count (Chen and Goodman, 1998).

    An n-gram seen under `fewest` times gives its whole count to backing off.
    """
    seen = [np.count_nonzero(counts == n) + 1.0 for n in range(5)]
    ratio = seen[1] / (seen[1] + 2 * seen[2])
    by_count = np.array(
        [np.clip(n - (n + 1) * ratio * seen[n + 1] / seen[n], 0.3, n - 0.05) for n in (1, 2, 3)]
    )
    return lambda some: np.where(some < fewest, some, by_count[np.minimum(some, 3) - 1])


def _smooth(history: Array, counts: Array, discounts: Array, lower: Array, backoff: Array) -> Array:
    """Each n-gram's chance. Their histories, which are sorted, get their weights in `backoff`."""
    firsts = np.flatnonzero(np.diff(history, prepend=-1))
    total = np.add.reduceat(counts, firsts)
    backoff[history[firsts]] = np.add.reduceat(discounts, firsts) / total
    chance: Array = (counts - discounts) / np.repeat(total, np.diff(firsts, append=len(counts)))
    chance += backoff[history] * lower
    return chance


def _pairs(keys: Array, counts: Array) -> tuple[Array, Array]:
    """A lower order counts contexts, not occurrences; a sentence's first word has no context."""
    pair_keys, contexts = np.unique(keys & PAIR_MASK, return_counts=True)
    opening = slice(*np.searchsorted(keys, [END << 2 * ID_BITS, END + 1 << 2 * ID_BITS]))
    contexts[np.searchsorted(pair_keys, keys[opening] & PAIR_MASK)] = counts[opening]
    return pair_keys, contexts


def kneser_ney(
    keys: Array, counts: Array, size: int, fewest: int = 1
) -> tuple[Grams, Grams, Grams]:
    """Smooth counted trigrams over `size` words. Those seen under `fewest` times are not kept."""
    pair_keys, pair_counts = _pairs(keys, counts)
    pair_ids = _ids(pair_keys, 2)
    contexts = np.bincount(pair_ids[:, 1], minlength=size) + 0.1
    base = np.r_[[1.0] * END, contexts[END:] / contexts[END:].sum()]
    backoff, pair_backoff = np.ones(size), np.ones(len(pair_keys), np.float32)
    discounts = _discounts(pair_counts)(pair_counts)
    pair_chance = _smooth(pair_ids[:, 0], pair_counts, discounts, base[pair_ids[:, 1]], backoff)
    del pair_counts, discounts

    # In blocks that split no history, so that little but the result takes memory.
    cuts = np.searchsorted(keys, keys[::SMOOTHED_AT_ONCE] & ~ID_MASK)
    discount = _discounts(counts[keys >> 2 * ID_BITS != END], fewest)
    ids, chances, end = np.empty((len(keys), 3), np.int32), np.empty(len(keys), np.float32), 0
    for low, high in pairwise([*cuts, len(keys)]):
        some, seen = keys[low:high], counts[low:high]
        parent = np.searchsorted(pair_keys, some >> ID_BITS).clip(max=len(pair_keys) - 1)
        inside = pair_keys[parent] == some >> ID_BITS
        some, seen, parent = some[inside], seen[inside], parent[inside]
        lower = pair_chance[np.searchsorted(pair_keys, some & PAIR_MASK)]
        chance = _smooth(parent, seen, discount(seen), lower, pair_backoff)[seen >= fewest]
        start, end = end, end + len(chance)
        ids[start:end], chances[start:end] = _ids(some[seen >= fewest], 3), chance
    return (
        Grams(np.arange(size), base, backoff),
        Grams(pair_ids, pair_chance.astype(np.float32), pair_backoff),
        Grams(ids[:end], chances[:end], np.broadcast_to(1.0, end)),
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
