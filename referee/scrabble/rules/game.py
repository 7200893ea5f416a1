"""A game in progress: whose turn it is, what each turn may be, and when it is over.

A turn that raises `Illegal` leaves the game as it was, but for the rack that it showed.
"""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

from referee.chem import Tiles, write_formula
from referee.core.retired.endings import after_end
from referee.core.verdict import Fault, Illegal
from referee.core.words import counted
from referee.scrabble.check import objection
from referee.scrabble.rules.board import EMPTY, Board, Placement, Play, place, square_name, tiles_on
from referee.scrabble.rules.rack import Rack, Stock, Uncounted
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.scoring import score_play
from referee.scrabble.rules.tiles import RACK_SIZE, spell, symbols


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
    withdrawn: bool = False
    """Whether a challenge took the play off."""
    formula: str = ""
    """What was played, on a scorepad with no squares."""
    rules: Rules | None = None
    """Those that it was judged by, if the reference has grown since."""

    @property
    def label(self) -> str:
        return str(self.play or self.formula or f"the {self.kind}")


class Game:
    def __init__(
        self, players: Sequence[str], rules: Rules, start: Board = EMPTY, placed: bool = True
    ) -> None:
        """`placed` is false for a scorepad that gives no squares."""
        self.players = tuple(players)
        self.rules = rules
        self.withholds = "challenge" in rules.modes
        """Whether the verdict on a formula waits for a challenge."""
        self.board = self.start = start
        self.placed = placed
        counts, laid = rules.tiles.counts, () if start is EMPTY else tiles_on(start)
        self.stock = Stock(players, counts, laid) if placed else Uncounted(players, counts)
        self.racks = self.stock.racks
        self.scores = dict.fromkeys(players, 0)
        """Before the racks are subtracted."""
        self.turns: list[Turn] = []
        self.to_move = players[0]
        self.out: str | None = None
        """The player who played their last tile."""
        self.over = False
        self.stopped = False
        """Whether the players agreed to stop."""
        self._after = dict(zip(players, [*players[1:], players[0]], strict=True))
        self._passes = 0
        self._turns_to_lose: list[str] = []
        self._before_play: tuple[Board, int] | None = None

    @property
    def bag(self) -> int:
        return self.stock.bag

    @property
    def open_to_challenge(self) -> bool:
        return self._before_play is not None

    def play(
        self, player: str, play: Play, shown: Sequence[str] | None = None, flaw: Fault | None = None
    ) -> None:
        """`flaw` is what is wrong with the formula as it was typed, such as its charges."""
        rack = self._begin_turn(player, shown)
        if flaw and not self.withholds:
            raise Illegal(flaw.code, flaw.message)
        placement = place(self.board, play)
        points, valid = score_play(placement, self.rules)
        if not valid:
            flaw = flaw or self._objection(play, placement)
            if not self.withholds:
                raise Illegal(flaw.code, flaw.message)
        before = (self.board, self.stock.bag) if self.withholds else None
        self.stock.give(rack, placement.used)
        total = self.scores[player] = self.scores[player] + points
        self._end_turn(Turn(player, "play", points, total, placement.used, play, placement, flaw))
        self.board, self._before_play = placement.board, before
        if not rack.size:
            self.out, self.over = player, True

    def play_unplaced(self, player: str, tiles: Tiles, points: int, flaw: Fault | None) -> None:
        """Without its square, only the formula can be checked, and the points are taken as claimed."""
        rack = self._begin_turn(player, None)
        if flaw and not self.withholds:
            raise Illegal(flaw.code, flaw.message)
        self.stock.give(rack, ())
        total = self.scores[player] = self.scores[player] + points
        self._end_turn(Turn(player, "play", points, total, objection=flaw, formula=spell(tiles)))
        self._before_play = (self.board, self.stock.bag) if self.withholds else None

    def exchange(self, player: str, tiles: Sequence[str] | int, shown: Sequence[str] | None = None) -> None:
        self.stock.exchange(self._begin_turn(player, shown), tiles)
        named = () if isinstance(tiles, int) else tiles
        self._end_turn(Turn(player, "exchange", 0, self.scores[player], named))

    def pass_turn(self, player: str, shown: Sequence[str] | None = None) -> None:
        self._begin_turn(player, shown)
        passes = self._passes + 1
        self._end_turn(Turn(player, "pass", 0, self.scores[player]), passes)
        self.over = passes == 2 * len(self.players)

    def challenge(self, challenger: str, upheld: bool | None = None) -> None:
        """`upheld` is the table's ruling, where that is on record. Otherwise the reference decides."""
        if not self.withholds:
            raise Illegal("bad-challenge", 'a challenge needs challenge mode ("mode: challenge")')
        if self._before_play is None:
            raise Illegal("bad-challenge", "a play can be challenged once, and only before the next turn")
        turn = self.turns[-1]
        if challenger == turn.player:
            raise Illegal("bad-challenge", f"{challenger} made this play, and so cannot challenge it")
        turn.withdrawn = bool(turn.objection) if upheld is None else upheld
        if turn.withdrawn:
            self.board, bag = self._before_play
            self.stock.take_back(self.racks[turn.player], turn.tiles, bag, turn.label)
            turn.points, turn.total = 0, turn.total - turn.points
            self.scores[turn.player] = turn.total
            self.out, self.over = None, False
        else:
            self._turns_to_lose.append(challenger)
            self._skip_lost_turns()
        turn.challenger, self._before_play = challenger, None

    def leave(self, player: str, tiles: Sequence[str]) -> None:
        """Shows the tiles that a player is left with at the end."""
        # Where the size of a rack is not known, its last tile can have been played unnoticed.
        last = self.racks[self.turns[-1].player] if self.turns and self.turns[-1].kind == "play" else None
        if not self.over and (last is None or last.sized):
            holds = f"the bag has {counted(self.bag, 'tile')}" if self.bag else "nobody is out of tiles"
            raise Illegal("not-over", f'the game is not over: {holds}. To stop early, say "end" first')
        # The bell may ring before the last player has drawn.
        if (
            self.stopped
            and last is self.racks[player]
            and len(tiles) == RACK_SIZE - len(self.turns[-1].tiles)
        ):
            self.stock.undraw(self.racks[player], len(tiles))
        self.stock.show(self.racks[player], tiles)
        self._before_play = None
        if last and not self.over and all(rack.known for rack in self.racks.values() if rack is not last):
            if not last.sized:
                self.stock.show(last, ())
            if not last.size:
                self.out, self.over = last.player, True

    def stop(self) -> None:
        """The players agree to stop."""
        self.over, self.stopped, self._before_play = True, True, None

    def carry(self, player: str, points: int) -> None:
        """Adds what the player had before the record starts."""
        self.scores[player] += points
        for turn in self.turns:
            turn.total += points * (turn.player == player)

    def board_before(self, turn: Turn) -> Board:
        board = self.start
        for earlier in self.turns:
            if earlier is turn:
                break
            if earlier.placement and not earlier.withdrawn:
                board = earlier.placement.board
        return board

    def require_rack(self, player: str, tiles: Sequence[str]) -> None:
        """Raises `Illegal` if the player cannot be holding just these tiles."""
        trial = deepcopy(self.stock)
        trial.show(trial.racks[player], tiles)

    def _begin_turn(self, player: str, shown: Sequence[str] | None) -> Rack:
        if self.over:
            if self.stopped:
                raise after_end()
            reason = f"{self.out} is out of tiles" if self.out else "everyone has passed twice in a row"
            raise Illegal("game-over", f"the game is over, because {reason}")
        # Anyone may start: the book leaves that to age or to a draw.
        if player != self.to_move and self.turns:
            raise Illegal("out-of-turn", self._out_of_turn(player))
        rack = self.racks[player]
        if shown is not None:
            self.stock.show(rack, shown)
        return rack

    def _end_turn(self, turn: Turn, passes: int = 0) -> None:
        self.turns.append(turn)
        self.to_move, self._passes, self._before_play = self._after[turn.player], passes, None
        if self._turns_to_lose:
            self._skip_lost_turns()

    def _skip_lost_turns(self) -> None:
        while self.to_move in self._turns_to_lose:
            self._turns_to_lose.remove(self.to_move)
            self.to_move = self._after[self.to_move]
            self._passes = 0  # a lost turn is not a pass

    def _out_of_turn(self, player: str) -> str:
        this_round = self.turns[1 - len(self.players) :]
        lost = any(turn.challenger == player and not turn.withdrawn for turn in this_round)
        reason = f"; {player} lost this turn by a failed challenge" if lost else ""
        return f"it is {self.to_move}'s turn, not {player}'s{reason}"

    def _objection(self, play: Play, placement: Placement) -> Fault:
        line = next(span for span, _ in placement.lines if not self.rules.price(placement.board[span])[0])
        formula = write_formula(symbols(placement.board[line]))
        lead = f"the play also makes {formula} at {square_name(line.start, line.step)}, and "
        return objection(self.rules.read(formula), lead if line.step != play.step else "")
