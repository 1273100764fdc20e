"""How one word is made from another: `walks` from `walk`, `walking` from `walked`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from phrasehang.language.spelling import to_symbols
from phrasehang.language.tables import Bytes, Floats, Int64s

SUFFIX_RULES = 200
PREFIX_RULES = 24
LONGEST_AFFIX = 4
SHORTEST_STEM = 3
# Rules are counted on about this many words, taken in runs so that families stay together.
SAMPLE_WORDS = 40_000
RUN = 200
OLD, NEW = range(2)


class Affixes(NamedTuple):
    """A rule takes the OLD affix off a known word and puts the NEW one on."""

    affix_symbols: Bytes  # [rule, OLD or NEW, place]
    affix_length: Int64s  # [rule, OLD or NEW]
    affix_is_prefix: Int64s
    affix_chance: Floats


def learn_affixes(words: Sequence[str], alphabet: str) -> Affixes:
    """`words` are folded."""
    ordered, known = sorted(words), set(words)
    stride = RUN * (len(words) // SAMPLE_WORDS + 1)
    sample = [word for run in range(0, len(words), stride) for word in ordered[run : run + RUN]]
    endings: defaultdict[str, list[str]] = defaultdict(list)
    prefixes = Counter[tuple[str, str]]()
    for word in sample:
        for cut in range(max(len(word) - LONGEST_AFFIX, SHORTEST_STEM), len(word) + 1):
            endings[word[:cut]].append(word[cut:])
        # One letter before a word is a coincidence, not a prefix.
        for cut in range(2, min(len(word) - SHORTEST_STEM, LONGEST_AFFIX) + 1):
            prefixes["", word[:cut]] += word[cut:] in known
    suffixes = _suffix_changes(endings)
    rules = [(rule, count, False) for rule, count in suffixes.most_common(SUFFIX_RULES)]
    rules += [(rule, count, True) for rule, count in (+prefixes).most_common(PREFIX_RULES)]

    symbols = np.zeros((len(rules), 2, LONGEST_AFFIX), np.uint8)
    lengths = np.zeros((len(rules), 2), np.int64)
    chance = np.zeros(len(rules))
    ending_so = Counter(ending for family in endings.values() for ending in family)
    for number, (rule, count, _) in enumerate(rules):
        for side, affix in enumerate(rule):
            symbols[number, side, : len(affix)] = to_symbols(affix, alphabet + "'")
            lengths[number, side] = len(affix)
        chance[number] = count / (ending_so[rule[OLD]] + 1)
    is_prefix = np.array([prefix for *_, prefix in rules], np.int64)
    return Affixes(symbols, lengths, is_prefix, chance)


def _suffix_changes(endings: dict[str, list[str]]) -> Counter[tuple[str, str]]:
    """For each pair of endings, how many stems take both."""
    return Counter(
        (old, new)
        for stem, family in endings.items()
        if len(stem) > SHORTEST_STEM or "" in family
        for old, new in permutations(family[: RUN // 10], 2)
        if old[:1] != new[:1]
    )
