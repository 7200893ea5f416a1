"""A score written out, so that the table can check it."""

from math import prod

from referee.chem import Compound, Tiles, parse_formula, write_formula
from referee.scrabble.board import Play
from referee.scrabble.premiums import FORMULA_PREMIUMS, TILE_PREMIUMS
from referee.scrabble.rules import Rules
from referee.scrabble.scoring import Score
from referee.scrabble.tiles import AS_BLANK, SYMBOLS, spell, symbols, term


def arithmetic(score: Score, rules: Rules, named: bool = True) -> list[str]:
    """One step a line. Without `named`, no name or spelling gives away that a formula is listed."""
    steps = []
    for number, (line, compound) in enumerate(zip(score.placement.lines, score.compounds, strict=True)):
        label = _formula(symbols(score.placement.board[line]), compound if named else None)
        if named and compound and compound.name:
            label += f" ({compound.name})"
        if number < len(score.lines):
            steps.append(f"{label}: {_sum(score, line, compound, rules)} = {score.lines[number]}")
        else:
            steps.append(f"{label}: cross formulas do not score, by house rule")
    steps += [f"{name}: {points}" for name, points in score.bonuses]
    parts = score.lines + [points for _, points in score.bonuses]
    if len(parts) > 1:
        steps.append(f"In all: {' + '.join(map(str, parts))} = {score.points}")
    return steps


def spelling(play: Play, score: Score) -> str:
    """The play's formula as it would be typed: `Ca(OH)2`, or `CaOHO*H` with a blank."""
    return spell(play.tiles, play.blanks) if play.blanks else _formula(play.tiles, score.compounds[0])


def _formula(tiles: Tiles, compound: Compound | None) -> str:
    """The listed spelling, unless `any_order` has let the tiles lie in another order."""
    listed = compound and parse_formula(compound.formula).tiles == tiles
    return compound.formula if compound and listed else write_formula(tiles)


def _sum(score: Score, line: slice, compound: Compound | None, rules: Rules) -> str:
    """`(H 1 + H 1×2 + O 1) × 2`."""
    board, ions = score.placement.board, rules.ions(compound)
    squares = range(line.start, line.stop, line.step)
    marks = [rules.premiums[square] if square in score.placement.squares else "" for square in squares]
    terms = " + ".join(
        term(
            SYMBOLS[number],
            None if number > AS_BLANK else rules.tiles.points.get(SYMBOLS[number]),
            at in ions,
        )
        + (f"×{TILE_PREMIUMS[marks[at]]}" if marks[at] in TILE_PREMIUMS else "")
        for at, number in enumerate(board[line])
    )
    factor = prod(FORMULA_PREMIUMS.get(mark, 1) for mark in marks)
    return f"({terms}) × {factor}" if factor > 1 else terms
