"""The rack adjustment at the end of a game, and who has won."""

from typing import NamedTuple

from referee.core.players import leaders
from referee.core.verdict import Note
from referee.core.words import listing
from referee.scrabble.rules.position import Position
from referee.scrabble.rules.rack import Rack


class Ending(NamedTuple):
    scores: dict[str, int]
    steps: list[str]
    """The arithmetic, a sentence for each player."""
    unknown: dict[str, range]
    """The players whose racks are not known, and so not subtracted, with the final scores they could have."""
    winners: tuple[str, ...] = ()
    """Nobody until the game is over, and nobody while an unknown rack could change who wins."""


def adjust(position: Position, stopped: bool) -> Ending:
    """The scores after the racks, or as they stand if the game is not over. `stopped` is after `end`."""
    scores = dict(position.scores)
    if not (stopped or position.ending):
        return Ending(scores, [], {})
    hidden = [tile for tile, count in position.stock.hidden.items() if count for _ in range(count)]
    value = position.rules.tiles.value
    steps, unknown = [], {}
    for player, before in position.scores.items():
        rack = position.stock.racks[player]
        unseen = rack.size - len(rack.certain)
        if player == position.out:
            # The bag is empty, so every tile off the board is on another rack.
            gain = sum(value(other.certain) for other in position.stock.racks.values())
            gain += value(hidden) if position.placed else 0
            scores[player] += gain
            steps.append(f"{player} went out and adds the other racks: {before} + {gain} = {scores[player]}.")
        elif rack.sized and unseen in (0, len(hidden)):  # the hidden tiles can be nowhere else
            tiles = [*rack.certain, *hidden[:unseen]]
            loss = value(tiles)
            scores[player] -= loss
            left = ",".join(tiles) or "no tiles"
            steps.append(f"{player} is left with {left}: {before} - {loss} = {scores[player]}.")
        else:
            worth = sorted(position.rules.tiles.points[tile] for tile in hidden)
            unknown[player] = _possible_scores(before - value(rack.certain), rack, worth)
    if not unknown:
        return Ending(scores, steps, unknown, leaders(scores))
    if stopped or (position.out_of_rounds and not position.out):
        return _as_they_stand(position, list(unknown))
    example = f'"{next(iter(unknown))}: left H,O"'
    text = f"Still to subtract: the tiles left to {listing(unknown)}. Give them as in {example}."
    steps.append(Note("racks-unknown", text, players=list(unknown)))
    return Ending(scores, steps, unknown, _sure_winners(scores, unknown))


def _possible_scores(score: int, rack: Rack, worth: list[int]) -> range:
    """Once the rack's unseen tiles are subtracted. `worth` has the points of each hidden tile, in order."""
    most = fewest = rack.size - len(rack.certain)
    if not rack.sized:
        fewest = 0 if rack.certain else 1
    return range(score - sum(worth[::-1][:most]), score - sum(worth[:fewest]) + 1)


def _as_they_stand(position: Position, unknown: list[str]) -> Ending:
    """To subtract only some racks would punish the players who showed theirs."""
    reason = "The last round has been played" if position.out_of_rounds else "The players agreed to stop"
    step = f"{reason}, and the scores count as they stand."
    if len(unknown) < len(position.scores):
        step += f" No rack is subtracted without the tiles left to {listing(unknown)}."
    return Ending(dict(position.scores), [step], {}, leaders(position.scores))


def _sure_winners(scores: dict[str, int], unknown: dict[str, range]) -> tuple[str, ...]:
    """Those who lead at their worst, if they still do with everyone else at their best."""
    worst = scores | {player: possible[0] for player, possible in unknown.items()}
    best = scores | {player: possible[-1] for player, possible in unknown.items()}
    ahead = leaders(worst)
    rivals = [best[player] for player in scores if player not in ahead]
    tie_holds = len(ahead) == 1 or all(best[player] == worst[player] for player in ahead)
    return ahead if tie_holds and all(points < worst[ahead[0]] for points in rivals) else ()
