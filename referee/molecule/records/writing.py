"""A sheet as a record that reads back the same."""

from collections.abc import Iterable, Iterator, Mapping

from referee.molecule.doubts import about_atom
from referee.molecule.judgement import Judgement
from referee.molecule.records.doubts import one_line, write_atom_doubts, write_sheet_doubt
from referee.molecule.records.lengths import LARGEST_ERROR, write_mm
from referee.molecule.sheet import PAPERS, Atom, Pass, Sheet


def write_sheet(sheet: Sheet, headers: Iterable[tuple[str, str]], remarks: Mapping[int, str]) -> str:
    """A record that reads back as this sheet. A remark is a comment on the atom of that number."""
    seats = (f"{player}={sheet.pens[player]}" if player in sheet.pens else player for player in sheet.players)
    lines = ["game: molecule", f"players: {', '.join(seats)}", f"paper: {_paper_text(sheet)}"]
    lines += [] if sheet.ordered else ["order: unknown"]
    lines += [f"{key}: {' '.join(text.splitlines())}" for key, text in headers]
    lines += [f"// {one_line(note)}" for note in sheet.notes]
    if sheet.doubts or any(atom.doubts for atom in sheet.atoms):
        lines.append('// Each "?" is a doubt. Check the paper, correct the line, and delete from the "?" on.')
    lines += (f"? {write_sheet_doubt(doubt)}" for doubt in sheet.doubts)
    return "\n".join([*lines, *_turn_lines(sheet, remarks), ""])


def remarks_on(judgement: Judgement) -> dict[int, str]:
    """What is worked out again whenever the record is judged, so it is only a comment."""
    remarks = {number: "blocker" for number, points in judgement.support.points.items() if not points}
    for atom in judgement.sheet.atoms:
        if atom.id in judgement.doubts:
            remarks[atom.id] = one_line(about_atom(atom, judgement.doubts[atom.id]))
    return remarks | {number: f"foul: {code}" for number, code in judgement.fouls.items()}


def _turn_lines(sheet: Sheet, remarks: Mapping[int, str]) -> Iterator[str]:
    number = 0
    for turn in sheet.turns():
        if isinstance(turn, Pass):
            yield f"{turn.player}: pass"
            continue
        yield from (f"{'dropped':48} // atom {gone}" for gone in range(number + 1, turn.id))
        number = turn.id
        remark = f"; {remarks[number]}" if number in remarks else ""
        yield f"{_atom_text(turn, sheet.placed):48} // atom {number}{remark}"


def _atom_text(atom: Atom, placed: bool) -> str:
    parts = [
        f"{atom.player}: {atom.value}",
        atom.on is not None and f"on {atom.on}",
        placed and f"at {write_mm(atom.x)},{write_mm(atom.y)} size {write_mm(atom.diameter)}",
        atom.error and f"within {write_mm(min(atom.error, LARGEST_ERROR))}",
        atom.shape and f"shape {atom.shape}",
        atom.style is not None and f"style {atom.style}",
        atom.checked and "checked",
        atom.doubts and f"? {write_atom_doubts(atom.doubts, str)}",
    ]
    return " ".join(part for part in parts if isinstance(part, str) and part)


def _paper_text(sheet: Sheet) -> str:
    names: dict[tuple[float, float] | None, str] = {None: "unknown"}
    for name, (width, height) in PAPERS.items():
        names |= {(width, height): name, (height, width): f"{name} landscape"}
    text = names.get(sheet.paper) or " x ".join(map(write_mm, sheet.paper or ()))
    return f"{text} within {write_mm(min(sheet.edge_error, LARGEST_ERROR))}" if sheet.edge_error else text
