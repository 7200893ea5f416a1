"""Blank cells in a board from a spreadsheet or a table. Each could be empty or a gap, so none is guessed."""

import re
from collections.abc import Sequence

from referee.core.retired.record import Line
from referee.core.verdict import Unreadable
from referee.elementis.rules.board import EMPTY, GAP

_SEPARATORS = ",;\t|"
_PLAIN = str.maketrans(dict.fromkeys("│┃║", "|") | {'"': None})
_ANY_SEPARATOR = re.compile("[,;\t|│┃║]")
_BLANK_FIELD = re.compile(r"^[,;]|[,;]\s*[,;]|\|\s*\|")
_UNPADDED = re.compile(r"[.#](?!\t\t|$)|[0-9]\t\t")
_TAB_RUN = re.compile(r"(?<=\S) *(\t[\t ]*)")


def blank(what: str, line: int) -> Unreadable:
    """The refusal of a blank `cell`, `row` or `column`."""
    message = f'a {what} is blank; write "{EMPTY}" for an empty cell and "{GAP}" for a gap'
    if what != "cell":
        message += f", or delete the {what} if it is no part of the board"
    return Unreadable("blank-cell", message, line)


def check(
    rows: Sequence[Line], typed: Sequence[str], *, dotted: bool, numbered: bool, lettered: bool
) -> int | None:
    """Refuses blanks, but for a blank row just below the board, whose line it gives.

    `typed` is every line of the file. Labels on the rows or columns show where the board starts and ends.
    """
    if not _ANY_SEPARATOR.search("".join([row.raw for row in rows])):
        return None
    _refuse_cells(rows, dotted)
    if not lettered:
        _refuse_edge_columns(rows, typed, numbered)
    return None if numbered else _check_rows(rows, typed)


def _refuse_cells(rows: Sequence[Line], dotted: bool) -> None:
    """Doubled tabs are only spacing if they are doubled throughout, and empty cells are `dotted`."""
    texts = [row.raw.translate(_PLAIN).rstrip(",; \t") for row in rows]
    if len(rows) > 1 and not any(_UNPADDED.search(text) for text in texts):
        # Where the spaces of a lined-up board have become tabs, just the narrow cells have a second tab.
        texts = [re.sub("([.#])\t", r"\1", text) for text in texts]
    runs = [[run.count("\t") for run in _TAB_RUN.findall(text)] for text in texts]
    spacing = min((run for found in runs for run in found), default=1) if dotted else 1
    for row, text, found in zip(rows, texts, runs, strict=True):
        if _BLANK_FIELD.search(text) or any(run > spacing for run in found):
            raise blank("cell", row.number)


def _refuse_edge_columns(rows: Sequence[Line], typed: Sequence[str], numbered: bool) -> None:
    """A blank first or last column leaves a separator at that end of every row."""
    texts = [_bare(typed[row.number - 1]) for row in rows]
    for separator in _separators(rows) - {"|"}:
        first = not numbered and all(text.startswith(separator) for text in texts)
        if first or all(text.endswith(separator) for text in texts):
            raise blank("column", rows[0].number)


def _check_rows(rows: Sequence[Line], typed: Sequence[str]) -> int | None:
    """Refuses a blank row above or between the rows. Gives the line of one that is just below them."""
    separators, last = _separators(rows), rows[-1].number
    for number, line in enumerate(typed[: last + 1], 1):
        text = _bare(line)
        if number >= rows[0].number - 1 and not text.strip(_SEPARATORS) and separators.intersection(text):
            if number > last:
                return number
            raise blank("row", number)
    return None


def _bare(text: str) -> str:
    return text.translate(_PLAIN).replace(" ", "")


def _separators(rows: Sequence[Line]) -> set[str]:
    """Those that stand between the cells. A board of one column has them only at the ends."""
    texts = [_bare(row.raw) for row in rows]
    inner = "".join(text.strip(_SEPARATORS) for text in texts)
    one_column = all(len(text.strip(_SEPARATORS)) <= len("F1") for text in texts)
    return set(_SEPARATORS).intersection("".join(texts) if one_column else inner)
