"""A game in progress: whose turn it is, what each turn may be, and when it is over.

Each method either takes the whole turn, or raises `Illegal` and leaves the game as it was.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.chem import write_formula
from referee.core.verdict import Fault, Illegal, Unreadable
from referee.core.words import counted
from referee.scrabble.board import EMPTY, Board, Placement, Play, place, square_name
from referee.scrabble.check import objection
from referee.scrabble.rack import Rack, without
from referee.scrabble.rules import Rules
from referee.scrabble.scoring import score_play
from referee.scrabble.tiles import BLANK, RACK_SIZE, symbols, tile_name


@dataclass(slots=True)
class Turn:
    player: str
    kind: str
    """`play`, `exchange` or `pass`."""
    points: int
    total: int
    """The player's points after the turn."""
    tiles: Sequence[str] = ()
    """The tiles that left the rack, as far as they were named."""
    play: Play | None = None
    placement: Placement | None = None
    objection: Fault | None = None
    """In challenge mode, what a challenge would find."""
    challenger: str | None = None

    @property
    def withdrawn(self) -> bool:
        return bool(self.challenger and self.objection)


class Game:
    def __init__(self, players: Sequence[str], rules: Rules) -> None:
        self.players = tuple(players)
        self.rules = rules
        self.withholds = "challenge" in rules.modes
        """Whether the verdict on a formula waits for a challenge."""
        self.board = EMPTY
        self.scores = dict.fromkeys(players, 0)
        """Before the racks are subtracted."""
        self.turns: list[Turn] = []
        self.hidden = dict(rules.tiles.counts)
        """The tiles that are not on the board, and not known to be on a rack."""
        self.bag = sum(self.hidden.values())
        self.racks: dict[str, Rack] = {}
        for player in players:
            if not self.bag:
                raise Unreadable("bad-value", f"the bag has too few tiles for {len(players)} players")
            self.racks[player] = Rack(min(RACK_SIZE, self.bag))
            self.bag -= self.racks[player].size
        self.out: str | None = None
        """The player who played their last tile."""
        self.over = False
        self._seat = 0
        self._seat_after = {player: (seat + 1) % len(players) for seat, player in enumerate(players)}
        self._passes = 0
        self._lost_turns: list[str] = []
        self._before_play: tuple[Board, Rack, int] | None = None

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
        if flaw and not self.withholds:
            raise Illegal(flaw.code, flaw.message)
        placement = place(self.board, play)
        points, valid = score_play(placement, self.rules)
        if not valid:
            flaw = flaw or self._objection(play, placement)
            if not self.withholds:
                raise Illegal(flaw.code, flaw.message)
        used, bag = placement.used, self.bag
        drawn = len(used) if len(used) < bag else bag
        after = held.giving(player, used, drawn)
        self.hidden = self._hidden_after(player, rack or ([*used, *after.certain] if after.seen else used))
        total = self.scores[player] = self.scores[player] + points
        self._end_turn(Turn(player, "play", points, total, used, play, placement, flaw), after)
        if self.withholds:
            self._before_play = self.board, held.holding(used), bag
        self.board, self.bag = placement.board, bag - drawn
        if not after.size:
            self.out, self.over = player, True

    def exchange(self, player: str, tiles: Sequence[str] | int, rack: Sequence[str] | None = None) -> None:
        held = self._rack_for_turn(player, rack)
        count, named = (tiles, ()) if isinstance(tiles, int) else (len(tiles), tiles)
        if not 1 <= count <= held.size:
            raise Illegal("bad-exchange", f"{player} can exchange from 1 to {held.size} tiles, not {count}")
        if count > self.bag:
            message = f"the bag has {counted(self.bag, 'tile')} left, too few to exchange {count}"
            raise Illegal("bad-exchange", message)
        after = held.giving(player, named, count) if named else held.losing(count)
        self._hidden_after(player, [*named, *after.certain] if named else held.certain)
        self.hidden = self._hidden_after(player, after.certain)
        self._end_turn(Turn(player, "exchange", 0, self.scores[player], named), after)

    def pass_turn(self, player: str, rack: Sequence[str] | None = None) -> None:
        held = self._rack_for_turn(player, rack)
        self.hidden = self._hidden_after(player, held.certain)
        self._end_turn(Turn(player, "pass", 0, self.scores[player]), held)

    def challenge(self, challenger: str) -> None:
        if not self.withholds:
            raise Illegal("bad-challenge", 'a challenge needs challenge mode ("mode: challenge")')
        if self._before_play is None:
            raise Illegal("bad-challenge", "a play can be challenged once, and only before the next turn")
        turn = self.turns[-1]
        if challenger == turn.player:
            raise Illegal("bad-challenge", f"{challenger} made this play, and so cannot challenge it")
        if turn.objection:
            self.board, self.racks[turn.player], self.bag = self._before_play
            self.scores[turn.player] -= turn.points
            self.out, self.over = None, False
            turn = replace(turn, points=0, total=self.scores[turn.player])
        else:
            self._lost_turns.append(challenger)
        self.turns[-1] = replace(turn, challenger=challenger)
        self._before_play = None

    def leave(self, player: str, tiles: Sequence[str]) -> None:
        """Shows the tiles that a player is left with at the end."""
        if not self.over:
            holds = f"the bag has {counted(self.bag, 'tile')}" if self.bag else "nobody is out of tiles"
            message = f"the game is not over: {holds}. To stop early, everyone passes twice in a row"
            raise Illegal("not-over", message)
        rack = self.racks[player].shown(player, tiles)
        self.hidden, self.racks[player] = self._hidden_after(player, tiles), rack
        self._before_play = None

    def require_rack(self, player: str, tiles: Sequence[str]) -> None:
        """Raises `Illegal` if the player cannot be holding just these tiles."""
        self._hidden_after(player, self.racks[player].shown(player, tiles).certain)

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
        if (self._lost_turns or player != self.players[self._seat]) and self.turns and player != self.to_move:
            reason = f"; {player} lost this turn by a failed challenge" if player in self._lost_turns else ""
            raise Illegal("out-of-turn", f"it is {self.to_move}'s turn, not {player}'s{reason}")
        return self.racks[player] if tiles is None else self.racks[player].shown(player, tiles)

    def _end_turn(self, turn: Turn, rack: Rack) -> None:
        if self._lost_turns:
            seat, self._lost_turns = self._next_seat()
            if seat != self._seat:
                self._passes = 0  # a lost turn is not a pass
        if turn.kind == "pass":
            self._passes += 1
            self.over = self._passes == 2 * len(self.players)
        else:
            self._passes = 0
        self._seat = self._seat_after[turn.player]
        self.racks[turn.player] = rack
        self.turns.append(turn)
        self._before_play = None

    def _objection(self, play: Play, placement: Placement) -> Fault:
        line = next(span for span, _ in placement.lines if not self.rules.price(placement.board[span])[0])
        formula = write_formula(symbols(placement.board[line]))
        lead = f"the play also makes {formula} at {square_name(line.start, line.step)}, and "
        return objection(self.rules.read(formula), lead if line.step != play.step else "")

    def _hidden_after(self, player: str, tiles: Sequence[str]) -> dict[str, int]:
        """The hidden tiles, if these are all that is known to be in the player's hands. They must exist."""
        hidden, rack = self.hidden.copy(), self.racks[player]
        if rack.seen and not rack.doubt:
            for tile in rack.seen:
                hidden[tile] += 1
        for tile in tiles:
            if not (count := hidden.get(tile)):
                raise Illegal("no-such-tile", self._shortage(player, tile, tiles.count(tile)))
            hidden[tile] = count - 1
        return hidden

    def _shortage(self, player: str, tile: str, wanted: int) -> str:
        exist = self.rules.tiles.counts.get(tile, 0)
        message = f"this game has no {tile_name(tile)}"
        if exist:
            free = self.hidden[tile] + self.racks[player].certain.count(tile)
            held = sum(rack.certain.count(tile) for name, rack in self.racks.items() if name != player)
            message = (
                f"this game has {counted(exist, tile_name(tile))}, with {exist - free - held} on the board"
            )
            message += f"{f' and {held} on other racks' if held else ''}, so {player} cannot have {wanted}"
        return message if tile == BLANK else f"{message}; a blank that stands for it is written {tile}{BLANK}"
