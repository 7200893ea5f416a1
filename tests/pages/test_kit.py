"""What the kits say. How they print is in test_printing.py."""

import csv
import html
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

from referee import api
from referee.app.molecule.kit import EXAMPLE


@pytest.fixture
def kit(referee, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def page(*arguments):
        assert referee("kit", *arguments, "--page", "kit.html", "--force").exit_code == 0
        return Path("kit.html").read_text("utf-8")

    return page


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def typed_in(page):
    """The lines of each `<code>`."""
    return [list(map(words, code.split("<br>"))) for code in re.findall("<code>(.*?)</code>", page, re.S)]


@pytest.mark.parametrize("separator", ",;\t")
def test_validate_reads_the_scorepad_as_it_is_printed(referee, kit, separator):
    Path("house.yaml").write_text("full_reaction: 20")
    pad = kit("scrabble", "--mode", "ion", "--rules", "house.yaml").partition('class="scorepad"')[2]
    above, table = pad.split("<table>")[:2]
    blanks = {"players:": "Ada, Ben", "date:": "3 May"}
    lines = [words(line).split(" ", 1) for line in re.findall("<p[ >].*", above)]
    rows = [[key, value[0] if value else blanks[key]] for key, *value in lines]
    rows.append(re.findall(r"<th>(\w+)", table))
    turns = [
        {"Player": "Ada", "Square": "8G", "Formula": "H2O", "Score": 6, "Total": 6},
        # Na on a double square, doubled again as an ion: 2×2×2 + 1 + 1×2.
        {"Player": "Ben", "Square": "I7", "Formula": "NaOH", "Score": 11, "Total": 11},
        {"Player": "Ada", "Formula": "exchange 3"},
        {"Player": "Ben", "Formula": "pass"},
        {"Formula": "end"},
        {"Player": "Ada", "Formula": "left H,H,H,H,H,H,O"},
        {"Player": "Ben", "Formula": "left H,H,H,H,H,H,Na"},
    ]
    rows += [[turn.get(heading, "") for heading in rows[-1]] for turn in turns]
    with Path("game.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([*rows, ["result:", "Ada -1, Ben 3"]])
    [report] = referee(*shlex.split(typed_in(pad)[0][0])[1:], "--json").reports
    assert (report["status"], report["notes"], report["about"]) == ("valid", [], {"date": "3 May"})
    assert (report["scores"], report["winners"]) == ({"Ada": -1, "Ben": 3}, ["Ben"])


def test_the_rules_page_follows_the_modes_and_house_rules(referee, kit):
    plain = words(kit("scrabble"))
    assert "add 15 if you played all seven" in plain and "NaCl, not ClNa" in plain and "Organic." not in plain
    Path("our rules.yaml").write_text("full_reaction: 40\nany_order: true\ncross_formulas_score: false")
    page = kit("scrabble", "--mode", "organic,speed", "--rules", "our rules.yaml")
    for phrase in ("add 40 if", "in any order", "score nothing", "Organic.", "60 seconds", "8E CH4"):
        assert phrase in words(page)
    check = shlex.split(typed_in(page)[0][0])[1:]
    assert referee(*check).exit_code == 0
    assert referee(*check, "H2O").exit_code == 1  # the printed command has the modes


def test_a_bag_that_allows_no_example_still_gets_its_kit(kit):
    Path("house.yaml").write_text("tiles: {Na: {count: 20, points: 1}, Cl: {count: 20, points: 2}}")
    page = words(kit("scrabble", "--rules", "house.yaml"))
    assert "40 tiles" in page and "An example" not in page and "A blank is" not in page


def test_a_groups_words_stay_text(kit):
    Path("a&b.yaml").write_text("compounds: [{formula: NaCl2, name: <script>x</script>}]")
    page = kit("scrabble", "--rules", "a&b.yaml")
    assert "&lt;script&gt;" in page and "<script" not in page and "a&b" not in page


def test_the_drawn_example_of_molecule_is_legal(kit):
    verdict = api.judge_text(EXAMPLE)
    assert (verdict.status, verdict.scores) == ("valid", {"red": 14, "blue": 14})
    assert "Red has 5 + 4 + 1 + 2 + 2 = 14" in words(kit("molecule"))


def test_the_result_that_the_elementis_page_shows_is_a_record(kit):
    [lines] = typed_in(kit("elementis"))
    assert api.judge_text("\n".join(lines)).winners == ("Ada",)


@pytest.mark.parametrize("name", ["kit.pdf", "KIT.PDF", "kit.docx", "kit.png"])
@pytest.mark.parametrize("command", ["kit molecule", "scrabble card", "elementis boards ring"])
def test_html_is_never_written_under_another_formats_name(referee, tmp_path, command, name):
    result = referee(*command.split(), "--page", tmp_path / name)
    assert result.exit_code == 2 and f'name it "{name[:3]}.html"' in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_kit_replaces_nothing_unasked(referee, tmp_path):
    (tmp_path / "kit.html").write_text("mine")
    assert referee("kit", "molecule", "--page", tmp_path / "kit.html").exit_code == 2
    assert (tmp_path / "kit.html").read_text() == "mine"


def test_an_option_that_a_kit_cannot_follow_is_refused(referee, tmp_path):
    assert referee("kit", "molecule", "--mode", "ion", "--page", tmp_path / "kit.html").exit_code == 2
    assert not list(tmp_path.iterdir())
    assert referee("kit", "scrabble", "--board", "ring", "--page", tmp_path / "kit.html").exit_code == 2


def test_the_cards_points_can_be_scored_with_the_bag(kit):
    page = kit("scrabble")
    tiles = re.findall(r'text-anchor="end">(\d+)</text>\n<text[^>]*>(\w*)<', page.rpartition("<section>")[2])
    assert len(tiles) == 120
    rows = re.findall(r'<div><b>(.*?)</b><span class="name">.*\n<span><i>(.*)</i> (.*)</span>', page)
    assert len(rows) == 206
    for formula, marks, points in rows:
        needed = Counter(api.check_formula(words(formula)).details["tiles"])
        drawn = [[int(worth) for worth, face in tiles if face == symbol][:n] for symbol, n in needed.items()]
        blanks = needed.total() - sum(map(len, drawn))
        assert (int(points), marks.count("*")) == (sum(map(sum, drawn)), blanks) and blanks <= 4
    assert ("PbI<sub>2</sub>", "*s", "17") in rows


def test_what_the_bag_cannot_make_has_no_points(kit):
    Path("house.yaml").write_text("tiles: {H: {count: 20, points: 1}, Pb: {count: 1, points: 9}}")
    page = words(kit("scrabble", "--rules", "house.yaml"))
    assert "H2hydrogen 2" in page and "water *b –" in page


def test_the_index_lists_each_formula_of_a_rare_tile(kit):
    assert "SiSiC, SiO2, SiCl4, SiH4 Zn" in words(kit("scrabble"))


def test_the_chemistry_sheet_has_every_element_in_a_place_of_its_own(kit):
    sheet = kit("scrabble").partition('class="chemistry"')[2].partition("</section>")[0]
    cells = re.findall(r"translate\(([\d.]+) ([\d.]+)\).*?>(\d+)</text>\n<text[^>]*>(\w+)<", sheet, re.S)
    at = {symbol: (float(x), float(y), int(number)) for x, y, number, symbol in cells}
    assert len({place[:2] for place in at.values()}) == 118 and at["Pb"][2] == 82
    assert (
        at["C"][0] == at["Si"][0] == at["Pb"][0] and at["Ti"][0] == at["Hf"][0] and at["He"][0] == at["Og"][0]
    )
    assert "Al3+ aluminium" in words(sheet) and "SO42− sulfate" in words(sheet)


def test_the_scorepad_holds_70_turns_and_four_racks(kit):
    assert kit("scrabble").partition('class="scorepad"')[2].count("<tr><td>") >= 74
