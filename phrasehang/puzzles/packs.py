"""Puzzles to serve to a person: bundled packs, and a user's own files."""

from functools import cache
from pathlib import Path

from phrasehang.errors import InputError, excerpt
from phrasehang.files.packs import Puzzle, read_pack
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.language.bundled import bundled_path, bundled_secrets, bundled_words, has_secrets
from phrasehang.language.languages import ENGLISH, Language
from phrasehang.solvers.catalogue import GENERATOR_NAMES

MIXED = "mixed"
WORDS = "words"
SINGLE_WORD = "A single word"
# The packs of each language that has phrases, and their categories.
PHRASE_PACKS = {
    "conversation": "Conversation",
    "food": "Food and drink",
    "health": "Health",
    "home": "At home",
    "idioms": "Idioms",
    "leisure": "Free time",
    "nature": "Nature",
    "people": "People",
    "sayings": "Sayings",
    "school": "School",
    "travel": "Travel",
    "work": "Work",
}


@cache
def pack_names(language: Language = ENGLISH) -> tuple[str, ...]:
    """The keys of `bundled_packs`, without reading a file."""
    if language is ENGLISH:
        return MIXED, *sorted(path.stem for path in bundled_path("packs").glob("*.txt")), WORDS
    if not has_secrets(language):
        return ()
    return MIXED, *(PHRASE_PACKS if _phrases_path(language).exists() else ()), WORDS


@cache
def bundled_packs(language: Language = ENGLISH) -> dict[str, list[Puzzle]]:
    """`mixed` holds all the phrases, or the words of a language that has no phrases."""
    if language is ENGLISH:
        packs = _english_phrases()
        words = [Puzzle(word, SINGLE_WORD) for word in bundled_words("familiar.txt")]
    else:
        packs = _phrases_of(language)
        words = [Puzzle(*row) for row in bundled_secrets(language)]
    if not words:
        raise InputError(
            f"{language.name} needs a list of puzzles, for none is bundled; give one with "
            "--pack FILE"
        )
    phrases = [puzzle for pack in packs.values() for puzzle in pack]
    return {MIXED: phrases or words, **packs, WORDS: words}


def pack_named(
    name: str, reading: Reading = AS_FOUND, language: Language = ENGLISH
) -> list[Puzzle]:
    """A bundled pack of that language, or else of English, or else a file."""
    if name in (MIXED, WORDS, *pack_names(language)):
        return bundled_packs(language)[name]
    if name in pack_names():
        return bundled_packs()[name]
    if name in GENERATOR_NAMES and not Path(name).exists():
        raise InputError(f"{name} is a generator, and has no fixed list of puzzles")
    if name.isalpha() and len(name) < 100 and not Path(name).exists():
        names = ", ".join(pack_names(language) or pack_names())
        raise InputError(
            f"no pack or file is called {excerpt(name)}; the packs are {names}, natural and random"
        )
    return read_pack(name, reading)


def first_wording(puzzle: Puzzle) -> str:
    """The secret before any correction, by which it keeps its daily's date and its past games."""
    is_bundled = bool(puzzle.level)
    return _first_wordings().get(puzzle.secret, puzzle.secret) if is_bundled else puzzle.secret


@cache
def _first_wordings() -> dict[str, str]:
    text = bundled_path("languages/phrases/first-wordings.tsv").read_text(encoding="utf-8")
    return dict(line.split("\t") for line in text.splitlines())


def _english_phrases() -> dict[str, list[Puzzle]]:
    """Each file's first line is its category, and each later line a puzzle, a tab and a clue."""
    packs = {}
    for path in sorted(bundled_path("packs").glob("*.txt")):
        category, *lines = path.read_text(encoding="utf-8").splitlines()
        rows = (line.partition("\t") for line in lines)
        packs[path.stem] = [Puzzle(secret, category, clue) for secret, _, clue in rows]
    return packs


def _phrases_of(language: Language) -> dict[str, list[Puzzle]]:
    path = _phrases_path(language)
    if not path.exists():
        return {}
    packs: dict[str, list[Puzzle]] = {name: [] for name in PHRASE_PACKS}
    for line in path.read_text(encoding="utf-8").splitlines():
        secret, pack, level, clue, translation = line.split("\t")
        packs[pack].append(Puzzle(secret, PHRASE_PACKS[pack], clue, translation, level))
    return packs


def _phrases_path(language: Language) -> Path:
    return bundled_path(f"languages/phrases/{language.code}.tsv")
