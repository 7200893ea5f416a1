import json
import math
import random
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from benchmarks.molecule_games import TOUCH, finished, game, gap, packed, played_scores
from referee.core.players import leaders
from referee.molecule.rules import solver as support
from referee.molecule.rules.judgement import judge_sheet
from referee.molecule.rules.support import Support
from referee.molecule.sheet import PAPERS, PENNY, Atom, Sheet
from referee.molecule.verdict import verdict_of

SHARED = sorted((Path(__file__).parents[3] / "shared/molecule/sheets").glob("*.json"))


def fouls(verdict):
    return {atom["id"]: atom["foul"] for atom in verdict.details["atoms"] if atom["foul"]}


def points(verdict):
    return [atom["points"] for atom in verdict.details["atoms"]]


def honeycomb(seed):
    """Up to seven atoms in a heap, where most touch several others."""
    dice = random.Random(seed)
    cells = dice.sample(list(product(range(3), range(3))), dice.randint(4, 7))
    values = dice.choice([(1, 1, 1, 2, 3, 4), (1, 1, 2), (1,), (2, 2, 4), (1, 1, 1, 4)])
    return Sheet(
        ("red", "blue"),
        tuple(
            Atom(
                number,
                ("red", "blue")[number - 1] if number <= 2 else dice.choice(("red", "red", "blue")),
                5 if number <= 1 + seed % 2 else dice.choice(values),
                30 + PENNY * (column + row % 2 / 2),
                30 + PENNY * row * math.sqrt(0.75),
            )
            for number, (row, column) in enumerate(cells, 1)
        ),
    )


def outcome_of(sheet, hosts):
    """Points by atom number for this choice of supporters, or None if it breaks a rule."""
    earned = {atom.id: 5 for atom in sheet.atoms if atom.value == 5}
    for host in set(hosts.values()):
        if sum(atom.value for atom in hosts if hosts[atom] is host) > host.value:
            return None
    waiting = dict(hosts)
    while waiting:
        atom = next((atom for atom, host in waiting.items() if earned.get(host.id)), None)
        if atom is None:
            return None
        own = waiting.pop(atom).player == atom.player
        if not own and atom.value > 1:
            return None
        earned[atom.id] = atom.value if own else 0
    return earned


def best_by_brute_force(sheet):
    """Every outcome with the fewest fouls and then the most points."""
    hanging = [atom for atom in sheet.atoms if atom.value != 5]

    def worth_trying(atom, host):
        near = host is not atom and gap(atom, host) <= TOUCH
        return near and host.value >= atom.value and (atom.value == 1 or host.player == atom.player)

    options = [[None, *(host for host in sheet.atoms if worth_trying(atom, host))] for atom in hanging]
    choices = (
        {atom: host for atom, host in zip(hanging, hosts, strict=True) if host} for hosts in product(*options)
    )
    outcomes = [earned for hosts in choices if (earned := outcome_of(sheet, hosts)) is not None]
    best = max((len(earned), sum(earned.values())) for earned in outcomes)
    return [earned for earned in outcomes if (len(earned), sum(earned.values())) == best]


def check_against_brute_force(sheet):
    judgement, best = judge_sheet(sheet), best_by_brute_force(sheet)
    by_id = {atom.id: atom for atom in sheet.atoms}
    hosts = {by_id[number]: by_id[host] for number, host in judgement.support.hosts.items()}
    assert judgement.support.points in best
    assert judgement.support.points == outcome_of(sheet, hosts)
    unsupported = {number for number, code in judgement.fouls.items() if code != "no-five"}
    assert unsupported == by_id.keys() - judgement.support.points.keys()
    opened = {atom.player for atom in sheet.atoms if atom.value == 5}
    assert opened | {by_id[number].player for number in judgement.fouls} == {a.player for a in sheet.atoms}
    tables = [Support({}, earned).scores(sheet) for earned in best]
    assert all(rival in tables for rival in judgement.rival_scores)
    assert bool(judgement.rival_scores) == any(table != tables[0] for table in tables)
    assert verdict_of(judgement).details["winner_could_change"] == (len(set(map(leaders, tables))) > 1)


@pytest.mark.parametrize("seed", range(200))
def test_the_audit_agrees_with_brute_force(seed):
    check_against_brute_force(honeycomb(seed))


def crowded_square(seed):
    """Two nearly full 5s with 1s between and around them, so that players often compete for capacity."""
    dice, players = random.Random(seed), ("red", "blue", "green")
    atoms = [("red", 5, 1, 2), ("blue", 5, 3, 2), ("red", 4, 0, 2), ("blue", 4, 4, 2), ("green", 5, 1, 0)]
    atoms += [(dice.choice(("red", "green")), 5, 3, 0), (dice.choice((*players, "green", "green")), 1, 2, 2)]
    atoms += [
        (dice.choice((owner, owner, "green")), 1, column, 1) for owner, column in (("red", 1), ("blue", 3))
    ]
    atoms += [
        (owner, dice.randint(1, 2), column, 3) for owner, column in dice.sample((("red", 0), ("blue", 4)), 1)
    ]
    return Sheet(
        players,
        tuple(
            Atom(number, player, value, 30 + PENNY * column, 30 + PENNY * row)
            for number, (player, value, column, row) in enumerate(atoms[: dice.randint(9, 10)], 1)
        ),
    )


def test_competing_capacity_agrees_with_brute_force():
    sheets = [crowded_square(seed) for seed in range(80)]
    for sheet in sheets:
        check_against_brute_force(sheet)
    assert sum(bool(judge_sheet(sheet).rival_scores) for sheet in sheets) >= 5


@pytest.mark.parametrize("seed", range(4))
def test_a_legal_game_leaves_a_legal_sheet_in_any_order_of_lines(seed):
    played = game(seed)
    sheet = finished(played)
    judgement = judge_sheet(sheet)
    assert not judgement.faults and not judgement.doubts
    # The sheet may credit a blocker to its owner, but never less than was played.
    assert sum(judgement.scores.values()) >= sum(played_scores(played).values())
    shuffled = random.Random(seed).sample(sheet.atoms, len(sheet.atoms))
    atoms = tuple(replace(atom, id=number) for number, atom in enumerate(shuffled, 1))
    assert judge_sheet(replace(sheet, atoms=atoms)).scores == judgement.scores


@pytest.mark.skipif(not SHARED, reason="the simulated sheets are not here")
def test_the_simulated_sheets_are_legal_and_score_as_they_were_played():
    for path in SHARED:
        answer = json.loads(path.read_text())
        atoms = tuple(
            Atom(number, atom["player"], atom["value"], *atom["mm"][:2], 2 * atom["mm"][2])
            for number, atom in enumerate(answer["atoms"], 1)
        )
        verdict = verdict_of(judge_sheet(Sheet(tuple(answer["scores"]), atoms, PAPERS[answer["paper"]])))
        assert (path.name, verdict.status, verdict.scores) == (path.name, "valid", answer["scores"])


@pytest.mark.parametrize(
    ("atoms", "code", "words"),
    [
        ("red: 2 at 100,100", "not-touching", "touches no other atom"),
        ("red: 2 at 72,50", "not-touching", "2.9 mm from the nearest, atom 1"),
        ("blue: 2 at 69,50", "wrong-owner", "only a 1 may hang"),
        ("red: 2 at 69,50\nred: 3 at 88,50", "over-capacity", "the smaller atom 2 (red 2)"),
        ("red: 4 at 69,50\nred: 2 at 31,50", "over-capacity", "carries atom 2 (red 4)"),
        ("blue: 1 at 69,50\nblue: 1 at 88,50", "on-blocker", "a blocker supports nothing"),
        ("blue: 5 at 9,9\nblue: 1 at 69,50\nred: 1 at 88,50", "on-blocker", "a blocker supports nothing"),
        ("blue: 1 at 69,50", "no-five", "blue has no 5; every player opens with a 5"),
        ("red: 2 at 66,50", "overlap", "by 3.1 mm"),
        ("red: 5 at 6.6,150", "off-paper", "paper (210 × 297 mm), to within 2.86 mm"),
        ("red: 2 at 66.15,50", "overlap", "by 2.90 mm; circles may touch, but not overlap by more than 2.86"),
        ("red: 5 at 100,291", "off-paper", "by 3.5 mm"),
        ("red: 5 at 100,100 size 24.8", "wrong-size", "is 24.80 mm across"),
        ("red: 5 at 100,100 size 13", "wrong-size", "13.3 mm to 24.8 mm"),
        ("red: 6 at 69,50", "bad-value", "1 to 5"),
        ("red: 0 at 69,50", "bad-value", "1 to 5"),
        ("red: -1 at 69,50", "bad-value", "1 to 5"),
        ("red: 5 on 1 at 69,50", "hanging-five", "never hangs"),
        ("red: 2 on 9 at 69,50", "no-such-atom", "atom 9"),
    ],
)
def test_each_foul_is_named_with_its_rule(audited, atoms, code, words):
    verdict = audited(f"red: 5 at 50,50\n{atoms}")
    last = 2 + atoms.count("\n")
    assert (verdict.status, fouls(verdict)) == ("invalid", {last: code})
    assert [(fault.code, fault.line) for fault in verdict.faults] == [(code, last + 3)]
    assert words in verdict.faults[0].message


@pytest.mark.parametrize(
    "atom", ["2 at 71.9075,50", "2 at 66.1925,50", "5 at 6.6675,150", "5 at 100,100 size 24.765"]
)
def test_a_measure_exactly_at_its_tolerance_is_legal(audited, atom):
    assert audited(f"red: 5 at 50,50\nred: {atom}").status == "valid"


def test_a_ring_of_atoms_cannot_support_itself(audited):
    verdict = audited("red: 3 at 50,50\nred: 3 at 69,50\nred: 3 at 59.5,66.5\nblue: 5 at 150,150")
    assert (len(fouls(verdict)), verdict.scores) == (3, {"red": 0, "blue": 5})


def test_the_fewest_atoms_are_fouls_even_if_they_are_worth_more(audited):
    verdict = audited("red: 5 at 80,50\nred: 4 at 99,50\nred: 2 at 61,50\nred: 1 at 42,50")
    assert (fouls(verdict), points(verdict)) == ({2: "over-capacity"}, [5, 0, 2, 1])


def test_atoms_behind_a_foul_are_cut_off_but_make_one_foul(audited):
    verdict = audited("red: 5 at 50,50\nred: 2 at 69,50\nred: 4 at 107,50\nred: 4 at 88,50\nred: 1 at 126,50")
    assert fouls(verdict) == {4: "over-capacity", 3: "cut-off", 5: "cut-off"}
    assert verdict.summary.startswith("The sheet has 1 foul and 2 atoms joined to no 5;")
    adrift = audited("red: 5 at 50,50\nred: 4 at 100,100\nred: 4 at 119,100")
    assert adrift.summary.startswith("The sheet has 2 atoms joined to no 5;")


def test_touching_fives_of_one_player_are_pointed_out(audited):
    assert audited("red: 5 at 50,50\nblue: 5 at 69,50").notes == ()
    verdict = audited("red: 5 at 50,50\nred: 5 at 69,50")
    assert (verdict.status, verdict.scores["red"]) == ("valid", 10)
    assert "a later 5 should touch nothing" in verdict.notes[0]


@pytest.mark.parametrize(
    ("atoms", "winners", "over"),
    [("", (), False), ("red: 5 at 50,50", ("red",), False), ("red: 5\nblue: 5\nred: 1 on 1", ("red",), True)],
)
def test_a_sheet_has_winners_once_something_is_drawn(audited, atoms, winners, over):
    verdict = audited(atoms)
    assert (verdict.winners, verdict.finished) == (winners, over)


def test_a_one_counts_for_its_owner_where_it_can(audited):
    atoms = "red: 5 at 50,50\nblue: 1 at 69,50\nblue: 5 at 88,50\nblue: 4 at 107,50"
    assert points(audited(atoms)) == [5, 1, 5, 4]
    crowded = audited(atoms.replace("blue: 4", "blue: 3") + "\nblue: 2 at 88,69")
    assert (crowded.status, points(crowded)) == ("valid", [5, 0, 5, 3, 2])
    assert crowded.details["atoms"][1]["blocker"]


# Red's 5 and blue's 5 each have room for a single 1, and green's blocker between them needs one of the two.
# Whoever loses that room has a blocker on the 5 above, in place of a 1 that scores.
CONTEST = """
    red: 5 at 80,100
    blue: 5 at 118,100
    red: 4 at 61,100
    blue: 4 at 137,100
    green: 1 at 99,100
    red: 1 at 80,81
    blue: 1 at 118,81
    green: 5 at 80,62
    black: 5 at 118,62
"""


@pytest.mark.parametrize(("extra", "winners"), [("", ("red", "blue")), ("red: 3 at 42,100", ("red",))])
def test_competing_capacity_is_reported(referee, tmp_path, extra, winners):
    path = tmp_path / "sheet.txt"
    path.write_text(f"game: molecule\nplayers: red, blue, green, black\norder: unknown{CONTEST}{extra}")
    (report,) = referee("molecule", "score", path, "--json").reports
    assert (report["status"], tuple(report["winners"])) == ("valid", winners)
    assert report["scores"]["red"] + report["scores"]["blue"] == 19 + 3 * bool(extra)
    assert report["winner_could_change"] == (not extra) == ("depends on who drew first" in report["summary"])
    assert "compete for the same capacity" in report["notes"][0]


def test_past_the_time_bound_only_the_drawing_is_judged(audited, monkeypatch):
    monkeypatch.setattr(support, "SECONDS", -1)
    verdict = audited("red: 5 at 50,50\nred: 4 at 150,50")
    assert (verdict.status, verdict.faults, verdict.scores["red"]) == ("unsure", (), 9)
    assert "did not finish" in verdict.notes[0]
    assert fouls(audited("red: 5 at 50,50\n" + "red: 4 at 50,50\n" * 20))[21] == "overlap"


@pytest.mark.parametrize(("seed", "players"), [(0, 1), (2, 2), (4, 2), (0, 4)])
def test_a_page_packed_as_a_honeycomb_is_audited(seed, players):
    assert verdict_of(judge_sheet(packed(seed, players))).status == "valid"
