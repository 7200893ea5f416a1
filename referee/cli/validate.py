"""`referee validate`."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from referee.app import store
from referee.app.archive.batch import judge_all, set_aside
from referee.app.archive.saved import SavedSheets
from referee.app.archive.search import search
from referee.app.standings.term import Tally
from referee.cli import output as out
from referee.cli import spreadsheet
from referee.cli.output import Styled, located, say
from referee.cli.tables import Skipped, table_lines
from referee.core.players import score_line
from referee.core.verdict import Fault, RefereeError, Status, Verdict
from referee.core.words import counted

# The header is printed before any file is read. `scores` holds every player, however many.
_SEATS = 6
_COLUMNS = (
    *("source", "game", "status", "finished", "winners", "scores", "summary", "faults"),
    *(f"{column}_{seat}" for seat in range(1, _SEATS + 1) for column in ("player", "score")),
    *("page", "saved_as", "row"),
)
_BAR_WIDTH = 20


def validate(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH", help="Records, spreadsheets, photos, and folders of them.")
    ],
    as_json: out.JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print one row a game, for a spreadsheet.")] = False,
    output: spreadsheet.OutputOption = None,
    annotate: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Leave a picture here for each photo that needs a look."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Cores to use; all by default.")
    ] = None,
    force: out.ForceOption = False,
) -> None:
    """Judge records and photos of any game, and add up the results.

    For a club's ranking, use `referee standings`.
    """
    spreadsheet.check_options(as_json, as_csv, output, force)
    if annotate:
        store.make_folder(annotate)
    aside = as_json or (as_csv and not output)
    tally, skipped, saved = Tally(explains=False), Skipped(), SavedSheets.under(paths)
    statuses, failures, warned = Counter[Status](), set[Status](), set[str]()
    with (
        spreadsheet.rows(_COLUMNS, as_csv, output, force) as add_row,
        closing(judge_all(search(paths, skipped.add), jobs, annotate=annotate is not None)) as files,
        closing(_ProgressBar(search(paths))) as bar,
    ):
        for file in files:
            bar.close()
            for reading, picture, warnings in file:
                for warning in sorted(set(warnings) - warned):
                    warned.add(warning)
                    out.warn(warning)
                verdict = saved.linked(reading)
                try:
                    if annotate and picture and "saved_as" not in verdict.details:
                        verdict = set_aside(verdict, picture, annotate)
                except RefereeError as error:
                    out.warn(located(error.fault, error.source))
                    failures.add(error.status)
                add_row(_cells(verdict))
                if as_json:
                    out.report(verdict, as_json=True)
                elif not aside:
                    say(*_entry(verdict))
                statuses[verdict.status] += 1
                tally.add(verdict)
            bar.advance()
    if not aside:
        say()
    for line in (_count(bar.done, statuses), *skipped.lines(), *_table(tally)):
        say(line, error=aside)
    if output:
        say(f"\nWrote {output}.", error=aside)
    out.finish([*statuses, *failures])


def _entry(verdict: Verdict) -> tuple[Styled, str]:
    faults, source, details = verdict.faults, verdict.source, verdict.details
    if page := details.get("page"):
        source = f"{source}, page {page}"
    if [fault.message for fault in faults] != [verdict.summary]:
        faults = (Fault("", verdict.summary, details.get("row")), *faults)
    lines = [*(located(fault, source) for fault in faults), *verdict.notes]
    if "annotated" in details:
        lines.append(f"See {details['annotated']}")
    if "saved_as" in details:
        lines.append(f"Its saved record, {details['saved_as']}, stands for this photo.")
    status = Styled(f"{verdict.status:<10}", out.STATUS_COLOURS[verdict.status], bold=True)
    return status, " " + f"\n{'':11}".join(lines)


def _cells(verdict: Verdict) -> Iterator[str | int]:
    """A saved photo's scores are on its record's row alone, so that a column adds up."""
    saved_as = verdict.details.get("saved_as", "")
    scores, winners = ({}, ()) if saved_as else (verdict.scores, verdict.winners)
    yield from (verdict.source or "", verdict.game or "", verdict.status)
    yield "" if not scores else "yes" if verdict.finished else "no"
    yield from (", ".join(winners), score_line(scores), verdict.summary)
    yield " | ".join(located(fault, None) for fault in verdict.faults)
    for player, points in list(scores.items())[:_SEATS]:
        yield from (player, points)
    yield from ("", "") * (_SEATS - len(scores))
    yield from (verdict.details.get("page") or "", saved_as, verdict.details.get("row", ""))


def _count(files: int, statuses: Counter[Status]) -> Styled:
    games = f" with {statuses.total():,} games" if statuses.total() > files else ""
    counts = ", ".join(f"{statuses[status]:,} {status}" for status in Status if statuses[status])
    return Styled(f"{counted(files, 'file')}{games}: {counts}.", bold=True)


def _table(tally: Tally) -> Iterator[str | Styled]:
    tables = tally.term().tables
    tables.pop(None, None)
    yield from table_lines(tables, places=False)
    if tables and tally.not_counted:
        yield from (
            "",
            f'Not counted: {tally.not_counted:,}. "referee standings" says why, and how to mend each.',
        )


class _ProgressBar:
    """Shows only on a terminal, and only then are the files counted beforehand."""

    def __init__(self, files: Iterable[object]) -> None:
        on_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._total = sum(1 for _ in files) if on_terminal else 0
        self.done = -1
        self.advance()

    def advance(self) -> None:
        self.done += 1
        if self.done < self._total:
            filled = "#" * (_BAR_WIDTH * self.done // self._total)
            out.status_line(f"[{filled:.<{_BAR_WIDTH}}] {self.done:,} of {self._total:,}")

    def close(self) -> None:
        """Clears it, until the next `advance`."""
        if self.done < self._total:
            out.status_line("")
