"""Fouls, each explained by its rule."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.core.verdict import Fault
from referee.core.words import listing
from referee.molecule.rules.support import Support, may_hang
from referee.molecule.rules.touches import ROUNDING, Touches, furthest, gap, outline
from referee.molecule.sheet import VALUES, Atom, Sheet, Tolerances

CAPACITY_RULE = "what hangs from an atom may add up to no more than its number"
FORCED_RULE = "a player who can add to a molecule of their own must do so"
PASSING_RULE = "a player may pass only with no move of any kind"
NEW_FIVE_RULE = "after the opening, a new 5 must touch nothing"
TOUCHING_RULE = "every atom but a 5 must touch the atom that it hangs from"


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
    def fault(self) -> Fault:
        return Fault(self.code, f"{self.atom} {self.what}; {self.rule}", self.atom.line)


def drawing_fouls(atom: Atom, sheet: Sheet, touches: Touches, tolerances: Tolerances) -> list[Foul]:
    """What is wrong with the circle as measured."""
    if not sheet.placed:
        return []
    return [
        *_wrong_size(atom, tolerances),
        *_off_paper(atom, sheet, tolerances),
        *_overlaps(atom, touches, tolerances),
    ]


def _wrong_size(atom: Atom, tolerances: Tolerances) -> Iterator[Foul]:
    excess = abs(atom.diameter - tolerances.coin) - tolerances.size
    if excess > ROUNDING:
        least, most = (_mm(tolerances.coin + side * tolerances.size, excess) for side in (-1, 1))
        rule = f"a circle must be about the size of the coin, {least} to {most}"
        yield Foul(
            "wrong-size", atom, f"is {_mm(atom.diameter, excess)} across", rule, (), excess, 2 * atom.error
        )


def _off_paper(atom: Atom, sheet: Sheet, tolerances: Tolerances) -> Iterator[Foul]:
    if not sheet.paper:
        return
    width, height = sheet.paper
    beyond = furthest(atom) - min(atom.x, atom.y, width - atom.x, height - atom.y)
    if atom.shape and beyond > 0:
        beyond = -min(min(x, y, width - x, height - y) for x, y in outline(atom))
    excess = beyond - tolerances.edge
    if excess > ROUNDING:
        what = f"passes the edge of the paper by {_mm(beyond, excess)}"
        # The size is named because a record that leaves it out may mean another paper than the default.
        paper = f"paper ({width:.0f} × {height:.0f} mm)"
        rule = f"a circle must stay on the {paper}, to within {_mm(tolerances.edge, excess)}"
        yield Foul("off-paper", atom, what, rule, (), excess, atom.error + sheet.edge_error)


def _overlaps(atom: Atom, touches: Touches, tolerances: Tolerances) -> Iterator[Foul]:
    """An overlap is put down to the later of the two."""
    for other, between in touches[atom.id]:
        excess = -between - tolerances.touch
        if other.id < atom.id and excess > ROUNDING:
            what = f"overlaps {other} by {_mm(-between, excess)}"
            rule = f"circles may touch, but not overlap by more than {_mm(tolerances.touch, excess)}"
            yield Foul("overlap", atom, what, rule, (other.id,), excess, atom.error + other.error)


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


def opening_fouls(atoms: Sequence[Atom], support: Support) -> Iterator[Foul]:
    """A player with nothing but blockers. One with other atoms and no 5 has those as fouls already."""
    for player in dict.fromkeys(atom.player for atom in atoms):
        own = [atom for atom in atoms if atom.player == player]
        if all(support.points.get(atom.id) == 0 for atom in own):
            yield Foul(
                "no-five", own[0], f"is a blocker, but {player} has no 5", "every player opens with a 5"
            )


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
        host = "itself" if atom.on == atom.id else f"atom {atom.on}, which is not on the sheet"
        return Foul(
            "no-such-atom", atom, f"hangs from {host}", "an atom hangs from another that is drawn already"
        )
    near = [other for other, _ in touches[atom.id] if other.id in by_id and atom.on in (None, other.id)]
    if not near:
        return Foul("not-touching", atom, _how_far(atom, by_id), TOUCHING_RULE)
    return _why_refused(atom, near, by_id, support)


def _how_far(atom: Atom, by_id: dict[int, Atom]) -> str:
    if atom.on is not None:
        return f"is {_mm(gap(atom, by_id[atom.on]))} away from {by_id[atom.on]}"
    gaps = [(gap(atom, other), other.id) for other in by_id.values() if other.id != atom.id]
    if not gaps:
        return "touches no other atom"
    between, nearest = min(gaps)
    return f"touches no other atom, and is {_mm(between)} from the nearest, atom {nearest}"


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
        rivals = tuple(rival.id for load in loads.values() for rival in load)
        return Foul(
            "over-capacity", atom, f"is too much for {', and for '.join(reasons)}", CAPACITY_RULE, rivals
        )
    if blockers:
        return Foul(
            "on-blocker", atom, f"can only hang from {listing(blockers, 'or')}", "a blocker supports nothing"
        )
    if not open_to:
        return Foul(
            "wrong-owner", atom, f"{touches} {listing(near)}", "only a 1 may hang from an opponent's atom"
        )
    return Foul("cut-off", atom, "is joined to no 5", "every chain must end in a 5")


def _mm(length: float, excess: float = 1) -> str:
    """With enough decimals that a measure differs from the tolerance that it passes by `excess`."""
    return f"{length:.{max(1, math.ceil(-math.log10(excess)))}f} mm"
