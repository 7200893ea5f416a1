"""`referee validate`."""

import os
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from referee.archive.batch import judge_all
from referee.archive.judge import Judged
from referee.archive.search import ANNOTATED, search
from referee.archive.tally import Tally
from referee.cli.output import JsonOption, finish, located, report, warn
from referee.cli.validate import listing, spreadsheet
from referee.cli.validate.progress import ProgressBar
from referee.core.files import make_folder, read_bytes, write_file
from referee.core.verdict import RefereeError, Status, Verdict


def validate(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH", help="Records (.txt), photos, and folders of them.")
    ],
    as_json: JsonOption = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print one row a file, for a spreadsheet.")] = False,
    annotate: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Leave a picture here for each photo that needs a look."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", min=1, metavar="N", help="Cores to use; all by default."),
    ] = None,
) -> None:
    """Judge records and photos of any game, and add up the results."""
    if as_json and as_csv:
        raise typer.BadParameter("choose --json or --csv, not both")
    if annotate:
        make_folder(annotate)
    if as_csv:
        spreadsheet.begin()
    show = spreadsheet.row if as_csv else partial(report, as_json=True) if as_json else listing.entry
    tally, skipped, extras = Tally(), listing.Skipped(), _Extras(annotate)
    results = judge_all(search(paths, skipped.add), jobs, annotate is not None)
    with closing(results), closing(ProgressBar(search(paths))) as bar:
        for judged in results:
            bar.hide()
            show(extras.deliver(judged))
            tally.add(judged.verdict)
            bar.advance()
    listing.summary(tally, skipped, aside=as_json or as_csv)
    finish([*tally.statuses, *extras.failures])


class _Extras:
    """What comes with a photo's verdict: warnings, each said once, and a picture to save."""

    def __init__(self, folder: Path | None) -> None:
        self.failures: set[Status] = set()
        self._folder = folder
        self._said: set[str] = set()

    def deliver(self, judged: Judged) -> Verdict:
        for warning in judged.warnings:
            if warning not in self._said:
                self._said.add(warning)
                warn(warning)
        try:
            if self._folder and judged.picture:
                return _with_picture(judged.verdict, judged.picture, self._folder)
        except RefereeError as error:
            warn(located(error.fault, error.source))
            self.failures.add(error.status)
        return judged.verdict


def _with_picture(verdict: Verdict, picture: bytes, folder: Path) -> Verdict:
    """Saves under the first name that is free, or that holds this very picture from an earlier run."""
    stem = Path(verdict.source or "").stem
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{ANNOTATED}" for number in count(1))
    path = next(path for path in paths if not os.path.lexists(path) or _holds(path, picture))
    if not os.path.lexists(path):
        write_file(path, picture)
    return replace(verdict, details={**verdict.details, "annotated": str(path)})


def _holds(path: Path, picture: bytes) -> bool:
    try:
        return read_bytes(path, len(picture)) == picture
    except RefereeError:
        return False
