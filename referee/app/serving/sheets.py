"""From a phone's photo of Molecule to a table, whose record lies beside that photo."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from referee.app import store
from referee.app.molecule.games import Molecule, Seat, Setup, open_photo, start_table
from referee.app.serving.room import Room
from referee.app.serving.tables import Change, OpenTable, copy_to_show, own_photo, remove
from referee.app.standings.repeats import is_another_sheet
from referee.app.standings.results import rings_of
from referee.app.table import Table
from referee.core import files, limits
from referee.core.verdict import RefereeError, Status, Unreadable
from referee.vision.pictures.formats import format_of

_SHOWN_SIDE = 2400
_SHOWN_QUALITY = 80


class _Read(NamedTuple):
    game: Molecule
    picture: bytes
    """An upright JPEG with no metadata, which any browser shows."""


def begin(room: Room, change: Change, photo: IO[bytes], *, saved: bool) -> None:
    """Queues the photo of another game. Once it is read, the change's id leads to its table."""

    def keep(read: _Read, photo: bytes) -> str:
        return room.tables.begin_with("molecule", change, partial(_start, read, photo), saved=saved)

    room.photos.submit(change.id, photo, partial(_read, room.rules.molecule, ()), keep)


def read_again(room: Room, change: Change, name: str, photo: IO[bytes] | None, pens: Sequence[str]) -> None:
    """Queues a better photo of a table's game, or else the same one. Its names and date will stay."""

    def keep(read: _Read, photo: bytes) -> str:
        def replace(opened: OpenTable) -> None:
            old, before = own_photo(opened.table), opened.table.verdict()
            # A photo that left doubts may have been misread, so it proves nothing.
            if before.status == Status.VALID and is_another_sheet(
                rings_of(before), rings_of(read.game.verdict())
            ):
                message = "this looks like another sheet, so the game is as it was"
                raise Unreadable("another-sheet", message)
            opened.take(_start(read, photo, opened.path, opened.table.game))
            remove(*old)

        room.tables.change(name, change, replace)
        return name

    room.tables.require_seat(name, change.visitor)
    original, _ = _files_of(room, name)
    photo = photo or BytesIO(files.read_bytes(original, limits.UPLOAD_BYTES))
    room.photos.submit(change.id, photo, partial(_read, room.rules.molecule, pens), keep)


def picture(room: Room, name: str) -> bytes:
    return files.read_bytes(_files_of(room, name)[1], limits.UPLOAD_BYTES)


def _files_of(room: Room, name: str) -> list[Path]:
    with room.tables.look(name) as opened:
        if not (own := own_photo(opened.table)):
            raise Unreadable("no-such-photo", "this sheet was not photographed on this page")
    return own


def _start(read: _Read, photo: bytes, record: Path, before: Molecule | None = None) -> Table[Molecule]:
    names = store.numbered(record.parent, record.stem, format_of(photo).suffixes[0], plain_first=True)
    copy = store.at_free_name(names, partial(store.write, content=photo))
    try:
        store.make_folder(copy_to_show(copy).parent)
        store.write(copy_to_show(copy), read.picture, replace=True)
        return start_table(read.game, record, copy, before)
    except RefereeError:
        remove(copy, copy_to_show(copy))
        raise


def _read(rules: Path | None, pens: Sequence[str], photo: bytes) -> _Read:
    import cv2  # only a worker needs it

    seats = tuple(Seat(pen, pen) for pen in pens)
    pages = open_photo(photo, Setup(seats, rules, date=date.today().isoformat()))
    if pages.total > 1:
        raise Unreadable("several-pages", f"the file has {pages.total} pages; send one sheet at a time")
    page = pages.read(1)
    assert page.photo
    # Judged here, so that the tables need not wait for it.
    page.game.verdict()
    pixels = page.photo.pixels
    if (scale := _SHOWN_SIDE / max(pixels.shape)) < 1:
        pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    _, shown = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, _SHOWN_QUALITY])
    return _Read(page.game, shown.tobytes())
