"""The lines of a record that are about the whole game: its players, order, paper and photo."""

import re
from typing import NamedTuple

from referee.core.retired.endings import players_line
from referee.core.retired.record import Line, Record, parse_players
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.molecule.names import Seat, is_colour, refuse_twins
from referee.molecule.records.lengths import MM, measuring_error
from referee.molecule.sheet import PAPERS

MOST_PLAYERS = 12
PAPER_SIDES = (50, 1200)

_PAPER = re.compile(rf"(?:(a4|letter)(?: (landscape|portrait))?|{MM} ?[x×] ?{MM}|unknown)(?: within {MM})?")
_PAGE = re.compile(r", ?page ?([0-9]{1,4})$", re.IGNORECASE)


class Origin(NamedTuple):
    """The photo that a sheet was saved from."""

    name: str
    """Relative to the record."""
    page: int | None = None
    """In a file of several pages."""

    def __str__(self) -> str:
        return f"{self.name}, page {self.page}" if self.page else self.name


def read_seats(record: Record, ordered: bool) -> tuple[Seat, ...]:
    line = players_line(record)
    if line is None or line.text.isdecimal():
        message = 'the record must name the players, as in "players: red, blue"'
        raise Unreadable("bad-players", message, line.number if line else None)
    # A photo may show one pen only, and its saved sheet has to read back.
    entries = parse_players(line.text, line.number, 2 if ordered else 1, MOST_PLAYERS)
    if "=" not in line.text:
        return tuple(Seat(entry, entry) for entry in entries)
    called = {turn.name.casefold() for turn in record.turns if turn.name}
    seats = tuple(_seat(entry, called, record.value("result")) for entry in entries)
    refuse_twins(seats, line.number)
    return seats


def _seat(entry: str, called: set[str], result: str) -> Seat:
    """A name may itself hold a `=`. It is one name if the record uses it whole, or uses neither half."""
    seat = split_seat(entry)
    whole = entry.casefold() in called or entry.casefold() in result.casefold()
    halves = is_colour(seat.pen) or bool(called & {seat.name.casefold(), seat.pen.casefold()})
    return seat if halves and not whole else Seat(entry, entry)


def split_seat(entry: str) -> Seat:
    """`Ada=red`, or one word for both."""
    name, _, pen = (part.strip() for part in entry.rpartition("="))
    return Seat(name, pen) if name and pen else Seat(entry, entry)


def refuse_unwritable(name: str) -> None:
    """A new name has to read back from a saved sheet."""
    if parse_players(name, None, 1, 1) != (name,) or name.startswith("?") or name.casefold() == "photo":
        message = f"{quoted(name)} cannot be a name, because it would not read back from a record"
        raise Unreadable("bad-players", message)


def is_photo_line(line: Line, players: tuple[str, ...]) -> bool:
    """Unless someone plays under that name."""
    return line.name is not None and line.name.lower() == "photo" and "photo" not in map(str.lower, players)


def read_origin(record: Record, players: tuple[str, ...]) -> Origin | None:
    lines = [line for line in (*record.title, *record.turns) if is_photo_line(line, players)]
    if len(lines) > 1:
        message = f'"photo:" is given twice, here and on line {lines[0].number}; a file holds one game'
        raise Unreadable("repeated-key", message, lines[1].number)
    if not lines or not lines[0].text:
        return None
    page = _PAGE.search(lines[0].text)
    return Origin(lines[0].text[: page.start()], int(page[1])) if page else Origin(lines[0].text)


def is_ordered(line: Line | None) -> bool:
    if line and line.text.lower().strip("\"'.") not in ("unknown", "known"):
        message = f'{quoted(line.text)} is not an order; a finished sheet has "order: unknown"'
        raise Unreadable("bad-order", message, line.number)
    return not line or "unknown" not in line.text.lower()


def read_paper(line: Line | None) -> tuple[tuple[float, float] | None, float]:
    """Its width and height, and how far its edge may be off."""
    if not line:
        return PAPERS["a4"], 0.0
    words = " ".join(line.text.lower().replace(",", " ").strip("\"'.").split())
    match = _PAPER.fullmatch(re.sub(r"^u\.?s\.?[ -]?", "", words))
    if not match or not all(
        PAPER_SIDES[0] <= float(side) <= PAPER_SIDES[1] for side in match.group(3, 4) if side
    ):
        message = (
            f"{quoted(line.text)} is not a paper; write a4, letter, a4 landscape, "
            f"or a size from {PAPER_SIDES[0]} to {PAPER_SIDES[1]} mm a side, as in 297 x 420"
        )
        raise Unreadable("bad-paper", message, line.number)
    name, way, width, height, error = match.groups()
    paper = PAPERS[name] if name else (float(width), float(height)) if width else None
    if paper and way == "landscape":
        paper = (paper[1], paper[0])
    return paper, measuring_error(error or "0", line.number)
