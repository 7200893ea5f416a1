import io
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw

from referee.app.games import read_game
from referee.app.molecule import marks, views
from referee.app.molecule import picture as closeups
from referee.app.molecule.games import Page, correct, open_file
from referee.app.molecule.marks import LONG_SIDE
from referee.molecule.corrections import SetAtom
from referee.molecule.game import Molecule
from referee.molecule.sheet import Doubt, Sheet, Spot

SAMPLES = Path(__file__).parents[2] / "samples"
SCALE = LONG_SIDE / 297


def drawn(page):
    return Image.open(io.BytesIO(page.picture(".png")))


def has_colour(image, colour):
    return (np.asarray(image) == ImageColor.getrgb(colour)).all(axis=2).any()


def test_each_doubt_and_spot_is_marked_where_it_is(photo, reading):
    reading.change(doubts=(Doubt("cover", Spot(150, 250, 30), 2),))
    picture = drawn(open_file(photo).read(1))

    def marked(x, y):
        return has_colour(picture.crop([mm * SCALE for mm in (x + 8, y - 6, x + 17, y + 6)]), marks.DOUBT)

    assert (marked(69, 50), marked(150, 250), marked(150, 50)) == (True, True, False)


def test_a_question_is_shown_close_up_with_nothing_drawn_over_it(reading):
    paper = Image.new("RGB", (1050, 1485), "white")
    ImageDraw.Draw(paper).circle((5 * 69, 5 * 50), 5 * 9.5, "#00ff00")
    paper.save("sheet.png")
    page = open_file("sheet.png").read(1)
    correct(page.game, SetAtom(4, player="blue"))
    left, side = round(210 * SCALE) + closeups.MARGIN, closeups.SIDE
    tile = np.asarray(drawn(page))[closeups.MARGIN :, left:][:side, :side]
    green = (tile == (0, 255, 0)).all(axis=2)
    assert green.sum() == pytest.approx(np.pi * (side / 2 / closeups.REACH) ** 2, rel=0.07)
    assert green[side // 2, side // 2]


def test_a_record_is_drawn_on_a_blank_page(referee, tmp_path):
    referee("molecule", "moves", SAMPLES / "molecule-faulty.txt", "--annotate", tmp_path / "out.png")
    page = Image.open(tmp_path / "out.png").crop((0, 0, LONG_SIDE, LONG_SIDE))
    assert all(has_colour(page, colour) for colour in (marks.FOUL, marks.BLOCKER, views.PENS["green"]))


def test_a_saved_ring_is_drawn_in_its_own_shape():
    def reaches_out(shape):
        picture = drawn(Page(read_game(f"players: red, blue\nred: 5 at 50,50 {shape}", Path(), Molecule)))
        # A "z" lies 13 mm from the centre. The page starts 10 mm in, and the picture is 317 mm high.
        return has_colour(picture.crop([mm * LONG_SIDE / 317 for mm in (72, 58, 74, 62)]), views.PENS["red"])

    assert reaches_out(f"shape {'z' * 3}{'n' * 26}{'z' * 3}") and not reaches_out("")


def test_names_that_the_font_cannot_draw_get_stand_ins():
    def picture(first, second):
        text = f"players: {first}, {second}, Zoe\n{first}: 5 at 50,50\n{second}: 5 at 90,50\nZoe: 5 at 50,90"
        return drawn(Page(read_game(text, Path(), Molecule)))

    names = closeups.stand_ins(Sheet(("小明", "小明明", "Zoe", "प्रिया"), ()))
    assert closeups.respelled("小明明, 小明, Zoe and प्रिया", names) == "Player 2, Player 1, Zoe and Player 4"
    # Empty boxes would differ in number.
    assert picture("小明", "प्रिया").tobytes() == picture("小", "王小明").tobytes()


def test_each_player_has_a_colour_of_their_own_and_a_name_has_its_pens():
    colours = views.colours_of(
        Sheet(("Ida", "Ada", "blue 1", "blue 2", "dark blue"), (), pens={"Ada": "red"})
    )
    assert (colours["Ada"], len(set(colours.values()))) == (views.PENS["red"], 5)


@pytest.mark.parametrize("name", ["out.png", "out.jpg", "out.webp"])
def test_validate_passes_over_our_own_picture_under_any_name(referee, scored, tmp_path, name):
    shutil.copy(SAMPLES / "molecule-valid.txt", tmp_path)
    scored(tmp_path / "molecule-valid.txt", "--annotate", tmp_path / name)
    shutil.copy(tmp_path / name, tmp_path / "IMG_0001")
    result = referee("validate", tmp_path, "--json")
    assert (result.exit_code, len(result.reports)) == (0, 1)
    assert scored(tmp_path / name)["faults"][0]["code"] == "annotated-picture"
