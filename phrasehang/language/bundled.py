"""The data files that ship with the program."""

import lzma
from functools import cache
from pathlib import Path

from phrasehang.language.languages import Language


def bundled_path(name: str) -> Path:
    """Installed, the folder is inside the package; in a checkout, it is beside it."""
    package = Path(__file__).parent.parent
    inside = package / "dictionaries"
    return (inside if inside.is_dir() else package.parent / "dictionaries") / name


@cache
def bundled_words(name: str) -> tuple[str, ...]:
    return tuple(bundled_path(name).read_text(encoding="utf-8").split())


def bundled_prose(language: Language) -> list[str]:
    """Clauses from which to learn the order of words. Most languages have none."""
    path = bundled_path(f"languages/prose/{language.code}.txt.xz")
    return lzma.decompress(path.read_bytes()).decode().splitlines() if path.exists() else []


def has_secrets(language: Language) -> bool:
    return _secrets_path(language).exists()


def bundled_secrets(language: Language) -> list[list[str]]:
    """A word, its category and its clue on each row. English has packs instead."""
    if not has_secrets(language):
        return []
    lines = _secrets_path(language).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


def _secrets_path(language: Language) -> Path:
    return bundled_path(f"languages/secrets/{language.code}.txt")
