"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from referee.app.scrabble.formulas import MODES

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
    typer.Option(
        "--board", metavar="FILE", help="Take over a game from this board or photo, or - to paste one."
    ),
]
ScoresOption = Annotated[
    str | None,
    typer.Option("--scores", metavar="SCORES", help='With --board, the points so far: "Ada 40, Ben 31"'),
]
RoundsOption = Annotated[
    int | None, typer.Option("--rounds", min=1, help="End the game once every player has had so many turns.")
]
