"""A scorepad kept in a spreadsheet, tidied into the plain lines that say the same.

Every cell is part of a turn, a setting, a total or a remark, or else it must pass for a title.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

from referee.core.lines import TITLE, Line, is_end, parse_line, unpack_row
from referee.core.players import split_names
from referee.core.tables import Row, read_rows, separator_of, split_row, write_row
from referee.core.verdict import Note, Unreadable
from referee.core.words import listing, quoted
from referee.scrabble.notation.move import VERBS, is_move, kind_of, write_move
from referee.scrabble.notation.tiles import is_tile
from referee.scrabble.rules.move import TURNS, Move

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
    "number": "turn|round|no|nr|number|turn no|turn number",
}
_ANY_HEADING = "|".join(_HEADINGS.values())
_TOTALS = r"(?i:(?:grand |sub-?|final )?(?:totals?|sum)(?: (?:score|points))?:?|final(?: scores?)?:?)"
_DIRECTIONS = dict.fromkeys(("a", "h", "horizontal"), "across") | dict.fromkeys(
    ("d", "v", "vertical"), "down"
)
_MOST_TITLE_LINES = 30
_MOST_NAMES = 8
"""With more, a scorepad has worse faults than a misspelt name."""


class Block(NamedTuple):
    """The columns that hold one turn in each row."""

    places: dict[str, int]
    """By the keys of `_HEADINGS`."""
    player: str = ""
    """Where the block is one player's, and so has no column for names."""

    def read(self, cells: Sequence[str]) -> dict[str, str]:
        given = {key: cells[place].strip("'") for key, place in self.places.items() if place < len(cells)}
        return {key: text for key, text in given.items() if text.strip("-")}


class Pad(NamedTuple):
    lines: tuple[int, ...]
    """Those of the header, which has two where the names stand above the headings."""
    separator: str
    headings: list[str]
    blocks: list[Block]

    def write(self, move: Move | None, lines: Sequence[Line]) -> str:
        """A new row below `lines`. None is `end`. What has no column of its own follows the formula."""
        rows = [row.cells for row in _pages(self, lines)[-1]]
        turns = [[given for row in rows if "formula" in (given := block.read(row))] for block in self.blocks]
        names = [
            {given.get("player", "") for given in own} - {""} or {block.player} - {""}
            for block, own in zip(self.blocks, turns, strict=True)
        ]
        at = max((at for at, own in enumerate(turns) if own), default=0)
        if _is_by_player(names):
            at = next((at for at, own in enumerate(names) if move and move.player in own), 0)
        block = self.blocks[at]
        row = [""] * len(self.headings)
        if move is None:
            return write_row([*row[: min(block.places.values())], "end"], self.separator)
        bare = Move(move.kind, formula=move.formula, tiles=move.tiles, upheld=move.upheld, name=move.name)
        cells = {
            "player": "" if block.player else move.player,
            "square": move.square,
            "formula": write_move(bare),
            "score": move.score,
            "total": move.total,
            "rack": move.rack and ",".join(move.rack),
            "time": move.seconds and f"{move.seconds:g}",
            "remark": move.remark,
        }
        spare, rest = {"square": "{}", "formula": "{}", "score": "+{}", "remark": " // {}"}, []
        for key, value in cells.items():
            if value not in (None, "") and key in block.places and key != "formula":
                row[block.places[key]] = str(value)
            elif value not in (None, ""):
                rest.append(spare.get(key, f"{key} {{}}").format(value))
        row[block.places["formula"]] = " ".join(rest)
        return write_row(row, self.separator)


def find_pad(lines: Sequence[Line]) -> Pad | None:
    """The scorepad whose header is among the first lines."""
    top = lines[:_MOST_TITLE_LINES]
    for at, line in enumerate(top):
        separator = separator_of(line.typed)
        if separator not in line.typed or (
            line.name and line.text[:1] not in ',;|"' and "\t" not in line.typed
        ):
            continue
        above, cells, below = (
            split_row(top[near].typed, separator) if 0 <= near < len(top) else []
            for near in range(at - 1, at + 2)
        )
        if blocks := _blocks_with_names(cells) or _blocks_named_in(cells) or _names_alone(cells, below):
            return Pad((line.number,), separator, cells, blocks)
        if blocks := _blocks_under(above, cells):
            return Pad((top[at - 1].number, line.number), separator, cells, blocks)
    return None


def is_heading(text: str) -> bool:
    """Whether a line is a header with only spaces between its words, as in a typed scorepad."""
    words = text.split()
    return len(words) <= len(_HEADINGS) and all(map(_key, words)) and bool(_blocks_with_names(words))


def _key(heading: str) -> str | None:
    words = re.sub(r"\(.*|[^\w#№]+", " ", heading.lower()).strip()
    if words in ("#", "№", "turn #"):
        return "number"
    return next((key for key, names in _HEADINGS.items() if re.fullmatch(names, words)), None)


def _split(cells: Sequence[str]) -> list[dict[str, int]]:
    """The known headings, in blocks. Another starts where the first that is not a turn's number recurs."""
    known = [(place, key) for place, cell in enumerate(cells) if (key := _key(cell))]
    first = next((cells[place].lower() for place, key in known if key != "number"), "")
    starts = [place for place, _ in known if cells[place].lower() == first]
    blocks = []
    for start, end in pairwise([0, *starts[1:], len(cells)]):
        places: dict[str, int] = {}
        # "Move" numbers the turns if another column holds the formula.
        for place, key in sorted(known, key=lambda pair: cells[pair[0]].lower() in ("move", "play", "name")):
            if start <= place < end and key != "number":
                places.setdefault(key, place)
        blocks.append(places)
    return blocks


def _blocks_with_names(cells: Sequence[str]) -> list[Block]:
    """`Player, Square, Formula, Score`, once or side by side."""
    blocks = [Block(places) for places in _split(cells) if places.keys() >= {"player", "formula"}]
    if not blocks or (places := blocks[0].places).keys() & {"square", "total"}:
        return blocks
    # "Name, formula, points" heads a list of compounds, and "player, move" the moves of any game.
    loosely = cells[places["player"]].lower() == "name" or cells[places["formula"]].lower() in (
        "move",
        "play",
    )
    return [] if loosely else blocks


def _blocks_under(above: Sequence[str], cells: Sequence[str]) -> list[Block]:
    """`Square, Formula, Score` for each player, under their name."""
    blocks = [places for places in _split(cells) if "formula" in places]
    names = [cell for cell in above if cell and _key(cell) != "number"]
    if len(names) == len(blocks) > 1:
        return [Block(places, name) for places, name in zip(blocks, names, strict=True)]
    # It is a scorepad all the same, and will be refused at its row of names.
    return (
        [Block(places) for places in blocks] if above and sum("square" in own for own in blocks) > 1 else []
    )


def _blocks_named_in(cells: Sequence[str]) -> list[Block]:
    """`Ada formula, Ada score, Ben formula, Ben score`."""
    places: dict[str, dict[str, int]] = {}
    for place, cell in enumerate(cells):
        if not _key(cell) and (named := re.fullmatch(rf"(?i)(.+?)(?:'s)?[ :-]+({_ANY_HEADING})", cell)):
            places.setdefault(named[1], {}).setdefault(_key(named[2]) or "", place)
    blocks = [Block(own, name) for name, own in places.items() if "formula" in own]
    return blocks if len(blocks) > 1 else []


def _names_alone(cells: Sequence[str], below: Sequence[str]) -> list[Block]:
    """`Round, Ada, Ben`, with a whole turn in each cell below, or with a `Score` after each name."""
    names = [place for place, cell in enumerate(cells) if cell and not _key(cell)]
    if len(names) < 2 or not all(re.fullmatch(r"[^\W\d][^:]*", cells[at]) for at in names):
        return []
    blocks = [
        Block({_key(cells[at]) or "formula": at for at in range(start, end) if cells[at]}, cells[start])
        for start, end in pairwise([*names, len(cells)])
    ]
    turns = [_move_text(block.read(below)) for block in blocks]
    is_header = not any(map(is_move, cells)) and is_move(turns[0]) and all(is_move(t) for t in turns if t)
    return blocks if is_header and turns[0].lower() not in VERBS else []


def _move_text(given: dict[str, str]) -> str:
    """Empty for cells with neither a square nor a formula."""
    if not given.keys() & {"square", "formula"}:
        return ""
    direction = given.get("direction", "")
    formula = given.get("formula", "").partition("//")[0].strip()
    words = [given.get("square", ""), _DIRECTIONS.get(direction.lower(), direction), formula]
    for key in ("score", "total", "rack", "time"):
        if key in given:
            words += [key, re.sub(r"^\+|[.,]0+$", "", given[key])]
    return " ".join(filter(None, words))


def _pages(pad: Pad, lines: Sequence[Line]) -> list[list[Row]]:
    """The rows below the header. Another page starts where it is repeated."""
    pages: list[list[Row]] = [[]]
    body = [(line.number, line.typed) for line in lines if line.number > pad.lines[-1]]
    for row in read_rows(body, pad.separator):
        if [*filter(None, row.cells)] == [*filter(None, pad.headings)]:
            pages.append([])
        elif any(row.cells):
            pages[-1].append(row)
    return pages


def _is_by_player(names: Sequence[Collection[str | None]]) -> bool:
    """Whether each block, going by the names in it, is one player's. Then a row is a round."""
    return all(len(own) <= 1 for own in names) and len({name for own in names for name in own}) > 1


def tidy_pad(pad: Pad, lines: Sequence[Line], keys: Collection[str], notes: list[Note]) -> list[Line]:
    return _Tidier(pad, lines, keys, notes).tidied()


class _Tidier:
    def __init__(self, pad: Pad, lines: Sequence[Line], keys: Collection[str], notes: list[Note]) -> None:
        self.pad, self.lines, self.keys, self.notes = pad, lines, keys, notes
        rows = (line for line in lines if line.number not in pad.lines and "players" in line.typed.lower())
        parts = (part for row in rows for part in unpack_row(row, keys, ()))
        self.listed = next((split_names(part.text) for part in parts if part.key == "players"), [])
        self.spellings = {_name_key(name): name for name in (*(b.player for b in pad.blocks), *self.listed)}
        self.others: list[Line] = []
        """Settings and titles, whose order does not matter."""
        self.pages = _pages(pad, lines)
        given = (block.read(row.cells) for page in self.pages for row in page for block in pad.blocks)
        self.totals = {cells.get("total") for cells in given if cells.keys() - {"score", "total"}}
        """Those of the players, which a spreadsheet may carry down into empty rows."""

    def tidied(self) -> list[Line]:
        pad = self.pad
        for line in self.lines:
            if line.number < pad.lines[0]:
                is_setting = any(part.key in self.keys for part in unpack_row(line, self.keys, ()))
                self.others.append(line if is_setting else line._replace(name=TITLE))
        if not (pad.blocks[0].player or "player" in pad.blocks[0].places):
            message = f"this row must give one name for each of the {len(pad.blocks)} blocks of columns below"
            raise Unreadable("bad-players", message, pad.lines[0])
        self._check_headings()
        turns = self._without_unused([line for page in self.pages for line in self._turns(page)])
        if not self.listed and not any(line.key == "moves" or "unknown" in line.text for line in self.others):
            names = names_in(turns) if not pad.blocks[0].player else [block.player for block in pad.blocks]
            if len(names) < 2:
                message = 'the rows do not name two players; add "players: Ada, Ben" above this header'
                raise Unreadable("bad-players", message, pad.lines[0])
            self.others.append(Line(pad.lines[0], "players", ", ".join(names)))
        return [*self.others, *turns]

    def _check_headings(self) -> None:
        used = {place for block in self.pad.blocks for place in block.places.values()}
        headings, number = self.pad.headings, self.pad.lines[-1]
        unknown = [
            cell for at, cell in enumerate(headings) if cell and at not in used and not self._numbers(at)
        ]
        self.others += [Line(number, TITLE, cell, write_row([cell])) for cell in unknown]
        if unknown:
            text = f"No use was made of the columns headed {listing(map(quoted, unknown))}."
            self.notes.append(Note("unused-columns", text, headings=unknown))

    def _numbers(self, place: int) -> bool:
        """Whether the column numbers the turns."""
        heading = "".join(self.pad.headings[place : place + 1])
        return _key(heading) == "number" or heading.lower() == "move"

    def _turns(self, page: Sequence[Row]) -> list[Line]:
        """Down the first block and then the next, unless each block is one player's."""
        found = [pair for row in page for pair in self._read_row(row)]
        names = [
            {line.name for at, line in found if at == block} - {None} for block in range(len(self.pad.blocks))
        ]
        if not _is_by_player(names):
            # The ending may stand in the first block, below the turns of all.
            bottom = max(
                (line.number for _, line in found if kind_of(line.text) in TURNS and line.name), default=0
            )
            found.sort(
                key=lambda pair: (pair[1].number > bottom and kind_of(pair[1].text) != "challenge", pair[0])
            )
        return [line for _, line in found]

    def _read_row(self, row: Row) -> Iterator[tuple[int, Line]]:
        """Its turns, each with the number of its block."""
        number, cells = row
        cells = cells[: next((at for at, cell in enumerate(cells) if cell.startswith("//")), None)]
        cells = [
            "" if self._numbers(at) and cell.strip(".)#").isdecimal() else cell
            for at, cell in enumerate(cells)
        ]
        first = next(filter(None, cells), "")
        rest = list(cells)
        for at, block in enumerate(self.pad.blocks):
            given = block.read(cells)
            if lines := self._read_block(number, block, given, self._is_label(first), cells):
                yield from ((at, line) for line in lines)
                rest = ["" if place in block.places.values() else cell for place, cell in enumerate(rest)]
        filled = [(place, cell) for place, cell in enumerate(rest) if cell.strip("-")]
        if not filled:
            return
        block_at = sum(min(block.places.values()) <= filled[0][0] for block in self.pad.blocks[1:])
        texts = [cell for _, cell in filled]
        if all(map(is_end, texts[self._is_player(texts[0]) :])) and is_end(texts[-1]):
            yield block_at, Line(number, None, "end", "end")
        elif re.fullmatch(_TOTALS, texts[0]):
            yield from ((len(self.pad.blocks), line) for line in self._totals(number, filled[1:]))
        elif self._is_label(texts[0]):
            self.others.append(parse_line(write_row([*texts, ""]), number))
        elif rest == cells:
            yield block_at, parse_line(" ".join(texts), number)
        else:
            for place, cell in filled:
                heading = "".join(self.pad.headings[place : place + 1])
                label = f"{heading}:" if heading.lower() in ("table", "date", "event") else heading
                self.others.append(Line(number, TITLE, cell, write_row([label, cell])))

    def _read_block(
        self, number: int, block: Block, given: dict[str, str], labelled: bool, cells: Sequence[str]
    ) -> list[Line]:
        """The block's lines. None where its cells belong to a setting or to a row of totals."""
        name, text = given.get("player", block.player), _move_text(given)
        if (
            not text
            and (owner := re.fullmatch(rf"(.+?)(?:'s)? {_TOTALS}", name))
            and not self._is_label(name)
        ):
            points = given.get("total") or given.get("score", "")
            return [self._line(number, owner[1], f"total {points}")] if len(given) == 2 else []
        move = f"{given.get('square', '')} {given.get('formula', '')}".strip()
        if (
            self._is_label(name)
            or (labelled and not is_move(text))
            or (self._is_label(move) and not is_end(move))
        ):
            return []
        if is_end(move) and name and not self._is_player(name):
            return []
        if is_end(move):
            totals = (
                [self._line(number, name, f"total {given['total']}")] if name and "total" in given else []
            )
            return [*totals, Line(number, None, "end", "end")] if given.get("score", "0") == "0" else []
        if text:
            _refuse_split_rack(number, block, given, cells)
            return [self._line(number, name, text)]
        if (
            given.keys() - {"player", "score", "total"}
            or not given
            or is_end(name)
            or ":" in name.rstrip(":")
        ):
            return []
        # A row that was prepared ahead may have its player, a score of 0 and a total that is carried down.
        if given.get("score", "0") != "0":
            return [self._line(number, name, f"score {given['score']}")]
        total = given.get("total", "0")
        is_carried = total == "0" or (not name and (total in self.totals or total.startswith("#")))
        return [self._line(number, name, "" if is_carried else f"total {total}")]

    def _totals(self, number: int, cells: Sequence[tuple[int, str]]) -> Iterator[Line]:
        """Each number is the points of the player before it or above it, or else those of all."""
        name = ""
        for place, cell in cells:
            named = re.fullmatch(r"(?:(.*?)[ :]+)?([+-]?[0-9]+)(?:\.0+)?", cell)
            if not named:
                name = f"{name} {cell}".strip()
                continue
            above = next((block.player for block in self.pad.blocks if place in block.places.values()), "")
            yield self._line(number, f"{name} {named[1] or ''}".strip() or above, f"total {named[2]}")
            name = ""
        if name:
            yield Line(number, TITLE, name, write_row([name]))

    def _line(self, number: int, name: str, text: str) -> Line:
        name = self.spellings.setdefault(_name_key(name), name.rstrip(":"))
        return Line(number, name or None, text, f"{name}: {text}" if name else text)

    def _is_player(self, name: str) -> bool:
        return bool(name) and _name_key(name) in self.spellings

    def _is_label(self, cell: str) -> bool:
        """Whether the cell starts a setting, a row of totals or `end`."""
        is_key = cell.partition(":")[0].strip().casefold() in self.keys
        return bool(is_key or is_end(cell) or re.fullmatch(_TOTALS, cell)) and not self._is_player(cell)

    def _without_unused(self, turns: list[Line]) -> list[Line]:
        """Between turns, a name without its move is left for the grammar to refuse."""
        movers = {line.name for line in turns if line.text} | {*self.listed, None}
        last = max(
            (at for at, line in enumerate(turns) if line.name and kind_of(line.text) in TURNS), default=-1
        )
        unused = [
            line
            for at, line in enumerate(turns)
            if not line.text and line.name in movers and (at > last or not line.name)
        ]
        if numbers := sorted({line.number for line in unused}):
            where = f"{len(numbers)} rows, from line {numbers[0]}" if numbers[1:] else f"line {numbers[0]}"
            text = f"No turn was read from {where}: the formula and the score are empty."
            self.notes.append(Note("unused-rows", text, lines=numbers))
        return [line for line in turns if line.text or line not in unused]


def _refuse_split_rack(number: int, block: Block, given: dict[str, str], cells: Sequence[str]) -> None:
    for key in ("square", "formula", "rack"):
        words = given.get(key, "").split()
        lists_tiles = key == "rack" or (len(words) == 2 and words[0].lower() in VERBS)
        if words and lists_tiles and is_tile(words[-1]):
            following = "".join(cells[block.places[key] + 1 :][:1])
            if is_tile(following) and (key != "rack" or block.places.get("formula") != block.places[key] + 1):
                message = (
                    "the commas have split this rack over several cells; "
                    'put quotes round it, as in "left H,O", or spaces between the tiles'
                )
                raise Unreadable("bad-tiles", message, number)


def _name_key(name: str) -> str:
    """A name that is typed on every row may differ in letter case, width or a closing mark."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(":.")


def names_in(turns: Sequence[Line]) -> list[str]:
    """In the order that they first move. A misspelt name is left out, so that it makes no third player."""
    from difflib import get_close_matches

    kinds = [(line.name, kind_of(line.text)) for line in turns if line.name]
    names = {name.casefold(): name for name, kind in kinds[::-1] if kind not in ("total", "")}
    movers = [name.casefold() for name, kind in kinds if kind in TURNS]
    names = {key: names[key] for key in (*movers, *names)}
    if len(names) <= _MOST_NAMES and not _take_turns(movers):
        # The rarest is the likeliest slip, and of two as rare, the later.
        for name, _ in Counter(movers).most_common()[::-1]:
            meant = get_close_matches(name, names.keys() - {name}, 1)
            if meant and _take_turns([meant[0] if mover == name else mover for mover in movers]):
                return [spelling for key, spelling in names.items() if key != name]
    # Before everyone has moved, the rows that were prepared ahead show who plays.
    return list(names.values() if len(names) > 1 else dict.fromkeys(name for name, _ in kinds))


def _take_turns(movers: Sequence[str]) -> bool:
    return all(mover == due for mover, due in zip(movers, cycle(dict.fromkeys(movers))))
