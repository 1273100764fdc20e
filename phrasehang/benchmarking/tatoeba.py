"""Tatoeba's English sentences (tatoeba.org, CC BY 2.0 FR), downloaded once and only on request."""

import bz2
import os
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from phrasehang.errors import PhrasehangError
from phrasehang.storage import atomic_write, cache_folder

URL = "https://downloads.tatoeba.org/exports/per_language/eng/eng_sentences.tsv.bz2"
TIMEOUT_SECONDS = 30
BLOCK_BYTES = 1 << 16


def tatoeba_path() -> Path:
    return cache_folder() / "eng_sentences.tsv.bz2"


def download(show_fraction: Callable[[float], None]) -> None:
    url, path = os.environ.get("PHRASEHANG_TATOEBA_URL", URL), tatoeba_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with urlopen(url, timeout=TIMEOUT_SECONDS) as reply, atomic_write(path) as file:
            size = int(reply.headers.get("Content-Length", 0))
            while block := reply.read(BLOCK_BYTES):
                file.write(block)
                show_fraction(file.tell() / size if size else 0.0)
            if file.tell() < max(size, 1):
                raise EOFError("it was cut off")
            file.flush()
            with bz2.open(file.name) as whole:  # an error page, or half a file, fails here
                while whole.read(BLOCK_BYTES):
                    pass
    except (OSError, HTTPException, EOFError, ValueError) as error:
        cause = getattr(error, "reason", None) or error
        raise PhrasehangError(f"cannot download {url} to {path.parent}: {cause}") from error
