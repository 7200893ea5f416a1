"""One photo of Molecule, from its arrival until it is closed."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from referee.app import store
from referee.app.molecule.games import Molecule
from referee.app.serving.folder import Folder
from referee.app.serving.reading import Job, Read
from referee.core import limits
from referee.core.verdict import RefereeError, Unreadable


class OpenSheet:
    """Hold `lock` while using it. `Room.sheet` does."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.lock = RLock()
        self.pending = True
        """It waits for a worker, or is being read."""
        self.read: Read | None = None
        self.refusal: RefereeError | None = None
        """Why the last reading failed. An earlier one still stands."""
        self.version = 0
        """Rises with each change."""
        self.record: store.Document | None = None
        self.used = time.monotonic()
        self._saved_version: int | None = None

    @property
    def game(self) -> Molecule:
        return self._ready().game

    @property
    def picture(self) -> bytes:
        return self._ready().picture

    @property
    def saved(self) -> bool:
        return self._saved_version == self.version

    @property
    def unsaved(self) -> bool:
        """Whether closing it would lose anything."""
        return self.read is not None and not self.saved

    @property
    def dispensable(self) -> bool:
        """Whether it may be closed to make room."""
        idle = time.monotonic() - self.used > limits.IDLE_SECONDS
        return not self.pending and (idle or not self.unsaved)

    def receive(self, result: Read | RefereeError) -> None:
        with self.lock:
            if isinstance(result, RefereeError):
                self.refusal = result
            else:
                if self.read:
                    result.game.record = self.read.game.record
                self.read, self.refusal, self.version = result, None, self.version + 1
            self.pending = False

    @contextmanager
    def changing(self, seen: int, *, undoing: bool = False) -> Iterator[Molecule]:
        """`seen` is the version that the person saw, so that a double tap cannot answer the next question."""
        self.require_version(seen)
        if len(self.game.moves) >= limits.CORRECTIONS and not undoing:
            message = f"the limit is {limits.CORRECTIONS} corrections; take the photo again"
            raise Unreadable("too-many-corrections", message)
        yield self.game
        self.refusal, self.version = None, self.version + 1

    def require_version(self, seen: int) -> None:
        if seen != self.version:
            raise Unreadable("sheet-changed", "the sheet has just changed; look at it and try again")

    def save(self, folder: Folder) -> None:
        self.record = folder.save(self.game, self.job.path, self.record)
        self._saved_version = self.version

    def _ready(self) -> Read:
        if self.pending or not self.read:
            raise Unreadable("not-read", "the photo has not been read")
        return self.read
