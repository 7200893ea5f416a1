"""From a photo, a record or nothing to a game of Molecule, and from a game to its files."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.app import store
from referee.app.games import read_game
from referee.app.table import Table
from referee.core.house import HouseFiles
from referee.core.lines import read_lines
from referee.core.record import read_record, write_header
from referee.core.verdict import Note, Unreadable, Verdict
from referee.core.words import counted, listing, quoted
from referee.molecule.answers import TRY_DETAILS, sentence
from referee.molecule.corrections import (
    AcceptDoubt,
    AddAtom,
    ConfirmAtom,
    Correction,
    DropAtom,
    NamePlayers,
    SetAtom,
    Step,
)
from referee.molecule.game import Molecule, MoleculeOnPhoto, tolerances_of
from referee.molecule.notation import NOTATION
from referee.molecule.notation.board import photo_of
from referee.molecule.notation.move import parse_add, parse_seats, parse_set, write_correction
from referee.molecule.players import Seat, by_name_or_pen, named, refuse_twins, seats_of
from referee.molecule.sheet import Sheet
from referee.vision.molecule import Reader
from referee.vision.pictures.formats import is_picture

if TYPE_CHECKING:
    from referee.vision.geometry import Array
    from referee.vision.molecule.photo import Photo
    from referee.vision.pictures.decoding import PictureFile

# What a door needs of the layers below.
__all__ = [
    "TRY_DETAILS",
    "AcceptDoubt",
    "AddAtom",
    "ConfirmAtom",
    "Correction",
    "DropAtom",
    "Molecule",
    "MoleculeOnPhoto",
    "NamePlayers",
    "Reader",
    "Seat",
    "SetAtom",
    "Step",
    "parse_add",
    "parse_seats",
    "parse_set",
    "sentence",
    "write_correction",
]

_SAME_PEN = 0.7
"""A pen is the same in two readings of a photo if it keeps this share of its atoms."""
_RINGS_ON_A_BOARD = 36
"""Our Scrabble board has so many ringed premiums, which might pass for atoms."""


class Setup(NamedTuple):
    """What the players say before a sheet is read."""

    seats: tuple[Seat, ...] = ()
    """The pens in a photo, and who held them. A record has its pens already, and takes only the names."""
    rules: Path | None = None
    """In place of the house rules that a record names."""
    reader: Reader = Reader.BOTH
    date: str | None = None


NO_SETUP = Setup()


class Page(NamedTuple):
    """One sheet of a file, as a game with no file of its own."""

    game: Molecule
    source: str | None = None
    number: int | None = None
    """In a file of several pages."""
    photo: "Photo | None" = None
    notes: tuple[Note, ...] = ()
    """About the file, such as an encoding that was assumed."""

    @property
    def warnings(self) -> tuple[str, ...]:
        """About this machine and not this sheet, such as how to add Tesseract."""
        return self.photo.notes if self.photo else ()

    def verdict(self, verdict: Verdict | None = None) -> Verdict:
        """The game's, or another of its verdicts, as one on this file."""
        verdict = (verdict or self.game.verdict()).with_notes(self.notes)
        return verdict.of(self.source, {**verdict.details, "page": self.number})

    def picture(self, suffix: str, *, with_moves: bool = False) -> bytes:
        """The content of an annotated picture's file."""
        from referee.app.molecule.picture import annotate  # Pillow takes longer than judging a record

        return annotate(self.game, self.verdict(), self.photo and self.photo.pixels, suffix, with_moves)

    def annotate(self, path: Path, *, replace: bool = False, with_moves: bool = False) -> None:
        from referee.app.printing import write_output

        write_output(path, self.picture(path.suffix, with_moves=with_moves), replace=replace)

    def save(self, path: Path, *, replace: bool = False) -> None:
        """As a record that gives the same scores and status."""
        here, there = HouseFiles(Path(self.source or "").parent), HouseFiles(path.parent)
        files, record = {}, self.game.record
        photo = (Path(self.source).name, self.number) if self.photo and self.source else photo_of(record)
        if photo:
            files["photo"] = there.name_of(here.find(photo[0])) + (f", page {photo[1]}" if photo[1] else "")
        if record.value("rules"):
            files["rules"] = there.name_of(here.find(record.value("rules")))
        store.create(path, self.game.write_sheet(**files), replace=replace)


class Pages(NamedTuple):
    """The sheets in one file. Each is read when it is asked for, so only one is in memory."""

    total: int
    read: Callable[[int], Page]
    """Takes a number from 1. A refusal is of that page alone."""

    def numbers(self, only: int | None = None, one_needed: bool = False) -> range:
        if only and only > self.total:
            raise Unreadable(
                "no-such-page", f"there is no page {only}; the file has {counted(self.total, 'page')}"
            )
        if one_needed and not only and self.total > 1:
            message = f"the file has {self.total} pages, but moves, corrections and outputs are for one sheet"
            raise Unreadable("several-pages", message)
        return range(only or 1, (only or self.total) + 1)

    def label(self, number: int) -> int | None:
        """A verdict's `page`."""
        return number if self.total > 1 else None


def new_game(setup: Setup, folder: Path) -> Molecule:
    """An empty sheet of A4, to be played in order."""
    seats = [name if name == pen else f"{name}={pen}" for name, pen in setup.seats]
    rules = setup.rules and HouseFiles(folder).name_of(setup.rules)
    return read_game(write_header("molecule", seats, rules=rules, date=setup.date), folder, Molecule)


def open_file(name: str, setup: Setup = NO_SETUP) -> Pages:
    """A photo or a record."""
    if is_picture(Path(name)):
        return open_photo(Path(name), setup, name)
    document = store.load(Path(name))
    lines = read_lines(document.text)
    if not (NOTATION.recognises(lines) or any(line.key in ("game", "players", "result") for line in lines)):
        message = 'this is neither a photo nor a record of Molecule, which starts with "game: molecule"'
        raise Unreadable("unknown-game", message)
    game = read_game(
        document.text, document.path.parent, Molecule, rules=setup.rules and setup.rules.absolute()
    )
    if any(seat.name != seat.pen for seat in setup.seats):
        correct(game, NamePlayers(setup.seats))
    page = Page(game, name, notes=(*document.notes, *_unseated(game, setup.seats)))
    return Pages(1, lambda _: page)


def open_photo(content: Path | bytes, setup: Setup = NO_SETUP, name: str | None = None) -> Pages:
    from referee.vision.pictures.decoding import PictureFile  # OpenCV takes longer than a hundred records

    refuse_twins(setup.seats)
    file = PictureFile.read(content) if isinstance(content, Path) else PictureFile(content)
    return Pages(file.pages, partial(_read_page, file, setup, name))


def game_on(photo: "Photo", setup: Setup = NO_SETUP) -> Molecule:
    """It keeps the readings and no pixels, so that a hundred fit in memory."""
    header = write_header("molecule", (), date=setup.date)
    record = replace(read_record(header, NOTATION), text="").with_settings(
        rules=setup.rules and setup.rules.absolute()
    )
    return MoleculeOnPhoto(record, HouseFiles(), named(photo.sheet, setup.seats))


def check_rules(path: Path | None) -> None:
    """Refuses house rules that cannot be read."""
    tolerances_of(read_record("", NOTATION).with_settings(rules=path), HouseFiles())


def correct(game: Molecule, *corrections: Correction) -> None:
    """Makes them as one move. At a table, that is `table.play(Step(corrections))`."""
    if corrections:
        game.push(Step(corrections))


def start_table(game: Molecule, path: Path, photo: Path, before: Molecule | None = None) -> Table[Molecule]:
    """Keeps a photo's game in the record at `path`.

    `before` is an earlier reading of the same photo, whose record is replaced and whose names are kept.
    """
    folder, rules = HouseFiles(path.parent), game.record.value("rules")
    game.record = game.record.with_settings(
        photo=folder.name_of(photo), rules=folder.name_of(Path(rules)) if rules else None
    )
    if before:
        game.record = replace(game.record, free_text=before.record.free_text)
        correct(game, *_names_kept(before.sheet, game.sheet))
    return Table.start(path, game, replace=before is not None)


def in_pixels(table: Table[Any]) -> Table[Any]:
    """A sheet that has a `photo map:` is opened again, with its positions in pixels of that photo."""
    on_photo = isinstance(table.game, Molecule) and table.game.sheet.transform
    return Table.open(table.path, MoleculeOnPhoto) if on_photo else table


def _names_kept(old: Sheet, new: Sheet) -> list[NamePlayers]:
    """A name is never guessed: where it could have two pens, or two could have one, none is given."""
    heirs = [(seat.name, _heirs(seat, old, new)) for seat in seats_of(old) if seat.name != seat.pen]
    claimed = [pen for _, pens in heirs for pen in pens]
    seats = tuple(Seat(name, pens[0]) for name, pens in heirs if sum(map(claimed.count, pens)) == 1)
    return [NamePlayers(seats)] if seats else []


def _heirs(seat: Seat, old: Sheet, new: Sheet) -> list[str]:
    """Who has this player's atoms now or, on another photo, their pen. A "blue" may be a "dark blue" now."""
    own = {(round(atom.x), round(atom.y)) for atom in old.atoms if atom.player == seat.name}
    owners = [atom.player for atom in new.atoms if (round(atom.x), round(atom.y)) in own]
    same = [pen for pen in new.players if owners.count(pen) > _SAME_PEN * len(own)]
    alike = [pen for pen in new.players if pen.split()[-1] == seat.pen.split()[-1]]
    return same or ([seat.pen] if seat.pen in alike else alike)


def _read_page(file: "PictureFile", setup: Setup, name: str | None, number: int) -> Page:
    from referee.vision.molecule.photo import read_photo

    check_rules(setup.rules)
    try:
        photo = read_photo(partial(file.open, number), tuple(seat.pen for seat in setup.seats), setup.reader)
    except Unreadable as error:
        if error.fault.code == "no-atoms":
            _refuse_board(file.open(number).pixels)
        raise
    if len(photo.sheet.atoms) <= _RINGS_ON_A_BOARD:
        _refuse_board(photo.pixels)
    return Page(game_on(photo, setup), name, number if file.pages > 1 else None, photo)


def _refuse_board(pixels: "Array") -> None:
    from referee.vision.scrabble.grid import find_grid

    if find_grid(pixels):
        raise Unreadable("scrabble-photo", "this is a Scrabble board, not a sheet of Molecule") from None


def _unseated(game: Molecule, seats: Sequence[Seat]) -> list[Note]:
    """A name that is given without a pen cannot be put to any player of a record."""
    strangers = [seat.name for seat in seats if not by_name_or_pen(seat.name, game.sheet)]
    text = (
        f"The record has no player or pen called {listing(map(quoted, strangers), 'or')}. "
        f'To name a player, give the name with the pen, as in "Ada={seats_of(game.sheet)[0].pen}".'
    )
    return [Note("unseated", text, names=strangers)] if strangers else []
