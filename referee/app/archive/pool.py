"""Work shared between processes, with the results in order and only a few in hand at a time.

The standard pools cannot tell which task killed a worker, nor stop one that is stuck.
"""

import gc
import multiprocessing
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Tasks in hand for each worker: enough to keep the others busy behind a slow one.
_AHEAD = 8
# Windows cannot wait for more processes than this at once.
_MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize


@dataclass(eq=False)
class Task(Generic[Item, Result]):
    items: Sequence[Item]
    seconds: float
    """The time limit. Items that pass it together are tried again, each with the whole limit."""
    here: bool = False
    """Whether to do it in this process, where nothing can stop it."""
    started: bool = False
    waited: float = 0
    results: list[Result] | None = None


class Pool(Generic[Item, Result]):
    """Runs `work` on each item. `lost` gives the result for one that kills its worker or takes too long."""

    def __init__(self, work: Callable[[Item], Result], lost: Callable[[Item], Result], jobs: int) -> None:
        self._work, self._lost, self._jobs = work, lost, min(jobs, _MOST_WORKERS)
        self._tasks: deque[Task[Item, Result]] = deque()
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, Task[Item, Result]] = {}

    def run(self, tasks: Iterator[Task[Item, Result]]) -> Generator[Result, None, None]:
        try:
            while True:
                room = max(0, self._jobs * _AHEAD - len(self._tasks))
                self._tasks.extend(islice(tasks, room))
                if not self._tasks:
                    return
                self._hand_out()
                if self._tasks[0].here:
                    yield from map(self._work, self._tasks.popleft().items)
                elif (results := self._tasks[0].results) is None:
                    self._collect()
                else:
                    self._tasks.popleft()
                    yield from results
        finally:
            self.close()

    def one(self, item: Item, seconds: float, abandon: threading.Event) -> Result:
        """For items that come one by one. The worker stays for the next, so call `close` after the last."""
        task = Task[Item, Result]([item], seconds)
        self._tasks = deque([task])
        self._hand_out()
        while task.results is None:
            if abandon.is_set():
                task.seconds = 0
            self._collect()
        return task.results[0]

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop()

    def _hand_out(self) -> None:
        for task in self._tasks:
            if task.here or task.started or len(self._busy) >= self._jobs:
                continue
            if not self._idle:
                # Listed before it starts, so that Ctrl-C at any moment stops it.
                self._idle.append(_Worker(self._work))
                self._idle[-1].start()
            worker = self._idle[-1]
            self._busy[worker], task.started = task, True
            self._idle.pop()
            with suppress(OSError):  # a dead worker shows when its answer is collected
                worker.pipe.send(task.items)

    def _collect(self) -> None:
        start = time.monotonic()
        ready = wait([worker.pipe for worker in self._busy], timeout=1)
        # At most a second at a time, so that time spent suspended does not count.
        waited = min(1, time.monotonic() - start)
        for worker, task in list(self._busy.items()):
            task.waited += waited
            if worker.pipe in ready:
                self._receive(worker)
            elif task.waited >= task.seconds:
                self._give_up(worker)

    def _receive(self, worker: "_Worker") -> None:
        try:
            self._busy[worker].results = worker.pipe.recv()
        except (EOFError, OSError):
            self._give_up(worker)
        else:
            self._idle.append(worker)
            del self._busy[worker]

    def _give_up(self, worker: "_Worker") -> None:
        """Tries the items of a failed task one by one, to find which is to blame."""
        worker.stop()
        task = self._busy.pop(worker)
        if len(task.items) == 1:
            task.results = [self._lost(task.items[0])]
            return
        place = self._tasks.index(task)
        del self._tasks[place]
        for item in reversed(task.items):
            self._tasks.insert(place, Task([item], task.seconds))


class _Worker:
    """A process that does `work` on the items sent down `pipe`, and leaves Ctrl-C to its parent."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        # Forking starts at once and keeps what is loaded, but is unsafe beside threads such as OpenCV's.
        self._forks = sys.platform == "linux" and threading.active_count() == 1 and "cv2" not in sys.modules
        context: Any = multiprocessing.get_context("fork" if self._forks else "spawn")
        self.pipe, self._far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(work, self._far_end, self.pipe), daemon=True)

    def start(self) -> None:
        if sys.platform != "win32" and not self._forks:
            from multiprocessing import resource_tracker

            # Otherwise the first worker would start it, and starting it lets Ctrl-C through again.
            resource_tracker.ensure_running()
        with _holding_interrupts():
            self._process.start()
            self._far_end.close()

    def stop(self) -> None:
        if self._process.pid is not None:
            self._process.kill()
            self._process.join()
        self.pipe.close()


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """A process that starts in here inherits this, so Ctrl-C cannot interrupt it while it loads."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(work: Callable[[Any], Any], pipe: Connection, parents_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With this copy closed, the pipe ends when the parent does, however that happens.
    parents_end.close()
    # A hunt for garbage among the parent's objects would copy every page that holds one.
    gc.freeze()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send([work(item) for item in pipe.recv()])
