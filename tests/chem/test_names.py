import pytest

from referee.chem import check_formula, load_reference, parse_formula
from scripts.build_index import common_names


def check(text, reference="full"):
    return check_formula(text, load_reference(reference))


@pytest.mark.parametrize(
    ("name", "formulas"),
    [
        ("table salt", ["NaCl"]),
        ("Baking Soda", ["NaHCO3"]),
        ("chalk", ["CaCO3"]),
        ("hydrochloric acid", ["HCl"]),
        ("sulphuric acid", ["H2SO4"]),
        ("aluminum oxide", ["Al2O3"]),
        ("ferric chloride", ["FeCl3"]),
        ("sodium bicarbonate", ["NaHCO3"]),
        ("potassium manganate(VII)", ["KMnO4"]),
        ("iron (II) sulphate", ["FeSO4"]),
        ("manganese dioxide", ["MnO2"]),
        ("propan-2-ol", ["CH3CH(OH)CH3"]),
        ("copper oxide", ["Cu2O", "CuO"]),
    ],
)
def test_a_name_gets_its_formula(name, formulas):
    finding = check(name)
    assert (finding.status, finding.fault.code) == ("unreadable", "not-a-formula")
    assert sorted(compound.formula for compound in finding.suggestions) == formulas


@pytest.mark.parametrize(("name", "why"), [("glucose", "24 tiles"), ("iron", "lone tile")])
def test_a_name_of_what_cannot_be_played_says_why(name, why):
    assert why in check(name).notes[0]


def test_every_everyday_name_that_fits_the_board_leads_to_a_listed_compound():
    lines = {formula: parse_formula(formula).tiles for _, formula in common_names()}
    assert [
        f for f, tiles in lines.items() if 2 <= len(tiles) <= 15 and not load_reference().find(tiles)
    ] == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("NaCNO", "sodium fulminate"),
        ("NaOCN", "sodium cyanate"),
        ("GaAs", "gallium arsenide"),
        ("RuS2", "ruthenium disulfide"),
        ("n-C4H10", "butane"),
        ("t-C4H9OH", "tert-butanol"),
        ("p-C6H4Cl2", "1,4-dichlorobenzene"),
    ],
)
def test_the_name_is_that_of_the_compound(text, name):
    assert name in check(text).compound.name.split(" / ")
