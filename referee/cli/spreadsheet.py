"""CSV that Excel opens rightly, and in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer

from referee.app.printing import check_rows, write_output
from referee.cli.output import harmless, send, writes_to_new_file

Row = Iterable[str | int]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE.csv", readable=False, help="Save the rows, for Excel."),
]

# Excel needs this to read a file as UTF-8, and programs down a pipe are better off without it.
_MARK = "\ufeff"
# A spreadsheet would run these as a formula, or turn them into a number or a date. A seat's number is safe.
_NOT_TEXT = re.compile(r"[\s=+@'＝＋－＠-]|(?![1-9]$)[0-9.][0-9.,:/%eE+ -]*$|(?i:true|false)$")


def check_options(as_json: bool, as_csv: bool, output: Path | None, force: bool) -> None:
    """Before any work, so that nobody waits for a file that cannot be written."""
    if as_json and as_csv:
        raise typer.BadParameter("choose --json or --csv, not both")
    if output:
        check_rows(output, replace=force)


@contextmanager
def rows(header: Row, as_csv: bool, output: Path | None, force: bool) -> Iterator[Callable[[Row], object]]:
    """Takes rows for `output`, which is written at the end, or else for standard output with `as_csv`."""
    if output:
        with TemporaryFile() as spool:
            spool.write((_MARK + _line(header)).encode())
            yield lambda row: spool.write(_line(row).encode())
            spool.seek(0)
            write_output(output, spool, replace=force)
    elif as_csv:
        send(_MARK * writes_to_new_file() + _line(header))
        yield lambda row: send(_line(row))
    else:
        yield lambda row: None


def _line(cells: Row) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_as_text, cells))
    return line.getvalue()


def _as_text(cell: str | int) -> str | int:
    if isinstance(cell, int):
        return cell
    return ("'" if _NOT_TEXT.match(cell) else "") + harmless(cell)
