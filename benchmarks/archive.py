"""`referee validate` against python-chess, on two cores, and on ten times the files.

`python -m benchmarks.archive [ROUNDS] [GAMES] [COPIES]`

With GAMES, a folder of Scrabble records and their house rules, it times only copies of those.
"""

import shlex
import shutil
import sys
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import chess
import chess.pgn

from benchmarks.scrabble_games import self_play
from benchmarks.timing import REFEREE, Command, compare, machine
from referee import api
from referee.app.elementis.games import new_game
from referee.elementis.rules.move import legal_moves

# Each archive repeats this many different games, because playing them takes far longer than judging them.
DIFFERENT = 60
MOVES = 100_000
FILES = 1_000
COPIES = 45

# `read_game` checks and makes each move as it reads it, and that is the peer. The usual
# way to replay a game goes through its moves a second time, and is shown for comparison.
PYTHON_CHESS = """
import pathlib, sys, chess.pgn
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    with path.open() as file:
        game = chess.pgn.read_game(file)
    assert not game.errors
    if sys.argv[2:]:
        board = game.board()
        for move in game.mainline_moves():
            board.push(move)
    print(path, game.headers["Result"])
"""

Game = tuple[str, int]
"""A record, and the number of moves in it."""


def chess_game(seed: int) -> Game:
    board, rng = chess.Board(), Random(seed)
    while board.ply() < 80 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return str(chess.pgn.Game.from_board(board)), board.ply()


def scrabble_game(seed: int) -> Game:
    """The heaviest kind of record: each turn has a score, a total and a rack to check."""
    record = self_play(seed)
    return record, len(api.judge_text(record).details["moves"])


def elementis_game(seed: int) -> Game:
    game, rng = new_game("Ada,Ben"), Random(seed)
    while game.to_move:
        game.push(rng.choice(legal_moves(game.position)))
    return game.write_record(), len(game.moves)


def write_archive(folder: Path, games: list[Game], files: int) -> int:
    """Gives the number of moves written."""
    folder.mkdir()
    chosen = list(islice(cycle(games), files))
    for number, (record, _) in enumerate(chosen):
        # Other names make it another game, which the tally has to remember.
        seats = divmod(number // len(games), 13)
        renamed = record.replace("Ada", f"Ada{seats[0]}").replace("Ben", f"Ben{seats[1]}")
        (folder / f"game-{number}.txt").write_text(renamed, "utf-8")
    return sum(moves for _, moves in chosen)


def validate(folder: Path, jobs: int | None = None) -> Command:
    return [*REFEREE, "validate", folder, *(["--jobs", str(jobs)] if jobs else [])]


def replay_speed(archives: dict[str, tuple[Path, int]], chess_folder: Path, rounds: int) -> None:
    """Each archive comes with its number of moves. The peer gets as many as the first, to within a game."""
    games = [chess_game(seed) for seed in range(DIFFERENT)]
    moves = {name: count for name, (_, count) in archives.items()}
    commands = {name: validate(folder) for name, (folder, _) in archives.items()}
    moves["python-chess"] = write_archive(chess_folder, games, files_for(next(iter(moves.values())), games))
    commands["python-chess"] = [sys.executable, "-c", PYTHON_CHESS, chess_folder]
    again = "python-chess, then pushing each move"
    moves[again], commands[again] = moves["python-chess"], [*commands["python-chess"], "again"]
    timings = compare(commands, rounds, cores=1)
    speeds = {name: moves[name] / timing.cpu for name, timing in timings.items()}
    print("| One core | Moves | Wall | CPU | Moves a CPU second |\n|---|--:|--:|--:|--:|")
    for name, (wall, cpu, _) in timings.items():
        print(f"| {name} | {moves[name]:,} | {wall:.2f} s | {cpu:.2f} s | {speeds[name]:,.0f} |")
    print()
    for name in archives:
        print(f"{name} over python-chess: {speeds[name] / speeds['python-chess']:.2f}")


def files_for(moves: int, games: list[Game]) -> int:
    return max(1, round(moves * len(games) / sum(count for _, count in games)))


def copied(games: Path, folder: Path, copies: int) -> tuple[Path, int]:
    """The records that many times, beside one copy of their house rules, and the number of moves."""
    shutil.copytree(games, folder, ignore=shutil.ignore_patterns("*.txt"))
    folder.chmod(0o700)
    moves = 0
    for record in games.glob("*.txt"):
        moves += copies * len(api.judge_file(record).details["moves"])
        for copy in range(copies):
            shutil.copyfile(record, folder / f"{copy}-{record.name}")
    return folder, moves


def scaling(scratch: Path, games: list[Game], rounds: int) -> None:
    sizes = (FILES, 10 * FILES)
    for files in sizes:
        write_archive(scratch / str(files), games, files)
    cases = [(files, jobs) for files in sizes for jobs in (1, 2)]
    commands = {str(case): validate(scratch / str(case[0]), case[1]) for case in cases}
    timings = dict(zip(cases, compare(commands, rounds, warm_up=False).values(), strict=True))
    print("\n| Files | `--jobs` | Wall | CPU | Peak memory |\n|--:|--:|--:|--:|--:|")
    for (files, jobs), (wall, cpu, peak_mb) in timings.items():
        print(f"| {files:,} | {jobs} | {wall:.2f} s | {cpu:.2f} s | {peak_mb:.1f} MB |")
    print()
    few, many = sizes
    # Cores slow each other down; two separate runs on half of the files show how much this machine allows.
    write_archive(scratch / "half", games, many // 2)
    half = shlex.join(map(str, validate(scratch / "half", 1)))
    apart = compare({"halves": ["sh", "-c", f"{half} & {half}; wait"]}, rounds, warm_up=False)["halves"]
    print(f"Two separate processes over one: {timings[many, 1].wall / apart.wall:.2f}")
    gain = timings[many, 1].wall / timings[many, 2].wall
    longer = max(timings[many, jobs].cpu / timings[few, jobs].cpu for jobs in (1, 2))
    larger = max(timings[many, jobs].peak_mb / timings[few, jobs].peak_mb for jobs in (1, 2))
    print(f"Two cores over one: {gain:.2f}")
    print(f"Ten times the files: {longer:.2f} times the CPU time, {larger:.2f} times the memory")


def main(rounds: int = 3, records: Path | None = None, copies: int = COPIES) -> None:
    print(f"{machine()}, python-chess {chess.__version__}, median of {rounds}\n")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        if records:
            replay_speed({"Scrabble": copied(records, scratch / "copies", copies)}, scratch / "chess", rounds)
            return
        makers = {"Scrabble": scrabble_game, "Elementis": elementis_game}
        games = {name: [make(seed) for seed in range(DIFFERENT)] for name, make in makers.items()}
        archives = {
            name: (scratch / name, write_archive(scratch / name, played, files_for(MOVES, played)))
            for name, played in games.items()
        }
        replay_speed(archives, scratch / "chess", rounds)
        scaling(scratch, [game for pair in zip(*games.values(), strict=True) for game in pair], rounds)


if __name__ == "__main__":
    main(*(read(word) for read, word in zip((int, Path, int), sys.argv[1:], strict=False)))
