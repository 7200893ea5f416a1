"""Everything that a table agrees on before it plays: reference, modes and house rules."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from referee.chem import Compound, Finding, Reference, Tiles, check_formula, load_reference
from referee.core.verdict import Status
from referee.scrabble.modes import JUNIOR_ELEMENTS, parse_modes, ruled_out
from referee.scrabble.premiums import CLASSIC
from referee.scrabble.tiles import ORGANIC, STANDARD, TileSet


class Rules(NamedTuple):
    reference: Reference
    modes: tuple[str, ...] = ()
    tiles: TileSet = STANDARD
    premiums: str = CLASSIC
    full_reaction: int = 15
    cross_formulas_score: bool = True
    biology: frozenset[str] | None = None
    """The spellings that earn the Biology Bonus, where a group replaces the reference's marks."""

    def compound(self, tiles: Tiles) -> Compound | None:
        """What these tiles spell, if it may be played."""
        compound = self.reference.find(tiles)
        return None if compound and self.modes and ruled_out(compound, self.modes) else compound

    def is_biological(self, compound: Compound) -> bool:
        return compound.biological if self.biology is None else compound.formula in self.biology

    def read(self, typed: str) -> Finding:
        """What the reference and the modes make of a typed formula."""
        finding = check_formula(typed, self.reference)
        if not self.modes:
            return finding
        if finding.compound and (fault := ruled_out(finding.compound, self.modes)):
            return finding._replace(status=Status.INVALID, compound=None, fault=fault, notes=())
        allowed = tuple(other for other in finding.suggestions if not ruled_out(other, self.modes))
        return finding._replace(suggestions=allowed)


def load_rules(modes: Iterable[str] = (), house: Path | None = None, reference: str | None = None) -> Rules:
    """Raises `Unreadable`. A `reference` that is given here comes before one in the house rules."""
    chosen = parse_modes(modes)
    tiles = ORGANIC if "organic" in chosen else STANDARD
    rules = Rules(load_reference(reference or "full"), chosen, tiles)
    if house is not None:
        # Importing the YAML reader takes longer than all the rest of a check.
        from referee.scrabble.house import under_house_rules

        rules = under_house_rules(rules, house, keep_reference=bool(reference))
    return rules._replace(tiles=rules.tiles.only(JUNIOR_ELEMENTS)) if "junior" in chosen else rules
