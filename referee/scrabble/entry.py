"""What the referee fills in when a move is made: its player, its rack, its spelling and its score."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from referee.core.verdict import Illegal, Unreadable
from referee.core.words import listing
from referee.scrabble.notation.tiles import settled
from referee.scrabble.rules.move import TURNS, Move, Turn
from referee.scrabble.rules.position import Position
from referee.scrabble.rules.rack import without
from referee.scrabble.rules.scoring import spelling

if TYPE_CHECKING:
    from referee.scrabble.game import Scrabble


def completed(move: Move, game: "Scrabble") -> Move:
    """A new move, with what the game knows already."""
    if move.player or move.kind not in ("accept", "total"):
        player = game.find_player(move.player) if move.player else _player_of(move, game.position)
        move = replace(move, player=player)
        if racks := game.dealt():
            move = _with_dealt_rack(move, racks[player])
    return with_clear_tiles(move, game.position)


def _player_of(move: Move, position: Position) -> str:
    choices = [position.to_move]
    if move.kind == "left":
        choices = [player for player, rack in position.stock.racks.items() if not rack.known][:1] or choices
    elif move.kind == "challenge" and position.last and position.bag_before is not None:
        choices = [player for player in position.scores if player != position.last.player]
    if len(choices) > 1:
        lines = listing((f'"{player}: challenge"' for player in choices), "or")
        raise Unreadable("bad-turn", f"say who challenges: {lines}")
    return choices[0]


def with_clear_tiles(move: Move, position: Position) -> Move:
    """Decides between readings such as Si and S,I by the tiles that the game has and the player holds."""
    player = move.player or position.to_move
    shown = move.rack and clear_rack(move.rack, player, position)
    if isinstance(move.tiles, int):
        return replace(move, rack=shown)
    if move.kind == "left":
        return replace(move, tiles=clear_rack(move.tiles, player, position))
    rack = position.stock.racks[player]
    held = shown or (rack.certain if rack.known else ())
    tiles = settled(move.tiles, position.rules.tiles.has, lambda tiles: not without(tiles, held))
    return replace(move, tiles=tiles, rack=shown)


def clear_rack(tiles: Sequence[str], player: str, position: Position) -> Sequence[str]:
    size = position.stock.racks[player].size
    return settled(tiles, position.rules.tiles.has, lambda tiles: len(tiles) == size)


def _with_dealt_rack(move: Move, rack: list[str]) -> Move:
    if move.kind == "exchange" and isinstance(move.tiles, int):
        raise Unreadable("bad-turn", f'name the tiles to put back, as in "exchange {",".join(rack[:2])}"')
    if move.kind == "left" and not move.tiles:
        return replace(move, tiles=rack)
    given = move.tiles if move.kind == "left" else move.rack
    if given is not None and not isinstance(given, int) and sorted(given) != sorted(rack):
        raise Illegal("wrong-rack", f"the rack that was dealt is {','.join(rack)}")
    return replace(move, rack=rack) if move.kind in TURNS else move


def as_recorded(move: Move, after: Position) -> Move:
    """A move that has been made, as the referee writes it."""
    remark, name = " ".join(move.remark.split()), " ".join(move.name.replace("//", "/").split())
    move = replace(move, remark=remark, name=name)
    if move.kind == "accept":
        return replace(move, formula=after.rules.read(move.formula).text)
    if move.kind == "challenge" and after.last:
        return replace(move, upheld=after.last.withdrawn)
    if move.kind == "play" and (turn := after.last):
        square = turn.placement.play.square if turn.placement else ""
        return replace(move, square=square, formula=_formula(turn), score=turn.points, total=turn.total)
    return move


def _formula(turn: Turn) -> str:
    finding = turn.rules.read(turn.formula)
    if turn.placement is None or (finding.formula and finding.formula.ions):
        return " ".join((finding.read_as or turn.formula).split())
    play = turn.placement.play
    # In challenge mode a listed spelling would give the verdict away.
    return play.formula if turn.rules.challenge_mode else spelling(play, turn.rules)
