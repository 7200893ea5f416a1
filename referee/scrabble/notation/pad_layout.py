"""Which columns of a spreadsheet hold a scorepad's turns, going by its header."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.core.lines import Line
from referee.core.tables import Row, read_rows, separator_of, split_row, write_row
from referee.scrabble.notation.move import VERBS, is_move, write_move
from referee.scrabble.rules.move import Move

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
_VAGUE = ("move", "play", "name")
"""Headings that other tables have too. "Move" may also number the turns."""
_DIRECTIONS = {
    **dict.fromkeys(("a", "h", "horizontal"), "across"),
    **dict.fromkeys(("d", "v", "vertical"), "down"),
}
_WITHOUT_COLUMN = {"square": "{}", "formula": "{}", "score": "+{}", "remark": " // {}"}
_MOST_TITLE_LINES = 30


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
    header: tuple[int, ...]
    """Its lines. It has two where the names stand above the headings."""
    separator: str
    headings: list[str]
    blocks: list[Block]
    lines: Sequence[Line]

    def heading(self, place: int) -> str:
        return self.headings[place] if place < len(self.headings) else ""

    def numbers_turns(self, place: int) -> bool:
        return _key(self.heading(place)) == "number" or self.heading(place).lower() == "move"

    def pages(self) -> list[list[Row]]:
        """The rows below the header. Another page starts where it is repeated."""
        pages: list[list[Row]] = [[]]
        body = [(line.number, line.typed) for line in self.lines if line.number > self.header[-1]]
        for row in read_rows(body, self.separator):
            if [*filter(None, row.cells)] == [*filter(None, self.headings)]:
                pages.append([])
            elif any(row.cells):
                pages[-1].append(row)
        return pages

    def write(self, move: Move | None) -> str:
        """A new last row. None is `end`. What has no column of its own follows the formula."""
        block = self._block_for(move.player if move else None)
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
        words = []
        for key, value in cells.items():
            if value in (None, ""):
                continue
            if key in block.places and key != "formula":
                row[block.places[key]] = str(value)
            else:
                words.append(_WITHOUT_COLUMN.get(key, f"{key} {{}}").format(value))
        row[block.places["formula"]] = " ".join(words)
        return write_row(row, self.separator)

    def _block_for(self, player: str | None) -> Block:
        """The player's own, or else the last that is in use."""
        rows, names, in_use = self.pages()[-1], [], self.blocks[0]
        for block in self.blocks:
            turns = [given for row in rows if "formula" in (given := block.read(row.cells))]
            names.append({turn["player"] for turn in turns if "player" in turn} or {block.player} - {""})
            in_use = block if turns else in_use
        if not is_by_player(names):
            return in_use
        return self.blocks[next((at for at, own in enumerate(names) if player in own), 0)]


def is_by_player(names: Sequence[Collection[str]]) -> bool:
    """Whether each block, going by the names in it, is one player's. Then a row is a round."""
    return all(len(own) <= 1 for own in names) and len({name for own in names for name in own}) > 1


def move_text(given: dict[str, str]) -> str:
    """The cells of a block as a typed move. Empty if they have neither a square nor a formula."""
    if not given.keys() & {"square", "formula"}:
        return ""
    direction = given.get("direction", "")
    formula = given.get("formula", "").partition("//")[0].strip()
    words = [given.get("square", ""), _DIRECTIONS.get(direction.lower(), direction), formula]
    for key in ("score", "total", "rack", "time"):
        if key in given:
            words += [key, re.sub(r"^\+|[.,]0+$", "", given[key])]
    return " ".join(filter(None, words))


def find_pad(lines: Sequence[Line]) -> Pad | None:
    """The scorepad whose header is among the first lines."""
    top = lines[:_MOST_TITLE_LINES]
    for at, line in enumerate(top):
        separator = separator_of(line.typed)
        is_typed = line.name and line.text[:1] not in ',;|"' and "\t" not in line.typed
        if is_typed or separator not in line.typed:
            continue
        cells = split_row(line.typed, separator)
        above = split_row(top[at - 1].typed, separator) if at else []
        below = split_row(top[at + 1].typed, separator) if top[at + 1 :] else []
        if blocks := _blocks_with_names(cells) or _blocks_named_in(cells) or _names_alone(cells, below):
            return Pad((line.number,), separator, cells, blocks, lines)
        if blocks := _blocks_under(above, cells):
            return Pad((top[at - 1].number, line.number), separator, cells, blocks, lines)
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
    """The places of the known headings, in blocks. Another block starts where the first heading recurs."""
    known = [(place, key) for place, cell in enumerate(cells) if (key := _key(cell)) and key != "number"]
    starts = [place for place, _ in known if cells[place].lower() == cells[known[0][0]].lower()]
    known.sort(key=lambda column: cells[column[0]].lower() in _VAGUE)
    blocks = []
    for start, end in pairwise([0, *starts[1:], len(cells)]):
        places: dict[str, int] = {}
        for place, key in known:
            if start <= place < end:
                places.setdefault(key, place)
        blocks.append(places)
    return blocks


def _blocks_with_names(cells: Sequence[str]) -> list[Block]:
    """`Player, Square, Formula, Score`, once or side by side."""
    blocks = [Block(places) for places in _split(cells) if places.keys() >= {"player", "formula"}]
    if not blocks or (places := blocks[0].places).keys() & {"square", "total"}:
        return blocks
    # "Name, formula, points" heads a list of compounds, and "player, move" the moves of any game.
    return [] if any(cells[places[key]].lower() in _VAGUE for key in ("player", "formula")) else blocks


def _blocks_under(above: Sequence[str], cells: Sequence[str]) -> list[Block]:
    """`Square, Formula, Score` for each player, under their name."""
    blocks = [places for places in _split(cells) if "formula" in places]
    names = [cell for cell in above if cell and _key(cell) != "number"]
    if len(names) == len(blocks) > 1:
        return [Block(places, name) for places, name in zip(blocks, names, strict=True)]
    # With the wrong number of names it is a scorepad all the same, and will be refused at that row.
    is_pad = above and sum("square" in places for places in blocks) > 1
    return [Block(places) for places in blocks] if is_pad else []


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
    turns = [move_text(block.read(below)) for block in blocks]
    is_header = not any(map(is_move, cells)) and is_move(turns[0]) and all(is_move(t) for t in turns if t)
    return blocks if is_header and turns[0].lower() not in VERBS else []
