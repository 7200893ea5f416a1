"""The queue of photos, of any game, and the worker processes that take them in turn."""

import os
import sys
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile, gettempdir
from threading import Condition, Event, Thread
from typing import IO, Any, NamedTuple

from referee.app.archive.batch import cores
from referee.app.archive.pool import Pool
from referee.core import files, limits
from referee.core.verdict import RefereeError, Unreadable, unexpected

Work = Callable[[bytes], Any]
"""Runs in a worker, so it is a function of a module, or a `partial` of one, and its result can be pickled."""
Keep = Callable[[Any, bytes], Any]
"""Runs here afterwards, once, with that result and the photo. It gives what the phone will fetch."""

# Each takes about 150 MB on a phone's photo. With two, a photo that stalls never holds up the queue.
_FEWEST_WORKERS, _MOST_WORKERS = 2, 4
_NICENESS = 10


class Progress(NamedTuple):
    is_read: bool
    ahead: int | None
    """How many photos wait in front of it. None once a worker has it."""
    result: Any


@dataclass(eq=False)
class _Job:
    photo: IO[bytes]
    work: Work
    keep: Keep
    is_read: bool = False
    result: Any = None


class Photos:
    """Safe on threads. A photo that crashes or stalls its worker costs only itself."""

    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}
        self._waiting: deque[_Job] = deque()
        self._news, self._closing = Condition(), Event()
        workers = min(max(cores(), _FEWEST_WORKERS), _MOST_WORKERS)
        self._threads = [Thread(target=self._serve, daemon=True) for _ in range(workers)]
        for thread in self._threads:
            thread.start()

    def require_room(self) -> None:
        """Whether a photo would be taken now. Asking first saves sending it in vain."""
        if len(self._waiting) >= limits.WAITING_PHOTOS:
            message = f"{limits.WAITING_PHOTOS} photos are waiting, which is the limit; try again in a moment"
            raise Unreadable("queue-full", message)

    def submit(self, ticket: str, photo: IO[bytes], work: Work, keep: Keep = lambda read, _: read) -> None:
        """Returns at once. The phone chooses the ticket, so a photo that is sent again is read once."""
        with self._news:
            if ticket in self._jobs:
                return
            self.require_room()
            for old in [old for old, other in self._jobs.items() if other.is_read][: -limits.OPEN_GAMES]:
                del self._jobs[old]
            self._jobs[ticket] = _Job(_spooled(photo), work, keep)
            self._waiting.append(self._jobs[ticket])
            self._news.notify()

    def progress(self, ticket: str) -> Progress:
        """Raises the reason why the photo could not be read, if there is one."""
        with self._news:
            if not (job := self._jobs.get(ticket)):
                raise Unreadable("no-such-photo", "the photo did not arrive; take or choose it again")
            if isinstance(job.result, RefereeError):
                raise job.result.with_traceback(None)
            return Progress(
                job.is_read, self._waiting.index(job) if job in self._waiting else None, job.result
            )

    def unread(self) -> int:
        with self._news:
            return sum(not job.is_read for job in self._jobs.values())

    def close(self) -> None:
        with self._news:
            self._closing.set()
            self._news.notify_all()
        for thread in self._threads:
            thread.join()
        for job in self._waiting:
            job.photo.close()

    def _serve(self) -> None:
        with closing(Pool(_in_worker, _lost, jobs=1)) as pool:
            while job := self._next():
                job.result = _outcome(self._read, job, pool)
                job.is_read = True

    def _read(self, job: _Job, pool: Pool[tuple[Work, bytes], Any]) -> Any:
        with job.photo:
            photo = job.photo.read()
        read = pool.one((job.work, photo), limits.SECONDS_AN_UPLOAD, self._closing)
        return read if isinstance(read, RefereeError) else job.keep(read, photo)

    def _next(self) -> _Job | None:
        with self._news:
            self._news.wait_for(lambda: self._waiting or self._closing.is_set())
            return None if self._closing.is_set() else self._waiting.popleft()


def _spooled(photo: IO[bytes]) -> IO[bytes]:
    """A file with no name, so a full queue takes no memory and a crash leaves nothing behind."""
    try:
        file = TemporaryFile()  # noqa: SIM115 - open until it is read
        copyfileobj(photo, file)
        file.seek(0)
    except OSError as error:
        raise files.cannot_write(Path(gettempdir()), error) from None
    return file


def _in_worker(task: tuple[Work, bytes]) -> Any:
    if sys.platform != "win32":
        # A tap on another phone goes first.
        os.nice(max(0, _NICENESS - os.nice(0)))
    return _outcome(*task)


def _outcome(call: Callable[..., Any], *arguments: Any) -> Any:
    """A refusal is a result too. It drops its traceback, which would hold the photo."""
    try:
        return call(*arguments)
    except RefereeError as error:
        return error.with_traceback(None)
    except Exception as error:
        return unexpected(error)


def _lost(task: object) -> RefereeError:
    message = (
        f"reading the photo crashed or passed the limit of {limits.SECONDS_AN_UPLOAD} seconds; "
        "it may be damaged, so take it again"
    )
    return Unreadable("worker-lost", message)
