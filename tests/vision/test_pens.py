import numpy as np
import pytest

from referee.vision.molecule.colours import Swatches, match_pens, name_pens
from referee.vision.molecule.pens import Inks, sort_pens

STROKE = np.exp(-0.5 * (np.arange(-7, 8) / 1.3) ** 2)
WHITE = (235, 235, 235)
BLACK, RED, BLUE = (20, 20, 20), (210, 35, 35), (20, 60, 180)


def rings_in(inks, seed=0, each=20):
    """Rings and digits in these inks (red, green, blue), pressed unevenly and with noise."""
    rng = np.random.default_rng(seed)
    absorbed = np.repeat(255 - np.array(inks)[:, ::-1], each, axis=0)
    absorbed = absorbed * rng.uniform(0.6, 0.8, (len(absorbed), 1))
    profiles = STROKE[:, None] * absorbed[:, None] + rng.normal(0, 1, (len(absorbed), len(STROKE), 3))
    return Inks(profiles, 30 * (absorbed + rng.normal(0, 1, absorbed.shape)), np.full(len(absorbed), 0.8))


def sorted_pens(inks, count=None):
    """Every twentieth atom is a 5."""
    return sort_pens(inks, (np.arange(len(inks.profiles)) % 20 == 19).astype(float), count)


def owners(inks, paper=WHITE):
    pens = sorted_pens(inks)
    return np.array(name_pens(Swatches(pens.tints, np.array(paper[::-1]))))[pens.chances.argmax(1)].tolist()


@pytest.mark.parametrize("seed", range(5))
def test_six_pens_are_sorted_and_named(seed):
    inks = {
        "red": RED,
        "green": (20, 140, 60),
        "blue": BLUE,
        "black": BLACK,
        "grey": (150, 150, 150),
        "orange": (245, 140, 30),
    }
    rings = rings_in(list(inks.values()), seed)
    assert owners(rings) == np.repeat(list(inks), 20).tolist()
    assert not sorted_pens(rings).alike


def test_dull_ballpoints_are_told_apart_and_named():
    shares_of_the_paper = {
        "black": (0.32, 0.29, 0.27),
        "red": (0.67, 0.57, 0.54),
        "green": (0.33, 0.42, 0.37),
        "blue": (0.41, 0.42, 0.48),
    }
    rings = rings_in(255 * np.array(list(shares_of_the_paper.values())))
    assert owners(rings) == np.repeat(list(shares_of_the_paper), 20).tolist()


def test_black_under_a_lamp_is_not_brown():
    assert owners(rings_in([(70, 55, 45), BLUE]), paper=(240, 205, 160))[0] == "black"


def test_one_pen_is_not_split():
    assert len(sorted_pens(rings_in([BLUE], each=120)).tints) == 1


def test_one_pen_said_to_be_two_is_alike():
    assert sorted_pens(rings_in([BLUE], each=60), 2).alike == (0, 1)


def test_two_blues_are_light_and_dark():
    rings = rings_in([(30, 35, 120), (60, 150, 225)])
    assert owners(rings)[::39] == ["dark blue", "light blue"]
    pens = sorted_pens(rings)
    names = match_pens(Swatches(pens.tints, np.array(WHITE)), ["skyblue", "navy"])
    assert [names[pen] for pen in pens.chances.argmax(1)[::39]] == ["navy", "skyblue"]


def test_a_few_lightly_pressed_rings_are_no_new_pen():
    rings = rings_in([BLACK, RED])
    rings.profiles[:4] *= 0.35
    assert owners(rings) == ["black"] * 20 + ["red"] * 20


def test_a_thin_ring_that_markers_hem_in_goes_by_its_digit():
    rings = rings_in([BLACK, RED])
    rings.profiles[0] = 0.3 * rings.profiles[0] + 0.3 * rings.profiles[-1]
    rings.own_share[0] = 0.1
    assert owners(rings) == ["black"] * 20 + ["red"] * 20
