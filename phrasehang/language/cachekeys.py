"""What prepared files are called in the cache. This is quick to import, and to ask."""

from functools import cache

from phrasehang.cache import LANGUAGES, stamp
from phrasehang.language.letters import LetterRules
from phrasehang.storage import cache_folder


@cache
def preparation_stamp() -> str:
    return stamp(["language/*.py", "limits.py"])


def language_key(letters: LetterRules) -> str:
    return f"{letters.language.code}-{letters.accents}-{preparation_stamp()}"


def is_prepared(letters: LetterRules) -> bool:
    return (cache_folder() / LANGUAGES / language_key(letters)).exists()
