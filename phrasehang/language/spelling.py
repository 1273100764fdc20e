"""How words that are not in the lexicon might be spelled, learned from those that are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from phrasehang.language.tables import Array, Bytes, Float32s, Int32s

LONGEST_CONTEXT = 7
FEWEST_SIGHTINGS = 2
MOST_CELLS = 5_000_000
DISCOUNT = 0.9
MOST_WORDS = 300_000


class Spelling(NamedTuple):
    """A letter n-gram automaton.

    Symbols are the alphabet's letters, then the apostrophe, then the end of the word.
    State 0 has no context, and state 1 is the start of a word.
    """

    chance: Float32s  # [state, symbol]
    successor: Int32s  # [state, symbol]


def learn_spelling(words: Sequence[str], alphabet: str) -> Spelling:
    """`words` are folded."""
    sample = words[:: len(words) // MOST_WORDS + 1]
    symbols = alphabet + "'\n"
    text = to_symbols("\n" + "\n".join(sample) + "\n", symbols)
    return Spelling(*_automaton(text, len(symbols)))


def to_symbols(text: str, symbols: str) -> Bytes:
    codes = text.translate({ord(symbol): code for code, symbol in enumerate(symbols)})
    return np.frombuffer(codes.encode("latin-1"), np.uint8)


class _Level(NamedTuple):
    """The contexts of one length."""

    parent: Array  # the same context without its oldest symbol, in the level before
    counts: Array  # [context, next symbol]
    extends: Array  # context × symbol, in the level before, that leads to each context


def _levels(text: Array, width: int) -> list[_Level]:
    """Count what follows every context that is seen often enough, shortest contexts first."""
    end = width - 1
    places = np.arange(1, len(text), dtype=np.int32)
    context_at = np.zeros(len(text), np.int32)
    nothing = np.zeros(1, np.int64)
    levels = [_Level(nothing, np.bincount(text[1:], minlength=width)[None], nothing)]
    room, fewest = MOST_CELLS // width, 1
    for length in range(1, LONGEST_CONTEXT + 1):
        if length > 1:  # a context stops at the start of its word
            places = places[text[places - length + 1] != end]
        # The start of a word sorts first, which makes it state 1.
        keys = context_at[places] * width + (end - text[places - length])
        sightings = np.bincount(keys, minlength=1)
        # Never lowered: a context is reached only from a shorter one that was kept.
        fewest = max(fewest, FEWEST_SIGHTINGS if length > 1 else 1)
        while np.count_nonzero(sightings >= fewest) > room // 2:
            fewest += 1
        kept = np.flatnonzero(sightings >= fewest)
        room -= len(kept)
        often = sightings[keys] >= fewest
        places, contexts = places[often], (np.cumsum(sightings >= fewest) - 1)[keys[often]]
        counts = np.bincount(contexts * width + text[places], minlength=len(kept) * width)
        extends = np.zeros(len(kept), np.int64)
        extends[contexts] = context_at[places - 1] * width + text[places - 1]
        context_at[places] = contexts
        levels.append(_Level(kept // width, counts.astype(np.int32).reshape(-1, width), extends))
    return levels


def _automaton(text: Array, width: int) -> tuple[Array, Array]:
    """Smooth by Kneser and Ney's method: a longer context counts once towards a shorter one."""
    levels = _levels(text, width)
    chances = [np.full((1, width), 1 / width, np.float32)]
    successors = [np.zeros((1, width), np.int32)]
    states = 0
    for level, longer in zip(levels, [*levels[1:], None], strict=True):
        counts = level.counts.astype(np.float32)
        successor = successors[-1][level.parent]
        states += len(counts)
        if longer is not None:
            rows, columns = np.nonzero(longer.counts > 1)
            repeats = (longer.counts[rows, columns] - 1).astype(np.float32)
            np.subtract.at(counts, (longer.parent[rows], columns), repeats)
            successor.flat[longer.extends] = states + np.arange(len(longer.extends))
        spare = DISCOUNT * np.count_nonzero(counts, axis=1, keepdims=True).astype(np.float32)
        smoothed = np.maximum(counts - DISCOUNT, 0) + spare * chances[-1][level.parent]
        chances.append(smoothed / counts.sum(axis=1, keepdims=True))
        successors.append(successor)
    return np.concatenate(chances[1:]), np.concatenate(successors[1:])
