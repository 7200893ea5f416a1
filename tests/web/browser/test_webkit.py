"""Each tab in WebKit, the engine of every iPhone, through Debian's `webkit2gtk-driver` under Xvfb."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import cv2
import numpy as np
import pytest

# A control by its name, as a person would find it: in the open panel if there is one.
FIND = """const [name] = arguments;
if (document.querySelector(".settling, [aria-busy=true]")) return null;
const scope = document.querySelector("dialog[open]") ?? document;
const nameOf = (one) => one.ariaLabel ?? one.innerText.trim().split("\\n").at(-1);
return [...scope.querySelectorAll("a, button:enabled, input")].find((one) =>
    name.endsWith(",") ? nameOf(one).startsWith(name) : nameOf(one) === name) ?? null;"""
NUMBERS = """return [...document.querySelectorAll(".photo .number")].map((one) => {
    const { x, y, width, height } = one.closest(".atom").querySelector(".target").getBoundingClientRect();
    return [x, y + height / 2, x + width, y + height * 1.1]
        .map((side) => Math.round(side * devicePixelRatio));
});"""


def until(look):
    for _ in range(600):
        if found := look():
            return found
        time.sleep(0.1)
    raise AssertionError("it never came")


class Redrawn(Exception):
    pass


class WebKit:
    """The few calls of the WebDriver protocol that these tests need."""

    def __init__(self, port):
        self.port, self.session = port, ""
        until(self._listens)
        self.session = "/" + self.call("", capabilities={})["sessionId"]

    def _listens(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True

    def call(self, path, method="POST", **content):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            body = json.dumps(content) if method == "POST" else None
            connection.request(method, f"/session{self.session}{path}", body)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200 and value["error"] == "stale element reference":
            raise Redrawn
        assert response.status == 200, value
        return value

    def run(self, script, *arguments):
        return self.call("/execute/sync", script=script, args=arguments)

    def element(self, script, *arguments):
        (id,) = until(lambda: self.run(script, *arguments)).values()
        return f"/element/{id}"

    def tap(self, *names):
        for name in names:
            until(lambda name=name: self._clicked(name))

    def _clicked(self, name):
        with suppress(Redrawn):
            self.call(f"{self.element(FIND, name)}/click")
            return True

    def type(self, name, text):
        self.call(f"{self.element(FIND, name)}/value", text=text)

    def shows(self, text):
        return until(lambda: text in self.run("return document.body.innerText"))

    def picture(self):
        png = base64.b64decode(self.call("/screenshot", "GET"))
        return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_GRAYSCALE)


@pytest.fixture(scope="module")
def webkit(server, tmp_path_factory):
    if not all(map(shutil.which, ("WebKitWebDriver", "xvfb-run"))):
        pytest.skip("webkit2gtk-driver and xvfb are not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x1024x24", "WebKitWebDriver", f"--port={port}"]
    settings = {**os.environ, "HOME": str(tmp_path_factory.mktemp("webkit")), "no_proxy": "127.0.0.1"}
    with subprocess.Popen(command, env=settings, start_new_session=True) as driver:
        try:
            browser = WebKit(port)
            browser.call("/window/rect", width=500, height=900)
            browser.call("/url", url=server.link)
            yield browser
            browser.call("", "DELETE")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_the_atoms_numbers_are_drawn(webkit, sure, tmp_path):
    (tmp_path / "sheet.jpg").write_bytes(sure.jpeg)
    webkit.tap("Molecule")
    chooser = webkit.element("return document.querySelector('input[type=file]:not([capture])')")
    webkit.call(f"{chooser}/value", text=str(tmp_path / "sheet.jpg"))
    webkit.tap("Zoom in", "Whole photo")
    webkit.run("document.querySelector('.photo').scrollIntoView({ block: 'center' })")
    # As when the photo is zoomed, but with every atom in sight.
    webkit.run("document.querySelector('.photo > svg').classList.add('numbered')")
    webkit.run(
        "document.querySelectorAll('.photo .badge').forEach((one) => (one.style.transform = 'scale(0)'))"
    )
    drawn = webkit.picture()
    webkit.run("document.querySelectorAll('.photo .number').forEach((one) => (one.style.display = 'none'))")
    without = webkit.picture()
    # With its white outline, since a light font leaves few dark pixels at this size.
    ink = abs(without.astype(int) - drawn) > 60
    shares = [ink[top:bottom, left:right].mean() for left, top, right, bottom in webkit.run(NUMBERS)]
    assert len(shares) == len(sure.answer["atoms"]) and all(0.005 < share < 0.25 for share in shares), shares


def test_a_formula_is_checked(webkit):
    webkit.tap("Formula")
    webkit.tap("NaCl")
    webkit.shows("for 4 points")


def test_a_play_is_scored(webkit):
    webkit.tap("Scrabble", "Start a game of Scrabble")
    webkit.type("Player 1", "Wendy")
    webkit.type("Player 2", "Kit")
    webkit.tap("Start", "G8,", "Lay H", "Lay H", "Lay O", "Play 8G H2O")
    webkit.shows("Wendy scores 6")


def test_elementis_is_played_to_its_end_and_shown_in_the_evening(webkit):
    webkit.tap("Elementis", "Start a game of Elementis")
    for field, text in {"Player 1": "Wendy", "Player 2": "Kit", "Columns by rows": "2x1"}.items():
        webkit.type(field, text)
    webkit.tap("Start", "air", "a1,")
    webkit.shows("Kit is to move")
    webkit.tap("b1,")
    webkit.shows("Kit wins with 2 points")
    webkit.tap("Evening")
    webkit.shows("Wendy")
