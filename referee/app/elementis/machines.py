"""Machine players at a table. A machine's level is part of its name, so the record alone resumes a game."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from referee.app.elementis.views import HintsView, hints_view
from referee.app.table import Table
from referee.core.game import END, End
from referee.core.players import split_names
from referee.core.verdict import Illegal, Unreadable, Verdict
from referee.core.words import listing
from referee.elementis.explain import move_details
from referee.elementis.game import Elementis
from referee.elementis.machine.budget import DEFAULT_SECONDS as DEFAULT_SECONDS
from referee.elementis.machine.budget import Budget
from referee.elementis.machine.levels import SEATS, Level, choose, level_of
from referee.elementis.machine.search import best_moves
from referee.elementis.notation.players import read_players, spoken
from referee.elementis.rules.board import Move

DEFAULT_SEATS = "medium,human"
"""The last seat is the strongest, so the person has it."""
HINTS = 3
MACHINES = {f"Machine ({level})": level.value for level in Level}
"""The seat for each name that a machine goes by."""

Levels = Sequence[Level | None]
"""The machine in each seat, or None for a person. Where none are given, the names decide."""


def player_names(seats: str | Sequence[str]) -> tuple[str, ...]:
    """`Ada,hard` is Ada and `Machine (hard)`."""
    words = split_names(seats) if isinstance(seats, str) else seats
    machines = sum(word.lower() in SEATS for word in words)
    names = []
    for seat, word in enumerate(words, 1):
        if level := SEATS.get(word.lower()):
            names.append(f"Machine {seat} ({level})" if machines > 1 else f"Machine ({level})")
        else:
            names.append(f"Player {seat}" if word.lower() == "human" else word)
    return read_players(names)


def handed_over(game: Elementis, seats: str) -> Levels:
    """`seats` can hand a recorded player's seat to a machine or to a person."""
    names, players = spoken(player_names(seats)), spoken(game.players)
    if len(names) != len(players) or not all(
        level_of(name) or name.casefold() in (players[seat].casefold(), f"player {seat + 1}")
        for seat, name in enumerate(names)
    ):
        message = (
            f"this game is between {listing(players)}; "
            "give each seat its own name, human or a level, or start a new game in another file"
        )
        raise Unreadable("other-game", message)
    return list(map(level_of, names))


def note_stand_in(table: Table[Elementis]) -> None:
    """Before a machine moves for a person, the record has to say so, or the game would count as theirs."""
    game = table.game
    if game.to_move and game.to_move not in game.machines:
        table.write("machines", ", ".join([*game.machines, game.to_move]))


def person_move(game: Elementis, text: str) -> Move | End:
    """For a door that may be handed a move while a machine is to play."""
    move = game.parse_move(text)
    if move is not END and game.machine_to_move:
        raise Illegal("out-of-turn", f"it is {game.to_move}'s move")
    return move


def machine_move(
    game: Elementis, levels: Levels | None = None, seed: int | None = None, seconds: float = DEFAULT_SECONDS
) -> Move | None:
    """The move to play next, or None when a person is to move or the game is over."""
    if not game.to_move or not (level := (levels or game.levels)[game.position.turn]):
        return None
    # Seeding each move afresh makes a resumed game go on as an unbroken one would.
    return choose(
        game.position, level, Random(None if seed is None else f"{seed} {len(game.moves)}"), seconds
    )


def hints(game: Elementis, top: int = HINTS, seconds: float = DEFAULT_SECONDS) -> HintsView:
    return advice(game, game.verdict(), top, seconds)[1]


def advice(game: Elementis, verdict: Verdict, top: int, seconds: float) -> tuple[Verdict, HintsView]:
    """The game's verdict, with the best moves from here."""
    position, mover = game.position, None if game.illegal else game.to_move
    choices = best_moves(position, top, Budget(seconds)) if mover else []
    if mover and not verdict.faults:
        best = "best" if choices[0].exact else "most promising"
        verdict = replace(verdict, summary=f"{game.name_of(mover)}'s {best} move is {choices[0].move}.")
    found = [
        move_details(game.players, position, move) | {"final_lead": lead if exact else None}
        for move, lead, exact in choices
    ]
    return replace(verdict, details={**verdict.details, "hints": found}), hints_view(game, choices)
