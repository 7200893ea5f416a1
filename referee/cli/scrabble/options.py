"""The options that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from referee.core.retired.record import split_list
from referee.core.text import plain
from referee.scrabble.rules.modes import MODES

RecordArgument = Annotated[Path, typer.Argument(metavar="FILE", help="The game's record.", readable=False)]
ModeOption = Annotated[
    list[str] | None, typer.Option("--mode", metavar="MODE", help=f"{', '.join(MODES)}. Modes combine.")
]
RulesOption = Annotated[
    Path | None, typer.Option("--rules", metavar="FILE", help="A house-rules file.", readable=False)
]
ReferenceOption = Annotated[
    str | None,
    typer.Option("--reference", metavar="NAME", help="card, full (the default), valence, or your own file."),
]
PlayersOption = Annotated[
    str | None, typer.Option("--players", metavar="NAMES", help="Two to four, in playing order: Ada,Ben")
]
DealOption = Annotated[
    bool, typer.Option("--deal", help="Deal the racks, for players with no element tiles.")
]
SeedOption = Annotated[
    int | None, typer.Option("--seed", help="Deal the racks from this bag, which is the same every time.")
]
BoardOption = Annotated[
    str | None,
    typer.Option("--board", metavar="FILE", help="Take over a game from this board, or - to paste one."),
]
ScoresOption = Annotated[
    str | None,
    typer.Option("--scores", metavar="SCORES", help='With --board, the points so far: "Ada 40, Ben 31"'),
]


def player_names(typed: str) -> list[str]:
    """`Ada, Ben and Cy` is three players, but `Ada and Ben, Cy and Di` is two teams."""
    parts = re.split(r"(?i),?(?<!\s)\s+and\s+", typed)
    return split_list(plain(", ".join(parts) if len(parts) == 2 and "," not in parts[1] else typed))
