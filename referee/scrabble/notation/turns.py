"""The turns of one record, whose players, first play and layout decide how a line is read and written."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from referee.core.lines import Line, read_lines
from referee.core.players import find_player
from referee.core.record import Record
from referee.core.verdict import Fault, Unreadable
from referee.core.words import quoted
from referee.scrabble.notation.move import VERBS, parse_move, split_name, write_move
from referee.scrabble.rules.board import SQUARES
from referee.scrabble.rules.move import Move
from referee.scrabble.rules.position import mixed_squares

if TYPE_CHECKING:
    from referee.scrabble.notation.pad_layout import Pad


class TurnText:
    def __init__(self, record: Record, players: Sequence[str], named: bool) -> None:
        """`named` is False for a bare board, where a typed move may carry any name."""
        self._record, self._players, self._named = record, players, named

    def read(self, line: Line) -> Move:
        """Raises `Unreadable`. Line 0 is a move that is typed at a door."""
        number, name, text, typed = line
        if not number:
            move = self._read_loosely(line)
            move.remark = typed.partition("//")[2].strip()
            return move
        move = parse_move(text, name, number) if name in self._players else self._read_loosely(line)
        if move.formula.upper() in SQUARES and self._square_last:
            return parse_move(self._without_name(line), move.player, number, square_last=True)
        return move

    def write(self, move: Move) -> str:
        text = write_move(move, move.formula in SQUARES and self._square_last)
        if move.player:
            text = f"{move.player}: {text}"
        return f"{text}  // {move.remark}" if move.remark else text

    def write_row(self, move: Move | None) -> str | None:
        """The next row, if the record is a spreadsheet. No move stands for `end`."""
        return self._pad.write(move) if self._pad else None

    def with_mixed_squares(self, faults: list[Fault]) -> list[Fault]:
        """Where only some plays have squares, the fewer are at fault, whichever came first."""
        plays = [move for _, move in self._plays()]
        placed = [move for move in plays if move.square]
        unplaced = [move for move in plays if not move.square]
        if not (placed and unplaced):
            return faults
        odd = min(unplaced, placed, key=len)
        others = [fault for fault in faults if fault.code != "mixed-squares"]
        return others + [mixed_squares(odd is placed).fault._replace(line=move.line) for move in odd]

    def _read_loosely(self, line: Line) -> Move:
        """The name may lack its colon or its capital. A typed move needs none, and nor does the table's."""
        name, text = (line.name, line.text) if line.name else split_name(line.text, self._players)
        if line.key == "accept" and line.key not in map(str.casefold, self._players):
            name, text = None, f"accept {text}"
        if name is not None and (self._named or line.number or name in self._players):
            return self._read_named(line, find_player(name, self._players), text)
        if not line.number or VERBS.get(text.partition(" ")[0].lower()) == "accept":
            return parse_move(text, None, line.number)
        with suppress(Unreadable):
            if (move := parse_move(text, None, line.number)).kind in ("accept", "total"):
                return move
        advice = f'start it with a name, as in "{self._players[0]}:", or with // if it is no turn'
        raise Unreadable("bad-turn", f"{quoted(text)} does not say whose turn it is; {advice}")

    def _read_named(self, line: Line, player: str, text: str) -> Move:
        try:
            return parse_move(text, player, line.number)
        except Unreadable:
            # A player may be called "Swap" or "H2", and a typed move may start with that word.
            if not (line.name or line.number):
                with suppress(Unreadable):
                    if (move := parse_move(line.text)).square or move.kind != "play":
                        return move
            raise

    def _without_name(self, line: Line) -> str:
        return line.text if line.name else split_name(line.text, self._players)[1]

    def _plays(self) -> Iterator[tuple[Line, Move]]:
        for line in self._record.turns:
            with suppress(Unreadable):
                if (move := self._read_loosely(line)).kind == "play":
                    yield line, move

    @cached_property
    def _square_last(self) -> bool:
        """Whether the first play has its square after the formula, which settles a line such as `O2 H8`."""
        for line, move in self._plays():
            return bool(move.square) and self._without_name(line).startswith(move.formula)
        return False

    @cached_property
    def _pad(self) -> "Pad | None":
        from referee.scrabble.notation.pad_layout import find_pad

        return find_pad(read_lines(self._record.text))
