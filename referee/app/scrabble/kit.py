"""What a table needs for Molecular Scrabble, under its modes and house rules."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from referee.app.printing import print_to
from referee.app.scrabble.card import CardView, card_under
from referee.app.scrabble.formulas import load_rules
from referee.app.scrabble.games import game_on
from referee.chem import ELEMENTS
from referee.chem.valence import chart_ions
from referee.core.verdict import Illegal, Unreadable
from referee.scrabble.rules.board import COLUMNS, ROWS, cells
from referee.scrabble.rules.modes import BIOLOGY_BONUS, JUNIOR_TILES, TURN_SECONDS
from referee.scrabble.rules.move import Move
from referee.scrabble.rules.premiums import FORMULA_PREMIUMS, TILE_PREMIUMS
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.scoring import arithmetic, score_play
from referee.scrabble.rules.tiles import BLANK

SCOREPAD_COLUMNS = ("Player", "Square", "Formula", "Score", "Total")

# The rules page works through the first of these that the modes and the bag allow.
_EXAMPLES = (
    {"Ada": ("8G", "H2O"), "Ben": ("I7", "NaOH")},
    {"Ada": ("8E", "CH4"), "Ben": ("I7", "CH2O")},
    {"Ada": ("8G", "H2O"), "Ben": ("I8", "O2")},
)


class Square(NamedTuple):
    multiplies: str
    """`tile`, `formula`, or nothing."""
    factor: int


class Tile(NamedTuple):
    symbol: str
    """Empty for a blank."""
    name: str
    points: int


class WorkedPlay(NamedTuple):
    player: str
    square: str
    formula: str
    score: int
    steps: list[str]


class Example(NamedTuple):
    plays: list[WorkedPlay]
    tiles: dict[tuple[int, int], Tile]
    """By row and column, from 0."""


@dataclass(frozen=True)
class KitView:
    modes: tuple[str, ...]
    house_file: str
    reference: str
    any_order: bool
    cross_formulas_score: bool
    share_a_tile: bool
    full_reaction: int
    squares: list[list[Square]]
    bag: list[Tile]
    card: CardView
    example: Example | None
    columns = COLUMNS
    elements = tuple(ELEMENTS.items())
    scorepad_columns = SCOREPAD_COLUMNS
    biology_bonus = BIOLOGY_BONUS
    junior_tiles = JUNIOR_TILES
    turn_seconds = TURN_SECONDS


def kit_view(modes: Iterable[str] = (), rules: Path | None = None) -> KitView:
    agreed = load_rules(modes, rules)
    symbols = sorted(agreed.tiles.counts, key=lambda tile: (tile == BLANK, agreed.tiles.points[tile]))
    return KitView(
        modes=agreed.modes,
        house_file=rules.name if rules else "",
        reference=agreed.reference.name,
        any_order=agreed.reference.any_order,
        cross_formulas_score=agreed.cross_formulas_score,
        share_a_tile=agreed.share_a_tile,
        full_reaction=agreed.full_reaction,
        squares=[[_square(agreed.premiums[at]) for at in row] for row in ROWS],
        bag=[_tile(symbol, agreed) for symbol in symbols for _ in range(agreed.tiles.counts[symbol])],
        card=card_under(agreed),
        example=_example(agreed),
    )


def write_kit(
    path: Path, modes: Iterable[str] = (), rules: Path | None = None, *, replace: bool = False
) -> None:
    print_to(path, "scrabble/kit.html", replace=replace, kit=kit_view(modes, rules), ions=chart_ions())


def _square(mark: str) -> Square:
    if mark in TILE_PREMIUMS:
        return Square("tile", TILE_PREMIUMS[mark])
    return Square("formula", FORMULA_PREMIUMS[mark]) if mark in FORMULA_PREMIUMS else Square("", 1)


def _tile(symbol: str, rules: Rules) -> Tile:
    if symbol == BLANK:
        return Tile("", "blank", 0)
    return Tile(symbol, ELEMENTS[symbol], rules.tiles.points[symbol])


def _example(rules: Rules) -> Example | None:
    for plays in _EXAMPLES:
        with suppress(Illegal, Unreadable):
            return _worked(plays, rules)
    return None


def _worked(plays: dict[str, tuple[str, str]], rules: Rules) -> Example:
    """Played out, so that the page cannot differ from the referee. Raises `Illegal`."""
    game, worked = game_on(None, rules), []
    for player, (square, formula) in plays.items():
        game.push(Move("play", None, square, formula))
        turn = game.turns[-1]
        assert turn.placement
        if not score_play(turn.placement, rules)[1]:
            raise Illegal("not-listed", f"{formula} would not stand a challenge")
        worked.append(WorkedPlay(player, square, formula, turn.points, arithmetic(turn.placement, rules)))
    tiles = {
        (row, column): _tile(cell, rules)
        for row, line in enumerate(cells(game.position.board))
        for column, cell in enumerate(line)
        if cell in ELEMENTS
    }
    return Example(worked, tiles)
