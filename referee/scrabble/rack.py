"""What a record has shown of a player's rack. Its size is always known; its tiles may not be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from referee.core.verdict import Illegal
from referee.core.words import counted, listing
from referee.scrabble.tiles import BLANK

T = TypeVar("T")


def without(tiles: Iterable[T], taken: Iterable[T]) -> list[T]:
    """What is left of `tiles`, one copy taken for each in `taken`."""
    rest = list(tiles)
    for tile in taken:
        if tile in rest:
            rest.remove(tile)
    return rest


@dataclass(slots=True)
class Rack:
    size: int
    seen: Sequence[str] = ()
    doubt: int = 0
    """How many of `seen` may have gone in an exchange that named no tiles."""

    @property
    def certain(self) -> Sequence[str]:
        return () if self.doubt else self.seen

    @property
    def known(self) -> bool:
        return len(self.certain) == self.size

    def shown(self, player: str, tiles: Sequence[str]) -> "Rack":
        """The rack once the player has shown all of it."""
        if len(tiles) != self.size:
            message = f"{player} holds {counted(self.size, 'tile')} at this point, not {len(tiles)}"
            raise Illegal("wrong-rack", message)
        missing = without(self.seen, tiles)
        if len(missing) > self.doubt:
            excuse = f", and exchanged only {self.doubt}" if self.doubt else ""
            message = f"this rack lacks {listing(missing)}, which {player} had on the last one{excuse}"
            raise Illegal("wrong-rack", message)
        return Rack(self.size, tiles)

    def giving(self, player: str, tiles: Sequence[str], drawn: int) -> "Rack":
        """The rack once these tiles have left it and `drawn` unknown ones have come."""
        room = self.size - len(tiles)
        if room < 0:
            message = f"that takes {counted(len(tiles), 'tile')}, and {player} holds only {self.size}"
            raise Illegal("not-on-rack", message)
        if not self.seen:
            return self if drawn == len(tiles) else Rack(room + drawn)
        kept = without(self.seen, tiles)
        if len(kept) - self.doubt > room:
            raise Illegal("not-on-rack", self._shortage(player, tiles))
        return Rack(room + drawn, kept, self.doubt and min(self.doubt, len(kept)))

    def losing(self, count: int) -> "Rack":
        """The rack after an exchange that named no tiles."""
        return Rack(self.size, self.seen, min(len(self.seen), self.doubt + count))

    def holding(self, tiles: Sequence[str]) -> "Rack":
        """The rack once these tiles are known to be on it."""
        return Rack(self.size, [*tiles, *without(self.certain, tiles)])

    def _shortage(self, player: str, tiles: Sequence[str]) -> str:
        needs = f"that takes {','.join(tiles)}"
        if not self.known:
            return f"{needs}, which does not fit on a rack with what {player} kept of {','.join(self.seen)}"
        lacking = listing("a blank" if tile == BLANK else tile for tile in without(tiles, self.seen))
        return f"{needs}, and the rack {','.join(self.seen)} is short of {lacking}"
