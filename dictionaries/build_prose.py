"""Build languages/prose/es.txt.xz: python dictionaries/build_prose.py FOLDER

FOLDER keeps the downloaded package. The text is the Reina-Valera Bible of 1909, which is in the
public domain. It teaches the Spanish solver which words follow which.
"""

import lzma
import re
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from sources import Sources

from phrasehang.language.letters import letter_rules, tidy, words_of
from phrasehang.language.offensive import is_offensive

OUTPUT = Path(__file__).parent / "languages" / "prose" / "es.txt.xz"
PACKAGE = "sword-text-sparv"
PINNED = (
    ["apt-get", "download", f"{PACKAGE}=2.60-1"],
    "5c87f9b2bc97457e8a872f5bae7ea7ce59cb3de1dcee73e4d4740451863694cf",
)
SPANISH = letter_rules("es")
# These are quoted as proverbs, and the solver is measured on proverbs.
BOOKS_LEFT_OUT = re.compile(r'osisID="(Prov|Eccl)\b')
OLD_ACCENTS = re.compile(r"\b(á|é|ó|ú|fué|fuí|dió|vió|pié|fé)\b")
FEWEST_WORDS = 3


def books(sources: Sources) -> Iterator[str]:
    """Each is a compressed block of markup; an index gives the blocks' offsets and sizes."""
    for testament in ("ot", "nt"):
        index, blocks = (sources.file(PACKAGE, f"{testament}.{part}") for part in ("bzs", "bzz"))
        for offset, size, _ in struct.iter_unpack("<III", index):
            book = zlib.decompress(blocks[offset : offset + size]).decode()
            if not BOOKS_LEFT_OUT.search(book):
                yield tidy(re.sub("<[^>]*>", " ", book))


def clauses(book: str) -> Iterator[str]:
    """Those that name nobody, in small letters, and without the `y` that opens most verses."""
    for clause in re.split("[.:;!?]", book):
        text = " ".join(words_of(clause)).removeprefix("Y ")
        if text[1:].islower() and len(text.split()) >= FEWEST_WORDS:
            yield OLD_ACCENTS.sub(lambda found: SPANISH.fold(found[0]), text.lower())


def main(downloads: str) -> None:
    sources = Sources(Path(downloads), {PACKAGE: PINNED})
    distinct = {clause for book in books(sources) for clause in clauses(book)}
    lines = sorted(clause for clause in distinct if not is_offensive(clause, SPANISH))
    OUTPUT.write_bytes(lzma.compress("\n".join(lines).encode(), preset=9))


if __name__ == "__main__":
    main(*sys.argv[1:])
