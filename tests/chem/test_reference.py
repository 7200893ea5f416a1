import csv
from collections import Counter
from pathlib import Path

import pytest

from referee.app.scrabble.formulas import load_rules
from referee.chem import (
    ATOMIC_NUMBERS,
    EDITION,
    check_formula,
    load_reference,
    parse_compounds,
    parse_formula,
)
from referee.chem.compound import looks_organic, parse_list
from referee.chem.reference import INDEX, Index
from referee.chem.valence import chart_salts
from referee.core.verdict import Unreadable
from referee.core.yaml_file import parse_yaml
from scripts.build_index import SOURCE, derive_index, listed_compounds

HERE = Path(__file__).parent
SHARED = HERE.parents[2] / "shared" / "scrabble" / "formulas.tsv"


def tiles(text):
    return parse_formula(text).tiles


def find(text, reference="full"):
    return load_reference(reference).find(tiles(text))


def formulas(name):
    lines = (HERE / name).read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def added(text):
    return parse_compounds(parse_yaml(text, "house.yaml").items("compounds"))


def test_real_compounds_are_listed():
    assert [formula for formula in formulas("real.txt") if not find(formula)] == []


def test_bogus_formulas_are_not():
    assert [formula for formula in formulas("bogus.txt") if find(formula)] == []


@pytest.mark.skipif(not SHARED.exists(), reason="needs the shared formulas")
def test_the_shared_formulas():
    with SHARED.open(encoding="utf-8") as file:
        for _, typed, statuses, expected in list(csv.reader(file, delimiter="\t"))[1:]:
            finding = check_formula(typed, load_reference())
            assert finding.status in statuses.split("|"), typed
            shown = [finding.compound] if finding.compound else finding.suggestions
            assert not expected or expected in [compound.formula for compound in shown], typed


def test_sizes():
    assert len({compound.spellings for compound in load_reference("card")}) >= 150
    assert len({tuple(sorted(line)) for line in load_reference().lines()}) >= 3000


def test_every_entry_is_sound():
    for compound in load_reference():
        assert tiles(compound.formula) == compound.tiles
        assert compound.formula in compound.spellings
        assert compound.name and compound.source
        assert 2 <= len(compound.tiles) <= 15
        assert "C" in compound.tiles or not compound.organic
        if compound.ions:
            assert Counter(s for ion in compound.ions for s in ion.tiles) == Counter(compound.tiles)
            assert sum(ion.charge for ion in compound.ions) == 0


def test_the_only_radicals_are_the_stable_ones():
    """A molecule of light elements with an odd number of electrons is a radical."""
    light = {symbol for symbol, number in ATOMIC_NUMBERS.items() if number <= 20} | {"Br", "I"}
    odd = {
        compound.formula
        for compound in load_reference()
        if light.issuperset(compound.tiles)
        and compound.formula not in ("AlB2", "AlB12", "CaP", "NaSi", "KSi", "KC8", "LiC6")  # no molecules
        and sum(map(ATOMIC_NUMBERS.get, compound.tiles)) % 2
    }
    salts = {"NaO2", "KO2", "NaO3", "KO3", "O2BF4", "Na2NO(SO3)2", "K2NO(SO3)2"}
    assert odd == {"NO", "NO2", "ClO2", "BrO2", *salts}


@pytest.mark.parametrize(
    "formula", ["H2O", "O2", "CO2", "NH3", "CO(NH2)2", "CH4N2O", "C2H5NO2", "NH2CH2COOH"]
)
def test_biological(formula):
    assert find(formula).biological


def test_the_compound_that_is_named_is_the_one_that_is_biological():
    listed = parse_list(SOURCE.read_text(encoding="utf-8"), "source")
    entries = (compound for entry in listed for compound in listed_compounds(entry)[0])
    names = {compound.name for compound in entries if compound.biological}
    assert [c.name for c in load_reference() if c.biological and c.name not in names] == []


def test_a_listed_salt_of_the_chart_has_ions_unless_it_is_a_molecule():
    bare = {salt.formula for salt in chart_salts() if (listed := find(salt.formula)) and not listed.ions}
    assert bare == {"BiH3", "SnH4", "PbH4", "SnCl4", "SnBr4", "SnI4", "PbCl4", "FeN", "Ni3P2"}


def test_marks_follow_the_spelling():
    assert not find("CH3CH2NO2").biological
    assert not find("NaCl").biological
    assert not find("NH4OCN").organic


@pytest.mark.parametrize(
    ("formula", "organic"),
    [
        *((f, True) for f in ["CH4", "CCl4", "CO(NH2)2", "CH3COONa", "Na2C2O4", "CH3MgBr", "HCN"]),
        *((f, False) for f in ["CO", "CO2", "CS2", "H2CO3", "NaHCO3", "KCN", "NH4CN", "KSCN", "CaC2", "SiC"]),
        *((f, False) for f in ["Ni(CO)4", "H2O"]),
    ],
)
def test_organic(formula, organic):
    assert find(formula).organic == looks_organic(tiles(formula)) == organic


@pytest.mark.parametrize(
    ("formula", "places"),
    [
        ("NaCl", {0, 1}),
        ("Na2SO4", {0, 1}),
        ("NH4Cl", {5}),
        ("FeOOH", {0, 1}),
        ("Na2O2", {0, 1}),
        ("H2O", set()),
    ],
)
def test_one_atom_ions(formula, places):
    assert find(formula).ion_tiles == places


def test_each_reference_holds_the_one_before():
    card, full, valence = (set(load_reference(name).lines()) for name in ("card", "full", "valence"))
    assert card < full < valence
    assert find("Fe2(CO3)3", "valence").name == "iron(III) carbonate"
    assert find("NaCl", "valence").card
    assert not find("NaCl2", "valence") and not find("Na2Cl2", "valence")


def test_any_order():
    reference = load_reference().extended(any_order=True)
    compound = reference.find(tiles("O4SNa2"))
    assert (compound.formula, compound.ion_tiles) == ("Na2SO4", {5, 6})
    assert reference.find(tiles("ClNa2")) is None
    assert find("O4SNa2") is None


def test_a_group_adds_compounds():
    text = "[NO, xef2, {formula: NaK, name: a liquid alloy}, {formula: KAt, ions: [K+, At-]}, C9H2, C60]"
    reference = load_reference("card").extended(added(text))
    assert reference.find(tiles("NO")).biological
    assert reference.find(tiles("XeF2")).name == "xenon difluoride"
    assert reference.find(tiles("NaK")).name == "a liquid alloy"
    assert reference.find(tiles("KAt")).ion_tiles == {0, 1}
    assert reference.find(tiles("C9H2")).organic
    assert len(reference) == len(load_reference("card")) + 4
    assert find("NaK", "card") is None


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("Xx2", "bad-formula"),
        ("cocl2", "bad-formula"),
        ("Na+", "bad-formula"),
        ("{name: salt}", "bad-value"),
        ("[Ag(NH3)2]", "bad-value"),
        ("{formula: NaCl, colour: white}", "unknown-key"),
        ("{formula: NaCl, also: [NaCl2]}", "bad-formula"),
        ("{formula: NaCl, ions: [Na+, Cl+]}", "bad-ions"),
        ("{formula: NaCl, ions: [Na+, Br-]}", "bad-ions"),
        ("{formula: NaCl, organic: maybe}", "bad-value"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_line(entry, code):
    with pytest.raises(Unreadable) as caught:
        added(f"- H2O\n- {entry}\n")
    assert (caught.value.source, caught.value.fault.line, caught.value.fault.code) == ("house.yaml", 2, code)


@pytest.mark.parametrize(
    "text",
    [
        "compounds:\n  - H2O\n  - NO\n",
        "- H2O\n- NO\n",
        "Our card\n\n- H2O\n- NO\n",
        "H2O\nNO  # a radical\n",
        "H2O, NO\n",
    ],
)
def test_a_file_is_the_whole_reference(tmp_path, text):
    (tmp_path / "own.yaml").write_text(text)
    reference = load_rules(reference=str(tmp_path / "own.yaml")).reference
    assert [compound.name for compound in reference] == ["water", "nitric oxide"]


def test_an_unknown_reference_names_the_choices():
    with pytest.raises(Unreadable, match="card, full, valence or a file"):
        load_rules(reference="ful")


def test_the_index_is_up_to_date():
    is_current = INDEX.read_text("utf-8") == derive_index()
    assert is_current, "run python -m scripts.build_index"


def test_a_search_of_the_index_finds_every_row_and_no_other():
    full = load_reference()
    assert [compound.tiles for compound in full] == full.lines()
    assert len(full) == INDEX.read_text("utf-8").count("\nspelling ")
    for elements in ({"H"}, {"C", "H"}, {"C", "Ca"}, {"Zr", "O"}, {"He"}):
        assert full.made_of(elements) == [line for line in full.lines() if set(line) == elements]


def test_windows_line_ends_do_not_change_the_index():
    index = Index(INDEX.read_bytes().replace(b"\n", b"\r\n"), EDITION)
    assert index.compounds("bonds", tiles("H2O2")) == load_reference().molecules(tiles("H2O2"))
    assert index.formulas("everyday chalk") == ["CaCO3"]
