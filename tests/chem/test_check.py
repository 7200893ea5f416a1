import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.chem import check_formula, load_reference


def check(text, reference="full"):
    return check_formula(text, load_reference(reference))


def suggested(finding):
    return [compound.formula for compound in finding.suggestions]


@pytest.mark.parametrize("text", ["NH3", "NH₃", "NHHH", "N H H H", "N-H-H-H", "NH3(g)"])
def test_ways_to_type_the_same_tiles(text):
    finding = check(text)
    assert (finding.status, finding.text, finding.read_as) == ("valid", "NH3", None)
    assert finding.compound.name == "ammonia"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("kbr", "KBr"),
        ("MGCL2", "MgCl2"),
        ("HCL", "HCl"),
        ("no2", "NO2"),
        ("co", "CO"),
        ("mg(oh)2", "Mg(OH)2"),
    ],
)
def test_the_one_listed_letter_case_is_used(text, reading):
    finding = check(text)
    assert (finding.status, finding.text, finding.read_as) == ("valid", reading, reading)


def test_a_correct_formula_is_never_reread():
    assert check("No").fault.code == "lone-tile"
    finding = check("CUSO4")
    assert (finding.status, finding.tiles[:2], suggested(finding)) == ("invalid", ("C", "U"), ["CuSO4"])


def test_two_listed_letter_cases_are_ambiguous():
    finding = check("cof2")
    assert (finding.status, finding.fault.code) == ("unreadable", "ambiguous")
    assert set(suggested(finding)) == {"COF2", "CoF2"}
    assert "COF2" in finding.fault.message and "CoF2" in finding.fault.message


def test_an_unlisted_reading_gives_tiles_only_when_it_is_the_only_one():
    assert (check("mgcl3").status, check("mgcl3").tiles) == ("invalid", ("Mg", "Cl", "Cl", "Cl"))
    assert (check("co7").status, check("co7").formula) == ("invalid", None)


@pytest.mark.parametrize(
    ("text", "meant", "hint"),
    [
        ("Na20", "Na2O", "digit 0"),
        ("S02", "SO2", "digit 0"),
        ("KCI", "KCl", "capital I"),
        ("KC1", "KCl", "looks like"),
        ("СО2", "CO2", "looks like"),
        ("MgOH2", "Mg(OH)2", "repeat a group"),
        ("CaNO32", "Ca(NO3)2", "repeat a group"),
        ("Fe(III)Cl3", "FeCl3", "Roman numeral"),
    ],
)
def test_a_slip_is_never_accepted_and_is_explained(text, meant, hint):
    finding = check(text)
    assert finding.status != "valid"
    assert suggested(finding)[0] == meant
    assert hint in finding.notes[0]


@pytest.mark.parametrize(
    ("text", "code", "lesson", "first"),
    [
        ("BrK", "wrong-order", "any_order", "KBr"),
        ("MgCl3", "not-listed", "1 × Mg^2+ (+2) with 3 × Cl- (-3) leaves -1", "MgCl2"),
        ("AlSO4", "not-listed", "leaves +1", None),
        ("K2Br2", "not-listed", "multiple of KBr", "KBr"),
        ("CuZn", "not-listed", "alloys", None),
        ("SO4", "not-listed", "sulfate ion", "SO3"),
        ("C2H8", "not-listed", "room for 6", "C2H6"),
        ("C2H5", "not-listed", "radical", "C2H6"),
        ("FeI3", "not-listed", "falls apart", "FeI2"),
        ("O", "lone-tile", "oxygen", "O2"),
    ],
)
def test_a_rejection_teaches(text, code, lesson, first):
    finding = check(text)
    assert (finding.status, finding.fault.code) == ("invalid", code)
    assert lesson in finding.notes[0]
    assert suggested(finding)[:1] == ([first] if first else [])


def test_a_formula_that_is_too_long_gets_only_that():
    finding = check("C12H22O11")
    assert (finding.fault.code, finding.notes, finding.suggestions) == ("too-long", (), ())


@pytest.mark.parametrize(
    ("text", "code", "meant"),
    [
        ("3NaCl", "coefficient", ["NaCl"]),
        ("2 co2", "coefficient", ["CO2"]),
        ("MgSO4·7H2O", "hydrate", ["MgSO4"]),
        ("CaSO4.1/2H2O", "hydrate", ["CaSO4"]),
        ("CoCl2*6H2O", "hydrate", ["CoCl2"]),
        ("NO3-", "ion", []),
        ("Ca²⁺", "ion", []),
        ("H2O+", "ion", []),
        ("Na+Cl", "unbalanced-charges", ["NaCl"]),
        ("Na^2+Cl-", "unbalanced-charges", ["NaCl"]),
        ("Na-Cl+", "wrong-charges", ["NaCl"]),
        ("Mg+O-", "wrong-charges", ["MgO"]),
    ],
)
def test_what_is_not_one_neutral_compound(text, code, meant):
    finding = check(text)
    assert (finding.status, finding.fault.code, suggested(finding)) == ("invalid", code, meant)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Na+Cl-", "NaCl"),
        ("na+cl-", "NaCl"),
        ("K+O2-", "KO2"),
        ("Ca2+Cl2-", "CaCl2"),
        ("Al₂³⁺O₃²⁻", "Al2O3"),
        ("Na+2SO42-", "Na2SO4"),
        ("CH3COO-Na+", "CH3COONa"),
    ],
)
def test_right_charges_are_accepted(text, formula):
    assert (check(text).status, check(text).text) == ("valid", formula)


def test_a_name_gets_its_formula():
    for name in ("Ammonia", "ethanoic acid", "iron(III) oxide"):
        assert check(name).fault.code == "not-a-formula"
    assert suggested(check("ethanoic acid")) == ["CH3COOH"]


def test_the_caret_ignores_letter_case():
    finding = check("mg(oh")
    assert (finding.status, finding.fault.code, finding.position) == ("unreadable", "bad-bracket", 2)


def test_isomers_are_named():
    assert "dimethyl ether" in check("C2H6O").notes[0]
    assert (check("CH3OCH3").compound.name, check("CH3OCH3").notes) == ("dimethyl ether", ())


def test_the_card_points_to_the_full_reference():
    assert "xenon difluoride" in check("XeF2", "card").notes[0]


pieces = [*"HOCNSIhocnsl0123456789()[]*+-^.· ₂²⁺⁻", "Na", "Cl", "H2O", "(aq)"]


@settings(max_examples=250)
@given(st.text(max_size=30) | st.lists(st.sampled_from(pieces), max_size=12).map("".join))
def test_any_text_gets_a_finding(text):
    finding = check(text)
    assert (finding.status == "valid") == (finding.compound is not None) == (finding.fault is None)
    assert finding.position is None or 0 <= finding.position <= len(text)


@pytest.mark.parametrize("text", ["co" * 100, "co" * 32, "H1+" * 60, "0" * 5000, "l1I0" * 7, "no" * 14 + "1"])
def test_text_with_countless_readings_is_refused(text):
    assert check(text).status in ("invalid", "unreadable")


@pytest.mark.parametrize(
    "typed",
    ["MgSO4+7H2O", "MgSO4 + 7 H2O", "MgSO4-7H2O", "MgSO4 7H2O", "MgSO4(H2O)7", "mgso4·7h2o(s)", "MgSO4+H2O"],
)
def test_a_hydrate_is_known_whatever_joins_its_water(typed):
    finding = check_formula(typed, load_reference())
    assert (finding.fault.code, [one.formula for one in finding.suggestions]) == ("hydrate", ["MgSO4"])


@pytest.mark.parametrize("typed", ["KBr(S)", "kbr (S)", "KBr[S]", "KBr(solid)", "KBr(aQ)", "KBr(1)"])
def test_a_mistyped_state_is_no_compound_to_add(typed):
    finding = check_formula(typed, load_reference())
    assert finding.fault.code != "not-listed" and [one.formula for one in finding.suggestions] == ["KBr"]


def test_a_plus_between_formulas_is_explained():
    assert "each formula by itself" in check_formula("SO3+H2O", load_reference()).notes[0]
    assert not check_formula("Na+Cl+", load_reference()).notes


@pytest.mark.parametrize(("typed", "reference"), [("ClK", "full"), ("XeF2", "card")])
def test_what_would_count_under_other_rules_is_plainly_refused(typed, reference):
    finding = check_formula(typed, load_reference(reference))
    assert " not " in finding.fault.message and " only " in finding.notes[-1]
