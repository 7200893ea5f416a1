"""A game in progress: whose turn it is, what each turn may be, and when it is over.

Each method either takes the whole turn, or raises `Illegal` and leaves the game as it was.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from referee.chem import write_formula
from referee.core.verdict import Fault, Illegal, Unreadable
from referee.core.words import counted
from referee.scrabble.board import Board, Placement, Play, place, square_name
from referee.scrabble.check import objection
from referee.scrabble.rack import Rack, without
from referee.scrabble.rules import Rules
from referee.scrabble.scoring import Score, score_play
from referee.scrabble.tiles import BLANK, RACK_SIZE, tile_name


class Turn(NamedTuple):
    player: str
    kind: str
    """`play`, `exchange` or `pass`."""
    total: int
    """The player's points after the turn."""
    tiles: Sequence[str] = ()
    """The tiles that left the rack, as far as they were named."""
    play: Play | None = None
    score: Score | None = None
    objection: Fault | None = None
    """In challenge mode, what a challenge would find."""
    challenger: str | None = None

    @property
    def withdrawn(self) -> bool:
        return bool(self.challenger and self.objection)

    @property
    def points(self) -> int:
        return self.score.points if self.score and not self.withdrawn else 0


class Game:
    def __init__(self, players: Sequence[str], rules: Rules) -> None:
        self.players = tuple(players)
        self.rules = rules
        self.board = Board()
        self.scores = dict.fromkeys(players, 0)
        """Before the racks are subtracted."""
        self.turns: list[Turn] = []
        self.unplayed = dict(rules.tiles.counts)
        """The tiles in the bag and on the racks."""
        self.bag = sum(self.unplayed.values())
        self.racks: dict[str, Rack] = {}
        for player in players:
            if not self.bag:
                raise Unreadable("bad-value", f"the bag has too few tiles for {len(players)} players")
            self.racks[player] = Rack(min(RACK_SIZE, self.bag))
            self.bag -= self.racks[player].size
        self.out: str | None = None
        """The player who played their last tile."""
        self._seat = 0
        self._passes = 0
        self._lost_turns: list[str] = []
        self._before_play: tuple[Board, Rack, int] | None = None

    @property
    def over(self) -> bool:
        return self.out is not None or self._passes == 2 * len(self.players)

    @property
    def to_move(self) -> str:
        return self.players[self._next_seat()[0]]

    @property
    def open_to_challenge(self) -> bool:
        return self._before_play is not None

    def play(
        self, player: str, play: Play, rack: Sequence[str] | None = None, flaw: Fault | None = None
    ) -> None:
        """`flaw` is what is wrong with the formula as it was typed, such as its charges."""
        held = self._rack_for_turn(player, rack)
        withheld = "challenge" in self.rules.modes
        if flaw and not withheld:
            raise Illegal(flaw.code, flaw.message)
        placement = place(self.board, play)
        score, used = score_play(placement, self.rules), placement.used
        flaw = flaw or self._objection(play, placement, score)
        if flaw and not withheld:
            raise Illegal(flaw.code, flaw.message)
        drawn = min(len(used), self.bag)
        after = held.giving(player, used, drawn)
        self._require_tiles(player, [*used, *after.certain])
        before = (self.board, held.holding(used), self.bag) if withheld else None
        for tile in used:
            self.unplayed[tile] -= 1
        self.board, self.bag = placement.board, self.bag - drawn
        self.scores[player] += score.points
        self._end_turn(Turn(player, "play", self.scores[player], used, play, score, flaw), after)
        self._before_play = before
        self.out = None if after.size else player

    def exchange(self, player: str, tiles: Sequence[str] | int, rack: Sequence[str] | None = None) -> None:
        held = self._rack_for_turn(player, rack)
        count, named = (tiles, ()) if isinstance(tiles, int) else (len(tiles), tiles)
        if not 1 <= count <= held.size:
            raise Illegal("bad-exchange", f"{player} can exchange from 1 to {held.size} tiles, not {count}")
        if count > self.bag:
            message = f"the bag has {counted(self.bag, 'tile')} left, too few to exchange {count}"
            raise Illegal("bad-exchange", message)
        after = held.giving(player, named, count) if named else held.losing(count)
        self._require_tiles(player, [*named, *after.certain])
        self._end_turn(Turn(player, "exchange", self.scores[player], named), after)

    def pass_turn(self, player: str, rack: Sequence[str] | None = None) -> None:
        self._end_turn(Turn(player, "pass", self.scores[player]), self._rack_for_turn(player, rack))

    def challenge(self, challenger: str) -> None:
        if "challenge" not in self.rules.modes:
            raise Illegal("bad-challenge", 'a challenge needs challenge mode ("mode: challenge")')
        if self._before_play is None:
            raise Illegal("bad-challenge", "a play can be challenged once, and only before the next turn")
        turn = self.turns[-1]
        if challenger == turn.player:
            raise Illegal("bad-challenge", f"{challenger} made this play, and so cannot challenge it")
        if turn.objection:
            self.board, self.racks[turn.player], self.bag = self._before_play
            for tile in turn.tiles:
                self.unplayed[tile] += 1
            self.scores[turn.player] -= turn.points
            self.out = None
        else:
            self._lost_turns.append(challenger)
        self.turns[-1] = turn._replace(challenger=challenger, total=self.scores[turn.player])
        self._before_play = None

    def leave(self, player: str, tiles: Sequence[str]) -> None:
        """Shows the tiles that a player is left with at the end."""
        if not self.over:
            holds = f"the bag has {counted(self.bag, 'tile')}" if self.bag else "nobody is out of tiles"
            message = f"the game is not over: {holds}. To stop early, everyone passes twice in a row"
            raise Illegal("not-over", message)
        self.racks[player] = self.checked_rack(player, tiles)
        self._before_play = None

    def checked_rack(self, player: str, tiles: Sequence[str]) -> Rack:
        """The player's whole rack, if it agrees with what is known."""
        rack = self.racks[player].shown(player, tiles)
        self._require_tiles(player, tiles)
        return rack

    def _next_seat(self) -> tuple[int, list[str]]:
        """The next seat that has not lost its turn, and the turns that are still to be lost then."""
        seat, lost = self._seat, self._lost_turns
        while self.players[seat] in lost:
            lost = without(lost, [self.players[seat]])
            seat = (seat + 1) % len(self.players)
        return seat, lost

    def _rack_for_turn(self, player: str, tiles: Sequence[str] | None) -> Rack:
        if self.over:
            reason = f"{self.out} is out of tiles" if self.out else "everyone has passed twice in a row"
            raise Illegal("game-over", f"the game is over, because {reason}")
        # Anyone may start: the book leaves that to age or to a draw.
        if self.turns and player != self.to_move:
            reason = f"; {player} lost this turn by a failed challenge" if player in self._lost_turns else ""
            raise Illegal("out-of-turn", f"it is {self.to_move}'s turn, not {player}'s{reason}")
        return self.racks[player] if tiles is None else self.checked_rack(player, tiles)

    def _end_turn(self, turn: Turn, rack: Rack) -> None:
        if self._lost_turns:
            seat, self._lost_turns = self._next_seat()
            self._passes *= seat == self._seat  # a lost turn is not a pass
        self._passes = self._passes + 1 if turn.kind == "pass" else 0
        self._seat = (self.players.index(turn.player) + 1) % len(self.players)
        self.racks[turn.player] = rack
        self.turns.append(turn)
        self._before_play = None

    def _objection(self, play: Play, placement: Placement, score: Score) -> Fault | None:
        for line, scored in zip(placement.lines, score.lines, strict=True):
            if not scored.compound:
                formula = write_formula(scored.tiles)
                lead = f"the play also makes {formula} at {square_name(line.start, line.step)}, and "
                return objection(self.rules.read(formula), lead if line.step != play.step else "")
        return None

    def _require_tiles(self, player: str, tiles: Sequence[str]) -> None:
        """These tiles must exist, off the board and off the other racks."""
        others = [
            tile for name, rack in self.racks.items() if rack.seen and name != player for tile in rack.certain
        ]
        for tile in set(tiles):
            if tiles.count(tile) + others.count(tile) > self.unplayed.get(tile, 0):
                raise Illegal("no-such-tile", self._shortage(tiles, Counter(others)))

    def _shortage(self, tiles: Sequence[str], others: Counter[str]) -> str:
        tile = next(iter(Counter(tiles) - (Counter(self.unplayed) - others)))
        exist = self.rules.tiles.counts.get(tile, 0)
        message = f"this game has no {tile_name(tile)}"
        if exist:
            elsewhere = f" and {others[tile]} on other racks" if others[tile] else ""
            message = (
                f"this game has {counted(exist, tile_name(tile))}, with {exist - self.unplayed[tile]} "
                f"on the board{elsewhere}, and that takes {tiles.count(tile)} more"
            )
        return message if tile == BLANK else f"{message}; a blank that stands for it is written {tile}{BLANK}"
