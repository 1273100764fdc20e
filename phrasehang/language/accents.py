"""Where each word may bear an accent, so that one which shows on the board is evidence."""

from collections.abc import Mapping

import numpy as np

from phrasehang.language.letters import CharacterMap, LetterRules
from phrasehang.language.tables import Int64s

ANYWHERE = -1  # every bit is set
LEAST_SHARE = 0.01  # of a word's uses; a rarer spelling is taken for a slip


def accent_places(
    uses: Mapping[str, float], ids: Mapping[str, int], size: int, letters: LetterRules
) -> Int64s:
    """For each of `size` ids, a bit for each such place.

    `uses` counts the spellings, and `ids` numbers the folded words.
    """
    numbers = {word: ids[folded] for word in uses if (folded := letters.fold(word)) in ids}
    totals = np.bincount(list(numbers.values()), [uses[word] for word in numbers], size).tolist()
    spellings = {word: n for word, n in numbers.items() if uses[word] >= LEAST_SHARE * totals[n]}
    digits = CharacterMap(lambda character: "1" if letters.is_accented(character) else "0")
    masks = [int(spelling.translate(digits)[::-1], 2) for spelling in spellings]
    places = np.zeros(size, np.uint64)
    np.bitwise_or.at(places, list(spellings.values()), np.array(masks, np.uint64))
    return places.view(np.int64)
