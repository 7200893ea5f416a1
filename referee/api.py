"""The Python interface: the same verdicts as the command line. Bad input is a verdict, never an exception."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from referee.app.archive import batch, saved, search
from referee.app.games import refusal
from referee.core.verdict import Fault, RefereeError, Status, Verdict

__all__ = ["Fault", "Status", "Verdict", "check_formula", "judge_file", "judge_text", "step", "validate"]

StrPath = str | os.PathLike[str]


def judge_file(path: StrPath) -> Verdict:
    """The verdict on a record of any game, or on a photo of a Molecule sheet or a Scrabble board.

    A file of several pages, sheets or results has the worst status, and their JSON in `details["pages"]`.
    """
    return batch.as_one([judged.verdict for judged in batch.judge_file(os.fspath(path))])


def judge_text(text: str | bytes, *, folder: StrPath = ".") -> Verdict:
    """The verdict on a record in memory. A house-rules file that it names is relative to `folder`."""
    return batch.as_one(batch.judge_content(text, Path(folder)))


def validate(*paths: StrPath, jobs: int | None = None) -> Iterator[Verdict]:
    """The verdicts of `referee validate`, one at a time. `jobs` is the number of cores; None is all."""
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")
    names = [os.fspath(path) for path in paths]
    found, sheets = search.search(names), saved.SavedSheets.under(names)
    with closing(batch.judge_all(found, jobs, always_workers=False)) as files:
        yield from (sheets.linked(judged.verdict) for pages in files for judged in pages)


def check_formula(
    formula: str, *, modes: Iterable[str] = (), rules: StrPath | None = None, reference: str | None = None
) -> Verdict:
    """The verdict of `referee scrabble check`. `rules` is a house-rules file."""
    from referee.app.scrabble.formulas import check_formulas, not_checked

    try:
        return check_formulas([formula], modes, None if rules is None else Path(rules), reference)[0]
    except RefereeError as error:
        return not_checked(formula, error)


def step(position: str, *moves: str, mode: str | None = None) -> Verdict:
    """The verdict of `referee elementis step`: the position or record after these moves."""
    from referee.app.elementis.games import explain, open_game

    try:
        return explain(open_game(position, mode), moves)
    except RefereeError as error:
        return refusal(error, None, "elementis")
