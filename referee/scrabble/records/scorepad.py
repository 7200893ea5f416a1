"""Keeping a record up to date: its first lines, the line for the next move, and taking one back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from referee.core import limits
from referee.core.retired.record import Line, Record, find_player, parse_line
from referee.core.retired.standings import parse_result
from referee.core.text import plain
from referee.core.verdict import Illegal, Unreadable
from referee.core.words import listing
from referee.scrabble.arithmetic import spelling
from referee.scrabble.records.claims import Claims
from referee.scrabble.records.notation import Move, parse_move
from referee.scrabble.records.turns import TURNS, split_name, take, with_clear_tiles
from referee.scrabble.rules.bag import deal
from referee.scrabble.rules.board import COLUMNS, Board, cells
from referee.scrabble.rules.game import Game
from referee.scrabble.rules.tiles import spell

if TYPE_CHECKING:
    from referee.scrabble.records.spreadsheet import Columns


class Entry(NamedTuple):
    player: str | None
    """None in a move that leaves it to the referee to know whose it is."""
    move: Move
    remark: str = ""

    def __str__(self) -> str:
        return f"{self.player}: {self.move}{f'  // {self.remark}' if self.remark else ''}"

    def cells(self) -> dict[str, str]:
        """For a row of a spreadsheet."""
        move = self.move
        cells = {
            "player": self.player,
            "square": move.square,
            "formula": move.formula or Move(move.kind, tiles=move.tiles, upheld=move.upheld),
            "score": move.score,
            "total": move.total,
            "rack": move.rack and ",".join(move.rack),
            "time": move.seconds and f"{move.seconds:g}",
            "remark": self.remark,
        }
        return {key: str(value) for key, value in cells.items() if value is not None}


def opening(players: Sequence[str], **settings: object) -> str:
    """A record with no turns. Settings that are empty are left out."""
    lines = {"game": "scrabble", "players": ", ".join(players), **settings}
    return "".join(f"{key}: {value}\n" for key, value in lines.items() if value not in (None, ""))


def board_lines(board: Board) -> str:
    """`board:` and its rows."""
    rows = [("", list(COLUMNS)), *enumerate(cells(board), 1)]
    lines = (f"{label:>2}  {''.join(cell.ljust(4) for cell in row)}".rstrip() for label, row in rows)
    return "".join(f"{line}\n" for line in ("board:", *lines))


def parse_entry(typed: str, players: Sequence[str] = ()) -> Entry:
    """A line as a player types it, perhaps without their name. One of `players` needs no colon."""
    if len(typed) > limits.LINE_LENGTH:
        raise Unreadable("too-large", f"a move has at most {limits.LINE_LENGTH:,} characters")
    text, _, remark = _one_line(plain(typed)).partition("//")
    line = parse_line(text.strip(), 0)
    name, text = (line.name, line.text) if line.name else split_name(line.text, players)
    try:
        return Entry(name, parse_move(text), remark.strip())
    except Unreadable:
        if name == line.name:
            raise
        # A player may be called "Swap", or "H2".
        with suppress(Unreadable):
            if (whole := parse_move(line.text)).square or whole.kind != "play":
                return Entry(None, whole, remark.strip())
        raise


def parse_scores(typed: str, players: Sequence[str]) -> dict[str, int]:
    """`Ada 40, Ben 31`."""
    try:
        return dict(
            parse_result(parse_line(f"scores: {plain(typed)}", 0), dict.fromkeys(players, 0), "scores")
        )
    except Unreadable as error:
        raise Unreadable(error.fault.code, str(error)) from None


def enter(game: Game, entry: Entry, seed: int | None = None, seconds: int | None = None) -> Entry:
    """Makes the move, and gives its line with the player and the score filled in.

    After a refusal the game may hold the move, so replay the record before going on.
    """
    name, move, remark = entry
    player = _implied_player(game, move) if name is None else find_player(name, game.players, None)
    if move.kind in TURNS and seconds is not None and move.seconds is None:
        move = replace(move, seconds=seconds)
    if seed is not None:
        move = _with_dealt_rack(move, deal(game, seed)[player])
    move = with_clear_tiles(game, player, move)
    take(game, player, move)
    if move.kind == "challenge":
        move = replace(move, upheld=game.turns[-1].withdrawn)
    elif move.kind in TURNS:
        claims = Claims(game)
        claims.check_turn(game.turns[-1], move)
        if claims.faults:
            raise Illegal(*claims.faults[0])
    return Entry(player, _scored(game, move) if move.kind == "play" else move, _one_line(remark))


def leftovers(game: Game, seed: int) -> list[Entry]:
    """Shows the dealt racks at the end of a game, and gives their lines."""
    entries = []
    for player, rack in deal(game, seed).items():
        if not game.racks[player].known:
            game.leave(player, rack)
            entries.append(Entry(player, Move("left", tiles=rack)))
    return entries


def appended(text: str, entries: Sequence[Entry], columns: "Columns | None" = None) -> str:
    lines = (columns.row(entry.cells()) if columns else entry for entry in entries)
    return text.removesuffix("\n") + "".join(f"\n{line}" for line in lines) + "\n"


def last_move(record: Record) -> list[Line]:
    """The lines that undo takes out. The record need not be legal."""
    others = {record.end: "end", record.unrecorded: "moves: unknown"}
    lines = sorted([*record.turns, *(Line(n, None, text, text) for n, text in others.items() if n)])
    if not lines:
        raise Illegal("nothing-to-undo", "there is no turn to take back")
    removed = [lines[-1]]
    if "seed" in record.headers:
        # The referee wrote the dealt racks by itself, together with the last turn.
        while removed[0].text.startswith("left") and len(removed) < len(lines):
            removed.insert(0, lines[-len(removed) - 1])
    if "result" in record.headers:
        removed.append(record.headers["result"])
    return removed


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _implied_player(game: Game, move: Move) -> str:
    if move.kind == "left":
        return next((player for player in game.players if not game.racks[player].known), game.to_move)
    if move.kind != "challenge" or not game.open_to_challenge:
        return game.to_move
    others = [player for player in game.players if player != game.turns[-1].player]
    if len(others) > 1:
        choices = listing((f'"{player}: challenge"' for player in others), "or")
        raise Unreadable("bad-turn", f"say who challenges: {choices}")
    return others[0]


def _with_dealt_rack(move: Move, rack: list[str]) -> Move:
    if move.kind == "exchange" and isinstance(move.tiles, int):
        raise Unreadable("bad-turn", f'name the tiles to put back, as in "exchange {",".join(rack[:2])}"')
    if move.kind == "left" and not move.tiles:
        return replace(move, tiles=rack)
    given = move.tiles if move.kind == "left" else move.rack
    if given is not None and not isinstance(given, int) and sorted(given) != sorted(rack):
        raise Illegal("wrong-rack", f"the rack that was dealt is {','.join(rack)}")
    return replace(move, rack=rack) if move.kind in TURNS else move


def _scored(game: Game, move: Move) -> Move:
    """The play that was just made, as the record spells it."""
    turn = game.turns[-1]
    finding = game.rules.read(move.formula)
    if turn.play is None:
        return replace(move, formula=_one_line(finding.read_as or move.formula), total=turn.total)
    if finding.formula and finding.formula.ions:
        formula = _one_line(finding.read_as or move.formula)
    elif game.withholds:
        formula = spell(turn.play.tiles, turn.play.blanks)  # a listed spelling would give the verdict away
    else:
        formula = spelling(turn.play, game.rules)
    return replace(move, formula=formula, score=turn.points, total=turn.total)
