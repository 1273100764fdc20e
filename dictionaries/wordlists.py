"""Rebuild the bundled word lists: python dictionaries/wordlists.py [FOLDER]

FOLDER keeps the downloads between runs, as for build.py.
"""

import re
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from sources import Sources
from sphinx import read_sphinx
from vocabulary import Vocabulary, gather

from phrasehang.language.tables import Grade

HERE = Path(__file__).parent
# A word of SCOWL's level 35 is familiar if it is also this frequent.
FAMILIAR_FREQUENCY = 1e-6
SHORTEST_FAMILIAR = 4
# A word that most people know is this frequent, at this level of SCOWL or a lower one.
EVERYDAY_FREQUENCY = {20: 0, 35: 1.5e-7, 50: 5e-7}
RAREST_GUESS_LEVEL = 80
FIVE_LETTERS = re.compile("[a-z]{5}")
# Dictionaries hold these in small letters, but a player takes them for names.
NAMES = (
    "basil carol chuck dolly flora frank harry hazel heath holly kitty lance maria mason maxim "
    "patty peter robin roman sally smith viola woody"
)
# The sources list few compounds, and lack some slurs.
OBSCENE_PART = re.compile(
    r"fuck|^cunt|^nigg(er|a[hz]?s?$)|(^|bull|dip|horse|chicken|ape|bat)shit(?!ake|tah|tim)|asshole"
    r"|^(jizz|spaz(z|$)|trann(y|ie)|raghead|towelhead|handjob|shemale|lesbo$|gyppo|pikey|cumshot)"
)


def familiar_words(vocabulary: Vocabulary) -> list[str]:
    level, frequency = vocabulary.american_level, vocabulary.frequency

    def is_inflected(word: str) -> bool:
        stems = {
            "s": [word[:-1], word[:-2], word[:-3] + "y"],
            "d": [word[:-1], word[:-2], word[:-3], word[:-3] + "y"],
        }
        ends_so = word.endswith(("s", "ed")) and not word.endswith("ss")
        return ends_so and any(level[stem] <= 50 for stem in stems[word[-1]] if len(stem) > 2)

    return [
        word
        for word in frequency
        if vocabulary.grade(word) == Grade.ORDINARY
        and len(word) >= SHORTEST_FAMILIAR
        and (level[word] <= 20 or (level[word] <= 35 and frequency[word] >= FAMILIAR_FREQUENCY))
        and vocabulary.capital(word) < 0.9
        and not is_inflected(word)
    ]


def offensive_words(vocabulary: Vocabulary) -> set[str]:
    """Narrower than the words that are never dealt, which include `murder` and `pudding`."""
    known = {*vocabulary.frequency, *vocabulary.plain_level}
    blocked = vocabulary.blocked - _listed("inoffensive.txt")
    plurals = {f"{word}s" for word in blocked if not word.endswith("s")} & known
    compounds = {word for word in known if word.isalpha() and OBSCENE_PART.search(word)}
    return (blocked | plurals | compounds) - _listed("inoffensive.txt")


def is_everyday(word: str, vocabulary: Vocabulary) -> bool:
    level, frequency = vocabulary.plain_level[word], vocabulary.frequency.get(word, 0)
    return vocabulary.capital(word) < 0.9 and any(
        level <= highest and frequency >= least for highest, least in EVERYDAY_FREQUENCY.items()
    )


def word_lists(vocabulary: Vocabulary) -> dict[str, Iterable[str]]:
    familiar, offensive = familiar_words(vocabulary), offensive_words(vocabulary)
    secrets = set(filter(FIVE_LETTERS.fullmatch, familiar)) - set(NAMES.split())
    accepted = _listed("informal-words.txt") | {
        word
        for word, level in vocabulary.plain_level.items()
        if level <= RAREST_GUESS_LEVEL and FIVE_LETTERS.fullmatch(word)
    }
    everyday = {word for word in accepted if is_everyday(word, vocabulary)} | {
        word
        for word in _listed("informal-words.txt")
        if vocabulary.frequency.get(word, 0) >= FAMILIAR_FREQUENCY
    }
    return {
        "familiar.txt": familiar,
        "blocklist.txt": offensive,
        "fiction-secrets.txt": secrets,
        "fiction-everyday.txt": everyday - secrets - offensive,
        "fiction-guesses.txt": accepted,
    }


def _listed(name: str) -> set[str]:
    return set((HERE / name).read_text().split())


def main(downloads: Path) -> None:
    sources = Sources(downloads)
    vocabulary = gather(sources, read_sphinx(sources.file("pocketsphinx", "en-us.lm.bin")))
    for name, words in word_lists(vocabulary).items():
        (HERE / name).write_text("".join(f"{word}\n" for word in sorted(words)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
