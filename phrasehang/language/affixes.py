"""How one word is made from another: `walks` from `walk`, `walking` from `walked`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from phrasehang import limits
from phrasehang.language.spelling import to_symbols
from phrasehang.language.tables import FIRST_WORD, Array, Bytes, Floats, Int32s, Int64s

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
    affix_sources: Int32s  # word ids: those that end in each OLD affix, shortest first
    affix_first_source: Int64s  # [rule, length]: where in those the words of a length start


def learn_affixes(words: Sequence[str], alphabet: str) -> Affixes:
    """`words` are folded, and in the order of their ids."""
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
    suffixes = Counter(
        (old, new)
        for stem, family in endings.items()
        if len(stem) > SHORTEST_STEM or "" in family
        for old, new in permutations(family[: RUN // 10], 2)
        if old[:1] != new[:1]
    )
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
    olds = [rule[OLD] for rule, *_ in rules]
    return Affixes(symbols, lengths, is_prefix, chance, *_sources(words, olds))


def _sources(words: Sequence[str], endings: Sequence[str]) -> tuple[Array, Array]:
    members: dict[str, list[int]] = {ending: [] for ending in endings}
    for cut in range(LONGEST_AFFIX + 1):
        for number, word in enumerate(words):
            if len(word) > cut and (ending := word[len(word) - cut :]) in members:
                members[ending].append(number)
    lengths, every_length = np.array(list(map(len, words))), np.arange(limits.WORD_LETTERS + 2)
    sources: list[int] = []
    first = {}
    for ending, numbers in members.items():
        first[ending] = len(sources) + np.searchsorted(lengths[numbers], every_length)
        sources += numbers
    starts = np.array([first[ending] for ending in endings], np.int64)
    return FIRST_WORD + np.array(sources, np.int32), starts.reshape(-1, len(every_length))
