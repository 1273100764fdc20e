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
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import Any

from phrasehang import limits
from phrasehang.errors import InputError, LimitError, excerpt
from phrasehang.files.reading import Reading
from phrasehang.language.languages import Language

Source = str | os.PathLike[str] | tuple[str, bytes]  # a path, or an upload's name and contents
Line = tuple[int, str]

MIB, BLOCK_BYTES = 1 << 20, 1 << 16
# So much is read before anything is parsed. Its encoding and its length stand for the file's.
LIST_HEAD_BYTES, CORPUS_HEAD_BYTES = 65 * MIB, 4 * MIB
ENDLESS_BYTES = 64 * MIB  # a corpus skips a line that is too long, but not one that never ends
UNPACKED_BYTES, UNPACKED_TIMES = 128 * MIB, 100  # a file may unpack to the larger of the two
TOO_LONG = f"the line is longer than the limit of {limits.LINE_BYTES // 1024} KiB"
NOT_TEXT = "this is not text, or not in the encoding of the rest; --encoding names another"
OPENERS: dict[bytes, Any] = {b"\x1f\x8b\x08": gzip.open, b"BZh": bz2.open, b"\xfd7z": lzma.open}
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257")
DETECTION: Any = {"max_bytes": LIST_HEAD_BYTES, "compat_names": False, "no_match_encoding": "utf-8"}
EDGE: dict[str | None, float] = {"cp1252": 0.015}  # the commonest page takes a near tie
HUNSPELL_PAGES = ("cp1251", "cp1252", "iso8859-2", "iso8859-7", "iso8859-13", "koi8-r")
OWN_SHARE, PUNCTUATION = 0.8, "¿¡«»‘’„“”–—…€°\xa0"
FILLED_LINE = re.compile(rb"[^\s\0][^\r\n]*")
FLAW = re.compile("[\x00-\x06\x0e-\x19\udc80-\udcff]")  # binary data, or a byte not decoded
# A terminal's colour codes, soft hyphens, and marks that take no room.
INVISIBLE = re.compile("\x1b\\[[\\d;:]*[mK]|[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")


class TextFile:
    """It is read once. `-` is standard input."""

    def __init__(self, source: Source, reading: Reading, is_corpus: bool = False) -> None:
        self.path = None if source == "-" or isinstance(source, tuple) else Path(source)
        source, data = source if isinstance(source, tuple) else (source, b"" if self.path else None)
        self.name = "standard input" if source == "-" else str(source)
        self.suffixes = {suffix.lower() for suffix in Path(self.name).suffixes}
        self.size = os.path.getsize(source) if self.path and os.path.isfile(source) else 0  # noqa: PTH113, PTH202 - these never raise
        self.reading, self.is_corpus, self.unit = reading, is_corpus, "line"
        self.notes: list[str] = []
        self._share_read, self._rest = 0.0, self._blocks(data)
        ahead = min(CORPUS_HEAD_BYTES, UNPACKED_TIMES * self.size) if is_corpus else LIST_HEAD_BYTES
        self.head = b"".join(islice(self._rest, 1 + ahead // BLOCK_BYTES))
        lines = max(self.head.count(b"\n"), self.head.count(b"\r"), 1)
        self.expected_lines = lines / self._share_read if self._share_read else float("inf")

    def fault(self, line: int, cause: object) -> InputError:
        return InputError(f"{self.name}, {self.unit} {line}: {cause}")

    def reject(self, line: int, cause: str) -> None:
        """Deal with a line that cannot be read."""
        raise self.fault(line, cause)

    def whole_bytes(self, limit: int) -> bytes:
        self.head += b"".join(islice(self._rest, limit // BLOCK_BYTES))
        if len(self.head) > limit:
            raise LimitError(f"{self.name} unpacks to more than the limit of {limit // MIB} MiB")
        return self.head

    def whole_text(self, limit: int) -> str:
        self.whole_bytes(limit)
        if FLAW.search(text := "".join(self._texts())):
            raise InputError(f"{self.name}: {NOT_TEXT}")
        return INVISIBLE.sub("", text)

    def lines(self) -> Iterator[Line]:
        """Every line with something on it, less the spaces at its ends."""
        number, rest, unended, most = 1, "", 0, limits.LIST_ENTRIES
        if not self.is_corpus and any(islice(FILLED_LINE.finditer(self.head), most, None)):
            raise LimitError(f"{self.name} has too many lines: the limit is {most:,} entries")
        for block in chain(self._texts(), ["\n"]):
            text, _, rest = (rest + block).rpartition("\n")
            for n, line in enumerate(INVISIBLE.sub("", text.rstrip(" \n")).split("\n"), number):
                if len(line.encode(errors="replace")) > limits.LINE_BYTES:
                    self.reject(n, TOO_LONG)
                elif FLAW.search(line):
                    self.reject(n, NOT_TEXT)
                elif line.strip():
                    yield n, line.strip(" ")
            number += block.count("\n")
            rest = rest[: limits.LINE_BYTES + 1]  # enough to show that it is too long
            unended = 0 if "\n" in block else unended + len(block)
            if unended > (ENDLESS_BYTES if self.is_corpus else limits.LINE_BYTES):
                raise self.fault(number, f"{TOO_LONG}, with no end in sight")

    def _texts(self) -> Iterator[str]:
        head = (self.head[n : n + BLOCK_BYTES] for n in range(0, len(self.head), BLOCK_BYTES))
        texts = codecs.iterdecode(chain(head, self._rest), self._encoding(), "surrogateescape")
        try:
            yield from map(io.IncrementalNewlineDecoder(None, translate=True).decode, texts)
        except UnicodeError as error:  # as for UTF-16 that is cut short
            raise InputError(f"{self.name}: {NOT_TEXT}") from error

    def _encoding(self) -> str:
        given, language = self.reading.encoding, self.reading.letters.language
        if given and not self.reading.is_shared:
            return given
        import chardet

        pages = HUNSPELL_PAGES if ".dic" in self.suffixes else CODE_PAGES
        allowed = ("ascii", *UNICODE, *(_pages_of(language, pages, self.head) or pages))
        guesses = chardet.detect_all(self.head, True, include_encodings=allowed, **DETECTION)
        guess = max(guesses, key=lambda each: each["confidence"] + EDGE.get(each["encoding"], 0))
        found = "utf-8" if guess["encoding"] in (None, "ascii") else str(guess["encoding"])
        if found not in UNICODE and not given:  # show the line that is furthest from ASCII
            texts = filterfalse(str.isascii, self.head.decode(found, "replace").splitlines())
            best = max(texts, key=lambda text: len(ascii(text[:80])) - len(text[:80]), default="")
            self.notes.append(f"read as {found}, as in {excerpt(best, 80)}; else give --encoding")
        return found if found in UNICODE else given or found  # of two files, the flag is for one

    def _blocks(self, data: bytes | None) -> Iterator[bytes]:
        most, unpacked = max(UNPACKED_BYTES, UNPACKED_TIMES * self.size), 0
        is_bounded = self.size or not self.is_corpus  # a corpus from a pipe has no limit
        try:
            piped: Any = sys.stdin.buffer if data is None else io.BufferedReader(io.BytesIO(data))
            with self.path.open("rb") if self.path else nullcontext(piped) as raw:
                stream = OPENERS.get(raw.peek(3)[:3], lambda plain: plain)(raw)
                while (block := stream.read(BLOCK_BYTES)) and unpacked < most:
                    self._share_read = raw.tell() / self.size if self.size else 0.0
                    unpacked += len(block) if is_bounded else 0
                    yield block
        except (OSError, ValueError, EOFError, lzma.LZMAError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or "its compression is damaged or cut short"
            raise InputError(f"cannot read {self.name}: {cause}") from error
        if block:
            raise LimitError(f"{self.name} unpacks to more than the limit of {most // MIB} MiB")


def _pages_of(language: Language, pages: Sequence[str], data: bytes) -> list[str]:
    """The language's own code pages, unless they give it foreign letters, as a list's clues may."""
    own = language.keyboard + language.accented
    fit = {page: len(own.encode(page, "ignore")) for page in pages}
    beyond_ascii = data[:MIB].translate(None, bytes(range(128)))

    def is_mostly_own(page: str) -> bool:
        signs = beyond_ascii.decode(page, "replace").lower()
        return sum(map(signs.count, {*own, *PUNCTUATION})) >= OWN_SHARE * len(signs)

    return [page for page in pages if fit[page] == max(fit.values()) and is_mostly_own(page)]


def encoding_named(name: str, where: str = "--encoding") -> str:
    try:
        b"a".decode(name, "replace")  # unlike a look-up, this refuses codecs that are not for text
    except (LookupError, ValueError) as error:
        raise InputError(f"{where}: {excerpt(name)} is not a known encoding") from error
    return name
