"""What a cell holds, and what a column of them is like."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from statistics import fmean

NUMBER = re.compile(r"[-+]?(\d[\d,.\s'’]*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
TWO_LETTERS = re.compile(r"[^\W\d_]{2}|^[^\W\d_]$")
# An id, an address, a file name or a flag.
CODE = re.compile(
    r"\S*(\d[a-z]+\d|\w_\w|://|\w@\w|\.(png|jpe?g|mp3)$)\S*|true|false|\\N", re.IGNORECASE
)
SENTENCE_END = re.compile(r"""[.!?…]["'”’»)]*$""")
MARKUP = re.compile(r"</[a-z]+>|<(br|img)\b[^<>]*>|&(nbsp|amp|quot|apos|lt|gt|#x?\w+);")
MOST = 0.8


def most(test: Callable[[str], object], texts: Sequence[str], share: float = MOST) -> bool:
    return bool(texts) and sum(bool(test(text)) for text in texts) >= share * len(texts)


def case_of(text: str) -> str:
    return "upper" if text.isupper() else "capital" if text[:1].isupper() else "lower"


def without_html(text: str) -> str:
    if not MARKUP.search(text):
        return text
    from html.parser import HTMLParser

    parts: list[str] = []

    class Collector(HTMLParser):
        def handle_data(self, data: str) -> None:
            parts.append(data)

        def handle_starttag(self, tag: str, attrs: object) -> None:
            if tag in ("br", "div", "p", "li"):
                parts.append(" ")

    collector = Collector()
    collector.feed(text.replace("<![", "&lt;!["))  # the parser raises on a broken one
    collector.close()
    return "".join(parts).strip()


class Column:
    """The filled cells of one column, from the start of a table."""

    def __init__(self, cells: Iterable[str]) -> None:
        self.cells = cells = [cell for cell in cells if cell]
        self.is_numeric = most(NUMBER.fullmatch, cells, 0.51)
        self.is_text = most(
            lambda c: TWO_LETTERS.search(c) and not CODE.fullmatch(c[:200]), cells, 0.5
        )
        self.is_prose = most(SENTENCE_END.search, cells, 0.6)
        self.variety = len(set(cells)) / len(cells) if cells else 1.0
        self.repeats = self.variety <= 0.75
        self.words = fmean([len(cell.split()) for cell in cells] or [0])
        self.cases = set(map(case_of, cells))

    @property
    def is_numbering(self) -> bool:
        """Whether it counts the rows off, as 1, 2, 3 does, with a few gaps or ties at most."""
        if len(self.cells) < 2 or not all(c.isdecimal() and len(c) < 10 for c in self.cells):
            return False
        steps = [after - before for before, after in pairwise(map(int, self.cells))]
        is_long_enough = len(steps) > 2 or int(self.cells[0]) <= 1
        return is_long_enough and min(steps) >= 0 and steps.count(1) > len(steps) / 2

    @property
    def is_like_counts(self) -> bool:
        """Counts span orders of magnitude; lengths, grades and years do not."""
        lengths = [len(cell.lstrip("0.,")) for cell in self.cells]
        return self.is_numeric and max(lengths) > 2 and len(set(lengths)) > 1


def columns_of(rows: Sequence[Sequence[str]], width: int) -> list[Column]:
    distinct = dict.fromkeys(map(tuple, rows))  # a row that is given twice is no category
    return [Column(row[n] for row in distinct if n < len(row)) for n in range(width)]
