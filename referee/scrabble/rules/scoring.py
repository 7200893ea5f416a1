"""What a play scores, and that sum written out so that the table can check it."""

from math import prod

from referee.chem import Tiles, parse_formula, write_formula
from referee.core.verdict import Illegal, RefereeError
from referee.core.words import sentences
from referee.scrabble.rules.board import ACROSS, Board, MadeLine, Placement, Play, place, whole_line
from referee.scrabble.rules.modes import BIOLOGY_BONUS
from referee.scrabble.rules.premiums import FORMULA_PREMIUMS, TILE_PREMIUMS
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.tiles import AS_BLANK, RACK_SIZE, symbols, term


def score_play(placement: Placement, rules: Rules) -> tuple[int, bool]:
    """The points, and whether every line may be played. One that may not scores if it goes unchallenged."""
    points, valid = score_lines(placement.board, placement.lines, rules)
    if not rules.cross_formulas_score:
        points, _ = score_lines(placement.board, placement.lines[:1], rules)
    if rules.modes or len(placement.used) == RACK_SIZE:
        points += sum(bonuses(placement, rules).values())
    return points, valid


def score_lines(board: Board, lines: list[MadeLine], rules: Rules) -> tuple[int, bool]:
    """The same for some lines, without bonuses."""
    total, valid = 0, True
    multipliers = rules.multipliers
    for span, new in lines:
        compound, values, points = rules.price(board[span])
        if compound is None:
            valid = False
        factor = 1
        for square in new:
            if premium := multipliers[square]:
                of_tile, of_formula = premium
                if of_tile > 1:
                    points += values[(square - span.start) // span.step] * (of_tile - 1)
                factor *= of_formula
        total += points * factor
    return total, valid


def bonuses(placement: Placement, rules: Rules) -> dict[str, int]:
    earned = {}
    if "biology" in rules.modes:
        compounds = (rules.price(placement.board[span])[0] for span, _ in placement.lines)
        if any(compound and rules.is_biological(compound) for compound in compounds):
            earned["Biology Bonus"] = BIOLOGY_BONUS
    if len(placement.used) == RACK_SIZE and rules.full_reaction:
        earned["Full Reaction"] = rules.full_reaction
    return earned


def arithmetic(placement: Placement, rules: Rules, named: bool = True) -> list[str]:
    """One step a line. Without `named`, no name or spelling gives away that a formula is listed."""
    steps: list[str] = []
    parts = []
    for line in placement.lines:
        tiles = symbols(placement.board[line[0]])
        compound = rules.compound(tiles)
        points, _ = score_lines(placement.board, [line], rules)
        label = _formula(tiles, rules) if named else write_formula(tiles)
        if named and compound and compound.name:
            label += f" ({compound.name})"
        if rules.cross_formulas_score or not steps:
            steps.append(f"{label}: {_sum(placement, line, rules)} = {points}")
            parts.append(points)
        else:
            steps.append(f"{label}: cross formulas do not score, by house rule")
    for name, points in bonuses(placement, rules).items():
        steps.append(f"{name}: {points}")
        parts.append(points)
    if len(parts) > 1:
        steps.append(f"In all: {' + '.join(map(str, parts))} = {sum(parts)}")
    return steps


def spelling(play: Play, rules: Rules) -> str:
    """The play's formula as it would be typed: `Ca(OH)2`, or `CaOHO*H` with a blank."""
    return play.formula if play.blanks else _formula(play.tiles, rules)


def _formula(tiles: Tiles, rules: Rules) -> str:
    """The listed spelling, unless `any_order` has let the tiles lie in another order."""
    compound = rules.compound(tiles)
    listed = compound and parse_formula(compound.formula).tiles == tiles
    return compound.formula if compound and listed else write_formula(tiles)


def _sum(placement: Placement, line: MadeLine, rules: Rules) -> str:
    """`(H 1 + H 1×2 + O 1) × 2`."""
    span, new = line
    tiles = symbols(placement.board[span])
    ions, terms = rules.ions(rules.compound(tiles)), []
    for at, square in enumerate(range(span.start, span.stop, span.step)):
        points = None if placement.board[square] > AS_BLANK else rules.tiles.points[tiles[at]]
        premium = TILE_PREMIUMS.get(rules.premiums[square]) if square in new else None
        terms.append(term(tiles[at], points, at in ions) + (f"×{premium}" if premium else ""))
    factor = prod(FORMULA_PREMIUMS.get(rules.premiums[square], 1) for square in new)
    return f"({' + '.join(terms)}) × {factor}" if factor > 1 else " + ".join(terms)


def other_direction(board: Board, play: Play, rules: Rules) -> tuple[int, str] | None:
    """The points of the play when turned, and a sentence that says so, if it is then legal."""
    turned = play.turned()
    if len(play.tiles) == 1 or (points := _points_if_legal(board, turned, rules)) is None:
        return None
    way = "across" if turned.step == ACROSS else "downwards"
    return points, f"{turned.square}, {way}, fits and scores {points}"


def with_advice(error: Illegal, board: Board, play: Play, rules: Rules) -> RefereeError:
    """People name only the tiles that they add, and mix up 8G and G8."""
    other = other_direction(board, play, rules)
    advice = other and other[1]
    if error.fault.code == "not-whole":
        whole = whole_line(board, play)
        if (points := _points_if_legal(board, whole, rules)) is not None:
            advice = f"Written as {whole}, it fits and scores {points}"
    return Illegal.of_faults([error.fault.reworded(sentences(str(error), advice))]) if advice else error


def _points_if_legal(board: Board, play: Play, rules: Rules) -> int | None:
    try:
        points, valid = score_play(place(board, play, rules.share_a_tile), rules)
    except Illegal:
        return None
    return points if valid or rules.challenge_mode else None
