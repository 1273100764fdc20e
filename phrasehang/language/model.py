"""A language model, ready for the solvers and the generators."""

import hashlib
import logging
import zlib
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from phrasehang import limits
from phrasehang.errors import InputError
from phrasehang.language import modelfile
from phrasehang.language.affixes import Affixes, learn_affixes
from phrasehang.language.arraycache import cached_arrays, unshared_arrays
from phrasehang.language.bundled import bundled_path
from phrasehang.language.letters import alphabet_of, fold
from phrasehang.language.lexicon import ANY_CASE, Lexicon, index_words
from phrasehang.language.spelling import Spelling, learn_spelling
from phrasehang.language.tables import FIRST_WORD, Array, Grade, Ngrams, find_child

WORTH_CACHING_BYTES = 100_000

log = logging.getLogger(__name__)


class Model:
    """Words, their n-grams and their spelling."""

    def __init__(self, stored: bytes) -> None:
        self.stored = stored
        self.digest = hashlib.sha256(stored).hexdigest()[:24]
        if len(stored) > WORTH_CACHING_BYTES:
            arrays = cached_arrays(
                f"{self.digest}-{_preparation_stamp()}", lambda: _prepare(stored)
            )
        else:
            arrays = unshared_arrays(_prepare(stored))
        self._arrays = arrays
        self.alphabet: str = arrays["alphabet"].tobytes().decode()
        self.grade = arrays["grade"]
        self.capital = arrays["capital"]
        self.lexicon = Lexicon(*(arrays[name] for name in Lexicon._fields))
        self.ngrams = Ngrams(*(arrays[name] for name in Ngrams._fields))
        self.spelling = Spelling(*(arrays[name] for name in Spelling._fields))
        self.affixes = Affixes(*(arrays[name] for name in Affixes._fields))
        self.frequency = self.lexicon.weight[ANY_CASE]

    def __reduce__(self) -> tuple[Callable[[bytes], "Model"], tuple[bytes]]:
        """Another machine gets the small stored form, and prepares its own arrays."""
        return Model, (self.stored,)

    @cached_property
    def words(self) -> list[str]:
        """Each word's usual spelling in lower case, by id."""
        return self._arrays["words"].tobytes().decode().split("\n")

    @cached_property
    def folded_words(self) -> list[str]:
        return fold("\n".join(self.words)).split("\n")

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.folded_words)}

    @property
    def has_context(self) -> bool:
        return len(self.ngrams.pair_word) > 0

    @cached_property
    def default_prior(self) -> str:
        frequency = self.frequency[FIRST_WORD:]
        return "natural" if self.has_context or frequency.min() < frequency.max() else "uniform"

    @cached_property
    def ordinary_words(self) -> list[str]:
        """The words that are fit to be served as secrets."""
        return [
            self.words[n] for n in np.flatnonzero(self.grade == Grade.ORDINARY) if n >= FIRST_WORD
        ]

    def ids_of_length(self, length: int) -> range:
        return range(*self.lexicon.first_of_length[length : length + 2])

    def chance_after(self, earlier: int, previous: int, word: int) -> float:
        """P(word | earlier previous); `earlier` is -1 where there is no such word."""
        ngrams = self.ngrams
        scale = 1.0
        pair = -1
        if earlier >= 0:
            pair = find_child(ngrams.pair_start, ngrams.pair_word, earlier, previous)
        if pair >= 0:
            triple = find_child(ngrams.triple_start, ngrams.triple_word, pair, word)
            if triple >= 0:
                return float(ngrams.triple_chance[triple])
            scale = float(ngrams.pair_backoff[pair])
        pair = find_child(ngrams.pair_start, ngrams.pair_word, previous, word)
        if pair >= 0:
            return scale * float(ngrams.pair_chance[pair])
        scale *= float(ngrams.class_fit[ngrams.word_class[previous], ngrams.word_class[word]])
        return scale * float(ngrams.backoff[previous]) * float(ngrams.base[word])


@cache
def english() -> Model:
    return read_model(bundled_path("english.model"))


def read_model(path: Path) -> Model:
    try:
        with path.open("rb") as file:
            if file.read(2) != b"PK":
                raise InputError("not a phrasehang model (a word list goes with --dictionary)")
            return Model(b"PK" + file.read())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def checked_alphabet(words: list[str]) -> str:
    alphabet = alphabet_of(["".join(words)])
    if len(alphabet) > limits.ALPHABET_LETTERS:
        raise InputError(
            f"the words use {len(alphabet):,} different letters; "
            f"the limit for an alphabet is {limits.ALPHABET_LETTERS}"
        )
    return alphabet


@cache
def _preparation_stamp() -> str:
    """Changes with the code that prepares a model, so that no stale cache is read."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return f"{zlib.crc32(b''.join(source.read_bytes() for source in sources)):08x}"


def _prepare(stored: bytes) -> dict[str, Array]:
    if len(stored) > WORTH_CACHING_BYTES:
        log.info("Indexing the words and learning their spelling (once; a few seconds)...")
    tables = modelfile.decode(stored)
    folded = fold("\n".join(tables.words[FIRST_WORD:])).split("\n")
    alphabet = checked_alphabet(folded)
    return {
        "words": np.frombuffer("\n".join(tables.words).encode(), np.uint8),
        "alphabet": np.frombuffer(alphabet.encode(), np.uint8),
        "grade": tables.grade,
        "capital": tables.capital,
        **tables.ngrams._asdict(),
        **index_words(tables, folded, alphabet)._asdict(),
        **learn_affixes(folded, alphabet)._asdict(),
        **learn_spelling(folded, alphabet)._asdict(),
    }
