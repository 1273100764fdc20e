"""Adapt n-grams of speech and news to written everyday sentences.

The source has no punctuation and few sentences about people by name. So this adds a second
start marker for questions, lets given names stand where `he` and `him` do, and teaches the
marker for rare words what tends to follow a name.
"""

import numpy as np

from phrasehang.language.tables import END, FIRST_WORD, QUESTION, RARE, START, Array, Grams

QUESTION_OPENERS = (
    "what who whom whose which when where why how what's who's where's how's when's do does did "
    "is are was were am have has can could will would shall should may don't doesn't didn't "
    "isn't aren't wasn't weren't haven't hasn't can't couldn't won't wouldn't shouldn't"
)
# Words that open far more spoken turns than written sentences.
SPOKEN_OPENERS = ("and", "but", "so", "oh", "yeah", "right", "um", "uh", "well", "because")
OPENERS_IN_QUESTIONS = 0.85
SPOKEN_OPENERS_KEPT = 0.4
NAMED_SUBJECTS = 0.12
NAMES_PER_PRONOUN = 0.5
NAME_FREQUENCY = 0.003
NAMES_WITH_ROWS = 400
NAMES_WITH_PAIRS = 30
RARE_SUBJECTS = 0.02
LIKE_A_PRONOUN = 0.5
# A new pair is stored only if it is this likely, and this much likelier than backing off.
LEAST_CHANCE = 1e-4
LEAST_GAIN = 1.5


class Adaptation:
    def __init__(self, words: list[str], singles: Grams, pairs: Grams, triples: Grams) -> None:
        self.ids = {word: number for number, word in enumerate(words)}
        self.singles, self.pairs, self.triples = singles, pairs, triples
        self.rows: dict[int, tuple[Array, Array]] = {}
        self.by_first = np.argsort(pairs.ids[:, 0], kind="stable")
        self.first_at = np.searchsorted(pairs.ids[self.by_first, 0], np.arange(len(words) + 1))

    def stored_after(self, word: int) -> Array:
        return self.by_first[self.first_at[word] : self.first_at[word + 1]]

    def chances_after(self, word: int) -> Array:
        chances: Array = self.singles.backoff[word] * self.singles.chance
        stored = self.stored_after(word)
        chances[self.pairs.ids[stored, 1]] = self.pairs.chance[stored]
        chances[:END] = 0
        return chances

    def set_after(self, word: int, chances: Array, like: int) -> None:
        """Store a word's new row. It keeps a pair wherever `like` has one."""
        chances = chances / chances.sum()
        base = self.singles.chance
        keep = (chances > LEAST_CHANCE) & (chances > LEAST_GAIN * self.singles.backoff[like] * base)
        keep[self.pairs.ids[self.stored_after(like), 1]] = True
        keep[:END] = True
        self.singles.backoff[word] = chances[~keep].sum() / base[~keep].sum()
        keep[:END] = False
        self.rows[word] = (np.flatnonzero(keep), chances[keep])

    def finish(self, extra: list[tuple[Array, Array]]) -> tuple[Grams, Grams]:
        """The pairs with their new rows and `extra` chance added, and the triples."""
        size = len(self.ids)
        old_keys = self.pairs.ids[:, 0] * size + self.pairs.ids[:, 1]
        kept = ~np.isin(self.pairs.ids[:, 0], list(self.rows))
        parts = [(old_keys[kept], self.pairs.chance[kept])]
        parts += [(word * size + after, chances) for word, (after, chances) in self.rows.items()]
        parts += extra
        keys, merged = np.unique(np.concatenate([keys for keys, _ in parts]), return_inverse=True)
        chance = np.bincount(merged, np.concatenate([chances for _, chances in parts]))

        # A question goes on from its first word as any sentence does.
        opening = self.pairs.ids[:, 0] == START
        backoff = np.ones(len(keys))
        backoff[np.searchsorted(keys, old_keys)] = self.pairs.backoff
        asked = np.searchsorted(keys, QUESTION * size + self.pairs.ids[opening, 1])
        backoff[asked] = self.pairs.backoff[opening]
        started = self.triples.ids[:, 0] == START
        triple_ids = np.concatenate(
            [self.triples.ids, self.triples.ids[started] + [QUESTION, 0, 0]]
        )
        triple_chance = np.concatenate([self.triples.chance, self.triples.chance[started]])
        return (
            Grams(np.column_stack(np.divmod(keys, size)), chance, backoff),
            Grams(triple_ids, triple_chance, np.ones(len(triple_chance))),
        )


def adapt(
    words: list[str], names: dict[str, float], singles: Grams, pairs: Grams, triples: Grams
) -> tuple[Grams, Grams]:
    """New pairs and triples. The back-off weights of `singles` change in place."""
    model = Adaptation(words, singles, pairs, triples)
    ids = model.ids
    shares = np.zeros(len(words))
    for name, share in names.items():
        shares[ids[name]] = share

    opening = model.chances_after(START)
    opening[[ids[word] for word in SPOKEN_OPENERS]] *= SPOKEN_OPENERS_KEPT
    asking = np.zeros(len(words))
    openers = [ids[word] for word in QUESTION_OPENERS.split()]
    asking[openers] = opening[openers]
    opening[openers] *= 0.3
    opening = opening / opening.sum() * (1 - NAMED_SUBJECTS) + NAMED_SUBJECTS * shares
    opening[RARE] += RARE_SUBJECTS
    question = OPENERS_IN_QUESTIONS * asking / asking.sum() + (1 - OPENERS_IN_QUESTIONS) * opening
    model.set_after(QUESTION, question, like=START)
    model.set_after(START, opening, like=START)

    like_a_pronoun = 0.6 * model.chances_after(ids["he"]) + 0.4 * model.chances_after(ids["him"])
    like_a_pronoun[ids["and"]] += 0.05
    for word in [*np.argsort(-shares)[:NAMES_WITH_ROWS].tolist(), RARE]:
        blend = LIKE_A_PRONOUN * like_a_pronoun + (1 - LIKE_A_PRONOUN) * model.chances_after(word)
        model.set_after(word, blend, like=word)

    before, after = pairs.ids.T
    pronoun = np.isin(after, [ids["he"], ids["him"]]) & (before >= FIRST_WORD)
    extra = [
        (
            before[pronoun] * len(words) + name,
            pairs.chance[pronoun] * NAMES_PER_PRONOUN * shares[name],
        )
        for name in np.argsort(-shares)[:NAMES_WITH_PAIRS].tolist()
    ]
    return model.finish(extra)
