"""The options that the commands share."""

from pathlib import Path
from typing import Annotated

import typer

from referee.vision.molecule import Reader

SheetArgument = Annotated[str, typer.Argument(metavar="PHOTO_OR_RECORD", help="The sheet as it stands.")]
AnnotateOption = Annotated[
    Path | None,
    typer.Option(
        "--annotate", metavar="FILE", readable=False, help="Draw the verdict into this .png or .jpg."
    ),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="ATOM=WHAT", help='Correct an atom: 17=4, 9=red, "9=on 12", or 9=ok.'),
]
AddOption = Annotated[
    list[str] | None,
    typer.Option(
        "--add", metavar="ATOM", help='Add a missed atom: "red 4 touching 12,13" or "red 4 at 1200,850".'
    ),
]
DropOption = Annotated[
    list[int] | None, typer.Option("--drop", metavar="NUMBER", help="Take away an atom that is not one.")
]
PlayersOption = Annotated[
    str | None,
    typer.Option("--players", metavar="PENS", help="The pens, such as red,blue, or Ada=red,Ben=blue."),
]
RulesOption = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", readable=False, help="House rules that set the tolerances."),
]
AcceptOption = Annotated[
    bool, typer.Option("--accept", help="You have checked the doubts about the whole sheet, and all is well.")
]
ReaderOption = Annotated[
    Reader, typer.Option("--reader", case_sensitive=False, help="What reads the numbers.")
]
PageOption = Annotated[
    int | None, typer.Option("--page", metavar="N", min=1, help="Only this page of a PDF or TIFF.")
]
