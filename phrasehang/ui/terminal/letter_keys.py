"""Keys that stand in for the letters that an English keyboard lacks."""

from collections.abc import Iterable

from phrasehang.ui.terminal.text import Line, line_of

SPARE_KEYS = "1234567890-="
# Letters that sound or look like a Latin one take its key.
LATIN_KEYS = dict(
    zip(
        "абвгдезийклмнопрстуфхцыіјαβγδεζηθικλμνξοπρστυφχψω",
        "abvgdezijklmnoprstufhcyijabgdezhqiklmnxoprstufcyw",
        strict=True,
    )
)


class LetterKeys:
    """Where the spare keys are too few, they take the letters a page at a time."""

    def __init__(self, keyboard: Iterable[str]) -> None:
        letters = "".join(keyboard)
        self._latin: dict[str, str] = {}
        if not any(letter.isascii() for letter in letters):
            for letter in sorted(set(letters) & LATIN_KEYS.keys(), reverse=True):
                self._latin[LATIN_KEYS[letter]] = letter
        rest = [each for each in letters if not each.isascii() and each not in self._latin.values()]
        size = len(SPARE_KEYS)
        self._pages = [rest[start : start + size] for start in range(0, len(rest), size)] or [[]]
        self._page = 0

    @property
    def _keys(self) -> dict[str, str]:
        spare = zip(SPARE_KEYS, self._pages[self._page], strict=False)
        return dict(sorted(self._latin.items())) | dict(spare)

    def turn_page(self) -> None:
        self._page = (self._page + 1) % len(self._pages)

    def typed(self, text: str) -> str:
        keys = self._keys
        return "".join(keys.get(key.lower(), key) for key in text)

    @property
    def rings(self) -> dict[str, str]:
        """For a line that has words of its own too: each key, and all the letters that it gives."""
        rings = dict(sorted(self._latin.items()))
        for page in self._pages:
            for key, letter in zip(SPARE_KEYS, page, strict=False):
                rings[key] = rings.get(key, "") + letter
        return rings

    def after(self, character: str) -> str:
        """The next in the character's ring, which ends at its key again."""
        for key, letters in self.rings.items():
            if (place := (key + letters).find(character.lower())) >= 0:
                return (letters + key)[place]
        return character

    def legend(self) -> list[Line]:
        pairs = [
            span for key, letter in self._keys.items() for span in (("key", key), f"={letter} ")
        ]
        more = [("key", " Tab"), ("", "\xa0more")] if len(self._pages) > 1 else []
        return [line_of(("faint", "Keys: "), *pairs, *more)] if pairs else []
