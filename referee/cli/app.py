"""The `referee` command."""

import io
import sys
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee import __version__
from referee.cli.lazy import lazy_group
from referee.cli.output import located, say, warn
from referee.core.verdict import RefereeError, exit_status
from referee.games import GAMES

COMMANDS = {name: f"referee.cli.{name}:app" for name in GAMES} | {"validate": "referee.cli.validate:validate"}


class Guarded(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except RefereeError as error:
            warn(located(error.fault, error.source))
            raise typer.Exit(exit_status([error.status])) from None


app = typer.Typer(cls=lazy_group(COMMANDS, Guarded), no_args_is_help=True, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"referee {__version__}")
        raise typer.Exit


@app.callback()
def referee(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A referee for three paper games: Molecular Scrabble, Molecule and Elementis."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # An old Windows console cannot show every name or subscript.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="referee")
