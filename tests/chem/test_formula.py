import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.chem import ELEMENTS, FormulaError, Ion, parse_formula, write_formula

lines = st.lists(st.sampled_from(list(ELEMENTS)), min_size=1, max_size=15).map(tuple)
common_lines = st.lists(st.sampled_from(["H", "O", "C", "N", "Al"]), min_size=1, max_size=15).map(tuple)


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("Ca(OH)2", "Ca O H O H"),
        ("(NH4)2S", "N H H H H N H H H H S"),
        ("K[Ag(CN)2]", "K Ag C N C N"),
        ("CH₃CO₂H", "C H H H C O O H"),
        ("Co", "Co"),
        ("CO", "C O"),
        ("H–O–H", "H O H"),
        ("O=C=O", "O C O"),
        ("Na, Cl", "Na Cl"),
        (" NaCl (aq) ", "Na Cl"),
        ("NaCl.", "Na Cl"),
        ("Fe(S)", "Fe S"),
        ("C4H10", "C C C C H H H H H H H H H H"),
    ],
)
def test_counts_and_brackets_expand_as_written(text, tiles):
    assert parse_formula(text) == (tuple(tiles.split()), frozenset(), ())


@pytest.mark.parametrize(("text", "blanks"), [("COO*", {2}), ("H*2O", {0, 1}), ("Ca(O*H)2", {1, 3})])
def test_a_star_marks_its_symbol_as_a_blank(text, blanks):
    assert parse_formula(text).blanks == blanks


@pytest.mark.parametrize(
    ("text", "ions"),
    [
        ("Na+Cl-", "Na+ Cl-"),
        ("Cl-Na+", "Cl- Na+"),
        ("Mg2+O2-", "Mg^2+ O^2-"),
        ("Mg++O--", "Mg^2+ O^2-"),
        ("Mg+2O-2", "Mg^2+ O^2-"),
        ("Mg(2+)O(2-)", "Mg^2+ O^2-"),
        ("Ca²⁺Cl⁻₂", "Ca^2+ Cl- Cl-"),
        ("Ca2+(OH-)2", "Ca^2+ OH- OH-"),
        ("NH4+NO3-", "NH4+ NO3-"),
        ("(Na+)2SO42-", "Na+ Na+ SO4^2-"),
        ("O2^-", "O2^-"),
        ("Al(OH)4^-", "Al(OH)4^-"),
    ],
)
def test_charges_as_people_type_them(text, ions):
    assert " ".join(map(str, parse_formula(text).ions)) == ions


@pytest.mark.parametrize(
    ("text", "code", "position"),
    [
        ("NaXx2", "unknown-element", 2),
        ("Ca(OH", "bad-bracket", 2),
        ("CaOH)2", "bad-bracket", 4),
        ("Ca(OH]2", "bad-bracket", 5),
        ("Ca()2", "bad-bracket", 2),
        ("H0", "bad-count", 1),
        ("H2 2O", "bad-count", 3),
        ("CO2*", "bad-blank", 3),
        ("+Na", "bad-charge", 0),
        ("H2O!", "bad-character", 3),
        ("H٢O", "bad-character", 1),
        (" ", "empty-formula", 0),
        ("H1000", "too-large", 1),
        ("(" * 9 + "H" + ")" * 9, "too-large", 8),
        ("((H999)999)999", "too-large", 7),
        ("H" * 201, "too-large", 200),
    ],
)
def test_an_error_points_at_its_spot(text, code, position):
    with pytest.raises(FormulaError) as caught:
        parse_formula(text)
    assert (caught.value.fault.code, caught.value.position) == (code, position)


@given(lines | common_lines)
def test_a_written_line_reads_back(tiles):
    assert parse_formula(write_formula(tiles)).tiles == tiles
    assert parse_formula(f"({write_formula(tiles)})").tiles == tiles


@given(common_lines, st.sampled_from([-4, -3, -2, -1, 1, 2, 3, 4]))
def test_a_written_ion_reads_back(tiles, charge):
    assert parse_formula(str(Ion(tiles, charge))).ions == (Ion(tiles, charge),)
