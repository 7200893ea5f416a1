"""Whether one more move may be made, and why.

A sheet need not show what hangs from what. As in a replay, a move is allowed if some assignment of supporters
allows it, and the ruling says so where another does not.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from referee.core.game import after_end
from referee.core.verdict import Fault, Note
from referee.core.words import listing
from referee.molecule.rules.fouls import RULES, breach, drawing_fouls
from referee.molecule.rules.moves import Draw
from referee.molecule.rules.position import Capacity, Position
from referee.molecule.rules.replay import ALL_PASSED, Replay
from referee.molecule.rules.room import Place
from referee.molecule.rules.touches import ROUNDING, Touch, gap
from referee.molecule.sheet import VALUES, Atom

Kind = Literal["grow", "start", "block", "pass"]

MOST_REASONS = 3
"""A refusal explains itself for so many of the atoms that the coin touches."""


class Ruling(NamedTuple):
    kind: Kind
    fault: Fault | None = None
    host: Capacity | None = None
    place: Place | None = None
    """Where a coin fits: for the move if it is allowed, and else for the move that is due."""
    rests_on: tuple[Atom, ...] = ()
    """The atoms that decide it."""
    condition: str | None = None
    """What an allowed move depends on, where the sheet does not show what hangs from what."""
    unchecked: tuple[Atom, ...] = ()
    """Atoms that forbid the move if a coin fits beside them, which is not known."""
    notes: tuple[Note, ...] = ()


def rule(position: Position, move: Draw, stopped: bool = False) -> Ruling:
    """The move's position is in mm. `stopped` says that the players have agreed to stop."""
    ruling = _Examination(position, move).ruling()
    if not (fault := after_end().fault if stopped else _turn_fault(position, move)):
        return ruling
    rest = ruling.fault.message if ruling.fault else "nothing was found against the move"
    return Ruling(ruling.kind, fault, notes=(Note("otherwise", f"Apart from that, {rest}."),))


def carrying(capacity: Capacity) -> str:
    """`atom 2 (red 3) carries atom 5 (red 2), so it can take 1 more`."""
    atom, most, least, carries = capacity
    left = f"can take {most}{' more' * bool(carries)}" if most else "is full"
    return f"{'at best, ' * (least < most)}{atom} carries {listing(carries) or 'nothing'}, so it {left}"


def _turn_fault(position: Position, move: Draw) -> Fault | None:
    if not isinstance(replay := position.search, Replay):
        return None
    if replay.all_passed(replay.count):
        return ALL_PASSED
    due = replay.player_after(replay.count)
    return None if due == move.player else Fault("out-of-turn", f"it is {due}'s turn, not {move.player}'s")


class _Examination:
    def __init__(self, position: Position, move: Draw) -> None:
        self.position, self.sheet, self.move, self.value = position, position.sheet, move, move.value or 0
        self.own = [atom for atom in self.sheet.atoms if atom.player == move.player]
        self.named = None if move.on is None else position.atoms[move.on]
        blocks = move.block or (self.named and self.named.player != move.player)
        kind: Kind = "start" if self.value == 5 else "block" if blocks and self.value == 1 else "grow"
        self.kind: Kind = "pass" if move.value is None else kind
        number, coin = max(position.atoms, default=0) + 1, position.tolerances.coin
        self.drawn = move.atom(number, coin) if move.at and self.sheet.placed else None
        near = (Touch(atom, gap(self.drawn, atom)) for atom in self.sheet.atoms if self.drawn)
        self.gaps = sorted(near, key=lambda touch: touch.gap)
        # For a 5, the benefit of an error is not to touch.
        benefit = -position.benefit if self.value == 5 else position.benefit
        limit = position.tolerances.touch + ROUNDING
        self.touched = [atom for atom, between in self.gaps if between <= limit + benefit * atom.error]
        self.within_reach = [self.named] if self.named else self.touched if self.drawn else self.sheet.atoms

    def ruling(self) -> Ruling:
        if fault := next(self._certain_faults(), None):
            rests_on = (*filter(None, [self.named]), *(atom for atom, _ in self.gaps[:2]))
            return Ruling(self.kind, fault, rests_on=rests_on)
        if self.kind != "grow":
            return self._unless_forced()
        ruling = self._hang({})
        # A 1 that cannot score may still be a blocker.
        if ruling.fault and self.value == 1 and any(atom not in self.own for atom in self.within_reach):
            return _Examination(self.position, self.move._replace(block=True)).ruling()
        return ruling

    def _certain_faults(self) -> Iterator[Fault]:
        """What is wrong whatever hangs from what."""
        player, named, touched = self.move.player, self.named, self.touched
        if self.kind != "pass" and self.value not in VALUES:
            yield breach("bad-value", f"there is no {self.value}")
        if not self.own and self.value != 5:
            yield Fault("bad-opening", f"{player} must open with a 5, as every player does")
        if named and self.value == 5:
            yield Fault("hanging-five", RULES["hanging-five"])
        if named and named.player != player and self.value > 1:
            yield breach("wrong-owner", f"{named} is not {player}'s")
        if named and named.player == player and self.move.block:
            yield Fault("wrong-owner", f"{named} is {player}'s own; a blocker hangs from an opponent's atom")
        if not self.drawn:
            return
        for foul in drawing_fouls(self.drawn, self.sheet, self.gaps, self.position.tolerances):
            if foul.excess > self.position.benefit * foul.error:
                yield foul.fault("a coin there")._replace(line=None)
        if self.value == 5 and self.own and touched:
            yield breach("touching-five", f"a coin there touches {listing(touched)}")
        if self.value < 5 and (named not in touched if named else not touched):
            other, between = next(touch for touch in self.gaps if named in (None, touch.other))
            yield breach("not-touching", f"a coin there is {between:.1f} mm away from {other}")

    def _unless_forced(self) -> Ruling:
        """To start or block, all own atoms with room must be full. To pass, those of every player."""
        position, atoms = self.position, self.own
        if self.kind == "pass":
            atoms = [*self.own, *(atom for atom in self.sheet.atoms if atom not in self.own)]
        roomy = {atom: place for atom in atoms if self.sheet.placed and (place := position.room.beside(atom))}
        forcing = roomy if self.sheet.room_is_known else {}
        if not position.assignment(*map(position.refuses, forcing)):
            return self._forced(forcing)
        if self.kind == "block":
            ruling = self._hang(forcing)
        else:
            ruling = self._start() if self.kind == "start" else self._pass()
        if ruling.fault:
            return ruling
        # Without positions or the paper's edge, these may force a move, but nobody can tell.
        maybe = () if self.sheet.room_is_known else roomy if self.sheet.placed else atoms
        return ruling._replace(
            rests_on=(*ruling.rests_on, *forcing),
            condition=ruling.condition or self._condition_of(forcing),
            unchecked=tuple(atom for atom in maybe if position.assignment(position.takes(atom))),
        )

    def _hang(self, forcing: dict[Atom, Place]) -> Ruling:
        position, growing = self.position, self.kind == "grow"
        hosts = [atom for atom in self.within_reach if (atom.player == self.move.player) == growing]
        places = {host: self._place_beside(host) for host in hosts}
        roomy = [host for host in hosts if places[host] or not self.sheet.placed]
        takes = {host: position.takes(host, self.value) for host in roomy}
        unforced = [position.refuses(atom) for atom in forcing]
        able = [host for host in roomy if position.assignment(takes[host], *unforced)]
        if not able:
            if forcing and position.assignment(any_takes := position.either(takes.values())):
                return self._forced(forcing, any_takes)
            return self._no_host(hosts, roomy)

        def merit(host: Atom) -> tuple[bool, bool]:
            place = places[host]
            return position.capacity(host).least >= self.value, bool(place and place.fit == "roomy")

        host = max(able, key=merit)
        capacity, condition = position.capacity(host), None
        if worst := position.assignment(*(position.refuses(one, self.value) for one in roomy)):
            load = listing(worst.load(host, self.sheet))
            state = "carries " + load if worst.points.get(host.id) else "is a blocker or a foul"
            condition = f"It is not allowed if {host} {state}."
        return Ruling(self.kind, None, capacity, places[host], (host, *capacity.carries), condition)

    def _place_beside(self, host: Atom) -> Place | None:
        if self.drawn:
            return Place(self.drawn.x, self.drawn.y, "roomy")
        return self.position.room.beside(host, "squeezed") if self.sheet.placed else None

    def _no_host(self, hosts: list[Atom], roomy: list[Atom]) -> Ruling:
        kind = self.kind
        if self.drawn and not hosts:
            must = "only a 1 may hang" if kind == "grow" else "a blocker hangs"
            message = f"a coin there touches only {listing(self.touched)}; {must} from an opponent's atom"
            return Ruling(kind, Fault("wrong-owner", message), rests_on=tuple(self.touched))
        whose = f"{self.move.player}'s atoms" if kind == "grow" else "the other players' atoms"
        if not self.named and not roomy:
            fault = Fault("no-room", f"a coin fits beside none of {whose}")
            return Ruling(kind, fault, rests_on=tuple(hosts))
        capacities = sorted(map(self.position.capacity, roomy or hosts), key=lambda capacity: -capacity.most)
        faults = [self._why_not(capacity) for capacity in capacities[: MOST_REASONS if self.drawn else 1]]
        code, why = faults[0].code, "; ".join(fault.message for fault in faults)
        if not self.named and not self.drawn:
            room = " that has room" * self.sheet.placed
            code, why = "over-capacity", f"none of {whose}{room} can take a {self.value}: {why}"
        fault = breach(code, why) if code == "over-capacity" else Fault(code, why)
        rests_on = (*(roomy or hosts), *capacities[0].carries)
        return Ruling(kind, fault, capacities[0], rests_on=rests_on, notes=tuple(self._by_a_blocker(roomy)))

    def _why_not(self, capacity: Capacity) -> Fault:
        atom = capacity.atom
        if capacity.most >= self.value:
            between = f"between it and {listing(self.position.room.obstacles(atom))}"
            return Fault("no-room", f"{carrying(capacity)}, but a coin does not fit {between}")
        if capacity.most or capacity.carries:
            return Fault("over-capacity", carrying(capacity))
        if atom in self.position.held:
            return Fault("on-blocker", f"{atom} is a blocker, and a blocker supports nothing")
        return Fault("cut-off", f"{atom} is joined to no 5, so it supports nothing")

    def _by_a_blocker(self, hosts: list[Atom]) -> Iterator[Note]:
        """A 1 counts as its owner's where it can, but the players may know that it was a blocker."""
        position, points = self.position, self.position.support.points
        takes = position.either(position.takes(host, self.value) for host in hosts)
        other = position.assignment(takes, any_score=True)
        if other and (ones := [one for one in points if points[one] and other.points.get(one) == 0]):
            blockers = listing(f"{position.atoms[n]} was a blocker on atom {other.hosts[n]}" for n in ones)
            text = f"There would be capacity if {blockers}, but a 1 counts as its owner's where it can."
            yield Note("if-blocker", text, atoms=ones)

    def _start(self) -> Ruling:
        if not self.sheet.placed:
            return Ruling("start")
        if place := next(self._empty_places(), None):
            return Ruling("start", place=place)
        return Ruling("start", Fault("no-room", f"a coin fits nowhere on its own; {RULES['touching-five']}"))

    def _empty_places(self) -> Iterator[Place]:
        if self.drawn:
            yield Place(self.drawn.x, self.drawn.y, "roomy")
        yield from self.position.room.alone("squeezed")
        if not self.own:  # an opening 5 may touch
            yield from filter(None, map(self._place_beside, self.sheet.atoms))

    def _pass(self) -> Ruling:
        if self.sheet.room_is_known and (place := next(self.position.room.alone(), None)):
            return Ruling("pass", breach("needless-pass", "the page still has room for a new 5"), place=place)
        return Ruling("pass")

    def _forced(self, forcing: dict[Atom, Place], *given: int) -> Ruling:
        """Names an atom that is open however the atoms hang, if there is one."""
        position = self.position
        able = [atom for atom in forcing if position.assignment(position.takes(atom), *given)]
        sure = next((atom for atom in able if not position.assignment(position.refuses(atom), *given)), None)
        host = sure or able[0]
        capacity = position.capacity(host)
        value = min(max(capacity.least, 1), 4) if host in self.own else 1
        what = f"{'up to ' * (value > 1)}a {value} still fits on {host}"
        if not sure:
            what = f"however the atoms hang, a 1 still fits on atom {listing((a.id for a in able), 'or')}"
        fault = breach("needless-pass" if self.kind == "pass" else "forced-move", what)
        return Ruling(self.kind, fault, capacity, forcing[host], (host,) if sure else tuple(able))

    def _condition_of(self, forcing: dict[Atom, Place]) -> str | None:
        for atom in forcing:
            if support := self.position.assignment(self.position.takes(atom)):
                load = support.load(atom, self.sheet)
                state = f"carries only {listing(load)}" if load else "carries nothing"
                return f"It is not allowed if {atom} {state}, because a 1 then fits on it."
        return None
