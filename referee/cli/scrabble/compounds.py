"""`card` and `add`: the compounds that a group plays with."""

from pathlib import Path
from typing import Annotated

import typer

from referee.app.scrabble.card import CardView, card_view, write_page
from referee.app.scrabble.compounds import AdditionView, NewCompound, add_compound, add_to_game
from referee.app.scrabble.formulas import DEFAULT_RULES
from referee.cli.advice import in_shell
from referee.cli.output import ForceOption, Styled, say, wrote_page
from referee.cli.scrabble.options import ModeOption, ReferenceOption, RulesOption
from referee.core.words import counted


def card(
    page: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help="Write a page to print from a browser.", readable=False),
    ] = None,
    mode: ModeOption = None,
    rules: RulesOption = None,
    force: ForceOption = False,
) -> None:
    """Print the Master Reference Card and the tile table."""
    view = card_view(mode or (), rules)
    if page is None:
        _show(view)
        return
    write_page(page, view, replace=force)
    wrote_page(page)


def _show(card: CardView) -> None:
    say(Styled(card.heading, bold=True))
    say(card.key)
    width = max((len(row.formula) for rows in card.compounds.values() for row in rows), default=0)
    for size, rows in card.compounds.items():
        say(Styled(f"\n{size} tiles", bold=True))
        for row in rows:
            points = "-" if row.points is None else row.points
            say(f"  {row.formula:<{width}} {points:>3}  {row.marks:<4}  {row.name}".rstrip())
    if card.index:
        say(Styled("\nWhat to make with a rare tile", bold=True))
    for tile, formulas in card.index.items():
        say(f"  {tile:<3} {', '.join(formulas)}")
    say(Styled(f"\nThe {counted(card.bag, 'tile')}", bold=True))
    for points, tiles in card.tiles.items():
        listed = ", ".join(f"{t.symbol if t.symbol.isalpha() else t.name} ×{t.copies}" for t in tiles)
        say(f"  {counted(points, 'point'):<10} {listed}")


def add(
    formula: Annotated[str, typer.Argument(help="The compound, in the order that it is played.")],
    name: Annotated[str | None, typer.Option(help="What it is called.")] = None,
    rules: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The house rules; made if missing.",
            show_default=DEFAULT_RULES,
            readable=False,
        ),
    ] = None,
    game: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The record of a game that it is to count in.", readable=False),
    ] = None,
    reference: ReferenceOption = None,
    organic: Annotated[
        bool | None, typer.Option("--organic/--inorganic", help="Judged by the formula if left out.")
    ] = None,
    biological: Annotated[bool, typer.Option("--biological", help="It earns the Biology Bonus.")] = False,
    ions: Annotated[str | None, typer.Option(help='For a salt in ion mode: "2 Na+, SO4^2-".')] = None,
) -> None:
    """Add a compound to your group's house rules. The file's comments are kept."""
    if game and rules:
        raise typer.BadParameter("a record names its own house rules, so give --game or --rules, not both")
    items = [item.strip() for item in ions.split(",")] if ions else []
    compound = NewCompound(formula, name, organic, biological, items)
    if game:
        addition = add_to_game(game, compound, reference)
    else:
        addition = add_compound(rules or Path(DEFAULT_RULES), compound, reference)
    show_addition(addition)
    if game:
        say(f"It counts in {game}, so the play can be made now.")
    elif addition.added:
        say(
            f"It counts with {in_shell('--rules', addition.rules)}, and in every record that names that file."
        )
        say("For a game under way, give its record with --game.")


def show_addition(addition: AdditionView) -> None:
    if addition.added:
        say(Styled(f"Added {addition.compound} to {addition.rules}.", "green", bold=True))
    else:
        say(f"{addition.compound} is listed already, so {addition.rules} is left as it was.")
    for note in addition.notes:
        say(note)
