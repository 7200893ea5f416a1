"""The tiles that are not on the board. How many are on each rack is nearly always known, but not which."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Self, TypeVar

from referee.core.verdict import Illegal, Unreadable
from referee.core.words import counted, listing
from referee.scrabble.rules.tiles import BLANK, RACK_SIZE, tile_name

T = TypeVar("T")


def without(tiles: Iterable[T], taken: Iterable[T]) -> list[T]:
    """What is left of `tiles`, one copy taken for each in `taken`."""
    rest = [*tiles]
    for tile in taken:
        if tile in rest:
            rest.remove(tile)
    return rest


@dataclass(slots=True)
class Rack:
    player: str
    size: int
    seen: Sequence[str] = ()
    uncertain: int = 0
    """How many of `seen` may have gone in an exchange that named no tiles."""
    sized: bool = True
    """False where the record does not tell how many tiles it has. `size` is then the most."""
    withdrawn: str = ""
    """The play that `seen` is known from, if its tiles came back after a challenge."""

    @property
    def certain(self) -> Sequence[str]:
        return () if self.uncertain else self.seen

    @property
    def known(self) -> bool:
        return self.sized and len(self.certain) == self.size


class Stock:
    """The bag and the racks, as far as a record shows them. After a refusal it is of no more use."""

    def __init__(self, players: Sequence[str], counts: Mapping[str, int], laid: Sequence[str] = ()) -> None:
        """`laid` are the tiles on the board at the start."""
        self._counts = counts
        self.hidden = dict(counts)
        """The tiles that are not on the board, and not certain to be on a rack."""
        for tile in laid:
            if self.hidden.get(tile):
                self.hidden[tile] -= 1
        self.bag = sum(self.hidden.values())
        self.racks: dict[str, Rack] = {}
        if laid and self.bag < RACK_SIZE * len(players):
            # The bag is empty, and a board does not show who holds how many of the rest.
            most = max(1, min(RACK_SIZE, self.bag - len(players) + 1))
            self.racks, self.bag = {player: Rack(player, most, sized=False) for player in players}, 0
            return
        for player in players:
            if not self.bag:
                raise Unreadable("bad-value", f"the bag has too few tiles for {len(players)} players")
            self.racks[player] = Rack(player, min(RACK_SIZE, self.bag))
            self.bag -= self.racks[player].size

    def copy(self) -> Self:
        stock = copy(self)
        stock.hidden = self.hidden.copy()
        stock.racks = {player: replace(rack) for player, rack in self.racks.items()}
        return stock

    def show(self, player: str, tiles: Sequence[str]) -> None:
        """The player holds just these tiles."""
        rack = self.racks[player]
        # Each kept tile is nearly always there, so this is quicker than `without`.
        drawn, missing = [*tiles], 0
        for tile in rack.seen:
            try:
                drawn.remove(tile)
            except ValueError:
                missing += 1
        if missing > rack.uncertain or (len(tiles) != rack.size and (rack.sized or len(tiles) > rack.size)):
            raise Illegal("wrong-rack", _mismatch(rack, tiles))
        self._reveal(rack, tiles if rack.uncertain else drawn)
        rack.seen, rack.uncertain, rack.withdrawn = tiles, 0, ""
        if not rack.sized:
            rack.size, rack.sized = len(tiles), True
            self._size_the_last()

    def _size_the_last(self) -> None:
        """With the bag empty, the only rack of unknown size has all the tiles that are nowhere else."""
        unsized = [rack for rack in self.racks.values() if not rack.sized]
        if len(unsized) == 1:
            elsewhere = sum(rack.size - len(rack.certain) for rack in self.racks.values() if rack.sized)
            size = sum(self.hidden.values()) - elsewhere + len(unsized[0].certain)
            rack = unsized[0]
            rack.size, rack.sized = max(0, min(size, rack.size)), True

    def give(self, player: str, tiles: Sequence[str]) -> int:
        """These tiles leave the rack, and it is filled from the bag. Gives how many it then has."""
        rack = self.racks[player]
        if rack.seen:
            self._give_seen(rack, tiles)
        elif len(tiles) > rack.size:
            raise Illegal("not-on-rack", _lack(rack, tiles))
        else:
            self._reveal(rack, tiles)
        self.bag -= len(tiles)
        if self.bag < 0:
            rack.size, self.bag = rack.size + self.bag, 0
        return rack.size

    def _give_seen(self, rack: Rack, tiles: Sequence[str]) -> None:
        kept, unseen = [*rack.seen], []
        for tile in tiles:
            if tile in kept:
                kept.remove(tile)
            else:
                unseen.append(tile)
        if unseen or rack.uncertain:
            if len(tiles) + max(len(kept) - rack.uncertain, 0) > rack.size:
                raise Illegal("not-on-rack", _lack(rack, tiles))
            self._reveal(rack, tiles if rack.uncertain else unseen)
            rack.uncertain = min(rack.uncertain, len(kept))
        rack.seen = kept

    def undraw(self, player: str, size: int) -> None:
        """The rack was not filled after its last play, and has only `size` tiles."""
        rack = self.racks[player]
        if rack.sized and len(rack.seen) <= size < rack.size:
            self.bag, rack.size = self.bag + rack.size - size, size

    def take_back(self, player: str, tiles: Sequence[str], bag: int, play: str) -> None:
        """Undoes `give`. `bag` is how many tiles the bag had before."""
        rack = self.racks[player]
        rack.withdrawn = play
        rack.size += len(tiles) - (bag - self.bag)
        rack.seen, rack.uncertain, self.bag = [*tiles, *rack.certain], 0, bag

    def exchange(self, player: str, tiles: Sequence[str] | int) -> None:
        """The tiles go back before the player draws, so the bag need only hold one."""
        rack = self.racks[player]
        count = tiles if isinstance(tiles, int) else len(tiles)
        if not 1 <= count <= rack.size:
            raise Illegal("bad-exchange", f"{player} can exchange from 1 to {rack.size} tiles, not {count}")
        if not self.bag:
            raise Illegal("bad-exchange", "the bag is empty, so no tile can be exchanged")
        if isinstance(tiles, int):
            tiles, rack.uncertain = rack.certain, min(rack.uncertain + count, len(rack.seen))
        else:
            self.bag += count
            self.give(player, tiles)
        for tile in tiles:
            self.hidden[tile] += 1

    def _reveal(self, rack: Rack, tiles: Sequence[str]) -> None:
        """Hidden tiles turn out to be in the player's hands, so they must exist."""
        hidden, short = self.hidden, None
        for tile in tiles:
            left = hidden[tile] = hidden.get(tile, 0) - 1
            if left < 0:
                short = short or tile
        if short:
            hidden[short] += tiles.count(short)
            raise Illegal("no-such-tile", self._shortage(rack, short, tiles.count(short)))

    def _shortage(self, rack: Rack, tile: str, more: int) -> str:
        message = f"this game has no {tile_name(tile)}"
        if exist := self._counts.get(tile):
            own, held = rack.certain.count(tile), sum(r.certain.count(tile) for r in self.racks.values())
            laid = exist - self.hidden[tile] - held
            elsewhere = f" and {held - own} on other racks" if held > own else ""
            message = f"this game has {counted(exist, tile_name(tile))}, with {laid} on the board{elsewhere}"
            message += f", so {rack.player} cannot have {own + more}"
        return message if tile == BLANK else f"{message}; a blank that stands for it is written {tile}{BLANK}"


class Uncounted(Stock):
    """For a scorepad with no squares, which does not show how many tiles of a formula were new."""

    def __init__(self, players: Sequence[str], counts: Mapping[str, int]) -> None:
        super().__init__(players, counts)
        self.racks = {player: Rack(player, RACK_SIZE, sized=False) for player in players}

    def show(self, player: str, tiles: Sequence[str]) -> None:
        if len(tiles) > RACK_SIZE:
            raise Illegal("wrong-rack", f"a rack holds {RACK_SIZE} tiles, not {len(tiles)}")
        for tile in tiles:
            if tile not in self._counts:
                raise Illegal("no-such-tile", self._shortage(self.racks[player], tile, 1))
        self.racks[player] = Rack(player, len(tiles), tiles)

    def give(self, player: str, tiles: Sequence[str]) -> int:
        self.racks[player] = Rack(player, RACK_SIZE, sized=False)
        return RACK_SIZE

    def take_back(self, player: str, tiles: Sequence[str], bag: int, play: str) -> None:
        pass

    def exchange(self, player: str, tiles: Sequence[str] | int) -> None:
        super().exchange(player, tiles if isinstance(tiles, int) else len(tiles))
        self.give(player, ())


def _mismatch(rack: Rack, shown: Sequence[str]) -> str:
    if len(shown) > rack.size or (rack.sized and len(shown) < rack.size):
        holds = f"{'' if rack.sized else 'at most '}{counted(rack.size, 'tile')}"
        return f"{rack.player} holds {holds} at this point, not {len(shown)}"
    exchanged = f", and exchanged only {rack.uncertain}" if rack.uncertain else ""
    missing = _named(without(rack.seen, shown))
    held = f"held when {rack.withdrawn} was withdrawn" if rack.withdrawn else "had on the last one"
    return f"this rack lacks {missing}, which {rack.player} {held}{exchanged}"


def _lack(rack: Rack, tiles: Sequence[str]) -> str:
    if len(tiles) > rack.size:
        return f"that takes {counted(len(tiles), 'tile')}, and {rack.player} holds only {rack.size}"
    needs, seen = f"that takes {','.join(tiles)}", ",".join(rack.seen)
    if rack.withdrawn:
        needs = f"{rack.player} held {seen} when {rack.withdrawn} was withdrawn, and {needs}"
    if not rack.known:
        return f"{needs}, which does not fit on a rack with what {rack.player} kept of {seen}"
    return f"{needs}, and the rack {seen} is short of {_named(without(tiles, rack.seen))}"


def _named(tiles: Sequence[str]) -> str:
    return listing("a blank" if tile == BLANK else tile for tile in tiles)
