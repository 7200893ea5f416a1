"""A board as text: as people type it, as a spreadsheet saves it, and as the referee prints it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import NamedTuple

from referee.core import limits
from referee.core.lines import GRID_ROW, Line, parse_line
from referee.core.tables import SEPARATORS, separator_of
from referee.core.verdict import Fault, Note, Unreadable
from referee.core.words import counted, quoted

_PLAIN = str.maketrans(dict.fromkeys("│┃║", "|") | {'"': None, "'": None})
_WORDS = re.compile(r"[^\s,;|]+")
_LABEL = re.compile(r"([0-9]{1,3})[.:)]?")
_RULE = re.compile(r"---|===|[+─-╿]")
_FRAME = re.compile(r"[-=_:+─-╿|]+")


@dataclass(frozen=True)
class GridStyle:
    """What one game's cells are."""

    cells: Mapping[str, str]
    """Each cell by its spellings in lower case. A spreadsheet's blank is a cell only if "" is among them."""
    split: Callable[[str], Sequence[str]]
    """The cells in a word that is no cell, such as `..F1#`, or else the word alone."""
    empty_advice: str
    """How to write a cell with nothing in it."""
    advice: Callable[[str], str]
    """What to write in place of a word that is no cell."""
    side: int | None = None
    """The number of rows and of columns, if that is fixed."""
    noun: str = "cell"
    letters: str = ascii_lowercase
    """The labels of the columns."""
    code: str | None = None
    """The code of every fault, for a game that does not tell them apart."""


class Row(NamedTuple):
    line: Line
    labels: tuple[int, ...]
    words: Sequence[str]
    """As they were typed, between the labels."""
    known: int
    """How many of the words are cells."""


def read_row(line: Line, style: GridStyle) -> Row:
    words = _fields_with_blanks(_text(line), style) or [
        cell
        for word in _WORDS.findall(_text(line))
        for cell in ((word,) if word.lower() in style.cells else style.split(word))
    ]
    if _is_heading(words):
        return Row(line, (), words, 0)
    first = _LABEL.fullmatch(words[0]) if words else None
    # Where the size is fixed, a number in the last column is a slip unless it repeats the first.
    last = _LABEL.fullmatch(words[-1]) if words[1:] and (not style.side or words[-1] == words[0]) else None
    words = words[bool(first) : len(words) - bool(last)]
    labels = tuple(int(label[1]) for label in (first, last) if label)
    return Row(line, labels, words, sum(word.lower() in style.cells for word in words))


def is_row(line: Line, style: GridStyle) -> bool:
    """Whether the line could hardly be anything but a row, even with a slip in it."""
    if _has_name(line):
        return False
    _, _, words, known = read_row(line, style)
    blanks = words.count("")
    mostly_cells = 2 * (known - blanks) >= len(words) - blanks and 2 * known > len(words)
    return mostly_cells and known > (style.side or 2) / 2


def is_border(line: Line, style: GridStyle) -> bool:
    """A rule, or separators that hold no cells. Dashes with spaces between them may be meant as cells."""
    text = _text(line)
    if _RULE.search(text):
        return bool(_FRAME.fullmatch("|".join(part.strip(" ") for part in text.strip().split("|"))))
    return not _WORDS.search(text) and not _fields_with_blanks(text, style)


def mark_grid(
    lines: Sequence[Line],
    style: GridStyle,
    notes: list[Note],
    may_be_row: Callable[[Line], bool] | None = None,
) -> list[Line]:
    """The lines, with the board as `GRID_ROW`s of plain cells and without its labels and frame.

    The board runs from the first row below `game:` to the last. A game whose rows can be too short to
    be unmistakable says which lines `may_be_row`.
    """
    lines = [part for line in lines for part in _without_board_key(line, style)]
    top = next((at + 1 for at, line in enumerate(lines) if line.key == "game"), 0)
    test = may_be_row or (lambda line: is_row(line, style))
    found = [at for at in range(top, len(lines)) if test(lines[at]) and not is_border(lines[at], style)]
    if not found:
        return lines

    def is_margin(line: Line) -> bool:
        return is_border(line, style) or _is_heading(read_row(line, style).words)

    start, end = found[0], found[-1] + 1
    while start > top and is_margin(lines[start - 1]):
        start -= 1
    while end < len(lines) and is_margin(lines[end]):
        end += 1
    settings = [line for line in lines[start:end] if _has_name(line) and not is_border(line, style)]
    rows = _read_grid([line for line in lines[start:end] if line not in settings], style, notes)
    return [*lines[:start], *settings, *rows, *lines[end:]]


def blank_fault(what: str, style: GridStyle, line: int) -> Unreadable:
    """The refusal of a blank `cell`, `row` or `column`, in a game where a blank could mean two things."""
    delete = "" if what == "cell" else f", or delete the {what} if it is no part of the board"
    return Unreadable("blank-cell", f"a {what} is blank; {style.empty_advice}{delete}", line)


def write_grid(rows: Sequence[Sequence[str]], style: GridStyle) -> list[list[str]]:
    """The labelled lines in parts, a label and then one for each cell, so that a door can colour them.

    A cell has room for three characters, or for two in brackets.
    """
    heading = ["   ", *(f" {letter}  " for letter in style.letters[: len(rows[0])])]
    body = (
        [f"{number:2} ", *(f"{cell:4}" if cell[0] in "[(" else f" {cell:3}" for cell in cells)]
        for number, cells in enumerate(rows, 1)
    )
    return [[*parts[:-1], parts[-1].rstrip()] for parts in (heading, *body)]


def _text(line: Line) -> str:
    """With its outer tabs, which may be blank cells."""
    return line.typed.partition("//")[0].translate(_PLAIN).strip(" \r")


def _has_name(line: Line) -> bool:
    return line.name is not None and not line.name.translate(_PLAIN).strip(" |").isdecimal()


def _without_board_key(line: Line, style: GridStyle) -> list[Line]:
    """The first row may stand on the `board:` line."""
    if line.key != "board" or not read_row(row := parse_line(line.text, line.number), style).known:
        return [line]
    return [parse_line("board:", line.number), row]


def _is_heading(words: Sequence[str]) -> bool:
    """Column labels, right or wrong."""
    if not words:
        return False
    letters = all(len(word) == 1 and word.isalpha() for word in words)
    return (letters and "a" in (words[0].lower(), words[-1].lower())) or (
        words[0] == "1" and all(word.isdecimal() for word in words)
    )


def _fields(text: str, separator: str) -> list[str]:
    framed = separator == "|" and text.startswith("|") and text.endswith("|")
    return [field.strip() for field in (text[1:-1] if framed else text).split(separator)]


def _fields_with_blanks(text: str, style: GridStyle) -> list[str]:
    """A row that leaves its empty cells blank has to be counted by its separators."""
    if not (side := style.side) or "" not in style.cells:
        return []
    fields = _fields(text, separator_of(text))
    has_label = bool(_LABEL.fullmatch(fields[0]))
    if len(fields) < side or sum(map(bool, fields[has_label:])) >= side or any(" " in f for f in fields):
        return []
    # Spare blanks could be at either end, unless a label shows where the row starts.
    if has_label:
        return fields if any(fields[side + 1 :]) else fields[: side + 1]
    return fields[1:] if len(fields) > side and not fields[0] else fields


def _read_grid(lines: Sequence[Line], style: GridStyle, notes: list[Note]) -> list[Line]:
    rows: list[Row] = []
    headings: list[Row] = []
    for row in (read_row(line, style) for line in lines if not is_border(line, style)):
        if _is_heading(row.words) and not row.labels:
            headings.append(row)
        elif rows and headings and (second := headings[-1].line.number) > rows[0].line.number:
            raise Unreadable(style.code or "two-boards", "a second board starts here; keep only one", second)
        else:
            rows.append(row)
    if not rows:
        raise Unreadable(style.code or "no-board", "the board has no rows", lines[0].number)
    if "" not in style.cells:
        _refuse_blanks(rows, lines, style, notes, has_heading=bool(headings))
    elif len(written := [row for row in rows if row.labels or any(row.words)]) == style.side:
        rows = written  # the others are a spreadsheet's spacing
    if faults := list(_faults(rows, headings, style)):
        raise Unreadable.of_faults(fault._replace(code=style.code or fault.code) for fault in faults)
    return [
        row.line._replace(name=GRID_ROW, text=" ".join(style.cells[word.lower()] for word in row.words))
        for row in rows
    ]


def _faults(rows: Sequence[Row], headings: Sequence[Row], style: GridStyle) -> Iterator[Fault]:
    """Labels are checked, because other labels would mean other moves."""
    most = limits.BOARD_SIDE
    widths = [len(row.words) for row in rows[:most]]
    width = style.side or max(widths, key=widths.count)
    for number, (line, labels, words, known) in enumerate(rows[: style.side], 1):
        if not style.side and max(number, len(words)) > most:
            message = f"the board is larger than the limit of {most}×{most} {style.noun}s"
            yield Fault("too-large", message, line.number)
            return
        if number == 1 and known == len(words) - 1 > 0 and words[0] in ("a", "A"):
            message = f"this row starts with a letter, but rows have numbers; {style.advice(words[0])}"
            yield Fault("bad-label", message, line.number)
            return
        if odd := [word for word in words if word.lower() not in style.cells]:
            message = f"{quoted(odd[0])} is not a {style.noun}; {style.advice(odd[0])}"
            yield Fault("unknown-cell", message, line.number)
        elif known != width:
            model = rows[0 if style.side else widths.index(width)].line.number
            right = f"not {width}" if style.side else f"but the row on line {model} has {width}"
            message = f"this row has {counted(known, style.noun)}, {right}; {style.empty_advice}"
            yield Fault("ragged-row", message, line.number)
        elif wrong := [label for label in labels if label != number]:
            message = f"row {number} is labelled {wrong[0]}; rows are counted from the top, starting at 1"
            yield Fault("bad-label", message, line.number)
            return  # the rows below are out by as much
    if style.side and len(rows) != style.side:
        message = f"the board has {counted(len(rows), 'row')}, not {style.side}"
        yield Fault("bad-board", message, min(row.line.number for row in (*headings, *rows)))
    letters = " ".join(style.letters[:width])
    for heading in headings:
        if " ".join(heading.words).lower() not in (letters.lower(), " ".join(map(str, range(1, width + 1)))):
            message = f'the rows have {counted(width, style.noun)}, so the column labels must be "{letters}"'
            yield Fault("bad-label", message, heading.line.number)


def _refuse_blanks(
    rows: Sequence[Row], lines: Sequence[Line], style: GridStyle, notes: list[Note], *, has_heading: bool
) -> None:
    """Labels show where the board starts and ends. A blank row just below it gets only a note."""
    texts = [_text(row.line) for row in rows]
    one_column = all(len(row.words) == 1 for row in rows)
    between = "".join(text.strip("\t " if one_column else f"{SEPARATORS} ") for text in texts)
    if (separator := separator_of(between)) not in between:
        return
    if separator == "\t":
        texts = _without_tab_padding(texts, any("." in row.words for row in rows))
    table = [_fields(text, separator) for text in texts]
    numbered = all(row.labels for row in rows)
    left, right = (not any(fields[end] for fields in table) for end in (0, -1))
    for row, fields in zip(rows, table, strict=True):
        filled = [at for at, field in enumerate(fields) if field]
        if not all(fields[filled[0] if left or numbered else 0 : filled[-1]]):
            raise blank_fault("cell", style, row.line.number)
    if not has_heading and separator != "|" and (right or (left and not numbered)):
        raise blank_fault("column", style, rows[0].line.number)
    first, last = rows[0].line.number, rows[-1].line.number
    for line in () if numbered else lines:
        is_blank = separator in _text(line) and not _WORDS.search(line.typed.translate(_PLAIN))
        if is_blank and first - 1 <= line.number < last:
            raise blank_fault("row", style, line.number)
        if is_blank and line.number == last + 1:
            text = f"Line {line.number} is a blank row, and was taken to be no part of the board."
            notes.append(Note("blank-row", text, line=line.number))


def _without_tab_padding(texts: Sequence[str], dotted: bool) -> list[str]:
    """Doubled tabs only line a board up if they are doubled throughout, and its empty cells are `dotted`."""
    if len(texts) > 1 and not any(re.search(r"[^\w\s](?!\t\t|\t?$)|\w\t\t", text) for text in texts):
        # Where spaces have become tabs, just the narrow cells have a second one.
        texts = [re.sub(r"([^\w\s])\t", r"\1", text) for text in texts]
    runs = (run.count("\t") for text in texts for run in re.findall(r"\t[\t ]*", text.strip()))
    padding = min(runs, default=1) if dotted else 1
    return [re.sub(f"(?:\t *){{{padding}}}", "\t", text) for text in texts]
