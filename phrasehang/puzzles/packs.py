"""Puzzles to serve to a person: bundled packs, and a user's own files."""

from functools import cache
from pathlib import Path

from phrasehang.errors import InputError, excerpt
from phrasehang.files.packs import Puzzle, read_pack
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.language.bundled import bundled_path, bundled_secrets, bundled_words
from phrasehang.language.languages import Language
from phrasehang.solvers.catalogue import GENERATOR_NAMES

MIXED = "mixed"
WORDS = "words"
SINGLE_WORD = "A single word"


@cache
def pack_names() -> tuple[str, ...]:
    """The keys of `bundled_packs`, without reading a file."""
    return MIXED, *sorted(path.stem for path in bundled_path("packs").glob("*.txt")), WORDS


@cache
def bundled_packs() -> dict[str, list[Puzzle]]:
    """Each file's first line is its category, and each later line a puzzle, a tab and a clue."""
    packs = {}
    for path in sorted(bundled_path("packs").glob("*.txt")):
        category, *lines = path.read_text(encoding="utf-8").splitlines()
        rows = (line.partition("\t") for line in lines)
        packs[path.stem] = [Puzzle(secret, category, clue) for secret, _, clue in rows]
    return {
        MIXED: [puzzle for pack in packs.values() for puzzle in pack],
        **packs,
        WORDS: [Puzzle(word, SINGLE_WORD) for word in bundled_words("familiar.txt")],
    }


def language_pack(language: Language) -> list[Puzzle]:
    if puzzles := [Puzzle(*row) for row in bundled_secrets(language)]:
        return puzzles
    raise InputError(
        f"{language.name} needs a list of puzzles, for none is bundled; give one with --pack FILE"
    )


def pack_named(name: str, reading: Reading = AS_FOUND) -> list[Puzzle]:
    if name in pack_names():
        return bundled_packs()[name]
    if name in GENERATOR_NAMES and not Path(name).exists():
        raise InputError(f"{name} is a generator, and has no fixed list of puzzles")
    if name.isalpha() and len(name) < 100 and not Path(name).exists():
        names = ", ".join(pack_names())
        raise InputError(
            f"no pack or file is called {excerpt(name)}; the packs are {names}, natural and random"
        )
    return read_pack(name, reading)
