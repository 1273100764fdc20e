"""The model file: a zip of a JSON header, the words, and plain little-endian arrays.

Nothing in it is ever executed. `tables.py` says how the chances combine. Its members are:

header.json     `format`, `version`, and the numbers of `words`, `pairs`, `triples` and `classes`;
                `language` and `accents`, unless the letter rules are the plain ones
words           UTF-8 lines: four markers, then the words, shortest first. An id is a line, from 0
phrases         UTF-8 lines: a known phrase, its weight and its category's words, parted by tabs
frequency, capital, base, backoff
                a float32 for each word
grade, word_class
                a byte for each word. Grade 0 is never served, 1 is known, and 2 may be a secret
accent_places   optional. 64 bits for each word: bit n is set if character n may bear an accent
class_fit       a float32 for each pair of classes
pair_count, triple_count
                how many stored n-grams extend each word, and each pair
pair_gap, triple_gap
                each n-gram's last word id, less that of the one before it under the same parent
pair_chance, pair_backoff, triple_chance
                a byte b for each n-gram, which stands for exp(0.08 × (32 − b))

Counts and gaps take 32 bits, and are stored as four planes, lowest bytes first, to compress well.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from phrasehang import limits
from phrasehang.errors import InputError
from phrasehang.language.letters import letter_rules, words_of
from phrasehang.language.tables import (
    FIRST_WORD,
    MARKERS,
    Array,
    KnownPhrase,
    Ngrams,
    Tables,
    starts_of,
)

FORMAT = "phrasehang-model"
VERSION = 3  # version 2 has no accent places, and version 1 no phrases or language either

# An n-gram's chance takes one byte, on a scale of equal ratios.
LOG_STEP = 0.08
STEP_OF_ONE = 32
STEP_VALUES = np.exp((STEP_OF_ONE - np.arange(256)) * LOG_STEP).astype(np.float32)
LONGEST_WORD_BYTES = 4 * limits.WORD_LETTERS + 1
MOST_EXPANSION = 200


def _to_steps(values: Array) -> Array:
    steps: Array = np.rint(STEP_OF_ONE - np.log(np.maximum(values, 1e-30)) / LOG_STEP)
    return steps.clip(0, 255).astype("u1")


def _to_planes(values: Array) -> Array:
    """Low bytes first, then the next bytes, and so on: small numbers then compress well."""
    return values.astype("<i4").view("u1").reshape(-1, 4).T


def _to_gaps(start: Array, children: Array) -> Array:
    gaps = np.diff(children, prepend=0)
    firsts = start[:-1][np.diff(start) > 0]
    gaps[firsts] = children[firsts]
    return _to_planes(gaps)


def _from_gaps(start: Array, gaps: Array) -> Array:
    running = np.concatenate([[0], np.cumsum(gaps, dtype=np.int64)])
    children: Array = running[1:] - np.repeat(running[start[:-1]], np.diff(start))
    return children


def phrase_lines(phrases: Iterable[KnownPhrase]) -> str:
    return "".join(f"{text}\t{weight:.3g}\t{category}\n" for text, weight, category in phrases)


def phrases_in(lines: str) -> list[KnownPhrase]:
    rows = (line.split("\t") for line in lines.splitlines())
    phrases = [KnownPhrase(text, float(weight), category) for text, weight, category in rows]
    _require(all(0 < phrase.weight <= 1 for phrase in phrases), "bad phrases")
    return phrases


def encode(tables: Tables) -> bytes:
    """Equal tables give equal bytes."""
    ngrams = tables.ngrams
    header = {
        "format": FORMAT,
        "version": VERSION,
        "words": len(tables.words),
        "pairs": len(ngrams.pair_word),
        "triples": len(ngrams.triple_word),
        "classes": len(ngrams.class_fit),
        **tables.letters.settings,
    }
    arrays = {
        "frequency": tables.frequency.astype("<f4"),
        "capital": tables.capital.astype("<f4"),
        "grade": tables.grade.astype("u1"),
        "base": ngrams.base.astype("<f4"),
        "backoff": ngrams.backoff.astype("<f4"),
        "pair_count": _to_planes(np.diff(ngrams.pair_start)),
        "pair_gap": _to_gaps(ngrams.pair_start, ngrams.pair_word),
        "pair_chance": _to_steps(ngrams.pair_chance),
        "pair_backoff": _to_steps(ngrams.pair_backoff),
        "triple_count": _to_planes(np.diff(ngrams.triple_start)),
        "triple_gap": _to_gaps(ngrams.triple_start, ngrams.triple_word),
        "triple_chance": _to_steps(ngrams.triple_chance),
        "word_class": ngrams.word_class.astype("u1"),
        "class_fit": ngrams.class_fit.astype("<f4"),
    }
    if tables.accent_places is not None:
        arrays["accent_places"] = tables.accent_places.astype("<i8")
    members = {
        "header.json": json.dumps(header).encode(),
        "words": "\n".join(tables.words).encode(),
        "phrases": phrase_lines(tables.phrases).encode(),
    }
    members.update((name, array.tobytes()) for name, array in arrays.items())
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stored.getvalue()


def decode(stored: bytes) -> Tables:
    """Read and check a model. The kernels index these arrays without bounds checks."""
    try:
        with zipfile.ZipFile(io.BytesIO(stored)) as archive:
            expanded = sum(member.file_size for member in archive.infolist())
            _require(expanded < MOST_EXPANSION * len(stored), "it expands too far")
            return _Reader(archive).tables()
    except InputError:
        raise
    except (
        zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, TypeError,
        ValueError,
    ) as error:  # fmt: skip
        raise InputError(f"not a phrasehang model, or a damaged one ({error})") from error


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


class _Reader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive

    def tables(self) -> Tables:
        header = json.loads(self.member("header.json", limits.LINE_BYTES))
        _require(header["format"] == FORMAT, "wrong format name")
        if header["version"] not in range(1, VERSION + 1):
            raise InputError(
                f"the model has format version {header['version']!r} and this program reads "
                f"versions up to {VERSION}: upgrade phrasehang"
            )
        size, pairs, triples = header["words"], header["pairs"], header["triples"]
        _require(FIRST_WORD < size <= FIRST_WORD + limits.LIST_ENTRIES, "bad word count")
        pair_start, pair_word = self.children("pair", size, pairs, size)
        triple_start, triple_word = self.children("triple", pairs, triples, size)
        classes, word_class = header["classes"], self.array("word_class", "u1", size)
        _require(word_class.max() < classes <= 256, "bad word_class")
        ngrams = Ngrams(
            self.chances("base", size),
            self.chances("backoff", size),
            pair_start,
            pair_word,
            STEP_VALUES[self.array("pair_chance", "u1", pairs)],
            STEP_VALUES[self.array("pair_backoff", "u1", pairs)],
            triple_start,
            triple_word,
            STEP_VALUES[self.array("triple_chance", "u1", triples)],
            word_class,
            self.chances("class_fit", classes * classes).reshape(classes, classes),
        )
        capital = self.array("capital", "<f4", size)
        _require(((capital >= 0) & (capital <= 1)).all(), "bad capital")
        frequency, grade = self.chances("frequency", size), self.array("grade", "u1", size)
        phrases = phrases_in(self.archive.read("phrases").decode()) if header["version"] > 1 else []
        settings = header.get("language", "en"), header.get("accents", "usual")
        _require(all(isinstance(value, str) for value in settings), "bad language")
        letters = letter_rules(*settings)
        accents = None
        if "accent_places" in self.archive.namelist():
            accents = self.array("accent_places", "<i8", size)
        words = self.words(size)
        return Tables(words, frequency, capital, grade, ngrams, phrases, letters, accents)

    def member(self, name: str, most_bytes: int) -> bytes:
        with self.archive.open(name) as member:
            content = member.read(min(most_bytes, self.archive.getinfo(name).file_size) + 1)
        _require(len(content) <= most_bytes, f"{name} is too long")
        return content

    def array(self, name: str, kind: str, count: int) -> Array:
        values = np.frombuffer(self.member(name, count * np.dtype(kind).itemsize), kind)
        _require(len(values) == count, f"{name} is cut short")
        return values

    def chances(self, name: str, count: int) -> Array:
        values = self.array(name, "<f4", count)
        _require(((values > 0) & (values < 1e6)).all(), f"bad {name}")
        return values

    def counts(self, name: str, count: int) -> Array:
        return self.array(name, "u1", 4 * count).reshape(4, -1).T.copy().view("<u4").ravel()

    def children(self, name: str, parents: int, count: int, size: int) -> tuple[Array, Array]:
        counts = self.counts(f"{name}_count", parents)
        _require(counts.sum(dtype=np.int64) == count, f"bad {name}_count")
        start = starts_of(counts)
        gaps = self.counts(f"{name}_gap", count)
        children = _from_gaps(start, gaps)
        distinct = np.isin(np.flatnonzero(gaps == 0), start).all()
        _require(distinct and (children < size).all(), f"bad {name}_gap")
        return start, children.astype(np.int32)

    def words(self, size: int) -> list[str]:
        words = self.member("words", size * LONGEST_WORD_BYTES).decode().split("\n")
        real = words[FIRST_WORD:]
        _require(len(words) == size and tuple(words[:FIRST_WORD]) == MARKERS, "bad word list")
        text = " ".join(real)
        _require("_" not in text and words_of(text) == real, "a word is not a word")
        _require(all(len(a) <= len(b) for a, b in pairwise(real)), "words out of order")
        _require(len(real[-1]) <= limits.WORD_LETTERS, "a word is too long")
        return words
