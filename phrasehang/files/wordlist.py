"""Word lists, with or without counts."""

import logging
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress

from phrasehang import limits
from phrasehang.errors import InputError, LimitError, excerpt
from phrasehang.files.entries import EntryFile
from phrasehang.files.notes import note
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.files.textfile import Source
from phrasehang.language.letters import BLANK, LetterRules, check_size, is_letter, tidy, words_of
from phrasehang.language.model import Model
from phrasehang.language.wordlist import model_of_words

IN_THOUSANDS = re.compile(r"\d{1,3}((,\d{3})+|([\s'’]\d{3})+|(\.\d{3}){2,})")
POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
TOTALS = ("total", "totals", "sum", "summe", "gesamt", "totale", "totaal", "suma", "итого", "всего")
MOST_STRAYS = 0.2  # letters with more of the text than this, or as common as the rest, are kept


def read_word_counts(source: Source, reading: Reading = AS_FOUND) -> dict[str, float]:
    """Each word in lower case, in the file's order. Without a column of counts, all count 1."""
    file, letters = EntryFile(source, reading, "words"), reading.letters
    counts = defaultdict[str, float](float)
    for word, count in dict.fromkeys(_counted_words(file)):  # a repeated row counts once
        counts[word] += count
    file.finish(any_used=bool(counts))
    spelled = _in_commonest_spelling(_without_strays(counts, letters), letters)
    is_counted = {"count", "rank"}.intersection(file.layout.roles)
    return spelled if is_counted else dict.fromkeys(spelled, 1.0)


def _without_strays(counts: dict[str, float], letters: LetterRules) -> dict[str, float]:
    if len(letters.alphabet_of(["".join(counts)])) <= limits.ALPHABET_LETTERS:
        return counts
    uses = defaultdict[str, float](float)
    for letter, count in ((letter, counts[word]) for word in counts for letter in word):
        uses[letter] += count
    strays = stray_letters(uses, letters)
    if foreign := [word for word in counts if not strays.isdisjoint(word)]:
        report_strays(len(foreign), foreign[0])
    return {word: count for word, count in counts.items() if strays.isdisjoint(word)}


def _in_commonest_spelling(counts: dict[str, float], letters: LetterRules) -> dict[str, float]:
    """Spellings that the same keys reveal are one word, with the total of their counts."""
    commonest: dict[str, tuple[str, float]] = {}
    for word, count in counts.items():
        rival, total = commonest.get(key := letters.fold(word), (word, 0.0))
        commonest[key] = word if (-count, word) < (-counts[rival], rival) else rival, total + count
    return dict(commonest.values())


def read_dictionary(source: Source, reading: Reading = AS_FOUND) -> Model:
    counts = read_word_counts(source, reading)
    try:
        return model_of_words(counts, reading.letters)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def _counted_words(file: EntryFile) -> Iterator[tuple[str, float]]:
    notations: dict[str, int] = {}
    total = 0.0
    for line, text, _, _, count, rank in file.entries():
        words = words_of(file.reading.letters.lower(tidy(text)))
        if not words or BLANK in text:
            file.notes.skip(line, note("not_a_word", text=text))
            continue
        try:
            check_size(text, "entry")
            by_rank = 1 / max(_count(rank), 1) if rank else 1.0  # Zipf's law
            weight = _count(count) if "count" in file.layout.roles else by_rank
        except InputError as error:
            kind = "phrase_too_long" if isinstance(error, LimitError) else "bad_count"
            raise file.notes.fault(note(kind, cause=str(error)), line) from error
        if words[-1] in TOTALS and math.isclose(weight, total) and count:
            file.notes.report(line, note("total"))
            continue
        total += weight
        notation = "unclear" if POINT_OR_THOUSANDS.fullmatch(count) else "other"
        notations.setdefault("whole" if count.isdigit() else notation, line)
        yield from ((word, weight) for word in words)
    if notations.keys() == {"unclear", "whole"}:
        cause = note("bad_count", cause="the point could mark a fraction or thousands")
        raise file.notes.fault(cause, notations["unclear"])


def _count(text: str) -> float:
    digits = re.sub(r"\D", "", text) if IN_THOUSANDS.fullmatch(text) else text.replace(",", ".")
    with suppress(ValueError):
        if 0 <= (count := float(digits)) < float("inf"):
            return count
    raise InputError(f"the count {excerpt(text)} is not a number from 0 up")


def stray_letters(uses: Mapping[str, float], rules: LetterRules) -> set[str]:
    """The rarest letters, if a few foreign words push a text past the limit on an alphabet."""
    kept, letters = "", sorted(filter(is_letter, uses), key=lambda c: (-uses[c], c))
    for letter in letters:
        if len(rules.alphabet_of([kept + letter])) <= limits.ALPHABET_LETTERS:
            kept += letter
    strays = set(letters) - set(kept)
    share = sum(uses[c] for c in strays) / (sum(uses[c] for c in letters) or 1)
    return strays if share < min(MOST_STRAYS, 0.9 * len(strays) / (len(letters) or 1)) else set()


def report_strays(count: int, example: str) -> None:
    told = "Skipped words in stray letters (%d, such as %s): an alphabet is limited to %d letters."
    logging.getLogger(__name__).warning(told, count, excerpt(example), limits.ALPHABET_LETTERS)
