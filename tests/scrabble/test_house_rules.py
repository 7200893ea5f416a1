import os
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from referee import api
from referee.app.scrabble.formulas import load_rules
from referee.core.verdict import Unreadable
from referee.scrabble.house import KEYS, parse_house
from referee.scrabble.house_edit import with_compound


@pytest.mark.parametrize(
    ("house", "lines", "expected"),
    [
        ("", ["Ada: 8G H2O"], [6]),
        ("full_reaction: 50", ["Ada: 8E H2SO4"], [66]),
        ("any_order: true", ["Ada: 8G ClNa"], [8]),
        ("cross_formulas_score: false", ["Ada: 8G H2O", "Ben: J8 O2"], [6, 2]),
        ("compounds: [NaCl2]", ["Ada: 8G NaCl2"], [12]),
        ("compounds:\n- NaCl3, NaCl2", ["Ada: 8G NaCl2"], [12]),
        ("compounds:\n- Na,Cl2", ["Ada: 8G NaCl2"], [12]),
        (
            "tiles: {No: {count: 9, points: 10}, H: {count: 9, points: 1}}\ncompounds: [NoH]",
            ["Ada: 8G NoH"],
            [22],
        ),
    ],
)
def test_house_rules_change_the_game(scores, house, lines, expected):
    assert scores(*lines, house=house) == expected


def test_a_cross_formula_that_does_not_score_must_still_be_valid(refusal):
    house = "cross_formulas_score: false"
    assert refusal("Ada: 8G H2O", "Ben: J8 NaCl", house=house) == ("invalid", ("not-listed", 6))


def test_a_group_replaces_the_biology_list_for_every_spelling(scores):
    settings = {"house": "biology: [CH3OH]", "mode": "biology"}
    assert scores("Ada: 8E CH4O", **settings) == [12 + 5]
    assert scores("Ada: 8G H2O", **settings) == [6]


def test_a_reference_of_the_groups_own(refusal, tmp_path):
    (tmp_path / "ours.yaml").write_text("- NaCl\n")
    assert refusal("Ada: 8G NaCl", "Ben: H7 HCl", house="reference: ours.yaml") == (
        "invalid",
        ("not-listed", 6),
    )


@pytest.mark.parametrize(
    ("house", "words"),
    [
        ("\nbingo: 50", 'house.yaml:2: "bingo"'),
        ("tiles: {Xx: {count: 1, points: 1}}", '"Xx"'),
        ("tiles: {H: {count: 20}}", "both numbers"),
        ("tiles: {H: {count: -1, points: 1}}", "whole number"),
        ("tiles: {H: {count: 20, points: 1}, h: {count: 2, points: 1}}", "twice"),
        ("tiles: {blank: {count: 20, points: 1}}", "blank scores nothing"),
        ("tiles:", "no tiles"),
        ("any_order: perhaps", "true or false"),
        ("premiums: [...]", "15 marks"),
        ("biology: [NaCl2]", "not in the reference"),
        ("reference: everything", "not a reference"),
    ],
)
def test_a_fault_in_house_rules_names_that_file_and_the_records_line(judge, house, words):
    verdict = judge("Ada: 8G H2O", house=house)
    assert (verdict.status, verdict.faults[0].line) == ("unreadable", 4)
    assert words in verdict.faults[0].message


def test_a_changed_file_is_read_again(tmp_path):
    path = tmp_path / "house.yaml"
    for age, bonus in enumerate((20, 30)):
        path.write_text(f"full_reaction: {bonus}")
        os.utime(path, (age, age))
        assert load_rules(rules=path).full_reaction == bonus


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a remark",
        "full_reaction: 20  # ours\n",
        "compounds:  # none yet\nany_order: true\n",
        "compounds: []  # none yet\n",
        "compounds: [NO, N2O]  # gases [two]\n",
        "compounds: [\n  NO,  # a gas\n]\n",
        "compounds:\n- NO  # a gas\n\n# the bonus\nfull_reaction: 20\n",
        "compounds:\n    - formula: NO\n      # why\n      name: a gas\nany_order: true",
        "  any_order: true  # indented\n",
        "{any_order: true}  # in braces\n",
    ],
)
def test_adding_keeps_every_comment_and_every_rule(text):
    edited = with_compound(text, "house.yaml", {"formula": "HArF", "name": "rare, #1: cold"})
    before, after = (yaml.load(version, yaml.BaseLoader) or {} for version in (text, edited))
    assert after.pop("compounds") == [
        *before.pop("compounds", ""),
        {"formula": "HArF", "name": "rare, #1: cold"},
    ]
    assert after == before
    assert all(line[line.index("#") :] in edited for line in text.splitlines() if "#" in line)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Club rules\n\nany_order:   yes // ours\n", "compounds:\n  - NaCl2\n"),
        ("tiles: { H: { count: 30, points: 1 } }\nCompounds:\n\t- NO\n", "\t- NaCl2\n"),
        ("---\ncompounds:\n• NO\n", "- NaCl2\n"),
        ("compounds: &ours\n  -   formula: NO\n      name: >\n        a gas\n", "  - NaCl2\n"),
    ],
)
def test_adding_changes_no_byte_that_was_there(scrabble, before, after):
    Path("house.yaml").write_text(before, "utf-16", newline="\r\n")
    old = Path("house.yaml").read_bytes()
    assert scrabble("add", "NaCl2").exit_code == 0
    assert Path("house.yaml").read_bytes() == old + after.replace("\n", "\r\n").encode("utf-16")[2:]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "compounds:\n- CO\n\n# bonus\nany_order: no\n",
            "compounds:\n- CO\n- 'NO'\n\n# bonus\nany_order: no\n",
        ),
        ('compounds:["K3[Fe(CN)6]"] // [1]\n', "compounds:[\"K3[Fe(CN)6]\", 'NO'] // [1]\n"),
        ("compounds: []", "compounds: ['NO']\n"),
    ],
)
def test_the_entry_goes_at_the_end_of_the_list_and_reads_as_text_anywhere(before, after):
    assert with_compound(before, "house.yaml", {"formula": "NO"}) == after


@pytest.mark.parametrize("name", ["“odd” salt", "it's: [1], {2}", "true", "соль\nдва", "a\\b " * 40])
def test_any_name_reads_back(scrabble, name):
    scrabble("add", "NaCl2", "--name", name, "--ions", "Na+, Cl2^-", "--inorganic")
    (report,) = scrabble("check", "NaCl2", "--rules", "house.yaml", "--json").reports
    assert report["name"] == " ".join(name.replace("“", '"').replace("”", '"').split())


def test_the_command_line_adds_its_own_advice(scrabble):
    scrabble("new", "game.txt", "--players", "Ada,Ben", "--mode", "challenge")
    scrabble("play", "game.txt", "8G NaCl2")
    assert scrabble("play", "game.txt", "challenge").stdout.count("add NaCl2 --game game.txt\n") == 1
    assert scrabble("check", "Na(OH)2").stdout.endswith('referee scrabble add "Na(OH)2"\n')
    assert "--rack" in scrabble("hint", "game.txt", "--json").reports[0]["summary"]
    assert api.check_formula("NaCl2").notes[-1].endswith("add NaCl2 to the house rules.")


def test_add_makes_a_formula_playable_once(scrabble):
    assert scrabble("add", "NaCl3", "--name", "sodium trichloride").exit_code == 0
    assert (
        scrabble("check", "NaCl3", "--rules", "house.yaml", "--json").reports[0]["name"]
        == "sodium trichloride"
    )
    text = Path("house.yaml").read_text()
    assert "already" in scrabble("add", "NaCl3").stdout
    assert Path("house.yaml").read_text() == text


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["Xx2"], 2), (["Na+"], 1), (["C6H12O6"], 1), (["H"], 1), (["NaCl2", "--ions", "K+"], 2)],
)
def test_add_refuses_what_cannot_be_played(scrabble, arguments, status):
    assert scrabble("add", *arguments).exit_code == status
    assert not Path("house.yaml").exists()


@given(
    st.lists(
        st.sampled_from([*KEYS, *":{}[],-\n ", "H", "count", "points", "1", "true"]) | st.text(max_size=3)
    )
)
def test_any_text_is_house_rules_or_unreadable(pieces):
    try:
        house = parse_house(" ".join(pieces), "house.yaml")
    except Unreadable as error:
        assert error.source == "house.yaml"
    else:
        assert set(house.fields) <= set(KEYS)
