"""Sentences of modern prose from NLTK's data, to count n-grams from."""

import hashlib
import html
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path

from phrasehang.language.letters import letters_of, tidy

PACKAGE = "nltk_data=2022.05.27"
CHECKSUM = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
FETCH = ["micromamba", "create", "--yes", "--root-prefix", "conda", "--name", "data", "--no-deps"]
FRAMENET = re.compile(r"framenet_v17/(lu|fulltext)/.*\.xml$")
REVIEWS = re.compile(r"movie_reviews/(pos|neg)/.*\.txt$")
MASC = re.compile(r"masc_tagged/(spoken|written)/.*\.txt$")
# The corpora are split into tokens: `do n't`, `Ann 's`.
SPLIT_ENDING = re.compile(r" (n't|'s|'m|'re|'ve|'ll|'d)\b", re.IGNORECASE)
ABBREVIATION = re.compile(r"\b(Mr|Mrs|Ms|Dr|St) ?\.", re.IGNORECASE)
LONGEST_SENTENCE = 600


def prose(folder: Path) -> list[str]:
    """The package is half a gigabyte, so its sentences are kept in `folder` for the next run."""
    kept = folder / "prose.txt"
    if not kept.exists():
        sentences = {_joined(sentence) for sentence in _sentences(_package(folder))}
        kept.write_text("\n".join(sorted(filter(_is_usable, sentences))), encoding="utf-8")
    return kept.read_text(encoding="utf-8").splitlines()


def _package(folder: Path) -> Path:
    pattern = "conda/pkgs/**/nltk_data*.tar.bz2"
    if not any(folder.glob(pattern)):
        subprocess.run(
            [*FETCH, "--download-only", "-c", "conda-forge", PACKAGE], cwd=folder, check=True
        )
    package = next(folder.glob(pattern))
    with package.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != CHECKSUM:
            sys.exit(f"{package} is not the pinned release")
    return package


def _sentences(package: Path) -> Iterator[str]:
    with tarfile.open(package) as archive:
        for member in archive:
            name = member.name
            if any(kind.search(name) for kind in (FRAMENET, REVIEWS, MASC)):
                file = archive.extractfile(member)
                assert file
                yield from _sentences_of(name, file.read().decode(errors="replace"))


def _sentences_of(name: str, text: str) -> list[str]:
    if FRAMENET.search(name):
        return [html.unescape(found) for found in re.findall("<text>(.*?)</text>", text)]
    if MASC.search(name):
        text = re.sub(r"_[^\s_]+(?=\s|$)", "", text)  # each token's part of speech
    return text.splitlines()


def _joined(sentence: str) -> str:
    return tidy(ABBREVIATION.sub(r"\1", SPLIT_ENDING.sub(r"\1", sentence)))


def _is_usable(sentence: str) -> bool:
    is_address = any(sign in sentence for sign in ("@", "http", "www", "_"))
    is_text = letters_of(sentence).isascii() and not re.search(r"[^\W\d]{30}", sentence)
    return is_text and not is_address and len(sentence) < LONGEST_SENTENCE
