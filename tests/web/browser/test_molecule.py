import re

import pytest
from playwright.sync_api import expect

from referee.core import limits


@pytest.fixture
def phone(visit, sure):
    """With the sure sheet scored."""
    phone = visit()
    phone.send(sure.file(), "Choose a photo")
    expect_scores(phone, sure.answer["scores"])
    return phone


def expect_scores(phone, scores):
    rows = phone.page.get_by_role("list", name="Scores").get_by_role("listitem")
    expect(rows).to_have_count(len(scores))
    for player, points in scores.items():
        expect(rows.filter(has=phone.page.get_by_text(player, exact=True)).locator("> b")).to_have_text(
            str(points)
        )


def on_screen(phone, atom):
    """Where a point of the photo is, once it has been scrolled into view."""
    return phone.page.locator(".photo > svg").evaluate(
        """(photo, { x, y }) => {
            const place = () => new DOMPoint(x, y).matrixTransform(photo.getScreenCTM());
            document.querySelector("main").scrollBy(0, place().y - innerHeight / 2);
            return [place().x, place().y];
        }""",
        atom,
    )


def tap_photo(phone, atom):
    expect(phone.page.locator("body.settling")).to_have_count(0)
    phone.page.touchscreen.tap(*on_screen(phone, atom))
    expect(phone.panel).to_be_visible()


def changed(photo, atom, by):
    scores = photo.answer["scores"]
    return scores | {atom["player"]: scores[atom["player"]] + by}


def saved_file(phone, server):
    return server.folder / phone.page.get_by_text("Saved as").inner_text().removeprefix("Saved as ")


def test_a_photo_with_one_question_is_saved_and_sure_in_five_taps(visit, one_question, server, referee):
    phone, atom, scores = visit(), one_question.unclear, one_question.answer["scores"]
    phone.send(one_question.file())
    expect(phone.verdict).to_contain_text("Needs a look")
    question = phone.page.get_by_role("region", name="Question")
    left, top, width, _ = map(float, question.locator(".close-up").get_attribute("viewBox").split())
    assert (left + width / 2, top + width / 2) == pytest.approx(
        (atom["x"], atom["y"]), abs=atom["radius"] / 2
    )
    expect(question).to_be_in_viewport(ratio=1)

    phone.tap(re.compile(f"is (a|{atom['player']}) {atom['value']}$"))
    expect(phone.verdict).to_contain_text("Sure")
    phone.tap("Save")
    names = dict(zip(scores, ["Ada", "Ben"], strict=True))
    for pen, name in names.items():
        phone.panel.get_by_label(pen).fill(name)
    phone.tap("Save")

    record = saved_file(phone, server)
    assert phone.taps <= 5
    (verdict,) = referee("validate", record, "--json").reports
    assert (verdict["status"], verdict["scores"]) == ("valid", {names[pen]: scores[pen] for pen in scores})
    expect(phone.verdict).to_contain_text(verdict["summary"])
    assert (server.folder / verdict["photo"]["name"]).read_bytes() == one_question.jpeg
    assert {"Ada", "Ben"} <= {row["player"] for row in referee("standings", record, "--json").reports}
    phone.go("Evening")
    expect(phone.page.get_by_role("region", name="Finished").get_by_title(record.name)).to_contain_text("Ada")


def test_a_doubt_about_a_covered_spot_is_accepted_or_answered_with_the_atom(visit, covered):
    phone, atom = visit(), covered.unclear
    phone.send(covered.file())
    expect(phone.verdict).to_contain_text("Needs a look")
    phone.tap("No atom here")
    expect(phone.verdict).to_contain_text("Sure")
    expect_scores(phone, changed(covered, atom, -atom["points"]))
    phone.tap("Undo", "Add an atom here", str(atom["value"]), atom["player"], "Add it")
    expect_scores(phone, covered.answer["scores"])


def test_an_atom_is_corrected_dropped_and_added_again(phone, sure):
    atom = sure.leaves[0]
    value = atom["value"]
    tap_photo(phone, atom)
    expect(phone.panel.get_by_role("status")).to_contain_text(re.compile(rf"can .*\b{value}\b"))
    phone.tap(str(value - 1))
    expect_scores(phone, changed(sure, atom, -1))
    phone.tap("Undo")
    expect_scores(phone, sure.answer["scores"])

    tap_photo(phone, atom)
    phone.tap("No atom")
    expect_scores(phone, changed(sure, atom, -value))
    tap_photo(phone, atom)
    phone.tap(str(value), atom["player"], "Add it")
    expect_scores(phone, sure.answer["scores"])


def test_a_foul_is_marked_with_its_reason(phone, sure):
    tap_photo(phone, sure.leaves[0])
    phone.panel.get_by_text("Another number or pen").tap()
    phone.tap("7")
    expect(phone.verdict).to_contain_text("Foul")
    expect(phone.verdict.locator(".lines")).to_contain_text("7")
    expect(phone.button(re.compile("7, a foul"))).to_contain_text("!")


def test_the_photo_zooms_by_button_and_by_pinch(phone, sure):
    def shown():
        return float(phone.page.locator(".photo > svg").get_attribute("viewBox").split()[2])

    whole = shown()
    phone.tap("Zoom in")
    assert shown() == whole / 2
    phone.tap("Whole photo")
    atom = sure.leaves[0]
    x, y = on_screen(phone, atom)
    touch = phone.page.context.new_cdp_session(phone.page)
    for kind, apart in [
        ("touchStart", 20),
        *(("touchMove", apart) for apart in range(25, 65, 5)),
        ("touchEnd", 0),
    ]:
        fingers = [{"x": x, "y": y + side * apart, "id": side + 1} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(phone.page.locator(".photo > .numbered")).to_be_visible()
    assert shown() == pytest.approx(whole / 3, rel=0.2)
    tap_photo(phone, atom)
    expect(phone.panel).to_contain_text(f"{atom['player']} {atom['value']}")


def test_the_open_moves_are_the_commands(phone, sure, referee, tmp_path):
    (tmp_path / "sheet.jpg").write_bytes(sure.jpeg)
    (verdict,) = referee("molecule", "moves", tmp_path / "sheet.jpg", "--json").reports
    phone.tap("Moves")
    moves = phone.page.get_by_role("region", name="Open moves")
    expect(moves.get_by_role("heading")).to_have_text(verdict["summary"])
    expect(moves.locator("li")).to_have_count(len(verdict["open_moves"]))
    expect(phone.page.locator(".offer").first).to_be_visible()
    moves.locator("summary").first.tap()
    moves.get_by_role("button").first.tap()
    expect(phone.page.locator(".photo > .zoomed")).to_be_visible()


def test_names_stay_text_and_a_reload_loses_nothing(phone, sure):
    (pen, points), (other, others) = sure.answer["scores"].items()
    name = "<img src=x onerror=alert(1)>"
    phone.tap("Names")
    phone.panel.get_by_label(pen).fill("Ada, Ben")
    phone.tap("Done")
    expect(phone.panel.get_by_role("alert")).to_be_visible()
    phone.panel.get_by_label(pen).fill(name)
    phone.tap("Done")
    expect_scores(phone, {name: points, other: others})
    phone.page.reload()
    expect_scores(phone, {name: points, other: others})
    expect(phone.page.locator("main img")).to_have_count(0)
    phone.tap("Names")
    phone.panel.get_by_label(pen).fill("")
    phone.tap("Done")
    expect_scores(phone, sure.answer["scores"])


def test_naming_the_pens_reads_the_photo_again(phone, sure):
    atom = sure.leaves[0]
    tap_photo(phone, atom)
    phone.tap("No atom")
    expect_scores(phone, changed(sure, atom, -atom["value"]))
    phone.tap("Names", "These are not the pens", *sure.answer["scores"], "Read it again")
    expect_scores(phone, sure.answer["scores"])


def test_a_phone_that_drops_off_the_network_carries_on(visit, sure):
    phone = visit()
    phone.page.route("**/sheets", lambda route: route.abort(), times=1)
    phone.page.route("**/sheets/*", lambda route: route.abort())
    phone.send(sure.file())
    expect(phone.verdict).to_contain_text("does not answer")
    phone.tap("Send it again")
    expect(phone.page.locator("main").get_by_text("Looking for the referee")).to_be_visible()
    expect(phone.page.get_by_role("progressbar")).to_be_visible()
    phone.page.unroute("**/sheets/*")
    expect_scores(phone, sure.answer["scores"])


def test_a_photo_that_is_refused_leaves_the_last_sheet(phone, sure, tmp_path):
    phone.tap("New")
    expect(phone.panel).to_contain_text("not saved")
    phone.send(sure.file() | {"buffer": b"no picture"})
    expect(phone.verdict).to_contain_text("No verdict")
    with (tmp_path / "large.jpg").open("wb") as large:
        large.truncate(limits.UPLOAD_BYTES + 1)
    phone.send(tmp_path / "large.jpg")
    expect(phone.verdict).to_contain_text("limit of 40 MB")
    phone.tap("Back to the last sheet")
    expect_scores(phone, sure.answer["scores"])


def test_a_sheet_is_corrected_and_saved_by_keyboard_on_a_laptop(visit, sure, server):
    phone = visit(viewport={"width": 1280, "height": 720}, is_mobile=False, has_touch=False)
    page = phone.page

    def reach(name, key="Tab"):
        for _ in range(40):
            if name.evaluate("element => element === document.activeElement"):
                return
            page.keyboard.press(key)
        pytest.fail(f"the keyboard does not reach {name}")

    reach(phone.button("Choose a photo"))
    with page.expect_file_chooser() as chooser:
        page.keyboard.press("Enter")
    chooser.value.set_files(sure.file())
    reach(phone.button(re.compile("^Atom 1:")))
    page.keyboard.press("ArrowDown")
    expect(page.locator(".atom:focus")).not_to_have_attribute("aria-label", re.compile("^Atom 1:"))
    page.keyboard.press("Enter")
    reach(phone.button("No atom"))
    page.keyboard.press("Enter")
    expect(page.locator(".atom")).to_have_count(len(sure.answer["atoms"]) - 1)
    reach(phone.button("Save"))
    page.keyboard.press("Enter")
    reach(phone.panel.get_by_role("textbox").first)
    page.keyboard.type("Ada\n")
    assert "Ada" in saved_file(phone, server).read_text()
