"""Games that were played before the reference, or the group's house rules, gained a compound.

A new compound changes how a bare `challenge` is ruled, what an unchallenged play scores in ion or biology
mode, and how `cocl2` is read.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from referee.chem import EDITION, Tiles, write_formula
from referee.core.verdict import Illegal, Note
from referee.scrabble.rules.move import Move, Turn
from referee.scrabble.rules.position import Position
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.tiles import symbols

BEFORE_ADDITIONS = Note(
    "before-additions",
    "The record fits only if a compound of the house rules was added after it had been played.",
)


def earlier_rules(rules: Rules, names_edition: bool) -> Iterator[Rules]:
    """What a record with a fault may have been played by, the likeliest first."""
    if rules.before_additions:
        yield rules.before_additions
    for edition in () if names_edition else range(EDITION - 1, 0, -1):
        older = rules.as_of(edition)
        yield from filter(None, (older, older.before_additions))


def scored_before_additions(before: Position, move: Move) -> Position | None:
    """After a recorded play, if it has the score that it had without the house rules' compounds."""
    if move.score and (rules := before.rules.before_additions):
        with suppress(Illegal):
            after = replace(before, rules=rules).after(move)
            if after.last and after.last.points == move.score:
                return replace(after, rules=before.rules)
    return None


def old_edition(turns: Sequence[tuple[int, Turn]], today: Rules, edition: int) -> Note:
    """The doubt about a record that is right only under this edition. Turns come with their lines."""
    changed = [
        (turn.challenger is None, line, formula) for line, turn in turns for formula in _changed(turn, today)
    ]
    # Without a bonus for it, a new compound matters only where it was challenged.
    _, line, formula = min(changed, default=(True, None, "a compound"))
    text = (
        f"The record is right only under edition {edition} of the reference, which judged {formula} "
        f'otherwise (line {line}). If the game is that old, add the line "edition: {edition}". '
        f'If not, add "edition: {EDITION}" to see its faults.'
    )
    return Note("old-edition", text, edition=edition, formula=formula, line=line)


def _changed(turn: Turn, today: Rules) -> Iterator[str]:
    if not turn.formula:
        return
    tiles = turn.rules.reading(turn.formula).tiles
    if tiles != today.reading(turn.formula).tiles:
        yield turn.formula
    made = (
        [symbols(turn.placement.board[span]) for span, _ in turn.placement.lines]
        if turn.placement
        else [tiles]
    )
    for line in made:
        if _marks(turn.rules, line) != _marks(today, line):
            yield compound.formula if (compound := today.compound(line)) else write_formula(line)


def _marks(rules: Rules, tiles: Tiles) -> tuple[frozenset[int], bool] | None:
    """All that decides whether a line counts, and for how much."""
    compound = rules.compound(tiles)
    return compound and (rules.ions(compound), "biology" in rules.modes and rules.is_biological(compound))
