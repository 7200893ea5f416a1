"""How quickly `check`, `try` and `hint` answer: `python -m benchmarks.scrabble_speed [ROUNDS]`."""

import sys
import tempfile
from pathlib import Path

from benchmarks.scrabble_games import self_play
from benchmarks.timing import IDLE_TYPER, REFEREE, compare, machine, show
from referee.app.scrabble.judging import replayed
from referee.app.scrabble.table import Table
from referee.core.retired.record import parse_record

SCRABBLE = (*REFEREE, "scrabble")
PEER = "idle Typer"


def position(record: str, tiles: int, path: Path) -> Path:
    """The game as it stood when that many tiles were first on the board, with no racks on record."""
    lines = [line.partition(" rack ")[0] for line in record.splitlines() if not line.startswith("seed:")]
    for end in range(2, len(lines)):
        text = "\n".join(lines[:end]) + "\n"
        if sum(map(bool, replayed(parse_record(text), path.parent).game.board)) >= tiles:
            path.write_text(text)
            return path
    raise SystemExit(f"the game never had {tiles} tiles on the board")


def main(rounds: int = 21) -> None:
    record = self_play(0)
    with tempfile.TemporaryDirectory() as folder:
        full = position(record, 100, Path(folder, "full.txt"))
        middle = position(record, 40, Path(folder, "middle.txt"))
        board, table = Path(folder, "board.txt"), Table.open(full)
        board.write_text("\n".join(map(" ".join, table.board().rows)))
        later = record.splitlines()[len(full.read_text().splitlines()) + 1 :]
        play = next(" ".join(line.split()[1:3]) for line in later if " +" in line)
        commands = {
            PEER: IDLE_TYPER,
            "check H2O": (*SCRABBLE, "check", "H2O"),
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
