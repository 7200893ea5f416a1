"""Each sample, saved in each way that people save files, gives its clean result."""

import re
import shutil
from pathlib import Path

import pytest

from referee import api
from referee.app.games import read_game
from referee.core.players import RESERVED

SAMPLES = Path(__file__).parents[2] / "samples"
RECORDS = [pytest.param(path, id=path.name) for path in sorted(SAMPLES.glob("*.txt"))]
KEY = re.compile(rf"^({'|'.join(sorted(RESERVED))}):", re.MULTILINE)


def players(text):
    return [name for name in read_game(text, SAMPLES).record.names if not name.isdigit()]


def renamed(text, names):
    for old, new in zip(players(text), names, strict=False):
        text = re.sub(rf"\b{old}\b", new, text)
    return text


def below_players(text, change):
    """Changes the turns, so that they no longer spell the names as the header does."""
    end = re.search("^players:.*|$", text, re.MULTILINE | re.DOTALL).start()
    end = text.find("\n", end)
    return text[:end] + change(text[end:])


def shouted_names(text):
    return below_players(
        text, lambda rest: re.sub("|".join(players(text)), lambda name: name[0].upper(), rest)
    )


def numbered(form):
    def number(text):
        lines = text.split("\n")
        turns = [
            line
            for line in read_game(text, SAMPLES).record.turns
            if line.name or re.match("[a-z][0-9]", line.text)
        ]
        for count, turn in enumerate(turns, 1):
            lines[turn.number - 1] = form.format(count) + lines[turn.number - 1]
        return "\n".join(lines)

    return number


def from_a_phone(text):
    curl = str.maketrans("'-", "’–")
    return below_players(renamed(text, ["O'Neil", "Mary-Ann"]), lambda rest: rest.translate(curl))


WAYS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16 from Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda text: from_a_phone(text).replace("Neil", "Néill").encode("cp1252"),
    "blank lines": lambda text: "\n \t\n" + text.replace("\n", "\n\n"),
    "indented": lambda text: text.replace("\n", "  \n    "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "space before colons": lambda text: text.replace(":", "\u202f:"),
    "title": lambda text: f"Club night: table 2, 19:30\n==========\n{text}",
    "keys in capitals": lambda text: KEY.sub(lambda key: key[0].upper(), text),
    "sentence case": lambda text: re.sub(r"(?m)(^|: )[a-z]", lambda start: start[0].upper(), text),
    "names in capitals": shouted_names,
    "accents": lambda text: below_players(
        renamed(text, ["Zoë", "Åsa"]), lambda rest: rest.replace("ë", "e\u0308")
    ),
    "other scripts": lambda text: renamed(text, ["李雷", "Даша", "ليلى", "अनु"]),
    "names of two words": lambda text: renamed(text, ["Mary Ann", "Table 2"]),
    "curly quotes and dashes": from_a_phone,
    "turns numbered 1.": numbered("{}. "),
    "turns numbered 1)": numbered("{})\t"),
}


def result(verdict, text):
    """What a way of saving must not change. A fault's line is counted from the end, without blank lines."""
    lines = re.split("\r\n|\r|\n", text)
    faults = [
        (fault.code, fault.line and sum(bool(line.strip()) for line in lines[fault.line :]))
        for fault in verdict.faults
    ]
    won = [player in verdict.winners for player in verdict.scores]
    return verdict.status, verdict.game, list(verdict.scores.values()), won, verdict.finished, faults


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved")
    for rules in SAMPLES.glob("*.yaml"):
        shutil.copy(rules, path)
    return path


@pytest.mark.parametrize("game", ["scrabble", "molecule", "elementis"])
def test_each_game_has_a_valid_and_a_faulty_sample(game):
    verdicts = [api.judge_file(SAMPLES / f"{game}-{kind}.txt") for kind in ("valid", "faulty")]
    assert [(verdict.game, verdict.status) for verdict in verdicts] == [(game, "valid"), (game, "invalid")]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("sample", RECORDS)
def test_a_sample_gives_its_clean_result(folder, sample, way):
    clean = sample.read_text("utf-8")
    saved = WAYS[way](clean)
    path = folder / "saved.txt"
    path.write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    verdict = api.judge_file(path)
    text = saved if isinstance(saved, str) else clean
    assert result(verdict, text) == result(api.judge_file(sample), clean), verdict.faults


HOUSE_RULES = """\
tiles:
  Xe: {count: 2, points: 9}
  F: {count: 9, points: 2}
compounds:
  - {formula: XeF3, name: "Zoë's fluoride"}
"""
HOUSE_WAYS = {
    **{way: WAYS[way] for way in ("CRLF", "CR", "byte-order mark", "UTF-16 from Notepad", "blank lines")},
    "Windows-1252": lambda text: text.encode("cp1252"),
    "tabs": lambda text: text.replace("  ", "\t").replace(": ", ":\t"),
    "non-breaking spaces": WAYS["non-breaking spaces"],
    "title": lambda text: f"Our club's rules\n\n{text}",
    "keys in capitals": lambda text: re.sub("[a-z]{3,}:", lambda key: key[0].upper(), text),
    "curly quotes and dashes": lambda text: text.translate(str.maketrans("\"'-", "”’–")),
}


@pytest.mark.parametrize("way", HOUSE_WAYS)
def test_house_rules_give_their_clean_result(tmp_path, way):
    saved = HOUSE_WAYS[way](HOUSE_RULES)
    (tmp_path / "house.yaml").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    verdict = api.check_formula("XeF3", rules=tmp_path / "house.yaml")
    assert (verdict.status, verdict.details["name"], verdict.details["points"]) == (
        "valid",
        "Zoë's fluoride",
        15,
    )
