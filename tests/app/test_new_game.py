"""Adds a game to a copy of the package, in just the steps that docs/code.md gives."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
NIM = {
    "nim/__init__.py": """
from referee.core.retired.record import expect_game, find_player, parse_players
from referee.core.verdict import Illegal, Status, Verdict

def replay(record):
    expect_game(record, "nim", ["players"])
    players, left, last = parse_players(record.value("players"), None, 2, 2), 5, None
    for turn in record.turns:
        if not 1 <= int(turn.text) <= min(3, left):
            raise Illegal("bad-take", "take 1 to 3 of the matches that are left", turn.number)
        left, last = left - int(turn.text), find_player(turn.name, players, turn.number)
    scores = {player: int(not left and player == last) for player in players}
    return Verdict(Status.VALID, f"{left} left.", game="nim", scores=scores,
                   winners=() if left else (last,), finished=not left, details={"left": left})
""",
    "app/nim/__init__.py": "",
    "app/nim/judging.py": """
from referee import nim

BLANK_DETAILS = {"left": None}

def recognises(record):
    return False

def judge(record, folder):
    return nim.replay(record)
""",
    "cli/nim/__init__.py": """
from referee.app.games import GAMES
from referee.cli.lazy import Group
from referee.cli.output import say

app = Group(GAMES["nim"], {"rules": "referee.cli.nim:rules"})

def rules():
    say("Whoever takes the last match wins.")
""",
}


def test_a_new_game_reaches_every_door(tmp_path):
    package = tmp_path / "referee"
    shutil.copytree(ROOT / "referee", package, ignore=shutil.ignore_patterns("models"))
    for name, code in NIM.items():
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(code)
    games = package / "app" / "games.py"
    games.write_text(
        games.read_text().replace("GAMES = {\n", 'GAMES = {\n    "nim": "Nim: take matches.",\n')
    )
    (tmp_path / "won.txt").write_text("game: nim\nplayers: Ada, Ben\n1. ada: 2\n2. Ben: 3\n", "utf-16")
    (tmp_path / "foul.txt").write_text("game: nim\nplayers: Ada, Ben\nAda: 4\n")

    def python(*arguments):
        settings = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path)}, "text": True}
        return subprocess.run([sys.executable, *arguments], capture_output=True, **settings)

    result = python("-m", "referee", "validate", "won.txt", "foul.txt", "--json")
    won, foul = map(json.loads, result.stdout.splitlines())
    assert (won["game"], won["winners"], won["left"]) == ("nim", ["Ben"], 0)
    assert (foul["status"], foul["faults"][0]["line"], foul["left"]) == ("invalid", 3, None)
    assert "Nim" in result.stderr and result.returncode == 1
    assert "Ben leads with 1 win" in python("-m", "referee", "standings", "won.txt").stdout
    assert python("-m", "referee", "nim", "rules").stdout == "Whoever takes the last match wins.\n"
    assert (
        python("-c", "from referee import api; print(*api.judge_file('won.txt').winners)").stdout == "Ben\n"
    )
