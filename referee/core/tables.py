"""Spreadsheets as rows of cells, whether they were saved as text or as a workbook."""

import csv
import datetime
import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.core import limits
from referee.core.verdict import Unreadable

SEPARATORS = ",;\t|"
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Row(NamedTuple):
    number: int
    """The line on which it starts."""
    cells: list[str]


def separator_of(text: str) -> str:
    """The commonest one, and a comma where there is none."""
    return max(SEPARATORS, key=text.count)


def split_row(text: str, separator: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [" ".join(cell.split()) for cell in cells]


def read_rows(lines: Sequence[tuple[int, str]], separator: str) -> list[Row]:
    """From numbered lines. A quoted cell may run over several."""
    texts = (f"{text}\n" for _, text in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    rows = []
    while (start := reader.line_num) < len(lines):
        number, text = lines[start]
        try:
            rows.append(Row(number, [" ".join(cell.split()) for cell in next(reader)]))
        except csv.Error:
            if reader.line_num > start + 1:
                raise Unreadable("bad-turn", "a quotation mark here is never closed", number) from None
            rows.append(Row(number, split_row(text, separator)))
    return rows


def write_row(cells: Iterable[str], separator: str = ",") -> str:
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="").writerow(cells)
    return out.getvalue()


def is_workbook(data: bytes) -> bool:
    return data.startswith(_WORKBOOK_STARTS)


def read_workbook(data: bytes) -> list[str]:
    """Each sheet that holds anything, as CSV with a line for each row, so that it reads as CSV does."""
    from python_calamine import CalamineError, CellError, load_workbook

    texts = []
    try:
        book = load_workbook(io.BytesIO(data))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            height, width = (last + 1 for last in sheet.end or (-1, -1))
            if height > limits.SHEET_ROWS or width > limits.SHEET_COLUMNS:
                size = f"{limits.SHEET_ROWS:,} rows and {limits.SHEET_COLUMNS} columns"
                raise Unreadable("too-large", f"a spreadsheet has at most {size}")
            # A broken formula shows as #REF!, and must not pass for an empty cell.
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True) if height else []
            shown = ((cell.value if isinstance(cell, CellError) else cell for cell in row) for row in rows)
            texts.append("".join(f"{write_row(map(_as_typed, row))}\n" for row in shown))
    except CalamineError as error:
        message = (
            f"this is a zip file, a word processor's document or a workbook that cannot be opened ({error}); "
            "save it as plain text (UTF-8) or as CSV"
        )
        raise Unreadable("not-text", message) from None
    if not (texts := [text for text in texts if text.strip(',"\n')]):
        raise Unreadable("empty-file", "the spreadsheet is empty")
    return texts


def _as_typed(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.time):  # a spreadsheet takes 0:45 for hours and minutes
        return f"{value.minute}:{value.second:02}" if value.second else f"{value.hour}:{value.minute:02}"
    return " ".join(str(value).split())
