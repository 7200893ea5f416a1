"""A typed game, replayed in order.

A move without `on` may hang from any legal supporter, and a later move may need that choice to
have gone one way. So the choices stay open, and the game is legal as far as some choice of them is.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from referee.core.verdict import Fault
from referee.molecule.rules.fouls import breach, drawing_fouls, number_foul, why_unsupported
from referee.molecule.rules.room import Place, Room
from referee.molecule.rules.solver import Solver, cheapest
from referee.molecule.rules.support import Network, Support
from referee.molecule.rules.touches import find_touches
from referee.molecule.sheet import Atom, Pass, Sheet, Tolerances, Turn

ALL_PASSED = Fault("game-over", "the game ended when every player had passed")


class Replay:
    """The first `count` turns are legal under the assumptions `legal`. `fault` is that of the next."""

    def __init__(self, sheet: Sheet, tolerances: Tolerances) -> None:
        self.sheet, self.tolerances, self.turns = sheet, tolerances, sheet.turns()
        self.touches = {
            number: [touch for touch in near if touch.other.id < number]
            for number, near in find_touches(sheet, tolerances).items()
        }
        self.network, self.room = Network(Solver(), sheet.atoms, self.touches), Room(sheet, tolerances)
        self._walled_in: set[int] = set()  # an atom without room never gets any back
        self._conditions: list[list[int]] = []
        solver, fault = self.network.solver, None
        for count, turn in enumerate(self.turns):
            if fault := next(self._certain_faults(count, turn), None):
                break
            self._conditions.append(self._conditions_of(turn))

        def fails(count: int) -> bool:
            return solver.solve(self._assumptions(count)) is None

        count = len(self._conditions)
        self.count = bisect_left(range(count), True, key=fails) - 1 if fails(count) else count
        self.atoms = tuple(turn for turn in self.turns[: self.count] if isinstance(turn, Atom))
        self.legal = self._assumptions(self.count)
        best = cheapest(solver, self.network.points(), self.legal)
        assert best, "the turns up to here are legal"
        self.best = best
        if self.count < count:
            fault = self._why_illegal(self.turns[self.count], self.network.support(best.model))
        self.fault = fault and fault._replace(line=self.turns[self.count].line)

    def player_after(self, count: int) -> str:
        return self.sheet.players[count % len(self.sheet.players)]

    def all_passed(self, count: int) -> bool:
        start = count - len(self.sheet.players)
        return start >= 0 and all(isinstance(turn, Pass) for turn in self.turns[start:count])

    def _assumptions(self, count: int) -> list[int]:
        """That so many turns are legal, and that the later atoms are not drawn."""
        undrawn = [-self.network.node(turn).held for turn in self.turns[count:] if isinstance(turn, Atom)]
        return [*chain(*self._conditions[:count]), *undrawn]

    def _certain_faults(self, count: int, turn: Turn) -> Iterator[Fault]:
        """What is wrong with a turn whichever supporters were chosen before it."""
        due, opening = self.player_after(count), count < len(self.sheet.players)
        if self.all_passed(count):
            yield ALL_PASSED
        if turn.player != due:
            advice = f'a player who cannot move writes "{due}: pass"'
            if opening:
                advice = 'list the players in turn order, or write "order: unknown" for a finished sheet'
            yield Fault("out-of-turn", f"it is {due}'s turn, not {turn.player}'s; {advice}")
        if opening and (isinstance(turn, Pass) or turn.value != 5):
            yield Fault("bad-opening", f"{due} must open with a 5, as every player does")
        if isinstance(turn, Pass):
            for x, y, _ in self.room.alone(last=turn.after) if self.sheet.room_is_known else ():
                what = f"{due} passes, but the page still has room, as at {x:.0f},{y:.0f}"
                yield breach("needless-pass", what)
            return
        if foul := number_foul(turn):
            yield foul.fault()
        for foul in drawing_fouls(turn, self.sheet, self.touches[turn.id], self.tolerances):
            if foul.excess > foul.error:
                yield foul.fault()
        for other, between in self.touches[turn.id] if turn.value == 5 and not opening else ():
            if between <= self.tolerances.touch - turn.error - other.error:
                yield breach("touching-five", f"{turn} touches {other}")

    def _conditions_of(self, turn: Turn) -> list[int]:
        """What must hold for the turn to be legal: that its atom is held, then that no move was forced."""
        network = self.network
        unforced, node = network.solver.fact(), network.node(turn) if isinstance(turn, Atom) else None
        grows = [node.scores] if node and node.atom.value != 5 else []
        if not (node and grows) or any(link.blocks for link in node.host_links):
            # Unless the turn adds to a molecule, every atom with room must be a blocker, or full by then.
            for host, _ in self._roomy_hosts(turn):
                network.solver.require(-unforced, *grows, network.refuses(host, last=turn.after))
        return [node.held, unforced] if node else [unforced]

    def _roomy_hosts(self, turn: Turn) -> Iterator[tuple[Atom, Place]]:
        """The atoms beside which the player would have had to draw instead, if they had the capacity."""
        for atom in self.sheet.atoms if self.sheet.room_is_known else ():
            obliges = atom.player == turn.player or isinstance(turn, Pass)
            if obliges and atom.id <= turn.after and atom.id not in self._walled_in:
                if place := self.room.beside(atom, last=turn.after):
                    yield atom, place
                else:
                    self._walled_in.add(atom.id)

    def _why_illegal(self, turn: Turn, support: Support) -> Fault:
        *supported, _unforced = chain(*self._conditions[: self.count + 1])
        if self.network.solver.solve(supported) is None and isinstance(turn, Atom):
            return why_unsupported(turn, replace(self.sheet, atoms=self.atoms), self.touches, support).fault()
        self._walled_in.clear()  # it holds atoms that only later turns wall in
        example = "another move was open"
        hosts = [one for one in self._roomy_hosts(turn) if support.capacity_left(one[0], self.sheet)]
        if hosts:
            host, place = min(hosts, key=lambda one: one[0].player != turn.player)
            example = f"a 1 still fits on {host}, at {place.x:.0f},{place.y:.0f}"
        if isinstance(turn, Pass):
            return breach("needless-pass", f"{turn.player} passes, but {example}")
        action = "starts a new molecule" if turn.value == 5 else "blocks"
        return breach("forced-move", f"{turn} {action}, but {example}")
