"""A game between two moves: whose turn it is, what each move may be, and when it is over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from referee.chem import write_formula
from referee.core.verdict import Fault, Illegal, Unreadable
from referee.core.words import counted
from referee.scrabble.rules.board import Board, Placement, Play, locate, place, square_name
from referee.scrabble.rules.modes import TURN_SECONDS
from referee.scrabble.rules.move import TURNS, Move, Standing, Turn
from referee.scrabble.rules.rack import Stock, Uncounted, without
from referee.scrabble.rules.ruleset import Rules, objection
from referee.scrabble.rules.scoring import score_play, with_advice
from referee.scrabble.rules.tiles import RACK_SIZE, symbols


@dataclass(slots=True)
class Position:
    """`make` changes it, and spoils it if the move is refused. So try a move on a `copy`."""

    following: Mapping[str, str]
    """Who plays after each player."""
    rules: Rules
    board: Board
    stock: Stock
    scores: dict[str, int]
    """Before the racks are subtracted."""
    to_move: str
    placed: bool | None = None
    """Whether plays have squares. Without a board or a deal, the first play settles it."""
    turns_left: int | None = None
    """Where the players have agreed on a number of rounds. A turn that is lost counts."""
    unscored: frozenset[str] = frozenset()
    """The players who may have points from before the record starts, until a total shows how many."""
    turns: list[Turn] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)
    """One for each move that is no turn."""
    bag_before: int | None = None
    """How many tiles the bag had before the last play, for as long as that can be challenged."""
    passes: int = 0
    out: str | None = None
    """The player who played their last tile."""
    to_lose: tuple[str, ...] = ()
    """The players who will lose a turn for a challenge that failed."""
    skipped: tuple[str, ...] = ()
    """Those who have just lost one."""

    @property
    def last(self) -> Turn | None:
        return self.turns[-1] if self.turns else None

    @property
    def out_of_rounds(self) -> bool:
        return self.turns_left == 0

    @property
    def ending(self) -> str | None:
        """Why the game is over, if the rules have ended it."""
        if self.out:
            return f"{self.out} is out of tiles"
        if self.passes == 2 * len(self.scores):
            return "everyone has passed twice in a row"
        return "the last round has been played" if self.turns_left == 0 else None

    def copy(self) -> "Position":
        return replace(
            self,
            stock=self.stock.copy(),
            scores=self.scores.copy(),
            turns=self.turns.copy(),
            standings=self.standings.copy(),
        )

    def make(self, move: Move, stopped: bool = False) -> None:
        """Raises `Illegal` or `Unreadable`. `stopped` is whether the players have agreed to stop."""
        player = move.player or self.to_move
        if move.kind in TURNS:
            self._take_turn(player, move)
            return
        if move.kind == "challenge":
            self._challenge(player, move.upheld)
        elif move.kind == "left":
            self._leave(player, move.tiles, stopped or self.out_of_rounds)
        elif move.kind == "accept":
            self.rules = self.rules.accepting(move.formula, move.name)
        self.standings.append(Standing(self.scores.copy(), self.last))

    def _take_turn(self, player: str, move: Move) -> None:
        if move.seconds and move.kind != "pass" and "speed" in self.rules.modes:
            _require_in_time(move.seconds)
        if ending := self.ending:
            raise Illegal("game-over", f"the game is over, because {ending}")
        # Anyone may start: the book leaves that to age or to a draw.
        if player != self.to_move and self.turns:
            if player in self.skipped:
                reason = f"{player} lost this turn by a failed challenge"
            else:
                reason = f'if {self.to_move} passed, write "pass" for that turn'
            raise Illegal("out-of-turn", f"it is {self.to_move}'s turn, not {player}'s; {reason}")
        turn = Turn(player, move.kind, self.rules, self.board)
        self.bag_before = None
        if move.rack is not None and (move.square or move.kind != "play"):
            self.stock.show(player, move.rack)
        if move.kind == "play":
            self._play(turn, move)
        elif move.kind == "exchange":
            self.stock.exchange(player, move.tiles)
            turn.tiles = () if isinstance(move.tiles, int) else move.tiles
        turn.total = self.scores[player] + turn.points
        if move.total is not None and player in self.unscored:
            slip = 0 if move.score is None else move.score - turn.points
            turn.total = max(turn.total, move.total - slip)
            self.unscored -= {player}
        self.scores[player] = turn.total
        self.turns.append(turn)
        self.passes = self.passes + 1 if move.kind == "pass" else 0
        self.to_move = self.following[player]
        self.skipped = ()
        if self.turns_left:
            self.turns_left -= 1
        if self.to_lose:
            self._skip_lost_turns()

    def _play(self, turn: Turn, move: Move) -> None:
        rules, has_square = self.rules, move.square != ""
        if self.placed is not has_square:
            self._settle_squares(has_square)
        tiles, blanks, flaw, refusal = rules.reading(move.formula)
        if refusal:
            raise refusal.of_faults([refusal.fault])
        if has_square:
            start, step = locate(move.square)
            if flaw and not rules.challenge_mode:
                raise Illegal(flaw.code, flaw.message)
            self._place(turn, Play(start, step, tiles, blanks))
            if move.score != turn.points and move.line:
                _score_as_recorded(turn, move.score)
        else:
            turn.points = self._claimed_points(turn.player, move)
            if not rules.challenge_mode and (flaw := _objection(rules, move.formula, None)):
                raise Illegal(flaw.code, flaw.message)
        turn.formula = move.formula
        turn.as_played = turn.points
        if rules.challenge_mode:
            self.bag_before = self.stock.bag
        if not self.stock.give(turn.player, turn.tiles):
            self.out = turn.player

    def _place(self, turn: Turn, play: Play) -> None:
        rules = self.rules
        try:
            placement = turn.placement = place(self.board, play, rules.share_a_tile)
            turn.points, valid = score_play(placement, rules)
            if not (valid or rules.challenge_mode) and (flaw := _bad_line(rules, placement)):
                raise Illegal(flaw.code, flaw.message)
        except Illegal as error:
            raise with_advice(error, self.board, play, rules) from None
        turn.tiles = placement.used
        self.board = placement.board

    def _settle_squares(self, has_square: bool) -> None:
        if self.placed is not None:
            raise mixed_squares(has_square)
        self.placed = has_square
        if not has_square:
            self.stock = Uncounted(list(self.scores), self.rules.tiles.counts)

    def _claimed_points(self, player: str, move: Move) -> int:
        """Without its square, a play's points are taken as the scorepad gives them."""
        points = move.total - self.scores[player] if move.score is None and move.total else move.score
        if points is None or points < 0:
            message = "a play with no square needs its score or its total, and cannot score less than 0"
            raise Unreadable("bad-turn", message)
        return points

    def _challenge(self, challenger: str, upheld: bool | None) -> None:
        """`upheld` is the table's ruling, where that is on record. Otherwise the reference decides."""
        if not self.rules.challenge_mode:
            raise Illegal("bad-challenge", 'a challenge needs challenge mode ("mode: challenge")')
        if self.bag_before is None or self.last is None:
            raise Illegal("bad-challenge", "a play can be challenged once, and only before the next turn")
        if challenger == self.last.player:
            raise Illegal("bad-challenge", f"{challenger} made this play, and so cannot challenge it")
        turn = self.turns[-1] = replace(self.last, challenger=challenger)
        turn.objection = _objection(self.rules, turn.formula, turn.placement)
        turn.withdrawn = bool(turn.objection) if upheld is None else upheld
        if turn.withdrawn:
            self.stock.take_back(turn.player, turn.tiles, self.bag_before, turn.label)
            turn.total = self.scores[turn.player] = turn.total - turn.points
            turn.points = 0
            self.board = turn.board
            self.out = None
        else:
            self.to_lose += (challenger,)
            self._skip_lost_turns()
        self.bag_before = None

    def _skip_lost_turns(self) -> None:
        while self.to_move in self.to_lose:
            self.to_lose = tuple(without(self.to_lose, [self.to_move]))
            self.skipped += (self.to_move,)
            self.to_move = self.following[self.to_move]
            self.passes = 0  # a lost turn is not a pass
            if self.turns_left:
                self.turns_left -= 1

    def _leave(self, player: str, tiles: Sequence[str] | int, stopped: bool) -> None:
        """Shows the tiles that a player is left with at the end."""
        assert not isinstance(tiles, int)
        stock = self.stock
        over = stopped or self.ending
        last = self.last if self.last and self.last.kind == "play" else None
        # Where the size of a rack is not known, its last tile can have been played unnoticed.
        if not over and (last is None or stock.racks[last.player].sized):
            holds = f"the bag has {counted(stock.bag, 'tile')}" if stock.bag else "nobody is out of tiles"
            raise Illegal("not-over", f'the game is not over: {holds}. To stop early, say "end" first')
        # The bell may ring before the last player has drawn.
        if stopped and last and last.player == player and len(tiles) == RACK_SIZE - len(last.tiles):
            stock.undraw(player, len(tiles))
        stock.show(player, tiles)
        self.bag_before = None
        if last and not over and all(rack.known for name, rack in stock.racks.items() if name != last.player):
            if not stock.racks[last.player].sized:
                stock.show(last.player, ())
            if not stock.racks[last.player].size:
                self.out = last.player


def _require_in_time(seconds: float) -> None:
    if seconds > TURN_SECONDS:
        message = f"the turn took {seconds:g} seconds; after {TURN_SECONDS} it is a pass in speed mode"
        raise Illegal("out-of-time", message)


def _score_as_recorded(turn: Turn, score: int | None) -> None:
    """The house rules may have gained a compound since this play, even in the middle of the game."""
    if score and turn.placement and (earlier := turn.rules.before_additions):
        points, valid = score_play(turn.placement, earlier)
        if points == score and (valid or earlier.challenge_mode):
            turn.rules, turn.points = earlier, points


def mixed_squares(has_square: bool) -> Unreadable:
    if has_square:
        return Unreadable("mixed-squares", "this play has a square; give one for every play or for none")
    message = 'this play has no square, and this game needs one for every play, as in "8G H2O"'
    return Unreadable("mixed-squares", message)


def _objection(rules: Rules, formula: str, placement: Placement | None) -> Fault | None:
    """What is wrong with a play's formula as it was typed, or with a line that it makes."""
    if placement:
        return rules.reading(formula).flaw or _bad_line(rules, placement)
    finding = rules.read(formula)
    return None if finding.compound else objection(finding)


def _bad_line(rules: Rules, placement: Placement) -> Fault | None:
    for line, _ in placement.lines:
        if not rules.price(placement.board[line])[0]:
            formula = write_formula(symbols(placement.board[line]))
            lead = f"the play also makes {formula} at {square_name(line.start, line.step)}, and "
            return objection(rules.read(formula), lead if line.step != placement.play.step else "")
    return None
