"""A game of Molecular Scrabble: a position after each move, so that to take one back is to drop one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

from referee.chem import EDITION
from referee.core.game import END, End, Game, House
from referee.core.lines import Line, read_lines
from referee.core.record import Record
from referee.core.verdict import Illegal, Note, RefereeError, Unreadable, Verdict, on_line
from referee.core.words import quoted
from referee.scrabble import editions, entry
from referee.scrabble import verdict as verdicts
from referee.scrabble.house import find_reference, read_rules
from referee.scrabble.notation import NOTATION, in_order, read_number, read_players
from referee.scrabble.notation.board import board_notes, read_board
from referee.scrabble.notation.move import parse_move, split_name, write_move
from referee.scrabble.notation.tiles import Unclear
from referee.scrabble.rules.board import EMPTY, SQUARES, Board, tiles_on
from referee.scrabble.rules.ending import Ending, adjust
from referee.scrabble.rules.modes import parse_modes
from referee.scrabble.rules.move import TURNS, Move, Turn
from referee.scrabble.rules.position import Position, mixed_squares
from referee.scrabble.rules.rack import Stock
from referee.scrabble.rules.ruleset import Rules

if TYPE_CHECKING:
    from referee.scrabble.notation.scorepad import Pad

UNNAMED = ("Player 1", "Player 2")
MOST_ROUNDS = 999


def rules_of(record: Record, house: House) -> Rules:
    """A fault in another file is one of the line that names it."""
    modes, reference = tuple[str, ...](), None
    if "mode" in record.headers:
        with on_line(record.line_of("mode")):
            modes = parse_modes([record.value("mode")])
    if name := record.value("reference"):
        with on_line(record.line_of("reference")):
            reference = find_reference(name, house)
    try:
        rules = read_rules(house, modes, record.value("rules"), reference)
    except RefereeError as error:
        raise error.seen_from(None, line) if (line := record.line_of("rules")) else error from None
    return rules.as_of(read_number(record, "edition", range(1, EDITION + 1)) or EDITION)


class Scrabble(Game[Move]):
    notation = NOTATION
    blank_details: ClassVar = {"moves": [], "earlier_points_unknown": False}
    has_negative_scores = True
    illegal_comes_first = True

    def __init__(
        self, record: Record, house: House, rules: Rules | None = None, board: Board | None = None
    ) -> None:
        """`rules` and `board` stand in for the record's own, as in a question that has no record."""
        super().__init__(record, house)
        rules = rules or rules_of(record, house)
        board = read_board(record.grid) if record.grid else board
        self.named = bool(board is None or record.names or record.headers.keys() & {"players", "scores"})
        """False for a bare board, which does not say who plays."""
        self.players = players = read_players(record) if self.named else UNNAMED
        self.seed = read_number(record, "seed")
        """Of the bag, where the referee deals."""
        self.turns: list[Turn] = []
        self.assumed: list[Note] = []
        """About what the record starts from, and the rules that it was found to have."""
        start = Position(
            following=dict(zip(players, (*players[1:], players[0]), strict=True)),
            rules=rules,
            board=board or EMPTY,
            stock=Stock(players, rules.tiles.counts, tiles_on(board) if board else ()),
            scores=dict.fromkeys(players, 0),
            to_move=self.find_player(record.value("turn", players[0]), record.line_of("turn")),
            placed=True if board or self.seed is not None else None,
        )
        if rounds := read_number(record, "rounds", range(1, MOST_ROUNDS + 1)):
            start.turns_left = rounds * len(players)
        if scores := record.headers.get("scores"):
            start.scores.update(self.claimed(scores))
        if board:
            start.unscored = frozenset(() if scores else players)
            self.assumed += board_notes(board, rules, record.grid)
        self.positions = [start]
        """The first, and one after each move but `end`."""

    @classmethod
    def from_record(cls, record: Record, house: House) -> Self:
        """A record that has a fault may be right by the compounds that were listed when it was played."""
        record = in_order(record)
        if record.reported:
            return super().from_record(record, house)
        game, failure = cls(record, house), None
        today = game.rules
        try:
            game._replay()
            if not (today.modes and verdicts.check_claims(game).faults):
                return game
        except Unreadable as error:
            failure = error
        for rules in editions.earlier_rules(today, "edition" in record.headers):
            with suppress(Unreadable):
                (earlier := cls(record, house, rules))._replay()
                if verdicts.check_claims(earlier).faults:
                    continue
                if (edition := rules.reference.edition) == today.reference.edition:
                    earlier.assumed.append(editions.BEFORE_ADDITIONS)
                else:
                    earlier.assumed.append(editions.old_edition(earlier.numbered_turns(), today, edition))
                return earlier
        if failure:
            raise failure
        return game

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def rules(self) -> Rules:
        return self.positions[-1].rules

    @property
    def to_move(self) -> str | None:
        return None if self.stopped or self.position.ending else self.position.to_move

    @property
    def has_board(self) -> bool:
        """False for a record that gives no squares, or no moves."""
        return self.position.placed is not False and not self.reported

    @property
    def open_to_challenge(self) -> bool:
        return self.position.bag_before is not None and not self.stopped

    def dealt(self) -> dict[str, list[str]]:
        """Every rack. Empty unless the referee deals."""
        if self.seed is None or self.reported:
            return {}
        from referee.scrabble.rules.bag import deal

        return deal(self.positions[0], self.turns, self.seed)

    def numbered_turns(self) -> list[tuple[int, Turn]]:
        lines = zip(self.move_lines(), self.moves, strict=True)
        return list(
            zip([n for n, move in lines if move is not END and move.kind in TURNS], self.turns, strict=True)
        )

    def ending(self) -> Ending:
        ending = Ending(self.reported, [], {}) if self.reported else adjust(self.position, self.stopped)
        # After `end` the racks decide, so one that is against the rules leaves the winner open.
        wrong_rack = self.stopped and self.illegal and self.illegal.code != "game-over"
        return ending._replace(winners=(), steps=[]) if wrong_rack else ending

    def forced_move(self) -> Move | None:
        if self.to_move is None and not self.open_to_challenge:
            for player, rack in self.dealt().items():
                if not self.position.stock.racks[player].known:
                    return Move("left", player, tiles=rack)
        return None

    def last_step(self) -> int:
        """The referee wrote the dealt racks by itself, together with the move before them."""
        if self.seed is None:
            return 1
        racks = [move is not END and move.kind == "left" for move in reversed(self.moves)]
        return racks.index(False) + 1 if False in racks else 1

    def _closes(self, move: Move) -> bool:
        return move.kind in ("left", "total")

    def _parse_move(self, line: Line) -> Move:
        number, name, text, typed = line
        if name in self.players and number:
            move = parse_move(text, name, number)
        else:
            move = self._parse_loosely(line)
        if move.formula:
            if number and move.formula.upper() in SQUARES and self._square_last:
                move = parse_move(
                    split_name(text, () if name else self.players)[1], move.player, number, True
                )
            # The rules would find this too, but a replay that has stopped must still report it.
            if isinstance(refusal := self.positions[-1].rules.reading(move.formula).refusal, Unreadable):
                raise Unreadable.of_faults([refusal.fault])
        if not number:
            move.remark = typed.partition("//")[2].strip()
        return move

    def _parse_loosely(self, line: Line) -> Move:
        """The name may lack its colon or its capital. A typed move needs none, and nor does the table's."""
        name, text = (line.name, line.text) if line.name else split_name(line.text, self.players)
        if name is not None and (self.named or line.number or name in self.players):
            name = self.find_player(name)
        elif name is not None:
            name = None
        try:
            move = parse_move(text, name, line.number)
            if name or not line.number or move.kind in ("accept", "total"):
                return move
        except Unreadable:
            if name and not (line.name or line.number):  # a player may be called "Swap", or "H2"
                with suppress(Unreadable):
                    if (whole := parse_move(line.text)).square or whole.kind != "play":
                        return whole
            if name or not line.number:
                raise
        advice = f'start it with a name, as in "{self.players[0]}:", or with // if it is no turn'
        raise Unreadable("bad-turn", f"{quoted(text)} does not say whose turn it is; {advice}")

    @cached_property
    def _square_last(self) -> bool:
        """Whether the first play has its square after the formula, which settles a line such as `O2 H8`."""
        for line, move in self._plays():
            text = split_name(line.text, () if line.name else self.players)[1]
            return bool(move.square) and text.startswith(move.formula)
        return False

    def _plays(self) -> Iterator[tuple[Line, Move]]:
        for line in self.record.turns:
            with suppress(Unreadable):
                if (move := self._parse_loosely(line)).kind == "play":
                    yield line, move

    def _write_move(self, move: Move) -> str:
        line = write_move(move, move.formula in SQUARES and self._square_last)
        return f"{move.player}: " * bool(move.player) + line + f"  // {move.remark}" * bool(move.remark)

    def _write_line(self, move: Move | End) -> str:
        lines, pad = self._scorepad
        return pad.write(None if move is END else move, lines) if pad else self.write_move(move)

    @cached_property
    def _scorepad(self) -> "tuple[list[Line], Pad | None]":
        from referee.scrabble.notation.scorepad import find_pad

        lines = read_lines(self.record.text)
        return lines, find_pad(lines)

    def _replay(self) -> None:
        """Adds the lines that only the whole record shows to be unreadable."""
        try:
            super()._replay()
        except Unreadable as error:
            faults = [error.fault, *error.further]
            plays = [move for _, move in self._plays()]
            placed = sum(bool(move.square) for move in plays)
            if 0 < placed < len(plays):
                odd = 2 * placed < len(plays)
                faults = [fault for fault in faults if fault.code != "mixed-squares"]
                faults += [
                    mixed_squares(odd).fault._replace(line=m.line) for m in plays if bool(m.square) == odd
                ]
            try:
                if claim := self.record.headers.get("result"):
                    self.claimed(claim)
            except Unreadable as further:
                faults += [] if str(further) in (fault.message for fault in faults) else [further.fault]
            raise Unreadable.of_faults(sorted(faults, key=lambda fault: fault.line or 0)) from None

    def _push(self, move: Move) -> Move:
        before = self.positions[-1]
        if not move.line:
            move = entry.with_player(
                replace(move, player=move.player and self.find_player(move.player)), before
            )
            if move.player and (racks := self.dealt()):
                move = entry.with_dealt_rack(move, racks[move.player])
        if type(move.rack) is Unclear or type(move.tiles) is Unclear:
            move = entry.with_clear_tiles(move, before)
        after = before.after(move, self.stopped)
        if not move.line:
            if faults := verdicts.check_move(self, move, after):
                raise Illegal.of_faults(faults[:1])
            move = entry.as_recorded(move, after)
        elif (
            before.rules.modes and move.square and after.last and move.score not in (None, after.last.points)
        ):
            after = editions.scored_before_additions(before, move) or after
        if after.last is not before.last and after.last:
            if move.kind == "challenge":
                self.turns.pop()
            self.turns.append(after.last)
        self.positions.append(after)
        return move

    def _pop(self, move: Move) -> None:
        if self.positions.pop().last is not (last := self.position.last):
            self.turns[-1:] = [last] if last and move.kind == "challenge" else []

    def _try_move(self, move: Move) -> Verdict:
        return verdicts.try_move(self, move)

    def _verdict(self) -> Verdict:
        return verdicts.judge(self)
