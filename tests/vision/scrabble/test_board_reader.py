"""The reader of boards, on simulated photos that it was not trained on."""

import json
import math
from pathlib import Path

import cv2
import numpy as np
import pytest

from referee.vision.networks import MODELS
from referee.vision.pictures.decoding import Picture
from referee.vision.scrabble.blanks import by_colour, by_neighbours
from referee.vision.scrabble.grid import LAYOUT
from referee.vision.scrabble.photo import CLEAR, read_board
from referee.vision.scrabble.squares import LABELS

PHOTOS = Path(__file__).with_name("photos")
SAMPLES = Path(__file__).parents[3] / "samples"
ANSWERS = json.loads((PHOTOS / "answers.json").read_text())
SAMPLE = "scrabble.jpg"


def pixels_of(name):
    return cv2.imread(str(PHOTOS / name if (PHOTOS / name).exists() else SAMPLES / name))


def picture(pixels):
    return Picture(np.ascontiguousarray(pixels), pixels.shape[1::-1])


def cells_of(name):
    return " ".join(ANSWERS[name]["board"]).split()


def labels(photo):
    return [guesses[0].label for guesses in photo.guesses]


def codes(photo):
    return [flaw.code for flaw in photo.flaws]


def wrong_in_silence(photo, name):
    pairs = zip(photo.guesses, cells_of(name), strict=True)
    return [
        (best, cell) for (best, *_), cell in pairs if best.label not in (cell, "?") and best.chance >= CLEAR
    ]


def middle_of(row, column):
    """In the sample's pixels, from the answer and not from the reader."""
    board = np.float32([[0, 0], [15, 0], [15, 15], [0, 15]])
    matrix = cv2.getPerspectiveTransform(board, np.float32(ANSWERS[SAMPLE]["corners"]))
    return (
        cv2.perspectiveTransform(np.float32([[[column + 0.5, row + 0.5]]]), matrix)[0, 0].astype(int).tolist()
    )


@pytest.mark.parametrize("name", ANSWERS)
def test_every_square_and_corner_is_read(name):
    photo = read_board(picture(pixels_of(name)))
    misread = [cell for label, cell in zip(labels(photo), cells_of(name), strict=True) if label != cell]
    # On a bought board one square may have to be asked about, such as a bare blank, or No beside Np.
    assert len(misread) <= ("board" in name)
    assert not wrong_in_silence(photo, name)
    assert not photo.flaws
    assert np.abs(np.subtract(photo.corners, ANSWERS[name]["corners"])).max() < 10


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_the_board_is_upright_from_any_seat(turn):
    photo = read_board(picture(np.rot90(pixels_of(SAMPLE), turn)))
    assert labels(photo) == cells_of(SAMPLE)


def test_corners_are_those_of_the_full_picture():
    pixels = pixels_of(SAMPLE)
    photo = read_board(Picture(pixels, (2 * pixels.shape[1], 2 * pixels.shape[0])))
    assert np.abs(photo.corners - 2 * np.array(ANSWERS[SAMPLE]["corners"])).max() < 20


def test_squares_under_a_finger_are_covered_and_the_rest_are_read():
    pixels = pixels_of(SAMPLE)
    cv2.line(pixels, middle_of(10, 1), middle_of(10, -4), (95, 120, 170), 60, cv2.LINE_AA)
    photo = read_board(picture(pixels))
    assert labels(photo)[150:152] == ["?", "?"]
    assert not wrong_in_silence(photo, SAMPLE)


@pytest.mark.parametrize("columns", [1, 4])
def test_a_board_that_is_cut_off_keeps_its_place_and_says_so(columns):
    pixels = pixels_of(SAMPLE)
    left = min(x for x, _ in ANSWERS[SAMPLE]["corners"])
    photo = read_board(picture(pixels[:, left + columns * 70 :]))
    assert "cut-off" in codes(photo)
    assert not wrong_in_silence(photo, SAMPLE)


@pytest.mark.parametrize("blur", [3, 4, 6, 9])
def test_a_blurred_photo_is_never_wrong_in_silence(blur):
    photo = read_board(picture(cv2.GaussianBlur(pixels_of(SAMPLE), (0, 0), blur)))
    assert photo is None or "blurred" in codes(photo) or not wrong_in_silence(photo, SAMPLE)


def test_a_mirror_image_is_read_the_other_way_round():
    photo = read_board(picture(pixels_of(SAMPLE)[:, ::-1]))
    assert not photo.flaws and labels(photo) == cells_of(SAMPLE)


def test_a_second_board_is_noticed_but_not_the_edge_of_one():
    pixels = pixels_of(SAMPLE)
    assert "two-boards" in codes(read_board(picture(np.hstack([pixels, pixels]))))
    assert not read_board(picture(np.hstack([pixels, pixels[:, : pixels.shape[1] // 3]]))).flaws


@pytest.mark.parametrize("tint", [(0.6, 0.85, 1), (1, 0.9, 0.7), None], ids=["lamp", "shade", "grey"])
@pytest.mark.parametrize("name", ANSWERS)
def test_a_board_is_found_in_any_light(name, tint):
    pixels = pixels_of(name)
    lit = pixels * tint if tint else pixels.mean(2, keepdims=True).repeat(3, 2)
    photo = read_board(picture(lit.astype(np.uint8)))
    assert np.abs(np.subtract(photo.corners, ANSWERS[name]["corners"])).max() < 10


@pytest.mark.parametrize("cover", ["glint", "scrap", "pencil"])
def test_a_small_thing_on_a_tile_is_never_wrong_in_silence(cover):
    tiles = np.argwhere(np.reshape(cells_of(SAMPLE), (15, 15)) != ".")[::9]
    pixels = pixels_of(SAMPLE)
    for row, column in tiles:
        (x, y), side = middle_of(row, column), math.dist(middle_of(row, column), middle_of(row, column + 1))
        if cover == "glint":
            spot = cv2.circle(np.zeros(pixels.shape, np.uint8), (x, y), round(0.4 * side), (255,) * 3, -1)
            pixels = cv2.add(pixels, cv2.GaussianBlur(spot, (0, 0), 0.08 * side))
        elif cover == "scrap":
            box = cv2.boxPoints(((x, y), (0.8 * side, 1.4 * side), 25)).astype(np.int32)
            cv2.fillConvexPoly(pixels, box, (235, 238, 240), cv2.LINE_AA)
        else:
            ends = np.add([x, y], np.multiply([[0.2, -0.6], [0.2, 0.6]], side)).astype(int)
            cv2.line(pixels, *ends, (40, 170, 220), round(0.36 * side), cv2.LINE_AA)
    assert not wrong_in_silence(read_board(picture(pixels)), SAMPLE)


def test_a_thumbnail_is_too_small():
    small = cv2.resize(pixels_of(SAMPLE), None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA)
    assert "too-small" in codes(read_board(picture(small)))


def chances_of(letters, blanks):
    """For sure letters, and for squares that may hold a blank."""
    chances = np.zeros((15, 15, len(LABELS)))
    chances[..., LABELS.index(".")] = 1
    for square in letters:
        chances[square] = np.array(LABELS) == "H"
    for square, chance in blanks.items():
        chances[square][[LABELS.index("."), LABELS.index("*")]] = 1 - chance, chance
    return chances


def weighed(letters, blanks):
    return np.array(LABELS)[by_neighbours(chances_of(letters, blanks)).argmax(2)]


def test_a_square_is_a_blank_if_it_has_the_colour_of_the_tiles_in_its_light():
    letters = [(7, column) for column in range(3, 11)]
    colours = np.where((LAYOUT == ".")[..., None], [170, 195, 210], [55, 50, 205]).astype(float)
    colours[7, 3:12] = colours[6, 4] = 120, 165, 210
    colours *= np.linspace(0.5, 1, 15)[:, None]
    chances = chances_of(letters, {(7, 11): 0.02, (6, 4): 0.02, (8, 4): 0.8})
    board = np.array(LABELS)[by_colour(chances, colours).argmax(2)]
    assert [board[7, 11], board[6, 4], board[8, 4], board[7, 5]] == ["*", "*", ".", "H"]


def test_of_two_squares_that_would_join_the_same_groups_only_the_likelier_is_a_blank():
    board = weighed([(7, 7), (8, 8)], {(7, 8): 0.6, (8, 7): 0.7})
    assert (board[7, 8], board[8, 7]) == (".", "*")


def test_the_centre_of_an_empty_board_is_no_blank():
    assert weighed([], {(7, 7): 0.999})[7, 7] == "."
    assert weighed([(7, 8)], {(7, 7): 0.999})[7, 7] == "*"


def squared_paper():
    pixels = np.full((900, 1200, 3), 230, np.uint8)
    pixels[::50], pixels[:, ::50] = 60, 60
    return pixels


def chequers():
    return np.uint8(
        np.kron(np.indices((15, 15)).sum(0) % 2, np.ones((50, 50)))[..., None] * [90, 140, 40] + 90
    )


NO_BOARDS = {
    "molecule": lambda: pixels_of("molecule.jpg"),
    "squared paper": squared_paper,
    "chequers": chequers,
    "black": lambda: np.zeros((600, 800, 3), np.uint8),
    "noise": lambda: np.random.default_rng(0).integers(0, 256, (600, 800, 3), np.uint8),
    "one pixel": lambda: np.zeros((1, 1, 3), np.uint8),
    "a strip": lambda: np.zeros((2, 5000, 3), np.uint8),
}


@pytest.mark.parametrize("name", NO_BOARDS)
def test_other_things_are_no_board(name):
    assert read_board(picture(NO_BOARDS[name]())) is None


def test_the_two_models_together_are_under_two_megabytes():
    assert sum((MODELS / f"{name}.onnx").stat().st_size for name in ("grid", "squares")) < 2_000_000
