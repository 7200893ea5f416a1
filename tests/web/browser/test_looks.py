"""What can be measured of a page that is made for a phone."""

from contextlib import closing
from threading import Thread

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from referee.app.serving.room import Room
from referee.web.site import Invitation, create_site

# A board's squares are as large as the screen allows.
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input[type=text], summary")]
    .filter((one) => one.checkVisibility() && !one.closest(".squares, .cells"))
    .filter((one) => one.offsetHeight < 44 || one.offsetWidth < 38)
    .map((one) => one.outerHTML)"""
TOO_WIDE = """() => [...document.querySelectorAll(
        "html, header, main, .card, .tools, .scoreboard, .evening, .palette,"
        + ".segments span:not(.unseen), .dock > *")]
    .filter((one) => one.scrollWidth > one.clientWidth + 1)
    .map((one) => one.outerHTML.slice(0, 80))"""
# By the formula of WCAG 2.
FAINT_TEXT = """() => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
        .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
        .reduce((sum, part, place) => sum + part * [0.2126, 0.7152, 0.0722][place], 0.05);
    const ground = (one) => {
        const colour = getComputedStyle(one).backgroundColor;
        return colour.startsWith("rgba") ? ground(one.parentElement) : colour;
    };
    const contrast = (one) => {
        const pair = [getComputedStyle(one).color, ground(one)].map(light);
        return Math.max(...pair) / Math.min(...pair);
    };
    return [...document.querySelectorAll("body :not(svg *, :disabled)")]
        .filter((one) => [...one.childNodes].some((child) => child.data?.trim()) && one.checkVisibility())
        .filter((one) => contrast(one) < 4.5)
        .map((one) => one.outerHTML);
}"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 320), ("dark", 390)])
def test_every_tab_fits_with_large_targets_and_clear_text(visit, one_question, scheme, width):
    phone = visit(color_scheme=scheme, viewport={"width": width, "height": 640})
    page = phone.page

    def look(at):
        expect(at).to_be_visible()
        assert [page.evaluate(script) for script in (SMALL_TARGETS, TOO_WIDE, FAINT_TEXT)] == [[], [], []]

    look(phone.button("Take a photo"))
    corner = cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)[0, 0]
    assert (corner < 128) == (scheme == "dark")
    phone.send(one_question.file())
    look(phone.verdict)
    page.locator(".atom").first.tap()
    look(phone.panel)
    phone.tap("Close")
    page.get_by_role("link", name="Formula").tap()
    phone.tap("H2O")
    look(phone.verdict)
    page.get_by_role("link", name="Scrabble").tap()
    phone.tap("Start a game of Scrabble")
    phone.type(Player_1="Alexandra", Player_2="Ben")
    phone.panel.get_by_label("Speed").tap()
    phone.tap("Start", "G8,", "Lay H", "Lay H", "Lay O")
    look(phone.button("Play 8G H2O"))
    phone.tap("Play 8G H2O")
    look(page.get_by_role("table", name="Scorepad"))
    phone.go("Elementis")
    look(phone.button("Join a table"))
    phone.tap("Ask about a position", "Board", "4", "Close", "Player 4", "air", "b1,", "c1,", "Play")
    look(page.get_by_text("is to move").first)
    phone.tap("Back to the games", "Start a game of Elementis")
    phone.type(Player_1="Alexandra", Player_2="Maximilian von Hohenberg")
    phone.tap("Machine (easy)", "Machine (easy)")
    look(phone.panel)
    phone.tap("Start")
    look(page.get_by_role("heading", name="Alexandra is to move"))
    assert page.get_by_role("list", name="Scores").locator("bdi").first.bounding_box()["height"] < 24
    phone.tap("This table", "End the game here", "End the game")
    look(phone.verdict.get_by_text("Game over"))
    phone.go("Evening")
    look(page.get_by_role("region", name="Finished"))


def test_the_page_shows_a_code_that_scans_in_the_dark(visit, tmp_path):
    link = "http://192.0.2.7:8642/only-shown/"
    with (
        closing(Room(tmp_path)) as room,
        make_server("127.0.0.1", 0, create_site(room, Invitation([link])), threaded=True) as server,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        phone = visit("#share", f"http://127.0.0.1:{server.port}/", color_scheme="dark")
        code = phone.panel.get_by_role("img", name="QR code")
        code.evaluate("picture => picture.decode()")
        picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_COLOR)
        server.shutdown()
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == link
