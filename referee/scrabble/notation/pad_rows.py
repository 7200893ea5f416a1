"""The rows of a scorepad in a spreadsheet, as the plain lines that say the same.

Every cell is part of a turn, a setting, a total or a remark, or its column's heading accounts for it.
Any other must pass for a title.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import takewhile

from referee.core.lines import TITLE, Line, is_end, parse_line, unpack_row
from referee.core.players import split_names
from referee.core.tables import Row, write_row
from referee.core.titles import mentions
from referee.core.verdict import Note, Unreadable
from referee.core.words import listing, quoted
from referee.scrabble.notation.move import VERBS, is_move, kind_of
from referee.scrabble.notation.pad_layout import Block, Pad, is_by_player, move_text
from referee.scrabble.notation.players import names_in
from referee.scrabble.notation.tiles import is_tile
from referee.scrabble.rules.move import TURNS

_TOTALS = r"(?i:(?:grand |sub-?|final )?(?:totals?|sum)(?: (?:score|points))?:?|final(?: scores?)?:?)"
_GAME_LABELS = ("game", "match", "table")
_NUMBERED = rf"(?i)\b(?:{'|'.join(_GAME_LABELS)}) ?([0-9]+)"
# Headings under which a number may be points. So may one with no word in it, such as "+/-".
_MAY_BE_POINTS = (
    r"(?i)bonus|penalt|extra|point|scor|total|adjust|deduct|subtract|correct|premium|reaction|bingo|biolog"
    r"|value|worth|result|final|forfeit|award|handicap|running|cumul"
    r"|\b(?:pts?|sum|plus|minus|add|added|gain|gained|lost|loss|marks?|net|fine)\b|^(?:left|[\W\d]*)$"
)


class PadReader:
    def __init__(self, pad: Pad, keys: Collection[str], notes: list[Note]) -> None:
        """`keys` are those of a record's settings. `notes` hears of what is passed over."""
        self._pad, self._keys, self._notes = pad, keys, notes
        rows = (line for line in pad.lines if line.number not in pad.header)
        parts = (part for row in rows for part in unpack_row(row, keys, ()))
        self._listed = next((split_names(part.text) for part in parts if part.key == "players"), [])
        self._spellings = {_name_key(name): name for name in (*(b.player for b in pad.blocks), *self._listed)}
        self._others: list[Line] = []
        """Settings and titles, whose order does not matter."""
        self._pages = pad.pages()
        given = [block.read(row.cells) for page in self._pages for row in page for block in pad.blocks]
        self._totals = {cells.get("total") for cells in given if cells.keys() - {"score", "total"}}
        """Those of the players, which a spreadsheet may carry down into empty rows."""
        movers = (cells.get("player", "") for cells in given if "formula" in cells)
        self._movers = {*map(_name_key, movers), *self._spellings} - {""}
        used = {place for block in pad.blocks for place in block.places.values()}
        headed = (place for place, heading in enumerate(pad.headings) if heading)
        self._unknown = [place for place in headed if place not in used and not pad.numbers_turns(place)]
        self._harmless = [place for place in self._unknown if not self._may_be_points(pad.headings[place])]

    def plain_lines(self) -> list[Line]:
        pad, top = self._pad, self._pad.header[0]
        if not (pad.blocks[0].player or "player" in pad.blocks[0].places):
            message = f"this row must give one name for each of the {len(pad.blocks)} blocks of columns below"
            raise Unreadable("bad-players", message, top)
        for line in pad.lines:
            if line.number < top:
                is_setting = any(part.key in self._keys for part in unpack_row(line, self._keys, ()))
                self._others.append(line if is_setting else line._replace(name=TITLE))
        if unknown := [pad.headings[place] for place in self._unknown]:
            self._others += [_title(pad.header[-1], heading) for heading in unknown]
            text = f"No use was made of the columns headed {listing(map(quoted, unknown))}."
            self._notes.append(Note("unused-columns", text, headings=unknown))
        self._refuse_another_game()
        turns = self._without_unused([line for page in self._pages for line in self._turns(page)])
        is_reported = any(line.key == "moves" or "unknown" in line.text for line in self._others)
        if not (self._listed or is_reported):
            names = [block.player for block in pad.blocks] if pad.blocks[0].player else names_in(turns)
            if len(names) < 2:
                message = 'the rows do not name two players; add "players: Ada, Ben" above this header'
                raise Unreadable("bad-players", message, top)
            self._others.append(Line(top, "players", ", ".join(names)))
        return [*self._others, *turns]

    def _may_be_points(self, heading: str) -> bool:
        words = _name_key(heading)
        names_player = mentions(words, self._movers)
        is_misspelt = get_close_matches(words, ("score", "total", "points"), cutoff=0.8)
        return bool(names_player or is_misspelt or re.search(_MAY_BE_POINTS, heading))

    def _turns(self, page: Sequence[Row]) -> list[Line]:
        """Down the first block and then the next, unless each block is one player's."""
        found = [pair for row in page for pair in self._read_row(row.number, self._cells_to_read(row.cells))]
        blocks = range(len(self._pad.blocks))
        if not is_by_player([{line.name for at, line in found if at == b and line.name} for b in blocks]):
            self._refuse_two_games(page)
            bottom = max((line.number for _, line in found if _is_turn(line)), default=0)

            def is_ending(line: Line) -> bool:
                """It may stand in the first block, below the turns of all."""
                return line.number > bottom and kind_of(line.text) != "challenge"

            found.sort(key=lambda pair: (is_ending(pair[1]), pair[0]))
        return [line for _, line in found]

    def _refuse_two_games(self, page: Sequence[Row]) -> None:
        """Blocks side by side are one game, unless each has its own `end` or its own number."""
        blocks = list(enumerate(self._pad.blocks))
        if len(blocks) < 2:
            return
        ends = {
            at: row.number for row in page for at, b in blocks if any(map(is_end, b.read(row.cells).values()))
        }
        above = (line for line in self._pad.lines if line.number < self._pad.header[0])
        titles = [line.number for line in above if len(set(re.findall(_NUMBERED, line.typed))) > 1]
        if titles or len(ends) > 1:
            message = "this looks like two games side by side; give each its own file, or its own sheet"
            raise Unreadable("bad-turn", message, [*titles, *ends.values()][0])

    def _refuse_another_game(self) -> None:
        """A column may number the games. Where there are squares, a later date can be a game that went on."""
        labels = _GAME_LABELS if "square" in self._pad.blocks[0].places else (*_GAME_LABELS, "date")
        rows = [row for page in self._pages for row in page]
        for place in self._unknown:
            if (heading := self._pad.headings[place]).lower().strip(" #.").removesuffix(" no") in labels:
                filled = [
                    row for row in rows if "".join(row.cells[place : place + 1]) and self._has_move(row)
                ]
                if other := next((r for r in filled if r.cells[place] != filled[0].cells[place]), None):
                    message = f"{quoted(heading)} changes here; give each game its own file, or its own sheet"
                    raise Unreadable("bad-turn", message, other.number)

    def _has_move(self, row: Row) -> bool:
        return any(is_move(move_text(block.read(row.cells))) for block in self._pad.blocks)

    def _cells_to_read(self, row: Sequence[str]) -> list[str]:
        """Without a comment, the turn's number, and the numbers and names that a heading accounts for."""
        cells = list(takewhile(lambda cell: not cell.startswith("//"), row))
        for place, cell in enumerate(cells):
            if self._pad.numbers_turns(place) and cell.strip(".)#").isdecimal():
                cells[place] = ""
        # A setting, or totals that name their players, run on under any heading.
        first = next(filter(None, cells), "")
        has_names = any(_name_key(cell) in self._movers for cell in cells)
        if self._is_setting(first) or (has_names and re.fullmatch(_TOTALS, first)):
            return cells
        for place, cell in enumerate(cells):
            could_count = cell.lstrip("+-").isdecimal() or _name_key(cell) in self._movers
            if could_count and place in (self._unknown if cell == "0" else self._harmless):
                cells[place] = ""
        return cells

    def _read_row(self, number: int, cells: list[str]) -> Iterator[tuple[int, Line]]:
        """Its turns, each with the number of its block."""
        blocks, rest = self._pad.blocks, cells
        for at, block in enumerate(blocks):
            if lines := self._read_block(number, block, cells):
                yield from ((at, line) for line in lines)
                rest = ["" if place in block.places.values() else cell for place, cell in enumerate(rest)]
        filled = [(place, cell) for place, cell in enumerate(rest) if cell.strip("-")]
        if not filled:
            return
        at = sum(min(block.places.values()) <= filled[0][0] for block in blocks[1:])
        texts = [cell for _, cell in filled]
        remarks = [block.places.get("remark") for block in blocks]
        unnamed = [cell for place, cell in filled[self._is_player(texts[0]) :] if place not in remarks]
        if unnamed and all(map(is_end, unnamed)):
            yield at, _end(number)
        elif re.fullmatch(_TOTALS, texts[0]):
            yield from ((len(blocks), line) for line in self._read_totals(number, filled[1:]))
        elif self._is_label(texts[0]):
            self._others.append(parse_line(write_row([*texts, ""]), number))
        elif rest == cells:
            yield at, parse_line(" ".join(texts), number)
        else:
            self._others += [_title(number, self._pad.heading(place), cell) for place, cell in filled]

    def _read_block(self, number: int, block: Block, cells: Sequence[str]) -> list[Line]:
        """The block's lines. It has none where its cells belong to a setting or to a row of totals."""
        given = block.read(cells)
        name, text = given.get("player", block.player), move_text(given)
        if self._is_label(name):
            return []
        if not text and (owner := re.fullmatch(rf"(.+?)(?:'s)? {_TOTALS}", name)):
            points = given.get("total") or given.get("score", "")
            return [self._line(number, owner[1], f"total {points}")] if len(given) == 2 else []
        if self._is_label(next(filter(None, cells), "")) and not is_move(text):
            return []
        move = f"{given.get('square', '')} {given.get('formula', '')}".strip()
        if is_end(move):
            return self._read_end(number, name, given)
        if self._is_label(move):
            return []
        if not text:
            return self._read_without_move(number, name, given)
        _refuse_split_rack(number, block, given, cells)
        return [self._line(number, name, text)]

    def _read_end(self, number: int, name: str, given: dict[str, str]) -> list[Line]:
        if (name and not self._is_player(name)) or given.get("score", "0") != "0":
            return []
        if name and "total" in given:
            return [self._line(number, name, f"total {given['total']}"), _end(number)]
        return [_end(number)]

    def _read_without_move(self, number: int, name: str, given: dict[str, str]) -> list[Line]:
        """A row that was prepared ahead may have its player, a score of 0 and a total carried down."""
        is_name = not (is_end(name) or ":" in name.rstrip(":"))
        if not (is_name and given and given.keys() <= {"player", "score", "total"}):
            return []
        if given.get("score", "0") != "0":
            return [self._line(number, name, f"score {given['score']}")]
        total = given.get("total", "0")
        is_carried = total == "0" or (not name and (total in self._totals or total.startswith("#")))
        return [self._line(number, name, "" if is_carried else f"total {total}")]

    def _read_totals(self, number: int, cells: Sequence[tuple[int, str]]) -> Iterator[Line]:
        """Each number is the points of the player before it or above it, or else those of all."""
        name = ""
        for place, cell in cells:
            named = re.fullmatch(r"(?:(.*?)[ :]+)?([+-]?[0-9]+)(?:\.0+)?", cell)
            if not named:
                name = f"{name} {re.sub(f'^{_TOTALS}$', '', cell)}".strip()  # each block may have the label
                continue
            above = next((block.player for block in self._pad.blocks if place in block.places.values()), "")
            yield self._line(number, f"{name} {named[1] or ''}".strip() or above, f"total {named[2]}")
            name = ""
        if name:
            yield _title(number, name)

    def _line(self, number: int, name: str, text: str) -> Line:
        name = self._spellings.setdefault(_name_key(name), name.rstrip(":"))
        return Line(number, name or None, text, f"{name}: {text}" if name else text)

    def _is_player(self, name: str) -> bool:
        return bool(name) and _name_key(name) in self._spellings

    def _is_setting(self, cell: str) -> bool:
        return cell.partition(":")[0].strip().casefold() in self._keys and not self._is_player(cell)

    def _is_label(self, cell: str) -> bool:
        """Whether the cell starts a setting, a row of totals or `end`."""
        closes = is_end(cell) or bool(re.fullmatch(_TOTALS, cell))
        return self._is_setting(cell) or (closes and not self._is_player(cell))

    def _without_unused(self, turns: list[Line]) -> list[Line]:
        """Between turns, a name without its move is left for the grammar to refuse."""
        known = {line.name for line in turns if line.text} | {*self._listed}
        last = max((at for at, line in enumerate(turns) if _is_turn(line)), default=-1)
        empty = ((at, line) for at, line in enumerate(turns) if not line.text)
        unused = [line for at, line in empty if not line.name or (at > last and line.name in known)]
        if numbers := sorted({line.number for line in unused}):
            where = f"{len(numbers)} rows, from line {numbers[0]}" if numbers[1:] else f"line {numbers[0]}"
            text = f"No turn was read from {where}: the formula and the score are empty."
            self._notes.append(Note("unused-rows", text, lines=numbers))
        return [line for line in turns if line.text or line not in unused]


def _is_turn(line: Line) -> bool:
    return bool(line.name) and kind_of(line.text) in TURNS


def _end(number: int) -> Line:
    return Line(number, None, "end", "end")


def _title(number: int, *cells: str) -> Line:
    return Line(number, TITLE, cells[-1], write_row(cells))


def _refuse_split_rack(number: int, block: Block, given: dict[str, str], cells: Sequence[str]) -> None:
    for key in ("square", "formula", "rack"):
        words = given.get(key, "").split()
        lists_tiles = key == "rack" or (len(words) == 2 and words[0].lower() in VERBS)
        if words and lists_tiles and is_tile(words[-1]):
            after = block.places[key] + 1
            before_formula = key == "rack" and block.places.get("formula") == after
            if cells[after:] and is_tile(cells[after]) and not before_formula:
                advice = 'put quotes round it, as in "left H,O", or spaces between the tiles'
                message = f"the commas have split this rack over several cells; {advice}"
                raise Unreadable("bad-tiles", message, number)


def _name_key(name: str) -> str:
    """A name that is typed on every row may differ in letter case, width or a closing mark."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(":.")
