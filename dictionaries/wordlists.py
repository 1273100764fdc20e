"""Rebuild the bundled word lists: python dictionaries/wordlists.py [FOLDER]

FOLDER keeps the downloads between runs, as for build.py.
"""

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


def word_lists(vocabulary: Vocabulary) -> dict[str, Iterable[str]]:
    level, frequency = vocabulary.american_level, vocabulary.frequency

    def is_inflected(word: str) -> bool:
        stems = {
            "s": [word[:-1], word[:-2], word[:-3] + "y"],
            "d": [word[:-1], word[:-2], word[:-3], word[:-3] + "y"],
        }
        ends_so = word.endswith(("s", "ed")) and not word.endswith("ss")
        return ends_so and any(level[stem] <= 50 for stem in stems[word[-1]] if len(stem) > 2)

    familiar = [
        word
        for word in frequency
        if vocabulary.grade(word) == Grade.ORDINARY
        and len(word) >= SHORTEST_FAMILIAR
        and (level[word] <= 20 or (level[word] <= 35 and frequency[word] >= FAMILIAR_FREQUENCY))
        and vocabulary.capital(word) < 0.9
        and not is_inflected(word)
    ]
    accepted = [
        w for w, n in vocabulary.plain_level.items() if n <= 80 and len(w) == 5 and w.isalpha()
    ]
    return {
        "familiar.txt": familiar,
        "fiction-guesses.txt": accepted,
        "blocklist.txt": vocabulary.blocked,
    }


def main(downloads: Path) -> None:
    sources = Sources(downloads)
    vocabulary = gather(sources, read_sphinx(sources.file("pocketsphinx", "en-us.lm.bin")))
    for name, words in word_lists(vocabulary).items():
        (HERE / name).write_text("".join(f"{word}\n" for word in sorted(words)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
