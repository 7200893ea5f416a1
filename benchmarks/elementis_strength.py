"""How the hard level of Elementis fares against random play, greedy play and the medium level.

Seats rotate from game to game, and a shared win is split. The limit is measured in CPU time, so a busy
machine changes how long a run takes but not its result.
"""

import argparse
import time
from random import Random

from referee.elementis.machine.budget import DEFAULT_SECONDS
from referee.elementis.machine.levels import Level, choose
from referee.elementis.rules.board import Mode, Move, Position
from referee.elementis.rules.boards import DEFAULT_BOARD, board_rows
from referee.elementis.rules.move import legal_moves, play

GREEDY = "greedy"
"""An opponent who takes the most pieces that one move can."""

# Each match: the opponents, the number of seats, and the share that normal mode must reach.
MATCHES = {
    "random": (Level.EASY, 2, 0.95),
    "greedy": (GREEDY, 2, 0.80),
    "medium": (Level.MEDIUM, 2, 0.70),
    "three-greedy": (GREEDY, 4, None),
}


def move_of(player: str, position: Position, seconds: float, rng: Random) -> Move:
    if player != GREEDY:
        return choose(position, Level(player), rng, seconds, time.process_time)
    moves = legal_moves(position)
    rng.shuffle(moves)
    return max(moves, key=lambda move: play(position, move).after.scores[position.turn])


def final_scores(position: Position, seat: int, opponent: str, seconds: float, rng: Random) -> list[int]:
    while not position.finished:
        player = Level.HARD if position.turn == seat else opponent
        position = play(position, move_of(player, position, seconds, rng)).after
    return position.scores


def shares(start: Position, opponent: str, options: argparse.Namespace) -> list[float]:
    """The hard level's share of the win in each game."""
    results = []
    for game in range(options.games):
        seat = game % len(start.owners)
        scores = final_scores(start, seat, opponent, options.time, Random(f"{options.seed} {game}"))
        results.append(1 / scores.count(max(scores)) if scores[seat] == max(scores) else 0.0)
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--time", type=float, default=DEFAULT_SECONDS, help="seconds a move")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--board", default=DEFAULT_BOARD)
    parser.add_argument("--mode", type=Mode, choices=list(Mode), action="append")
    parser.add_argument("--match", choices=list(MATCHES), action="append")
    options = parser.parse_args()
    print(f"{options.games} games a match on {options.board}, {options.time} s a move, seed {options.seed}")
    missed = False
    for mode in options.mode or Mode:
        for match in options.match or MATCHES:
            opponent, seats, target = MATCHES[match]
            began = time.process_time()
            results = shares(Position.of_rows(board_rows(options.board), seats, mode), opponent, options)
            share = sum(results) / len(results)
            by_seat = " ".join(f"{sum(results[seat::seats]):g}" for seat in range(seats))
            line = f"{mode:10} {match:12} {share:6.1%}  wins by seat {by_seat}"
            if target and mode is Mode.NORMAL:
                line += f"  target {target:.0%} {'met' if share >= target else 'MISSED'}"
                missed |= share < target
            print(f"{line}  ({time.process_time() - began:.0f} s of CPU)", flush=True)
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
