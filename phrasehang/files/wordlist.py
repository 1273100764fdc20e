"""Word lists, with or without counts."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.files.cells import NUMBER
from phrasehang.files.entries import EntryFile
from phrasehang.files.lists import Entry
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.files.strays import report_strays, stray_letters
from phrasehang.files.textfile import Source
from phrasehang.language.letters import BLANK, LetterRules, check_size, tidy, words_of
from phrasehang.language.model import Model
from phrasehang.language.wordlist import model_of_words

POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
IN_THOUSANDS = re.compile(r"\d{1,3}((,\d{3})+|([\s'’]\d{3})+|(\.\d{3}){2,})")


def read_word_counts(source: Source, reading: Reading = AS_FOUND) -> dict[str, float]:
    """Each word in lower case, in the file's order. Without a column of counts, all count 1."""
    file = EntryFile(source, reading, of_words=True)
    by_spelling: dict[str, float] = {}
    seen: set[tuple[str, float]] = set()
    for word, count in _counted_words(file):
        if count is None:
            by_spelling[word] = 1.0
        elif (word, count) not in seen:  # a repeated row counts once; `The` adds to `the`
            seen.add((word, count))
            by_spelling[word] = by_spelling.get(word, 0.0) + count
    file.finish(any_used=bool(by_spelling))
    _drop_strays(by_spelling, reading.letters)
    commonest: dict[str, str] = {}
    totals: dict[str, float] = {}
    for word, count in by_spelling.items():
        key = reading.letters.fold(word)
        rival = commonest.setdefault(key, word)
        if (-count, word) < (-by_spelling[rival], rival):
            commonest[key] = word
        totals[key] = totals.get(key, 0.0) + count if seen else 1.0
    return {commonest[key]: total for key, total in totals.items()}


def _drop_strays(counts: dict[str, float], rules: LetterRules) -> None:
    if len(rules.alphabet_of(["".join(counts)])) <= limits.ALPHABET_LETTERS:
        return
    uses = defaultdict[str, float](float)
    for word, count in counts.items():
        for letter in word:
            uses[letter] += count
    letters = stray_letters(uses, rules)
    if strays := [word for word in counts if not letters.isdisjoint(word)]:
        report_strays(len(strays), strays[0])
    for word in strays:
        del counts[word]


def read_dictionary(source: Source, reading: Reading = AS_FOUND) -> Model:
    counts = read_word_counts(source, reading)
    try:
        return model_of_words(counts, reading.letters)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def _counted_words(file: EntryFile) -> Iterator[tuple[str, float | None]]:
    first: tuple[int, bool] | None = None
    total, notations = 0.0, dict[str, Entry]()
    for entry in file.entries():
        text, count_text = _split_count(entry)
        words = words_of(file.reading.letters.lower(tidy(text)))
        if not words or BLANK in text:
            file.skip(entry.line, f"{excerpt(text)} is not a word")
            continue
        first = first or (entry.line, bool(count_text))
        if first[1] != bool(count_text):
            has, lacks = (entry.line, first[0]) if count_text else (first[0], entry.line)
            raise file.fault(entry.line, f"line {has} has a count, but line {lacks} has none")
        try:
            check_size(text, "entry")
            count = _count(count_text) if count_text else None
            if entry.rank_text and count is None:
                count = 1 / max(_count(entry.rank_text), 1)  # Zipf's law
        except InputError as error:
            raise file.fault(entry.line, error) from error
        if words == ["total"] and total and count == total:
            file.skip(entry.line, "it is the total of the rows above")
            continue
        if count is not None:
            total += count
            notations.setdefault(_notation(count_text), entry)
        for word in words:
            yield word, count
    if notations.keys() == {"unclear", "whole"}:
        entry = notations["unclear"]
        cause = "could be a fraction or thousands; write whole counts without points"
        raise file.fault(entry.line, f"the count {_split_count(entry)[1]} {cause}")


def _notation(count_text: str) -> str:
    if POINT_OR_THOUSANDS.fullmatch(count_text):
        return "unclear"
    return "whole" if count_text.isdigit() else "other"


def _split_count(entry: Entry) -> tuple[str, str]:
    """A line of plain words may still carry a count."""
    parts = entry.text.split()
    if len(parts) == 2 and not entry.count_text:
        for text, count in (parts, parts[::-1]):
            if NUMBER.fullmatch(count) and not count.endswith("."):  # `1. cat` numbers a list
                return text, count
    return entry.text, entry.count_text


def _count(text: str) -> float:
    digits = re.sub(r"\D", "", text) if IN_THOUSANDS.fullmatch(text) else text.replace(",", ".")
    try:
        if 0 <= (count := float(digits)) < math.inf:
            return count
    except ValueError:
        pass
    raise InputError(f"the count {excerpt(text)} is not a number from 0 up")
