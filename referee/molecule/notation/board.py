"""A whole sheet as a record: the lines about the game, and a sheet that reads back the same."""

import re
from collections.abc import Iterable, Iterator, Sequence

from referee.core.lines import Line
from referee.core.record import Record
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.molecule.doubts import ABOUT_SHEET, about_atom, about_sheet
from referee.molecule.notation.turn import (
    MM,
    POSITION,
    one_line,
    read_error,
    write_error,
    write_mm,
    write_turn,
)
from referee.molecule.players import MOST_PLAYERS, Seat, is_colour, refuse_twins, seats_of, split_seat
from referee.molecule.rules.judgement import Judgement
from referee.molecule.rules.moves import Draw
from referee.molecule.sheet import PAPERS, Doubt, Pass, Sheet, Spot, Transform

PAPER_SIDES = (50, 1200)

_PAPER = re.compile(rf"(?:(a4|letter)(?: (landscape|portrait))?|{MM} ?[x×] ?{MM}|unknown)(?: within {MM})?")
_PAGE = re.compile(r", ?page ?([0-9]{1,4})$", re.IGNORECASE)
_MAP = re.compile(r"([0-9]{1,6}) x ([0-9]{1,6}) by((?: -?[0-9]{1,9}(?:\.[0-9]{1,20})?(?:e-[0-9]{1,2})?){9})")
_DOUBT = re.compile(rf"\? ?(?:\[([a-z-]+)\] ?)?(?:{POSITION} ?size ?{MM} ?:)? ?(.*)", re.IGNORECASE)
# Releases 0.1 and 0.2 saved sentences without a code.
_WORDED_DOUBTS = {
    "cover": re.compile(r"next to atom [0-9]+ may hide an atom"),
    "alike-pens": re.compile(r"two pens|pens .+ look too alike|more pens than|Only one pen"),
}


def read_sheet(record: Record) -> Sheet:
    """The sheet that the record's settings describe, with no atom on it yet."""
    ordered = _is_ordered(record.headers.get("order"))
    seats = _read_seats(record, ordered)
    return Sheet(
        tuple(seat.name for seat in seats),
        (),
        *_read_paper(record.headers.get("paper")),
        doubts=tuple(filter(None, map(read_doubt, record.turns))),
        ordered=ordered,
        pens={name: pen for name, pen in seats if name != pen},
        transform=_read_map(record.headers.get("photo map")),
    )


def read_doubt(line: Line) -> Doubt | None:
    """`? [cover] at 80,40 size 25: any words`, where each part after the `?` may be left out."""
    if "?" not in line.typed or not (match := _DOUBT.match(" ".join(line.whole.split()))):
        return None
    code, x, y, size, words = match.groups()
    if code not in ABOUT_SHEET or not words:
        code = next((code for code, worded in _WORDED_DOUBTS.items() if worded.search(words)), "marked")
    return Doubt(code, Spot(float(x), float(y), float(size)) if size else None, words=words)


def is_dropped(line: Line) -> bool:
    """A `dropped` line uses up a number, so that the later atoms keep theirs."""
    return line.name is None and line.text.lower().rstrip(".,;") == "dropped"


def refuse_mixed_positions(turns: Sequence[Draw]) -> None:
    drawn = (turn for turn in reversed(turns) if turn.value is not None)
    lines = {turn.at is not None: turn.ring.line for turn in drawn if turn.ring}
    if len(lines) > 1:
        advice = 'give "at" for every atom or for none'
        message = f"this atom has no position, but the one on line {lines[True]} has; {advice}"
        raise Unreadable("mixed-positions", message, lines[False])


def photo_of(record: Record) -> tuple[str, int | None] | None:
    """The photo that a sheet was saved from, relative to the record, and its page in a file of several."""
    text = record.value("photo")
    page = _PAGE.search(text)
    return (text[: page.start()], int(page[1])) if page else (text, None) if text else None


def write_sheet(judgement: Judgement, settings: Iterable[tuple[str, str]] = ()) -> str:
    sheet = judgement.sheet
    seats = ", ".join(map(str, seats_of(sheet)))
    lines = ["game: molecule", f"players: {seats}", f"paper: {_write_paper(sheet)}"]
    lines += [] if sheet.ordered else ["order: unknown"]
    lines += [f"{key}: {' '.join(text.splitlines())}" for key, text in settings]
    if sheet.transform:
        (width, height), matrix = sheet.transform
        lines.append(f"photo map: {width} x {height} by {' '.join(f'{number:.9g}' for number in matrix)}")
    lines += [f"// {one_line(note)}" for note in sheet.notes]
    if sheet.doubts or any(atom.doubts for atom in sheet.atoms):
        lines.append('// Each "?" is a doubt. Check the paper, correct the line, and delete from the "?" on.')
    return "\n".join([*lines, *map(_write_doubt, sheet.doubts), *_write_turns(judgement), ""])


def _write_doubt(doubt: Doubt) -> str:
    code = "" if doubt.code == "marked" else f"[{doubt.code}] "
    where = "at {},{} size {}: ".format(*map(write_mm, doubt.spot)) if doubt.spot else ""
    return f"? {code}{where}{one_line(about_sheet(doubt))}"


def _write_turns(judgement: Judgement) -> Iterator[str]:
    """Blockers, fouls and the audit's doubts are only comments, since each judging finds them again."""
    sheet, number = judgement.sheet, 0
    for turn in sheet.turns():
        if isinstance(turn, Pass):
            yield write_turn(Draw(turn.player, None), sheet)
            continue
        yield from (f"{'dropped':48} // atom {gone}" for gone in range(number + 1, turn.id))
        number = turn.id
        move = Draw(turn.player, turn.value, turn.on, (turn.x, turn.y) if sheet.placed else None, ring=turn)
        remarks = [
            f"atom {number}",
            "blocker" * judgement.support.blocks(turn),
            about_atom(turn, judgement.doubts.get(number, ())),
            f"foul: {judgement.fouls[number]}" if number in judgement.fouls else "",
        ]
        yield f"{write_turn(move, sheet):48} // {'; '.join(filter(None, remarks))}"


def _read_seats(record: Record, ordered: bool) -> tuple[Seat, ...]:
    line = record.line_of("players")
    if not record.names or record.value("players").isdecimal():
        raise Unreadable("bad-players", 'the record must name the players, as in "players: red, blue"', line)
    called, result = {turn.key for turn in record.turns}, record.value("result").casefold()

    def seat_of(entry: str) -> Seat:
        """A name may itself hold a `=`. It is one name if the record uses it whole, or uses neither half."""
        seat = split_seat(entry)
        whole = entry.casefold() in called or entry.casefold() in result
        halves = is_colour(seat.pen) or bool(called & {seat.name.casefold(), seat.pen.casefold()})
        return seat if halves and not whole else Seat(entry, entry)

    # A photo may show one pen only, and its saved sheet has to read back.
    seats = tuple(map(seat_of, record.players(2 if ordered else 1, MOST_PLAYERS)))
    refuse_twins(seats, line)
    return seats


def _is_ordered(line: Line | None) -> bool:
    if line and line.text.lower().strip("\"'.") not in ("unknown", "known"):
        message = f'{quoted(line.text)} is not an order; a finished sheet has "order: unknown"'
        raise Unreadable("bad-order", message, line.number)
    return not line or "unknown" not in line.text.lower()


def _read_map(line: Line | None) -> Transform | None:
    if not line:
        return None
    if not (match := _MAP.fullmatch(" ".join(line.text.split()))):
        message = 'a "photo map:" line stays as the referee saved it, or is left out'
        raise Unreadable("bad-value", message, line.number)
    return Transform((int(match[1]), int(match[2])), tuple(map(float, match[3].split())))


def _read_paper(line: Line | None) -> tuple[tuple[float, float] | None, float]:
    """The paper's width and height, and how far its edge may be off."""
    if not line:
        return PAPERS["a4"], 0.0
    words = " ".join(line.text.lower().replace(",", " ").strip("\"'.").split())
    match = _PAPER.fullmatch(re.sub(r"^u\.?s\.?[ -]?", "", words))
    least, most = PAPER_SIDES
    if not match or not all(least <= float(side) <= most for side in match.group(3, 4) if side):
        message = (
            f"{quoted(line.text)} is not a paper; write a4, letter, a4 landscape, "
            f"or a size from {least} to {most} mm a side, as in 297 x 420"
        )
        raise Unreadable("bad-paper", message, line.number)
    name, way, width, height, error = match.groups()
    paper = PAPERS[name] if name else (float(width), float(height)) if width else None
    if paper and way == "landscape":
        paper = (paper[1], paper[0])
    return paper, read_error(error or "0", line.number)


def _write_paper(sheet: Sheet) -> str:
    names: dict[tuple[float, float] | None, str] = {None: "unknown"}
    for name, (width, height) in PAPERS.items():
        names |= {(width, height): name, (height, width): f"{name} landscape"}
    text = names.get(sheet.paper) or " x ".join(map(write_mm, sheet.paper or ()))
    return f"{text} {write_error(sheet.edge_error)}" if sheet.edge_error else text
