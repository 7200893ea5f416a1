"""A game of Molecular Scrabble: a position after each move, so that to take one back is to drop one."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

from referee.chem import EDITION
from referee.core.game import END, NOT_FINISHED, End, Game, House
from referee.core.lines import Line, read_lines
from referee.core.players import outcome, score_line
from referee.core.record import Record
from referee.core.verdict import Fault, Illegal, Note, RefereeError, Status, Unreadable, Verdict, on_line
from referee.core.words import counted, listing, quoted
from referee.scrabble import editions, entry
from referee.scrabble.claims import Claims
from referee.scrabble.house import find_reference, read_rules
from referee.scrabble.notation import NOTATION, in_order, read_number, read_players
from referee.scrabble.notation.board import board_notes, read_board
from referee.scrabble.notation.move import parse_move, split_name, write_move
from referee.scrabble.notation.tiles import Unclear
from referee.scrabble.rules.board import EMPTY, SQUARES, Board, cells, tiles_on
from referee.scrabble.rules.ending import Ending, adjust
from referee.scrabble.rules.modes import parse_modes
from referee.scrabble.rules.move import TURNS, Move, Turn
from referee.scrabble.rules.position import Position, mixed_squares
from referee.scrabble.rules.rack import Stock
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.scoring import arithmetic

if TYPE_CHECKING:
    from referee.scrabble.notation.scorepad import Pad

UNNAMED = ("Player 1", "Player 2")
MOST_ROUNDS = 999
TRY_DETAILS: dict[str, Any] = {"points": 0, "play": None, "arithmetic": [], "board": []}

_CHALLENGEABLE = ("not-listed", "wrong-order", "not-organic", "not-junior")
_NO_SQUARES = Note(
    "no-squares",
    "The plays have no squares, so only the formulas and the sums were checked: "
    "not where the tiles lie, what each play scores, or the racks.",
)
_WITHHELD = Note(
    "withheld", "In challenge mode, whether its formulas are valid is not said until someone challenges."
)
_ON_BOARD = Note(
    "on-the-board", "To ask about a play that lies there already, give the board as it was before."
)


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
            if not (today.modes and game._check().faults):
                return game
        except Unreadable as error:
            failure = error
        for rules in editions.earlier_rules(today, "edition" in record.headers):
            with suppress(Unreadable):
                (earlier := cls(record, house, rules))._replay()
                if earlier._check().faults:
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

    def standing(self, ending: Ending) -> str:
        """Who is ahead, as a sentence."""
        over = self.to_move is None
        if not (self.turns or over or any(ending.scores.values())):
            return "No turn has been taken."
        if ending.unknown and ending.winners:
            verb = "wins" if len(ending.winners) == 1 else "share the win"
            return f"{listing(ending.winners)} {verb}, whatever tiles are still to be subtracted."
        if over and not (ending.winners or self.reported):
            so_far = outcome(ending.scores, False)
            return f"The game is over, but the tiles left could decide it. So far, {so_far}."
        return f"{outcome(ending.scores, over)}."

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
            if faults := self._check_move(move, after):
                raise Illegal.of_faults(faults[:1])
            move = entry.as_recorded(move, after)
        if after.last is not before.last and after.last:
            if move.kind == "challenge":
                self.turns.pop()
            elif move.score != after.last.points and move.score and move.square and before.rules.modes:
                after = editions.scored_before_additions(before, move) or after
            self.turns.append(after.last)  # type: ignore[arg-type]
        self.positions.append(after)
        return move

    def _pop(self, move: Move) -> None:
        if self.positions.pop().last is not (last := self.position.last):
            self.turns[-1:] = [last] if last and move.kind == "challenge" else []

    def _check_move(self, move: Move, after: Position) -> list[Fault]:
        claims = Claims()
        if move.kind in TURNS and after.last:
            claims.check_turn(after.last, move, "" if self.named else "you claim")
        else:
            claims.check_between_turns(move, after, adjust(after, self.stopped).scores)
        return claims.faults

    def _try_move(self, move: Move) -> Verdict:
        """A wrong claim makes it invalid too, but the play is still shown with its points."""
        asked, before = replace(move, line=0), self.position
        unclaimed = replace(asked, score=None, total=None) if move.square or move.kind != "play" else asked
        verdict = Verdict(Status.VALID, f"The {move.kind} is allowed.", game="scrabble")
        details = {**TRY_DETAILS, "board": cells(before.board)}
        try:
            made = self.push(unclaimed)
        except Illegal as error:
            summary, notes = (
                f"{write_move(unclaimed)} may not be played.",
                [_ON_BOARD] * (error.fault.code == "no-new-tile"),
            )
            verdict = replace(
                verdict, status=Status.INVALID, summary=summary, faults=(error.fault,)
            ).with_notes(notes)
        else:
            assert made is not END
            after = self.position
            self.pop()
            total = None if made.player in before.unscored else move.total
            if faults := self._check_move(replace(asked, player=made.player, total=total), after):
                verdict = replace(verdict, status=Status.INVALID, faults=tuple(faults))
            details["play"] = write_move(Move(made.kind, None, made.square, made.formula, made.tiles))
            if move.kind == "play" and (turn := after.last):
                withheld = turn.rules.challenge_mode
                steps = arithmetic(turn.placement, turn.rules, not withheld) if turn.placement else []
                details |= {"points": turn.points, "arithmetic": steps, "board": cells(after.board)}
                summary = f"{details['play']} may be played, for {counted(turn.points, 'point')}"
                summary += "." if move.score in (None, turn.points) else f", not {move.score}."
                verdict = replace(verdict, summary=summary).with_notes([_WITHHELD] * withheld)
        scores = dict(before.scores) if self.named else {}
        return replace(verdict, scores=scores, details=details).with_notes(
            [*self.assumed, *self.record.notes]
        )

    def _check(self, ending: Ending | None = None) -> Claims:
        """A claim is judged only now, because a challenge may have taken the play back to 0."""
        claims, turns, ending = Claims(), iter(self.turns), ending or self.ending()
        moves = [move for move in self.moves if move is not END]
        for move, position in zip(moves, self.positions[1:], strict=True):
            score, total = move.score, move.total
            if move.kind in TURNS:
                turn = next(turns)
                if (
                    claims.faults
                    or (score is not None and score != turn.points)
                    or (total is not None and total != turn.total)
                ):
                    claims.check_turn(turn, move)
            elif score is not None or total is not None:
                claims.check_between_turns(move, position, ending.scores)
        if self.illegal:
            claims.faults.append(self.illegal)
        elif claim := self.claim():
            claimed = self.claimed(claim)
            if any(
                name in self.position.unscored and points > ending.scores[name] for name, points in claimed
            ):
                advice = (
                    f'add "scores: {score_line(dict.fromkeys(self.players, 0))}" with the points at that time'
                )
                message = f"the result cannot be checked, because the record starts in mid-game; {advice}"
                raise Unreadable("scores-missing", message, claim.number)
            claims.check_result(claimed, claim.number, ending)
        return claims

    def _verdict(self) -> Verdict:
        ending, numbered = self.ending(), self.numbered_turns()
        claims, summary = self._check(ending), self.standing(ending)
        carried = self._carried()
        status = Status.INVALID if claims.faults else Status.VALID
        if self.illegal:
            summary = f"Line {self.illegal.line} is against the rules, and the replay stops there. {summary}"
        elif claims.faults:
            summary = f"The record has {counted(len(claims.faults), 'fault')}. {summary}"
        elif any(note.code == "old-edition" for note in self.assumed):
            status, summary = Status.UNSURE, f"{summary} That holds only if the game is an old one."
        unknown = bool(self.positions[0].unscored and self.positions[0].board != EMPTY and not carried)
        return Verdict(
            status,
            summary,
            tuple(claims.faults),
            (*self._notes(ending, numbered, carried), *claims.notes(), *[_NO_SQUARES] * (not self.has_board)),
            game="scrabble",
            scores=ending.scores,
            winners=ending.winners,
            finished=self.to_move is None,
            details={
                "moves": [
                    {"line": line, "player": turn.player, "score": turn.points} for line, turn in numbered
                ],
                "earlier_points_unknown": unknown,
            },
        )

    def _carried(self) -> dict[str, int]:
        """What each player had before a record that starts in mid-game, going by their first total."""
        scores = self.position.scores
        points = {
            p: scores[p] - sum(t.points for t in self.turns if t.player == p)
            for p in self.players
            if p in self.positions[0].unscored
        }
        return {player: before for player, before in points.items() if before}

    def _notes(
        self, ending: Ending, numbered: list[tuple[int, Turn]], carried: dict[str, int]
    ) -> Iterator[Note]:
        if ending.unknown:
            yield Note("racks-unknown", ending.steps[-1], players=list(ending.unknown))
        yield from self.assumed
        if carried:
            text = f"Going by the first totals, the scores before were {score_line(carried)}."
            yield Note("scores-carried", text, scores=carried)
        if self.illegal and self.illegal.code in _CHALLENGEABLE and self._could_stand():
            line = f'"mode: {", ".join((*self.rules.modes, "challenge"))}"'
            text = f"If nobody challenged it at the table, the line {line} lets an unchallenged play stand."
            yield Note("could-stand", text)
        if self.to_move and not self.illegal and self.claim():
            yield NOT_FINISHED
        for number, turn in numbered if self.rules.modes else ():
            if turn.challenger and turn.withdrawn != bool(turn.objection):
                now = "lists it" if turn.withdrawn else "does not allow it"
                ruling = f"The table's ruling on {turn.label} (line {number})"
                text = f"{ruling} stands, though the reference now {now}."
                yield Note("ruling-stands", text, line=number)
        if (
            self.rules.modes
            and self.rules.before_additions
            and any(not t.rules.before_additions for t in self.turns)
        ):
            yield editions.BEFORE_ADDITIONS

    def _could_stand(self) -> bool:
        """Many tables let a wrong formula lie when nobody objects, and do not know that this is a mode."""
        rules = self.rules.with_reference(self.rules.reference)
        rules.challenge_mode = True
        with suppress(RefereeError, IndexError):
            replace(self.position, rules=rules).after(self._parse_move(self.record.turns[len(self.moves)]))
            return True
        return False
