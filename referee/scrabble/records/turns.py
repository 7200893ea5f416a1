"""Making the move that one line of a record gives."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from referee.chem import Tiles
from referee.core.memo import Memo
from referee.core.retired.record import find_player
from referee.core.verdict import Fault, Illegal, Unreadable
from referee.core.words import quoted
from referee.scrabble.check import objection, refusal
from referee.scrabble.records.notation import SQUARES, Move, locate
from referee.scrabble.records.tiles import Unclear, settled
from referee.scrabble.rules.board import ACROSS, Board, Play, lay, line_through, place, square_name
from referee.scrabble.rules.game import Game
from referee.scrabble.rules.modes import TURN_SECONDS
from referee.scrabble.rules.rack import without
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.scoring import score_play
from referee.scrabble.rules.tiles import symbols

TURNS = ("play", "exchange", "pass")
_NOT_THE_DIRECTION = ("out-of-turn", "game-over", "wrong-rack", "not-on-rack", "no-such-tile")


def split_name(text: str, players: Sequence[str]) -> tuple[str | None, str]:
    """The player and the move, from a line that has no colon after the name."""
    for player in sorted(players, key=len, reverse=True):
        rest = text[len(player) :]
        if text[: len(player)].casefold() == player.casefold() and rest[:1] in (" ", "\t", ",", ";"):
            return player, " ".join(rest.lstrip(" \t,;|-").replace(";", ",").replace(",", ", ").split())
    return None, text


def mover(game: Game, name: str | None, text: str) -> tuple[str, str]:
    """The player of a record's line, and the text of the move."""
    if name is None:
        name, text = split_name(text, game.players)
    if name is None:
        advice = f'start it with a name, as in "{game.players[0]}:", or with // if it is no turn'
        message = f"{quoted(text)} does not say whose turn it is; {advice}"
        raise Unreadable("bad-turn", message)
    return find_player(name, game.players, None), text


def take(game: Game, player: str, move: Move) -> None:
    """Makes the move, or raises and leaves the game as it was. Its score and total are not checked."""
    if move.seconds and move.seconds > TURN_SECONDS and move.kind != "pass" and "speed" in game.rules.modes:
        message = f"the turn took {move.seconds:g} seconds; after {TURN_SECONDS} it is a pass in speed mode"
        raise Illegal("out-of-time", message)
    if (move.rack or move.tiles) and Unclear in (type(move.rack), type(move.tiles)):
        move = with_clear_tiles(game, player, move)
    if move.kind == "play":
        tiles, blanks, flaw = _plays_under(game.rules)[move.formula]
        if not (move.square and game.placed):
            _take_unplaced(game, player, move, tiles, flaw)
            return
        start, step = SQUARES.get(move.square) or locate(move.square)
        play = Play(start, step, tiles, blanks)
        try:
            game.play(player, play, move.rack, flaw)
        except Illegal as error:
            raise (error if flaw else _with_other_direction(error, game, play)) from None
    elif move.kind == "exchange":
        game.exchange(player, move.tiles, move.rack)
    elif move.kind == "pass":
        game.pass_turn(player, move.rack)
    elif move.kind == "challenge":
        game.challenge(player, move.upheld)
    elif not isinstance(move.tiles, int):
        game.leave(player, move.tiles)


def _take_unplaced(game: Game, player: str, move: Move, tiles: Tiles, flaw: Fault | None) -> None:
    if move.square or game.placed:
        raise mixed_squares(bool(move.square))
    if move.score is None or move.score < 0:
        raise Unreadable("bad-turn", "a play with no square needs its score, which cannot be below 0")
    if not flaw and not game.rules.compound(tiles):
        flaw = objection(game.rules.read(move.formula))
    game.play_unplaced(player, tiles, move.score, flaw)


def mixed_squares(has_square: bool) -> Unreadable:
    if has_square:
        return Unreadable("mixed-squares", "this play has a square; give one for every play or for none")
    message = 'this play has no square, and this game needs one for every play, as in "8G H2O"'
    return Unreadable("mixed-squares", message)


@lru_cache(maxsize=32)
def _plays_under(rules: Rules) -> Memo[str, tuple[Tiles, frozenset[int], Fault | None]]:
    return Memo(partial(parse_play, rules))


def parse_play(rules: Rules, typed: str) -> tuple[Tiles, frozenset[int], Fault | None]:
    """The tiles of a typed formula, the places of its blanks, and what is wrong with it."""
    finding = rules.read(typed)
    if not finding.compound and (remark := _remark(rules, typed)):
        raise Unreadable("bad-turn", f'{quoted(remark)} is no part of a formula; a remark goes after "//"')
    if finding.formula is None:
        raise refusal(finding)
    flaw = None if finding.compound else objection(finding)
    # One tile, written alone, is judged by the line that it makes the other way.
    return finding.tiles, finding.formula.blanks, None if flaw and flaw.code == "lone-tile" else flaw


def _remark(rules: Rules, typed: str) -> str:
    """The words after a formula. Some would pass for symbols, as "nice" does for Ni Ce."""
    formula, _, rest = typed.partition(" ")
    return (
        rest if re.search("[a-z]{3}", rest) and not formula.islower() and rules.read(formula).compound else ""
    )


def with_clear_tiles(game: Game, player: str, move: Move) -> Move:
    """Decides between readings such as Si and S,I by the tiles that the game has and the player holds."""
    rack = game.racks[player]
    shown = move.rack and clear_rack(game, player, move.rack)
    if isinstance(move.tiles, int):
        return replace(move, rack=shown)
    if move.kind == "left":
        return replace(move, tiles=clear_rack(game, player, move.tiles))
    held = shown or (rack.certain if rack.known else ())
    tiles = settled(move.tiles, game.rules.tiles.has, lambda tiles: not without(tiles, held))
    return replace(move, tiles=tiles, rack=shown)


def clear_rack(game: Game, player: str, tiles: Sequence[str]) -> Sequence[str]:
    return settled(tiles, game.rules.tiles.has, lambda tiles: len(tiles) == game.racks[player].size)


def other_direction(board: Board, play: Play, rules: Rules) -> tuple[int, str] | None:
    """The points of the play when turned, and a sentence that says so, if it is then legal."""
    turned = play.turned()
    if len(play.tiles) == 1 or (points := _points(board, turned, rules)) is None:
        return None
    way = "across" if turned.step == ACROSS else "downwards"
    return points, f"{square_name(turned.start, turned.step)}, {way}, fits and scores {points}"


def _written_whole(board: Board, play: Play, rules: Rules) -> str | None:
    """People name only the tiles that they add."""
    after = lay(board, play)
    line = line_through(after, play.start, play.step)
    blanks = frozenset(at + (play.start - line.start) // play.step for at in play.blanks)
    whole = Play(line.start, play.step, symbols(after[line]), blanks)
    points = _points(board, whole, rules)
    return None if points is None else f"Written as {whole}, it fits and scores {points}"


def _points(board: Board, play: Play, rules: Rules) -> int | None:
    """None for a play that would be refused."""
    try:
        points, valid = score_play(place(board, play), rules)
    except Illegal:
        return None
    return points if valid or "challenge" in rules.modes else None


def _with_other_direction(error: Illegal, game: Game, play: Play) -> Illegal:
    """8G and G8 are easily mixed up."""
    code = error.fault.code
    if code == "not-whole" and (whole := _written_whole(game.board, play, game.rules)):
        return Illegal(code, f"{error}. {whole}")
    other = None if code in _NOT_THE_DIRECTION else other_direction(game.board, play, game.rules)
    if other is None:
        return error
    # The advice on an unlisted formula ends in a command, which must stay last.
    return Illegal(
        code, f"{other[1]}. As written, {error}" if code == "not-listed" else f"{error}. {other[1]}"
    )
