"""A few foreign words must not push a language past the limit on an alphabet."""

import logging
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

from phrasehang import limits
from phrasehang.errors import excerpt
from phrasehang.language.letters import PLAIN, LetterRules, is_letter

# Letters with more of the text than this, or as common as the rest, are not strays.
MOST_STRAYS = 0.2

log = logging.getLogger(__name__)


def stray_letters(uses: Mapping[str, float], rules: LetterRules = PLAIN) -> set[str]:
    """The characters to do without, given how often each is used. None, if all of them fit."""
    letters = [character for character in uses if is_letter(character)]
    if len(rules.alphabet_of(letters)) <= limits.ALPHABET_LETTERS:
        return set()
    scripts = defaultdict[str, float](float)
    for letter in letters:
        scripts[_script(letter)] += uses[letter]
    kept, strays = "", set()
    for letter in sorted(letters, key=lambda c: (-scripts[_script(c)], -uses[c], c)):
        if len(rules.alphabet_of([kept + letter])) <= limits.ALPHABET_LETTERS:
            kept += letter
        else:
            strays.add(letter)
    share = sum(uses[letter] for letter in strays) / (sum(scripts.values()) or 1)
    are_rare = share <= MOST_STRAYS and share < 0.9 * len(strays) / len(letters)
    return strays if are_rare else set()


def report_strays(count: int, example: str) -> None:
    log.warning(
        "Skipped %s in stray letters, such as %s: the limit for an alphabet is %d letters.",
        "1 word" if count == 1 else f"{count:,} words",
        excerpt(example),
        limits.ALPHABET_LETTERS,
    )


def _script(letter: str) -> str:
    return unicodedata.name(letter, "").partition(" ")[0]
