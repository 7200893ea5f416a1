"""The Master Reference Card and the tile table, to show and to print."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from referee.app.printing import print_to
from referee.app.scrabble.formulas import load_rules
from referee.chem import ELEMENTS, Compound
from referee.core.words import counted
from referee.scrabble.check import face_value
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.tiles import BLANK

_KEY = (
    "The number is the most that the formula scores on plain squares. "
    "Each * is a blank that it needs. o organic, b biological, s salt."
)
_RARE_COPIES = 2


@dataclass(frozen=True)
class CompoundView:
    formula: str
    name: str
    points: int | None
    """None if the bag has too few blanks to make it."""
    marks: str


@dataclass(frozen=True)
class TileView:
    symbol: str
    name: str
    copies: int


@dataclass(frozen=True)
class CardView:
    heading: str
    key: str
    compounds: dict[int, list[CompoundView]]
    """By their number of tiles."""
    tiles: dict[int, list[TileView]]
    """By their points."""
    bag: int
    index: dict[str, list[str]]
    """The formulas that each rare tile is in."""


def card_view(modes: Iterable[str] = (), rules: Path | None = None) -> CardView:
    return card_under(load_rules(modes, rules))


def card_under(agreed: Rules) -> CardView:
    listed = [compound for compound in agreed.reference if _is_on_card(compound, agreed)]
    compounds: dict[int, list[CompoundView]] = {}
    listed.sort(key=lambda compound: (len(compound.tiles), compound.formula))
    for compound in listed:
        compounds.setdefault(len(compound.tiles), []).append(_compound_view(compound, agreed))
    counts, points = agreed.tiles
    tiles: dict[int, list[TileView]] = {}
    for tile in sorted(points, key=points.__getitem__):
        tiles.setdefault(points[tile], []).append(TileView(tile, ELEMENTS.get(tile, "blank"), counts[tile]))
    heading = f"Master Reference Card: {counted(len(listed), 'compound')}"
    heading += f" ({', '.join(agreed.modes)})" if agreed.modes else ""
    index = {
        tile: [compound.formula for compound in listed if tile in compound.tiles]
        for tile in sorted(counts)
        if counts[tile] <= _RARE_COPIES and any(tile in compound.tiles for compound in listed)
    }
    return CardView(heading, _KEY, compounds, tiles, sum(counts.values()), index)


def write_page(path: Path, card: CardView, *, replace: bool = False) -> None:
    print_to(path, "scrabble/card.html", replace=replace, card=card)


def _is_on_card(compound: Compound, rules: Rules) -> bool:
    """Only in its usual spelling, and only if the modes allow it."""
    return (
        compound.card and compound.formula == compound.spellings[0] and bool(rules.compound(compound.tiles))
    )


def _compound_view(compound: Compound, rules: Rules) -> CompoundView:
    marks = "o" * compound.organic + "b" * rules.is_biological(compound) + "s" * bool(compound.ions)
    # Blanks score nothing, so they stand in for the copies that would count least.
    values, spare, blanks = rules.values(compound.tiles, ()), Counter(rules.tiles.counts), []
    for at in sorted(range(len(compound.tiles)), key=lambda at: -values[at]):
        spare[compound.tiles[at]] -= 1
        blanks += [at] if spare[compound.tiles[at]] < 0 else []
    points = face_value(compound, rules, blanks)[0] if len(blanks) <= spare[BLANK] else None
    return CompoundView(compound.formula, compound.name, points, BLANK * len(blanks) + marks)
