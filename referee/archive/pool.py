"""Work shared between processes, with the results in order and only a few in hand at a time.

The standard pools cannot tell which task killed a worker, nor stop one that is stuck.
"""

import multiprocessing
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Tasks in hand for each worker: enough to keep the others busy behind a slow one.
_AHEAD = 8


@dataclass
class Task(Generic[Item, Result]):
    items: Sequence[Item]
    here: bool = False
    """Whether to do it in this process, which is quicker but unprotected."""
    started: bool = False
    results: list[Result] | None = None


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        # Forking starts at once and keeps what is loaded, but is unsafe beside threads such as OpenCV's.
        alone = sys.platform == "linux" and threading.active_count() == 1 and "cv2" not in sys.modules
        context: Any = multiprocessing.get_context("fork" if alone else "spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(work, far_end, self.pipe), daemon=True)
        self.process.start()
        far_end.close()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _serve(work: Callable[[Any], Any], pipe: Connection, parents_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With this copy closed, the pipe ends when the parent does, however that happens.
    parents_end.close()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send([work(item) for item in pipe.recv()])


class Pool(Generic[Item, Result]):
    """Runs `work` on each item. `lost` gives the result for one that kills its worker or takes too long."""

    def __init__(
        self, work: Callable[[Item], Result], lost: Callable[[Item], Result], jobs: int, patience: int
    ) -> None:
        self._work, self._lost, self._jobs, self._patience = work, lost, jobs, patience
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
            for worker in (*self._idle, *self._busy):
                worker.stop()

    def _hand_out(self) -> None:
        for task in self._tasks:
            if not (task.here or task.started) and len(self._busy) < self._jobs:
                worker = self._idle.pop() if self._idle else _Worker(self._work)
                self._busy[worker], task.started = task, True
                with suppress(OSError):  # a dead worker shows when its answer is collected
                    worker.pipe.send(task.items)

    def _collect(self) -> None:
        workers = {worker.pipe: worker for worker in self._busy}
        # Second by second, so that time spent suspended does not count.
        for _ in range(self._patience):
            if ready := wait(list(workers), timeout=1):
                for pipe in ready:
                    self._receive(workers[pipe])
                return
        self._give_up(next(iter(self._busy)))

    def _receive(self, worker: _Worker) -> None:
        try:
            self._busy[worker].results = worker.pipe.recv()
        except (EOFError, OSError):
            self._give_up(worker)
        else:
            del self._busy[worker]
            self._idle.append(worker)

    def _give_up(self, worker: _Worker) -> None:
        """Tries the items of a failed task one by one, to find which is to blame."""
        task = self._busy.pop(worker)
        worker.stop()
        if len(task.items) == 1:
            task.results = [self._lost(task.items[0])]
            return
        tasks: deque[Task[Item, Result]] = deque()
        for other in self._tasks:
            tasks.extend([Task([item]) for item in task.items] if other is task else [other])
        self._tasks = tasks
