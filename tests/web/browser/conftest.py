"""The page in Chromium at a phone's size, against the command on loopback."""

import re
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 60_000


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # No name can be looked up, so nothing but loopback is in reach.
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[only_loopback])


@pytest.fixture(scope="session")
def server(serving, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("games")) as running:
        yield running


class Phone:
    """Counts its taps. A script error or a request to another place fails the test."""

    def __init__(self, page):
        self.page, self.taps, self.trouble = page, 0, []
        page.set_default_timeout(PATIENCE_MS)
        # From the start, so that no file chooser opens before it can be caught.
        page.on("filechooser", lambda _: None)
        page.on("pageerror", self.trouble.append)
        page.on("console", lambda line: "Content Security" in line.text and self.trouble.append(line.text))
        page.on(
            "request",
            lambda one: one.url.startswith(("http://127.0.0.1:", "blob:")) or self.trouble.append(one.url),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.context.close()
        assert self.trouble == []

    @property
    def panel(self):
        return self.page.get_by_role("dialog")

    @property
    def verdict(self):
        return self.page.get_by_role("region", name="Verdict")

    def button(self, name):
        """In the open panel, if there is one. A name that ends in a comma is the start of one."""
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        starts = isinstance(name, str) and name.endswith(",")
        return scope.get_by_role("button", name=re.compile(f"^{name}") if starts else name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).tap()
            self.taps += 1

    def go(self, tab):
        link = self.page.get_by_role("link", name=tab)
        link.tap()
        expect(link).to_have_attribute("aria-current", "page")
        expect(self.page.locator("main")).not_to_have_attribute("aria-busy", "true")

    def type(self, **texts):
        """Into the fields with these labels, where `_` stands for a space."""
        for label, text in texts.items():
            self.page.get_by_role("textbox", name=label.replace("_", " "), exact=True).fill(text)

    def expect_scores(self, **scores):
        rows = self.page.get_by_role("list", name="Scores").get_by_role("listitem")
        expect(rows).to_have_text([re.compile(rf"{name}\s*{points}(,|$)") for name, points in scores.items()])

    def send(self, file, by="Take a photo"):
        with self.page.expect_file_chooser() as chooser:
            self.tap(by)
        # One tap in the phone's own camera or gallery.
        chooser.value.set_files(file)
        self.taps += 1


@pytest.fixture
def visit(browser, server):
    with ExitStack() as stack:

        def open_page(tab="", link=server.phones_link, **device):
            phone = stack.enter_context(Phone(browser.new_context(**PHONE | device).new_page()))
            phone.page.goto(link + tab)
            return phone

        yield open_page
