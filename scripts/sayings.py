"""Measure the win rates in docs/languages.md: python scripts/sayings.py FOLDER [CODE...]

It downloads Debian's fortunes-de, fortunes-es and fortunes-ru into FOLDER, and plays a seeded
sample of their one-line sayings at 3 tries. The solver's words were not counted in them.
"""

import re
import subprocess
import sys
from pathlib import Path
from random import Random

from phrasehang.hangman.rules import Progress
from phrasehang.language.letters import LetterRules, letter_rules, tidy, words_of
from phrasehang.solvers.catalogue import Solver

# Each package's files of proverbs and sayings.
FILES = {
    "de": ("sprichworte", "sprueche", "zitate"),
    "es": ("*.fortunes",),
    "ru": ("*.u8",),
}
GAMES = 3000
WORDS = range(3, 21)
LONGER_WORDS = 6
ATTRIBUTION = re.compile(r"^\s+--.*", re.DOTALL | re.MULTILINE)


def fortunes(folder: Path, code: str) -> list[str]:
    texts = folder / "usr/share/games/fortunes" / code
    if not texts.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", f"fortunes-{code}"], cwd=folder, check=True)
        package = next(folder.glob(f"fortunes-{code}_*.deb"))
        subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
    paths = sorted(path for pattern in FILES[code] for path in texts.glob(pattern))
    return [text for path in paths for text in path.read_text(encoding="utf-8").split("\n%\n")]


def is_a_saying(text: str, letters: LetterRules) -> bool:
    """One line of the language's own letters, whether or not the solver knows its words."""
    is_own = set(letters.of(text)) <= set(letters.language.keyboard)
    return is_own and "\n" not in text and "_" not in text and len(words_of(text)) in WORDS


def rate(ends: list[Progress]) -> str:
    wins = sum(end.won for end in ends)
    return f"{wins:,} of {len(ends):,} ({wins / len(ends):.1%})"


def main(folder: str, *codes: str) -> None:
    for code in codes or FILES:
        letters = letter_rules(code)
        texts = (ATTRIBUTION.sub("", text).strip() for text in fortunes(Path(folder), code))
        sayings = sorted({tidy(text) for text in texts if is_a_saying(text, letters)})
        sample = Random(0).sample(sayings, min(GAMES, len(sayings)))
        ends = Solver(letters=letters).play_all(sample)
        pairs = zip(sample, ends, strict=True)
        longer = [end for text, end in pairs if len(words_of(text)) >= LONGER_WORDS]
        print(f"{code}: {rate(ends)}; of {LONGER_WORDS} words or more: {rate(longer)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
