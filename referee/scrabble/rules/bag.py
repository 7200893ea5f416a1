"""Dealing from a seeded bag, for players who have no element tiles."""

import random
from collections import Counter
from collections.abc import Sequence

from referee.chem import ATOMIC_NUMBERS
from referee.core.verdict import Illegal
from referee.scrabble.rules.board import tiles_on
from referee.scrabble.rules.move import Turn
from referee.scrabble.rules.position import Position
from referee.scrabble.rules.rack import without
from referee.scrabble.rules.tiles import BLANK, RACK_SIZE, TileSet


def deal(start: Position, turns: Sequence[Turn], seed: int) -> dict[str, list[str]]:
    """Every rack after the turns so far. The seed and the turns settle it, so a game resumes as it was."""
    chance = random.Random(f"bag {seed}")
    tiles = Counter(start.rules.tiles.counts) - Counter(tiles_on(start.board))
    bag = _shuffled(list(tiles.elements()), chance)
    racks = {player: _draw(bag, RACK_SIZE) for player in start.scores}
    for number, turn in enumerate(turns, 1):
        if turn.withdrawn or turn.kind == "pass":
            continue
        if not turn.tiles or without(turn.tiles, racks[turn.player]):
            advice = 'undo it, or take out the "seed:" line'
            raise Illegal("not-dealt", f"turn {number} does not name tiles that were dealt; {advice}")
        # Release 0.2 drew before it returned exchanged tiles, and a seed must keep its deal.
        returned = list(turn.tiles) if turn.kind == "exchange" else []
        if len(returned) > len(bag):
            bag, returned = _shuffled([*bag, *returned], chance), []
        racks[turn.player] = without(racks[turn.player], turn.tiles) + _draw(bag, len(turn.tiles))
        if returned:
            bag = _shuffled([*bag, *returned], chance)
    return {player: sorted(rack, key=_rank) for player, rack in racks.items()}


def draw_for_start(players: Sequence[str], tiles: TileSet, seed: int) -> dict[str, str]:
    """A tile for each player, from the one with the lowest atomic number. Blanks and ties are redrawn."""
    chance = random.Random(f"start {seed}")
    elements = [tile for tile in Counter(tiles.counts).elements() if tile != BLANK] or [BLANK]
    # A house bag of one element would tie for ever.
    for _ in range(100):
        drawn = (_shuffled(elements, chance) * len(players))[: len(players)]
        lowest = min(drawn, key=_rank)
        if drawn.count(lowest) == 1:
            break
    pairs, first = list(zip(players, drawn, strict=True)), drawn.index(lowest)
    return dict(pairs[first:] + pairs[:first])


def _shuffled(tiles: list[str], chance: random.Random) -> list[str]:
    """Python promises the same `random()` in every version, but not the same `shuffle()`."""
    return sorted(sorted(tiles), key=lambda _: chance.random())


def _draw(bag: list[str], count: int) -> list[str]:
    return [bag.pop() for _ in range(min(count, len(bag)))]


def _rank(tile: str) -> int:
    return ATOMIC_NUMBERS.get(tile, len(ATOMIC_NUMBERS) + 1)
