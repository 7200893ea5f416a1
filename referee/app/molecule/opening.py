"""The one way from a photo or a record to a game in play."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from referee.app import store
from referee.app.molecule.game import MoleculeGame, Source
from referee.app.molecule.house_rules import load_tolerances, tolerances_of
from referee.core.retired import house
from referee.core.retired.endings import reported_scores
from referee.core.retired.record import Record, parse_record
from referee.core.verdict import Unreadable
from referee.core.words import counted
from referee.molecule.names import Seat, claim_by_name, named, refuse_twins, unseated
from referee.molecule.records.headers import is_photo_line, read_origin, refuse_unwritable
from referee.molecule.records.notation import read_sheet, recognises
from referee.vision.molecule import Reader
from referee.vision.pictures.formats import is_picture

if TYPE_CHECKING:
    from referee.vision.pictures.decoding import PictureFile


class Setup(NamedTuple):
    """What the players say before a sheet is read."""

    seats: tuple[Seat, ...] = ()
    """The pens in a photo, and who held them. A record has its pens already, and takes only the names."""
    rules: Path | None = None
    """In place of the house rules that a record names."""
    reader: Reader = Reader.BOTH


class Pages(NamedTuple):
    """The sheets in one file. Each is read when it is asked for, so only one is in memory."""

    total: int
    numbers: range
    """The pages that are wanted, from 1."""
    game: Callable[[int], MoleculeGame]
    """Reads one page. A refusal is of that page alone."""

    def only(self, page: int) -> "Pages":
        if page not in self.numbers:
            message = f"there is no page {page}; the file has {counted(self.total, 'page')}"
            raise Unreadable("no-such-page", message)
        return self._replace(numbers=range(page, page + 1))

    def label(self, page: int) -> int | None:
        """A verdict's `page`."""
        return page if self.total > 1 else None


NO_SETUP = Setup()


def open_file(name: str, setup: Setup = NO_SETUP) -> Pages:
    """A photo or a record."""
    path = Path(name)
    if is_picture(path):
        return open_photo(path, setup, name)
    document = store.load(path)
    record = parse_record(document.text)
    if not record.headers and not recognises(record):
        message = 'this is neither a photo nor a record of Molecule, which starts with "game: molecule"'
        raise Unreadable("unknown-game", message)
    return Pages(1, range(1, 2), lambda _: open_record(record, path.parent, setup, name, document.notes))


def open_photo(content: Path | bytes, setup: Setup = NO_SETUP, name: str | None = None) -> Pages:
    # OpenCV takes longer to import than a hundred records take to judge.
    from referee.vision.pictures.decoding import PictureFile

    _check(setup.seats)
    file = PictureFile.read(content) if isinstance(content, Path) else PictureFile(content)
    path = content if isinstance(content, Path) else None
    return Pages(file.pages, range(1, file.pages + 1), partial(_read_page, file, setup, name, path))


def _read_page(
    file: "PictureFile", setup: Setup, name: str | None, path: Path | None, page: int
) -> MoleculeGame:
    from referee.vision.molecule.photo import read_photo

    tolerances = load_tolerances(setup.rules)
    photo = read_photo(partial(file.open, page), tuple(seat.pen for seat in setup.seats), setup.reader)
    source = Source(name, page if file.pages > 1 else None, photo, photo_file=path, rules=setup.rules)
    return MoleculeGame(named(photo.sheet, setup.seats), tolerances, source)


def open_record(
    record: Record,
    folder: Path,
    setup: Setup = NO_SETUP,
    name: str | None = None,
    notes: tuple[str, ...] = (),
) -> MoleculeGame:
    """Files that the record names are relative to `folder`."""
    _check(setup.seats)
    tolerances = load_tolerances(setup.rules) if setup.rules else tolerances_of(record, folder)
    turns = [line for line in record.turns if not is_photo_line(line, ())]
    written = read_sheet(record._replace(turns=[]) if record.unrecorded else record, tolerances.coin)
    sheet = named(written, setup.seats)
    claim = claim_by_name(record.headers.get("result"), written, sheet)
    origin = read_origin(record, written.players)
    source = Source(
        name,
        photo_file=origin and folder / origin.name,
        origin=origin,
        rules=setup.rules or house.rules_file(record, folder),
        claim=claim,
        notes=(*notes, *unseated(sheet, setup.seats)),
        record=record,
        reported=reported_scores(record._replace(turns=turns), sheet.players, claim)
        if record.unrecorded
        else None,
    )
    return MoleculeGame(sheet, tolerances, source)


def _check(seats: tuple[Seat, ...]) -> None:
    refuse_twins(seats)
    for seat in seats:
        if seat.name != seat.pen:
            refuse_unwritable(seat.name)
