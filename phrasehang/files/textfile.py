"""Numbered lines from a file in any usual encoding and compression, in bounded memory."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from phrasehang import limits
from phrasehang.errors import InputError

Source = str | os.PathLike[str]

BLOCK_BYTES = 1 << 16
# A corpus skips a line that is too long, but not one that never ends.
ENDLESS_BYTES = 1 << 26
TOO_LONG = f"the line is longer than the limit of {limits.LINE_BYTES // 1024} KiB"

COMPRESSIONS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
DOCUMENTS = {
    b"PK\x03\x04": "a zip, Excel or Word file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
}
WIDE_ENCODINGS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
BINARY = re.compile(rb"[\x00-\x06\x0e-\x19]")
# No Western language has so many accented letters in a row: this is Greek or Cyrillic.
OTHER_CODE_PAGE = re.compile(rb"[\xc0-\xff]{4}")
# Text saved from a terminal, as by `grep --color`. The codes end in letters that are in no word.
COLOUR_CODE = re.compile(rb"\x1b\[[\d;:]*[mK]")


class TextFile:
    """`-` is standard input."""

    def __init__(self, source: Source) -> None:
        self.path = None if source == "-" else Path(source)
        self.name = str(self.path or "standard input")
        self.fraction_read = 0.0

    def fault(self, line: int, cause: object) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}")

    def lines(self, skip: Callable[[int, str], None] | None = None) -> Iterator[tuple[int, str]]:
        """Every line that is not empty. An overlong one goes to `skip`, or is an error."""
        number, rest, dropped, after_return = 0, b"", 0, False
        for block in chain(self._utf8_blocks(), [b"\n"]):
            if after_return:
                block = block.removeprefix(b"\n")
            after_return = block.endswith(b"\r")
            lines = (rest + block).splitlines()
            rest = lines.pop() if lines and not block.endswith((b"\n", b"\r")) else b""
            for line in lines:
                number += 1
                if not line:
                    continue
                if not dropped and len(line) <= limits.LINE_BYTES:
                    yield number, self._decode(number, line)
                elif skip is None:
                    raise self.fault(number, TOO_LONG)
                else:
                    skip(number, TOO_LONG)
                dropped = 0
            if len(rest) > limits.LINE_BYTES:
                self._check_is_text(number + 1, rest)
                dropped, rest = dropped + len(rest), b" "
                if skip is None or dropped > ENDLESS_BYTES:
                    raise self.fault(number + 1, TOO_LONG)

    def has_more_lines_than(self, most: int) -> bool:
        """A quick count of the lines with something on them, where the file can be read twice."""
        if not (self.path and os.path.isfile(self.path)):  # noqa: PTH113 - this form never raises
            return False
        count, last = 0, b"\n"
        for block in self._utf8_blocks():
            text = last + block.translate(None, b" \t")
            count += len(text.split()) - (not last.isspace())
            last = text[-1:]
            if count > most or not (b"\n" in text or b"\r" in text):
                break
        return count > most

    def _check_is_text(self, number: int, line: bytes) -> None:
        if BINARY.search(line):
            raise self.fault(number, "this is not text: it holds binary data")

    def _decode(self, number: int, line: bytes) -> str:
        self._check_is_text(number, line)
        line = COLOUR_CODE.sub(b"", line)
        with suppress(UnicodeDecodeError):
            return line.decode().strip("\ufeff\x1a")
        if not OTHER_CODE_PAGE.search(line):
            with suppress(UnicodeDecodeError):
                return line.decode("cp1252").strip("\x1a")
        raise self.fault(number, "the text is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8")

    def _utf8_blocks(self) -> Iterator[bytes]:
        blocks = self._blocks()
        first = next(blocks, b"")
        for magic, kind in DOCUMENTS.items():
            if first.startswith(magic):
                raise self.fault(1, f"this is {kind}, not text; save it as plain text or CSV")
        encoding = _wide_encoding(first)
        if encoding is None:
            yield from chain([first], blocks)
            return
        lines = 1
        try:
            for text in codecs.iterdecode(chain([first], blocks), encoding):
                lines += text.count("\n")
                yield text.encode()
        except UnicodeError as error:
            cause = f"from here on the {encoding.upper()} text is damaged or cut short"
            raise self.fault(lines, cause) from error

    def _blocks(self) -> Iterator[bytes]:
        try:
            with ExitStack() as stack:
                raw = stack.enter_context(self.path.open("rb")) if self.path else sys.stdin.buffer
                size = self.path.stat().st_size if self.path else 0
                for block in iter(partial(_decompressed(raw).read, BLOCK_BYTES), b""):
                    self.fraction_read = raw.tell() / size if size else 0.0
                    yield block
        except (OSError, ValueError, EOFError, lzma.LZMAError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or "its compression is damaged or cut short"
            raise InputError(f"cannot read {self.name}: {cause}") from error


def _decompressed(raw: IO[bytes]) -> Any:
    buffered = raw if hasattr(raw, "peek") else io.BufferedReader(raw)  # type: ignore[type-var]
    start = buffered.peek(16)
    for magic, opener in COMPRESSIONS.items():
        if re.match(magic, start):
            return opener(buffered)
    return buffered


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in WIDE_ENCODINGS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in its high bytes: Latin, Greek and Cyrillic keep them small.
    for encoding, high, low in (
        ("utf-16-le", start[1:4096:2], start[:4096:2]),
        ("utf-16-be", start[:4096:2], start[1:4096:2]),
    ):
        small_high, small_low = (sum(byte <= 4 for byte in half) for half in (high, low))
        if small_high > 0.7 * len(high) and small_low < 0.2 * len(low):
            return encoding
    return None
