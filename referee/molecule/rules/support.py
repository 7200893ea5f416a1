"""The rules of support, put to the solver: who may hang from whom, within every capacity, with no cycle."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import attrgetter
from random import Random
from typing import NamedTuple

from referee.molecule.rules.solver import Clause, Model, Solver
from referee.molecule.rules.touches import Touches
from referee.molecule.sheet import VALUES, Atom, Sheet

DENSE_CYCLES = 6
"""A cluster with this many independent cycles is packed so tightly that the search needs help."""


@dataclass(eq=False, slots=True)
class Node:
    """An atom, or one reading of it."""

    atom: Atom
    held: int
    """The fact that the atom is a 5, or has a supporter."""
    scores: int
    """The fact that it is held, and is no blocker."""
    relaxations: list[int]
    """Facts that let it do without a supporter."""
    host_links: list["Link"] = field(default_factory=list)
    load_links: list["Link"] = field(default_factory=list)


class Link(NamedTuple):
    node: Node
    host: Node
    gap: float
    used: int

    @property
    def blocks(self) -> bool:
        return self.node.atom.player != self.host.atom.player

    @property
    def is_level(self) -> bool:
        """Whether it joins equal atoms of one pen, which could as well hang the other way round."""
        return self.node.atom.value == self.host.atom.value and not self.blocks


class Support(NamedTuple):
    """One assignment of supporters, by atom number."""

    hosts: dict[int, int]
    points: dict[int, int]
    """Every atom that is held. A blocker has no points."""

    def scores(self, sheet: Sheet) -> dict[str, int]:
        scores = dict.fromkeys(sheet.players, 0)
        for atom in sheet.atoms:
            scores[atom.player] += self.points.get(atom.id, 0)
        return scores

    def blocks(self, atom: Atom) -> bool:
        return self.points.get(atom.id) == 0

    def load(self, host: Atom, sheet: Sheet) -> tuple[Atom, ...]:
        """The atoms that hang from the host."""
        return tuple(atom for atom in sheet.atoms if self.hosts.get(atom.id) == host.id)

    def capacity_left(self, host: Atom, sheet: Sheet) -> int:
        return self.points.get(host.id, 0) - sum(atom.value for atom in self.load(host, sheet))


def may_hang(atom: Atom, host: Atom) -> bool:
    return (
        0 < atom.value <= host.value <= 5
        and atom.value != 5
        and (atom.player == host.player or atom.value == 1)
        and atom.on in (None, host.id)
    )


class Network:
    """Atoms that share an id are readings of one atom.

    `relaxations` holds, by atom id, a fact that lets that atom do without a supporter.
    """

    def __init__(
        self,
        solver: Solver,
        atoms: Iterable[Atom],
        touches: Touches,
        relaxations: Mapping[int, int] | None = None,
    ) -> None:
        self.solver = solver
        # By position, so that the order of a record's lines cannot break a tie.
        self.nodes = [self._node(one, relaxations or {}) for one in sorted(atoms, key=attrgetter("y", "x"))]
        self._by_id: dict[int, list[Node]] = {}
        for node in self.nodes:
            self._by_id.setdefault(node.atom.id, []).append(node)
        self.links = self._link(touches)
        for node in self.nodes:
            self._constrain(node)
        _forbid_cycles(solver, self.nodes)

    def support(self, model: Model) -> Support:
        hosts = {link.node.atom.id: link.host.atom.id for link in self.links if link.used in model}
        held = (node for node in self.nodes if node.held in model)
        return Support(hosts, {node.atom.id: node.atom.value if node.scores in model else 0 for node in held})

    def points(self, player: str | None = None) -> dict[int, int]:
        """The soft literals that give the most points, to one player or to all."""
        return {
            node.scores: node.atom.value
            for node in self.nodes
            if player in (None, node.atom.player) and node.atom.value in VALUES
        }

    def node(self, atom: Atom) -> Node:
        return self._by_id[atom.id][0]

    def takes(self, host: Atom, value: int = 1) -> int:
        """A fact that holds only if the host could take one more atom of this value."""
        fact, node = self.solver.fact(), self.node(host)
        self.solver.require(-fact, node.scores)
        self.solver.at_most([*_load(node), (fact, value)], host.value)
        return fact

    def refuses(self, host: Atom, value: int = 1, last: float = math.inf) -> int:
        """A fact that holds only if the host is a blocker, or too full for `value` after atom `last`."""
        node, full, fact = self.node(host), self.solver.fact(), self.solver.fact()
        absent = [(-link.used, link.node.atom.value) for link in node.load_links if link.node.atom.id <= last]
        too_much = max(0, host.value - value + 1)
        self.solver.at_most([*absent, (full, too_much)], sum(load for _, load in absent))
        self.solver.require(-fact, full, -node.scores)
        return fact

    def _node(self, atom: Atom, relaxations: Mapping[int, int]) -> Node:
        held = self.solver.fact()
        scores = self.solver.fact() if atom.value == 1 else held
        return Node(atom, held, scores, [relaxations[atom.id]] if atom.id in relaxations else [])

    def _link(self, touches: Touches) -> list[Link]:
        pairs = [
            (node, host, touch.gap)
            for node in self.nodes
            for touch in touches[node.atom.id]
            for host in self._by_id.get(touch.other.id, ())
            if may_hang(node.atom, host.atom)
        ]
        # The solver tries the last first: a larger host cannot close a cycle, and a close touch was meant.
        pairs.sort(
            key=lambda pair: (
                pair[0].atom.player == pair[1].atom.player,
                pair[0].atom.value < pair[1].atom.value,
                -abs(pair[2]),
            )
        )
        links = [Link(node, host, gap, self.solver.fact(phase=True)) for node, host, gap in pairs]
        for link in links:
            link.node.host_links.append(link)
            link.host.load_links.append(link)
        return links

    def _constrain(self, node: Node) -> None:
        solver, atom = self.solver, node.atom
        solver.at_most(_load(node), max(atom.value, 0))
        if atom.value == 5 and atom.on is None:
            return
        solver.require(-node.held, *[link.used for link in node.host_links], *node.relaxations)
        if len(node.host_links) > 1:
            solver.at_most([(link.used, 1) for link in node.host_links], 1)
        if atom.value == 1:
            solver.require(-node.scores, node.held)
            own = [link.used for link in node.host_links if not link.blocks]
            solver.require(-node.scores, *own, *node.relaxations)
        for link in node.host_links:
            solver.require(-link.used, link.host.scores)
            solver.require(-link.used, node.held if link.blocks else node.scores)
            for back in node.load_links:
                if back.node is link.host and back.used < link.used:
                    solver.require(-link.used, -back.used)


def _load(host: Node) -> list[tuple[int, int]]:
    return [(link.used, link.node.atom.value) for link in host.load_links]


def _forbid_cycles(solver: Solver, nodes: Sequence[Node]) -> None:
    """Nothing hangs from a smaller atom, so a cycle lies in a cluster: one pen's touching, equal atoms."""
    for members in _clusters(nodes):
        links = (link for node in members for link in node.host_links if link.is_level)
        edges = {frozenset((link.node, link.host)) for link in links}
        cycles = len(edges) - len(members) + 1
        if cycles:
            solver.lazy_rules.append(partial(_cycle_cuts, members))
        if cycles >= DENSE_CYCLES:
            _limit_path_ends(solver, members)
            solver.phase_hints.append(partial(_greedy_paths, members, Random(0)))


def _entries(members: Sequence[Node]) -> list[Link]:
    """The links by which the atoms of a cluster hang from larger atoms."""
    return [link for node in members for link in node.host_links if not (link.blocks or link.is_level)]


def _clusters(nodes: Sequence[Node]) -> Iterator[list[Node]]:
    """Only clusters of three or more. `Network` itself forbids two atoms to hang from each other."""
    seen: set[Node] = set()
    for start in nodes:
        members = [] if start in seen else [start]
        seen.add(start)
        for node in members:
            for link in node.host_links + node.load_links:
                other = link.node if link.host is node else link.host
                if link.is_level and other not in seen:
                    seen.add(other)
                    members.append(other)
        if len(members) > 2:
            yield members


def _cycle_cuts(members: Sequence[Node], model: Model) -> Iterator[Clause]:
    """For each cycle in the model, clauses that let its atoms score only if one of them hangs outside it."""
    hosts = {node: link.host for node in members for link in node.host_links if link.used in model}
    while hosts:
        path = [next(iter(hosts))]
        while path[-1] in hosts:
            path.append(hosts.pop(path[-1]))
        cycle = path[path.index(path[-1]) : -1]
        outside = [link for node in cycle for link in node.host_links if link.host not in cycle]
        ways_out = [link.used for link in outside if not link.blocks]
        ways_out += [fact for node in cycle for fact in node.relaxations]
        if not model.intersection(ways_out):
            yield from ([-node.scores, *ways_out] for node in cycle)


def _limit_path_ends(solver: Solver, members: Sequence[Node]) -> None:
    """An atom can carry only one of its own number, so a cluster is made of paths, each with one start.

    That there are no more ends than starts follows from the capacities. But a SAT solver cannot count,
    and without this it would try every packing.
    """
    ends = [solver.fact() for _ in members]
    for node, end in zip(members, ends, strict=True):
        solver.require(end, -node.scores, *[link.used for link in node.load_links if link.is_level])
    entries = _entries(members)
    starts = [fact for node in members for fact in node.relaxations]
    for host in dict.fromkeys(link.host for link in entries):
        links = [link.used for link in entries if link.host is host]
        has_room_for_one_only = host.atom.value < 2 * members[0].atom.value
        if has_room_for_one_only:
            taken = solver.fact(phase=True)
            solver.require(-taken, *links)
            links = [taken]
        starts += links
    unused_starts = [-start for start in starts]
    solver.at_most([(literal, 1) for literal in ends + unused_starts], len(starts))


def _greedy_paths(members: Sequence[Node], random: Random) -> list[int]:
    """A path from each entry by Warnsdorff's rule: go on to the atom with the fewest free neighbours.

    With these as hints, a page packed by one pen is audited about fifteen times as fast.
    """
    free = set(members)

    def onward_choices(link: Link) -> float:
        neighbours = sum(other.node in free for other in link.node.load_links)
        # A dead end comes last, and ties are broken at random so that each hint is new.
        return (neighbours or len(members)) + random.random()

    entries = _entries(members)
    random.shuffle(entries)
    chosen = set()
    for host in dict.fromkeys(link.host for link in entries):
        while links := [link for link in host.load_links if link.node in free and not link.blocks]:
            link = min(links, key=onward_choices)
            free.remove(link.node)
            host = link.node
            chosen.add(link.used)
    return [link.used if link.used in chosen else -link.used for node in members for link in node.host_links]
