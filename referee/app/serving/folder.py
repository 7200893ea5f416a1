"""The folder that games are saved in. The referee names every file, so no visitor's word reaches a path."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from threading import Lock

from referee.app import store
from referee.app.games import judge_text
from referee.app.molecule.games import Molecule, start_table
from referee.core import limits
from referee.core.files import read_bytes
from referee.core.verdict import RefereeError, Status, Unreadable, Verdict
from referee.vision.pictures.formats import format_of

LISTED = 20
_NAME = re.compile(r"molecule-([0-9]{1,9})(\..*)", re.IGNORECASE)


class Folder:
    def __init__(self, path: Path) -> None:
        store.make_folder(path)
        self.path = path
        self._lock, self._made = Lock(), 0

    def save(self, game: Molecule, photo: Path, before: store.Document | None) -> store.Document:
        """Brings the game's own record up to date. If someone has edited that, it is left as it is."""
        with self._lock:
            if before and not before.path.is_symlink() and not store.changed(before):
                return store.save(before, game.write_record())
            if self._made >= limits.SAVED_GAMES:
                message = f"{limits.SAVED_GAMES:,} games were saved, which is the limit; restart the referee"
                raise Unreadable("too-many-saved", message)
            document = self._save_anew(game, read_bytes(photo, limits.UPLOAD_BYTES))
            self._made += 1
            return document

    def latest(self) -> list[Verdict]:
        """On the records that were saved here, the newest first. Each `source` is a bare file name."""
        records = (path for _, path in sorted(self._numbered(), reverse=True) if path.suffix == ".txt")
        return list(islice(self._verdicts(records), LISTED))

    def _save_anew(self, game: Molecule, photo: bytes) -> store.Document:
        number = max((number for number, _ in self._numbered()), default=0) + 1
        copy = self.path / f"molecule-{number}{format_of(photo).suffixes[0]}"
        store.write(copy, photo)
        try:
            return start_table(game, copy.with_suffix(".txt"), copy).document
        except RefereeError:
            copy.unlink()
            raise

    def _numbered(self) -> list[tuple[int, Path]]:
        return [(int(name[1]), path) for path in self.path.glob("*") if (name := _NAME.fullmatch(path.name))]

    def _verdicts(self, records: Iterator[Path]) -> Iterator[Verdict]:
        # A link may lead out of the folder.
        for path in (path for path in records if not path.is_symlink()):
            with suppress(Unreadable):
                yield _verdict_on(store.load(path).text, path)


@lru_cache(maxsize=2 * LISTED)
def _verdict_on(text: str, path: Path) -> Verdict:
    verdict = judge_text(text, path.parent, path.name)
    if verdict.status != Status.UNREADABLE:
        return verdict
    # The fault could quote a file that the record names, outside the folder.
    return Verdict(verdict.status, "The record cannot be read.", source=path.name)
