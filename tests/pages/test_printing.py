"""The pages, printed to PDF by Chromium and measured there."""

import shutil
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pypdfium2
import pytest

from referee.elementis.rules.boards import BOARDS

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
on_both_papers = pytest.mark.parametrize("paper", ["A4", "Letter"])

POINTS_A_MM = 72 / 25.4
DOTS_A_MM = 10
# Points, symbol, name and copies, from the table of tiles in the rules.
BAG = (
    "1 H hydrogen 32, 1 O oxygen 32, 1 C carbon 10, 2 Cl chlorine 8, 2 N nitrogen 7, 2 Na sodium 4, "
    "2 S sulfur 4, 3 K potassium 2, 3 Ca calcium 2, 3 F fluorine 2, 3 Mg magnesium 2, 3 Li lithium 1, "
    "4 Al aluminium 1, 4 Si silicon 1, 4 P phosphorus 1, 5 Fe iron 1, 6 Cu copper 1, 6 Zn zinc 1, "
    "6 Br bromine 1, 7 I iodine 1, 8 Ag silver 1, 10 Pb lead 1, 0 blank 4"
)
HOUSE = "tiles: {H: {count: 99, points: 1}, Rf: {count: 30, points: 12}, blank: {count: 2, points: 0}}"
# What sticks out of its drawing is clipped, and what sticks out of its sheet makes a browser shrink the page.
STICKING_OUT = """() => [...document.querySelectorAll("section *")].filter(part => {
    const inner = part.getBoundingClientRect();
    const outer = part.parentElement.closest("svg, section").getBoundingClientRect();
    const drawn = part.parentElement.closest("svg");
    return inner.width && (inner.left < outer.left - 1 || inner.right > outer.right + 1
        || drawn && (inner.top < outer.top - 1 || inner.bottom > outer.bottom + 1));
}).map(part => part.outerHTML.slice(0, 80))"""


@pytest.fixture(scope="module")
def tab():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=CHROMIUM).new_page(offline=True)
        tab.emulate_media(media="print")
        yield tab


@pytest.fixture
def printed(referee, tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("house.yaml").write_text(HOUSE)

    def sheets(command, paper):
        assert referee(*command.split(), "--page", "page.html").exit_code == 0
        tab.set_content(Path("page.html").read_text("utf-8"))
        return list(pypdfium2.PdfDocument(tab.pdf(format=paper)))

    return sheets


def grey(sheet, dots_a_mm=DOTS_A_MM):
    return np.array(sheet.render(scale=dots_a_mm / POINTS_A_MM).to_pil().convert("L"))


def grid(sheet):
    """The long lines of a sheet's grid, in mm from its left and from its top."""
    ink = grey(sheet) < 100

    def lines(lengths):
        long = np.flatnonzero(lengths > 0.9 * lengths.max())
        return [run.mean() / DOTS_A_MM for run in np.split(long, np.flatnonzero(np.diff(long) > 1) + 1)]

    return lines(ink.sum(axis=0)), lines(ink.sum(axis=1))


def cut_out(sheet):
    """What each piece says, without spaces."""
    (across, down), text, height = grid(sheet), sheet.get_textpage(), sheet.get_height()
    xs, ys = [x * POINTS_A_MM for x in across], [height - y * POINTS_A_MM for y in down]
    return Counter(
        "".join(text.get_text_bounded(left, bottom, right, top).split())
        for top, bottom in pairwise(ys)
        for left, right in pairwise(xs)
    )


def bag(listed):
    kinds = [kind.split() for kind in listed.split(",")]
    return {"".join(face): int(copies) for *face, copies in kinds}


@on_both_papers
@pytest.mark.parametrize(
    ("command", "count"),
    [
        ("kit scrabble", 10),
        ("kit scrabble --mode challenge,biology", 10),
        ("kit scrabble --mode ion,challenge,speed,junior,biology", 10),
        ("kit scrabble --mode organic --rules house.yaml", 11),
        ("kit molecule", 1),
        ("kit elementis", 4),
        ("kit elementis --players Ada,Ben,Cy --board ring --board 7x5", 6),
        ("scrabble card", 2),
        ("elementis boards lakes", 1),
    ],
)
def test_each_part_fits_its_own_sheet(printed, tab, command, count, paper):
    sheets = printed(command, paper)
    assert len(sheets) == tab.locator("section").count() == count
    assert tab.evaluate(STICKING_OUT) == []
    for sheet in sheets:
        ink = grey(sheet, dots_a_mm=2) < 250
        # No printer reaches the outer 8 mm.
        assert 0 < ink[16:-16, 16:-16].sum() == ink.sum()


@on_both_papers
def test_the_tiles_equal_the_bag_and_fit_the_squares(printed, paper):
    sheets = printed("kit scrabble", paper)
    quarters = [grid(sheet) for sheet in sheets[4:8]]
    assert [(len(xs) - 1, len(ys) - 1) for xs, ys in quarters] == [(8, 8), (7, 8), (8, 7), (7, 7)]
    squares = np.concatenate([np.diff(lines) for quarter in quarters for lines in quarter])
    tiles = np.concatenate([np.diff(lines) for lines in grid(sheets[-1])])
    assert squares == pytest.approx(22, abs=0.15) and tiles == pytest.approx(19, abs=0.15)
    assert cut_out(sheets[-1]) == bag(BAG)
    premiums = sum(map(cut_out, sheets[4:8]), Counter())
    assert premiums == bag("tile ×2 24, tile ×3 12, formula ×2 17, formula ×3 8, 164")


def test_the_tiles_follow_the_house_rules(printed):
    first, second = printed("kit scrabble --rules house.yaml", "A4")[-2:]
    words = Counter(
        word for sheet in (first, second) for word in sheet.get_textpage().get_text_range().split()
    )
    assert (words["hydrogen"], words["rutherfordium"], words["12"], words["blank"]) == (99, 30, 30, 2)


@on_both_papers
def test_four_players_get_pieces_that_fit_every_board(printed, paper):
    sheets = printed(f"kit elementis --players 4 --board {' --board '.join(BOARDS)}", paper)
    for seat, sheet in enumerate(sheets[1:5], 1):
        words = Counter(sheet.get_textpage().get_text_range().split())
        assert [words[f"{element}{seat}"] for element in "FAEW"] == [30] * 4
    piece = np.diff(grid(sheets[1])[0])
    assert piece == pytest.approx(19, abs=0.15)
    assert all(min(np.diff(grid(board)[0])) > max(piece) + 2 for board in sheets[5:])


@on_both_papers
def test_the_standings_of_a_large_club_run_on_without_losing_a_name(printed, tab, paper):
    Path("club").mkdir()
    for table in range(30):
        result = f"result: <b>{table} 20, {'Wolfeschlegelstein' * 4}{table} 16"
        Path(f"club/{table}.txt").write_text(f"game: elementis\nmoves: unknown\n{result}")
    text = "".join(sheet.get_textpage().get_text_range() for sheet in printed("standings club", paper))
    assert tab.evaluate(STICKING_OUT) == []
    assert (text.count("<b>"), "".join(text.split()).count("Wolfeschlegelstein")) == (30, 120)


@on_both_papers
def test_the_penny_is_true_to_size(printed, paper):
    [sheet] = printed("kit molecule", paper)
    picture = np.array(sheet.render(scale=20 / POINTS_A_MM).to_pil())[:1600].astype(int)
    copper = np.abs(picture[..., :3] - (0xC9, 0xA1, 0x84)).max(axis=2) < 25
    assert [copper.any(axis=axis).sum() / 20 for axis in (0, 1)] == pytest.approx([19.05] * 2, abs=0.1)
