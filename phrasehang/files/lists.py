"""Lists as people type them: with comments, bullets and section headings."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from phrasehang.files.cells import most
from phrasehang.files.textfile import Line

# The fence around a list from a chat, the rule under a heading, and Excel's `sep=;`.
DECORATION = re.compile(r"\s*(```\w*|[-=|:+ ]*[-=]{3}[-=|:+ ]*|sep=.)\s*")
# `#1 fan` is a phrase, and `#,Word` a header.
COMMENT = re.compile(r"\s*(#(?!\d| *[,;\t|])|//)")
BULLET = re.compile(r"\s*([-*•]|\d+[.)])\s+")
SECTION = re.compile(r"\[([^\[\]]+)\]|([^:]+):")


class Entry(NamedTuple):
    line: int
    text: str
    category: str = ""
    hint: str = ""
    count_text: str = ""
    rank_text: str = ""


def without_asides(
    sample: list[Line], rest: Iterator[Line], is_corpus: bool
) -> tuple[list[Line], Iterator[Line], str]:
    """The lines less their comments and bullets, and the first comment."""
    comments = [line for line in sample if COMMENT.match(line[1])]
    if is_corpus:  # below the top, `#` may well start a sentence
        comments = [line for n, line in enumerate(comments) if line is sample[n]]
    if len(comments) == len(sample):  # a list of hashtags
        return sample, rest, ""
    sample = [line for line in sample if line not in comments]
    if not is_corpus:
        rest = (
            line for line in rest if not (COMMENT.match(line[1]) or DECORATION.fullmatch(line[1]))
        )
    items = [text for _, text in sample if not SECTION.fullmatch(text)]
    if len(items) > 1 and most(BULLET.match, items, 0.6):
        sample, rest = list(_without_bullets(sample)), _without_bullets(rest)
    return sample, rest, comments[0][1] if comments else ""


def as_entries(lines: Iterable[Line]) -> Iterator[Entry]:
    return (Entry(number, text) for number, text in lines if not text.startswith("```"))


def _without_bullets(lines: Iterable[Line]) -> Iterator[Line]:
    for number, text in lines:
        bullet = BULLET.match(text)
        yield number, text[bullet.end() :] if bullet else text


def has_sections(texts: list[str]) -> bool:
    """One such line alone could be a phrase."""
    headings = [text for text in texts if SECTION.fullmatch(text)]
    return 1 < len(headings) <= len(texts) / 2 and headings[0] == texts[0]


def in_sections(entries: Iterable[Entry]) -> Iterator[Entry]:
    category = ""
    for entry in entries:
        if heading := SECTION.fullmatch(entry.text):
            category = heading[1] or heading[2]
        else:
            yield entry._replace(category=category)
