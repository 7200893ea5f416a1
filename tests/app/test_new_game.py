"""Adds a game to a copy of the package, in just the steps that the map of the code gives."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
NIM = {
    "nim/__init__.py": "",
    "nim/game.py": (ROOT / "tests" / "core" / "nim.py").read_text(),
    "cli/nim/__init__.py": """
from referee.app import GAMES
from referee.cli.lazy import Group
from referee.cli.output import say

app = Group(GAMES["nim"], {"rules": "referee.cli.nim:rules"})

def rules():
    say("Whoever takes the most matches wins.")
""",
}


def test_a_new_game_reaches_every_door(tmp_path):
    package = tmp_path / "referee"
    shutil.copytree(ROOT / "referee", package, ignore=shutil.ignore_patterns("models"))
    for name, code in NIM.items():
        (package / name).parent.mkdir(exist_ok=True)
        (package / name).write_text(code)
    games = package / "app" / "__init__.py"
    games.write_text(
        games.read_text().replace("GAMES = {\n", 'GAMES = {\n    "nim": "Nim: take matches.",\n')
    )
    (tmp_path / "won.txt").write_text(
        "game: nim\nplayers: Ada, Ben\n1. ada: take 2\n2. Ben: take 3\nend\n", "utf-16"
    )
    (tmp_path / "foul.txt").write_text("game: nim\nplayers: Ada, Ben\nBen: take 1\n")

    def python(*arguments):
        settings = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path)}, "text": True}
        return subprocess.run([sys.executable, *arguments], capture_output=True, **settings)

    result = python("-m", "referee", "validate", "won.txt", "foul.txt", "--json")
    won, foul = map(json.loads, result.stdout.splitlines())
    assert (won["game"], won["winners"], won["left"]) == ("nim", ["Ben"], 2)
    assert (foul["status"], foul["faults"][0]["line"], foul["left"]) == ("invalid", 3, 7)
    assert "Nim" in result.stderr and result.returncode == 1
    assert "Ben leads with 1 win" in python("-m", "referee", "standings", "won.txt").stdout
    assert python("-m", "referee", "nim", "rules").stdout == "Whoever takes the most matches wins.\n"
    assert (
        python("-c", "from referee import api; print(*api.judge_file('won.txt').winners)").stdout == "Ben\n"
    )
