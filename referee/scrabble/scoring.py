"""What a play scores, and the arithmetic that shows it."""

from collections.abc import Collection
from typing import NamedTuple

from referee.chem import Compound, Tiles, parse_formula, write_formula
from referee.scrabble.board import Placement, Play
from referee.scrabble.modes import BIOLOGY_BONUS
from referee.scrabble.premiums import FORMULA_PREMIUMS, TILE_PREMIUMS
from referee.scrabble.rules import Rules
from referee.scrabble.tiles import BLANK, RACK_SIZE, spell

Term = tuple[str, int, int]
"""A tile as it is shown, its points, and the premium under it."""


class LineScore(NamedTuple):
    tiles: Tiles
    compound: Compound | None
    """None when the line may not be played. It still scores if it goes unchallenged."""
    terms: list[Term]
    ions: Collection[int]
    factor: int
    points: int

    @property
    def formula(self) -> str:
        """The listed spelling, unless `any_order` has let the tiles lie in another order."""
        if self.compound and parse_formula(self.compound.formula).tiles == self.tiles:
            return self.compound.formula
        return write_formula(self.tiles)

    def arithmetic(self) -> str:
        """`(H 1 + H 1×2 + O 1) × 2 = 8`."""
        terms = " + ".join(
            f"{tile}{' ion' * (at in self.ions)} {points}{'×2' * (at in self.ions)}"
            + (f"×{premium}" if premium > 1 else "")
            for at, (tile, points, premium) in enumerate(self.terms)
        )
        return f"{f'({terms}) × {self.factor}' if self.factor > 1 else terms} = {self.points}"


class Score(NamedTuple):
    lines: list[LineScore]
    """Every line that the play makes. The first `counted` of them score."""
    counted: int
    bonuses: list[tuple[str, int]]
    points: int

    def arithmetic(self, named: bool = True) -> list[str]:
        """One step a line. Without `named`, nothing gives away whether a formula is listed."""
        steps = []
        for at, line in enumerate(self.lines):
            label = line.formula if named else write_formula(line.tiles)
            if named and line.compound and line.compound.name:
                label += f" ({line.compound.name})"
            steps.append(f"{label}: {line.arithmetic() if at < self.counted else 'no score by house rule'}")
        steps += [f"{name}: {points}" for name, points in self.bonuses]
        if len(self.parts()) > 1:
            steps.append(f"In all: {' + '.join(map(str, self.parts()))} = {self.points}")
        return steps

    def spelling(self, play: Play) -> str:
        """The play's formula as it would be typed: `Ca(OH)2`, or `CaOHO*H` with a blank."""
        own = self.lines[0]
        return own.formula if own.tiles == play.tiles and not play.blanks else spell(play.tiles, play.blanks)

    def parts(self) -> list[int]:
        return [line.points for line in self.lines[: self.counted]] + [points for _, points in self.bonuses]


def score_play(placement: Placement, rules: Rules) -> Score:
    lines = [_score_line(placement, line, rules) for line in placement.lines]
    counted = len(lines) if rules.cross_formulas_score else 1
    bonuses = []
    if "biology" in rules.modes and any(
        line.compound and rules.is_biological(line.compound) for line in lines
    ):
        bonuses.append(("Biology Bonus", BIOLOGY_BONUS))
    if len(placement.squares) == RACK_SIZE and rules.full_reaction:
        bonuses.append(("Full Reaction", rules.full_reaction))
    points = sum([line.points for line in lines[:counted]] + [bonus for _, bonus in bonuses])
    return Score(lines, counted, bonuses, points)


def _score_line(placement: Placement, line: range, rules: Rules) -> LineScore:
    board, new, premiums, worth = placement.board, placement.squares, rules.premiums, rules.tiles.points
    tiles = board.read(line)
    compound = rules.compound(tiles)
    terms: list[Term] = []
    points, factor = 0, 1
    for square, tile in zip(line, tiles, strict=True):
        premium = 1
        if square in new:
            premium = TILE_PREMIUMS.get(premiums[square], 1)
            factor *= FORMULA_PREMIUMS.get(premiums[square], 1)
        if square in board.blanks:
            terms.append((tile + BLANK, 0, premium))
        else:
            value = worth.get(tile, 0)
            terms.append((tile, value, premium))
            points += value * premium
    ions: Collection[int] = ()
    if compound and "ion" in rules.modes:
        ions = compound.ion_tiles
        points += sum(terms[at][1] * terms[at][2] for at in ions)
    return LineScore(tiles, compound, terms, ions, factor, points * factor)
