"""A scorepad kept in a spreadsheet: a header, then a row for each turn, with commas, semicolons or tabs.

Each row is rewritten as the line of a record that says the same, and keeps its number.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.core.retired.record import (
    FREE_TEXT,
    KEYS,
    Line,
    Record,
    is_end,
    parse_line,
    parse_record,
    split_list,
)
from referee.core.retired.title import as_setting
from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted
from referee.scrabble.records.names import names_in

_HEADINGS = {
    "player": "player|players|player name|name|who|team",
    "square": "squares?|start|start(?:ing)? square|position|pos|coordinates?|where|cell|location",
    "direction": "direction|dir",
    "formula": "formula|formulas|formulae|compound|molecule|word|play|move",
    "score": "score|scores|points|pts|turn score",
    "total": "total|totals|running total|total score|cumulative|sum",
    "rack": "rack",
    "time": "time|seconds",
    "remark": "notes?|comments?|remarks?",
    "number": "turn|round|no|nr|number|",
}
_SETTINGS = KEYS | {*FREE_TEXT, "moves", "scores"}
_DIRECTIONS = {
    "a": "across",
    "h": "across",
    "horizontal": "across",
    "d": "down",
    "v": "down",
    "vertical": "down",
}
_MOST_TITLE_LINES = 30


class Columns(NamedTuple):
    line: int
    separator: str
    places: dict[str, int]
    """By the keys of `_HEADINGS`."""
    unread: list[str]
    """Headings that mean nothing here."""
    width: int

    def row(self, cells: Mapping[str, str]) -> str:
        """A new row. What has no column of its own follows the formula."""
        row = [""] * self.width
        spare = {"square": "{}", "formula": "{}", "score": "+{}", "remark": " // {}"}
        rest = []
        for key, text in cells.items():
            if key in self.places and key != "formula":
                row[self.places[key]] = text
            elif text:
                rest.append(spare.get(key, f"{key} {{}}").format(text))
        row[self.places["formula"]] = " ".join(rest)
        out = io.StringIO()
        csv.writer(out, delimiter=self.separator, lineterminator="").writerow(row)
        return out.getvalue()


def find_columns(lines: Sequence[str]) -> Columns | None:
    for number, text in enumerate(lines[:_MOST_TITLE_LINES], 1):
        separator = max(",;\t|", key=text.count)
        if separator in text and (columns := _columns(number, separator, _cells(text, separator))):
            return columns
    return None


def is_heading(text: str) -> bool:
    """Whether a line is a header with only spaces between its words, as in a typed scorepad."""
    columns = _columns(0, " ", text.split())
    return columns is not None and not columns.unread


def _columns(number: int, separator: str, cells: Sequence[str]) -> Columns | None:
    places: dict[str, int] = {}
    unread, words = [], [" ".join(re.findall("[a-z]+", cell.lower().partition("(")[0])) for cell in cells]
    # "Move" numbers the turns if another column holds the formula.
    for place in sorted(range(len(cells)), key=lambda place: words[place] in ("move", "play", "name")):
        key = next((key for key, names in _HEADINGS.items() if re.fullmatch(names, words[place])), None)
        if key and key not in places and (cells[place] or key != "number"):
            places[key] = place
        elif cells[place] and key != "number":
            unread.append(cells[place])
    if not places.keys() >= {"player", "formula"}:
        return None
    # "Name, formula, points" heads a list of compounds, and "player, move" the moves of any game.
    loosely = words[places["player"]] == "name" or words[places["formula"]] in ("move", "play")
    if loosely and not places.keys() & {"square", "total"}:
        return None
    return Columns(number, separator, places, unread, len(cells))


def as_record(lines: Sequence[str], columns: Columns) -> tuple[Record, list[str]]:
    """The record, and notes on what was passed over."""
    rows = _joined(lines, columns.separator)
    texts, notes = [], []
    names: dict[str, str] = {}
    if columns.unread:
        notes.append(f"No use was made of the columns headed {listing(map(quoted, columns.unread))}.")
    players = [name.casefold() for cells in rows for name in _players_in(cells)]
    last_turn = max((number for number, cells in enumerate(rows, 1) if _turn(cells, columns)), default=0)
    unplayed = []
    for number, (line, cells) in enumerate(zip(lines, rows, strict=True), 1):
        filled = [cell for cell in cells if cell]
        name = (
            " ".join(cells[columns.places["player"]].split()) if len(cells) > columns.places["player"] else ""
        )
        turn = _turn(cells, columns) if number > columns.line else ""
        if not filled or filled[0].startswith("//") or cells == rows[columns.line - 1]:
            texts.append("")
        elif turn and any(map(is_end, cells[columns.places["formula"] :][:1])):
            texts.append("end")
        elif not (turn and _is_player(name, players)) and (
            setting := _setting(filled, number < columns.line)
        ):
            texts.append(setting)
        elif number < columns.line:
            texts.append(" ".join(filled) if _is_turn(_turn(cells, columns)) else "")
        elif not turn and filled[0].lower().rstrip("s:") in ("total", "sum", "final score"):
            texts.append("")
            notes.append(f'Line {number} is no turn and was not checked; a line "result: ..." would be.')
        elif _is_unplayed(cells, columns) and number < last_turn and name.isalpha():
            texts.append(f"{name}:")
        elif _is_unplayed(cells, columns) and _name_key(name) in ("", *names, *map(_name_key, players)):
            texts.append("")
            unplayed.append(number)
        elif not turn:
            texts.append(line.strip(f"{columns.separator} ") if ":" in line else " ".join(filled))
        else:
            if spare := [cell for cell in cells[columns.width :] if cell]:
                notes.append(f"On line {number}, {quoted(spare[0])} has no heading, and was not read.")
            name = names.setdefault(_name_key(name), name.rstrip(":"))
            texts.append(f"{name}: {turn}" if name else turn)
    if unplayed:
        where = f"{len(unplayed)} rows, from line {unplayed[0]}" if unplayed[1:] else f"line {unplayed[0]}"
        notes.append(f"No turn was read from {where}: the formula and the score are empty.")
    record = parse_record("\n".join(texts))
    if "players" not in record.headers and not record.unrecorded:
        listed = ", ".join(names_in(record.turns))
        record.headers["players"] = Line(columns.line, "players", listed, listed)
    return record, notes


def _name_key(name: str) -> str:
    """A name that is typed on every row may differ in letter case, width or a closing mark."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(":.")


def _is_unplayed(cells: Sequence[str], columns: Columns) -> bool:
    """A row that was prepared ahead, with its number, its player or a total carried down."""
    numbers = (columns.places.get("number"), columns.places.get("total"))
    return all(
        cell in ("", "-", "0") or place == columns.places["player"] or (place in numbers and cell.isdecimal())
        for place, cell in enumerate(cells)
    )


def _joined(lines: Sequence[str], separator: str) -> list[list[str]]:
    """The cells of each line. A row whose quoted cell runs over several lines stands on its first."""
    rows: list[list[str]] = [[] for _ in lines]
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    start = 0
    while start < len(lines):
        try:
            rows[start] = [" ".join(cell.split()) for cell in next(reader)]
        except csv.Error:
            if reader.line_num > start + 1:
                raise Unreadable("bad-turn", "a quotation mark here is never closed", start + 1) from None
            rows[start] = _cells(lines[start], separator)
        start = reader.line_num
    return rows


def _cells(text: str, separator: str) -> list[str]:
    return [
        " ".join(cell.split())
        for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    ]


def _players_in(cells: Sequence[str]) -> list[str]:
    setting = parse_line(_setting([cell for cell in cells if cell] or [""], False), 0)
    return split_list(setting.text) if setting.name == "players" else []


def _is_player(name: str, players: Sequence[str]) -> bool:
    """Without a `players:` line, anyone who has a turn, unless the name is a key."""
    return name.casefold() in players or (not players and name.lower().partition(":")[0] not in _SETTINGS)


def _setting(filled: Sequence[str], in_title: bool) -> str:
    """`mode: junior` in one cell or two, as a record's line. Empty for any other row."""
    if len(filled) <= 2 and any(map(is_end, filled)):
        return "end"
    key, _, value = filled[0].partition(":")
    if key.strip().lower() not in _SETTINGS:
        setting = as_setting(" ".join(filled), ()) if in_title else None
        return ": ".join(setting) if setting else ""
    text = ", ".join(filter(None, [value.strip(), *filled[1:]]))
    if key.strip().lower() in ("result", "scores"):
        text = re.sub(r", (?=[+-]?[0-9]+(?:,|$))", " ", text)
    return f"{key.strip().lower()}: {text}"


def _is_turn(text: str) -> bool:
    return bool(re.match(r"(?i)(?:[0-9]{1,2}[a-o]|[a-o][0-9]{1,2}) \S", text))


def _turn(cells: Sequence[str], columns: Columns) -> str:
    """Empty for a row with neither a square nor a formula."""
    given = {key: cells[place].strip("'") for key, place in columns.places.items() if place < len(cells)}
    given = {key: text for key, text in given.items() if text.strip("-")}
    if not given.keys() & {"square", "formula"}:
        return ""
    direction = given.get("direction", "")
    formula = given.get("formula", "").partition("//")[0]
    words = [given.get("square", ""), _DIRECTIONS.get(direction.lower(), direction), formula.strip()]
    # A challenge has no score of its own, though a spreadsheet's formulas may fill the row.
    if not re.search(r"(?i)\b(?:challenge|left)", " ".join(words)):
        for key in ("score", "total", "rack", "time"):
            if key in given:
                value = re.sub(r"^\+|[.,]0+$", "", given[key])
                words.append(f"{key} {value}")
    return " ".join(filter(None, words))
