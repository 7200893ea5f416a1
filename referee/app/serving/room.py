"""The games that are open. Each has a name that cannot be guessed, and only its holder reaches it."""

import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from threading import RLock
from typing import IO, NamedTuple

from referee.app.molecule.games import Seat, Setup, check_rules
from referee.app.scrabble.formulas import check_formulas
from referee.app.serving import reading
from referee.app.serving.evening import Evening
from referee.app.serving.folder import Folder
from referee.app.serving.photos import Photos
from referee.app.serving.readers import Readers, Work
from referee.app.serving.reading import Job
from referee.app.serving.sheet import OpenSheet
from referee.app.serving.tables import Tables
from referee.core import files, limits
from referee.core.verdict import Unreadable
from referee.core.words import cause


class HouseRules(NamedTuple):
    """Chosen by whoever starts the referee, for every table."""

    scrabble: Path | None = None
    molecule: Path | None = None


_STANDARD = HouseRules()
# The first refusals build the indexes for suggestions and names, which no player should wait for.
_FIRST_CHECKS = ("CaCl", "water", "xyz")


class Room:
    """Safe on threads. Call `close` at the end."""

    def __init__(self, folder: Path, rules: HouseRules = _STANDARD, work: Work = reading.read) -> None:
        # A fault in the house rules is for the organiser to hear, and now.
        check_formulas(_FIRST_CHECKS, rules=rules.scrabble)
        check_rules(rules.molecule)
        self.rules, self.folder = rules, Folder(folder)
        try:
            # Hidden, so that `validate` passes over the photos that are not saved.
            self._photos = TemporaryDirectory(prefix=".referee-open-", dir=folder, ignore_cleanup_errors=True)
        except OSError as error:
            raise Unreadable(
                "cannot-write", f"games cannot be saved here: {cause(error)}", source=str(folder)
            ) from None
        self._sheets: dict[str, OpenSheet] = {}
        self._lock = RLock()
        self.readers = Readers(work)
        self.photos = Photos()
        self.tables = Tables(folder, rules)
        self.evening = Evening(self.tables)

    def require_room(self) -> None:
        """Whether a photo would be taken now. Asking first saves sending it in vain."""
        with self._lock:
            self.readers.require_room()
            if len(self._sheets) >= limits.OPEN_GAMES and not self._dispensable():
                message = f"{limits.OPEN_GAMES} games are open, which is the limit; save or close one first"
                raise Unreadable("too-many-games", message)

    def open(self, photo: IO[bytes]) -> str:
        """Queues the photo and gives the game's name at once."""
        self.require_room()
        name = secrets.token_urlsafe(12)
        sheet = OpenSheet(Job(Path(self._photos.name, name), Setup(rules=self.rules.molecule)))
        try:
            _keep(photo, sheet.job.path)
            with self._lock:
                self.require_room()
                self.readers.submit(sheet.job, sheet.receive)
                if len(self._sheets) >= limits.OPEN_GAMES:
                    for other in self._dispensable()[:1]:
                        self._sheets.pop(other).job.path.unlink(missing_ok=True)
                self._sheets[name] = sheet
        except BaseException:
            sheet.job.path.unlink(missing_ok=True)
            raise
        return name

    @contextmanager
    def sheet(self, name: str) -> Iterator[OpenSheet]:
        if not (sheet := self._sheets.get(name)):
            raise Unreadable("no-such-game", "this game is not open any more; if it was saved, it is safe")
        with sheet.lock:
            sheet.used = time.monotonic()
            yield sheet

    def read_again(self, name: str, seen: int, pens: Sequence[str]) -> None:
        """With the colours of the pens known. The corrections and names start afresh."""
        with self.sheet(name) as sheet:
            sheet.require_version(seen)
            if not sheet.pending:
                setup = sheet.job.setup._replace(seats=tuple(Seat(pen, pen) for pen in pens))
                job = sheet.job._replace(setup=setup)
                self.readers.submit(job, sheet.receive)
                sheet.job, sheet.pending = job, True

    def discard(self, name: str) -> None:
        """What was saved stays."""
        with self.sheet(name) as sheet:
            if sheet.pending:
                raise Unreadable("not-read", "the photo is still being read")
            with self._lock:
                self._sheets.pop(name, None)
            sheet.job.path.unlink(missing_ok=True)

    def unsaved(self) -> int:
        with self._lock:
            return sum(sheet.unsaved for sheet in self._sheets.values())

    def close(self) -> None:
        self.readers.close()
        self.photos.close()
        self._photos.cleanup()

    def _dispensable(self) -> list[str]:
        """First those that lose nothing by it, and of those the longest unused."""
        sheets = {name: sheet for name, sheet in self._sheets.items() if sheet.dispensable}
        return sorted(sheets, key=lambda name: (sheets[name].unsaved, sheets[name].used))


def _keep(photo: IO[bytes], path: Path) -> None:
    try:
        with path.open("xb") as file:
            copyfileobj(photo, file)
    except OSError as error:
        raise files.cannot_write(path, error) from None
