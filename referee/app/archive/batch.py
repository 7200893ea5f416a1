"""The verdicts on one file of any game, and on many files in the order given.

A record has one verdict. So has each page of a picture, each sheet of a workbook and each row of results.
"""

import os
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby, islice, takewhile
from pathlib import Path
from typing import NamedTuple

from referee.app import store
from referee.app.archive.pool import Pool, Task
from referee.app.archive.results_sheet import is_results_sheet, judge_rows
from referee.app.archive.search import ANNOTATED, Found, names_photo
from referee.app.games import judge_text, refusal
from referee.core import limits
from referee.core.files import read_bytes
from referee.core.text import Decoded, decode_given
from referee.core.verdict import RefereeError, Status, Unreadable, Verdict, unexpected, worst

# A record takes about as long to judge as a message between processes, so records travel together.
_RECORDS_A_TASK = 32


class Judged(NamedTuple):
    verdict: Verdict
    picture: bytes | None = None
    """An annotated JPEG, where one was asked for and the photo needs a look."""
    warnings: tuple[str, ...] = ()
    """About this machine and not this file, such as how to add Tesseract."""


def judge_file(source: Found, *, annotate: bool = False, photos: bool = True) -> list[Judged]:
    """Without `photos`, the pages of a photo are listed and not read. A bug spoils only this file."""
    if isinstance(source, Verdict):
        return [Judged(source)]
    is_photo = names_photo(source)
    try:
        if is_photo:
            return _judge_photo(source, annotate) if photos else _list_photo(source)
        sheets, folder = store.read_sheets(source), Path(source).parent
        return [
            Judged(verdict.of(source, {**verdict.details, "page": page}) if sheets[1:] else verdict)
            for page, sheet in enumerate(sheets, 1)
            for verdict in judge_content(sheet, folder, source)
        ]
    except Exception as error:
        refused = error if isinstance(error, RefereeError) else unexpected(error)
        return [Judged(refusal(refused, source, "molecule" if is_photo else None))]


def judge_content(content: str | bytes | Decoded, folder: Path, source: str | None = None) -> list[Verdict]:
    """A record or a results sheet."""
    try:
        sheet = content if isinstance(content, Decoded) else decode_given(content)
        if is_results_sheet(sheet.text):
            return list(judge_rows(sheet, folder, source))
        return [judge_text(sheet, folder, source)]
    except RefereeError as error:
        return [refusal(error, source)]


def _judge_photo(source: str, annotate: bool) -> list[Judged]:
    """The one place where a photo is sent to its game."""
    from referee.app.molecule.games import open_photo  # an archive of records never needs it

    pages = open_photo(Path(source), name=source)

    def judge(page: int) -> Judged:
        try:
            sheet = pages.read(page)
        except RefereeError as error:
            if error.fault.code == "scrabble-photo":
                from referee.app.scrabble.photo import judge_page

                return Judged(*judge_page(source, page, annotate))
            return Judged(refusal(error, source, "molecule", page=pages.label(page)))
        verdict = sheet.verdict()
        picture = sheet.picture(".jpg") if annotate and verdict.status != Status.VALID else None
        return Judged(verdict, picture, sheet.warnings)

    return [judge(page) for page in pages.numbers()]


def _list_photo(source: str) -> list[Judged]:
    pages = 1
    if source.lower().endswith((".pdf", ".tif", ".tiff")) or not Path(source).is_file():
        from referee.vision.pictures.decoding import PictureFile

        pages = PictureFile.read(Path(source)).pages
    unread = Verdict(Status.UNSURE, "The photo has not been read.")
    return [Judged(unread.of(source, {"page": page + 1 if pages > 1 else None})) for page in range(pages)]


def as_one(parts: Sequence[Verdict]) -> Verdict:
    """For a caller who can take only one verdict. The parts are separate games, so no scores are added."""
    if len(parts) == 1:
        return parts[0]
    labelled = [
        (", ".join(f"{key} {part.details[key]}" for key in ("page", "row") if part.details.get(key)), part)
        for part in parts
    ]
    game = parts[0].game if len({part.game for part in parts}) == 1 else None
    return replace(
        refusal(Unreadable("", ""), parts[0].source, game, pages=[part.to_json() for part in parts]),
        status=worst(part.status for part in parts),
        summary=" ".join(f"{label.capitalize()}: {part.summary.rstrip('.')}." for label, part in labelled),
        faults=tuple(f.reworded(f"{label}: {f.message}") for label, part in labelled for f in part.faults),
        notes=tuple(
            note.reworded(f"{label.capitalize()}: {note}") for label, part in labelled for note in part.notes
        ),
    )


def set_aside(verdict: Verdict, picture: bytes, folder: Path) -> Verdict:
    """Saves a photo's picture under a free name, unless an earlier run has saved this very one."""
    names = partial(
        store.named_after, Path(verdict.source or ""), verdict.details.get("page"), ANNOTATED, folder
    )

    earlier = (path for path in takewhile(os.path.isfile, names()) if _holds(path, picture))
    path = next(earlier, None) or store.at_free_name(names(), partial(store.write, content=picture))
    return replace(verdict, details={**verdict.details, "annotated": str(path)})


def _holds(path: Path, picture: bytes) -> bool:
    try:
        return read_bytes(path, len(picture)) == picture
    except RefereeError:
        return False


def judge_all(
    found: Iterator[Found],
    jobs: int | None = None,
    *,
    annotate: bool = False,
    photos: bool = True,
    always_workers: bool = True,
) -> Generator[list[Judged], None, None]:
    """Each file's verdicts. Workers judge them, so that a file that crashes or stalls costs only itself.

    Without `always_workers`, records stay in this process unless there are enough to share between cores.
    """
    jobs = jobs or cores()
    first = list(islice(found, _RECORDS_A_TASK))
    records_here = not always_workers and (jobs == 1 or len(first) < _RECORDS_A_TASK)
    pool = Pool(partial(judge_file, annotate=annotate, photos=photos), _lost, jobs)
    return pool.run(_tasks(chain(first, found), records_here))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _tasks(found: Iterator[Found], records_here: bool) -> Iterator[Task[Found, list[Judged]]]:
    for photos, run in groupby(found, names_photo):
        while items := list(islice(run, 1 if photos else _RECORDS_A_TASK)):
            # Only this process can open what a shell makes of `<(command)`.
            has_pipe = any(isinstance(item, str) and item.startswith("/dev/fd/") for item in items)
            yield Task(items, _seconds(photos), here=not photos and (records_here or has_pipe))


def _seconds(photo: bool) -> int:
    return limits.SECONDS_A_PHOTO if photo else limits.SECONDS_A_RECORD


def _lost(source: Found) -> list[Judged]:
    if isinstance(source, Verdict):
        return [Judged(source)]
    photo = names_photo(source)
    message = (
        f"judging it crashed, ran out of memory or passed the limit of {_seconds(photo)} seconds; "
        "the file may be damaged"
    )
    return [Judged(refusal(Unreadable("worker-lost", message), source, "molecule" if photo else None))]
