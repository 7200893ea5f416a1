"""The SAT solver, which is MiniCard from python-sat, and weighted MaxSAT by core-guided resolution.

Finding supporters contains the Hamiltonian path problem, so no shortcut is exact. A literal is a positive
number for a fact, and `-literal` for its denial. A soft literal should hold, and has a weight that is paid
where it does not. The cheapest model pays least.
"""

import math
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from pysat.solvers import Minicard

Model = frozenset[int]
"""The literals that hold: one of each pair."""
Clause = list[int]

SECONDS = 5
"""The time bound of one search. Past it the referee says that it cannot tell."""
CONFLICTS_A_ROUND = 100
"""The search pauses after this many conflicts, to look at the clock and to take new phase hints."""


class OutOfTime(Exception):
    """The search did not finish by its deadline."""


class Solver:
    """Solvers share nothing, so each thread can have its own."""

    def __init__(self, deadline: float | None = None) -> None:
        self.deadline = time.monotonic() + SECONDS if deadline is None else deadline
        self.lazy_rules: list[Callable[[Model], Iterable[Clause]]] = []
        """Rules with too many clauses to list. Each is given a model, and returns the clauses it breaks."""
        self.phase_hints: list[Callable[[], Iterable[int]]] = []
        """Each gives literals for the search to try first, at the start and whenever it is stuck."""
        self.core: list[int] = []
        """After a failure, assumptions that cannot hold together."""
        self._backend = Minicard()
        self._facts = 0
        self._new_phases: list[int] = []
        self._started = False

    def fact(self, phase: bool = False) -> int:
        """A new literal. `phase` is the value that the search tries first."""
        self._facts += 1
        self._new_phases.append(self._facts if phase else -self._facts)
        return self._facts

    def require(self, *literals: int) -> None:
        """At least one of these must hold."""
        self._backend.add_clause(literals)

    def at_most(self, weighted: Sequence[tuple[int, int]], limit: int) -> None:
        """The weights of the literals that hold must not pass the limit."""
        if sum(weight for _, weight in weighted) > limit:
            # MiniCard has no weights, but counts a literal once for each time that it is listed.
            self._backend.add_atmost([literal for literal, weight in weighted for _ in range(weight)], limit)

    def solve(self, assumptions: Sequence[int]) -> Model | None:
        """A model in which the assumptions hold, or None."""
        self.core = []
        self._backend.set_phases(self._new_phases)
        self._new_phases = []
        if not self._started:
            self._started = True
            self._take_hints()
        while time.monotonic() <= self.deadline:
            self._backend.conf_budget(CONFLICTS_A_ROUND)
            # With `expect_interrupt` the library lets other threads run, and leaves Ctrl-C to Python.
            satisfied = self._backend.solve_limited(assumptions, expect_interrupt=True)
            if satisfied is None:
                self._take_hints()
            elif not satisfied:
                self.core = self._backend.get_core() or []
                return None
            else:
                model = frozenset(self._backend.get_model())
                broken = [clause for rule in self.lazy_rules for clause in rule(model)]
                if not broken:
                    return model
                self._backend.append_formula(broken)
        raise OutOfTime

    def _take_hints(self) -> None:
        self._backend.set_phases([literal for hint in self.phase_hints for literal in hint()])


class Optimum(NamedTuple):
    cost: int
    model: Model
    soft: dict[int, int]
    """The soft literals that are left, with their weights. Breaking one adds its weight to `cost`."""
    binding: list[int]
    """Assumptions that allow only the cheapest models, so that a further aim can only break their ties."""


def cheapest(
    solver: Solver, soft: Mapping[int, int], given: Sequence[int] = (), ceiling: float = math.inf
) -> Optimum | None:
    """The cheapest model in which `given` holds. None if there is none at a cost within the ceiling."""
    left, hard, cost = dict(soft), set(given), 0
    cores: list[tuple[list[int], int]] = []
    while cost <= ceiling:
        model = solver.solve([*given, *left])
        if model is None:
            core = [literal for literal in solver.core if literal in left and literal not in hard]
            if not core:
                break
            weight = min(left[literal] for literal in core)
            cost += weight
            for literal in core:
                left[literal] -= weight
                if not left[literal]:
                    del left[literal]
            cores.append((core, weight))
        elif any(len(core) > 1 for core, _ in cores):
            # Cores are relaxed only now, so that those in different parts of the sheet stay small.
            for core, weight in cores:
                left.update(dict.fromkeys(_relax(solver, core), weight))
            cores.clear()
        else:
            return Optimum(cost, model, left, [*given, *left])
    return None


def refine(solver: Solver, best: Optimum, soft: Mapping[int, int]) -> Optimum:
    """Among the models as good as `best`, the cheapest by further soft literals."""
    if best.model.issuperset(soft):
        return Optimum(0, best.model, dict(soft), [*best.binding, *soft])
    better = cheapest(solver, soft, best.binding)
    assert better, "the model of `best` holds what is given"
    return better


def rule_out_worse(solver: Solver, best: Optimum) -> Optimum:
    """Forbids all dearer models for good, so that later searches need no assumptions for that."""
    for literal in best.binding:
        solver.require(literal)
    return Optimum(best.cost, best.model, {}, [])


def _relax(solver: Solver, core: Sequence[int]) -> list[int]:
    """Soft literals that charge for every broken literal of a core but the first, which has been paid for."""
    soft = []
    all_before = core[0]
    for literal in core[1:]:
        not_second, all_so_far = solver.fact(), solver.fact()
        solver.require(-not_second, literal, all_before)
        solver.require(-all_so_far, literal)
        solver.require(-all_so_far, all_before)
        soft.append(not_second)
        all_before = all_so_far
    return soft
