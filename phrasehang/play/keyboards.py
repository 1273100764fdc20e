"""The keys that a screen offers for a puzzle."""

import unicodedata
from collections.abc import Sequence

from phrasehang.language.letters import LetterRules

# For a list whose language is not named.
BY_SCRIPT = {
    "LATIN": ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    "GREEK": ("αβγδεζηθ", "ικλμνξοπ", "ρστυφχψω"),
    "CYRILLIC": ("абвгдеёжзий", "клмнопрстуф", "хцчшщъыьэюя"),
}
KEYS_A_ROW = 11
MOST_ENTRIES_READ = 1000


def script_of(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]


def keyboard_for(secret: str, letters: LetterRules, others: Sequence[str] = ()) -> tuple[str, ...]:
    """Rows that hold every letter of `secret`.

    Letters outside its language's keyboard come from `others` too, so that they give less away.
    """
    needed = set(letters.of(secret))
    scripts = set(map(script_of, needed))
    rows = list(letters.keyboard) if script_of(letters.keyboard[0][0]) in scripts else []
    for script, its_rows in BY_SCRIPT.items():
        if script in scripts and not any(script_of(row[0]) == script for row in rows):
            rows += its_rows
    in_others = set(letters.of("".join(set("".join(others[:MOST_ENTRIES_READ])))))
    needed.update(key for key in in_others if script_of(key) in scripts)
    extra = "".join(sorted(needed.difference(*rows)))
    return (*rows, *(extra[n : n + KEYS_A_ROW] for n in range(0, len(extra), KEYS_A_ROW)))
