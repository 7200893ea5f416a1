"""The first lines of a new game's record."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from referee.app.scrabble.house_rules import load_rules
from referee.app.scrabble.position import Position
from referee.chem import REFERENCES
from referee.core.retired import house
from referee.core.retired.record import find_player, parse_players
from referee.core.retired.standings import score_line
from referee.core.verdict import Unreadable
from referee.scrabble.records import scorepad
from referee.scrabble.records.header import FEWEST_PLAYERS, MOST_PLAYERS
from referee.scrabble.rules.bag import draw_for_start

_SEEDS = 1_000_000  # short enough to read out and type in


class Setup(NamedTuple):
    """What the players agree on before they start."""

    players: Sequence[str]
    modes: Sequence[str] = ()
    rules: Path | None = None
    reference: str | None = None
    deal: bool = False
    seed: int | None = None
    """Deals from this bag, whatever `deal` says."""
    board: Position | None = None
    """To take over a game that has begun."""
    scores: Mapping[str, int] | None = None
    """The points so far in that game. Without them, those that the board came with."""


def opening(setup: Setup, folder: Path) -> tuple[str, dict[str, str]]:
    """The record of a game in `folder`. Where the referee deals, also the tiles drawn for the start."""
    players = parse_players(", ".join(setup.players), None, FEWEST_PLAYERS, MOST_PLAYERS)
    if len(players) != len(setup.players):
        raise Unreadable("bad-players", "a name cannot be empty, or hold a comma or a semicolon")
    rules = load_rules(setup.modes, setup.rules, setup.reference)
    seed = random.randrange(_SEEDS) if setup.deal and setup.seed is None else setup.seed
    drawn = {} if seed is None or setup.board else draw_for_start(players, rules.tiles, seed)
    reference = setup.reference
    if reference and reference.lower() not in REFERENCES:
        reference = house.name_from(folder, Path(reference))
    text = scorepad.opening(
        list(drawn) or players,
        mode=", ".join(rules.modes),
        rules=setup.rules and house.name_from(folder, setup.rules),
        reference=reference,
        seed=seed,
    )
    return text + _takeover(setup, players), drawn


def _takeover(setup: Setup, players: Sequence[str]) -> str:
    if setup.board is None:
        if setup.scores:
            raise Unreadable("bad-value", "scores so far belong to a game that has begun; give its board too")
        return ""
    same = set(setup.board.players) == set(players)
    scores = setup.scores or (setup.board.scores if same else {})
    scores = {find_player(name, players, None): points for name, points in scores.items()}
    lines = [f"scores: {score_line(scores)}\n"] if any(scores.values()) else []
    lines += [f"turn: {setup.board.to_move}\n"] if same and setup.board.to_move else []
    return "".join(lines) + setup.board.as_lines()
