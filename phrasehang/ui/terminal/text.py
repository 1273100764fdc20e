"""Styled text. A style never comes from the text itself, so a user's words stay words."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from phrasehang.language.letters import CharacterMap

Span = tuple[str, str]  # style, text
Line = list[Span]
Part = Span | str

STYLES = {
    "title": "bold ansicyan",
    "board": "bold",
    "key": "bold ansicyan",
    "good": "bold ansigreen",
    "bad": "bold ansired",
    "note": "ansiyellow",
    "faint": "ansibrightblack",
    "bar": "reverse",
    "in-place": "bold ansiblack bg:ansigreen",
    "elsewhere": "bold ansiblack bg:ansiyellow",
    "absent": "bold ansiwhite bg:ansibrightblack",
}
# Control characters, line breaks, and the marks that reorder text.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
HIT_TILE, MISS_TILE = "🟩", "❌"
PLAIN_PUNCTUATION = str.maketrans(f"‘’“”–—█·{HIT_TILE}{MISS_TILE}", "''\"\"--#.+-")


@cache
def _encodable(encoding: str) -> CharacterMap:
    def nearest(character: str) -> str:
        for option in (
            character,
            unicodedata.normalize("NFKD", character)[0],
            character.translate(PLAIN_PUNCTUATION),
        ):
            if option.encode(encoding, "ignore"):
                return option
        return "?"

    return CharacterMap(nearest)


def printable(text: str, encoding: str = "utf-8") -> str:
    """Text that cannot act on a terminal, in characters that the terminal has.

    A no-break space only guides `wrap`: prompt_toolkit would draw it as a yellow underline.
    """
    return UNSAFE.sub("\ufffd", text).replace("\xa0", " ").translate(_encodable(encoding))


def line_of(*parts: Part) -> Line:
    return [("", part) if isinstance(part, str) else part for part in parts]


def for_terminal(lines: Iterable[Line], encoding: str) -> list[Span]:
    spans: list[Span] = []
    for line in lines:
        spans += [(style and f"class:{style}", printable(text, encoding)) for style, text in line]
        spans.append(("", "\n"))
    return spans[:-1]


def width_of(line: Line) -> int:
    from prompt_toolkit.utils import get_cwidth

    return sum(get_cwidth(printable(text)) for _, text in line)


def padded(line: Line, width: int) -> Line:
    return [*line, ("", " " * (width - width_of(line)))]


def wrap(line: Line, width: int) -> list[Line]:
    """Break between words, and inside one only if it is wider than a whole line."""
    lines: list[Line] = [[]]
    used = 0
    for word in _words_of(line):
        ink = width_of([span for span in word if not span[1].startswith(" ")])
        for piece in [word] if ink <= width else [[(s, c)] for s, text in word for c in text]:
            if used and used + (ink if ink <= width else width_of(piece)) > width:
                lines.append([])
                used = 0
            lines[-1] += piece
            used += width_of(piece)
    for wrapped in lines:
        while wrapped and not wrapped[-1][1].strip(" ") and width_of(wrapped) > width:
            wrapped.pop()
    return lines


def _words_of(line: Line) -> list[Line]:
    """Each with the spaces that follow it. One word may have several styles."""
    words: list[Line] = [[]]
    for style, text in line:
        for piece in re.findall(" +|[^ ]+", text):
            if words[-1] and words[-1][-1][1].endswith(" ") and not piece.startswith(" "):
                words.append([])
            words[-1].append((style, piece))
    return words


def key_help(*keys: tuple[str, str]) -> Line:
    """A key stays on the same line as its meaning."""
    return [
        span
        for key, meaning in keys
        for span in (("key", key), ("", f" {meaning}".replace(" ", "\xa0") + "  "))
    ]


def percent(chance: float) -> str:
    """Rounding never turns doubt into certainty."""
    if 0.995 <= chance < 0.99995:
        return ">99%"
    return "<1%" if 0.00005 < chance <= 0.005 else f"{chance:.0%}"


def counted(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith("ry") else noun + ("es" if noun[-1] == "s" else "s")
    return f"{number:,} {noun if number == 1 else plural}"


def bar(count: int, most: int, width: int = 24) -> str:
    return "█" * -(-count * width // max(most, 1))
