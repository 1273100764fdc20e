"""A language's model, made on the user's machine from the word frequencies in `wordfreq`."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from heapq import nlargest

import numpy as np

from phrasehang import limits
from phrasehang.cache import LANGUAGES, Pieces, cached
from phrasehang.errors import InputError
from phrasehang.extras import require_extra
from phrasehang.language import modelfile
from phrasehang.language.accents import accent_places
from phrasehang.language.blending import blend
from phrasehang.language.bundled import bundled_prose, bundled_secrets
from phrasehang.language.cachekeys import language_key
from phrasehang.language.classes import with_classes
from phrasehang.language.languages import Elision, Language
from phrasehang.language.letters import LetterRules, fold, words_of
from phrasehang.language.model import Model, english
from phrasehang.language.tables import END, FIRST_WORD, MARKERS, RARE, Grade, Grams, Tables, arrange
from phrasehang.language.training import Counts

MOST_WORDS = 600_000  # so that no language takes more memory than English
ORDINARY_WORDS = 20_000
UNKNOWN_WORDS = 0.01
# Frequencies are raised to this power. Without context, the raw ones make the solver too sure.
FLATTENING = 0.8
SECRET_FREQUENCY = 1e-6  # at least, for a word of the bundled secrets
ELIDED_WORDS = 5_000
ELIDING_SOUNDS = tuple("aeiouhy")
END_OF_SENTENCE = 0.1  # its chance after any word
PROSE_SHARE, FEWEST_IN_PROSE = 0.3, 3
# wordfreq has no capitals. The commonest words are grammar, and so are seldom names.
GRAMMAR_FREQUENCY, GRAMMAR_CAPITAL, OTHER_CAPITAL = 1e-3, 0.02, 0.3

log = logging.getLogger(__name__)


@cache
def language_model(letters: LetterRules) -> Model:
    """Once it is prepared, it loads without `wordfreq`."""
    if letters.is_english:
        return english().under(letters)

    def prepare() -> Pieces:
        _check_size(letters)
        require_extra("languages")
        log.info("Preparing %s (once; under a minute)...", letters.language.name)
        return [modelfile.encode(_tables(letters))]

    return Model(cached(LANGUAGES, language_key(letters), prepare), folder=LANGUAGES)


def _check_size(letters: LetterRules) -> None:
    count = len("".join(letters.keyboard))
    if count > limits.ALPHABET_LETTERS:
        raise InputError(
            f"{letters.language.name} has {count} letters with strict accents; the limit for the "
            f"solver's alphabet is {limits.ALPHABET_LETTERS}"
        )


def _listed_words(language: Language) -> Iterator[tuple[str, float]]:
    """Commonest first, without numbers and words in other letters than the language's."""
    import wordfreq

    own = f"(?:[{language.keyboard.replace(' ', '')}{language.accented}]|(?<=l)·(?=l))+"
    is_word = re.compile(f"{own}('{own})?").fullmatch
    bands = wordfreq.read_cBpack(wordfreq.available_languages()[language.code])
    for centibels, band in enumerate(bands):
        frequency = wordfreq.cB_to_freq(-centibels)
        for word in (unicodedata.normalize("NFC", listed) for listed in band):
            if len(word) <= limits.WORD_LETTERS and is_word(word):
                yield word, frequency


def _spelled_words(letters: LetterRules) -> dict[str, float]:
    """Each word as people write it, which wordfreq's case folding and tokenizing have undone."""
    language = letters.language
    words = _respelled(dict(_listed_words(language)), language)
    if language.elisions:
        words |= _elided(words, language.elisions)
    for secret, *_ in bundled_secrets(language):
        for word in words_of(letters.lower(secret)):
            words[word] = max(words.get(word, 0), SECRET_FREQUENCY)
    return words


def _respelled(words: dict[str, float], language: Language) -> dict[str, float]:
    if not language.respelling:
        return words
    pattern, replacement = re.compile(language.respelling[0]), language.respelling[1]
    return {pattern.sub(replacement, word): share for word, share in words.items()}


def _elided(words: dict[str, float], elisions: tuple[Elision, ...]) -> dict[str, float]:
    """wordfreq counts `l'eau` as `l` and `eau`. Each `l` is shared among the words after it."""
    followers = [w for w in words if len(w) > 1 and "'" not in w and fold(w[0]) in ELIDING_SOUNDS]
    followers = followers[:ELIDED_WORDS]
    total, joined = sum(words[word] for word in followers), {}
    for first, usual, usual_share, elided_share in elisions:
        shares = {word: (1 - usual_share) * words[word] / total for word in followers}
        zipf = {word: 1 / rank for rank, word in enumerate(usual.split(), 1)}
        for word, weight in zipf.items():
            shares[word] = shares.get(word, 0) + usual_share * weight / sum(zipf.values())
        elided = words[first] * elided_share
        joined[first] = words[first] - elided
        joined |= {f"{first}'{word}": elided * share for word, share in shares.items()}
    return joined


def _tables(letters: LetterRules) -> Tables:
    tables = _unordered_tables(letters)
    if prose := bundled_prose(letters.language):
        return with_classes(blend(tables, Counts(prose, letters), PROSE_SHARE, FEWEST_IN_PROSE))
    return tables


def _unordered_tables(letters: LetterRules) -> Tables:
    """Spellings that fold alike are one word, which is written in the commonest of them."""
    shares = _spelled_words(letters)
    words, totals = list(MARKERS), [1.0] * FIRST_WORD
    ids: dict[str, int] = {}
    for word in nlargest(MOST_WORDS, shares, key=shares.__getitem__):
        number = ids.setdefault(letters.fold(word), len(words))
        if number == len(words):
            words.append(word)
            totals.append(0.0)
        totals[number] += shares[word]
    frequency = np.array(totals)
    capital = np.where(frequency > GRAMMAR_FREQUENCY, GRAMMAR_CAPITAL, OTHER_CAPITAL)
    frequency **= FLATTENING
    frequency[FIRST_WORD:] /= frequency[FIRST_WORD:].sum()
    frequency[RARE] = UNKNOWN_WORDS
    grade = np.full(len(words), Grade.KNOWN)
    grade[: FIRST_WORD + ORDINARY_WORDS] = Grade.ORDINARY
    base = frequency.copy()
    base[END] = END_OF_SENTENCE
    singles = Grams(np.arange(len(words)), base, np.ones(len(words)))
    accents = accent_places(shares, ids, len(words), letters)
    return arrange(
        words, frequency, capital, grade, singles, letters=letters, accent_places=accents
    )
