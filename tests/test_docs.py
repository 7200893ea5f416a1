"""Runs the examples of each page in order, in a scratch folder with a copy of samples/.

A `console` block holds `$ ` commands, each followed by its exact output; a line `...` skips any lines.
A `pycon` block is a doctest, and a `text` block that starts with `game:` is a record that must be valid.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from referee import api

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FOR_PLAYERS = [page for page in PAGES if page.parent.name == "docs" and page.name != "credits.md"]


def title(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(language):
    return [pytest.param(page, id=title(page)) for page in PAGES if blocks(page, language)]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def links(page):
    """Each as a file and the heading in it, which may be empty."""
    found = re.findall(r'(?:\]\(|src=")(?!\w+:)([^)#"\s]*)#?([^)"\s]*)', re.sub("`[^`]*`", "", prose(page)))
    return [((page.parent / file if file else page).resolve(), heading) for file, heading in found]


def headings(page):
    """As a link spells them."""
    found = re.findall(r"(?m)^#+ (.+)", prose(page))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in found]


def lines(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def matches(shown, printed):
    pattern = "".join("(?:.*\n)*" if line.strip() == "..." else re.escape(line) + "\n" for line in shown)
    return re.fullmatch(pattern, "".join(f"{line}\n" for line in printed)) is not None


def output_of(command, referee):
    if command.startswith("referee ") and not re.search("[|<>;&*$#]", command):
        return referee(*shlex.split(command)[1:]).output
    script = f'referee() {{ {shlex.quote(sys.executable)} -m referee "$@"; }}\nexec 2>&1\n{command}'
    settings = {**os.environ, "PYTHONPATH": str(ROOT)}
    return subprocess.run(
        ["bash", "-c", script], input="", capture_output=True, encoding="utf-8", env=settings
    ).stdout


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_the_page_shows(page, scratch, referee):
    for block in blocks(page, "console"):
        before, *examples = re.split(r"^\$ ", block, flags=re.MULTILINE)
        assert not before, "a console block starts with a command"
        for command, *shown in map(lines, examples):
            printed = lines(output_of(command, referee))
            if not matches(shown, printed):
                assert printed == shown, f"$ {command}"


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples_give_what_the_page_shows(page, scratch):
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed


@pytest.mark.parametrize("page", pages_with("text"))
def test_records_are_valid(page):
    verdicts = [api.judge_text(block) for block in blocks(page, "text") if block.startswith("game:")]
    assert [verdict.summary for verdict in verdicts if verdict.status != "valid"] == []


@pytest.mark.parametrize("page", PAGES, ids=title)
def test_links_lead_somewhere(page):
    for file, heading in links(page):
        assert file.exists()
        assert not heading or heading in headings(file), f"{file.name}#{heading}"


def test_the_readme_links_to_every_page():
    readme, *pages = PAGES
    assert {page.resolve() for page in pages} <= {file for file, _ in links(readme)}


def test_the_players_part_is_under_8000_words():
    assert FOR_PLAYERS
    assert sum(len(page.read_text("utf-8").split()) for page in FOR_PLAYERS) < 8000


def test_only_a_line_of_dots_skips_output():
    assert matches(["a", "...", "d"], ["a", "b", "c", "d"])
    assert not matches(["a", "d"], ["a", "b", "d"])
    assert not matches(["a...", "..."], ["abcd"])
