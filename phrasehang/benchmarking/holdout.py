"""`bench --hold-out`: the strategies know one part of a word list, and guess the other."""

from random import Random

from phrasehang.errors import InputError
from phrasehang.language.letters import LetterRules
from phrasehang.language.model import Model
from phrasehang.language.wordlist import model_of_words

HOLD_OUT_TRIES = 6  # as in most published work on unseen words


def split_words(
    counts: dict[str, float], share: float, seed: int, letters: LetterRules
) -> tuple[Model, list[str]]:
    """A model of the known words, and the `share` that is held out, in a random order.

    The split depends on the seed and on which words there are, but not on their order.
    """
    words = sorted(counts)
    Random(seed).shuffle(words)
    size = round(share * len(words))
    if not 0 < size < len(words):
        side = "guess" if size == 0 else "know"
        raise InputError(f"holding out {share:g} of {len(words):,} leaves no word to {side}")
    known = {word: counts[word] for word in sorted(words[size:])}
    return model_of_words(known, letters), words[:size]
