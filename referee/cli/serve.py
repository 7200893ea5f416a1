"""`referee serve`."""

import signal
import sys
from collections.abc import Mapping
from contextlib import closing
from io import StringIO
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.output import Styled, say
from referee.core.words import counted

PORT = 8642
_BROWSER_SECONDS = 1


def serve(
    folder: Annotated[
        Path,
        typer.Argument(metavar="FOLDER", readable=False, help="Where games are saved, with their photos."),
    ] = Path(),
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in, by a QR code.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 is any port that is free.")] = PORT,
    browser: Annotated[bool, typer.Option(help="Open the page on this machine.")] = True,
    scrabble_rules: Annotated[
        Path | None, typer.Option(readable=False, help="House rules for Molecular Scrabble.")
    ] = None,
    molecule_rules: Annotated[
        Path | None, typer.Option(readable=False, help="House rules for Molecule.")
    ] = None,
) -> None:
    """Put the referee on every phone in the room."""
    # `referee --help` imports every command, and these take a second.
    from referee.app.serving.room import HouseRules, Room
    from referee.web.server import Server

    # Closing the terminal tidies up as Ctrl-C does, unless `nohup` is in use.
    for name in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
        if signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:
            signal.signal(signal.Signals[name], signal.default_int_handler)
    options = {
        "--port": port != PORT and str(port),
        "--scrabble-rules": scrabble_rules,
        "--molecule-rules": molecule_rules,
    }
    with closing(Room(folder, HouseRules(scrabble_rules, molecule_rules))) as room:
        server = Server(room, port, lan, _with_lan(folder, options))
        _announce(server.link, server.lan_links, folder)
        if browser:
            _open_browser(server.link + "#share" * lan)
        server.run()
        unread = room.photos.unread()
    lost = f" {counted(unread, 'photo was', 'photos were')} not read yet." if unread else ""
    say(f"\nThe referee has stopped.{lost}")


def _with_lan(folder: Path, options: Mapping[str, object]) -> str:
    """The command as it was given, with `--lan`, for this system's terminal."""
    import shlex
    from subprocess import list2cmdline

    given = (str(word) for option in options.items() if option[1] for word in option)
    words = ["referee", "serve", *([str(folder)] if folder != Path() else []), *given, "--lan"]
    return list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _open_browser(link: str) -> None:
    import webbrowser
    from threading import Thread

    def try_it() -> None:
        if not webbrowser.open(link):
            say("No browser could be opened, so open the link yourself.")

    # Some browsers do not return until they are closed.
    opening = Thread(target=try_it, daemon=True)
    opening.start()
    opening.join(_BROWSER_SECONDS)


def _announce(link: str, lan_links: list[str], folder: Path) -> None:
    say("The referee is at ", Styled(link, bold=True))
    if lan_links:
        say("On a phone on the same Wi-Fi, scan the code, or open ", Styled(lan_links[0], bold=True))
        _show_code(lan_links[0])
        for other in lan_links[1:]:
            say(f"On this machine's other network: {other}")
        say("Anyone who has that link can play until the referee stops. The first works only here.")
    else:
        say("Only this machine can reach it. To let phones in, add --lan.")
    say(f"Games are saved in {folder.resolve()}. Ctrl-C stops the referee.")


def _show_code(link: str) -> None:
    import segno

    code = StringIO()
    segno.make_qr(link).terminal(code, compact=True, border=2)
    try:
        code.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        say("This terminal cannot draw the code. The page on this machine shows it.")
        return
    # The blocks are the light squares, whatever the terminal's own colours.
    for row in code.getvalue().splitlines():
        say(Styled(row, "bright_white", background="black"))
