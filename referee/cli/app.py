"""The `referee` command: how it starts, and how it ends when something goes wrong."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from referee import __version__
from referee.app import GAMES
from referee.cli.lazy import Group, plain_call, typer_app
from referee.cli.output import located, say, warn
from referee.core.verdict import RefereeError, Unreadable, exit_status, unexpected
from referee.core.words import cause

# What a shell reports for a program that these signals end.
INTERRUPTED = 130
PIPE_CLOSED = 141

REFEREE = Group(
    "A referee for three paper games: Molecular Scrabble, Molecule and Elementis.",
    {name: f"referee.cli.{name}:app" for name in GAMES}
    | {
        "validate": "referee.cli.validate:validate",
        "standings": "referee.cli.standings:standings",
        "kit": "referee.cli.kit:kit",
        "serve": "referee.cli.serve:serve",
    },
)


@contextmanager
def guarded() -> Iterator[None]:
    """Whatever goes wrong ends in one line, and never with the exit status of a foul."""
    try:
        yield
        return
    except typer.Exit as stop:
        sys.exit(stop.exit_code)
    except (SystemExit, BrokenPipeError, typer.Abort) as stop:
        # Typer exits 1 for these two, which here means "invalid".
        reason = stop.__context__ if isinstance(stop, SystemExit) else stop
        if not isinstance(reason, BrokenPipeError | typer.Abort):
            raise
        status = PIPE_CLOSED if isinstance(reason, BrokenPipeError) else INTERRUPTED
    except Exception as error:
        status = _explain(error)
    _drop_unwritable_output()
    sys.exit(status)


def _explain(error: Exception) -> int:
    if isinstance(error, OSError) and error.errno:
        source = None if error.filename is None else str(error.filename)
        error = Unreadable("system-error", f"the referee had to stop: {cause(error)}", source=source)
    refusal = error if isinstance(error, RefereeError) else unexpected(error)
    with suppress(OSError):
        for fault in (refusal.fault, *refusal.further):
            warn(located(fault, refusal.source))
    return exit_status([refusal.status])


def _drop_unwritable_output() -> None:
    """Python would try it again on the way out, then complain and exit 120."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Guarded(TyperGroup):
    def main(self, *arguments: Any, **settings: Any) -> Any:
        with guarded():
            return super().main(*arguments, **settings)


app = typer_app(REFEREE, Guarded, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"referee {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # An old Windows console cannot show every name or subscript, and typing may be in any encoding.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        with guarded():
            if call := plain_call(REFEREE, sys.argv[1:]):
                return call()
        # A Windows shell leaves wildcards to the program. In Scrabble `NO*` is a play with a blank.
        app(prog_name="referee", windows_expand_args=sys.argv[1:2] != ["scrabble"])
    finally:
        # Python's last hunt for garbage, on the way out, takes a sixth of the time of a short command.
        gc.freeze()
