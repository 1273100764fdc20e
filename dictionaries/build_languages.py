"""Build languages/secrets and languages/blocked: python dictionaries/build_languages.py FOLDER

FOLDER keeps the downloaded packages. languages/README.md describes the sources.
"""

import json
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from sources import PACKAGES, Sources

from phrasehang.language.languages import TABLE, Language
from phrasehang.language.letters import letter_rules, tidy

FOLDER = Path(__file__).parent / "languages"
EMOJIBASE = (
    ["npm", "pack", "emojibase-data@17.0.0"],
    "d01d0e2ca4e22cb402679532155342c71e2e871f25c32223c013b8b166ebdf5a",
)
SHORTEST_SECRET = 4
# Vietnamese puts a space between syllables. Elsewhere a name of two words is a description.
MOST_WORDS = {"vi": 2}
NAUGHTY_WORDS_CODES = {"nb": "no"}


def compiled(name: str) -> dict[str, str]:
    """The lines of a list in languages/compiled, each `key: text`."""
    lines = (FOLDER / "compiled" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return dict(line.split(": ") for line in lines)


def blocked_words(sources: Sources, code: str) -> set[str]:
    path = f"naughty-words/package/{NAUGHTY_WORDS_CODES.get(code, code)}.json"
    listed = json.loads(sources.files.get(path, b"[]"))
    added = compiled("offensive")
    words = {tidy(word).lower() for word in listed if word.isalpha()}
    words |= {*added["all"].split(), *added.get(code, "").split()}
    return words - set(compiled("inoffensive").get(code, "").split())


def named_things(sources: Sources, code: str) -> Iterator[tuple[str, str, str]]:
    """Each with its category and its English name."""

    def labels(locale: str) -> dict[str, str]:
        emoji = json.loads(sources.files.get(f"emojibase-data/package/{locale}/data.json", b"[]"))
        return {each["hexcode"]: tidy(each["label"]) for each in emoji}

    if (FOLDER / "compiled" / f"secrets-{code}.txt").exists():
        for category, entries in compiled(f"secrets-{code}").items():
            for entry in entries.split(", "):
                word, _, english = entry.partition(" ")
                yield word, category, english
    elif local := labels(code):
        hexcodes = {label: hexcode for hexcode, label in labels("en").items()}
        for category, names in compiled("concepts").items():
            yield from ((local[hexcodes[name]], category, name) for name in names.split(", "))


def corrected(word: str, code: str) -> str:
    """A correction is `pattern=word`; one with no word drops the entry."""
    for correction in compiled("corrections").get(code, "").split():
        pattern, _, replacement = correction.partition("=")
        if fnmatchcase(word, pattern):
            return replacement
    return word


def is_fit(word: str, language: Language, blocked: set[str]) -> bool:
    letters = letter_rules(language.code)
    parts = letters.lower(word).split()
    return (
        len(word) >= SHORTEST_SECRET
        and len(parts) <= MOST_WORDS.get(language.code, 1)
        and set("".join(parts)) <= set(language.keyboard + language.accented + "ς")
        and blocked.isdisjoint(parts)
    )


def write(folder: str, code: str, lines: list[str]) -> None:
    if lines:
        (FOLDER / folder / f"{code}.txt").write_bytes("".join(f"{x}\n" for x in lines).encode())


def main(downloads: str) -> None:
    packages = {"emojibase-data": EMOJIBASE, "naughty-words": PACKAGES["naughty-words"]}
    sources = Sources(Path(downloads), packages)
    for language in TABLE:
        if language.code == "en":
            continue
        blocked, fold = blocked_words(sources, language.code), letter_rules(language.code).fold
        secrets: dict[str, str] = {}
        for name, category, english in named_things(sources, language.code):
            word = corrected(name, language.code)
            if is_fit(word, language, blocked):
                clue = "" if fold(word) == english else f"In English: {english}"
                secrets.setdefault(fold(word), f"{word}\t{category}\t{clue}")
        write("blocked", language.code, sorted(blocked))
        write("secrets", language.code, list(secrets.values()))


if __name__ == "__main__":
    main(*sys.argv[1:])
