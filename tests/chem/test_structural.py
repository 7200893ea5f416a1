"""Structural formulas. The expected names are model-labelled."""

import random
import re

import pytest

from referee.chem import check_formula, load_reference, parse_formula
from referee.chem.formula import is_tally
from referee.chem.structural import parse_bonds, structural_spellings
from referee.chem.valence import chart_salts


def check(text, reference="full"):
    return check_formula(text, load_reference(reference))


def is_molecular(text):
    """C5H9Cl shows no structure."""
    return re.match("C[3-9]", text) and is_tally(parse_formula(text).tiles)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("CH3CH2OCOCH3", "ethyl acetate"),
        ("CH3OCOCH3", "methyl acetate"),
        ("CH3OOCCH2CH3", "methyl propanoate"),
        ("HOOCCH2CH2CH3", "butanoic acid"),
        ("HOCH3", "methanol"),
        ("H3CH2COH", "ethanol"),
        ("HOCH(CH3)2", "2-propanol"),
        ("HOC6H5", "phenol"),
        ("O=C=O", "carbon dioxide"),
        ("N≡CH", "hydrogen cyanide"),
        ("Cl2SO", "thionyl chloride"),
        ("H2NCl", "chloramine"),
        ("BrOH", "hypobromous acid"),
        ("O2NOH", "nitric acid"),
        ("Cl3PO", "phosphoryl chloride"),
    ],
)
def test_a_formula_along_the_bonds_is_valid_under_its_own_name(text, name):
    assert name in check(text).compound.name.split(" / ")


def test_every_molecule_is_named_by_its_structural_formulas():
    reference, chance = load_reference(), random.Random(0)
    molecules = [one for atoms in reference.molecular_formulas() for one in reference.molecules(atoms)]
    assert len(molecules) > 4000
    for molecule in molecules:
        spellings = [text for text in structural_spellings(molecule.bonds).values() if not is_molecular(text)]
        for text in chance.sample(spellings, min(2, len(spellings))):
            finding = check(text)
            assert molecule.name == finding.compound.name or molecule.name in finding.notes[0], text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("(CH2)4S", "tetrahydrothiophene"),
        ("(CH2CO)2O", "succinic anhydride"),
        ("C2H3O2Na", "sodium acetate"),
        ("Hg(O2CCH3)2", "mercury(II) acetate"),
        ("NaOOCCH2COONa", "sodium malonate"),
        ("HC2H2BrO2", "bromoacetic acid"),
        ("C2H5ON", "acetamide"),
        ("CH3CHClCH(OH)CH3", "3-chlorobutan-2-ol"),
    ],
)
def test_rings_salts_and_acids_as_books_write_them(text, name):
    assert check(text).compound.name == name


def test_a_salt_that_is_not_listed_is_never_a_wrong_order_of_another():
    """NH4ClO has the atoms of NH3OHCl."""
    unlisted = [salt for salt in chart_salts() if not load_reference().find(salt.tiles)]
    rearranged = [salt.formula for salt in unlisted if load_reference().rearranged(salt.tiles)]
    assert "NH4ClO" in rearranged
    assert {check(formula).fault.code for formula in rearranged} == {"not-listed"}


@pytest.mark.parametrize("text", ["O2C", "Cl4C", "HOH", "OH2", "ClH", "OHCH3", "CH2CH3OH", "HONa", "ClCaCl"])
def test_other_orders_stay_invalid(text):
    assert check(text).status == "invalid"


@pytest.mark.parametrize(("text", "other"), [("CH2(OH)2", "CH3OOH"), ("ONOOH", "HNO3"), ("HNC", "HCN")])
def test_nobody_is_told_to_write_another_compound(text, other):
    finding = check(text)
    assert (finding.fault.message, finding.suggestions) == (f"{text} is not in the reference", ())
    assert f"these tiles also make {other}" in finding.notes[0]


@pytest.mark.parametrize(("text", "right"), [("HOH", "H2O"), ("OHNa", "NaOH"), ("H2O4S", "H2SO4")])
def test_a_wrong_order_of_the_same_compound_gets_the_right_one(text, right):
    assert check(text).fault.message.endswith(f"write {right}")


def test_the_card_has_the_structural_formulas_of_its_own_molecules():
    assert (check("HOCH3", "card").status, check("ClCH2CH2CH2Br", "card").status) == ("valid", "invalid")


def test_marks_go_with_the_molecule():
    assert check("HOOCCH2NH2").compound.biological
    assert not check("O2NCH2CH3").compound.biological


def test_bonds_give_their_atoms():
    assert parse_bonds("CH3-C(O)-OH").atoms() == tuple(sorted(parse_formula("C2H4O2").tiles))


@pytest.mark.parametrize("text", ["", "CH3-", "C(O", "C)O", "ch3"])
def test_bad_bonds_are_refused(text):
    with pytest.raises(ValueError, match="does not give bonds"):
        parse_bonds(text)
