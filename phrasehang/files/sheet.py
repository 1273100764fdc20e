"""A program that turns a workbook into JSON rows, from standard input to standard output.

It runs apart, with its memory capped: a small workbook can make calamine ask for gigabytes.
Its arguments are the most rows to give, and the size past which it gives null in their place.
"""

import io
import json
import re
import sys
from contextlib import suppress
from itertools import islice

from python_calamine import CalamineWorkbook, SheetVisibleEnum

COVER = re.compile(r"(?i)read ?me|about|info(rmation)?|cover|instructions|metadata")

if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))
    most_rows, most_characters = map(int, sys.argv[1:])
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    names.sort(key=lambda name: bool(COVER.fullmatch(name)))
    sheet = book.get_sheet_by_name(names[0])
    rows = sheet.to_python(skip_empty_area=False)
    merged_down_to: dict[int, int] = {}  # ranges that overlap would cost quadratic time
    for (top, left), (bottom, _) in sorted(sheet.merged_cell_ranges or []):
        if top > merged_down_to.get(left, -1) and rows and left < len(rows[0]):
            merged_down_to[left] = bottom
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    filled = ((n, row) for n, row in enumerate(rows, 1) if any(str(cell).strip() for cell in row))
    given = list(islice(filled, most_rows))
    size = sum(len(str(cell)) + 1 for _, row in given for cell in row)
    sys.stdout.write(json.dumps([names, given if size <= most_characters else None], default=str))
