"""The rack adjustment at the end of a game."""

from typing import NamedTuple

from referee.core.words import listing
from referee.scrabble.game import Game


class Ending(NamedTuple):
    scores: dict[str, int]
    steps: list[str]
    """The arithmetic, a sentence for each player."""
    unknown: dict[str, range]
    """The players whose racks are not known, and so not subtracted, with the final scores they could have."""


def adjust(game: Game) -> Ending:
    """The scores after the racks, or as they stand if the game is not over."""
    scores = dict(game.scores)
    if not game.over:
        return Ending(scores, [], {})
    known = {player: rack.certain for player, rack in game.racks.items() if rack.known}
    rest = [tile for tile, count in game.hidden.items() if count for _ in range(count)]
    rest += [tile for rack in game.racks.values() if not rack.known for tile in rack.certain]
    # With the bag empty, the last rack is the tiles that are nowhere else.
    last = len(known) == len(game.players) - 1 and not game.bag
    racks = {player: known.get(player, rest) for player in game.players} if last else known
    value = game.rules.tiles.value
    steps, unknown = [], {}
    for player, before in game.scores.items():
        if player == game.out:
            # The bag is empty, so every tile off the board is on another rack.
            gain = value(rest) + sum(map(value, known.values()))
            scores[player] += gain
            steps.append(f"{player} went out and adds the other racks: {before} + {gain} = {scores[player]}.")
        elif player in racks:
            loss = value(racks[player])
            scores[player] -= loss
            steps.append(
                f"{player} is left with {','.join(racks[player])}: {before} - {loss} = {scores[player]}."
            )
        else:
            size, by_value = game.racks[player].size, sorted(rest, key=lambda tile: value([tile]))
            unknown[player] = range(before - value(by_value[-size:]), before - value(by_value[:size]) + 1)
    if unknown:
        example = f'"{next(iter(unknown))}: left H,O"'
        steps.append(f"Still to subtract: the tiles left to {listing(unknown)}. Give them as in {example}.")
    return Ending(scores, steps, unknown)
