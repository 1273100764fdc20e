"""The picture that shows how many tries have gone."""

from phrasehang.hangman.rules import PERSON_TRIES

STAGES = "0123456789"
# The art, and under it the stage at which each stroke appears (or, for a flower, falls).
GALLOWS = (
    (" +---+  ", " |   |  ", " |   O  ", " |  /|\\ ", " |  / \\ ", "_|_     "),
    (" 22222  ", " 1   3  ", " 1   4  ", " 1  657 ", " 1  8 9 ", "010     "),
)
FLOWER = (
    (" \\ | /  ", "-( o )- ", " / | \\  ", " (\\|/)  ", "   |    ", "~~~~~~~ "),
    (" 4 9 5  ", "83   28 ", " 7   6  ", " 00 11  ", "        ", "        "),
)
PICTURES = ("gallows", "flower", "none")


def picture_of(name: str, misses: int, tries: int) -> list[str]:
    """Every miss changes it, up to ten tries, and only the last miss completes it."""
    if name == "none":
        return []
    grows = name == "gallows"
    first = max(len(STAGES) - max(tries, PERSON_TRIES), 0) * grows
    reached = set(STAGES[: first + misses * (len(STAGES) - first) // tries])
    return [
        "".join(
            stroke if (stage in reached) == grows else " "
            for stroke, stage in zip(*row, strict=True)
        )
        for row in zip(*(GALLOWS if grows else FLOWER), strict=True)
    ]
