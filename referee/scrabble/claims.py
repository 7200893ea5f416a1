"""Checking the scores, totals and result that a record claims. One slip is one fault."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from referee.core.game import END
from referee.core.players import score_line
from referee.core.verdict import Fault, Note, Unreadable
from referee.core.words import listing
from referee.scrabble.rules.ending import Ending, adjust
from referee.scrabble.rules.move import TURNS, Move, Standing, Turn
from referee.scrabble.rules.position import Position
from referee.scrabble.rules.scoring import arithmetic, other_direction
from referee.scrabble.rules.tiles import TileSet

if TYPE_CHECKING:
    from referee.scrabble.game import Scrabble


def check_game(game: "Scrabble", ending: Ending) -> "Claims":
    """Claims are checked after the replay, because a challenge may take a play back to 0."""
    claims = Claims(game.rules.tiles, ending.scores)
    turns, standings = iter(game.turns), iter(game.position.standings)
    for move in game.moves:
        if move is END:
            continue
        if move.kind not in TURNS:
            claims.check_between_turns(move, next(standings))
            continue
        turn = next(turns)
        if claims.faults or move.score not in (turn.points, None) or move.total not in (None, turn.total):
            claims.check_turn(turn, move)
    if game.illegal:
        claims.faults.append(game.illegal)
    elif line := game.claim():
        claimed, unscored = game.claimed(line), game.position.unscored
        if unscored and any(name in unscored and points > ending.scores[name] for name, points in claimed):
            example = score_line(dict.fromkeys(game.players, 0))
            advice = f'add "scores: {example}" with the points at that time'
            message = f"the result cannot be checked, because the record starts in mid-game; {advice}"
            raise Unreadable("scores-missing", message, line.number)
        claims.check_result(claimed, line.number, ending.unknown)
    return claims


def check_move(game: "Scrabble", move: Move, after: Position) -> list[Fault]:
    """The claims of a new move, which leads to `after`."""
    claims = Claims(after.rules.tiles, adjust(after, game.stopped).scores)
    if move.kind in TURNS:
        claims.check_turn(after.turns[-1], move, game.named)
    else:
        claims.check_between_turns(move, after.standings[-1])
    return claims.faults


class Claims:
    """Follows each player's column down the scorepad, which stays out by a slip until someone notices."""

    def __init__(self, tiles: TileSet, final: Mapping[str, int]) -> None:
        """`final` are the scores at the end, with the racks subtracted."""
        self._tiles, self._final = tiles, final
        self.faults: list[Fault] = []
        self._offsets: dict[str, list[int]] = {}
        """By how much a player's next total may be out, by slips that have their fault already."""
        self._slips: dict[str, list[int | None]] = {}
        """The lines of each player's slips."""
        self._carried: dict[str, list[int | None]] = {}
        """The lines whose totals only carry those slips forward."""

    def check_turn(self, turn: Turn, move: Move, named: bool = True) -> None:
        """A play that was withdrawn may claim what it would have scored, or nothing."""
        player, line = turn.player, move.line or None
        offsets = self._offsets.get(player, [0])
        if move.score is not None and move.score not in (turn.as_played, turn.points):
            message = _wrong_score(f"{player} claims" if named else "you claim", move.score, turn)
            self._slip(player, Fault("wrong-score", message, line))
            slip = move.score - turn.points
            offsets = [offsets[0] + slip, slip, offsets[0]]
        if move.total is not None:
            out_by = move.total - turn.total
            withdrawn = turn.as_played - turn.points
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

    def check_between_turns(self, move: Move, standing: Standing) -> None:
        """The numbers in a row of totals, or beside a challenge or a rack. Totals may count the racks."""
        if move.score is None and move.total is None:
            return
        scores, turn = standing
        player, final = move.player, self._final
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
            changes.append(self._tiles.value(move.tiles))
        if move.score is not None and abs(move.score) not in map(abs, changes):
            message = f"{player} claims {move.score}, but this line is no turn, and scores no such points"
            self.faults.append(Fault("wrong-score", message, move.line or None))
        elif move.total is not None and move.total not in right:
            has = f"{player} has" if player else "the scores add up to"
            message = f"the total is given as {move.total}, but {has} {right[0]}"
            self.faults.append(Fault("wrong-total", message, move.line or None))

    def check_result(
        self, claimed: Sequence[tuple[str, int]], line: int, unknown: Mapping[str, range]
    ) -> None:
        """Raises `Unreadable` if it could be right, but only with racks that the record does not give."""
        unsettled, forgotten = [], []
        before = len(self.faults)
        for player, points in claimed:
            has, possible = self._final[player], unknown.get(player)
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
            message = f"the result cannot be checked without the tiles left; {advice}"
            raise Unreadable("racks-missing", message, line)

    def notes(self) -> Iterator[Note]:
        for player, lines in self._carried.items():
            slips = self._slips[player]
            slips = [slip for slip in slips if (slip or 0) < (lines[-1] or 0)] or slips
            cause = f"slips on {_lines(slips)} carry" if slips[1:] else f"slip on {_lines(slips)} carries"
            text = f"The {cause} forward into {player}'s total on {_lines(lines)}, which is no further fault."
            yield Note("slip-carried", text, player=player, slips=slips, lines=lines)

    def _slip(self, player: str, fault: Fault) -> None:
        self.faults.append(fault)
        if fault.line not in self._slips.setdefault(player, []):
            self._slips[player].append(fault.line)


def _lines(numbers: Sequence[int | None]) -> str:
    return f"lines {listing(numbers)}" if numbers[1:] else f"line {numbers[0]}"


def _wrong_score(claims: str, claimed: int, turn: Turn) -> str:
    message = f"{claims} {claimed}, but {turn.label} scores {turn.as_played}"
    if turn.placement:
        message += f". {'; '.join(arithmetic(turn.placement, turn.rules, not turn.rules.challenge_mode))}"
        other = other_direction(turn.board, turn.placement.play, turn.rules)
        if other and other[0] == claimed:
            message += f". {other[1]}"
    return message
