"""What prepared files are called in the cache. This is quick to import, and to ask."""

import zlib
from functools import cache
from pathlib import Path

from phrasehang.language.letters import LetterRules
from phrasehang.storage import cache_folder

# Languages have a folder of their own, so that a user's word lists never crowd them out.
MODELS, LANGUAGES = "models", "languages"


@cache
def preparation_stamp() -> str:
    """Changes with the code that prepares a model, so that no stale cache is read."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return f"{zlib.crc32(b''.join(source.read_bytes() for source in sources)):08x}"


def language_key(letters: LetterRules) -> str:
    return f"{letters.language.code}-{letters.accents}-{preparation_stamp()}"


def is_prepared(letters: LetterRules) -> bool:
    return (cache_folder() / LANGUAGES / language_key(letters)).exists()
