"""Numbered lines from a file in any usual encoding and compression, in bounded memory."""

import bz2
import codecs
import gzip
import io
import lzma
import math
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import cast

from phrasehang import limits
from phrasehang.errors import InputError, LimitError, excerpt
from phrasehang.files.reading import Reading

Source = str | os.PathLike[str]
Line = tuple[int, str]

MIB = 1 << 20
BLOCK_BYTES = 1 << 16
# A corpus skips a line that is too long, but not one that never ends.
ENDLESS_BYTES = 64 * MIB
# A compressed file may unpack to this size, or to this many times its own if that is more.
UNPACKED_BYTES, UNPACKED_TIMES = 128 * MIB, 100
TOO_LONG = f"the line is longer than the limit of {limits.LINE_BYTES // 1024} KiB"
NOT_TEXT = "this is not text: it holds binary data"

COMPRESSIONS: dict[bytes, Callable[[io.BufferedIOBase], io.BufferedIOBase]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ": lambda packed: lzma.open(cast(io.BufferedReader, packed)),  # noqa: SIM115
}
# Given more code pages to choose from, chardet misreads short lists in Windows-1252.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)
NOT_IN_WINDOWS_1252 = re.compile(rb"[\x81\x8d\x8f\x90\x9d]")
UNDECODED = "\udcff"
BINARY = re.compile("[\x00-\x06\x0e-\x19]")
FLAW = re.compile(f"[\x00-\x06\x0e-\x19{UNDECODED}]")
# A terminal's colour codes, soft hyphens, and marks that take no room.
INVISIBLE = re.compile("\x1b\\[[\\d;:]*[mK]|[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")

codecs.register_error(
    "phrasehang.mark", lambda error: (UNDECODED, cast(UnicodeDecodeError, error).end)
)


class TextFile:
    """It is read once, as bytes, text or lines. `-` is standard input."""

    def __init__(self, source: Source, reading: Reading, is_corpus: bool = False) -> None:
        self.path = None if source == "-" else Path(source)
        self.name = str(self.path or "standard input")
        self.suffixes = {suffix.lower() for suffix in Path(self.name).suffixes}
        self.size = os.path.getsize(source) if self.path and os.path.isfile(source) else 0  # noqa: PTH113, PTH202 - these never raise
        self.reading = reading
        self.is_corpus = is_corpus
        self.encoding = ""
        self.bytes_read = 0
        self.unit = "line"
        self.notes: list[str] = []
        self._later_bytes = self._blocks()
        self._later_text = self._decoded()

    def fault(self, line: int, cause: object) -> InputError:
        return InputError(f"{self.name}, {self.unit} {line}: {cause}")

    def reject(self, line: int, cause: str) -> None:
        """Deal with a line that cannot be read."""
        raise self.fault(line, cause)

    @cached_property
    def first_bytes(self) -> bytes:
        return next(self._later_bytes, b"")

    @cached_property
    def first_text(self) -> str:
        text = next(self._later_text, "")
        if len(BINARY.findall(text)) > 8 + len(text) / 50:
            raise self.fault(1, NOT_TEXT)
        return INVISIBLE.sub("", text)

    def byte_blocks(self) -> Iterator[bytes]:
        return chain([self.first_bytes], self._later_bytes)

    def text_blocks(self) -> Iterator[str]:
        return chain([self.first_text], self._later_text)

    def lines(self) -> Iterator[Line]:
        """Every line with something on it, less the spaces at its ends."""
        number, rest, dropped = 1, "", 0
        for block in chain(self.text_blocks(), ["\n"]):
            text, ending, rest = (rest + block).rpartition("\n")
            if dropped and ending:
                self.reject(number, TOO_LONG)
                text, dropped = "".join(text.partition("\n")[1:]), 0
            if text and not text.isspace():
                yield from self._lines_in(text, number)
            number += block.count("\n")
            if len(rest) > limits.LINE_BYTES:
                dropped, rest = dropped + len(rest.encode(errors="replace")), ""
                if not self.is_corpus:
                    raise self.fault(number, TOO_LONG)
                if dropped > ENDLESS_BYTES:
                    limit = f"the limit of {ENDLESS_BYTES // MIB} MiB, past which none is skipped"
                    raise self.fault(number, f"the line is longer than {limit}")

    def count_lines(self, most: int) -> tuple[int, int]:
        """All the lines, and those with something on them, in a quick pass of its own."""
        lines, filled, last = 0, 0, b"\n"
        for block in self._blocks():
            text = last + block.translate(None, b" \t\0")
            lines += block.count(b"\n") or block.count(b"\r")
            filled += len(text.split()) - (not last.isspace())
            last = text[-1:]
            if filled > most or not (b"\n" in text or b"\r" in text):
                break
        return lines + (not last.isspace()), filled

    def _lines_in(self, text: str, first: int) -> Iterator[Line]:
        is_flawed, surely_short = FLAW.search(text), limits.LINE_BYTES // 4
        for number, line in enumerate(INVISIBLE.sub("", text).split("\n"), first):
            if len(line) > surely_short and len(line.encode(errors="replace")) > limits.LINE_BYTES:
                self.reject(number, TOO_LONG)
            elif is_flawed and BINARY.search(line):
                self.reject(number, NOT_TEXT)
            elif is_flawed and UNDECODED in line:
                self.reject(number, self.undecodable)
            elif line and not line.isspace():
                yield number, line.strip(" ")

    @property
    def undecodable(self) -> str:
        return f"the text is not valid {self.encoding.upper()}; --encoding names another encoding"

    def _decoded(self) -> Iterator[str]:
        decoder, newlines = None, io.IncrementalNewlineDecoder(None, translate=True)
        for block in self.byte_blocks():
            if decoder is None and (encoding := self._encoding_of(block)):
                self.encoding = encoding
                decoder = codecs.getincrementaldecoder(encoding)("phrasehang.mark")
            try:
                yield newlines.decode(decoder.decode(block) if decoder else block.decode())
            except UnicodeError as error:  # as for UTF-16 with no byte order mark
                raise self.fault(1, self.undecodable) from error
        if decoder:
            yield newlines.decode(decoder.decode(b"", final=True), final=True)

    def _encoding_of(self, block: bytes) -> str | None:
        """None while the text is plain ASCII, which is the same in all of them."""
        if self.reading.encoding and not self.reading.is_shared:
            return self.reading.encoding
        if declared := DECLARED_ENCODING.match(block):
            return encoding_named(declared[1].decode(), self.name)
        if self.first_bytes.count(0) >= max(self.first_bytes.count(b"\n"), 4):  # wide characters
            sample = block
        elif block.isascii():
            return None
        else:  # one line, so that a stray byte further on cannot outvote the rest
            sample = next(line for line in block.splitlines() if not line.isascii())
            sample = sample.replace(b"\0", b"")
        import chardet

        no_match = "utf-8" if NOT_IN_WINDOWS_1252.search(sample) else "cp1252"
        found = chardet.detect(
            sample, include_encodings=ENCODINGS, no_match_encoding=no_match, compat_names=False
        )
        encoding = found["encoding"] or "utf-8"
        if encoding == "cp1252" and self.reading.encoding:
            return self.reading.encoding  # of two files, the flag is for one that is not Unicode
        if encoding == "cp1252":
            self.notes.append(
                f"read as Windows-1252, as in {excerpt(sample.decode(encoding, 'replace'))}. If "
                "that looks wrong, give --encoding, such as cp1250 or cp1251"
            )
        return encoding

    def _blocks(self) -> Iterator[bytes]:
        most: float = max(UNPACKED_BYTES, UNPACKED_TIMES * self.size)
        try:
            with ExitStack() as stack:
                raw = stack.enter_context(self.path.open("rb")) if self.path else sys.stdin.buffer
                stream, unpacked = _decompressed(raw), 0
                if self.is_corpus and not self.size:
                    most = math.inf  # a pipe has no size to compare with
                # Going on to the line's end keeps a character from being cut in two.
                while block := stream.read(BLOCK_BYTES) + stream.readline(256):
                    self.bytes_read = raw.tell() if self.size else 0
                    if (unpacked := unpacked + len(block)) > most:
                        break
                    yield block
        except (OSError, ValueError, EOFError, lzma.LZMAError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or "its compression is damaged or cut short"
            raise InputError(f"cannot read {self.name}: {cause}") from error
        if unpacked > most:
            raise LimitError(f"{self.name} unpacks to more than the limit of {most // MIB} MiB")


def encoding_named(name: str, where: str = "--encoding") -> str:
    try:
        "a".encode(name)  # unlike a look-up, this refuses codecs that are not for text
        b"a".decode(name, "phrasehang.mark")
    except (LookupError, ValueError) as error:
        raise InputError(f"{where}: {excerpt(name)} is not a known encoding") from error
    return name


def _decompressed(raw: object) -> io.BufferedIOBase:
    buffered = (
        raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(cast(io.RawIOBase, raw))
    )
    for magic, opener in COMPRESSIONS.items():
        if re.match(magic, buffered.peek(16)):
            return opener(buffered)
    return buffered
