"""Word lists, with or without counts."""

import logging
import math
import re
from collections.abc import Iterator

from phrasehang.errors import InputError, excerpt
from phrasehang.files.entries import Entry, EntryFile
from phrasehang.files.layout import NUMBER, ROLES
from phrasehang.files.reading import AS_FOUND, Reading
from phrasehang.files.textfile import Source
from phrasehang.language.letters import BLANK, check_size, fold, tidy, words_of
from phrasehang.language.model import Model
from phrasehang.language.wordlist import model_of_words

POINT_OR_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
IN_THOUSANDS = re.compile(r"\d{1,3}((,\d{3})+|(\s\d{3})+|(\.\d{3}){2,})")

log = logging.getLogger(__name__)


def read_word_counts(source: Source, reading: Reading = AS_FOUND) -> dict[str, float]:
    """Each word in lower case, in the file's order. Without a column of counts, all count 1."""
    file = EntryFile(source, reading)
    spellings: dict[str, str] = {}
    counts: dict[str, float] = {}
    seen: set[tuple[str, float]] = set()
    for word, count in _counted_words(file):
        key = fold(word)
        spellings[key] = min(spellings.get(key, word), word)
        if count is None:
            counts[key] = 1.0
        elif (word, count) not in seen:  # a repeated row counts once; `The` adds to `the`
            seen.add((word, count))
            counts[key] = counts.get(key, 0.0) + count
    file.finish(any_used=bool(counts))
    return {spellings[key]: count for key, count in counts.items()}


def read_dictionary(source: Source, reading: Reading = AS_FOUND) -> Model:
    counts = read_word_counts(source, reading)
    try:
        return model_of_words(counts)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def _counted_words(file: EntryFile) -> Iterator[tuple[str, float | None]]:
    first: tuple[int, bool] | None = None
    total, notations = 0.0, dict[str, Entry]()
    for entry in file.entries():
        text, count_text = _split_count(entry)
        words = words_of(tidy(text).lower())
        if first is None and [ROLES.get(word) for word in words] == ["text", "count"]:
            file.skip(entry.line, "it is a header, not a word")
            continue
        if text.startswith("#") or not words or BLANK in text:
            file.skip(entry.line, f"{excerpt(text)} is not a word")
            continue
        first = first or (entry.line, bool(count_text))
        if first[1] != bool(count_text):
            has, lacks = (entry.line, first[0]) if count_text else (first[0], entry.line)
            raise file.fault(entry.line, f"line {has} has a count, but line {lacks} has none")
        try:
            check_size(text, "entry")
            count = _count(count_text) if count_text else None
        except InputError as error:
            raise file.fault(entry.line, error) from error
        if words == ["total"] and total and count == total:
            file.skip(entry.line, "it is the total of the rows above")
            continue
        if entry.line == first[0] and (entry.category or entry.hint):
            log.warning(
                "%s is a table; its words are those of one column, from %s on.",
                file.name,
                excerpt(text),
            )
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
