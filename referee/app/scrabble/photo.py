"""A photo of a board: its reading, the questions about it, and the verdict on every line."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.app import store
from referee.app.scrabble.formulas import load_rules
from referee.chem import ATOMIC_NUMBERS
from referee.core.grid import write_grid
from referee.core.house import HouseFiles
from referee.core.record import write_header
from referee.core.verdict import Note, Status, Unreadable, Verdict
from referee.core.words import counted, listing, quoted
from referee.scrabble.notation.board import STYLE, board_notes
from referee.scrabble.rules import board as boards
from referee.scrabble.rules.board import ROWS, square_name
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.tiles import BLANK
from referee.scrabble.sighting import HIDDEN, SQUARES, SeenLine, Sighting

if TYPE_CHECKING:
    from referee.vision.pictures.decoding import Picture, PictureFile

READ_DETAILS: dict[str, Any] = {"board": [], "corners": [], "lines": [], "questions": [], "page": None}

_RETAKE = "Take it again from above, with all four corners in the picture"
_FLAWS = {
    "cut-off": f"Part of the board is cut off. {_RETAKE}.",
    "too-small": "The board is too small in this photo. Take it again from closer, and more from above.",
    "blurred": "Too many squares are unclear. Take it again in more light, and hold the phone still.",
    "way-up": "The tiles face several ways, so the board may be read turned. Turn them all one way.",
    "two-boards": "The photo shows two boards, and only one was read. Take it again with one board in view.",
}
_MOST_CHOICES = 8


class Question(NamedTuple):
    code: str
    text: str
    squares: tuple[str, ...] = ()
    """None for a doubt about the whole photo."""
    choices: tuple[str, ...] = ()
    """The likeliest answers, as cells."""


@dataclass(frozen=True)
class BoardReading:
    """What a photo shows, with what people have answered. It holds no pixels."""

    seen: Mapping[int, tuple[str, ...]]
    """By square: a clear cell alone, or else those that are likely."""
    flaws: Mapping[str, Sequence[int]]
    """By code, the squares that it touches."""
    corners: list[list[int]]
    answers: Mapping[int, str] = field(default_factory=dict)

    def answered(self, answers: Mapping[str, str]) -> "BoardReading":
        """As in `{"K1": "Mg*", "H9": "."}`. Any square can be corrected so."""
        given = {square_of(name): _cell(text) for name, text in answers.items()}
        return replace(self, answers={**self.answers, **given})

    def options(self, square: int) -> tuple[str, ...]:
        return (self.answers[square],) if square in self.answers else self.seen[square]

    def sighting(self, rules: Rules, fill_blanks: bool = True) -> Sighting:
        return Sighting({at: self.options(at) for at in SQUARES}, rules, fill_blanks)

    def questions(self, sighting: Sighting) -> list[Question]:
        """A doubt about the whole photo ends when each square that it touches has been answered."""
        flaws = [code for code, squares in self.flaws.items() if set(squares) - self.answers.keys()]
        questions = [Question(code, _FLAWS[code]) for code in flaws]
        if hidden := tuple(square_name(at) for at in sighting.open if sighting.cells[at] == HIDDEN):
            where = (
                listing(hidden) if len(hidden) <= _MOST_CHOICES else f"{len(hidden)} squares from {hidden[0]}"
            )
            questions.append(Question("covered", f"What lies on {where}? It cannot be seen.", hidden, (".",)))
        return questions + [_ask(sighting, at) for at in sighting.open if sighting.cells[at] != HIDDEN]


def open_photo(content: Path | bytes) -> "PictureFile":
    from referee.vision.pictures.decoding import PictureFile  # OpenCV takes longer than a hundred records

    return PictureFile.read(content) if isinstance(content, Path) else PictureFile(content)


def look_at(picture: "Picture") -> BoardReading:
    from referee.vision.scrabble.photo import read_board

    if photo := read_board(picture):
        seen = {
            at: tuple(one.label for one in likely) for at, likely in zip(SQUARES, photo.guesses, strict=True)
        }
        flaws = {str(flaw.code): [SQUARES[index] for index in flaw.squares] for flaw in photo.flaws}
        return BoardReading(seen, flaws, photo.corners)
    from referee.vision.molecule.photo import shows_sheet

    if shows_sheet(picture):
        raise Unreadable("molecule-photo", "this looks like a sheet of Molecule, not a Scrabble board")
    message = f"no Scrabble board with the classic premium squares was found. {_RETAKE}"
    raise Unreadable("no-board", message)


def read_photo(content: Path | bytes) -> BoardReading:
    file = open_photo(content)
    if file.pages > 1:
        raise Unreadable("one-board", f"the file has {file.pages} pages; give a photo of one board")
    return look_at(file.open())


def close_up(content: bytes, reading: BoardReading) -> bytes:
    """A JPEG of the 15 × 15 squares from above."""
    from referee.app.scrabble.picture import straightened

    return straightened(open_photo(content).open(), reading.corners)


def read_with_close_up(content: bytes) -> tuple[BoardReading, bytes]:
    """All that a page needs of a photo, so that the photo itself need not be kept."""
    reading = read_photo(content)
    return reading, close_up(content, reading)


def square_of(name: str) -> int:
    if not (found := boards.SQUARES.get(name.strip().upper())):
        raise Unreadable(
            "bad-correction", f"{quoted(name)} is no square; they run from A1 to O15, with commas between"
        )
    return found[0]


def _cell(text: str) -> str:
    cell = text.strip().capitalize()
    if not (cell.removesuffix(BLANK) in ATOMIC_NUMBERS or re.fullmatch(r"[A-Z.*]", cell)):
        message = f'{quoted(text)} is no tile; write a symbol such as Cl, O* for a blank, or "." for no tile'
        raise Unreadable("bad-correction", message)
    return cell


def _ask(sighting: Sighting, square: int) -> Question:
    name = square_name(square)
    if square in sighting.unclear:
        choices = tuple(cell for cell in sighting.options[square] if cell != HIDDEN)
        words = listing(({".": "nothing", BLANK: "a blank"}.get(cell, cell) for cell in choices), "or")
        return Question("unclear", f"What lies on {name}? It may be {words}.", (name,), choices)
    fitting = sighting.elements.get(square, [])
    named = [cell.removesuffix(BLANK) for cell in fitting[:_MOST_CHOICES]]
    named += ["another"] * (len(fitting) > _MOST_CHOICES)
    text = f"Which element is the blank on {name}?"
    text += f" It may be {listing(named, 'or')}." if named[1:] else ""
    return Question("blank", text, (name,), tuple(fitting[:_MOST_CHOICES]))


def judge(reading: BoardReading, rules: Rules) -> Verdict:
    sighting = reading.sighting(rules)
    questions, lines = reading.questions(sighting), sighting.lines()
    if any(not question.squares for question in questions):
        # A photo that is poor as a whole proves no foul.
        lines = [line._replace(fault=None) for line in lines]
    faults = tuple(filter(None, (line.located() for line in lines)))
    valid = sum(bool(line.compound) for line in lines)
    if faults:
        verb = "are" if faults[1:] else "is"
        summary = f"{len(faults)} of the board's {counted(len(lines), 'line')} {verb} not valid."
    elif questions:
        summary = f"The photo leaves {counted(len(questions), 'question')} open."
        summary += f" Valid so far: {valid} of {counted(len(lines), 'line')}." if lines else ""
    else:
        summary = (
            f"Every line on the board is a valid formula, {valid} in all."
            if lines
            else "The board has no formula."
        )
    status = Status.INVALID if faults else Status.UNSURE if questions else Status.VALID
    verdict = Verdict(status, summary, faults, tuple(_notes(sighting, lines)), game="scrabble")
    return with_reading(verdict, reading, sighting, lines=[_line_details(line) for line in lines])


def _line_details(line: SeenLine) -> dict[str, Any]:
    return {
        "squares": [square_name(at) for at in line.squares],
        "formula": line.formula,
        "name": line.compound.name if line.compound else None,
        "valid": True if line.compound else False if line.fault else None,
        "reason": line.fault.message if line.fault else None,
    }


def _notes(sighting: Sighting, lines: list[SeenLine]) -> Iterator[Note]:
    board, in_lines = sighting.board(), {at for line in lines for at in line.squares}
    if lone := [square_name(at) for at in SQUARES if board[at] and at not in in_lines]:
        yield Note("lone-tiles", f"No other tile touches {listing(lone, 'or')}.", squares=lone)
    if not sighting.unclear and all(sighting.cells[at] == BLANK for at in sighting.nameless):
        yield from (note for note in board_notes(board, sighting.rules, ()) if note.code == "spare-tiles")


def with_reading(verdict: Verdict, reading: BoardReading, sighting: Sighting, **more: Any) -> Verdict:
    questions = reading.questions(sighting)
    details = {
        **READ_DETAILS,
        **verdict.details,
        "board": sighting.rows(),
        "corners": reading.corners,
        **more,
    }
    details["questions"] = [
        {**one._asdict(), "squares": list(one.squares), "choices": list(one.choices)} for one in questions
    ]
    notes = list(verdict.notes)
    if taken := [at for at in SQUARES if reading.options(at)[0] != sighting.cells[at]]:
        named = listing(f"{square_name(at)} is {sighting.cells[at]}" for at in taken)
        notes.append(
            Note(
                "only-fit",
                f"Going by the only reading that fits, {named}.",
                squares=list(map(square_name, taken)),
            )
        )
    notes += [Note("question", question.text) for question in questions]
    return replace(verdict, details=details, notes=tuple(notes))


def save(reading: BoardReading, rules: Rules, path: Path, house: Path | None, replace: bool = False) -> None:
    """As a position. What is in doubt is marked, so that the file cannot be used until that is put right."""
    sighting = reading.sighting(rules)
    cells = sighting.cells | dict.fromkeys(sighting.unclear, HIDDEN)
    named = house and HouseFiles(path.parent).name_of(house)
    header = write_header(
        "scrabble", (), mode=", ".join(rules.modes), rules=named, edition=rules.reference.edition
    )
    remarks = [f"// {question.text}" for question in reading.questions(sighting)]
    rows = map("".join, write_grid([[cells[at] for at in row] for row in ROWS], STYLE))
    store.create(path, header + "".join(f"{line}\n" for line in (*remarks, "board:", *rows)), replace=replace)


def judge_page(source: str, page: int, annotate: bool) -> tuple[Verdict, bytes | None]:
    """For an archive: under the usual rules, with a JPEG if one is wanted and the board needs a look."""
    file = open_photo(Path(source))
    verdict = judge(look_at(picture := file.open(page)), load_rules())
    verdict = verdict.of(source, {**verdict.details, "page": page if file.pages > 1 else None})
    needs_a_look = annotate and verdict.status != Status.VALID
    return verdict, annotated(picture, verdict, ".jpg") if needs_a_look else None


def annotated(picture: "Picture", verdict: Verdict, suffix: str) -> bytes:
    """The content of a picture file, with the verdict drawn on the board."""
    from referee.app.scrabble.picture import annotate

    return annotate(picture, verdict, suffix)
