"""All that the kernels write, as one record of fixed size.

A kernel receives it as a single pointer. Its size bounds every memo, and pages that a run
never touches cost no memory.
"""

from typing import Any, NamedTuple

import numpy as np

from phrasehang import limits
from phrasehang.language.affixes import Affixes
from phrasehang.language.lexicon import Lexicon
from phrasehang.language.spelling import Spelling
from phrasehang.language.tables import FIRST_WORD, Array, Ngrams
from phrasehang.solvers.kernels.lanes import LANES

Workspace = Any

CHARACTERS = limits.PHRASE_CHARACTERS + 2 * LANES
WORDS = limits.PHRASE_CHARACTERS // 2 + 1
WRONG_ANSWERS = limits.TRIES
# A move below this is a letter; from here on it is the answer `move - ANSWER`, a word id.
ANSWER = LANES

# A short list of candidates lives in its word's own set. Longer ones are shared and memoised.
SHORT_LIST = 48
OWN_SETS = WORDS + 2
SETS = 1 << 17
SET_SLOTS = 2 * SETS
MOVE_SLOTS = 1 << 20
COST_SLOTS = 1 << 20

PARTICLES = 4096
ENTRIES = 1 << 14
STATES = 1 << 17
EDGES = 1 << 20
READINGS = 1 << 15
OPTIONS = 2 * READINGS
SEARCH_STACK = 2 * READINGS * (LANES + limits.TRIES + 2)


class Knowledge(NamedTuple):
    lexicon: Lexicon
    ngrams: Ngrams
    spelling: Spelling
    affixes: Affixes
    members: Array  # the word ids of every set: the one buffer whose size follows the model


def _fields(kind: str, shape: tuple[int, ...], names: str) -> list[tuple[str, str, Any]]:
    return [(name, kind, shape) for name in names.split()]


def workspace_type(settings: list[str]) -> np.dtype[np.void]:
    fields = [
        # Rows of lanes come first, which keeps them aligned.
        *_fields("f4", (1, LANES), "hit held_now"),
        *_fields("f4", (WORDS, LANES), "unknown_held"),
        *_fields("f4", (SETS, LANES), "set_held"),
        *_fields("f4", (ENTRIES, LANES), "entry_lacks"),
        *_fields("f4", (STATES, LANES), "state_lacks"),
        *_fields("f4", (2 * READINGS, LANES), "reading_places"),
        *_fields("f4", (LANES + limits.TRIES + 2, LANES), "search_held"),
        *_fields("f8", (), " ".join(settings)),
        *_fields("i8", (), "letter_count has_context uniform looks_ahead hedges plays_answers"),
        *_fields("f8", (), "hit_cost miss_cost loss_cost"),
        # The board, and the move chosen on it.
        *_fields("i8", (), "size missed tries wrong_count answer"),
        *_fields("i8", (WRONG_ANSWERS,), "wrong"),
        *_fields("f8", (), "chance"),
        *_fields("i8", (MOVE_SLOTS, 2), "move_memo"),
        # The board as last read, word by word.
        *_fields("i8", (), "read_size guessed words unrelated derived"),
        *_fields("i8", (WORDS + 1,), "start length gap blanks shown weighting word_set"),
        *_fields("f8", (WORDS,), "unknown rough_fit"),
        # Sets of candidates.
        *_fields("i8", (), "set_count member_count"),
        *_fields("i8", (SETS,), "set_start set_size set_letters set_weighting"),
        *_fields("f8", (SETS,), "set_total set_flat_total set_heaviest"),
        *_fields("i8", (SET_SLOTS, 2), "set_memo"),
        # Partial spellings of an unknown word, in two halves that take turns.
        *_fields("i8", (2 * PARTICLES,), "particle_state particle_letters"),
        *_fields("f8", (2 * PARTICLES,), "particle_weight"),
        # The lattice of words in context.
        *_fields("i8", (), "state_count edge_count"),
        *_fields("i8", (WORDS * 3 + 3,), "column_entry column_state column_edge column_word"),
        *_fields("i8", (ENTRIES,), "entry_word"),
        *_fields("f8", (ENTRIES,), "entry_factor entry_base entry_chance"),
        *_fields("i4", (STATES,), "state_entry state_pair next_pair_state"),
        *_fields("f8", (STATES,), "forward backward"),
        *_fields("i4", (EDGES,), "edge_from edge_to"),
        *_fields("f8", (EDGES,), "edge_weight"),
        *_fields("i4", (ENTRIES,), "match_entry match_index followed"),
        *_fields("i4", (ENTRIES,), "entry_class pair_state first_pair_state"),
        *_fields("i2", (FIRST_WORD + limits.LIST_ENTRIES,), "entry_of_word"),
        # What each word may be, and the readings of the whole board that follow.
        *_fields("i8", (WORDS + 1,), "option_start"),
        *_fields("i8", (OPTIONS,), "option_word"),
        *_fields("f8", (OPTIONS,), "option_chance"),
        *_fields("i8", (2 * READINGS,), "reading_key reading_letters reading_word"),
        *_fields("f8", (2 * READINGS,), "reading_weight"),
        *_fields("i8", (COST_SLOTS, 2), "cost_memo"),
        *_fields("i4", (4 * READINGS,), "group_slot"),
        *_fields("i4", (READINGS,), "group_of group_fill"),
        *_fields("i4", (SEARCH_STACK,), "stack"),
        *_fields("u1", (CHARACTERS,), "board read_board symbols"),
    ]
    return np.dtype(fields, align=True)
