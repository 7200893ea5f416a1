"""A game of Molecular Scrabble."""

from functools import partial
from typing import ClassVar, Self

from referee.core.game import END, End, Game, House
from referee.core.lines import Line
from referee.core.record import Record
from referee.core.verdict import Illegal, Note, RefereeError, Unreadable, Verdict
from referee.scrabble import editions, entry, verdict
from referee.scrabble.claims import check_move
from referee.scrabble.house import rules_of
from referee.scrabble.notation import NOTATION, in_order
from referee.scrabble.notation.board import board_notes, read_board
from referee.scrabble.notation.players import read_players
from referee.scrabble.notation.tiles import Unclear
from referee.scrabble.notation.turns import TurnText
from referee.scrabble.rules.board import EMPTY, Board, tiles_on
from referee.scrabble.rules.ending import Ending, adjust
from referee.scrabble.rules.move import TURNS, Move, Turn
from referee.scrabble.rules.position import Position
from referee.scrabble.rules.rack import Stock
from referee.scrabble.rules.ruleset import Rules

UNNAMED = ("Player 1", "Player 2")
MOST_ROUNDS = 999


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
        self.stated_rules = rules = rules or rules_of(record, house)
        """Those that the record names. An old game may turn out to fit only earlier ones."""
        board = read_board(record.grid) if record.grid else board
        self.named = bool(board is None or record.names or record.headers.keys() & {"players", "scores"})
        """False for a bare board, which does not say who plays."""
        self.players = read_players(record) if self.named else UNNAMED
        self.seed = record.number("seed")
        """Of the bag, where the referee deals."""
        self.first_board = board
        """None unless the game starts from a board."""
        self._first_rules = rules
        self.position = self.starting_position()
        self.assumed: list[Note] = board_notes(board, rules, record.grid) if board else []
        """About what the game starts from."""
        self._text = TurnText(record, self.players, self.named)
        self._before_new_moves: list[Position] = []

    def starting_position(self) -> Position:
        record, players, rules, board = self.record, self.players, self._first_rules, self.first_board
        start = Position(
            following=dict(zip(players, (*players[1:], players[0]), strict=True)),
            rules=rules,
            board=board or EMPTY,
            stock=Stock(players, rules.tiles.counts, tiles_on(board) if board else ()),
            scores=dict.fromkeys(players, 0),
            to_move=self.find_player(record.value("turn", players[0]), record.line_of("turn")),
            placed=True if board or self.seed is not None else None,
        )
        if rounds := record.number("rounds", range(1, MOST_ROUNDS + 1)):
            start.turns_left = rounds * len(players)
        if scores := record.headers.get("scores"):
            start.scores.update(self.claimed(scores))
        elif board:
            start.unscored = frozenset(players)
        return start

    @classmethod
    def from_record(cls, record: Record, house: House) -> Self:
        record = in_order(record)
        if record.reported:
            return super().from_record(record, house)

        replay = partial(cls._replayed, record, house)
        return editions.best_fit(replay, rules_of(record, house), "edition" in record.headers)

    @classmethod
    def _replayed(cls, record: Record, house: House, rules: Rules) -> Self:
        game = cls(record, house, rules)
        game._replay()
        return game

    @property
    def turns(self) -> list[Turn]:
        return self.position.turns

    @property
    def rules(self) -> Rules:
        return self.position.rules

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

        return deal(self.starting_position(), self.turns, self.seed)

    def numbered_turns(self) -> list[tuple[int, Turn]]:
        """Each turn with its line in the record."""
        moves = zip(self.move_lines(), self.moves, strict=True)
        lines = [line for line, move in moves if move is not END and move.kind in TURNS]
        return list(zip(lines, self.turns, strict=True))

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
        move = self._text.read(line)
        # The rules would find this too, but a replay that has stopped must still report it.
        refusal = move.formula and self.position.rules.reading(move.formula).refusal
        if refusal and isinstance(refusal, Unreadable):
            raise Unreadable.of_faults([refusal.fault])
        return move

    def _write_move(self, move: Move) -> str:
        return self._text.write(move)

    def _write_line(self, move: Move | End) -> str:
        return self._text.write_row(None if move is END else move) or self.write_move(move)

    def _replay(self) -> None:
        """Adds the lines that only the whole record shows to be unreadable."""
        try:
            super()._replay()
        except Unreadable as error:
            faults = self._text.with_mixed_squares([error.fault, *error.further])
            try:
                if claim := self.record.headers.get("result"):
                    self.claimed(claim)
            except Unreadable as further:
                if all(fault.message != str(further) for fault in faults):
                    faults.append(further.fault)
            raise Unreadable.of_faults(sorted(faults, key=lambda fault: fault.line or 0)) from None

    def _push(self, move: Move) -> Move:
        """A recorded move is seldom refused or taken back, so it is made without a copy of the position."""
        if not move.line:
            return self._push_new(move)
        if type(move.rack) is Unclear or type(move.tiles) is Unclear:
            move = entry.with_clear_tiles(move, self.position)
        try:
            self.position.make(move, self.stopped)
        except RefereeError:
            self._rewind()
            raise
        return move

    def _push_new(self, move: Move) -> Move:
        move, after = entry.completed(move, self), self.position.copy()
        after.make(move, self.stopped)
        if faults := check_move(self, move, after):
            raise Illegal.of_faults(faults[:1])
        self._before_new_moves.append(self.position)
        self.position = after
        return entry.as_recorded(move, after)

    def _pop(self, move: Move) -> None:
        if move.line:
            self._rewind()
        else:
            self.position = self._before_new_moves.pop()

    def _rewind(self) -> None:
        """Works out afresh the position that `moves` lead to."""
        self.position = self.starting_position()
        stopped = False
        for move in self.moves:
            if move is END:
                stopped = True
            else:
                self.position.make(move, stopped)

    def _try_move(self, move: Move) -> Verdict:
        return verdict.try_move(self, move)

    def _verdict(self) -> Verdict:
        return verdict.judge(self)
