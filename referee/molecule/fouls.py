"""Fouls, each explained by its rule."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.core.words import listing
from referee.molecule.geometry import ROUNDING, Touches, gap
from referee.molecule.sheet import VALUES, Atom, Sheet
from referee.molecule.support import Support, may_hang
from referee.molecule.tolerances import Tolerances


class Foul(NamedTuple):
    code: str
    atom: Atom
    what: str
    """What the atom does, as the rest of a sentence that begins with it."""
    rule: str
    others: tuple[int, ...] = ()
    """The atoms whose reading it also rests on."""
    excess: float = 0.0
    """For a measure, how far it passes its tolerance."""
    error: float = 0.0
    """For a measure, how far off it may be."""

    @property
    def message(self) -> str:
        return f"{self.atom} {self.what}; {self.rule}"


def drawing_fouls(atom: Atom, sheet: Sheet, touches: Touches, tolerances: Tolerances) -> Iterator[Foul]:
    """What is wrong with the circle as measured. An overlap is put down to the later of the two."""
    if not sheet.placed:
        return
    excess = abs(atom.diameter - tolerances.coin) - tolerances.size
    if excess > ROUNDING:
        sizes = f"{_mm(tolerances.coin - tolerances.size)} to {_mm(tolerances.coin + tolerances.size)}"
        rule = f"a circle must be about the size of the coin, {sizes}"
        yield Foul("wrong-size", atom, f"is {_mm(atom.diameter)} across", rule, (), excess, 2 * atom.error)
    if sheet.paper:
        inside = min(atom.x, atom.y, sheet.paper[0] - atom.x, sheet.paper[1] - atom.y) - atom.diameter / 2
        if -inside - tolerances.edge > ROUNDING:
            what = f"passes the edge of the paper by {_mm(-inside)}"
            rule = f"a circle must stay on the paper, to within {_mm(tolerances.edge)}"
            yield Foul(
                "off-paper", atom, what, rule, (), -inside - tolerances.edge, atom.error + sheet.edge_error
            )
    for other, between in touches[atom.id]:
        if other.id < atom.id and -between - tolerances.touch > ROUNDING:
            rule = f"circles may touch, but not overlap by more than {_mm(tolerances.touch)}"
            excess, error = -between - tolerances.touch, atom.error + other.error
            yield Foul(
                "overlap", atom, f"overlaps {other} by {_mm(-between)}", rule, (other.id,), excess, error
            )


def support_fouls(atoms: Sequence[Atom], touches: Touches, support: Support) -> list[list[Foul]]:
    """The atoms without a supporter, in groups: one that went wrong, then those that hang only from it."""
    loose = {atom.id: atom for atom in atoms if atom.id not in support.points}

    def nearest_the_cause(atom: Atom) -> tuple[int, bool]:
        own = [other for other, _ in touches[atom.id] if other.player == atom.player]
        return -atom.value, not any(other.id in support.points for other in own)

    groups = []
    for first in sorted(loose.values(), key=nearest_the_cause):
        if loose.pop(first.id, None):
            group = [why_unsupported(first, atoms, touches, support)]
            for foul in group:
                for atom in [atom for atom in loose.values() if _hangs_from(atom, foul.atom, touches)]:
                    what = f"can only hang from {foul.atom}, which has no supporter itself"
                    group.append(Foul("cut-off", loose.pop(atom.id), what, "every chain must end in a 5"))
            groups.append(group)
    return groups


def _hangs_from(atom: Atom, host: Atom, touches: Touches) -> bool:
    own = atom.player == host.player and may_hang(atom, host)
    return own and any(other.id == host.id for other, _ in touches[atom.id])


def why_unsupported(atom: Atom, atoms: Sequence[Atom], touches: Touches, support: Support) -> Foul:
    """Why the atom can hang from none of `atoms`, given how those are supported."""
    by_id = {other.id: other for other in atoms}
    if atom.value not in VALUES:
        return Foul("bad-value", atom, "has a number that the game lacks", "an atom is numbered from 1 to 5")
    if atom.value == 5:
        return Foul("hanging-five", atom, f"hangs from atom {atom.on}", "a 5 never hangs from anything")
    if atom.on is not None and (atom.on not in by_id or atom.on == atom.id):
        what = (
            f"hangs from {'itself' if atom.on == atom.id else f'atom {atom.on}, which is not on the sheet'}"
        )
        return Foul("no-such-atom", atom, what, "an atom hangs from another that is drawn already")
    near = [other for other, _ in touches[atom.id] if other.id in by_id and atom.on in (None, other.id)]
    if not near:
        what = "touches no other atom"
        if atom.on is not None:
            what = f"is {_mm(gap(atom, by_id[atom.on]))} away from {by_id[atom.on]}"
        return Foul("not-touching", atom, what, "every atom but a 5 must touch the atom that it hangs from")
    return _why_refused(atom, near, by_id, support)


def _why_refused(atom: Atom, near: list[Atom], by_id: dict[int, Atom], support: Support) -> Foul:
    open_to = [other for other in near if other.player == atom.player or atom.value == 1]
    hosts = [other for other in open_to if support.points.get(other.id)]
    blockers = [other for other in open_to if support.points.get(other.id) == 0]
    touches = "touches only" if atom.on is None else "hangs from"
    if hosts:
        loads = {
            host: [by_id[number] for number, on in sorted(support.hosts.items()) if on == host.id]
            for host in hosts
        }
        reasons = [
            f"{host}, which carries {listing(load)}" if host.value >= atom.value else f"the smaller {host}"
            for host, load in loads.items()
        ]
        rule = "what hangs from an atom may add up to no more than its number"
        rivals = tuple(rival.id for load in loads.values() for rival in load)
        return Foul("over-capacity", atom, f"is too much for {', and for '.join(reasons)}", rule, rivals)
    if blockers:
        return Foul(
            "on-blocker", atom, f"can only hang from {listing(blockers, 'or')}", "a blocker supports nothing"
        )
    if not open_to:
        return Foul(
            "wrong-owner", atom, f"{touches} {listing(near)}", "only a 1 may hang from an opponent's atom"
        )
    return Foul("cut-off", atom, "is joined to no 5", "every chain must end in a 5")


def _mm(length: float) -> str:
    return f"{length:.1f} mm"
