"""Seeded self-play through `hint`: `python -m benchmarks.scrabble_games [GAMES]`.

Every game must finish, and its record must validate with the scores that the players kept.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from referee import api
from referee.app.games import read_game
from referee.core.record import write_header
from referee.scrabble.game import Scrabble
from referee.scrabble.hint import best_plays
from referee.scrabble.rules.modes import MODES

NAMES = ("Ada", "Ben", "Cy", "Dee")
MIXES = [(), *((mode,) for mode in MODES), ("ion", "biology", "speed"), ("organic", "junior"), MODES]


def self_play(seed: int, modes: Sequence[str] = (), players: int = 2, **settings: str) -> str:
    """The record of a game between players who take the first hint, and exchange when there is none."""
    header = write_header("scrabble", NAMES[:players], mode=", ".join(modes), seed=seed, **settings)
    game, stuck = read_game(header, Path(), Scrabble), 0
    while player := game.to_move:
        rack, bag = game.dealt()[player], game.position.stock.bag
        hints = best_plays(game.position.board, rack, game.rules, 1)
        stuck = 0 if hints else stuck + 1
        if hints:
            move = str(hints[0].play)
        elif bag and stuck <= 3 * players:
            move = f"exchange {','.join(rack)}"
        else:
            move = "pass"
        game.push(game.parse_move(move + " time 30" * ("speed" in modes)))
        if hints and "challenge" in modes and len(game.turns) % 7 == 0:
            game.push(game.parse_move(f"{next(name for name in NAMES if name != player)}: challenge"))
    while forced := game.forced_move():
        game.push(forced)
    return game.write_record()


def main(games: int = 6) -> None:
    print("| Modes | Finished and valid | Played out | Turns | Turns with no play | Winning score |")
    print("|---|--:|--:|--:|--:|--:|")
    failed = 0
    for modes in MIXES:
        records = [self_play(seed, modes, 2 + seed % 3) for seed in range(games)]
        verdicts = [api.judge_text(record) for record in records]
        good = sum(verdict.status == "valid" and verdict.finished for verdict in verdicts)
        turns = sum(len(verdict.details["moves"]) for verdict in verdicts)
        idle = sum(record.count(": pass") + record.count(": exchange") for record in records)
        out = sum(verdict.details["moves"][-1]["score"] > 0 for verdict in verdicts)
        best = sum(max(verdict.scores.values()) for verdict in verdicts)
        print(
            f"| {', '.join(modes) or 'none'} | {good} of {games} | {out} "
            f"| {turns / games:.0f} | {idle / turns:.0%} | {best / games:.0f} |"
        )
        failed += games - good
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
