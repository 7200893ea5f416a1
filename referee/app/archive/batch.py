"""The verdicts on many files, on several cores, in the order given."""

import os
from collections.abc import Generator, Iterator
from functools import partial
from itertools import chain, groupby, islice

from referee.app import store
from referee.app.archive.one_file import Judged, Opened, judge_file, judge_opened
from referee.app.archive.pool import Pool, Task
from referee.app.archive.search import Found, names_photo
from referee.app.judging import refusal
from referee.core import limits
from referee.core.retired import house
from referee.core.verdict import RefereeError, Unreadable, Verdict, unexpected

# A record takes about as long to judge as a message between processes, so records travel together.
_RECORDS_A_TASK = 32

_Item = Found | Opened


def judge_all(
    found: Iterator[Found],
    jobs: int | None = None,
    annotate: bool = False,
    *,
    always_workers: bool = True,
    brief: bool = False,
) -> Generator[list[Judged], None, None]:
    """Each file's verdicts. Workers judge them, so that a file that crashes or stalls costs only itself.

    Without `always_workers`, records stay in this process unless there are enough to share between cores.
    With `brief`, a record's verdict may lack its details, which take long to send between processes.
    """
    jobs = jobs or cores()
    first = list(islice(found, _RECORDS_A_TASK))
    records_here = not always_workers and (jobs == 1 or len(first) < _RECORDS_A_TASK)
    pool = Pool(partial(_judge, annotate=annotate, brief=brief, batch=house.Batch()), _lost, jobs, _open)
    return pool.run(_tasks(chain(first, found), records_here))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _tasks(found: Iterator[Found], records_here: bool) -> Iterator[Task[_Item, list[Judged]]]:
    for photos, run in groupby(found, names_photo):
        while items := list(islice(run, 1 if photos else _RECORDS_A_TASK)):
            yield Task(
                items, _seconds(photos), here=not photos and (records_here or any(map(_is_own_pipe, items)))
            )


def _is_own_pipe(found: Found) -> bool:
    """What a shell makes of `<(command)`, which only this process can open."""
    return isinstance(found, str) and found.startswith("/dev/fd/")


def _seconds(photo: bool) -> int:
    return limits.SECONDS_A_PHOTO if photo else limits.SECONDS_A_RECORD


def _open(item: _Item) -> _Item:
    """Reading a task's records together, and then judging them, takes an eighth less time than in turn."""
    if not isinstance(item, str) or names_photo(item):
        return item
    try:
        return Opened(item, store.read(item))
    except Exception as error:
        return refusal(error if isinstance(error, RefereeError) else unexpected(error), item)


def _judge(item: _Item, annotate: bool, brief: bool, batch: house.Batch) -> list[Judged]:
    if isinstance(item, Verdict):
        return [Judged(item)]
    try:
        with batch:
            return judge_file(item, annotate) if isinstance(item, str) else judge_opened(item, brief)
    except Exception as error:
        return [Judged(refusal(unexpected(error), item if isinstance(item, str) else item.source))]


def _lost(item: _Item) -> list[Judged]:
    if isinstance(item, Verdict):
        return [Judged(item)]
    found = item if isinstance(item, str) else item.source
    photo = names_photo(found)
    message = (
        f"judging it crashed, ran out of memory or passed the limit of {_seconds(photo)} seconds; "
        "the file may be damaged"
    )
    return [Judged(refusal(Unreadable("worker-lost", message), found, "molecule" if photo else None))]
