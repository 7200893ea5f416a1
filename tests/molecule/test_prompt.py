import re
import shlex
import tempfile
from pathlib import Path

import pytest
from PIL import Image

from referee.molecule.sheet import Doubt, Spot


@pytest.fixture
def asked(referee, photo, reading, monkeypatch, tmp_path):
    """Types these lines. Only atom 3 is in doubt, unless a test adds doubts about the sheet."""
    monkeypatch.setattr("referee.cli.molecule.commands.interactive", lambda: True)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    reading.change(atoms=reading.sheet.atoms[:3])

    def run(lines, *options):
        opened = []
        monkeypatch.setattr("typer.launch", lambda path: opened.append(path) or 0)
        result = referee("molecule", "score", photo, *options, input="".join(f"{line}\n" for line in lines))
        result.opened = opened
        return result

    return run


def test_it_shows_the_picture_asks_and_saves_without_replacing_a_file(asked, scored):
    Path("sheet.txt").write_text("mine")
    result = asked(["", "y", "what", "no", "3", "sheet.txt", ""])
    assert result.exit_code == 0
    assert '"what" is not a player' in result.stdout and "exists already" in result.stdout
    assert Image.open(*result.opened).format == "JPEG"
    assert (Path("sheet.txt").read_text(), scored("sheet-2.txt")["scores"]) == ("mine", {"red": 8, "blue": 5})


def test_the_files_that_were_asked_for_hold_the_answers(asked, scored):
    result = asked(["y", "y", "drop"], "--save", "out.txt", "--annotate", "out.png")
    assert (result.opened, "Save the sheet" in result.stdout) == ([str(Path("out.png").absolute())], False)
    assert scored("out.txt")["scores"] == {"red": 5, "blue": 5}


@pytest.mark.parametrize("lines", [[], ["n"], ["y", "n"], ["y", "n", "q"], ["y", "n", "undo", ""]])
def test_without_an_answer_the_verdict_stays_unsure_and_nothing_is_saved(asked, lines):
    result = asked(lines)
    assert (result.exit_code, result.opened, list(Path().glob("*.txt"))) == (3, [], [])


def test_it_can_be_told_not_to_ask(asked):
    assert "[Y/n]" not in asked([], "--no-ask").stdout


@pytest.mark.parametrize(
    ("answers", "blue"),
    [(["none", "ok", "ok"], 5), (["none", "undo", "blue", "blue 4", "blue 1 on 2", "none", "ok", "ok"], 10)],
)
def test_the_options_that_it_prints_give_its_answers_again(asked, scored, photo, reading, answers, blue):
    reading.change(doubts=(Doubt("cover", Spot(150, 70, 40), 2), Doubt("marked", words="Dim.")))
    spot, sheet, atom = answers[:-2], answers[-2:-1], answers[-1:]
    order = [(bool(one["atoms"]), one["x"] is None) for one in scored(photo)["questions"]]
    lines = [
        line for about_atom, nowhere in order for line in (atom if about_atom else sheet if nowhere else spot)
    ]
    result = asked(["y", "n", *lines, "kept"])
    options = shlex.split(re.search("again, add: (.*)", result.stdout)[1])
    for report in (scored(photo, *options), scored("kept.txt")):
        assert (report["status"], report["scores"]) == ("valid", {"red": 7, "blue": blue})
