"""How likely a game is to be lost, which tells whether the language model is worth its time."""

from collections import defaultdict
from collections.abc import Mapping


def chance_of_losing(chances: Mapping[str, float], letters: set[str], tries: int) -> float:
    """The total chance of the texts that a player of the likeliest letter would not find.

    The texts all fit one board, on which `letters` are still to be guessed.
    """
    if tries == 0:
        return sum(chances.values())
    if len(chances) <= tries:
        return 0.0
    held = defaultdict[str, float](float)
    for text, chance in chances.items():
        for letter in letters.intersection(text):
            held[letter] += chance
    if not held:
        return 0.0
    guess = max(sorted(held), key=held.__getitem__)
    replies = defaultdict[tuple[int, ...], dict[str, float]](dict)
    for text, chance in chances.items():
        replies[tuple(n for n, letter in enumerate(text) if letter == guess)][text] = chance
    return sum(
        chance_of_losing(texts, letters - {guess}, tries - (not places))
        for places, texts in replies.items()
    )
