"""A game of Elementis in memory: a new one, or a record or position with further moves."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

from referee.app import store
from referee.app.elementis.machines import DEFAULT_SEATS, player_names
from referee.app.games import read_game
from referee.core.game import END
from referee.core.house import HouseFiles
from referee.core.record import read_record, write_header
from referee.core.text import decode_given
from referee.core.verdict import Fault, Illegal, Note, Status, Unreadable, Verdict
from referee.core.words import quoted
from referee.elementis.explain import move_details
from referee.elementis.game import Elementis as Elementis
from referee.elementis.notation.board import STYLE, score_words
from referee.elementis.notation.move import parse_mode, read_move
from referee.elementis.notation.players import unnamed
from referee.elementis.rules.board import Position
from referee.elementis.rules.boards import DEFAULT_BOARD as DEFAULT_BOARD
from referee.elementis.rules.boards import board_rows


def new_game(
    seats: str | Sequence[str] | None = None, board: str | None = None, mode: str | None = None, **about: str
) -> Elementis:
    """Each seat is a name, `human` or a machine's level, as in `Ada,hard`. `about` is such as a `date`."""
    board_rows(board := board or DEFAULT_BOARD)
    return read_game(_header(seats or DEFAULT_SEATS, mode, about, board=board), Path(), Elementis)


def game_of_rows(
    rows: Sequence[Sequence[str]],
    seats: int | Sequence[str],
    turn: int | None = None,
    mode: str | None = None,
    **about: str,
) -> Elementis:
    """From cells such as `F1`. `turn` counts from 1; without it, the number of pieces says who moves."""
    for cell in (cell for row in rows for cell in row if cell not in STYLE.cells.values()):
        raise Unreadable("bad-board", f"{quoted(cell)} is not a cell")
    header = _header(
        str(seats) if isinstance(seats, int) else seats, mode, about, turn=turn and f"Player {turn}"
    )
    return read_game(f"{header}board:\n" + "".join(f"{' '.join(row)}\n" for row in rows), Path(), Elementis)


def _header(seats: str | Sequence[str], mode: str | None, about: Mapping[str, str], **more: object) -> str:
    names = player_names(seats)
    players = [str(len(names))] if names == unnamed(len(names)) else names
    return write_header("elementis", players, **about, mode=parse_mode(mode or "normal"), **more)


def snapshot(game: Elementis) -> Elementis:
    """A copy for a machine to think on while the table stays free."""
    twin = copy(game)
    twin.moves, twin.lines, twin.positions = [*game.moves], [*game.lines], [*game.positions]
    return twin


def open_game(source: Path | bytes | str, mode: str | None = None, turn: str | None = None) -> Elementis:
    """A file, or a record's text. `mode` and `turn` override its own."""
    read = store.read(str(source)) if isinstance(source, Path) else decode_given(source)
    record = read_record(read.text, Elementis.notation)
    record.notes.extend(read.notes)
    if mode and "mode" in record.headers and "result" in record.headers and not record.reported:
        own = parse_mode(record.value("mode"), record.line_of("mode"))
        if own is not parse_mode(mode):
            del record.headers["result"]
            text = f"The result line is for {own} mode, so it was not checked."
            record.notes.append(Note("result-not-checked", text, mode=own.value))
    return Elementis.from_record(record.with_settings(mode=mode, turn=turn), HouseFiles())


def play_on(game: Elementis, typed: Sequence[str]) -> Verdict:
    """Makes the moves up to an illegal one, as if they followed the record. Its result is still checked."""
    moves = list(map(game.parse_move, typed))
    before = game.verdict()
    if game.illegal or not moves:
        return before
    if game.reported:
        fault = Fault("game-over", "the game is over, and only its result was reported")
        return replace(before, status=Status.INVALID, summary=fault.message, faults=(fault,))
    try:
        for move in moves:
            game.push(move)
    except Illegal as error:
        game.illegal = error.fault
    game.check_blank_row()
    verdict = game.verdict()
    if not before.faults:
        return verdict
    summary = verdict.summary if game.illegal else f"The result line is wrong. {verdict.summary}"
    faults = tuple(dict.fromkeys((*before.faults, *verdict.faults)))
    return replace(verdict, status=Status.INVALID, summary=summary, faults=faults, notes=before.notes)


def explain(game: Elementis, typed: Sequence[str] = ()) -> Verdict:
    """As `play_on`, with what each move did, and what the other mode would have made of them."""
    verdict, other = play_on(game, typed), game.in_other_mode()
    moves = [
        {"line": line or None, **move_details(game.players, before, move)}
        for line, before, move in zip(game.lines, game.positions, game.moves, strict=False)
        if move is not END
    ]
    details = {**verdict.details, "moves": moves, "other_mode": None}
    if other.rows() != game.position.rows():
        details["other_mode"] = {"board": other.rows(), "scores": game.scores(other)}
        text = f"In {other.mode} mode the same moves give another board: {score_words(game.players, other)}."
        verdict = verdict.with_notes([Note("other-mode", text, mode=other.mode.value)])
    return replace(verdict, details=details)


def paired(words: Sequence[str]) -> list[str]:
    """Joins the halves of a move, since `b1 fire` without its quotes arrives as two arguments."""
    moves: list[str] = []
    for word in words:
        if moves and not read_move(moves[-1]) and read_move(f"{moves[-1]} {word}"):
            moves[-1] += f" {word}"
        else:
            moves.append(word)
    return moves


def require_same_game(game: Elementis, board: str | None, mode: str | None) -> None:
    """For options that are given with a record to resume."""
    start, advice = game.positions[0], "resume it as it is, or start a new game in another file"
    if mode and parse_mode(mode) is not start.mode:
        raise Unreadable("other-game", f"this game is in {start.mode} mode, not {mode}; {advice}")
    if board and Position.of_rows(board_rows(board), len(game.players), start.mode).shape != start.shape:
        raise Unreadable("other-game", f"this game is not on the board {board}; {advice}")


class Walk:
    """Takes a game forward and back through its record, with other moves tried on the way."""

    def __init__(self, game: Elementis) -> None:
        self.game, self.record, self.illegal = game, game.placed, game.illegal
        game.illegal = None
        self.go_to(0)

    @property
    def tried(self) -> int:
        """How many moves on the board are not the record's."""
        return len(self.game.moves) - self.made

    def go_to(self, made: int) -> bool:
        """Returns to the record after that many moves, if it has them."""
        if not 0 <= made <= len(self.record):
            return False
        while self.game.moves:
            self.game.pop()
        for move in self.record[:made]:
            self.game.push(move)
        self.made = made
        return True

    def back(self) -> bool:
        if not self.game.moves:
            return False
        self.game.pop()
        self.made = min(self.made, len(self.game.moves))
        return True
