"""Games that were played before the reference, or the group's house rules, gained a compound.

A new compound changes how a bare `challenge` is ruled, what an unchallenged play scores in ion or biology
mode, and how `cocl2` is read.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from referee.chem import EDITION, Tiles, write_formula
from referee.core.game import END
from referee.core.verdict import Note, Unreadable
from referee.scrabble.claims import check_game
from referee.scrabble.rules.move import Turn
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.scoring import score_play
from referee.scrabble.rules.tiles import symbols

if TYPE_CHECKING:
    from referee.scrabble.game import Scrabble

Replayed = TypeVar("Replayed", bound="Scrabble")

DOUBTS = {"old-edition": "the game is an old one", "added-later": "a compound was added after it was played"}
"""The codes of the notes that make a record unsure, and what it would take for the record to be right."""
_BEFORE_ADDITIONS = Note(
    "before-additions",
    "The record fits only if a compound of the house rules was added after it had been played.",
)


def best_fit(replay: Callable[[Rules], Replayed], stated: Rules, names_edition: bool) -> Replayed:
    """The game under the rules that its record states, unless it is right only under earlier ones."""
    outcome: Replayed | Unreadable
    try:
        outcome = replay(stated)
        if not stated.modes or _is_right(outcome):
            return outcome
    except Unreadable as error:
        outcome = error
    for rules in _earlier_rules(stated, names_edition):
        with suppress(Unreadable):
            if _is_right(game := replay(rules)):
                game.stated_rules = stated
                return game
    if isinstance(outcome, Unreadable):
        raise outcome
    return outcome


def _is_right(game: "Scrabble") -> bool:
    return not check_game(game, game.ending()).faults


def _earlier_rules(rules: Rules, names_edition: bool) -> Iterator[Rules]:
    """The likeliest first."""
    if rules.before_additions:
        yield rules.before_additions
    for edition in () if names_edition else range(EDITION - 1, 0, -1):
        older = rules.as_of(edition)
        yield from filter(None, (older, older.before_additions))


def notes(game: "Scrabble") -> Iterator[Note]:
    """Where the game was not judged by the rules that its record states."""
    stated = game.stated_rules
    if game.rules.reference.edition != stated.reference.edition:
        yield _old_edition(game)
    elif stated.before_additions and not all(turn.rules.before_additions for turn in game.turns):
        yield next(_possible_slips(game), _BEFORE_ADDITIONS)


def _old_edition(game: "Scrabble") -> Note:
    edition = game.rules.reference.edition
    # Without a bonus for it, a new compound matters only where it was challenged. So those come first.
    turns = sorted(game.numbered_turns(), key=lambda numbered: numbered[1].challenger is None)
    changed = ((line, formula) for line, turn in turns for formula in _changed(turn, game.stated_rules))
    line, formula = next(changed, (None, "a compound"))
    text = (
        f"The record is right only under edition {edition} of the reference, which judged {formula} "
        f'otherwise (line {line}). If the game is that old, add the line "edition: {edition}". '
        f'If not, add "edition: {EDITION}" to see its faults.'
    )
    return Note("old-edition", text, edition=edition, formula=formula, line=line)


def _possible_slips(game: "Scrabble") -> Iterator[Note]:
    """To forget the ions or the bonus of a house compound gives the score that it had before it was added.

    That is no slip in a line that the referee wrote, or where a later `accept` shows when it was agreed.
    """
    stated = game.stated_rules
    moves = {line: move for line, move in zip(game.move_lines(), game.moves, strict=True) if move is not END}
    accepted = {stated.reading(move.formula).tiles for move in moves.values() if move.kind == "accept"}
    for line, turn in game.numbered_turns():
        by_referee = "edition" in game.record.headers and None not in (moves[line].score, moves[line].total)
        if by_referee or turn.withdrawn or turn.rules.before_additions or not turn.placement:
            continue
        points, _ = score_play(turn.placement, stated)
        for formula in _changed(turn, stated):
            if points != turn.points and stated.reading(formula).tiles not in accepted:
                text = (
                    f"Line {line} scores {turn.points} only if {formula} was added to the house rules later. "
                    f'If it was, add the line "accept {formula}" below the last turn. '
                    f"If not, that play scores {points}: correct the record."
                )
                yield Note("added-later", text, formula=formula, line=line, points=points)


def _changed(turn: Turn, today: Rules) -> Iterator[str]:
    """The formulas of the turn that today's rules read or mark in another way."""
    if not turn.formula:
        return
    tiles = turn.rules.reading(turn.formula).tiles
    if tiles != today.reading(turn.formula).tiles:
        yield turn.formula
    made = [tiles]
    if placement := turn.placement:
        made = [symbols(placement.board[span]) for span, _ in placement.lines]
    for line in made:
        if _marks(turn.rules, line) != _marks(today, line):
            yield compound.formula if (compound := today.compound(line)) else write_formula(line)


def _marks(rules: Rules, tiles: Tiles) -> tuple[frozenset[int], bool] | None:
    """All that decides whether a line counts, and for how much."""
    compound = rules.compound(tiles)
    return compound and (rules.ions(compound), "biology" in rules.modes and rules.is_biological(compound))
