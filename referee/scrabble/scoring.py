"""What a play scores."""

from referee.chem import Compound
from referee.scrabble.board import Line, Placement
from referee.scrabble.modes import BIOLOGY_BONUS
from referee.scrabble.premiums import FORMULA_PREMIUMS, PLAIN, TILE_PREMIUMS
from referee.scrabble.rules import Rules
from referee.scrabble.tiles import RACK_SIZE


def score_play(placement: Placement, rules: Rules) -> tuple[int, bool]:
    """The points, and whether every line may be played. One that may not scores if it goes unchallenged."""
    points, valid, counts = 0, True, True
    for line in placement.lines:
        compound, line_points = score_line(placement, line, rules)
        if compound is None:
            valid = False
        if counts:
            points += line_points
            counts = rules.cross_formulas_score
    if rules.modes or len(placement.used) == RACK_SIZE:
        points += sum(bonuses(placement, rules).values())
    return points, valid


def score_line(placement: Placement, line: Line, rules: Rules) -> tuple[Compound | None, int]:
    """What the line spells, if it may be played, and its points."""
    span, new = line
    compound, values, points = rules.price(placement.board[span])
    factor = 1
    for square in new:
        if (mark := rules.premiums[square]) != PLAIN:
            if mark in TILE_PREMIUMS:
                points += values[(square - span.start) // span.step] * (TILE_PREMIUMS[mark] - 1)
            else:
                factor *= FORMULA_PREMIUMS[mark]
    return compound, points * factor


def bonuses(placement: Placement, rules: Rules) -> dict[str, int]:
    earned = {}
    if "biology" in rules.modes:
        compounds = (rules.price(placement.board[span])[0] for span, _ in placement.lines)
        if any(compound and rules.is_biological(compound) for compound in compounds):
            earned["Biology Bonus"] = BIOLOGY_BONUS
    if len(placement.used) == RACK_SIZE and rules.full_reaction:
        earned["Full Reaction"] = rules.full_reaction
    return earned
