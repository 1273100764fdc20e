"""From bytes to numbered lines, in any usual encoding and compression, in bounded memory."""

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
from functools import cached_property
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import Any, NamedTuple

from phrasehang import limits
from phrasehang.errors import excerpt
from phrasehang.files.notes import Note, Notes, error_of, note
from phrasehang.files.reading import Reading, bad_choice
from phrasehang.language.languages import Language


class Upload(NamedTuple):
    """A visitor's file, which has tighter limits. Its name only tells its format."""

    name: str
    data: bytes
    most_entries: int


Source = str | os.PathLike[str] | Upload
Line = tuple[int, str]  # its number, and its text

MIB, BLOCK_BYTES = 1 << 20, 1 << 16
# So much is read before anything is parsed. Its encoding and its length stand for the file's.
LIST_HEAD_BYTES, CORPUS_HEAD_BYTES = 65 * MIB, 4 * MIB
DOCUMENT_BYTES = 16 * MIB  # what is parsed whole takes many times its size in memory
ENDLESS_BYTES = 64 * MIB  # a corpus skips a line that is too long, but not one that never ends
UNPACKED_BYTES, UNPACKED_TIMES = 128 * MIB, 100  # a file may unpack to the larger of the two
LINES_AN_ENTRY = 20  # in an upload, which may also hold comments, repeats and long cells
TOO_LONG = note("line_too_long", kibibytes=limits.LINE_BYTES // 1024)
STDIN = "standard input"
NOT_TEXT = note("not_text")
OPENERS: dict[bytes, Any] = {b"\x1f\x8b\x08": gzip.open, b"BZh": bz2.open, b"\xfd7z": lzma.open}
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257")
DETECTION: Any = {"max_bytes": LIST_HEAD_BYTES, "compat_names": False, "no_match_encoding": "utf-8"}
EDGE: dict[str | None, float] = {"cp1252": 0.015}  # the commonest page takes a near tie
HUNSPELL_PAGES = ("cp1251", "cp1252", "iso8859-2", "iso8859-7", "iso8859-13", "koi8-r")
OWN_SHARE, PUNCTUATION = 0.8, "¿¡«»‘’„“”–—…€°\xa0"
LINE_START, LINES_COMPARED = re.compile(r"([^\r\n]{1,80})[^\r\n]*"), 10_000
FILLED_LINE = re.compile(rb"[^\s\0][^\r\n]*")
FLAW = re.compile("[\x00-\x06\x0e-\x19\udc80-\udcff]")  # binary data, or a byte not decoded
# A terminal's colour codes, soft hyphens, and marks that take no room.
INVISIBLE = re.compile("\x1b\\[[\\d;:]*[mK]|[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")


class TextFile:
    """`-` is standard input. It can be read again from the top, until `forget_start` is called."""

    def __init__(self, source: Source, reading: Reading, is_corpus: bool = False) -> None:
        self.reading, self.is_corpus = reading, is_corpus
        self.upload = source if isinstance(source, Upload) else None
        self.path = None if isinstance(source, Upload) or source == "-" else Path(source)
        self.name = self.upload.name if self.upload else str(source if self.path else STDIN)
        self.suffixes = {suffix.lower() for suffix in Path(self.name).suffixes}
        self.size = os.path.getsize(self.path) if self.path and os.path.isfile(self.path) else 0  # noqa: PTH113, PTH202 - these never raise
        self.most_entries = self.upload.most_entries if self.upload else limits.LIST_ENTRIES
        self.most_lines = self.most_entries * (LINES_AN_ENTRY if self.upload else 1)
        self.encoding_note: Note | None = None
        self._share_read, self._rest, self._keeps_start = 0.0, self._blocks(), True
        ahead = min(CORPUS_HEAD_BYTES, UNPACKED_TIMES * self.size) if is_corpus else LIST_HEAD_BYTES
        self.head = b"".join(islice(self._rest, 1 + ahead // BLOCK_BYTES))
        self._after_head: list[bytes] = []
        lines = max(self.head.count(b"\n"), self.head.count(b"\r"), 1)
        self.expected_lines = lines / self._share_read if self._share_read else float("inf")

    def forget_start(self) -> None:
        """The pass that is under way is the last, so the rest can be streamed."""
        self._keeps_start = False

    def check_count(self, lines: int) -> None:
        """Refuse too many lines, or their like in a document, before any is parsed."""
        if lines > self.most_lines and not self.is_corpus:
            raise error_of(note("too_many_lines", name=self.name, most=self.most_entries))

    def whole_bytes(self, limit: int = DOCUMENT_BYTES) -> bytes:
        whole = b"".join(islice(self._bytes(), 1 + limit // BLOCK_BYTES))
        if len(whole) > limit:
            raise error_of(note("too_large", name=self.name, mebibytes=limit // MIB))
        return whole

    def whole_text(self) -> str:
        self.whole_bytes()
        if FLAW.search(text := "".join(self._texts())):
            raise error_of(NOT_TEXT.within(f"{self.name}: "))
        return INVISIBLE.sub("", text)

    @cached_property
    def opening(self) -> str:
        """The text of the first block."""
        return INVISIBLE.sub("", next(self._texts(), "")).strip()

    def lines(self, notes: Notes) -> Iterator[Line]:
        """Every line with something on it, less the spaces at its ends."""
        self.check_count(self._filled_lines)
        for number, text in self._runs_of_lines(notes):
            for n, line in enumerate(INVISIBLE.sub("", text.rstrip(" \n")).split("\n"), number):
                if not line:
                    continue
                if len(line.encode(errors="replace")) > limits.LINE_BYTES:
                    notes.reject(n, TOO_LONG)
                elif FLAW.search(line):
                    notes.reject(n, NOT_TEXT)
                elif line.strip():
                    yield n, line.strip(" ")

    def long_lines(self) -> Iterator[Line]:
        """As `lines`, for a file that may be one line from end to end."""
        text = self.whole_text()
        self.check_count(text.count("\n") // 2)
        return ((n, line.strip(" ")) for n, line in enumerate(text.split("\n"), 1) if line.strip())

    @cached_property
    def _filled_lines(self) -> int:
        """Counted only if they could be too many, and no further than the limit."""
        if self.is_corpus or self.head.count(b"\n") + self.head.count(b"\r") < self.most_lines:
            return 0
        return sum(1 for _ in islice(FILLED_LINE.finditer(self.head), self.most_lines + 1))

    def _runs_of_lines(self, notes: Notes) -> Iterator[Line]:
        """The whole lines of each block, with the number of the first."""
        number, rest, unended = 1, "", 0
        for block in chain(self._texts(), ["\n"]):
            text, _, rest = (rest + block).rpartition("\n")
            yield number, text
            number += block.count("\n")
            rest = rest[: limits.LINE_BYTES + 1]  # enough to show that it is too long
            unended = 0 if "\n" in block else unended + len(block)
            if unended > (ENDLESS_BYTES if self.is_corpus else limits.LINE_BYTES):
                raise notes.fault(note("endless_line", **TOO_LONG.values), number)

    def _texts(self) -> Iterator[str]:
        texts = codecs.iterdecode(self._bytes(), self.encoding, "surrogateescape")
        try:
            yield from map(io.IncrementalNewlineDecoder(None, translate=True).decode, texts)
        except UnicodeError as error:  # as for UTF-16 that is cut short
            raise error_of(NOT_TEXT.within(f"{self.name}: ")) from error

    @cached_property
    def encoding(self) -> str:
        given, language = self.reading.encoding, self.reading.letters.language
        if given and not self.reading.is_shared:
            return given
        pages = HUNSPELL_PAGES if ".dic" in self.suffixes else CODE_PAGES
        found = _detected(self.head, _pages_of(language, pages, self.head) or pages)
        if found in UNICODE:
            return found  # of two files, the flag is for the other
        if not given:
            sample = _furthest_from_ascii(self.head.decode(found, "replace"))
            self.encoding_note = note("encoding", encoding=found, sample=sample)
        return given or found

    def _bytes(self) -> Iterator[bytes]:
        yield from (self.head[n : n + BLOCK_BYTES] for n in range(0, len(self.head), BLOCK_BYTES))
        yield from self._after_head
        for block in self._rest:
            if self._keeps_start:
                self._after_head.append(block)
            yield block

    def _blocks(self) -> Iterator[bytes]:
        most = (
            limits.UPLOAD_BYTES if self.upload else max(UNPACKED_BYTES, UNPACKED_TIMES * self.size)
        )
        is_bounded, unpacked = self.size or not self.is_corpus, 0  # a piped corpus has no limit
        try:
            with self._opened() as raw:
                stream = OPENERS.get(raw.peek(3)[:3], lambda plain: plain)(raw)
                while (block := stream.read(BLOCK_BYTES)) and unpacked < most:
                    self._share_read = raw.tell() / self.size if self.size else 0.0
                    unpacked += len(block) if is_bounded else 0
                    yield block
        except (OSError, ValueError, EOFError, lzma.LZMAError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or "its compression is damaged or cut short"
            raise error_of(note("unreadable", name=self.name, cause=cause)) from error
        if block:
            raise error_of(note("too_large", name=self.name, mebibytes=most // MIB))

    def _opened(self) -> Any:
        if self.upload:
            return io.BufferedReader(io.BytesIO(self.upload.data))
        return self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer)


def _detected(data: bytes, pages: Sequence[str]) -> str:
    import chardet

    allowed = ("ascii", *UNICODE, *pages)
    guesses = chardet.detect_all(data, True, include_encodings=allowed, **DETECTION)
    guess = max(guesses, key=lambda each: each["confidence"] + EDGE.get(each["encoding"], 0))
    return "utf-8" if guess["encoding"] in (None, "ascii") else str(guess["encoding"])


def _furthest_from_ascii(text: str) -> str:
    """The start of the line that would best show a wrong guess."""
    starts = (found[1] for found in LINE_START.finditer(text))
    telling = islice(filterfalse(str.isascii, starts), LINES_COMPARED)
    return max(telling, key=lambda start: len(ascii(start)) - len(start), default="")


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
        raise bad_choice("encoding", f"{where}: {excerpt(name)} is not a known encoding") from error
    return name
