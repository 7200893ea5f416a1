"""Whether one more move may be made, and why.

A sheet need not show what hangs from what. As in a replay, a move is allowed if some assignment of supporters
allows it, and the ruling says so where another does not.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from referee.core.verdict import Fault, Note
from referee.core.words import listing
from referee.molecule.rules.fouls import (
    CAPACITY_RULE,
    FORCED_RULE,
    NEW_FIVE_RULE,
    PASSING_RULE,
    TOUCHING_RULE,
    drawing_fouls,
)
from referee.molecule.rules.moves import Draw
from referee.molecule.rules.position import Capacity, Position
from referee.molecule.rules.room import Point
from referee.molecule.rules.touches import ROUNDING, Touch, gap
from referee.molecule.sheet import VALUES, Atom

Kind = Literal["grow", "start", "block", "pass"]
Fit = Literal["roomy", "tight", "squeezed"]
"""With the tolerance to spare, without it, or only by using it up."""

MOST_REASONS = 3


class Place(NamedTuple):
    x: float
    y: float
    fit: Fit


@dataclass(frozen=True)
class Ruling:
    kind: Kind
    fault: Fault | None = None
    host: Capacity | None = None
    place: Place | None = None
    """Where a coin fits: for the move if it is allowed, and else for the move that is due."""
    condition: str | None = None
    """What an allowed move depends on, where the sheet does not show what hangs from what."""
    unchecked: tuple[Atom, ...] = ()
    """Atoms that forbid the move if a coin fits beside them, which is not known."""
    notes: tuple[Note, ...] = ()
    rests_on: tuple[Atom, ...] = ()


def rule(position: Position, move: Draw) -> Ruling:
    """For the player whose turn it is. A position is in mm."""
    return _Examination(position, move).ruling()


def carrying(capacity: Capacity) -> str:
    """`atom 2 (red 3) carries atom 5 (red 2), so it can take 1 more`."""
    atom, most, least, carries = capacity
    left = f"can take {most}{' more' * bool(carries)}" if most else "is full"
    return f"{'at best, ' * (least < most)}{atom} carries {listing(carries) or 'nothing'}, so it {left}"


def place_beside(position: Position, host: Atom) -> Place | None:
    if spot := position.room.beside(host, position.tolerances.touch):
        return Place(*spot, "roomy")
    if spot := position.room.beside(host, 0):
        return Place(*spot, "tight")
    spot = position.room.squeezed_beside(host)
    return Place(*spot, "squeezed") if spot else None


class _Examination:
    def __init__(self, position: Position, move: Draw) -> None:
        self.position, self.sheet, self.tolerances = position, position.sheet, position.tolerances
        self.move, self.value = move, move.value or 0
        self.own = [atom for atom in self.sheet.atoms if atom.player == move.player]
        self.named = None if move.on is None else position.atoms[move.on]
        self.drawn: Atom | None = None
        if move.at and self.sheet.placed:
            self.drawn = move.atom(max(position.atoms, default=0) + 1, self.tolerances.coin)
        near = (Touch(atom, gap(self.drawn, atom)) for atom in self.sheet.atoms if self.drawn)
        self.gaps = sorted(near, key=lambda touch: touch.gap)

    def ruling(self) -> Ruling:
        blocks = self.move.block or (self.named and self.named.player != self.move.player)
        kind: Kind = "start" if self.value == 5 else "block" if blocks and self.value == 1 else "grow"
        kind = "pass" if self.move.value is None else kind
        if fault := next(self._certain_faults(), None):
            rests_on = [*filter(None, [self.named]), *(atom for atom, _ in self.gaps[:2])]
            return Ruling(kind, fault, rests_on=tuple(rests_on))
        if kind == "pass":
            return self._pass()
        if kind == "start":
            return self._start()
        ruling = self._hang(kind)
        if ruling.fault and kind == "grow" and self.value == 1 and not self.named and self._hosts("block"):
            return self._hang("block")
        return ruling

    def _certain_faults(self) -> Iterator[Fault]:
        """What is wrong whatever hangs from what."""
        player, named = self.move.player, self.named
        if self.move.value is not None and self.value not in VALUES:
            yield Fault("bad-value", f"there is no {self.value}; an atom is numbered from 1 to 5")
        if not self.own and self.value != 5:
            yield Fault("bad-opening", f"{player} must open with a 5, as every player does")
        if named and self.value == 5:
            yield Fault("hanging-five", "a 5 never hangs from anything")
        if named and named.player != player and self.value > 1:
            message = f"{named} is not {player}'s; only a 1 may hang from an opponent's atom"
            yield Fault("wrong-owner", message)
        if named and named.player == player and self.move.block:
            yield Fault("wrong-owner", f"{named} is {player}'s own; a blocker hangs from an opponent's atom")
        if self.drawn:
            yield from self._drawing_faults(self.drawn)

    def _drawing_faults(self, drawn: Atom) -> Iterator[Fault]:
        for foul in drawing_fouls(drawn, self.sheet, {drawn.id: self.gaps}, self.tolerances):
            if foul.excess > self.position.benefit * foul.error:
                yield Fault(foul.code, f"a coin there {foul.what}; {foul.rule}")
        touched = self._touched()
        if self.value == 5 and self.own and touched:
            yield Fault("touching-five", f"a coin there touches {listing(touched)}; {NEW_FIVE_RULE}")
        if self.value < 5 and (self.named not in touched if self.named else not touched):
            other, between = next(touch for touch in self.gaps if self.named in (None, touch.other))
            yield Fault(
                "not-touching", f"a coin there is {between:.1f} mm away from {other}; {TOUCHING_RULE}"
            )

    def _touched(self) -> list[Atom]:
        touch, benefit = self.tolerances.touch + ROUNDING, self.position.benefit
        # For a 5, the benefit of an error is not to touch.
        benefit = -benefit if self.value == 5 else benefit
        return [atom for atom, between in self.gaps if between <= touch + benefit * atom.error]

    def _hosts(self, kind: Kind) -> list[Atom]:
        atoms = [self.named] if self.named else self._touched() if self.drawn else self.sheet.atoms
        return [atom for atom in atoms if (atom.player == self.move.player) == (kind == "grow")]

    def _hang(self, kind: Kind) -> Ruling:
        position, hosts = self.position, self._hosts(kind)
        places = {host: self._place(host) for host in hosts}
        roomy = [host for host in hosts if places[host] or not self.sheet.placed]
        takes = {host: position.takes(host, self.value) for host in roomy}
        forcing = self._forcing(self.own) if kind == "block" else {}
        if forced := self._forced(kind, forcing):
            return forced
        unforced = [position.refuses(atom) for atom in forcing]
        able = [host for host in roomy if position.assignment(takes[host], *unforced)]
        if not able:
            if forcing and position.assignment(position.either(takes.values())):
                return self._forced_by(kind, forcing, position.either(takes.values()))
            return self._no_host(kind, hosts, roomy)

        def merit(host: Atom) -> tuple[bool, bool]:
            place = places[host]
            return position.capacity(host).least >= self.value, bool(place and place.fit == "roomy")

        host = max(able, key=merit)
        capacity, condition = position.capacity(host), self._condition_of(forcing)
        if worst := position.assignment(*(position.refuses(one, self.value) for one in roomy)):
            load = listing(worst.load(host, self.sheet))
            state = "carries " + load if worst.points.get(host.id) else "is a blocker or a foul"
            condition = f"It is not allowed if {host} {state}."
        unchecked = self._unchecked(self.own) if kind == "block" else ()
        rests_on = (host, *capacity.carries, *forcing)
        return Ruling(kind, None, capacity, places[host], condition, unchecked, rests_on=rests_on)

    def _place(self, host: Atom) -> Place | None:
        if self.drawn:
            return Place(self.drawn.x, self.drawn.y, "roomy")
        return place_beside(self.position, host) if self.sheet.placed else None

    def _no_host(self, kind: Kind, hosts: list[Atom], roomy: list[Atom]) -> Ruling:
        player, position = self.move.player, self.position
        if self.drawn and not hosts:
            must = "only a 1 may hang" if kind == "grow" else "a blocker hangs"
            message = f"a coin there touches only {listing(self._touched())}; {must} from an opponent's atom"
            return Ruling(kind, Fault("wrong-owner", message), rests_on=tuple(self._touched()))
        whose = f"{player}'s atoms" if kind == "grow" else "the other players' atoms"
        if not self.named and not roomy:
            return Ruling(
                kind, Fault("no-room", f"a coin fits beside none of {whose}"), rests_on=tuple(hosts)
            )
        capacities = sorted(map(position.capacity, roomy or hosts), key=lambda capacity: -capacity.most)
        best = capacities[0]
        faults = [self._why_not(capacity) for capacity in capacities[: MOST_REASONS if self.drawn else 1]]
        fault = faults[0]._replace(message="; ".join(fault.message for fault in faults))
        if not self.named and not self.drawn:
            room = " that has room" * self.sheet.placed
            fault = Fault("over-capacity", f"none of {whose}{room} can take a {self.value}: {fault.message}")
        if fault.code == "over-capacity":
            fault = fault._replace(message=f"{fault.message}; {CAPACITY_RULE}")
        rests_on = (*(roomy or hosts), *best.carries)
        return Ruling(kind, fault, best, notes=tuple(self._by_a_blocker(roomy)), rests_on=rests_on)

    def _why_not(self, capacity: Capacity) -> Fault:
        atom = capacity.atom
        if capacity.most >= self.value:
            obstacles = listing(self.position.room.obstacles(atom))
            return Fault(
                "no-room", f"{carrying(capacity)}, but a coin does not fit between it and {obstacles}"
            )
        if capacity.most or capacity.carries:
            return Fault("over-capacity", carrying(capacity))
        if atom in self.position.held:
            return Fault("on-blocker", f"{atom} is a blocker, and a blocker supports nothing")
        return Fault("cut-off", f"{atom} is joined to no 5, so it supports nothing")

    def _by_a_blocker(self, hosts: list[Atom]) -> Iterator[Note]:
        """A 1 counts as its owner's where it can, but the players may know that it was a blocker."""
        position = self.position
        takes = position.either(position.takes(host, self.value) for host in hosts)
        if other := position.assignment(takes, any_score=True):
            points = position.support.points
            ones = [position.atoms[one] for one in points if points[one] and other.points.get(one) == 0]
            if ones:
                blockers = listing(f"{one} was a blocker on atom {other.hosts[one.id]}" for one in ones)
                text = f"There would be capacity if {blockers}, but a 1 counts as its owner's where it can."
                yield Note("if-blocker", text, atoms=[one.id for one in ones])

    def _start(self) -> Ruling:
        forcing = self._forcing(self.own)
        if forced := self._forced("start", forcing):
            return forced
        place = next(self._empty_places(), None) if self.sheet.placed else None
        if self.sheet.placed and not place:
            return Ruling("start", Fault("no-room", f"a coin fits nowhere on its own; {NEW_FIVE_RULE}"))
        condition, unchecked = self._condition_of(forcing), self._unchecked(self.own)
        return Ruling("start", None, None, place, condition, unchecked, rests_on=tuple(forcing))

    def _empty_places(self) -> Iterator[Place]:
        room = self.position.room
        if self.drawn:
            yield Place(self.drawn.x, self.drawn.y, "roomy")
        yield from (Place(*spot, "roomy") for spot in self.position.empty_spots())
        yield from (Place(*spot, "tight") for spot in room.alone(0))
        yield from (Place(*spot, "squeezed") for spot in room.squeezed_alone())
        if not self.own:
            yield from filter(None, (place_beside(self.position, atom) for atom in self.sheet.atoms))

    def _pass(self) -> Ruling:
        everyone = [*self.own, *(atom for atom in self.sheet.atoms if atom not in self.own)]
        forcing = self._forcing(everyone)
        if forced := self._forced("pass", forcing):
            return forced
        for spot in self.position.room.alone(self.tolerances.touch) if self.sheet.room_is_known else ():
            fault = Fault("needless-pass", f"the page still has room for a new 5; {PASSING_RULE}")
            return Ruling("pass", fault, place=Place(*spot, "roomy"))
        unchecked = self._unchecked(everyone)
        return Ruling(
            "pass", condition=self._condition_of(forcing), unchecked=unchecked, rests_on=tuple(forcing)
        )

    def _forcing(self, atoms: list[Atom]) -> dict[Atom, Point]:
        """Those with so much room beside them that they force a move, unless they are full."""
        room, spare = self.position.room, self.tolerances.touch
        return {
            atom: spot for atom in atoms if self.sheet.room_is_known and (spot := room.beside(atom, spare))
        }

    def _unchecked(self, atoms: list[Atom]) -> tuple[Atom, ...]:
        if self.sheet.room_is_known:
            return ()
        position, spare = self.position, self.tolerances.touch
        roomy = (atom for atom in atoms if not self.sheet.placed or position.room.beside(atom, spare))
        return tuple(atom for atom in roomy if position.assignment(position.takes(atom, 1)))

    def _forced(self, kind: Kind, forcing: dict[Atom, Point]) -> Ruling | None:
        return (
            None
            if self.position.assignment(*map(self.position.refuses, forcing))
            else self._forced_by(kind, forcing)
        )

    def _forced_by(self, kind: Kind, forcing: dict[Atom, Point], *given: int) -> Ruling:
        """Names an atom that is open however the atoms hang, if there is one."""
        position = self.position
        able = [atom for atom in forcing if position.assignment(position.takes(atom, 1), *given)]
        sure = next((atom for atom in able if not position.assignment(position.refuses(atom), *given)), None)
        host = sure or able[0]
        capacity = position.capacity(host)
        value = min(max(capacity.least, 1), 4) if host in self.own else 1
        what = f"{'up to ' * (value > 1)}a {value} still fits on {host}"
        if not sure:
            numbers = listing((atom.id for atom in able), "or")
            what = f"however the atoms hang, a 1 still fits on atom {numbers}"
        code, must = ("needless-pass", PASSING_RULE) if kind == "pass" else ("forced-move", FORCED_RULE)
        rests_on = (host,) if sure else tuple(able)
        return Ruling(
            kind, Fault(code, f"{what}; {must}"), capacity, Place(*forcing[host], "roomy"), rests_on=rests_on
        )

    def _condition_of(self, forcing: dict[Atom, Point]) -> str | None:
        for atom in forcing:
            if support := self.position.assignment(self.position.takes(atom, 1)):
                load = support.load(atom, self.sheet)
                state = f"carries only {listing(load)}" if load else "carries nothing"
                return f"It is not allowed if {atom} {state}, because a 1 then fits on it."
        return None
