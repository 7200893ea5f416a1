"""The answer about one formula."""

from typing import NamedTuple

from referee.chem.compound import Compound
from referee.chem.formula import Formula, Tiles
from referee.core.verdict import Fault, Status


class Finding(NamedTuple):
    typed: str
    status: Status
    text: str
    """The listed spelling, or else the text as read."""
    formula: Formula | None = None
    """None when the text does not settle which tiles it means."""
    compound: Compound | None = None
    """Given exactly when the status is valid."""
    fault: Fault | None = None
    read_as: str | None = None
    """The reading that was used, when the text was not a formula as typed."""
    position: int | None = None
    """Where in `typed` a caret belongs, counting from 0."""
    notes: tuple[str, ...] = ()
    """Whole sentences that teach."""
    suggestions: tuple[Compound, ...] = ()

    @property
    def tiles(self) -> Tiles:
        return self.formula.tiles if self.formula else ()
