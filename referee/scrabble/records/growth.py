"""Keeping an old game valid when the reference or the house rules have gained a compound since.

A new compound changes how a bare `challenge` is ruled, what an unchallenged play scores in ion or biology
mode, and how `cocl2` is read. One that the group had added by itself gains ions and marks. So where a
record has a fault, its plays of such compounds are tried as they were judged before. Only what release 0.1
did not list can be new, so a slip with H2O is still a fault.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.resources import files

from referee.chem import REFERENCES, Compound, Finding, Tiles, load_reference, parse_formula, write_formula
from referee.chem.compound import looks_organic, read_ions
from referee.chem.formula import letter_cases
from referee.chem.valence import chart_salts
from referee.core.verdict import Unreadable
from referee.core.words import listing
from referee.scrabble.records.replay import Replay
from referee.scrabble.rules.game import Turn
from referee.scrabble.rules.modes import ruled_out
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.tiles import symbols

Outcome = Replay | Unreadable

# The ions that release 0.1 gave these compounds, and that have been corrected since.
_FIRST_IONS = {
    "RuS2": ("Ru^4+", "2 S^2-"),
    "IrS2": ("Ir^4+", "2 S^2-"),
    "NdS": ("Nd^2+", "S^2-"),
    "DyS": ("Dy^2+", "S^2-"),
}


class _Earlier(Rules):
    """The same rules, with the reference as it may have been."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(
            rules.reference,
            rules.modes,
            rules.tiles,
            rules.premiums,
            rules.full_reaction,
            rules.cross_formulas_score,
            rules.biology,
        )

    def suspects(self, outcome: Outcome) -> Iterator[int]:
        """The lines, up to the first fault, that these rules may judge otherwise."""
        if isinstance(outcome, Unreadable):
            return
        now = outcome.game.rules
        for turn, line in zip(outcome.game.turns, outcome.lines, strict=True):
            # What these rules allow or score matters to a ruling, and in the modes that have a bonus.
            matters = turn.challenger or "ion" in self.modes or "biology" in self.modes
            made = _made(turn) if matters and line <= _reach(outcome)[0] else ()
            if any(_marks(now, tiles) != _marks(self, tiles) for tiles in made):
                yield line


class _Unlisted(_Earlier):
    """Without any compound that may be new."""

    def compound(self, tiles: Tiles) -> Compound | None:
        return super().compound(tiles) if self._was_listed(tiles) else None

    def read(self, typed: str) -> Finding:
        finding = super().read(typed)
        if finding.fault and finding.fault.code == "ambiguous":
            listed = [text for text in letter_cases(typed) if self._was_listed(parse_formula(text).tiles)]
            return super().read(listed[0]) if len(listed) == 1 else finding
        return finding

    def suspects(self, outcome: Outcome) -> Iterator[int]:
        if isinstance(outcome, Replay) and outcome.game.withholds:
            yield from super().suspects(outcome)
        elif isinstance(outcome, Unreadable) and outcome.fault.code == "ambiguous" and outcome.fault.line:
            yield outcome.fault.line

    def _was_listed(self, tiles: Tiles) -> bool:
        if self.reference.name not in REFERENCES:
            return False
        listed = _first_release(self.reference.name == "card" or "junior" in self.modes)
        others = self.reference.rearranged(tiles) if self.reference.any_order else ()
        return any(write_formula(line) in listed for line in (tiles, *(other.tiles for other in others)))


class _FirstMarks(_Earlier):
    """With the ions and marks that release 0.1 gave each compound that it accepted."""

    def compound(self, tiles: Tiles) -> Compound | None:
        first = self._as_first_marked(tiles)
        if first is None:
            return super().compound(tiles)
        return None if ruled_out(first, self.modes) else first

    def suspects(self, outcome: Outcome) -> Iterator[int]:
        yield from super().suspects(outcome)
        if isinstance(outcome, Replay) and (stop := outcome.stop) and stop.code == "not-organic":
            yield stop.line or 0

    def _as_first_marked(self, tiles: Tiles) -> Compound | None:
        """None where nothing can have changed."""
        reference, formula = self.reference, write_formula(tiles)
        if not (now := reference.find(tiles)):
            return None
        if formula in _FIRST_IONS:
            return now._replace(ions=tuple(ion for text in _FIRST_IONS[formula] for ion in read_ions(text)))
        if formula in _first_release(False):
            return None
        # What a group adds joins its card.
        added = now.card and bool(load_reference().find(tiles))
        if (added or reference.name == "valence") and (salt := _chart().get(tiles)):
            return now._replace(ions=salt.ions, organic=salt.organic, biological=False)
        if added:
            return now._replace(ions=(), organic=looks_organic(tiles), biological=False)
        for other in reference.rearranged(tiles) if reference.any_order else ():
            if other.tiles != tiles and self._was_accepted(other.tiles):
                return (self._as_first_marked(other.tiles) or other)._replace(tiles=tiles)
        return None

    def _was_accepted(self, tiles: Tiles) -> bool:
        on_chart = self.reference.name == "valence" and tiles in _chart()
        return on_chart or write_formula(tiles) in _first_release(False)


@cache
def _first_release(card: bool) -> frozenset[str]:
    """The file has a line of explanation, the card, an empty line and the rest."""
    text = files(__package__).joinpath("first_reference.txt").read_text("utf-8").partition("\n")[2]
    return frozenset((text.partition("\n\n")[0] if card else text).split())


@cache
def _chart() -> dict[Tiles, Compound]:
    return {salt.tiles: salt for salt in chart_salts()}


def as_it_was_played(now: Outcome, rules: Rules, replay: Callable[[Mapping[int, Rules]], Outcome]) -> Outcome:
    """`replay` judges the plays on the given lines by the given rules."""
    versions, best, chosen = (_Unlisted(rules), _FirstMarks(rules)), now, dict[int, Rules]()

    def attempt(lines: Mapping[int, Rules]) -> Outcome:
        try:
            return replay(lines)
        except Unreadable as error:
            return error

    def choices() -> Iterator[dict[int, Rules]]:
        for earlier in versions:
            suspects = [line for line in earlier.suspects(best) if line not in chosen]
            # The latest alone is the likeliest cause. Only the result may show that there are several.
            for lines in [*([line] for line in reversed(suspects)), *([suspects] if suspects[1:] else [])]:
                yield chosen | dict.fromkeys(lines, earlier)

    while isinstance(best, Unreadable) or best.faults:
        for choice in choices():
            if _reach(outcome := attempt(choice)) > _reach(best):
                best, chosen = outcome, choice
                break
        else:
            break
    if isinstance(best, Unreadable) or not chosen:
        return best
    which = f"{'lines' if len(chosen) > 1 else 'line'} {listing(sorted(chosen))}"
    note = f"The reference has grown since this game, so {which} counted as it must have at the table."
    return best._replace(notes=[*best.notes, note])


def _made(turn: Turn) -> list[Tiles]:
    if turn.placement:
        return [symbols(turn.placement.board[span]) for span, _ in turn.placement.lines]
    return [parse_formula(turn.formula).tiles] if turn.formula else []


def _marks(rules: Rules, tiles: Tiles) -> tuple[frozenset[int], bool] | None:
    """All that decides whether a line counts, and for how much."""
    compound = rules.compound(tiles)
    return compound and (rules.ions(compound), "biology" in rules.modes and rules.is_biological(compound))


def _reach(outcome: Outcome) -> tuple[float, int]:
    """How far down the record is right."""
    faults = [outcome.fault] if isinstance(outcome, Unreadable) else outcome.faults
    last = ("wrong-result", "racks-missing")  # the result may stand above the turns
    lines = [math.inf if fault.code in last else fault.line or 0 for fault in faults]
    return min(lines, default=math.inf), -bool(faults)
