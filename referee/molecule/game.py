"""One game of Molecule, whether it is a record with an order of play, a finished sheet or a photo."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import ClassVar

from referee.core import limits
from referee.core.game import END, End, Game, House, after_end
from referee.core.lines import Line
from referee.core.players import score_line, split_names
from referee.core.record import Record
from referee.core.verdict import Fault, Illegal, Unreadable, Verdict, on_line
from referee.molecule.answers import OUT_OF_TIME, answer
from referee.molecule.corrections import POINTING_ERROR, NamePlayers, State, Step, find_atom, refuse_too_many
from referee.molecule.notation import NOTATION, board
from referee.molecule.notation.move import parse_move, write_move
from referee.molecule.players import by_name_or_pen, player_called, seats_of, word_for
from referee.molecule.rules.judgement import Judgement
from referee.molecule.rules.moves import Draw
from referee.molecule.rules.position import Position
from referee.molecule.rules.ruling import rule
from referee.molecule.rules.solver import OutOfTime
from referee.molecule.sheet import IN_MM, STANDARD, Sheet, Tolerances, Transform
from referee.molecule.verdict import BLANK_DETAILS, verdict_of

MOST_TURNS = 4 * limits.ATOMS

Move = Draw | Step


class Molecule(Game[Move]):
    """The atoms of a finished sheet or a photo are where its game starts, so only what follows is a move."""

    notation = NOTATION
    blank_details = BLANK_DETAILS
    in_pixels: ClassVar[bool] = False

    def __init__(self, record: Record, house: House, read: Sheet | None = None) -> None:
        """`read` is the sheet in a photo, for which the record holds only settings."""
        if len(record.turns) > MOST_TURNS:
            message = f"a record has at most {MOST_TURNS:,} turns"
            raise Unreadable("too-large", message, record.turns[MOST_TURNS].number)
        turns = [line for line in record.turns if not (board.is_dropped(line) or board.read_doubt(line))]
        super().__init__(replace(record, turns=turns), house)
        self._states = [State(read or board.read_sheet(record), tolerances_of(record, house))]
        self._dropped = [line.number for line in record.turns if board.is_dropped(line)]
        self._replaying = False
        self._after_end: Fault | None = None

    @property
    def players(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.sheet.players

    @property
    def sheet(self) -> Sheet:
        return self._states[-1].shown

    @property
    def judgement(self) -> Judgement:
        judgement = self._states[-1].judgement
        if not self.stopped or (judgement.faults and self.sheet.ordered):
            return judgement
        return replace(judgement, finished=True, faults=(*judgement.faults, *filter(None, [self._after_end])))

    @property
    def units(self) -> Transform:
        """From millimetres to the positions in verdicts, corrections and typed moves."""
        return (self.in_pixels and self.sheet.transform) or IN_MM

    @property
    def to_move(self) -> str | None:
        return None if self.illegal or self.judgement.finished else self.judgement.next_player

    def find_player(self, name: str, line: int | None = None) -> str:
        """A line of the record speaks of the players as they were called then."""
        if not line:
            return player_called(name, self.sheet)
        then = self._states[0].sheet
        player = player_called(name, then, line)
        pen = then.pens.get(player, player)
        now = next((seat.name for seat in seats_of(self.sheet) if seat.pen == pen), player)
        return player_called(now, self.sheet, line)

    def push(self, move: Move | End, line: int = 0) -> Move | End:
        """A correction may follow anything, since it may mend an illegal move."""
        if not isinstance(move, Step):
            return super().push(move, line)
        self.moves.append(self._push(move))
        self.lines.append(0)
        self._update_from_sheet()
        return move

    def pop(self) -> Move | End:
        """The replay pushed an illegal turn and those below it as well, so they are taken off first."""
        while self.illegal and self.moves and self.lines[-1] >= (self.illegal.line or 1):
            stop = self.illegal
            super().pop()
            self.illegal = stop
        move = super().pop()
        if isinstance(move, Step):
            self._update_from_sheet()
        else:
            self._after_end = None
        return move

    def last_step(self) -> int:
        return 1 + len(list(takewhile(_names_in, reversed(self.moves))))

    def lasting(self, undone: Sequence[Move | End]) -> Iterator[Move]:
        """Names stay, but for that of a pen which has gone with its only atom."""
        for names in filter(None, map(_names_in, undone)):
            yield Step(
                [NamePlayers(tuple(one for one in names.seats if by_name_or_pen(one.pen, self.sheet)))]
            )

    def write_record(self) -> str:
        return self.write_sheet() if self.is_rewritten() else super().write_record()

    def is_rewritten(self) -> bool:
        new = [move for move, line in zip(self.moves, self.lines, strict=True) if not line]
        return not self.record.text or any(self.in_pixels or isinstance(move, Step) for move in new)

    def write_sheet(self, **files: str) -> str:
        """The game as it stands, written afresh. `files` replace the record's `photo:` and `rules:`."""
        settings = {key: self.record.value(key) for key in ("moves", "photo", "rules")} | files
        if claim := self.claim():
            settings["result"] = score_line({word_for(who, self.sheet): n for who, n in self.claimed(claim)})
        if claim := self.claim("winner"):
            names = split_names(claim.text.strip(".!"))
            if all(by_name_or_pen(name, self._states[0].sheet) for name in names):
                names = [word_for(self.find_player(name, claim.number), self.sheet) for name in names]
            settings["winner"] = ", ".join(names)
        lines = [*((line.key, line.text) for line in self.record.free_text), *settings.items()]
        text = board.write_sheet(self.judgement, [line for line in lines if line[1]])
        return text + "end\n" * (END in self.moves)

    def verdict(self) -> Verdict:
        verdict, photo = super().verdict(), board.photo_of(self.record)
        details = {**verdict.details, "photo": photo and {"name": photo[0], "page": photo[1]}}
        return verdict.of(None, details | ({"winner_is_certain": True} if self.reported else {}))

    def _parse_move(self, line: Line) -> Move:
        state = self._states[-1]
        move = parse_move(line, state.sheet, state.tolerances.for_sheet(self._states[0].sheet).coin)
        if isinstance(move, Draw) and move.at and not line.number:
            return move._replace(at=self.units.to_mm(*move.at))
        return move

    def _write_move(self, move: Move) -> str:
        return write_move(move, self.sheet, self._states[0].tolerances.coin)

    def _try_move(self, move: Move) -> Verdict:
        if isinstance(move, Draw):
            return answer(self.judgement, self.verdict(), self._with_player(move), self.units, self.stopped)
        self.push(move)
        try:
            verdict = self.verdict()
        finally:
            self.pop()
        return replace(verdict, details={**verdict.details, "points": 0})

    def _push(self, move: Move) -> Move:
        if isinstance(move, Step):
            self._states.append(self._states[-1].corrected(move, self.units))
            return move
        return self._push_recorded(move) if self._replaying else self._push_judged(self._with_player(move))

    def _push_recorded(self, move: Draw) -> Draw:
        """A turn of the record goes on the sheet unjudged; see `_replay`."""
        state, line = self._states[-1], move.ring.line if move.ring else None
        if self.stopped and not self._after_end:
            self._after_end = after_end(line).fault
        number = len(state.sheet.atoms) + 1 + bisect(self._dropped, line or 0)
        move = move._replace(ring=move.atom(number, state.tolerances.coin))
        self._states.append(state.after(move))
        return move

    def _push_judged(self, move: Draw) -> Draw:
        """A new turn. Where it names no place or supporter, it gets those that the ruling found."""
        state, before = self._states[-1], self.judgement
        try:
            ruling = rule(Position(before.sheet, before.tolerances), move)
        except OutOfTime:
            raise Unreadable("out-of-time", OUT_OF_TIME) from None
        if ruling.fault:
            raise Illegal(*ruling.fault)
        host = ruling.host and ruling.host.atom.id
        if not (before.sheet.placed and (before.sheet.atoms or move.at)):
            move = move._replace(at=None, on=host)
        elif not move.at and (place := ruling.place):
            decimals = 6 if place.fit == "squeezed" else 1
            move = move._replace(at=(round(place.x, decimals), round(place.y, decimals)), on=host)
        atom = move.atom(max(state.next_number, move.ring.id if move.ring else 0), before.tolerances.coin)
        move = move._replace(ring=replace(atom, error=atom.error or POINTING_ERROR * before.sheet.measured))
        state = state.after(move)
        # The saved record must replay, so the sheet with the new atom is judged too.
        if len(faults := state.judgement.faults) > len(before.faults):
            raise Illegal(faults[-1].code, faults[-1].message)
        self._states.append(state)
        return move

    def _pop(self, move: Move) -> None:
        self._states.pop()

    def _with_player(self, move: Draw) -> Draw:
        if move.on is not None:
            find_atom(self.sheet, move.on, "bad-move")
        if not (player := move.player or self.judgement.next_player):
            raise Unreadable("bad-move", 'a finished sheet has no turns, so name the player, as in "red 3"')
        return move._replace(player=self.find_player(player))

    def _replay(self) -> None:
        """The turns are judged together, since a later one may decide what an earlier atom hangs from."""
        self._replaying = True
        super()._replay()
        self._replaying = False
        board.refuse_mixed_positions([move for move in self.moves if isinstance(move, Draw)])
        refuse_too_many(self.sheet.atoms)
        if not self.sheet.ordered:  # its atoms are the starting position, and no moves to take back
            atoms = [line for line in self.record.turns if line.name]
            ends = [line for line in self.record.turns if not line.name]
            self.moves, self.lines = [END] * len(ends), [line.number for line in ends]
            self.record, self._states = replace(self.record, turns=ends, grid=atoms), self._states[-1:]
        self._update_from_sheet()

    def _update_from_sheet(self) -> None:
        """A correction can rename the players, and can mend or make an illegal move."""
        state = self._states[-1]
        self.reported = self.reported and dict(zip(self.players, self.reported.values(), strict=False))
        self.illegal = next(iter(state.judgement.faults if state.sheet.ordered else ()), self._after_end)

    def _closes(self, move: Move) -> bool:
        """A turn that stands below `end` is a foul, but is on the sheet all the same."""
        return self._replaying or isinstance(move, Step)

    def _verdict(self) -> Verdict:
        judgement, wrong = self.judgement, None
        if self.claim():
            # A result is right if any assignment that is just as good gives it.
            wrongs = [self._wrong_result(scores) for scores in (judgement.scores, *judgement.rival_scores)]
            wrong = wrongs[0] if all(wrongs) else ()
        return verdict_of(judgement, self.units, wrong)


class MoleculeOnPhoto(Molecule):
    """The same game, with its positions in pixels of its photo. A saved sheet has a `photo map:` for that."""

    in_pixels = True


def _names_in(move: Move | End) -> NamePlayers | None:
    """Of a step that does nothing else."""
    match move:
        case Step([NamePlayers() as names]):
            return names
    return None


def tolerances_of(record: Record, house: House) -> Tolerances:
    if not record.value("rules"):
        return STANDARD
    from referee.molecule.house import parse_tolerances  # importing YAML takes longer than judging a sheet

    with on_line(record.line_of("rules")):
        return house.read(record.value("rules"), parse_tolerances)
