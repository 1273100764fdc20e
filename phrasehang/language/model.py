"""A language model, ready for the solvers and the generators."""

import hashlib
import logging
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TypeVar

import numpy as np

from phrasehang import limits
from phrasehang.cache import MODELS, mapped, release_pages
from phrasehang.errors import InputError
from phrasehang.language import modelfile
from phrasehang.language.affixes import Affixes, learn_affixes
from phrasehang.language.arraycache import Arrays, cached_arrays
from phrasehang.language.bundled import bundled_path
from phrasehang.language.cachekeys import preparation_stamp
from phrasehang.language.letters import PLAIN, LetterRules, letter_rules
from phrasehang.language.lexicon import ANY_CASE, Lexicon, index_words
from phrasehang.language.offensive import is_offensive
from phrasehang.language.phrases import PhraseIndex, categories_of, index_phrases
from phrasehang.language.spelling import Spelling, learn_spelling, to_symbols
from phrasehang.language.tables import (
    FIRST_WORD,
    Array,
    Bytes,
    Float32s,
    Grade,
    Ngrams,
    Tables,
    find_child,
)

Made = TypeVar("Made")

WORTH_CACHING_BYTES = 100_000
# For so many words, a dictionary of the whole lexicon is quicker than searching for each.
WORTH_A_DICTIONARY = 300

log = logging.getLogger(__name__)


class Model:
    """Words, their n-grams and their spelling, prepared from the bytes of a model file."""

    def __init__(
        self,
        stored: bytes | memoryview,
        letters: LetterRules | None = None,
        folder: str = MODELS,
    ) -> None:
        """What is prepared from a large model is cached in `folder`.

        `letters` take the place of the rules that the file records.
        """
        self.stored = stored
        self.digest = hashlib.sha256(stored).hexdigest()[:24]
        if letters:
            self.digest += f"-{letters.language.code}-{letters.accents}"
        self._other_letters, self._folder = letters, folder
        self._take(self._prepared("words", lambda: _index(self.tables())))
        release_pages()  # of `stored`

    def _take(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.letters = letter_rules(*_text(arrays["letter_rules"]).split())
        self.alphabet = _text(arrays["alphabet"])
        self.grade = arrays["grade"]
        self.capital = arrays["capital"]
        self.lexicon = Lexicon._make(arrays[name] for name in Lexicon._fields)
        self.ngrams = Ngrams._make(arrays[name] for name in Ngrams._fields)

    def __reduce__(self) -> tuple[type["Model"], tuple[object, ...]]:
        """Another machine gets the small stored form, and prepares its own arrays."""
        return Model, (bytes(self.stored), self._other_letters, self._folder)

    def changed(self, **arrays: Array) -> "Model":
        """A model for this run alone, in which these arrays replace those of the same names."""
        return _Changed(self.arrays | self._for_the_engine | arrays)

    def renumbered(self, tables: Tables, new_id: Array) -> "Model":
        """`changed` to other words and n-grams, among which its own words have these ids.

        The alphabet must be the same. Its phrases and its spelling carry over.
        """
        return self.changed(**_index(tables), phrase_words=new_id[self.phrases.phrase_words])

    def word_tables(self) -> Tables:
        """`tables` without the phrases. These share the prepared arrays, so they are quick."""
        accents = self.lexicon.accent_places
        return Tables(
            _text(self.arrays["words"]).split("\n"),
            self.frequency,
            self.capital,
            self.grade,
            self.ngrams,
            letters=self.letters,
            accent_places=accents if accents.size else None,
        )

    def tables(self) -> Tables:
        tables = modelfile.decode(bytes(self.stored))
        return tables_under(tables, self._other_letters) if self._other_letters else tables

    def file_bytes(self) -> bytes:
        """A model file that records the letter rules in use."""
        return modelfile.encode(self.tables()) if self._other_letters else bytes(self.stored)

    def under(self, letters: LetterRules) -> "Model":
        """The same words under these letter rules."""
        return self if letters is self.letters else _relettered(self, letters)

    def _prepared(self, part: str, prepare: Callable[[], Arrays]) -> Arrays:
        if len(self.stored) <= WORTH_CACHING_BYTES:
            return prepare()

        def announced() -> Arrays:
            log.info("Preparing the model's %s (once; a few seconds)...", part)
            return prepare()

        return cached_arrays(self._folder, f"{self.digest}-{part}-{preparation_stamp()}", announced)

    @cached_property
    def _for_the_engine(self) -> Arrays:
        """These are slow to prepare, and a first game can be played without them."""

        def prepare() -> Arrays:
            words = self.folded_words[FIRST_WORD:]
            phrases = modelfile.phrases_in(_text(self.arrays["phrases"]))
            word_ids = self.word_ids if phrases else {}
            return {
                "categories": _encoded("\n".join(categories_of(phrases))),
                **index_phrases(phrases, word_ids, self.lexicon.letters, self.letters)._asdict(),
                **learn_affixes(words, self.alphabet)._asdict(),
                **learn_spelling(words, self.alphabet)._asdict(),
            }

        return self._prepared("spelling", prepare)

    @cached_property
    def morphology(self) -> tuple[Spelling, Affixes]:
        """How unknown words are spelt."""
        return (
            Spelling._make(self._for_the_engine[name] for name in Spelling._fields),
            Affixes._make(self._for_the_engine[name] for name in Affixes._fields),
        )

    @cached_property
    def phrases(self) -> PhraseIndex:
        return PhraseIndex._make(self._for_the_engine[name] for name in PhraseIndex._fields)

    @property
    def categories(self) -> list[str]:
        return _text(self._for_the_engine["categories"]).split("\n")

    @property
    def frequency(self) -> Float32s:
        row: Float32s = self.lexicon.weight[ANY_CASE]
        return row

    @cached_property
    def words(self) -> list[str]:
        """Each word's usual spelling in lower case, by id."""
        return _text(self.arrays["words"]).split("\n")

    @cached_property
    def folded_words(self) -> list[str]:
        return self.letters.fold("\n".join(self.words)).split("\n")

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
        numbers = np.flatnonzero(self.grade[FIRST_WORD:] == Grade.ORDINARY) + FIRST_WORD
        return [self.words[number] for number in numbers.tolist() if self.may_deal(number)]

    def may_deal(self, number: int) -> bool:
        """Whether a secret may hold this word. A user's own model has graded none as blocked."""
        is_blocked = int(self.grade[number]) == Grade.BLOCKED
        return not is_blocked and not is_offensive(self.words[number], self.letters)

    def id_of(self, word: str) -> int:
        """The id of a folded word, or -1. One look-up is quicker so than through `word_ids`."""
        if word.strip(self.alphabet + "'") or len(word) > limits.WORD_LETTERS:
            return -1
        lexicon, indexed = self.lexicon, self.ids_of_length(len(word))
        added = lexicon.first_of_length[-1] + np.flatnonzero(lexicon.added_length == len(word))
        ids = np.r_[indexed.start : indexed.stop, added]
        for place, symbol in enumerate(to_symbols(word, self.alphabet + "'")):
            ids = ids[lexicon.symbols[lexicon.offset[ids] + place] == symbol]
        return int(ids[0]) if len(ids) else -1

    def ids_of(self, words: Collection[str]) -> dict[str, int]:
        """The ids of those folded words that it knows."""
        if len(words) >= WORTH_A_DICTIONARY:
            return {word: self.word_ids[word] for word in words if word in self.word_ids}
        return {word: number for word in words if (number := self.id_of(word)) >= 0}

    def ids_of_length(self, length: int) -> range:
        return range(*self.lexicon.first_of_length[length : length + 2])

    def chance_after(self, earlier: int, previous: int, word: int, unseen: float = 1) -> float:
        """P(word | earlier previous); `earlier` is -1 where there is no such word.

        `unseen` is a factor for when the model has never seen `word` after `previous`.
        """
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
        scale *= unseen * float(
            ngrams.class_fit[ngrams.word_class[previous], ngrams.word_class[word]]
        )
        return scale * float(ngrams.backoff[previous]) * float(ngrams.base[word])


class _Changed(Model):
    """It has no file, so nothing of it can reach the cache."""

    def __init__(self, arrays: Arrays) -> None:
        self._take(arrays)
        self._for_the_engine = arrays

    def __reduce__(self) -> tuple[type[Model], tuple[object, ...]]:
        return _Changed, (self.arrays,)


@lru_cache(maxsize=4)
def _relettered(model: Model, letters: LetterRules) -> Model:
    return Model(model.stored, letters=letters)


@cache
def english() -> Model:
    with bundled_path("english.model").open("rb") as file:
        return Model(mapped(file))


def read_model(path: Path) -> Model:
    return _read(path, Model)


def read_tables(path: Path) -> Tables:
    return _read(path, modelfile.decode)


def _read(path: Path, make: Callable[[bytes], Made]) -> Made:
    try:
        with path.open("rb") as file:
            if file.read(2) != b"PK":
                raise InputError("not a phrasehang model (a word list goes with --dictionary)")
            return make(b"PK" + file.read())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def tables_under(tables: Tables, letters: LetterRules) -> Tables:
    """Where the rules would make too many letters, the rarest lose their accents."""
    text = "\n".join(tables.words)
    excess = max(len(letters.alphabet_of([text])) - limits.ALPHABET_LETTERS, 0)
    uses = Counter(letters.of(text))
    accented = (letter for letter in uses if letter != PLAIN.fold(letter))
    rarest = sorted(accented, key=uses.__getitem__)[:excess]
    plainer = text.translate({ord(letter): PLAIN.fold(letter) for letter in rarest})
    accents = tables.accent_places if letters is tables.letters else None
    return replace(tables, words=plainer.split("\n"), letters=letters, accent_places=accents)


def checked_alphabet(words: list[str], letters: LetterRules = PLAIN) -> str:
    alphabet = letters.alphabet_of(["".join(words)])
    if len(alphabet) > limits.ALPHABET_LETTERS:
        raise InputError(
            f"the words use {len(alphabet):,} different letters; "
            f"the limit for an alphabet is {limits.ALPHABET_LETTERS}"
        )
    return alphabet


def _text(encoded: Bytes) -> str:
    return encoded.tobytes().decode()


def _encoded(text: str) -> Bytes:
    return np.frombuffer(text.encode(), np.uint8)


def _index(tables: Tables) -> Arrays:
    letters = tables.letters
    folded = letters.fold("\n".join(tables.words[FIRST_WORD:])).split("\n")
    alphabet = checked_alphabet(folded, letters)
    lexicon = index_words(tables, folded, alphabet)
    return {
        "words": _encoded("\n".join(tables.words)),
        "letter_rules": _encoded(" ".join(letters.settings.values())),
        "alphabet": _encoded(alphabet),
        "phrases": _encoded(modelfile.phrase_lines(tables.phrases)),
        "grade": tables.grade,
        "capital": tables.capital,
        **tables.ngrams._asdict(),
        **lexicon._asdict(),
    }
