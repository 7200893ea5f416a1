"""Seeded self-play through `hint`: `python -m benchmarks.scrabble_games [GAMES]`.

Every game must finish, and its record must validate with the scores that the players kept.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from referee import api
from referee.app.scrabble.judging import replayed
from referee.core.retired.record import parse_record
from referee.scrabble.hint import best_plays
from referee.scrabble.records import scorepad
from referee.scrabble.rules.bag import deal
from referee.scrabble.rules.modes import MODES
from referee.scrabble.rules.tiles import RACK_SIZE

NAMES = ("Ada", "Ben", "Cy", "Dee")
MIXES = [(), *((mode,) for mode in MODES), ("ion", "biology", "speed"), ("organic", "junior"), MODES]


def self_play(seed: int, modes: Sequence[str] = (), players: int = 2, **settings: str) -> str:
    """The record of a game between players who take the first hint, and exchange when there is none."""
    text = scorepad.opening(NAMES[:players], mode=", ".join(modes), seed=seed, **settings)
    game = replayed(parse_record(text), Path()).game
    entries, stuck = [], 0
    while not game.over:
        rack = deal(game, seed)[game.to_move]
        hints = best_plays(game.board, rack, game.rules, 1)
        stuck = 0 if hints else stuck + 1
        if hints:
            move = str(hints[0].play)
        elif game.bag and stuck <= 3 * players:
            move = f"exchange {','.join(rack[: min(game.bag, RACK_SIZE)])}"
        else:
            move = "pass"
        entries.append(
            scorepad.enter(game, scorepad.parse_entry(move), seed, 30 if "speed" in modes else None)
        )
        if hints and "challenge" in modes and len(game.turns) % 7 == 0:
            challenger = next(name for name in NAMES if name != entries[-1].player)
            entries.append(scorepad.enter(game, scorepad.parse_entry(f"{challenger}: challenge"), seed))
    return scorepad.appended(text, entries + scorepad.leftovers(game, seed))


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
