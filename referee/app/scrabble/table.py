"""A game of Molecular Scrabble in play. But for the clock, the record is the only state."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from referee.app import store
from referee.app.scrabble import views
from referee.app.scrabble.clock import Clock
from referee.app.scrabble.judging import replayed, require_legal
from referee.app.scrabble.opening import Setup, opening
from referee.app.scrabble.position import Position, Trial, require_board
from referee.core.retired.asides import END, Aside, with_aside
from referee.core.retired.endings import NOT_CHECKED
from referee.core.retired.record import Line, parse_record
from referee.core.verdict import Fault, Illegal, Status, Unreadable, Verdict, in_file
from referee.scrabble.check import check_formula
from referee.scrabble.hint import best_plays
from referee.scrabble.record import require_scrabble, verdict_of
from referee.scrabble.records import scorepad
from referee.scrabble.records.header import read_pad
from referee.scrabble.records.notation import Move
from referee.scrabble.records.replay import Replay, replay
from referee.scrabble.records.scorepad import Entry
from referee.scrabble.records.turns import clear_rack
from referee.scrabble.rules.bag import deal
from referee.scrabble.rules.board import cells
from referee.scrabble.rules.modes import TURN_SECONDS
from referee.scrabble.rules.tiles import RACK_SIZE

if TYPE_CHECKING:
    from referee.app.scrabble.compounds import AdditionView, NewCompound


class Table:
    """A method that raises has saved nothing, but for the pass of a player who has run out of time."""

    def __init__(self, document: store.Document, now: Callable[[], float] = time.monotonic) -> None:
        self.path = document.path
        self.drawn: dict[str, str] = {}
        """The tile that each player drew for the start, in a dealt game that began here."""
        self.clock = Clock(TURN_SECONDS, now)
        """This turn's. A door starts it when the player may begin; a turn without that is not timed."""
        self._now = now
        self._document = document
        self._state = _replay(self.path, document.text)

    @classmethod
    def start(cls, path: Path, setup: Setup, *, replace: bool = False) -> Self:
        text, drawn = opening(setup, path.parent)
        _replay(path, text)  # refuses a bag that is too small before there is a file
        table = cls(store.create(path, text, replace=replace))
        table.drawn = drawn
        return table

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(store.load(path))

    def reload(self) -> None:
        """Takes up what something else has written to the file, or to its house rules."""
        document = store.load(self.path)
        state = _replay(self.path, document.text)
        if _moved_on(self._state, state):
            self._reset_clock()
        self._document, self._state = document, state

    @property
    def players(self) -> tuple[str, ...]:
        return self._state.game.players

    @property
    def modes(self) -> tuple[str, ...]:
        return self._state.game.rules.modes

    @property
    def faults(self) -> tuple[Fault, ...]:
        """Wrong claims on earlier lines, which do not stop the game, and an illegal line, which does."""
        return tuple(self._state.faults)

    @property
    def notes(self) -> tuple[str, ...]:
        """What had to be assumed to read the file."""
        return self._document.notes

    @property
    def remarks(self) -> tuple[str, ...]:
        """What the replay has to say besides its faults, such as what it could not check."""
        return (NOT_CHECKED,) if self._state.pad.record.unrecorded else tuple(self._state.notes)

    @property
    def has_board(self) -> bool:
        """False for a record that gives no squares, or no moves."""
        return self._state.game.placed and not self._state.pad.record.unrecorded

    @property
    def timed(self) -> bool:
        """Whether the turn to come has a deadline."""
        return "speed" in self.modes and not self._state.game.over and not self._state.stop

    def view(self) -> views.PositionView:
        return views.position_view(self._state)

    def board(self) -> views.BoardView:
        return views.board_view(self._state.game)

    def turns(self) -> list[views.TurnView]:
        game = self._state.game
        return [views.turn_view(game, turn) for turn in game.turns]

    def verdict(self) -> Verdict:
        """On the whole record, with the board as it stands."""
        verdict, game = verdict_of(self._state), self._state.game
        position = {
            "board": cells(game.board),
            "to_move": None if game.over else game.to_move,
            "bag": game.bag if self.has_board else None,
        }
        notes = (*verdict.notes, *self.notes)
        return replace(verdict, source=str(self.path), notes=notes, details={**verdict.details, **position})

    def answer(self, summary: str, **details: object) -> Verdict:
        """The verdict on a move or a hint, which wrong claims on earlier lines do not spoil."""
        verdict = self.verdict()
        details = {**verdict.details, **details}
        return replace(verdict, status=Status.VALID, summary=summary, faults=(), details=details)

    def play(self, entry: Entry) -> views.MoveView:
        """Scores the move and adds it to the record. After the deadline a pass is saved in its place."""
        if passed := self.expire():
            raise Illegal("out-of-time", f"time was up, so {passed.player} has passed")
        return self._enter(entry)

    def write(self, aside: Aside) -> None:
        """Ends the game, or adds free text or the result. A result that is wrong is refused."""
        self._require_unchanged()
        before = self._state
        if aside.key in ("end", "result"):
            self._require_legal(before)
        text = with_aside(before.pad.record, self._document.text, aside, self.players)
        try:
            state = _replay(self.path, text)
        except Unreadable as error:
            raise Unreadable(error.fault.code, str(error)) from None
        if aside.key == "result" and (wrong := [f for f in state.faults if f.code == "wrong-result"]):
            raise Illegal("wrong-result", "; ".join(fault.message for fault in wrong))
        if aside == END and state.seed is not None and (racks := scorepad.leftovers(state.game, state.seed)):
            state = _replay(self.path, text := scorepad.appended(text, racks, state.pad.columns))
        self._document, self._state = store.save(self._document, text), state

    def add_compound(self, compound: "NewCompound") -> "AdditionView":
        """To this game's house rules, from now on. Earlier turns stay as they were judged."""
        from referee.app.scrabble.compounds import add_to_game  # the YAML reader is slow to import

        self._require_unchanged()
        addition = add_to_game(self.path, compound)
        self.reload()
        return addition

    def try_move(self, entry: Entry) -> Trial:
        return Position(self._state, str(self.path)).try_move(entry)

    def expire(self) -> views.MoveView | None:
        """Saves a pass if the turn's time is up. A door that has a timer calls this to tell the players."""
        if not self.timed or self.clock.left > 0:
            return None
        try:
            return self._enter(Entry(None, Move("pass")))
        finally:
            self._reset_clock()

    def undo(self) -> list[str]:
        """Takes back the last move, and gives the lines that went."""
        self._require_unchanged()
        removed = _take_back(self._document)
        self.reload()
        return [line.raw for line in removed]

    def check(self, formula: str) -> Verdict:
        game = self._state.game
        if game.withholds and (game.open_to_challenge or not game.over):
            raise Illegal("withheld", "in challenge mode the referee gives a verdict only on a challenge")
        return check_formula(formula, game.rules)

    def hints(self, top: int, rack: Sequence[str] = ()) -> views.HintsView:
        """The best plays for this rack, or else for the one that was dealt or recorded."""
        self._require_legal(self._state)
        game = self._state.game
        if game.over:
            raise Illegal("game-over", "the game is over, so there is nothing to play")
        require_board(game)
        rack = clear_rack(game, game.to_move, rack) or self._known_rack()
        if len(rack) > RACK_SIZE:
            raise Unreadable("bad-tiles", f"a rack holds {RACK_SIZE} tiles, not {len(rack)}")
        notes = []
        try:
            game.require_rack(game.to_move, rack)
        except Illegal as error:
            notes.append(f"By the record, this is not {game.to_move}'s rack: {error}.")
        return views.hints_view(best_plays(game.board, rack, game.rules, top), rack, game.rules, notes)

    def _known_rack(self) -> Sequence[str]:
        game, seed = self._state.game, self._state.seed
        if seed is not None:
            return deal(game, seed)[game.to_move]
        if not game.racks[game.to_move].known:
            raise Unreadable("no-rack", f"say what {game.to_move} holds")
        return game.racks[game.to_move].seen

    def _enter(self, entry: Entry) -> views.MoveView:
        seconds = math.ceil(self.clock.used) if self.timed and self.clock.started else None
        self._require_unchanged()
        self._require_legal(self._state)
        # A refused move can leave a game half changed, so it is tried on a replay of its own.
        pad, game, seed = self._state.pad, self._state.game, self._state.seed
        # The first play settles whether the record gives squares.
        first = not (pad.drawn or seed is not None or any(turn.kind == "play" for turn in game.turns))
        placed = bool(entry.move.square) if first and entry.move.kind == "play" else None
        trial = replay(pad, game.rules, placed).game
        entries = [scorepad.enter(trial, entry, seed, seconds)]
        if seed is not None and trial.over and not trial.open_to_challenge:
            entries += scorepad.leftovers(trial, seed)
        text = scorepad.appended(self._document.text, entries, pad.columns)
        state = _replay(self.path, text)
        self._require_legal(state)
        view = _move_view(entries[0], self._state, state)
        self._document, self._state = store.save(self._document, text), state
        self._reset_clock()
        return view

    def _require_unchanged(self) -> None:
        """An edited comment is taken up. A move by someone else is not what the player was looking at."""
        seen = self._state
        self.reload()
        if _moved_on(seen, self._state):
            message = "something else has changed the game, so nothing was saved; look at it and try again"
            raise Unreadable("file-changed", message, source=str(self.path))

    def _require_legal(self, state: Replay) -> None:
        require_legal(state, str(self.path))

    def _reset_clock(self) -> None:
        self.clock = Clock(TURN_SECONDS, self._now)


def undo(path: Path) -> list[Line]:
    """As `Table.undo`, but also where the last line cannot be read, and so no table can be opened."""
    return _take_back(store.load(path))


def _take_back(document: store.Document) -> list[Line]:
    with in_file(document.path):
        pad = read_pad(parse_record(document.text))
        require_scrabble(pad)
        removed = scorepad.last_move(pad.record)
    store.remove_lines(document, {line.number for line in removed})
    return removed


def _replay(path: Path, text: str) -> Replay:
    with in_file(path):
        return replayed(parse_record(text), path.parent)


def _moved_on(before: Replay, after: Replay) -> bool:
    old, new = before.game, after.game
    return (old.board, old.to_move, old.over, len(old.turns)) != (
        new.board,
        new.to_move,
        new.over,
        len(new.turns),
    )


def _move_view(entry: Entry, before: Replay, after: Replay) -> views.MoveView:
    game, turn = after.game, None
    if entry.move.kind == "challenge":
        turn = views.challenge_view(game, game.turns[-1])
    elif entry.move.kind != "left":
        turn = views.turn_view(game, game.turns[-1])
    return views.MoveView(str(entry.player), str(entry), turn, game.board != before.game.board)
