"""The one shape of a game in memory. Every door, and `validate`, plays and judges through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from typing import Any, ClassVar, Final, Generic, Protocol, Self, TypeVar

from referee.core.lines import Line, is_end, parse_line
from referee.core.players import find_player, leaders, outcome, split_names, split_result
from referee.core.record import Notation, Record, require_own_line, without_lines
from referee.core.text import plain
from referee.core.verdict import Fault, Illegal, Note, Status, Unreadable, Verdict
from referee.core.words import listing

Move = TypeVar("Move")
Content = TypeVar("Content")

NOT_FINISHED = Note(
    "not-finished",
    "The record does not show that the game has ended, so nobody has won yet. "
    'If the players stopped there, add a line "end" after the last turn.',
)
"""For a record that gives a result and has not ended."""
NOT_CHECKED = Note(
    "reported", "Nobody recorded the moves, so nothing was checked: the result is as reported."
)
_ALL_NEGATIVE = Note(
    "all-negative",
    "Every score is below 0. If the dashes only part the names from the scores, take them out.",
)
CLAIMS = ("result", "winner")


class End(Enum):
    """The move that every game has: the players agree to stop, and the scores decide as they stand."""

    END = "end"


END: Final = End.END


class House(Protocol):
    """The files that a record may name, such as its house rules. A game opens none by itself."""

    def read(self, name: str, parse: Callable[[str, str], Content]) -> Content:
        """What `parse(text, source)` makes of the file. The result is shared, so it must not be changed."""

    def beside(self, name: str) -> "House":
        """The files that this one may name in its turn."""


def after_end(line: int | None = None) -> Illegal:
    return Illegal("game-over", 'the game is over, because the players agreed to stop ("end")', line)


def must_correct(stop: Fault) -> Illegal:
    """The refusal of anything that would follow an illegal line."""
    advice = "correct this line first, or take it back with undo"
    return Illegal(stop.code, f"{advice}: {stop.message}", stop.line, **stop.fields)


class Game(ABC, Generic[Move]):
    """A game supplies the abstract methods. Here are the move stack and the endings that all games share."""

    notation: ClassVar[Notation]
    blank_details: ClassVar[Mapping[str, Any]]
    """The game's own JSON fields, as they are for an unreadable input."""
    has_negative_scores: ClassVar[bool] = False
    illegal_comes_first: ClassVar[bool] = False
    """Whether a record is `invalid` or `unreadable` where a line below an illegal move cannot be read."""
    players: tuple[str, ...]

    def __init__(self, record: Record, house: House) -> None:
        """The game before its first turn."""
        self.record = record
        self.moves: list[Move | End] = []
        self.lines: list[int] = []
        """The record's line for each move, or 0 for one that was made since."""
        self.stopped = False
        """Whether the players have agreed to stop, or only reported the result."""
        self.illegal: Fault | None = None
        """The move at which the replay had to stop. Nothing can follow it."""
        self.unread: list[Fault] = []
        """Lines below that move which will need correcting too."""
        self.reported: dict[str, int] | None = None
        """The scores of a game that nobody recorded."""

    @classmethod
    def from_record(cls, record: Record, house: House) -> Self:
        """Replays it up to the first illegal move. Raises `Unreadable`."""
        game = cls(record, house)
        if record.reported:
            game.reported, game.stopped = game._reported_scores(), True
        else:
            game._replay()
        return game

    def parse_move(self, text: str) -> Move | End:
        """A move as a player types it, with or without their name. Raises `Unreadable`."""
        line = parse_line(" ".join(plain(text).split()))
        if line.key in self.notation.keys and line.key not in map(str.casefold, self.players):
            message = f'"{line.key}:" is no move; write it at the top of the record, or start a new game'
            raise Unreadable("bad-turn", message)
        return self._read_turn(line)

    def write_move(self, move: Move | End) -> str:
        """The record's line for a move that `push` has made."""
        return "end" if move is END else self._write_move(move)

    def try_move(self, move: Move | End) -> Verdict:
        """`valid` if the move may be made, with its `points`. The game stays as it is."""
        if move is not END:
            return self._try_move(move)
        try:
            self.push(END)
        except Illegal as error:
            return Verdict.of_error(error, game=self.notation.game)
        verdict = self.verdict()
        self.pop()
        return replace(verdict, status=Status.VALID, faults=(), details={**verdict.details, "points": 0})

    def push(self, move: Move | End, line: int = 0) -> Move | End:
        """Makes the move and gives it back complete, as with its player. A refusal changes nothing."""
        if self.illegal:
            raise must_correct(self.illegal)
        if move is END:
            if self.stopped:
                raise Illegal("game-over", "the game has ended already")
            self.stopped = True
        elif self.stopped and (self.reported or not self._closes(move)):
            raise after_end()
        else:
            move = self._push(move)
        self.moves.append(move)
        self.lines.append(line)
        return move

    def pop(self) -> Move | End:
        """Takes back the last move, and with it any illegal line that followed."""
        if not self.moves:
            raise Illegal("nothing-to-undo", "there is no move to take back")
        self.lines.pop()
        move, self.illegal, self.unread = self.moves.pop(), None, []
        if move is END:
            self.stopped = False
        else:
            self._pop(move)
        return move

    def verdict(self) -> Verdict:
        """The game as it stands."""
        verdict = self._reported_verdict(self.reported) if self.reported else self._verdict()
        record = self.record
        if "winner" in record.headers:
            verdict = self._with_winner_checked(verdict)
        if record.notes or record.free_text or self.unread:
            later = (
                Note("also-unreadable", f"Line {line} will need correcting too: {message}.", line=line)
                for _, message, line in self.unread
            )
            notes = (*verdict.notes, *later, *record.notes)
            verdict = replace(verdict, notes=notes, details={**verdict.details, **record.about})
        return verdict

    def write_record(self) -> str:
        """The record as it was typed, less the moves that were taken back, and with those made since."""
        new = (self._write_line(move) for move, line in zip(self.moves, self.lines, strict=True) if not line)
        return "".join(f"{line}\n" for line in (*self._kept_lines(), *new))

    def is_rewritten(self) -> bool:
        """Whether `write_record` writes the game afresh, so that the record's own lines no longer matter."""
        return False

    @property
    @abstractmethod
    def to_move(self) -> str | None:
        """None when the game is over, or where nothing shows whose turn it is."""

    def find_player(self, name: str, line: int | None = None) -> str:
        """The player who is meant. A game may know them by a seat or a pen too."""
        return find_player(name, self.players, line)

    def name_of(self, player: str) -> str:
        """What a sentence calls the player, who may have only a number."""
        return player

    def forced_move(self) -> Move | None:
        """What the referee now adds to the record by itself, such as the dealt racks at the end."""
        return None

    def last_step(self) -> int:
        """How many moves one undo takes back: the last, and any that only followed from it."""
        return 1

    def lasting(self, undone: Sequence[Move | End]) -> Iterator[Move]:
        """Of the moves that an undo has taken back, what to make again, such as naming the players."""
        return iter(())

    def claim(self, key: str = "result") -> Line | None:
        """The record's `result:` or `winner:` line, unless a turn has been made or taken back since."""
        line = self.record.headers.get(key)
        if line is None or self.illegal or self.reported:
            return line
        new = [move for move, number in zip(self.moves, self.lines, strict=True) if not number]
        played_on = any(move is not END and not self._closes(move) for move in new)
        return None if played_on or self._taken_back() else line

    def claimed(self, line: Line) -> list[tuple[str, int]]:
        """Each player that a line such as `result:` names, with the points that it gives them."""
        scores = split_result(line.text, self.players, line.number)
        for name, points in scores:
            if points < 0 and not self.has_negative_scores:
                message = f'a score in this game cannot be below 0; write "{name} {-points}" if that is meant'
                raise Unreadable("bad-result", message, line.number)
        return [(self.find_player(name, line.number), points) for name, points in scores]

    def move_lines(self) -> list[int]:
        """Where each move stands in `write_record`."""
        if all(self.lines):
            return self.lines
        first = len(self._kept_lines()) + 1 - self.lines.index(0)
        return [line or first + index for index, line in enumerate(self.lines)]

    @abstractmethod
    def _parse_move(self, line: Line) -> Move:
        """The only place where a move is read. `line.number` is 0 for one that is typed at a door."""

    @abstractmethod
    def _write_move(self, move: Move) -> str: ...

    @abstractmethod
    def _try_move(self, move: Move) -> Verdict: ...

    @abstractmethod
    def _push(self, move: Move) -> Move:
        """Raises `Illegal` or `Unreadable` before it changes anything."""

    @abstractmethod
    def _pop(self, move: Move) -> None: ...

    @abstractmethod
    def _verdict(self) -> Verdict:
        """With the faults of `claim()` and `illegal`."""

    def _closes(self, move: Move) -> bool:
        """Whether the move only winds the game up, and so may follow `end` or a result."""
        return False

    def _write_line(self, move: Move | End) -> str:
        """In the layout of this record, which may be a spreadsheet."""
        return self.write_move(move)

    def _wrong_result(self, scores: Mapping[str, int]) -> tuple[Fault, ...]:
        if not (claim := self.claim()):
            return ()
        claims = ((self.name_of(who), points, scores[who]) for who, points in self.claimed(claim))
        return tuple(
            Fault("wrong-result", f"the result gives {who} {points}, but {who} has {score}", claim.number)
            for who, points, score in claims
            if points != score
        )

    def _read_turn(self, line: Line) -> Move | End:
        return END if line.name is None and is_end(line.text) else self._parse_move(line)

    def _replay(self) -> None:
        unread: list[Fault] = []
        for line in self.record.turns:
            try:
                move = self._read_turn(line)
                if not (unread or self.illegal):
                    self.stopped &= move is not END  # to write "end" twice is no foul
                    self.push(move, line.number)
            except Illegal as error:
                if not (unread or self.illegal):
                    self.illegal = error.fault._replace(line=line.number)
            except Unreadable as error:
                # A name that is spelt otherwise on the players' line is one slip, however many turns it has.
                if error.fault.code != "unknown-player" or str(error) not in (f.message for f in unread):
                    unread.append(error.fault._replace(line=line.number))
        if unread and not (self.illegal and self.illegal_comes_first):
            raise Unreadable.of_faults(unread)
        self.unread = unread

    def _taken_back(self) -> set[int]:
        if self.illegal or self.reported or len(self.lines) - self.lines.count(0) == len(self.record.turns):
            return set()
        return {line.number for line in self.record.turns[len(self.lines) - self.lines.count(0) :]}

    def _kept_lines(self) -> list[str]:
        outdated = (self.record.line_of(key) for key in CLAIMS if not self.claim(key))
        gone = self._taken_back() | set(filter(None, outdated))
        for number in gone:
            require_own_line(self.record, number)
        return without_lines(self.record, gone)

    def _reported_scores(self) -> dict[str, int]:
        claim = self.record.headers["result"]
        claimed = self.claimed(claim)
        if sorted(player for player, _ in claimed) != sorted(self.players):
            players = listing(self.players)
            message = f"with the moves unknown, the result must give one score each for {players}"
            raise Unreadable("bad-result", message, claim.number)
        return dict(sorted(claimed, key=lambda score: self.players.index(score[0])))

    def _reported_verdict(self, scores: Mapping[str, int]) -> Verdict:
        dashes = max(scores.values()) < 0
        return Verdict(
            Status.UNSURE if dashes else Status.VALID,
            f"{outcome({self.name_of(who): points for who, points in scores.items()}, True)}, as reported.",
            notes=(NOT_CHECKED, *[_ALL_NEGATIVE] * dashes),
            game=self.notation.game,
            scores=scores,
            winners=leaders(scores),
            finished=True,
            details=self.blank_details,
        )

    def _with_winner_checked(self, verdict: Verdict) -> Verdict:
        if not (claim := self.claim("winner")) or verdict.status != Status.VALID:
            return verdict
        ahead = verdict.winners or leaders(verdict.scores)
        text = claim.text.strip(".!").removesuffix(" won").removesuffix(" wins")
        names = split_names(text, [player.casefold() for player in self.players])
        if text.lower() in ("tie", "draw", "a tie", "a draw", "both"):
            right = len(ahead) > 1
        else:
            right = {self.find_player(name, claim.number) for name in names} == set(ahead)
        if right:
            return (
                verdict
                if verdict.finished or NOT_FINISHED in verdict.notes
                else verdict.with_notes([NOT_FINISHED])
            )
        message = f"the winner is given as {listing(names)}, but {outcome(verdict.scores, verdict.finished)}"
        return replace(
            verdict,
            status=Status.INVALID,
            summary=f"The winner is wrongly named. {verdict.summary}",
            faults=(Fault("wrong-result", message, claim.number),),
        )
