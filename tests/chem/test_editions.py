import zlib

import pytest

from referee.chem import EDITION, load_reference, parse_compounds, parse_formula, parse_reference
from referee.chem.reference import Index
from referee.core.yaml_file import parse_yaml
from scripts.build_index import derive_index

# The spellings of each release with their marks: how many, and a checksum that was taken from that release.
RELEASED = {1: (8303, 0xA72EA547), 2: (12065, 0xCCB748BC)}


def find(reference, text):
    return reference.find(parse_formula(text).tiles)


def house(text):
    return parse_compounds(parse_yaml(text).items("compounds"))


@pytest.mark.parametrize("edition", RELEASED)
def test_a_released_edition_never_changes(edition):
    marks = sorted((c.tiles, c.card, c.organic, c.biological) for c in load_reference("full", edition))
    assert (len(marks), zlib.crc32(repr(marks).encode())) == RELEASED[edition]


@pytest.mark.parametrize(
    ("name", "formula", "edition"),
    [
        ("full", "H2O", 1),
        ("full", "ReO3Cl", 2),  # a new compound
        ("full", "H3AlO3", 2),  # a new spelling of an old one
        ("full", "BrOH", 2),  # a structural formula
        ("card", "H2ZnO2", 2),
        ("card", "Cl2CO", 1),
        ("valence", "ReO3Cl", 2),
        ("valence", "CuI2", 1),
    ],
)
def test_a_spelling_counts_from_the_edition_that_brought_it(name, formula, edition):
    today = load_reference(name)
    assert find(today, formula).edition == edition
    assert bool(find(today.as_of(1), formula)) == (edition == 1)
    assert today.as_of(1).as_of(EDITION) is today


def test_a_salt_that_only_the_chart_balanced_keeps_the_charts_ions():
    valence = load_reference("valence")
    assert (find(valence.as_of(1), "FeN").ion_tiles, find(valence, "FeN").ion_tiles) == ({0, 1}, set())


def test_a_groups_compound_has_the_marks_that_the_edition_knew():
    for today in (load_reference("card").extended(house("[NaCNS]")), parse_reference("- NaCNS", "own.yaml")):
        assert (find(today.as_of(1), "NaCNS").ion_tiles, find(today, "NaCNS").ion_tiles) == (set(), {0})
        assert today.as_of(1).name == today.name and not find(today.as_of(1), "XeF2")


def test_any_order_holds_in_every_edition():
    first = load_reference().extended(any_order=True).as_of(1)
    assert find(first, "ClNa") and not find(first, "ClO3Re")


def test_an_accepted_compound_counts_in_that_reference_alone():
    card = load_reference("card")
    table = card.accepting("KCl3", "potassium trichloride").accepting("XeF6")
    assert (find(table, "KCl3").name, find(table, "XeF6").name) == (
        "potassium trichloride",
        "xenon hexafluoride",
    )
    assert find(table, "XeF6").card and find(table.as_of(1), "KCl3")
    assert not find(card, "KCl3")


def test_later_house_rules_do_not_change_what_a_table_accepted():
    rules = load_reference().extended(house("[{formula: KCl3, ions: [K+, Cl3^-]}]"))
    assert find(rules, "KCl3").ions and not find(rules.accepting("KCl3"), "KCl3").ions


def test_an_entry_gives_the_editions_of_its_spellings_and_bonds(tmp_path):
    (source := tmp_path / "compounds.yaml").write_text(
        "- {formula: H2O2, also: [HOOH], bonds: HO-OH, edition: 2, later: {HOOH: 3, bonds: 4}}"
    )
    indexes = [Index(derive_index(source).encode(), edition) for edition in (1, 2, 3, 4)]
    assert [(len(index.lines("spelling")), len(index.lines("bonds"))) for index in indexes] == [
        (0, 0),
        (1, 0),
        (2, 0),
        (2, 1),
    ]
