"""Why a formula is rejected. The chemistry is model-labelled."""

import pytest

from referee.chem import check_formula, load_reference
from referee.chem.teaching import reason


def check(text):
    return check_formula(text, load_reference())


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("HgCl", "come in pairs"),
        ("HgNO3", "written Hg2(NO3)2"),
        ("CuI2", "falls apart"),
        ("PbI4", "falls apart"),
        ("H3O", "hydronium ion"),
        ("NH2", "amide ion"),
        ("HS", "hydrosulfide ion"),
        ("PCl6", "hexachlorophosphate ion"),
        ("Na2", "is a metal"),
        ("NeO", "noble gas"),
        ("CH3", "radical"),
        ("C4H11", "room for 10"),
        ("Mg2O2", "multiple of MgO"),
        ("MgCl3", "leaves -1"),
    ],
)
def test_the_reason(text, why):
    assert why in check(text).notes[0]


@pytest.mark.parametrize("text", ["CsI5", "Cs3O", "Cr3O4", "Na3P7", "CaS4", "BaO4", "Ag2O3", "H2O3", "Ca2N"])
def test_no_reason_where_the_chart_cannot_tell(text):
    """These have other ions than the chart's, or none."""
    finding = check(text)
    assert (finding.status, finding.notes) == ("invalid", ())


def test_no_listed_compound_would_be_told_that_its_charges_are_wrong():
    """The reference is the test of the reasons: they must hold of real compounds that it lacks, too."""
    inorganic = {
        compound.spellings[0]: compound.tiles for compound in load_reference() if not compound.organic
    }
    told = {formula for formula, tiles in inorganic.items() if "do not balance" in (reason(tiles) or "")}
    assert told == set()


@pytest.mark.parametrize(
    "water",
    ["·2H2O", ".2H2O", " . 2 H2O", "*H2O", "*2H2O", " x 2 H2O", "·½H2O", ".0.5H2O", "·1/2H₂O", "·xH2O"],
)
def test_a_hydrate_however_it_is_typed(water):
    finding = check(f"CaSO4{water}")
    assert (finding.fault.code, finding.suggestions[0].formula) == ("hydrate", "CaSO4")


def test_the_nearest_formula_has_the_same_elements():
    assert check("CCl2").suggestions[0].formula == "CCl4"


@pytest.mark.parametrize("text", ["HNO", "N2H2"])
def test_a_short_lived_molecule_is_valid_and_says_so(text):
    finding = check(text)
    assert finding.status == "valid"
    assert "short-lived" in finding.notes[-1]
