"""Whole photos through the command. All are simulated, with digits of our own shapes."""

import math
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from referee import api
from referee.vision.molecule import backside
from referee.vision.molecule.photo import lay_flat
from referee.vision.pictures.decoding import PictureFile
from training import paper
from training.covers import COVERS
from training.molecule.games import FOULS
from training.molecule.simulate import COINS, HARDSHIPS, WEAR, simulate


def nearest(report, atom):
    read = min(report["atoms"], key=lambda other: math.hypot(other["x"] - atom["x"], other["y"] - atom["y"]))
    assert math.hypot(read["x"] - atom["x"], read["y"] - atom["y"]) < atom["radius"] / 3
    return read


def assert_read(report, answer):
    """A pen may have a near name, such as grey for a fine black one. `test_pens` checks the names."""
    assert len(report["atoms"]) == len(answer["atoms"])
    names = {}
    for atom in answer["atoms"]:
        read = nearest(report, atom)
        pen = names.setdefault(atom["player"], read["player"])
        assert (read["value"], read["player"], read["points"]) == (atom["value"], pen, atom["points"])
    assert report["scores"] == {names[pen]: points for pen, points in answer["scores"].items()}


def redrawn(path, change):
    cv2.imwrite(str(path), change(cv2.imread(str(path))))
    return path


@pytest.mark.parametrize("kind", ["scan", "phone"])
def test_a_full_sheet_is_scored_and_called_sure(photo, score, both_ways, kind):
    path, answer = photo(4, kind, most=200, side=2200)
    assert any(atom["points"] == 0 for atom in answer["atoms"]), "the sheet should have a blocker"
    report = score(path)
    assert_read(report, answer)
    assert (report["status"], report["exit"]) == ("valid", 0)


@pytest.mark.parametrize("kind", HARDSHIPS)
def test_photos_as_people_take_them(photo, score, kind):
    path, answer = photo(HARDSHIPS.index(kind), kind, side=2000)
    report = score(path)
    assert_read(report, answer)
    assert report["status"] in ("valid", "unsure")


@pytest.mark.parametrize("kind", WEAR)
def test_what_an_evening_leaves_on_a_sheet_is_no_atom_and_no_doubt(photo, score, kind):
    path, answer = photo(1, kind, side=2000)
    report = score(path)
    assert_read(report, answer)
    assert report["status"] == "valid"


def test_faint_rings_that_may_be_on_the_back_are_one_question(photo, score, monkeypatch):
    monkeypatch.setattr("referee.vision.molecule.atoms.ON_THE_BACK", math.inf)
    path, answer = photo(1, "backside", side=2000)
    report = score(path)
    faint = report["questions"][0]["atoms"]
    assert len(faint) == len(report["atoms"]) - len(answer["atoms"]) > 5
    answered = score(path, "--drop", str(faint[0]))
    assert_read(answered, answer)
    assert answered["status"] == "valid"


def test_an_atom_that_is_taken_for_show_through_is_asked_about(photo, score, monkeypatch):
    def with_the_darkest_on_the_back(ink, rings, inks, by_angle):
        odds = backside.back_odds(ink, rings, inks, by_angle)
        odds[inks.darkness().argmax()] = math.inf
        return odds

    monkeypatch.setattr("referee.vision.molecule.atoms.back_odds", with_the_darkest_on_the_back)
    path, answer = photo(1, "backside", side=2000)
    report = score(path)
    assert (report["status"], len(report["atoms"])) == ("unsure", len(answer["atoms"]) - 1)
    (spot,) = (question for question in report["questions"] if question["code"] == "unread-drawing")
    assert nearest(answer, spot)


def test_the_digits_are_read_without_what_shows_through(photo):
    path, _ = photo(1, "backside", side=2000)
    flat = lay_flat(lambda side: PictureFile.read(path).open(1, side))
    front, back, wiped = flat.drawing.atoms.rims, flat.drawing.show_through, flat.drawing.front_ink
    assert (front.levels(wiped[..., 1]) == front.levels(flat.ink[..., 1])).all()
    assert np.median(back.levels(wiped[..., 1])) == 0 < np.median(back.levels(flat.ink[..., 1]))


def test_a_coin_that_is_taken_for_a_scribble_may_still_hide_an_atom(photo, score, monkeypatch):
    def all_but_digits(ink, rings, by_angle):
        return 1.0 * (by_angle[:, :5].sum(2).max(1) < 0.9)

    monkeypatch.setattr("referee.vision.molecule.atoms.crossed_out_chances", all_but_digits)
    reports = [score(photo(seed, "penny", most=60)[0]) for seed in range(1, 5)]
    assert all("cover" in [question["code"] for question in report["questions"]] for report in reports)


def test_a_fold_is_not_the_edge_of_the_page(photo, score):
    def creased(picture):
        picture[: len(picture) // 3] = picture[: len(picture) // 3] * 0.8
        return picture

    path, answer = photo(3, most=200)
    assert_read(score(redrawn(path, creased)), answer)


@pytest.mark.parametrize("seed", [1, 6, 17, 19, 31, 32])
def test_a_tablecloths_pattern_is_no_edge_and_no_other_game(photo, score, seed):
    path, answer = photo(seed, "patterned", most=100)
    report = score(path)
    assert_read(report, answer)
    assert [question["text"] for question in report["questions"] if not question["atoms"]] == []


@pytest.mark.parametrize("light", [(0.4, 0.4, 0.4), (0.4, 0.9, 1)], ids=["in shade", "on yellow paper"])
def test_a_second_game_is_noticed_on_any_paper(photo, score, light):
    def beside(picture):
        return np.hstack([picture, (picture * light).astype(np.uint8)[:, : picture.shape[1] // 2]])

    report = score(redrawn(photo(2, most=100)[0], beside))
    assert any("other game" in question["text"] for question in report["questions"])


@pytest.mark.parametrize("kind", COINS)
def test_a_sheet_drawn_without_the_penny_gets_a_sure_score(photo, score, kind):
    path, answer = photo(1, kind, side=2000)
    report = score(path)
    assert_read(report, answer)
    assert report["status"] == "valid"


@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("kind", COVERS)
def test_what_may_hide_an_atom_is_a_doubt_with_its_place(photo, score, kind, seed):
    path, answer = photo(seed, kind, most=60)
    report = score(path)
    assert report["status"] == "unsure"
    spot = next(question for question in report["questions"] if "may hide an atom" in question["text"])
    cover = np.array(answer["cover"], np.float32)
    assert cv2.pointPolygonTest(cover, (spot["x"], spot["y"]), measureDist=True) > -spot["radius"] / 2


@pytest.mark.parametrize("seed", range(3))
def test_a_white_pen_on_the_drawing_is_a_doubt(tmp_path, score, monkeypatch, seed):
    monkeypatch.setattr("training.covers._PLASTICS", [(215, 215, 215)])
    (tmp_path / "pen.jpg").write_bytes(simulate(seed, "pen", most=45, side=1500, oddness=0).jpeg)
    assert any("may hide an atom" in doubt for doubt in score(tmp_path / "pen.jpg")["sheet_doubts"])


def test_a_coin_with_a_dark_rim_on_a_free_spot_is_no_doubt(photo, score):
    path, answer = photo(2, "scan")
    radius = round(np.median([atom["radius"] for atom in answer["atoms"]]))
    picture = cv2.imread(str(path))
    free = np.pad(np.ones(np.subtract(picture.shape[:2], 2), np.uint8), 1)
    for atom in answer["atoms"]:
        free[round(atom["y"]), round(atom["x"])] = 0
    spot = cv2.minMaxLoc(cv2.distanceTransform(free, cv2.DIST_L2, 5))[3]
    for shrink, colour in ((0, (25, 35, 50)), (3, (70, 100, 140)), (8, (45, 70, 105))):
        cv2.circle(picture, spot, radius - shrink, colour, -1, cv2.LINE_AA)
    report = score(redrawn(path, lambda _: picture))
    assert_read(report, answer)
    assert report["status"] == "valid"


@pytest.mark.parametrize(("seed", "lone"), [(18, 108), (25, 110)])
def test_a_coin_on_a_lone_5_of_a_full_sheet_is_a_doubt(photo, score, seed, lone):
    path, answer = photo(seed, "scan", most=300)
    five = answer["atoms"][lone]
    centre, radius = (round(five["x"]), round(five["y"])), round(1.2 * five["radius"])
    report = score(redrawn(path, lambda one: cv2.circle(one, centre, radius, (45, 70, 105), -1, cv2.LINE_AA)))
    spots = [(one["x"], one["y"]) for one in report["questions"] if one["code"] == "cover"]
    assert five["value"] == 5 and any(math.dist(spot, centre) < radius for spot in spots)


def test_a_mirror_image_is_scored_with_a_note(photo, score):
    path, answer = photo(2, most=60)
    assert not any("mirror" in note for note in score(path)["notes"])
    report = score(redrawn(path, np.fliplr))
    assert report["scores"] == answer["scores"]
    assert any("mirror image" in note for note in report["notes"])


def test_photos_are_scored_on_threads(photo):
    paths, answers = zip(*[photo(seed) for seed in (2, 3, 4)] * 2, strict=True)
    with ThreadPoolExecutor(3) as threads:
        verdicts = list(threads.map(api.judge_file, paths))
    assert [verdict.to_json()["scores"] for verdict in verdicts] == [answer["scores"] for answer in answers]


@pytest.mark.parametrize("foul", [foul for foul in FOULS if foul != "bad-value"])
def test_a_clear_foul_is_named(photo, score, foul):
    path, answer = photo(4, foul=foul)
    report = score(path)
    assert report["status"] == "invalid"
    assert [fault["code"] for fault in report["faults"]] == [foul]
    assert f"atom {nearest(report, answer['atoms'][-1])['id']} " in report["faults"][0]["message"].lower()


@pytest.mark.parametrize("seed", range(4))
def test_a_mark_that_is_no_digit_is_a_doubt(photo, score, seed):
    path, answer = photo(seed, foul="bad-value")
    report = score(path)
    assert report["status"] == "unsure"
    assert nearest(report, answer["atoms"][-1])["doubt"]


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 5), "blurred"),
        (
            lambda picture: cv2.resize(picture, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA),
            "too small",
        ),
        (lambda picture: picture[: len(picture) // 2], "cut off"),
        (lambda picture: np.hstack([picture, picture]), "other game"),
    ],
)
def test_a_poor_photo_says_what_to_do(photo, referee, change, advice):
    result = referee("molecule", "score", redrawn(photo(2, most=100)[0], change))
    assert result.exit_code == 3
    assert advice in " ".join(result.stdout.split())


def test_a_tables_grain_does_not_crowd_out_an_edge_of_the_page(photo, score):
    path = redrawn(photo(2, most=100)[0], lambda picture: cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    assert not any("edge" in note or "hide" in note for note in score(path)["notes"])


def test_two_pens_of_one_colour_are_a_doubt(tmp_path, referee, monkeypatch):
    pens = iter(
        [paper.Pen("", np.array(bgr), 0.6, 0.05) for bgr in [(170, 50, 25)] * 2 + [(40, 30, 205)] * 2]
    )
    monkeypatch.setattr("training.molecule.simulate.random_pen", lambda *_: next(pens))
    jpeg, answer = simulate(1, most=45, side=1500)
    assert len(answer["scores"]) == 3
    (tmp_path / "alike.jpg").write_bytes(jpeg)
    result = referee("molecule", "score", tmp_path / "alike.jpg")
    assert result.exit_code == 3
    assert "--players" in result.stdout


def test_players_names_the_pens(photo, score):
    path, answer = photo(2)
    report = score(path, "--players", ",".join(f"dark {name}" for name in answer["scores"]))
    assert report["scores"] == {f"dark {name}": points for name, points in answer["scores"].items()}
    assert report["sheet_doubts"] == []


@pytest.mark.parametrize("wrong", [1, 2])
def test_pens_that_are_not_the_ones_named_are_a_doubt(photo, score, wrong):
    path, answer = photo(2)
    others = [name for name in ("yellow", "purple", "green", "pink") if name not in answer["scores"]]
    report = score(path, "--players", ",".join([*others[:wrong], *list(answer["scores"])[wrong:]]))
    assert report["status"] == "unsure"
    assert len(report["sheet_doubts"]) == 1 and others[0] in report["sheet_doubts"][0]


def test_too_few_players_is_never_sure(photo, score):
    path, answer = photo(1, "six-pens")
    assert score(path, "--players", ",".join(list(answer["scores"])[:-1]))["status"] == "unsure"


def test_a_name_that_is_no_colour_is_refused(photo, score):
    report = score(photo(2)[0], "--players", "Ada,Ben")
    assert (report["exit"], report["faults"][0]["code"]) == (2, "unknown-colour")


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (600, 800)])
@pytest.mark.parametrize("noise", [0, 120])
def test_a_picture_without_atoms_gets_one_line(tmp_path, referee, shape, noise):
    path = tmp_path / "wall.png"
    cv2.imwrite(str(path), (240 - np.random.default_rng(0).random((*shape, 3)) * noise).astype(np.uint8))
    result = referee("molecule", "score", path)
    assert result.exit_code == 2
    assert result.output.count("\n") == 1
    assert "wall.png: no atoms were found" in result.output


@pytest.mark.parametrize("seed", range(6))
def test_the_edge_of_the_page_does_not_close_a_ring_that_crosses_it(photo, score, seed):
    path, answer = photo(seed, foul="off-paper")
    report = score(path)
    culprit = nearest(report, answer["atoms"][-1])
    assert culprit["foul"] == "off-paper" or "edge" in culprit["doubt"]


def test_a_printed_page_is_no_sheet(tmp_path, score):
    page = np.full((1600, 1200, 3), 240, np.uint8)
    for line in range(25):
        cv2.putText(
            page, "Good old 2024 Order no. 6 0 O Q @ boo", (30, 60 + 60 * line), 0, 1.6, (20, 20, 20), 2
        )
    cv2.imwrite(str(tmp_path / "letter.png"), page)
    assert score(tmp_path / "letter.png")["faults"][0]["code"] == "no-atoms"


def test_a_saved_photo_scores_the_same(photo, score, tmp_path):
    path, answer = photo(4, "cropped", most=200, side=2000)
    report = score(path, "--save", tmp_path / "saved.txt", "--annotate", tmp_path / "seen.png")
    saved = score(tmp_path / "saved.txt")
    assert saved["scores"] == report["scores"] == answer["scores"]
    assert saved["status"] == report["status"]
    assert cv2.imread(str(tmp_path / "seen.png")) is not None
