"""Rows from the formats that a library parses: workbooks, JSON and KVTML."""

import io
import json
import warnings
from collections.abc import Iterator
from itertools import chain, islice

from phrasehang.errors import InputError, LimitError
from phrasehang.files.headings import likely_role_of, role_of
from phrasehang.files.reading import Row
from phrasehang.files.textfile import INVISIBLE, MIB, UNDECODED, TextFile

# These are held in memory, at many times their size.
DOCUMENT_BYTES, WORKBOOK_BYTES = 16 * MIB, 64 * MIB
SHEET_ROWS, SHEET_COLUMNS = 1 << 20, 100
SAMPLE_RECORDS = 200

Record = dict[str, object]


def workbook_rows(file: TextFile) -> Iterator[Row]:
    """The first sheet."""
    from zipfile import ZipFile

    from openpyxl import load_workbook

    file.unit, packed = "row", io.BytesIO()
    for block in file.byte_blocks():
        _check_size(file, packed.tell() + packed.write(block), WORKBOOK_BYTES)
    try:
        _check_size(
            file, sum(part.file_size for part in ZipFile(packed).infolist()), WORKBOOK_BYTES
        )
        with warnings.catch_warnings(action="ignore"):  # about styles and other things not read
            sheet = load_workbook(packed, read_only=True, data_only=True).worksheets[0]
            rows = sheet.iter_rows(1, SHEET_ROWS, 1, SHEET_COLUMNS, values_only=True)
            filled = [(n, _cells(list(row))) for n, row in enumerate(rows, 1) if any(row)]
    except (LimitError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no one error for a file that it cannot read
        cause = "this zip file is not an Excel workbook, or is damaged; save it as .xlsx or CSV"
        raise InputError(f"{file.name}: {cause}") from error
    return (row for row in filled if row[1])


def kvtml_rows(file: TextFile) -> Iterator[Row]:
    """KHangMan's vocabularies: phrase, category and hint."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, fromstring

    try:
        root = fromstring(_whole_text(file).lstrip())
    except DefusedXmlException as error:
        raise InputError(f"{file.name}: it declares an XML entity; none is expanded") from error
    except ParseError as error:
        raise InputError(f"{file.name}: bad XML: {error}") from error
    if root.tag != "kvtml":
        raise InputError(f"{file.name}: this XML is not a KVTML vocabulary")
    file.unit, title = "entry", root.findtext("information/title") or root.get("title")
    for number, entry in enumerate(root.findall("entries/entry") + root.findall("e"), 1):
        if entry.tag == "e":  # version 1: an original, with its remark, and translations
            sides = [(side.text, side.get("r")) for side in entry.findall("o") + entry.findall("t")]
        else:
            found = {
                side.get("id", str(n)): side for n, side in enumerate(entry.findall("translation"))
            }
            ordered = [found.pop("0"), *found.values()] if "0" in found else []
            sides = [(side.findtext("text"), side.findtext("comment")) for side in ordered]
        (text, comment), *others = sides or [("", "")]
        # As in KHangMan, a second language stands in for a missing hint.
        hint = (comment or "").strip() or next((other for other, _ in others if other), "")
        yield number, _cells([text, title, hint]) or [""]


def json_rows(file: TextFile) -> Iterator[Row]:
    """A header of the keys, then a row for each record."""
    try:
        records = (record for value in _json_values(file) for record in _records(value, ""))
        sample = list(islice(records, SAMPLE_RECORDS))
        keys = list(dict.fromkeys(key for record in sample for key in record))
        keys += [
            key for key in ("category", "hint") if key not in keys and len(sample) == SAMPLE_RECORDS
        ]
        if sample:
            yield 0, keys
        for number, record in enumerate(chain(sample, records), 1):
            file.unit = "entry"
            yield number, _cells([record.get(key) for key in keys]) or [""]
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name}: bad JSON: {error}") from error


def _json_values(file: TextFile) -> Iterator[object]:
    first, _, rest = file.first_text.strip().partition("\n")
    if not (
        first.rstrip().endswith("}") and first.startswith("{") and rest.lstrip().startswith("{")
    ):
        yield json.loads(_whole_text(file))
        return
    for number, line in file.lines():  # JSON Lines, which a corpus may be, is streamed
        try:
            yield json.loads(line)
        except ValueError:
            file.reject(number, "bad JSON")


def _records(value: object, group: str) -> Iterator[Record]:
    """The entries at any depth. The key above a group of them is their category."""
    above: Record = {"category": group} if group else {}
    if isinstance(value, list):
        for item in value:
            if isinstance(item, list) and not any(isinstance(c, list | dict) for c in item):
                yield above | {f"column {n}": cell for n, cell in enumerate(item, 1)}
            elif isinstance(item, dict) and not _groups_in(item):
                yield above | item
            else:
                yield from _records(item, group)
    elif not isinstance(value, dict):
        yield above | {"phrase": value}
    elif groups := _groups_in(value):
        names = (v for k, v in value.items() if k in ("name", "title") or role_of(k) == "category")
        name = next((name for name in names if isinstance(name, str)), group)
        for key, inner in groups.items():
            is_generic = role_of(key) == "phrase" or key in ("data", "items", "entries", "list")
            yield from _records(inner, name if is_generic else key)
    elif all(likely_role_of(key) for key in value) and any(
        isinstance(v, str) for v in value.values()
    ):
        yield above | value if "phrase" in map(role_of, value) else {"phrase": group} | value
    else:  # each phrase with its count or its hint
        for key, item in value.items():
            yield above | {"phrase": key, "hint" if isinstance(item, str) else "count": item}


def _groups_in(value: Record) -> Record:
    """Its lists and objects, unless it is one entry that has them as details."""
    if any(role_of(key) == "phrase" and isinstance(item, str) for key, item in value.items()):
        return {}
    groups = {key: item for key, item in value.items() if isinstance(item, list | dict)}
    listed = {key: item for key, item in groups.items() if role_of(key) == "phrase"}
    return dict(listed or groups)


def _cells(values: list[object]) -> list[str]:
    while values and values[-1] in (None, ""):
        values.pop()
    return list(map(_cell, values))


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    return "" if value is None or isinstance(value, dict) else INVISIBLE.sub("", str(value)).strip()


def _whole_text(file: TextFile) -> str:
    text = io.StringIO()
    for block in file.text_blocks():
        _check_size(file, text.tell() + text.write(block), DOCUMENT_BYTES)
        if UNDECODED in block:
            raise InputError(f"{file.name}: {file.undecodable}")
    return text.getvalue()


def _check_size(file: TextFile, size: int, limit: int) -> None:
    if size > limit:
        raise LimitError(
            f"{file.name} unpacks to more than the limit of {limit // MIB} MiB; save it as CSV"
        )
