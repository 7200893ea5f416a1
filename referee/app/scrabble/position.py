"""A board to try plays on, with or without a record. Nothing is saved.

`try` is used in the middle of a turn, so this imports little.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from referee.app.scrabble import views
from referee.app.scrabble.house_rules import load_rules, rules_of
from referee.app.scrabble.judging import require_legal
from referee.core.retired.record import Record, parse_record
from referee.core.verdict import Illegal, RefereeError, Status, Unreadable, Verdict, in_file
from referee.core.words import counted
from referee.scrabble.check import objection
from referee.scrabble.records import scorepad
from referee.scrabble.records.claims import Claims
from referee.scrabble.records.header import Pad, read_pad
from referee.scrabble.records.notation import Move, locate
from referee.scrabble.records.position import Drawn, oddities
from referee.scrabble.records.replay import Replay, replay
from referee.scrabble.records.scorepad import Entry
from referee.scrabble.records.turns import TURNS
from referee.scrabble.rules.board import EMPTY, Board, Play, cells, lay
from referee.scrabble.rules.game import Game
from referee.scrabble.rules.modes import parse_modes
from referee.scrabble.rules.ruleset import Rules

BLANK_DETAILS: dict[str, object] = {"points": 0, "play": None, "arithmetic": [], "board": []}

_WITHHELD = "In challenge mode, whether its formulas are valid is not said until someone challenges."
_ONLY_THESE = "Only the tiles that you gave were looked at, so give every one that the play touches."
_BEFORE = "To ask about a play that lies there already, give the board as it was before."


class Agreed(NamedTuple):
    """Rules given beside a board. The modes add to a record's, and the others replace its own."""

    modes: Sequence[str] = ()
    rules: Path | None = None
    reference: str | None = None


class Trial(NamedTuple):
    verdict: Verdict
    """Valid if the move may be made."""
    steps: list[str]
    """The arithmetic."""
    board: views.BoardView
    """With the play on it, if that is legal."""


_AS_RECORDED = Agreed()


class Position:
    def __init__(self, state: Replay, source: str | None = None, notes: Sequence[str] = ()) -> None:
        require_legal(state, source)
        require_board(state.game)
        self._state, self._source, self._notes = state, source, tuple(notes)

    @classmethod
    def empty(cls, agreed: Agreed = _AS_RECORDED) -> Self:
        return cls(_bare(EMPTY, load_rules(*agreed)))

    @classmethod
    def of_board(cls, board: Board, agreed: Agreed = _AS_RECORDED) -> Self:
        """The tiles as they lie, which need not be all that are down."""
        return cls(_bare(board, load_rules(*agreed)), notes=() if board == EMPTY else (_ONLY_THESE,))

    @classmethod
    def open(cls, path: Path, agreed: Agreed = _AS_RECORDED) -> Self:
        """A board, or a record as it stands after its last line."""
        from referee.app import store

        document = store.load(path)
        with in_file(path):
            return cls(_read(document.text, path.parent, agreed), str(path), document.notes)

    @classmethod
    def of_text(cls, text: str, folder: Path, agreed: Agreed = _AS_RECORDED) -> Self:
        """House rules that the text names are relative to `folder`."""
        return cls(_read(text, folder, agreed))

    def with_tiles(self, plays: Iterable[Move]) -> "Position":
        """Lays more tiles as they lie, joined or not. Racks and turns no longer count."""
        game = self._state.game
        board = game.board
        for move in plays:
            board = _laid(board, move, game.rules)
        notes = (*self._notes, _ONLY_THESE) if game.board == EMPTY else self._notes
        return Position(_bare(board, game.rules), self._source, notes)

    @property
    def players(self) -> tuple[str, ...]:
        """Nobody, for a bare board."""
        return self._state.game.players if self._is_record else ()

    @property
    def scores(self) -> dict[str, int]:
        return dict(self._state.game.scores) if self._is_record else {}

    @property
    def to_move(self) -> str | None:
        """None unless the record shows it."""
        state = self._state
        return state.game.to_move if state.lines or "turn" in state.pad.record.headers else None

    def as_lines(self) -> str:
        """The board, as a record starts from it."""
        return scorepad.board_lines(self._state.game.board)

    def try_move(self, entry: Entry) -> Trial:
        """A move that is against the rules is a verdict. One that cannot be read raises `Unreadable`."""
        if entry.move.kind not in TURNS:
            raise Unreadable("bad-turn", 'only a turn can be tried, such as "8G H2O", pass or "exchange 3"')
        state, move = self._state, entry.move
        game = replay(state.pad, state.game.rules).game
        unclaimed = Entry(entry.player if self.players else None, replace(move, score=None, total=None))
        if move.kind == "play" and not move.square:
            raise Unreadable("bad-turn", f'say where the play starts, as in "8G {move.formula}"')
        try:
            made = scorepad.enter(game, unclaimed, state.seed).move
        except Illegal as error:
            notes = (_BEFORE,) if error.fault.code == "no-new-tile" else ()
            verdict = Verdict(Status.INVALID, f"{unclaimed.move} may not be played.", (error.fault,), notes)
            return self._trial(verdict, state.game, [], points=0)
        turn, claims = game.turns[-1], Claims(game)
        knows_totals = self.players and (state.pad.scores or not state.pad.drawn)
        claims.check_turn(turn, move if knows_totals else replace(move, total=None))
        faults = claims.faults
        if not self.players:
            faults = [
                f._replace(message=f.message.replace(f"{turn.player} claims", "you claim")) for f in faults
            ]
        label = str(Move(made.kind, made.square, made.formula, made.tiles))
        summary = f"{label} may be played, for {counted(turn.points, 'point')}"
        summary += f", not {move.score}." if move.score not in (None, turn.points) else "."
        verdict = Verdict(
            Status.INVALID if faults else Status.VALID,
            summary if turn.play else f"The {move.kind} is allowed.",
            tuple(faults),
            (_WITHHELD,) if game.withholds and turn.play else (),
        )
        return self._trial(verdict, game, views.turn_view(game, turn).steps, points=turn.points, play=label)

    @property
    def _is_record(self) -> bool:
        pad = self._state.pad
        return bool("players" in pad.record.headers or pad.scores or self._state.lines)

    def _trial(self, verdict: Verdict, game: Game, steps: list[str], **details: object) -> Trial:
        pad, rules = self._state.pad, game.rules
        odd = oddities(game.start, rules, pad.drawn.marks) if pad.drawn else []
        verdict = replace(
            verdict,
            notes=(*verdict.notes, *pad.notes, *odd, *self._notes),
            source=self._source,
            game="scrabble",
            scores=self.scores,
            details={**BLANK_DETAILS, **details, "arithmetic": steps, "board": cells(game.board)},
        )
        return Trial(verdict, steps, views.board_view(game))


def require_board(game: Game) -> None:
    if not game.placed:
        raise Unreadable("no-squares", "this record gives no squares, so the board is not known")


def _read(text: str, folder: Path, agreed: Agreed) -> Replay:
    pad = read_pad(parse_record(text))
    if not (pad.drawn or "players" in pad.record.headers or pad.record.unrecorded):
        message = 'this is neither a board of 15 rows, such as ". . H H O . .", nor a record with "players:"'
        raise Unreadable("bad-board", message)
    rules = rules_of(pad.record, folder, parse_modes(agreed.modes), agreed.rules, agreed.reference)
    state = replay(pad, rules)
    if state.stop and any(agreed):
        # The turns so far were played under the record's own rules.
        own = replay(pad, rules_of(pad.record, folder))
        return own if own.stop or not own.game.placed else _bare(own.game.board, rules)
    return state


def _bare(board: Board, rules: Rules) -> Replay:
    return replay(Pad(Record({}, []), Drawn(board, {}, range(0))), rules)


def _laid(board: Board, move: Move, rules: Rules) -> Board:
    try:
        if not move.square:
            raise Unreadable("bad-turn", 'tiles need a square and a formula, as in "8G H2O"')
        finding = rules.read(move.formula)
        if finding.formula is None and finding.read_as:
            raise Unreadable("ambiguous", "it can be read in several ways; give its letter case")
        if finding.formula is None:
            raise Unreadable(*objection(finding))
        return lay(board, Play(*locate(move.square), finding.tiles, finding.formula.blanks))
    except RefereeError as error:
        raise Unreadable("bad-board", f'"{move}" cannot be on the board: {error}') from None
