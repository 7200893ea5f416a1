"""Checking the scores, totals and result that a record claims. One slip is one fault."""

from collections.abc import Iterator, Mapping, Sequence

from referee.core.verdict import Fault, Note, Unreadable
from referee.core.words import listing
from referee.scrabble.rules.ending import Ending
from referee.scrabble.rules.move import Move, Turn
from referee.scrabble.rules.position import Position
from referee.scrabble.rules.scoring import arithmetic, other_direction


class Claims:
    """Follows each player's column down the scorepad, which stays out by a slip until someone notices."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self._offsets: dict[str, list[int]] = {}
        """By how much a player's next total may be out, by slips that have their fault already."""
        self._slips: dict[str, list[int | None]] = {}
        self._carried: dict[str, list[int | None]] = {}

    def check_turn(self, turn: Turn, move: Move, claimant: str = "") -> None:
        """A play that was withdrawn may claim what it would have scored, or nothing."""
        player, line = turn.player, move.line or None
        offsets = self._offsets.get(player, [0])
        if move.score is not None and move.score not in (turn.as_played, turn.points):
            message = _wrong_score(claimant or f"{player} claims", move.score, turn)
            self._slip(player, Fault("wrong-score", message, line))
            offsets = [offsets[0] + move.score - turn.points, move.score - turn.points, offsets[0]]
        if move.total is not None:
            out_by, withdrawn = move.total - turn.total, turn.as_played - turn.points
            if withdrawn and out_by - withdrawn in (*offsets, 0):
                out_by -= withdrawn
            if out_by and out_by not in offsets:
                sum_shown = f"{turn.total - turn.points} + {turn.points} = {turn.total}"
                message = f"{player} claims a total of {move.total}, but has {sum_shown}"
                self._slip(player, Fault("wrong-total", message, line))
                offsets = [out_by, offsets[0]]
            else:
                offsets = [out_by]
                if out_by and line != self._slips[player][-1]:
                    self._carried.setdefault(player, []).append(line)
        self._offsets[player] = offsets

    def check_between_turns(self, move: Move, position: Position, final: Mapping[str, int]) -> None:
        """The numbers in a row of totals, or beside a challenge or a rack. Totals may count the racks."""
        scores, player, turn = position.scores, move.player, position.last
        if player is None:
            slips = sum(offsets[0] for offsets in self._offsets.values())
            right = [sum(points.values()) + out_by for points in (scores, final) for out_by in (0, slips)]
        else:
            offsets = (0, *self._offsets.get(player, ()))
            right = [points[player] + out_by for points in (scores, final) for out_by in offsets]
        changes = [0, final[player] - scores[player]] if player else [0]
        if move.kind == "challenge" and turn:
            right, changes = [*right, turn.total], [0, turn.as_played]
        elif not isinstance(move.tiles, int):
            changes.append(position.rules.tiles.value(move.tiles))
        if move.score is not None and abs(move.score) not in map(abs, changes):
            message = f"{player} claims {move.score}, but this line is no turn, and scores no such points"
            self.faults.append(Fault("wrong-score", message, move.line or None))
        elif move.total is not None and move.total not in right:
            has = f"{player} has" if player else "the scores add up to"
            message = f"the total is given as {move.total}, but {has} {right[0]}"
            self.faults.append(Fault("wrong-total", message, move.line or None))

    def check_result(self, claimed: Sequence[tuple[str, int]], line: int, ending: Ending) -> None:
        """Raises `Unreadable` if it could be right, but only with racks that the record does not give."""
        unsettled, forgotten, before = [], [], len(self.faults)
        for player, points in claimed:
            has, possible = ending.scores[player], ending.unknown.get(player)
            meant = [points, *(points - offset for offset in self._offsets.get(player, ()))]
            if possible is not None and has in meant and has not in possible:
                forgotten.append(player)
            elif has in meant:
                if points != has:
                    self._carried.setdefault(player, []).append(line)
            elif possible is not None and any(points in possible for points in meant):
                unsettled.append(player)
            else:
                message = f"the result gives {player} {points}, but {player} has {has}"
                self.faults.append(Fault("wrong-result", message, line))
        if forgotten:
            message = (
                f"the result leaves out the tiles left to {listing(forgotten)}, which cannot be worth 0. "
                f'Give them as in "{forgotten[0]}: left H,O", or add "end" to let the scores stand'
            )
            self.faults.append(Fault("wrong-result", message, line))
        if unsettled and len(self.faults) == before:
            advice = f'add "{unsettled[0]}: left H,O" with theirs'
            raise Unreadable(
                "racks-missing", f"the result cannot be checked without the tiles left; {advice}", line
            )

    def notes(self) -> Iterator[Note]:
        for player, lines in self._carried.items():
            slips = self._slips[player]
            slips = [slip for slip in slips if (slip or 0) < (lines[-1] or 0)] or slips
            cause = (
                f"slips on lines {listing(slips)} carry" if slips[1:] else f"slip on line {slips[0]} carries"
            )
            where = f"lines {listing(lines)}" if lines[1:] else f"line {lines[0]}"
            text = f"The {cause} forward into {player}'s total on {where}, which is no further fault."
            yield Note("slip-carried", text, player=player, slips=slips, lines=lines)

    def _slip(self, player: str, fault: Fault) -> None:
        self.faults.append(fault)
        if fault.line not in self._slips.setdefault(player, []):
            self._slips[player].append(fault.line)


def _wrong_score(claims: str, claimed: int, turn: Turn) -> str:
    message = f"{claims} {claimed}, but {turn.label} scores {turn.as_played}"
    if turn.play and turn.placement:
        message += f". {'; '.join(arithmetic(turn.placement, turn.rules, not turn.rules.challenge_mode))}"
        other = other_direction(turn.board, turn.play, turn.rules)
        if other and other[0] == claimed:
            message += f". {other[1]}"
    return message
