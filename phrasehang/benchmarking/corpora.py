"""Real sentences that go by a name: `everyday`, which is bundled, and `tatoeba`, a download."""

import bz2
import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from http.client import HTTPException
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

from phrasehang import cache
from phrasehang.errors import PhrasehangError
from phrasehang.language.bundled import bundled_path
from phrasehang.language.languages import Language
from phrasehang.storage import cache_folder

EVERYDAY, TATOEBA = "everyday", "tatoeba"
TATOEBA_URL = "https://downloads.tatoeba.org/exports/per_language/eng/eng_sentences.tsv.bz2"
TATOEBA_MEGABYTES = 25  # roughly, in English
# Tatoeba's codes are those of ISO 639-3. Its Croatian stands for Serbo-Croatian in Latin letters.
TATOEBA_CODES = {
    "bg": "bul", "ca": "cat", "cs": "ces", "da": "dan", "de": "deu", "el": "ell", "en": "eng",
    "es": "spa", "fi": "fin", "fil": "tgl", "fr": "fra", "hu": "hun", "id": "ind", "is": "isl",
    "it": "ita", "lt": "lit", "lv": "lvs", "mk": "mkd", "ms": "zsm", "nb": "nob", "nl": "nld",
    "pl": "pol", "pt": "por", "ro": "ron", "ru": "rus", "sh": "hrv", "sk": "slk", "sl": "slv",
    "sv": "swe", "tr": "tur", "uk": "ukr", "vi": "vie",
}  # fmt: skip
TIMEOUT_SECONDS = 30
BLOCK_BYTES = 1 << 16

ProgressBar = Callable[[str], AbstractContextManager[Callable[[float], None]]]


def everyday_path() -> Path:
    return bundled_path("everyday.txt.xz")


def tatoeba_path(language: Language) -> Path:
    """Where its sentences in this language are kept, once they have been downloaded."""
    return cache_folder() / f"{TATOEBA_CODES[language.code]}_sentences.tsv.bz2"


def has_tatoeba(language: Language) -> bool:
    return os.path.exists(tatoeba_path(language))  # noqa: PTH110 - this never raises


def fetch_tatoeba(language: Language, progress_bar: ProgressBar) -> Path:
    """The file of its sentences, downloaded first if need be. Call this only on request."""
    path, code = tatoeba_path(language), TATOEBA_CODES[language.code]
    if has_tatoeba(language):
        return path
    url = os.environ.get("PHRASEHANG_TATOEBA_URL", TATOEBA_URL)
    try:
        parts = urlsplit(url)
        url = parts._replace(path=re.sub(r"(?<=/)eng(?=[/_.])", code, parts.path)).geturl()
        with progress_bar(f"Downloading Tatoeba's {language.name}") as advance:
            _download(url, path, code, advance)
    except (OSError, HTTPException, EOFError, ValueError) as error:
        cause = getattr(error, "reason", None) or error
        raise PhrasehangError(f"cannot download {url} to {path.parent}: {cause}") from error
    return path


def _download(url: str, path: Path, code: str, advance: Callable[[float], None]) -> None:
    with urlopen(url, timeout=TIMEOUT_SECONDS) as reply, cache.writing(path) as file:
        size = int(reply.headers.get("Content-Length", 0))
        while block := reply.read(BLOCK_BYTES):
            file.write(block)
            advance(file.tell() / size if size else 0.0)
        if file.tell() < max(size, 1):
            raise EOFError("it was cut off")
        file.flush()
        with bz2.open(file.name) as whole:  # an error page, or half a file, fails here
            if f"\t{code}\t".encode() not in whole.readline(BLOCK_BYTES):
                raise ValueError(f"its sentences are not marked {code}")
            while whole.read(BLOCK_BYTES):
                pass
