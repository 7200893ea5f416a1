import math
import random
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product

import pytest

from benchmarks.molecule_games import packed
from referee.molecule.rules.judgement import judge_sheet
from referee.molecule.rules.solver import OutOfTime, Solver, cheapest


@pytest.mark.parametrize("seed", range(60))
def test_the_cheapest_model_is_that_of_trying_every_one(seed):
    rng, solver = random.Random(seed), Solver(math.inf)
    facts = [solver.fact(rng.random() < 0.5) for _ in range(9)]

    def literals(count):
        return [fact * rng.choice((1, -1)) for fact in rng.sample(facts, count)]

    clauses = [literals(3) for _ in range(rng.randrange(5, 35))]
    limits = [
        ([(literal, rng.randint(1, 4)) for literal in literals(4)], rng.randint(2, 6)) for _ in range(2)
    ]
    soft = {literal: rng.randint(1, 9) for literal in literals(8)}
    for clause in clauses:
        solver.require(*clause)
    for weighted, limit in limits:
        solver.at_most(weighted, limit)

    def cost(model):
        legal = all(model.intersection(clause) for clause in clauses) and all(
            sum(weight for literal, weight in weighted if literal in model) <= limit
            for weighted, limit in limits
        )
        return sum(weight for literal, weight in soft.items() if literal not in model) if legal else math.inf

    models = [set(model) for model in product(*((fact, -fact) for fact in facts))]
    best = cheapest(solver, soft)
    assert (best.cost if best else math.inf) == min(map(cost, models))
    if best:
        assert cost(best.model) == best.cost
        for given in literals(3):
            rival = cheapest(solver, best.soft, [given])
            expected = min(cost(model) for model in models if given in model)
            assert (best.cost + rival.cost if rival else math.inf) == expected


def test_the_search_stops_at_its_deadline():
    with pytest.raises(OutOfTime):
        Solver(deadline=-math.inf).solve([])


def test_the_deadline_also_stops_a_search_that_is_under_way():
    # Twenty pigeons in nineteen holes: no solver of this kind ever finishes that.
    solver = Solver(time.monotonic() + 0.2)
    pigeons = [[solver.fact() for _ in range(19)] for _ in range(20)]
    for holes in pigeons:
        solver.require(*holes)
    for hole in zip(*pigeons, strict=True):
        for one, other in combinations(hole, 2):
            solver.require(-one, -other)
    with pytest.raises(OutOfTime):
        solver.solve([])


def test_audits_on_threads_find_the_same_supporters():
    sheets = [packed(seed, 4) for seed in range(6)]
    with ThreadPoolExecutor(3) as threads:
        together = list(threads.map(judge_sheet, sheets))
    assert [judgement.support for judgement in together] == [judge_sheet(sheet).support for sheet in sheets]
