"""How quickly `check`, `try` and `hint` answer: `python -m benchmarks.scrabble_speed [ROUNDS]`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import IDLE_TYPER, REFEREE, compare, machine, show

SCRABBLE = (*REFEREE, "scrabble")
PEER = "idle Typer"
GAME = Path(__file__).parents[1] / "samples" / "scrabble-valid.txt"
# After so many lines of that game, about 40 and about 100 tiles are on the board.
MIDDLE, LATE = 14, 35


def main(rounds: int = 21) -> None:
    lines = [line.partition(" rack ")[0] for line in GAME.read_text().splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        full, middle, board = (Path(folder, f"{name}.txt") for name in ("full", "middle", "board"))
        full.write_text("\n".join(lines[:LATE]))
        middle.write_text("\n".join(lines[:MIDDLE]))
        shown = subprocess.run([*SCRABBLE, "show", full, "--json"], capture_output=True, check=True)
        board.write_text("\n".join(map(" ".join, json.loads(shown.stdout)["board"])))
        play = " ".join(lines[LATE].split()[1:3])
        commands = {
            PEER: IDLE_TYPER,
            "check H2O": (*SCRABBLE, "check", "H2O"),
            "check H2O, with --mode": (*SCRABBLE, "check", "H2O", "--mode", "ion"),
            "try, with --on": (*SCRABBLE, "try", "I7 CO2", "--on", "8G H2O"),
            "try, a board of 100 tiles": (*SCRABBLE, "try", play, "--board", board),
            "try, the record of that game": (*SCRABBLE, "try", play, "--board", full),
            "hint, 100 tiles, one blank": (*SCRABBLE, "hint", full, "--rack", "H,H,O,O,C,Na,*"),
            "hint, 100 tiles, two blanks": (*SCRABBLE, "hint", full, "--rack", "H,H,O,C,N,*,*"),
            "hint, 40 tiles, one blank": (*SCRABBLE, "hint", middle, "--rack", "H,H,O,O,C,Na,*"),
            "hint, 40 tiles, two blanks": (*SCRABBLE, "hint", middle, "--rack", "H,H,O,C,N,*,*"),
        }
        print(machine())
        show(compare(commands, rounds), PEER)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
