"""Checking the scores, totals and result that a record claims. One slip is one fault."""

from collections.abc import Iterator, Sequence

from referee.core.retired.record import Line
from referee.core.retired.standings import parse_result
from referee.core.verdict import Fault, Unreadable
from referee.core.words import listing
from referee.scrabble.arithmetic import arithmetic
from referee.scrabble.records.notation import Move
from referee.scrabble.records.turns import other_direction
from referee.scrabble.rules.ending import Ending
from referee.scrabble.rules.game import Game, Turn
from referee.scrabble.rules.scoring import score_play


class Claims:
    """Follows each player's column down the scorepad, which stays out by a slip until someone notices."""

    def __init__(self, game: Game) -> None:
        self.faults: list[Fault] = []
        self._game = game
        self._offsets: dict[str, list[int]] = {}
        """By how much a player's next total may be out, by slips that have their fault already."""
        self._slips: dict[str, list[int | None]] = {}
        self._carried: dict[str, list[int | None]] = {}

    def check_turn(self, turn: Turn, move: Move, line: int | None = None) -> None:
        """A play that was withdrawn may claim what it would have scored, or nothing."""
        player, as_played = turn.player, _as_played(self._game, turn, move)
        offsets = self._offsets.get(player, [0])
        if move.score is not None and move.score not in (as_played, turn.points):
            self._slip(player, Fault("wrong-score", self._wrong_score(turn, move.score, as_played), line))
            offsets = [offsets[0] + move.score - turn.points, move.score - turn.points, offsets[0]]
        if move.total is not None:
            out_by, withdrawn = move.total - turn.total, as_played - turn.points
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

    def check_result(self, claim: Line, ending: Ending) -> None:
        """Raises `Unreadable` if it could be right, but only with racks that the record does not give."""
        unsettled, forgotten, before = [], [], len(self.faults)
        for player, points in parse_result(claim, ending.scores):
            has, possible = ending.scores[player], ending.unknown.get(player)
            meant = [points, *(points - offset for offset in self._offsets.get(player, ()))]
            if possible is not None and has in meant and has not in possible:
                forgotten.append(player)
            elif has in meant:
                if points != has:
                    self._carried.setdefault(player, []).append(claim.number)
            elif possible is not None and any(points in possible for points in meant):
                unsettled.append(player)
            else:
                message = f"the result gives {player} {points}, but {player} has {has}"
                self.faults.append(Fault("wrong-result", message, claim.number))
        if forgotten:
            message = (
                f"the result leaves out the tiles left to {listing(forgotten)}, which cannot be worth 0. "
                f'Give them as in "{forgotten[0]}: left H,O", or add "end" to let the scores stand'
            )
            self.faults.append(Fault("wrong-result", message, claim.number))
        if unsettled and len(self.faults) == before:
            advice = f'add "{unsettled[0]}: left H,O" with theirs'
            raise Unreadable(
                "racks-missing",
                f"the result cannot be checked without the tiles left; {advice}",
                claim.number,
            )

    def notes(self) -> Iterator[str]:
        for player, lines in self._carried.items():
            slips = [slip for slip in self._slips[player] if (slip or 0) < (lines[-1] or 0)]
            cause = (
                f"slips on lines {listing(slips)} carry" if slips[1:] else f"slip on line {slips[0]} carries"
            )
            where = f"lines {listing(lines)}" if lines[1:] else f"line {lines[0]}"
            yield f"The {cause} forward into {player}'s total on {where}, which is no further fault."

    def _slip(self, player: str, fault: Fault) -> None:
        self.faults.append(fault)
        if fault.line not in self._slips.setdefault(player, []):
            self._slips[player].append(fault.line)

    def _wrong_score(self, turn: Turn, claimed: int, as_played: int) -> str:
        game, rules = self._game, turn.rules or self._game.rules
        message = f"{turn.player} claims {claimed}, but {turn.label} scores {as_played}"
        if turn.play and turn.placement:
            message += f". {'; '.join(arithmetic(turn.placement, rules, not game.withholds))}"
            other = other_direction(game.board_before(turn), turn.play, rules)
            if other and other[0] == claimed:
                message += f". {other[1]}"
        return message


def _as_played(game: Game, turn: Turn, move: Move) -> int:
    if not turn.withdrawn:
        return turn.points
    return score_play(turn.placement, turn.rules or game.rules)[0] if turn.placement else move.score or 0


def points_before(game: Game, moves: Sequence[Move]) -> dict[str, int]:
    """What each player had before a record that starts in mid-game, going by their first total."""
    before: dict[str, int] = {}
    for turn, move in zip(game.turns, moves, strict=True):
        if move.total is not None:
            claimed = turn.points if move.score is None or turn.withdrawn else move.score
            before.setdefault(turn.player, max(0, move.total - claimed - (turn.total - turn.points)))
    return before
