"""A move in words: what was captured or lost, and why."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from referee.core.words import counted, listing
from referee.elementis.notation.board import score_words
from referee.elementis.notation.players import spoken
from referee.elementis.rules.board import Mode, Move, Position
from referee.elementis.rules.move import Effect, in_other_mode, partway, play

_VERBS = ("burns", "blows", "covers", "puts out")


class Scene(NamedTuple):
    """One stage of a move, with the board at its end."""

    words: str
    position: Position
    changed: int = 0


def headline(players: Sequence[str], before: Position, move: Move) -> str:
    """`Ada plays b1 fire and captures 3 pieces.`"""
    return f"{spoken(players)[before.turn]} plays {move} and {effect_words(players, play(before, move))}."


def effect_words(players: Sequence[str], effect: Effect) -> str:
    captures = f"captures {counted(effect.captured.bit_count(), 'piece')}"
    if effect.captor is None:
        return captures if effect.waves else "captures nothing"
    loss = f"loses the new piece to {spoken(players)[effect.captor]}"
    return f"{captures} but {loss}" if effect.waves else loss


def scenes(players: Sequence[str], before: Position, move: Move) -> Iterator[Scene]:
    effect = play(before, move)
    beaten = move.element.beats
    if not effect.waves and effect.captor is None:
        threats = f"no opposing {beaten} to capture, and no opposing {move.element.beaten_by} to attack it"
        yield Scene(f"Beside {move.cell} there is {threats}.", effect.after)
    captured = 0
    for number, wave in enumerate(effect.waves, 1):
        captured |= wave
        whose = _whose(players, before, wave, str(beaten))
        action = f"{move.element} {_VERBS[move.element]}" if number == 1 else f"the {move.element} spreads to"
        yield Scene(f"Wave {number}: {action} {whose}.", partway(before, move, captured), wave)
    if effect.captor is not None:
        yield Scene(_loss(players, before, move, effect, effect.captor), effect.after)


def move_details(players: Sequence[str], before: Position, move: Move) -> dict[str, Any]:
    """The same facts as JSON fields."""
    effect = play(before, move)
    return {
        "player": players[before.turn],
        "move": str(move),
        "waves": [before.shape.names(wave) for wave in effect.waves],
        "attackers": before.shape.names(effect.attackers),
        "lost_to": None if effect.captor is None else players[effect.captor],
        "scores": dict(zip(players, effect.after.scores, strict=True)),
        "mode_matters": effect.waves != in_other_mode(before, move).waves,
    }


def other_mode_words(players: Sequence[str], before: Position, move: Move) -> str | None:
    """What the other mode would have made of this move, if that differs."""
    effect, other = play(before, move), in_other_mode(before, move)
    if effect.waves == other.waves:
        return None
    if before.mode is Mode.NORMAL:
        change = f"first have captured {listing(before.shape.names(other.captured))}"
    else:
        change = "have captured nothing, being attacked"
    return f"In {before.mode.other} mode it would {change}: {score_words(players, other.after)}."


def _loss(players: Sequence[str], before: Position, move: Move, effect: Effect, captor: int) -> str:
    attacker = move.element.beaten_by
    words = (
        f"{'Then it' if effect.waves else 'It'} is attacked by "
        f"{_whose(players, before, effect.attackers, str(attacker))}. "
        f"{str(attacker).capitalize()} {_VERBS[attacker]} {move.element}, "
        f"so {move.cell} becomes {spoken(players)[captor]}'s {attacker}"
    )
    counts = sorted((owned & effect.attackers).bit_count() for owned in before.owners)
    if counts[-1] == counts[-2]:
        return f"{words}: a tie goes to the first attacker in the order up, left, right, down."
    return f"{words}: the player with the most attackers takes it." if counts[-2] else f"{words}."


def _whose(players: Sequence[str], position: Position, cells: int, element: str) -> str:
    """`Ben's air on a1 and b2, and Cy's air on c3`."""
    return ", and ".join(
        f"{name}'s {element} on {listing(position.shape.names(owned & cells))}"
        for name, owned in zip(spoken(players), position.owners, strict=True)
        if owned & cells
    )
