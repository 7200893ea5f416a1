"""A typed game, replayed in order.

A move without `on` may hang from any legal supporter, and a later move may need that choice to
have gone one way. So the choices stay open, and the game is legal as far as some choice of them is.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain

from referee.core.verdict import Fault
from referee.molecule.rules.fouls import (
    FORCED_RULE,
    NEW_FIVE_RULE,
    PASSING_RULE,
    Foul,
    drawing_fouls,
    why_unsupported,
)
from referee.molecule.rules.room import Room
from referee.molecule.rules.solver import Optimum, Solver, cheapest
from referee.molecule.rules.support import Network, Node, Support
from referee.molecule.rules.touches import find_touches
from referee.molecule.sheet import VALUES, Atom, Pass, Sheet, Tolerances

Turn = Atom | Pass


class OrderOfPlay:
    def __init__(self, sheet: Sheet, tolerances: Tolerances) -> None:
        self.sheet, self.tolerances = sheet, tolerances
        self.turns = sheet.turns()
        self.drawn = [0]
        """How many atoms are on the page before each turn."""
        for turn in self.turns:
            self.drawn.append(self.drawn[-1] + isinstance(turn, Atom))
        self.touches = {
            number: [touch for touch in near if touch.other.id < number]
            for number, near in find_touches(sheet, tolerances).items()
        }
        self.network = Network(Solver(), sheet.atoms, self.touches)
        self.nodes = {node.atom.id: node for node in self.network.nodes}
        self.room = Room(sheet, tolerances)
        self._walled_in: set[int] = set()
        self.assumptions: list[int] = []
        """After `play`, those under which the turns are legal."""

    def play(self) -> tuple[int, Optimum, Fault | None]:
        """How many turns are legal, the best supporters for those, and what is wrong with the next."""
        solver = self.network.solver
        conditions: list[list[int]] = []
        fault = None
        for count, turn in enumerate(self.turns):
            if fault := next(self._certain_faults(count, turn), None):
                break
            conditions.append(self._conditions(count, turn))

        def up_to(count: int) -> list[int]:
            undrawn = [-self.nodes[atom.id].held for atom in self.sheet.atoms[self.drawn[count] :]]
            return [*chain(*conditions[:count]), *undrawn]

        legal = len(conditions)
        if solver.solve(up_to(legal)) is None:
            legal = bisect_left(range(legal), True, key=lambda count: solver.solve(up_to(count)) is None) - 1
        self.assumptions = up_to(legal)
        best = cheapest(solver, self.network.points(), self.assumptions)
        assert best, "the turns up to here are legal"
        if legal < len(conditions):
            # The last condition of a turn is that it was not made in place of a forced move.
            fits = solver.solve([*chain(*conditions[: legal + 1])][:-1]) is not None
            explain = self._forced_move if fits else self._unsupported
            fault = explain(legal, self.network.support(best.model))
        return legal, best, fault

    def all_passed(self, count: int) -> bool:
        seats = len(self.sheet.players)
        return count >= seats and self.drawn[count] == self.drawn[count - seats]

    def _certain_faults(self, count: int, turn: Turn) -> Iterator[Fault]:
        """What is wrong with a turn whichever supporters were chosen before it."""
        due = self.sheet.players[count % len(self.sheet.players)]
        opening = count < len(self.sheet.players)
        if self.all_passed(count):
            yield Fault("game-over", "the game ended when every player had passed", turn.line)
        if turn.player != due:
            advice = f'a player who cannot move writes "{due}: pass"'
            if opening:
                advice = 'list the players in turn order, or write "order: unknown" for a finished sheet'
            message = f"it is {due}'s turn, not {turn.player}'s; {advice}"
            yield Fault("out-of-turn", message, turn.line)
        if opening and (isinstance(turn, Pass) or turn.value != 5):
            yield Fault("bad-opening", f"{due} must open with a 5, as every player does", turn.line)
        if isinstance(turn, Atom):
            yield from (foul.fault for foul in self._fouls(turn, opening))
        elif self.sheet.room_is_known:
            for x, y in self.room.alone(self.tolerances.touch, self.drawn[count]):
                message = f"{due} passes, but the page still has room, as at {x:.0f},{y:.0f}; {PASSING_RULE}"
                yield Fault("needless-pass", message, turn.line)

    def _fouls(self, atom: Atom, opening: bool) -> Iterator[Foul]:
        if atom.value not in VALUES or (atom.value == 5 and atom.on is not None):
            yield why_unsupported(atom, (), self.touches, Support({}, {}))
        for foul in drawing_fouls(atom, self.sheet, self.touches, self.tolerances):
            if foul.excess > foul.error:
                yield foul
        if atom.value == 5 and not opening:
            for other, between in self.touches[atom.id]:
                if between <= self.tolerances.touch - atom.error - other.error:
                    yield Foul("touching-five", atom, f"touches {other}", NEW_FIVE_RULE)

    def _conditions(self, count: int, turn: Turn) -> list[int]:
        """What must hold for the turn to be legal: that its atom is held, then that no move was forced."""
        solver = self.network.solver
        unforced = solver.fact()
        if isinstance(turn, Pass):
            self._leave_no_room(count, turn, [-unforced])
            return [unforced]
        node = self.nodes[turn.id]
        if turn.value == 5:
            self._leave_no_room(count, turn, [-unforced])
        elif any(link.blocks for link in node.host_links):
            self._leave_no_room(count, turn, [-unforced, node.scores])
        return [node.held, unforced]

    def _leave_no_room(self, count: int, turn: Turn, unless: list[int]) -> None:
        """Every atom beside which the player could have drawn must be a blocker, or full by this turn."""
        for host in self._roomy_hosts(count, turn):
            last = self.sheet.atoms[self.drawn[count] - 1].id
            self.network.solver.require(*unless, self.network.cannot_take(host, last))

    def _roomy_hosts(self, count: int, turn: Turn) -> Iterator[Node]:
        for atom in self.sheet.atoms[: self.drawn[count]] if self.sheet.room_is_known else ():
            if (atom.player == turn.player or isinstance(turn, Pass)) and atom.id not in self._walled_in:
                if self.room.beside(atom, self.tolerances.touch, self.drawn[count]):
                    yield self.nodes[atom.id]
                else:
                    self._walled_in.add(atom.id)

    def _unsupported(self, count: int, support: Support) -> Fault:
        *before, atom = self.sheet.atoms[: self.drawn[count] + 1]
        return why_unsupported(atom, before, self.touches, support).fault

    def _forced_move(self, count: int, support: Support) -> Fault:
        turn = self.turns[count]
        self._walled_in.clear()
        roomy = (node.atom for node in self._roomy_hosts(count, turn))
        hosts = [host for host in roomy if support.capacity_left(host, self.sheet)]
        example = "another move was open"
        for host in sorted(hosts, key=lambda host: host.player != turn.player)[:1]:
            x, y = self.room.beside(host, self.tolerances.touch, self.drawn[count]) or (host.x, host.y)
            example = f"a 1 still fits on {host}, at {x:.0f},{y:.0f}"
        if isinstance(turn, Pass):
            return Fault("needless-pass", f"{turn.player} passes, but {example}; {PASSING_RULE}", turn.line)
        action = "starts a new molecule" if turn.value == 5 else "blocks"
        return Fault("forced-move", f"{turn} {action}, but {example}; {FORCED_RULE}", turn.line)
