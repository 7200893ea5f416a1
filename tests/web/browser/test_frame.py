"""What the page does for every game. Elementis stands for them all."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.test_elementis import start


@pytest.fixture
def phone(visit):
    phone = visit("#elementis", reduced_motion="reduce")
    start(phone, "3x3")
    return phone


def code_of(phone):
    return phone.button("This table").inner_text()


def test_a_change_that_is_cut_off_counts_once_and_nothing_changes_unseen(phone):
    page, banner = phone.page, phone.page.locator("#connection")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/elementis/move?*", lambda route: route.abort(), times=3)
    phone.tap("a1,")
    phone.expect_scores(Ada=1, Ben=0)
    page.route("**/elementis/move?*", lose_the_answer, times=3)
    phone.tap("c3,")
    phone.expect_scores(Ada=1, Ben=1)
    expect(page.get_by_role("alert")).to_be_empty()

    page.route("**/table/undo?*", lose_the_answer)
    phone.tap("Undo", "Undo")
    expect(banner).to_contain_text(re.compile(f"Undo is not saved yet.*{code_of(phone)}"))
    expect(page.get_by_role("alert")).to_contain_text("so this was not done")
    phone.expect_scores(Ada=1, Ben=1)
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text("Undo was cut off, and is now saved")
    phone.expect_scores(Ada=1, Ben=0)

    page.context.set_offline(True)
    expect(banner).to_contain_text("Looking for the referee")
    phone.tap("Undo", "Undo", "Undo")
    page.context.set_offline(False)
    expect(banner).to_be_empty()
    page.reload()
    phone.expect_scores(Ada=1, Ben=0)


def test_a_double_tap_counts_once_and_back_closes_a_panel(phone):
    phone.tap("a1,")
    phone.expect_scores(Ada=1, Ben=0)
    phone.tap("c3,")
    phone.expect_scores(Ada=1, Ben=1)
    phone.button("Undo").tap(trial=True)
    phone.button("Undo").dblclick(delay=40)
    phone.expect_scores(Ada=1, Ben=0)

    phone.go("Evening")
    phone.go("Elementis")
    phone.expect_scores(Ada=1, Ben=0)
    phone.tap("This table")
    phone.page.evaluate("history.back()")
    expect(phone.panel).to_have_count(0)
    assert phone.page.url.endswith("#elementis")
    phone.tap("This table", "Close")
    phone.page.evaluate("history.back()")
    expect(phone.page.get_by_role("region", name="Playing now")).to_be_visible()


def test_others_watch_until_they_have_the_code_and_every_screen_catches_up(phone, visit, server):
    other, laptop = visit("#evening"), visit("#evening", server.link)
    phone.tap("This table")
    name = re.search(r"elementis-\S+\.txt", phone.panel.inner_text())[0]
    code = phone.panel.get_by_label("Code").inner_text()
    phone.tap("Close")
    other.page.get_by_title(name).tap()
    other.tap("a1,")
    expect(other.page.get_by_role("alert")).to_contain_text("only watches")
    other.tap("Stop watching", "Join a table")
    other.type(Code="AAAAA")
    other.tap("Join")
    expect(other.panel.get_by_role("alert")).to_contain_text("No table has this code")
    other.type(Code=code.lower())
    other.tap("Join")
    expect(other.panel).to_have_count(0)
    other.tap("a1,")
    phone.expect_scores(Ada=1, Ben=0)

    laptop.page.get_by_title(name).tap()
    laptop.tap("This table", "Correct the record")
    record = laptop.panel.get_by_label("Record", exact=True)
    record.fill(record.input_value().replace("Ben", "Benjamin"))
    laptop.tap("Save the record")
    phone.expect_scores(Ada=1, Benjamin=0)


def test_a_phone_finds_its_table_after_a_kill_and_a_new_port(visit, serving, tmp_path):
    with serving(tmp_path) as first, serving(tmp_path) as second:
        phone = visit("#elementis", first.phones_link)
        start(phone, "3x3")
        phone.tap("a1,")
        phone.expect_scores(Ada=1, Ben=0)
        first.process.kill()
        expect(phone.page.locator("#connection")).to_contain_text(code_of(phone))
        phone.page.goto(second.phones_link.replace(second.phones_link.split("/")[3], "old"))
        assert phone.page.get_by_text("Scan its QR code again").bounding_box()["height"] > 40
        phone.page.goto(second.phones_link)
        phone.tap("c3,")
        phone.expect_scores(Ada=1, Ben=1)


def test_a_result_is_reported_with_the_names_that_the_folder_knows(visit, serving, tmp_path, referee):
    (tmp_path / "old.txt").write_text("game: molecule\nmoves: unknown\nresult: Alexandra 5, <i>Bo</i> 3\n")
    with serving(tmp_path) as running:
        phone = visit("#evening", running.phones_link)
        phone.tap("Report a result", "Scrabble", "Alexandra")
        phone.type(Player_2="Ann, Jr", Score_1="80", Score_2="95")
        phone.tap("Save the result")
        expect(phone.panel.get_by_role("alert")).to_contain_text("cannot hold a comma")
        phone.type(Player_2="bo")
        phone.tap("<i>Bo</i>", "Save the result")
        rows = phone.page.get_by_role("row")
        expect(rows).to_have_text([re.compile("Player"), "1<i>Bo</i>2198", "2Alexandra2185"])
    assert [verdict["status"] for verdict in referee("validate", tmp_path, "--json").reports] == ["valid"] * 2


def test_an_old_verdict_fades_and_takes_no_taps_while_the_new_one_is_awaited(visit):
    phone, held = visit("#formula"), []
    phone.type(Formula="NaCl2")
    phone.tap("Check")
    expect(phone.button("Check NaCl")).to_be_visible()
    phone.page.route("**/scrabble/check", lambda route: held.append(route))
    phone.type(Formula="H2O")
    phone.tap("Check")
    expect(phone.page.locator("[aria-busy=true]").filter(has=phone.verdict)).to_have_css("opacity", "0.3")
    expect(phone.page.locator("body")).to_have_class(re.compile("waiting"))
    phone.tap("Check NaCl")
    expect(phone.page.get_by_role("textbox", name="Formula")).to_have_value("H2O")
    held.pop().continue_()
    expect(phone.verdict).to_contain_text("for 3 points")
