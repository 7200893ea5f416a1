import re

import pytest
from playwright.sync_api import expect

from referee.core import limits
from training.molecule.simulate import simulate

LABELS_THAT_MEET = """() => {
    const boxes = [...document.querySelectorAll(".offer text")].filter((one) => one.textContent)
        .map((one) => one.getBoundingClientRect());
    const meet = (a, b) => a !== b
        && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.length ? boxes.filter((one) => boxes.some((other) => meet(one, other))).length : null;
}"""


@pytest.fixture
def phone(visit, sure):
    """With the sure sheet scored."""
    phone = visit("#molecule")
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
    expect(phone.page.locator(".settling, dialog")).to_have_count(0)
    expect(phone.page.locator("body.settling")).to_have_count(0)
    phone.page.touchscreen.tap(*on_screen(phone, atom))
    expect(phone.panel).to_be_visible()


def changed(photo, atom, by):
    scores = photo.answer["scores"]
    return scores | {atom["player"]: scores[atom["player"]] + by}


def saved_file(phone, server):
    return server.folder / phone.page.get_by_text("Saved as").inner_text().removeprefix("Saved as ")


def test_a_whole_game_by_taps_is_saved_and_sure_in_five_taps(visit, one_question, server, referee):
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
    phone.tap("Names")
    names = dict(zip(scores, ["Ada", "Ben"], strict=True))
    for pen, name in names.items():
        phone.panel.get_by_label(pen).fill(name)
    phone.tap("Save the names")
    expect(phone.button("Done")).to_be_visible()

    record = saved_file(phone, server)
    assert phone.taps <= 5
    (verdict,) = referee("validate", record, "--json").reports
    assert (verdict["status"], verdict["scores"]) == ("valid", {names[pen]: scores[pen] for pen in scores})
    expect(phone.verdict).to_contain_text(verdict["summary"])
    assert (server.folder / verdict["photo"]["name"]).read_bytes() == one_question.jpeg
    assert {"Ada", "Ben"} <= {row["player"] for row in referee("standings", record, "--json").reports}
    phone.go("Evening")
    expect(phone.page.get_by_role("region", name="Finished").get_by_title(record.name)).to_contain_text("Ada")


def test_a_cover_asks_until_no_more_are_hidden_and_faint_rings_are_one_question(visit, sure, server):
    phone = visit("#molecule", reduced_motion="reduce")
    phone.send(sure.file())
    record, scores, leaves = saved_file(phone, server), sure.answer["scores"], sure.leaves[:2]
    lines = record.read_text().splitlines()
    for atom in leaves:
        (row,) = (row for row, line in enumerate(lines) if re.search(rf"// atom {atom['id']}\b", line))
        lines[row] = f"{lines[row].partition('//')[0]} ? [show-through]"
    record.write_text("\n".join([*lines, "? [cover] at 105,150 size 110: A hand may hide atoms.\n"]))
    question = phone.page.get_by_role("region", name="Question")
    expect(question).to_contain_text("First of 2 questions")
    # Its sign is no larger than an atom's, so it hides none.
    sizes = [
        phone.page.locator(f"{kind} .flag circle").first.bounding_box()["width"]
        for kind in (".spot", ".atom")
    ]
    assert sizes[0] < 1.5 * sizes[1]

    places = set()
    for x in (120, 240):
        phone.tap("Add a hidden atom", "5", leaves[0]["player"])
        expect(phone.button("Add it")).to_be_disabled()
        phone.panel.get_by_role("application").tap(position={"x": x, "y": 100})
        phone.tap("Add it")
        expect(phone.panel).to_have_count(0)
        expect(question).to_contain_text("A hand may hide atoms")
        places.add(re.findall(r": 5 at (\S+)", record.read_text())[-1])
    assert len(places) == 2
    phone.tap("Undo", "Undo")
    expect_scores(phone, scores)

    # The second half of a double tap does not answer the next question.
    phone.button(re.compile("hidden$")).dblclick(delay=60)
    expect(question).to_contain_text("Are these 2 faint rings on the back of the page?")
    phone.tap("No, on this side", re.compile("^Yes, it is"))
    expect(phone.verdict).to_contain_text("Sure")
    expect_scores(phone, scores)
    phone.tap("Undo", "Yes, on the back")
    expect(phone.page.locator(".atom")).to_have_count(len(sure.answer["atoms"]) - 2)


def test_an_atom_under_a_penny_is_added(visit, covered):
    phone, atom = visit("#molecule"), covered.unclear
    phone.send(covered.file())
    phone.tap(re.compile("hidden$|^No atom here"))
    expect(phone.verdict).to_contain_text("Sure")
    expect_scores(phone, changed(covered, atom, -atom["points"]))
    phone.tap("Undo", re.compile("^Add a"), str(atom["value"]), atom["player"], "Add it")
    expect_scores(phone, covered.answer["scores"])


def test_an_atom_is_corrected_dropped_asked_about_and_added_again(phone, sure):
    atom = sure.leaves[0]
    player, value = atom["player"], atom["value"]
    tap_photo(phone, atom)
    expect(phone.panel.get_by_role("status")).to_contain_text(
        f"{player} may draw a {value} on atom {atom['id']}"
    )
    phone.tap(str(value - 1))
    expect_scores(phone, changed(sure, atom, -1))
    tap_photo(phone, atom)
    phone.panel.get_by_text("Another number or pen").tap()
    phone.tap("7")
    expect(phone.verdict).to_contain_text("Foul")
    expect(phone.verdict.locator(".lines")).to_contain_text("7")
    expect(phone.button(re.compile("7, a foul"))).to_contain_text("!")

    tap_photo(phone, atom)
    phone.tap("No atom")
    expect_scores(phone, changed(sure, atom, -value))
    tap_photo(phone, atom)
    phone.tap(player, "5")
    expect(phone.panel.get_by_role("region", name="Verdict")).to_contain_text(f"No, {player} may not")
    expect_scores(phone, changed(sure, atom, -value))
    phone.tap("It was missed", str(value), "Add it")
    expect_scores(phone, sure.answer["scores"])


def test_a_sheet_that_is_only_asked_about_zooms_and_shows_the_commands_moves(
    visit, sure, server, referee, tmp_path
):
    before, phone = set(server.folder.glob("*.*")), visit("#molecule")
    phone.tap("Ask about a sheet")
    expect(phone.page.get_by_text("Nothing is saved")).to_be_visible()
    phone.send(sure.file())

    def shown():
        return float(phone.page.locator(".photo > svg").get_attribute("viewBox").split()[2])

    expect(phone.verdict).to_contain_text("nothing is saved")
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

    (tmp_path / "sheet.jpg").write_bytes(sure.jpeg)
    (verdict,) = referee("molecule", "moves", tmp_path / "sheet.jpg", "--json").reports
    phone.tap("Close", "Whole photo", "Moves")
    moves = phone.page.get_by_role("region", name="Open moves")
    expect(moves.locator("h2")).to_have_text(verdict["summary"])
    expect(moves.locator("[aria-label=Moves] li")).to_have_count(len(verdict["open_moves"]))
    expect(moves.locator("[aria-label='Closed atoms'] li")).to_have_count(len(verdict["closed_atoms"]))
    assert phone.page.evaluate(LABELS_THAT_MEET) == 0
    moves.locator("summary").first.tap()
    moves.get_by_role("button").first.tap()
    expect(phone.page.locator(".photo > .zoomed")).to_be_visible()
    assert {path.name for path in set(server.folder.glob("*.*")) - before} <= {".referee"}


def test_names_stay_text_and_outlast_a_reload_another_reading_and_a_refused_photo(phone, sure, tmp_path):
    (pen, points), (other, others) = sure.answer["scores"].items()
    name = "<img src=x onerror=alert(1)>"
    phone.tap("Names")
    phone.panel.get_by_label(pen).fill("Ada, Ben")
    phone.tap("Save the names")
    expect(phone.panel.get_by_role("alert")).to_be_visible()
    phone.panel.get_by_label(pen).fill(name)
    phone.tap("Save the names")
    expect_scores(phone, scores := {name: points, other: others})
    phone.page.reload()
    expect_scores(phone, scores)
    expect(phone.page.locator("main img")).to_have_count(0)

    tap_photo(phone, sure.leaves[0])
    phone.tap("No atom", "Names", "These are not the pens", pen, other, "Read it again")
    expect_scores(phone, scores)

    phone.tap("Photo", "This game again")
    phone.send(sure.file() | {"buffer": b"no picture"})
    expect(phone.panel.get_by_text("No verdict")).to_be_visible()
    with (tmp_path / "large.jpg").open("wb") as large:
        large.truncate(limits.UPLOAD_BYTES + 1)
    phone.send(tmp_path / "large.jpg")
    expect(phone.panel.get_by_text("limit of 40 MB")).to_be_visible()
    phone.tap("Close")
    expect_scores(phone, scores)


def test_a_photo_that_is_cut_off_is_said_to_be_and_one_that_arrived_is_followed(visit, sure):
    phone = visit("#molecule")
    page, uploads, progress = phone.page, re.compile(r"/molecule/photos\?"), "**/molecule/photos/*"
    page.route(uploads, lambda route: None, times=1)
    with page.expect_request(uploads):
        phone.send(sure.file())
    page.reload()
    expect(phone.panel.get_by_text("The photo did not arrive")).to_be_visible()

    page.route(uploads, lambda route: route.abort(), times=1)
    page.route(progress, lambda route: route.abort())
    phone.send(sure.file())
    phone.tap("Send it again")
    expect(phone.panel.get_by_role("status")).to_contain_text("Looking for the referee")
    page.unroute(progress)
    page.reload()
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
    reach(phone.button("Names"))
    page.keyboard.press("Enter")
    reach(phone.panel.get_by_role("textbox").first)
    page.keyboard.type("Ada\n")
    expect(phone.verdict).to_contain_text("Ada")
    assert "Ada" in saved_file(phone, server).read_text()


def test_another_sheet_can_be_asked_about_or_saved_as_another_game(phone, sure, server):
    other = sure._replace(jpeg=simulate(99, most=30, side=1500).jpeg)
    first = saved_file(phone, server)
    phone.tap("Photo", "This game again")
    phone.send(other.file())
    phone.tap("Save it as another game")
    expect(phone.page.get_by_text("Saved as")).not_to_contain_text(first.name)
    assert first.exists() and saved_file(phone, server).exists()

    phone.tap("This table", "Leave this table", "Ask about a sheet")
    expect(phone.page.get_by_text("Nothing is saved")).to_be_visible()
    phone.send(sure.file())
    expect_scores(phone, sure.answer["scores"])
    shown = phone.verdict.text_content()
    phone.tap("Photo")
    phone.send(other.file())
    expect(phone.verdict).not_to_have_text(shown)
    expect(phone.verdict).to_contain_text("nothing is saved")
