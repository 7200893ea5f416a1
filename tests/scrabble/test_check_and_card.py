import csv
import subprocess
import sys
from pathlib import Path

import pytest

from referee import api

FORMULAS = Path(__file__).parents[3] / "shared/scrabble/formulas.tsv"


def test_the_verdict_comes_first_and_then_the_arithmetic(scrabble):
    result = scrabble("check", "H2O")
    assert result.stdout.splitlines()[:2] == ["H2O (water) is valid, for 3 points.", "H 1 + H 1 + O 1 = 3"]
    assert result.exit_code == 0


def test_each_formula_gets_one_object_in_order(scrabble):
    result = scrabble("check", "nacl", "H20", "Xx2", "--json")
    rows = [
        [r[key] for key in ("status", "formula", "name", "points", "suggestions")] for r in result.reports
    ]
    assert rows == [
        ["valid", "NaCl", "sodium chloride", 4, []],
        ["invalid", "H20", None, 0, ["H2O"]],
        ["unreadable", "Xx2", None, 0, []],
    ]
    assert (result.reports[0]["tiles"], result.exit_code) == (["Na", "Cl"], 2)


@pytest.mark.parametrize(
    ("formula", "modes", "points"),
    [
        ("NaCl", ["ion"], 8),
        ("Na2SO4", ["ion"], 14),
        ("H2O", ["biology"], 8),
        ("XeF2", [], 6),
        ("H2O*", [], 2),
    ],
)
def test_points(formula, modes, points):
    assert api.check_formula(formula, modes=modes).details["points"] == points


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["NaCl2"], 1, ["not in the reference", "charges", "NaCl (sodium chloride)", "scrabble add NaCl2"]),
        (["nacl"], 0, ["Read as NaCl"]),
        (["Ca(OH"], 2, ["  Ca(OH\n    ^\n"]),
        (["Fe2O3"], 0, ["takes 1 blank"]),
        (["CO2", "--mode", "organic"], 1, ["carbon oxides"]),
        (["CuO", "--mode", "junior"], 1, ["Cu is not among the first 20"]),
    ],
)
def test_an_answer_teaches(scrabble, arguments, status, words):
    result = scrabble("check", *arguments)
    assert result.exit_code == status
    assert [word for word in words if word not in result.stdout] == []


def test_suggestions_obey_the_modes():
    assert api.check_formula("NaCl2", modes=["organic"]).details["suggestions"] == []


def test_bad_rules_still_give_an_object_for_each_formula(scrabble):
    result = scrabble("check", "H2O", "O2", "--rules", "missing.yaml", "--json")
    assert [(r["status"], r["formula"], r["tiles"]) for r in result.reports] == [
        ("unreadable", "H2O", []),
        ("unreadable", "O2", []),
    ]


def test_check_imports_neither_yaml_nor_the_game():
    script = (
        "import atexit, sys, referee.__main__ as m; atexit.register(lambda: print(*sys.modules)); m.main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "scrabble", "check", "H2O"], capture_output=True, text=True
    )
    assert "referee.scrabble.check" in done.stdout.split()
    assert not {"yaml", "jinja2", "numpy", "referee.scrabble.game"} & set(done.stdout.split())


@pytest.mark.skipif(not FORMULAS.exists(), reason="the labelled formulas are not part of the project")
def test_the_labelled_formulas():
    rows = list(csv.DictReader(FORMULAS.read_text("utf-8").splitlines(), delimiter="\t"))
    missed = []
    for row in rows:
        verdict = api.check_formula(row["typed"])
        offered = (
            [verdict.details["formula"]] if verdict.status == "valid" else verdict.details["suggestions"]
        )
        if verdict.status not in row["status"].split("|") or row["read_or_suggested"] not in [
            "",
            None,
            *offered,
        ]:
            missed.append(row)
    assert [row for row in missed if row["kind"] != "real"] == []
    assert len(missed) <= 0.02 * sum(row["kind"] == "real" for row in rows)


def test_the_card_follows_the_modes(scrabble):
    whole, junior = scrabble("card").stdout, scrabble("card", "--mode", "junior").stdout
    assert all(words in whole for words in ("sulfuric acid", "water", "H ×32", "Pb ×1", "120 tiles"))
    assert [words in junior for words in ("water", "113 tiles", "sulfuric acid", "Pb")] == [
        True,
        True,
        False,
        False,
    ]


def test_the_page_keeps_names_as_text_and_overwrites_nothing(scrabble):
    Path("house.yaml").write_text("compounds: [{formula: NaCl2, name: <script>}]")
    assert scrabble("card", "--page", "card.html", "--rules", "house.yaml").exit_code == 0
    assert scrabble("card", "--page", "card.html").exit_code == 2
    page = Path("card.html").read_text("utf-8")
    assert "H<sub>2</sub>O" in page and "&lt;script&gt;" in page and "<script>" not in page


@pytest.mark.parametrize(
    ("typed", "status"),
    [("H2, O2", "unreadable"), ("H2O CO2", "unreadable"), ("H2 O2", "valid"), ("H,H,O", "valid")],
)
def test_a_list_of_formulas_is_not_run_together(scrabble, typed, status):
    assert scrabble("check", typed, "--json").reports[0]["status"] == status


def test_tiles_without_quotes_and_an_unlisted_name_get_advice(scrabble):
    assert '"H H O"' in scrabble("check", "H", "H", "O").stderr
    assert "type the compound's formula" in scrabble("check", "penicillin").stdout
