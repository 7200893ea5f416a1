"""How exact the drawing must be."""

from typing import NamedTuple

from referee.molecule.sheet import PENNY


class Tolerances(NamedTuple):
    """The keys of a house-rules file. All but `coin` are shares of the coin's diameter."""

    coin: float = PENNY
    size_tolerance: float = 0.30
    touch_tolerance: float = 0.15
    edge_tolerance: float = 0.15

    @property
    def size(self) -> float:
        return self.size_tolerance * self.coin

    @property
    def touch(self) -> float:
        return self.touch_tolerance * self.coin

    @property
    def edge(self) -> float:
        return self.edge_tolerance * self.coin


STANDARD = Tolerances()
