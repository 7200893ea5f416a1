"""Tiles as people list them: `H,H,Na,*`, `h h na ?` or `H2Na*`."""

import re
from collections.abc import Callable, Iterator, Sequence

from referee.chem import ELEMENTS
from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted
from referee.scrabble.rules.tiles import BLANK, RACK_SIZE

_TILES = frozenset([*ELEMENTS, BLANK])
_LONGEST_RUN = 2 * RACK_SIZE


class Unclear(list[str]):
    """Tiles run together in a letter case that allows several readings: `si` is Si, or S and I."""

    def __init__(self, typed: str, readings: list[list[str]]) -> None:
        super().__init__(readings[0])
        self.typed, self.readings = typed, readings


def parse_tiles(text: str) -> list[str]:
    """The result may be `Unclear`, which `settled` decides."""
    if _TILES.issuperset(items := text.split(",")):
        return items
    items = text.replace(",", " ").replace(";", " ").split()
    if _TILES.issuperset(items):
        return items
    if len(items) == 1:
        if items[0].lower() in ("none", "nothing", "-"):
            return []
        if items[0].lower() != "blank" and (tiles := _run_together(items[0])):
            return tiles
    for item in items:
        if not _copies(item):
            message = f"{quoted(item)} is not a tile; list the tiles as in H,H,O,Na,* where * is a blank"
            raise Unreadable("bad-tiles", message)
    return [tile for item in items for tile in _copies(item)]


def is_tile(text: str) -> bool:
    return len(text) > 0 and len(_copies(text)) == 1


def settled(tiles: Sequence[str], *tests: Callable[[Sequence[str]], bool]) -> Sequence[str]:
    """The one reading that the tests leave. A test that no reading passes decides nothing."""
    if not isinstance(tiles, Unclear):
        return tiles
    readings = tiles.readings
    for test in tests:
        readings = [reading for reading in readings if test(reading)] or readings
    if len(readings) > 1:
        choices = listing((f'"{",".join(reading)}"' for reading in readings[:4]), "or")
        raise Unreadable("ambiguous", f"{quoted(tiles.typed)} could be {choices}; write the one you mean")
    return readings[0]


def _run_together(text: str) -> list[str]:
    """Text that is right as typed is never read again in another letter case."""
    parts = re.findall("[A-Z][a-z]?[2-7]?|.", text)
    if all(_copies(part) and not part.islower() for part in parts):
        return [tile for part in parts for tile in _copies(part)]
    readings = list(_readings(text)) if len(text) <= _LONGEST_RUN else []
    return Unclear(text, readings) if len(readings) > 1 else readings[0] if readings else []


def _readings(text: str) -> Iterator[list[str]]:
    if not text:
        yield []
    for size in range(1, min(len(text), len("Na2")) + 1):
        if first := _copies(text[:size]):
            yield from ([*first, *rest] for rest in _readings(text[size:]))


def _copies(item: str) -> list[str]:
    """`na` is one tile and `H3` is three. What is no tile gives none."""
    name, count = (item[:-1], int(item[-1])) if item[-1] in "234567" else (item, 1)
    tile = BLANK if name.lower() in ("?", "blank") else name.capitalize()
    return [tile] * count if tile in _TILES else []
