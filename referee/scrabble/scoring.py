"""What a play scores."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.chem import Compound
from referee.scrabble.board import Placement
from referee.scrabble.modes import BIOLOGY_BONUS
from referee.scrabble.premiums import FORMULA_PREMIUMS, PLAIN, TILE_PREMIUMS
from referee.scrabble.rules import Rules
from referee.scrabble.tiles import RACK_SIZE


@dataclass(slots=True)
class Score:
    placement: Placement
    compounds: list[Compound | None]
    """For each line of the placement. None may not be played, but scores if it goes unchallenged."""
    lines: list[int]
    """The points of the lines that count."""
    bonuses: Sequence[tuple[str, int]]
    points: int


def score_play(placement: Placement, rules: Rules) -> Score:
    board, squares, premiums = placement.board, placement.squares, rules.premiums
    compounds, points = [], []
    for line in placement.lines:
        compound, values, total = rules.price(board[line])
        factor = 1
        for square in squares:
            mark = premiums[square]
            if mark != PLAIN and line.start <= square < line.stop and not (square - line.start) % line.step:
                if mark in TILE_PREMIUMS:
                    total += values[(square - line.start) // line.step] * (TILE_PREMIUMS[mark] - 1)
                else:
                    factor *= FORMULA_PREMIUMS[mark]
        compounds.append(compound)
        points.append(total * factor)
    if not rules.cross_formulas_score:
        del points[1:]
    bonuses = []
    total = sum(points)
    if "biology" in rules.modes and any(map(rules.is_biological, filter(None, compounds))):
        bonuses.append(("Biology Bonus", BIOLOGY_BONUS))
        total += BIOLOGY_BONUS
    if len(squares) == RACK_SIZE and rules.full_reaction:
        bonuses.append(("Full Reaction", rules.full_reaction))
        total += rules.full_reaction
    return Score(placement, compounds, points, bonuses, total)
