"""A program that turns a workbook into JSON rows, from standard input to standard output.

It runs apart, with its memory capped: a small workbook can make calamine ask for gigabytes."""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetVisibleEnum

if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Windows and macOS have no such cap
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sheet = book.get_sheet_by_name(names[0])
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    filled = [(n, row) for n, row in enumerate(rows, 1) if any(str(cell).strip() for cell in row)]
    sys.stdout.write(json.dumps([names, filled], default=str))
