"""`referee molecule moves`."""

from collections.abc import Iterator

from referee.app import store
from referee.app.molecule.game import MoleculeGame
from referee.app.molecule.opening import Pages, Setup
from referee.app.molecule.views import move_words
from referee.cli.molecule import options, typed
from referee.cli.molecule.sheets import Run, check_outputs, open_pages
from referee.cli.output import ForceOption, JsonOption, finish, report, say
from referee.core.verdict import Status
from referee.core.words import listing
from referee.molecule.rules.moves import Closed, Move
from referee.vision.molecule import Reader


def moves(
    name: options.SheetArgument,
    annotate: options.AnnotateOption = None,
    sets: options.SetOption = None,
    adds: options.AddOption = None,
    drops: options.DropOption = None,
    accept: options.AcceptOption = False,
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    reader: options.ReaderOption = Reader.BOTH,
    page: options.PageOption = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show where each player can still draw, and whether the game is over."""

    def opening() -> Pages:
        check_outputs(name, annotate, None, force)
        setup = Setup(typed.parse_seats(players), rules, reader)
        return open_pages(name, setup, page, one_only=bool(annotate or sets or adds or drops or accept))

    def show(game: MoleculeGame) -> Status:
        game.correct(*typed.parse_options(sets or (), adds or (), drops or (), accept, game.has_player))
        verdict, by_player, closed = game.open_moves()
        if annotate:
            store.write(annotate, game.picture(annotate.suffix, with_moves=True), replace=force)
        report(verdict, as_json)
        if not as_json:
            for player, own in by_player.items():
                shut = [one for one in closed if one.atom.player == player]
                for line in (*_lines(player, own), *_reasons(shut)):
                    say(line)
        return verdict.status

    run = Run(as_json, open_moves=[], closed_atoms=[], turn=None)
    run.each_sheet(name, opening, show)
    finish(run.statuses)


def _lines(player: str, own: list[Move]) -> Iterator[str]:
    yield f"{player}:" if own else f"{player} has no move."
    for move in own:
        yield f"  {move_words(move, f', at {move.x:.0f},{move.y:.0f}')}"


def _reasons(closed: list[Closed]) -> Iterator[str]:
    for atom, why, carries in closed:
        if why == "full":
            load = " + ".join(f"{one.value} (atom {one.id})" for one in carries)
            yield f"  atom {atom.id} is full: it is a {atom.value}, and carries {load}"
        elif why != "no-room":
            what = "a blocker" if why == "blocker" else "joined to no 5"
            yield f"  atom {atom.id} can carry nothing: it is {what}"
    if walled := [one.atom.id for one in closed if one.why == "no-room"]:
        yield f"  no room for a coin beside atom {listing(walled, 'or')}"
