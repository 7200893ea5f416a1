"""Fouls, each explained by its rule."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from referee.core.verdict import Fault
from referee.core.words import listing
from referee.molecule.rules.support import Support, may_hang
from referee.molecule.rules.touches import ROUNDING, Touch, Touches, furthest, gap, outline
from referee.molecule.sheet import VALUES, Atom, Sheet, Tolerances

RULES = {
    "bad-value": "an atom is numbered from 1 to 5",
    "cut-off": "every chain must end in a 5",
    "forced-move": "a player who can add to a molecule of their own must do so",
    "hanging-five": "a 5 never hangs from anything",
    "needless-pass": "a player may pass only with no move of any kind",
    "no-five": "every player opens with a 5",
    "no-such-atom": "an atom hangs from another that is drawn already",
    "not-touching": "every atom but a 5 must touch the atom that it hangs from",
    "on-blocker": "a blocker supports nothing",
    "over-capacity": "what hangs from an atom may add up to no more than its number",
    "touching-five": "after the opening, a new 5 must touch nothing",
    "wrong-owner": "only a 1 may hang from an opponent's atom",
}
"""By the code of the fault that breaks each."""


class Foul(NamedTuple):
    code: str
    atom: Atom
    what: str
    """What the atom does, as the rest of a sentence that begins with it."""
    others: tuple[int, ...] = ()
    """The atoms whose reading it also rests on."""
    excess: float = 0.0
    """For a measure, how far it passes its tolerance."""
    error: float = 0.0
    """For a measure, how far off it may be."""
    limit: str = ""
    """For a measure, its rule with the tolerance."""

    def fault(self, subject: str = "") -> Fault:
        message = f"{subject or self.atom} {self.what}; {self.limit or RULES[self.code]}"
        return Fault(self.code, message, self.atom.line)


def breach(code: str, what: str) -> Fault:
    """What happened, and then the rule that it breaks."""
    return Fault(code, f"{what}; {RULES[code]}")


def drawing_fouls(atom: Atom, sheet: Sheet, near: list[Touch], tolerances: Tolerances) -> Iterator[Foul]:
    """What is wrong with the circle as measured. An overlap is put down to the later of the two."""
    if not sheet.placed:
        return
    if (excess := abs(atom.diameter - tolerances.coin) - tolerances.size) > ROUNDING:
        least, most = (_mm(tolerances.coin + side * tolerances.size, excess) for side in (-1, 1))
        what = f"is {_mm(atom.diameter, excess)} across"
        limit = f"a circle must be about the size of the coin, {least} to {most}"
        yield Foul("wrong-size", atom, what, (), excess, 2 * atom.error, limit)
    if sheet.paper and (excess := _past_the_edge(atom, *sheet.paper) - tolerances.edge) > ROUNDING:
        what = f"passes the edge of the paper by {_mm(tolerances.edge + excess, excess)}"
        # The size is named because a record that leaves it out may mean another paper than the default.
        paper = "paper ({:.0f} × {:.0f} mm)".format(*sheet.paper)
        limit = f"a circle must stay on the {paper}, to within {_mm(tolerances.edge, excess)}"
        yield Foul("off-paper", atom, what, (), excess, atom.error + sheet.edge_error, limit)
    for other, between in near:
        if other.id < atom.id and (excess := -between - tolerances.touch) > ROUNDING:
            what = f"overlaps {other} by {_mm(-between, excess)}"
            limit = f"circles may touch, but not overlap by more than {_mm(tolerances.touch, excess)}"
            yield Foul("overlap", atom, what, (other.id,), excess, atom.error + other.error, limit)


def _past_the_edge(atom: Atom, width: float, height: float) -> float:
    beyond = furthest(atom) - min(atom.x, atom.y, width - atom.x, height - atom.y)
    if atom.shape and beyond > 0:
        return -min(min(x, y, width - x, height - y) for x, y in outline(atom))
    return beyond


def support_fouls(sheet: Sheet, touches: Touches, support: Support) -> Iterator[list[Foul]]:
    """In groups: an atom that went wrong, then those that hang only from it."""
    loose = {atom.id: atom for atom in sheet.atoms if atom.id not in support.points}

    def nearest_the_cause(atom: Atom) -> tuple[int, bool]:
        own = [other for other, _ in touches[atom.id] if other.player == atom.player]
        return -atom.value, not any(other.id in support.points for other in own)

    def hangs_from(atom: Atom, host: Atom) -> bool:
        own = atom.player == host.player and may_hang(atom, host)
        return own and any(other.id == host.id for other, _ in touches[atom.id])

    for first in sorted(loose.values(), key=nearest_the_cause):
        if loose.pop(first.id, None):
            group = [why_unsupported(first, sheet, touches, support)]
            for foul in group:
                for atom in [atom for atom in loose.values() if hangs_from(atom, foul.atom)]:
                    what = f"can only hang from {foul.atom}, which has no supporter itself"
                    group.append(Foul("cut-off", loose.pop(atom.id), what))
            yield group
    # A player with no 5 has their other atoms as fouls already, unless all of them are blockers.
    for player in dict.fromkeys(atom.player for atom in sheet.atoms):
        own = [atom for atom in sheet.atoms if atom.player == player]
        if all(map(support.blocks, own)):
            yield [Foul("no-five", own[0], f"is a blocker, but {player} has no 5")]


def number_foul(atom: Atom) -> Foul | None:
    """What is wrong with the atom wherever it is drawn."""
    if atom.value not in VALUES:
        return Foul("bad-value", atom, "has a number that the game lacks")
    if atom.value == 5 and atom.on is not None:
        return Foul("hanging-five", atom, f"hangs from atom {atom.on}")
    return None


def why_unsupported(atom: Atom, sheet: Sheet, touches: Touches, support: Support) -> Foul:
    """Why the atom can hang from no other on the sheet, given how those are supported."""
    if foul := number_foul(atom):
        return foul
    candidates = [other for other in sheet.atoms if other.id != atom.id and atom.on in (None, other.id)]
    if atom.on is not None and not candidates:
        host = "itself" if atom.on == atom.id else f"atom {atom.on}, which is not on the sheet"
        return Foul("no-such-atom", atom, f"hangs from {host}")
    near = [other for other, _ in touches[atom.id] if atom.on in (None, other.id)]
    if not near:
        return Foul("not-touching", atom, _how_far(atom, candidates))
    open_to = [other for other in near if other.player == atom.player or atom.value == 1]
    if not open_to:
        verb = "touches only" if atom.on is None else "hangs from"
        return Foul("wrong-owner", atom, f"{verb} {listing(near)}")
    if loads := {host: support.load(host, sheet) for host in open_to if support.points.get(host.id)}:
        reasons = (
            f"{host}, which carries {listing(load)}" if host.value >= atom.value else f"the smaller {host}"
            for host, load in loads.items()
        )
        rivals = tuple(rival.id for load in loads.values() for rival in load)
        return Foul("over-capacity", atom, f"is too much for {', and for '.join(reasons)}", rivals)
    if blockers := list(filter(support.blocks, open_to)):
        return Foul("on-blocker", atom, f"can only hang from {listing(blockers, 'or')}")
    return Foul("cut-off", atom, "is joined to no 5")


def _how_far(atom: Atom, candidates: list[Atom]) -> str:
    if not candidates:
        return "touches no other atom"
    nearest = min(candidates, key=lambda other: gap(atom, other))
    between = _mm(gap(atom, nearest))
    if atom.on is not None:
        return f"is {between} away from {nearest}"
    return f"touches no other atom, and is {between} from the nearest, atom {nearest.id}"


def _mm(length: float, excess: float = 1) -> str:
    """With enough decimals that a measure differs from the tolerance that it passes by `excess`."""
    return f"{length:.{max(1, math.ceil(-math.log10(excess)))}f} mm"
