"""A game of Elementis in memory."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

from referee.core.game import END, NOT_FINISHED, Game, House
from referee.core.grid import blank_fault
from referee.core.lines import Line
from referee.core.players import leaders, outcome, score_line, split_names
from referee.core.record import Record
from referee.core.verdict import Illegal, Note, Status, Unreadable, Verdict
from referee.core.words import counted
from referee.elementis.explain import headline, move_details
from referee.elementis.machine.levels import SEATS, Level, level_of
from referee.elementis.notation import NOTATION
from referee.elementis.notation.board import STYLE, read_board
from referee.elementis.notation.move import (
    PUNCTUATION,
    numbers_count_turns,
    parse_mode,
    parse_move,
    refuse_missing_turn,
    write_move,
)
from referee.elementis.notation.players import find_by_name_or_seat, read_players, spoken, unnamed
from referee.elementis.rules.board import EMPTY, FEWEST_PLAYERS, MOST_PLAYERS, Move, Position
from referee.elementis.rules.boards import BOARDS
from referee.elementis.rules.move import check, play


class Elementis(Game[Move]):
    notation = NOTATION
    blank_details: ClassVar = {
        "board": [],
        "mode": None,
        "turn": None,
        "played": None,
        "machines": [],
        "moves": [],
    }

    def __init__(self, record: Record, house: House) -> None:
        super().__init__(record, house)
        players: tuple[str, ...] = ()
        if record.names or "players" in record.headers:
            players = read_players(record.names, record.line_of("players") or record.line_of("result"))
        rows = read_board(record, len(players) or MOST_PLAYERS)
        owners = [int(cell[1]) for row in rows for cell in row if len(cell) > 1]
        self.players = players or unnamed(max([FEWEST_PLAYERS, *owners]))
        mode = parse_mode(record.value("mode", "normal"), record.line_of("mode"))
        first = self._first_seat(pieces=len(owners))
        self.positions = [Position.of_rows(rows, len(self.players), mode, first)]
        """At the start, and after each move."""
        self.levels = list(map(level_of, self.players))
        """The machine in each seat, or None for a person."""
        listed = {
            self.find_player(n, record.line_of("machines")) for n in split_names(record.value("machines"))
        }
        self.machines = [p for p in self.players if p in listed or level_of(p) or p.lower() in SEATS]
        """The players for whom a machine has moved."""
        self._numbers_count_turns = numbers_count_turns(record.turns, self.players)

    @classmethod
    def from_record(cls, record: Record, house: House) -> Self:
        refuse_missing_turn(record.turns)
        game = super().from_record(record, house)
        game.check_blank_row()
        return game

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def placed(self) -> list[Move]:
        """The moves, without `end`."""
        return [move for move in self.moves if move is not END]

    @property
    def to_move(self) -> str | None:
        return None if self.stopped or self.position.finished else self.players[self.position.turn]

    @property
    def machine_to_move(self) -> bool:
        return bool(self.to_move and self.levels[self.position.turn])

    def scores(self, position: Position) -> dict[str, int]:
        return dict(zip(self.players, position.scores, strict=True))

    def find_player(self, name: str, line: int | None = None) -> str:
        return find_by_name_or_seat(name, self.players, line)

    def name_of(self, player: str) -> str:
        return spoken(self.players)[self.players.index(player)]

    def last_step(self, levels: Sequence[Level | None] | None = None) -> int:
        """A person's last move, with the machines' replies."""
        for step, move in enumerate(reversed(self.moves), 1):
            if move is END or not (levels or self.levels)[self.positions[-step - 1].turn]:
                return step
        raise Illegal("nothing-to-undo", "there is no move to take back")

    def write_record(self) -> str:
        """The move that fills the board brings `result:`."""
        text, moves = super().write_record(), len(self.positions) - 1
        if self.position.finished and moves and not self.lines[moves - 1]:
            text += f"result: {score_line(self._spoken_scores())}\n"
        return text

    def in_other_mode(self) -> Position:
        """Both modes fill the same cells in the same order, so the same moves are legal."""
        position = self.positions[0]._replace(mode=self.position.mode.other)
        for move in self.placed:
            position = play(position, move).after
        return position

    def check_blank_row(self) -> None:
        """If a blank row under the board is part of it, the game is not over, and a move there is legal."""
        ran_off = self.illegal and self.illegal.code in ("off-board", "game-over")
        if ran_off or (self.position.finished and "result" not in self.record.headers):
            for note in self.record.notes:
                if note.code == "blank-row":
                    raise blank_fault("row", STYLE, note.fields["line"])

    def _first_seat(self, pieces: int) -> int:
        turn, moves = self.record.headers.get("turn"), self.record.turns
        if not turn:
            return pieces % len(self.players)
        if moves and moves[0].number < turn.number:
            message = '"turn:" says who makes the first move, so it must stand above the moves'
            raise Unreadable("unknown-line", message, turn.number)
        name = turn.text if turn.text in self.players else turn.text.strip(PUNCTUATION)
        return self.players.index(self.find_player(name, turn.number))

    def _parse_move(self, line: Line) -> Move:
        return parse_move(
            line, self.players, numbers_count_turns=self._numbers_count_turns and line.number > 0
        )

    def _write_move(self, move: Move) -> str:
        return write_move(move, self.players)

    def _try_move(self, move: Move) -> Verdict:
        before = self.position
        try:
            self.push(move)
        except Illegal as error:
            return replace(Verdict.of_error(error, game="elementis"), details={"points": 0})
        after = self.position
        self.pop()
        points = after.scores[before.turn] - before.scores[before.turn]
        details = {**move_details(self.players, before, move), "points": points}
        summary, scores = headline(self.players, before, move), details.pop("scores")
        return Verdict(Status.VALID, summary, game="elementis", scores=scores, details=details)

    def _push(self, move: Move) -> Move:
        position = self.positions[-1]
        mover = self.players[position.turn]
        if move.player and move.player != mover and position.empty:
            message = f"{self.name_of(move.player)} moves out of turn; it is {self.name_of(mover)}'s move"
            raise Illegal("out-of-turn", message, seat=self.players.index(move.player) + 1)
        check(position, move)
        self.positions.append(play(position, move).after)
        return move if move.player else move._replace(player=mover)

    def _pop(self, move: Move) -> None:
        self.positions.pop()

    def _verdict(self) -> Verdict:
        scores, mover = self.scores(self.position), self.to_move
        wrong = () if self.illegal else self._wrong_result(scores)
        notes = []
        if wrong and not self._wrong_result(self.scores(self.in_other_mode())):
            other = self.position.mode.other
            text = f'That result is right in {other} mode; if the game was played so, write "mode: {other}".'
            notes.append(Note("right-in-other-mode", text, mode=other.value))
        if mover and not self.illegal and self.claim():
            notes.append(NOT_FINISHED)
        return Verdict(
            Status.INVALID if wrong or self.illegal else Status.VALID,
            f"The result line is wrong. {self._summary()}" if wrong else self._summary(),
            (self.illegal,) if self.illegal else wrong,
            tuple(notes),
            game="elementis",
            scores=scores,
            winners=() if mover else leaders(scores),
            finished=not mover,
            details={
                "board": self.position.rows(),
                "mode": self.position.mode.value,
                "turn": mover,
                "played": len(self.positions) - 1,
                "machines": [*self.machines],
                "moves": [
                    {"line": line, "player": move.player, "move": str(move)}
                    for line, move in zip(self.move_lines(), self.moves, strict=True)
                    if move is not END
                ],
            },
        )

    def _reported_verdict(self, scores: Mapping[str, int]) -> Verdict:
        details: dict[str, Any] = {**self.blank_details, "machines": [*self.machines]}
        verdict = replace(super()._reported_verdict(scores), details=details)
        pieces, most = sum(scores.values()), max(board.count(EMPTY) for board in BOARDS.values())
        why = f"no board of ours has that many cells (the largest has {most})"
        if "board" in self.record.headers:
            most = self.position.empty.bit_count()
            why = f"the board has only {counted(most, 'cell')}"
        if pieces <= most:
            return verdict
        text = f"The scores add up to {pieces:,} pieces, but {why}. Check them."
        return verdict.with_notes([Note("too-many-pieces", text, pieces=pieces, cells=most)])

    def _spoken_scores(self) -> dict[str, int]:
        return dict(zip(spoken(self.players), self.position.scores, strict=True))

    def _summary(self) -> str:
        played, mover = len(self.positions) - 1, self.to_move
        if self.illegal:
            return f"Move {played + 1} is against the rules."
        standing = outcome(self._spoken_scores(), finished=not mover)
        after = f" after {counted(played, 'move')}" if played else ""
        return f"{standing}{after}{f'; {self.name_of(mover)} is to move' if mover else ''}."
