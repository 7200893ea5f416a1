"""A text as lines that keep their place in the file, and the tidying that every game needs."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from referee.core import limits
from referee.core.tables import separator_of, split_row
from referee.core.text import plain
from referee.core.verdict import Unreadable

# No name that is read from a file holds a colon, so a tidying step can mark lines with these.
GRID_ROW = ":row"
"""A row of a board, with spaces between its cells."""
TITLE = ":title"
"""Words that should be no part of the game. The grammar checks that they are not."""

# "12." or "12)" before a turn. Other forms count only before a name and its colon,
# because a number alone may be a player or a row's label.
_TURN_NUMBER = re.compile(
    r"\(?[0-9]{1,4}[.)](?:\s*(?=\w)|\s+(?=[^\s:][^:]*:))"
    r"|(?:#|(?i:turn|move)\s+)?[0-9]{1,4}(?:[.:]|\s+-)?\s+(?=[^\W\d][^:]*:)"
)
# A typed line has a space after each comma, but for one inside a number.
_BETWEEN_CELLS = re.compile(r'^"|\t|:[,;]|(?<![0-9])[,;]\S|[,;][^\s0-9]')
_ENDS = frozenset({"end", "the end", "end of game", "end of the game", "game over"})
_PADDING = " \t,;"
# One colon, and a space after each comma: nearly every line of an archive, and no spreadsheet's row.
_TYPED = re.compile(r"\w+: [\w.]++(?:,? [\w.]++)*+")


class Line(NamedTuple):
    number: int
    """From 1. It is 0 for text that stands in no file, such as a typed move or an option."""
    name: str | None
    """What stands before the colon: a key or a player."""
    text: str
    """What follows the colon, or the whole line, without a turn's number or a comment."""
    typed: str = ""
    """The line as it stands, with its comment and the outer tabs that may be a board's blank cells."""

    @property
    def whole(self) -> str:
        """The line without its comment."""
        return self.typed.partition("//")[0].strip()

    @property
    def key(self) -> str:
        return (self.name or "").casefold()


_new_line: Callable[[tuple[int, str | None, str, str]], Line] = partial(tuple.__new__, Line)
"""In half the time of `Line(...)`."""


def read_lines(text: str) -> list[Line]:
    """All but the empty lines, the comments, and the code fences that come with a paste from a chat."""
    lines = []
    for number, typed in enumerate(plain(text).split("\n"), 1):
        line = parse_line(typed, number)
        if line.name is not None or (line.text and not line.text.startswith("```")) or "\t" in typed:
            lines.append(line)
    return lines


def parse_line(typed: str, number: int = 0) -> Line:
    if len(typed) > limits.LINE_LENGTH:
        message = f"the line is longer than the limit of {limits.LINE_LENGTH:,} characters"
        raise Unreadable("too-large", message, number)
    whole = (typed.partition("//")[0] if "//" in typed else typed).strip()
    name, colon, text = whole.partition(":")
    if not name.isalpha():
        if numbered := _TURN_NUMBER.match(whole):
            whole = whole[numbered.end() :]
        name, colon, text = whole.partition(":")
        name = " ".join(name.split())
    return _new_line((number, name, text.strip(), typed) if colon else (number, None, whole, typed))


def is_end(text: str) -> bool:
    return text.lower().strip(" \t.,;!\"'") in _ENDS


def unpack_row(line: Line, keys: Collection[str], remarks: Collection[str]) -> list[Line]:
    """The plain lines that a spreadsheet's row stands for. Any other line comes back as it is.

    `"a1 fire",,` is a turn, and `Date:,6 May,Mode:,ion,` is two settings. A key in `remarks` takes free text,
    so a further cell in its row is marked as a title as well.
    """
    if _TYPED.fullmatch(line.typed) or (line.key == "note" and line.text[:1] not in ",;"):
        return [line]
    whole = line.whole
    if not whole.strip(_PADDING + '"|'):
        return [] if line.name is None and not line.text.strip(_PADDING + '"|') else [line]
    cells = split_row(whole, separator_of(re.sub('"[^"]*"', "", whole)))
    filled = [cell for cell in cells if cell]
    if not filled or _setting_in(filled[0], keys) is None:
        alone = len(filled) == 1 and (len(cells) > 1 or whole[0] == whole[-1] == '"')
        return [parse_line(filled[0], line.number)] if alone else [line]
    settings: list[tuple[str, list[str]]] = []
    for cell in filled:
        # Without its colon, a key's word may be a value, as in "Event,Round" or "players: Ada, Date".
        bare_key = not settings or (settings[-1][1] and ":" not in filled[0] and cell != filled[-1])
        if (setting := _setting_in(cell, keys)) and (":" in cell or bare_key):
            settings.append((setting[0], [setting[1]] if setting[1] else []))
        else:
            settings[-1][1].append(cell)
    if len(settings) == 1 and len(filled) == len(cells) and not _BETWEEN_CELLS.search(whole):
        return [line]
    lines = []
    for key, values in settings:
        text = ", ".join(values)
        lines += [Line(line.number, key, text, f"{key}: {text}")] if text or key == "board" else []
        lines += [Line(line.number, TITLE, cell, cell) for cell in values[1:] if key in remarks]
    return lines


def _setting_in(cell: str, keys: Collection[str]) -> tuple[str, str] | None:
    """The key and the value of a cell such as `Mode`, `Mode:` or `mode: ion`."""
    key, _, value = cell.partition(":")
    return (key.strip().casefold(), value.strip()) if key.strip().casefold() in keys else None
