"""Tables play while photos are read by `referee serve`, on loopback. The peer is one `molecule score`.

python -m benchmarks.serve_load [--tables N] [--photos N] [--thinkers N]

Memory is read from /proc, so this needs Linux.
"""

import argparse
import json
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from benchmarks.scrabble_games import self_play
from benchmarks.timing import REFEREE, machine, run_once
from referee.app.elementis.games import new_game
from referee.app.games import read_game
from referee.elementis.rules.move import legal_moves
from referee.scrabble.game import Scrabble
from training.molecule.simulate import simulate

PATIENCE_SECONDS = 600
POLL_SECONDS = 0.2
# Each table moves about this often, which is some fifty times the pace of people.
TURN_SECONDS = 0.4
PHOTO_SIDE = 4032
# So many turns at each end of a game are compared, since a single one is mostly the disk's noise.
END_TURNS = 5

Json = dict[str, Any]


class Script(NamedTuple):
    """A game, as the requests that play it."""

    game: str
    setup: Json
    moves: list[str]


def elementis_script(seed: int) -> Script:
    game, rng = new_game("Ada,Ben", "9x9"), Random(seed)
    while game.to_move:
        game.push(rng.choice(legal_moves(game.position)))
    return Script("elementis", {"board": "9x9", "mode": "normal"}, list(map(game.write_move, game.moves)))


def scrabble_script(seed: int) -> Script:
    """As a table enters it: the plays, with no racks or scores."""
    game = read_game(self_play(seed), Path(), Scrabble)
    plays = [f"{move.square} {move.formula}" for move in game.moves if move.kind == "play"]
    return Script("scrabble", {}, plays)


SCRIPTS = [scrabble_script, elementis_script]


def ask(link: str, path: str, body: bytes | Json | None = None) -> Any:
    address = urlsplit(link)
    content = json.dumps(body).encode() if isinstance(body, dict) else body
    with closing(HTTPConnection(address.netloc, timeout=PATIENCE_SECONDS)) as connection:
        method = "GET" if body is None else "POST"
        connection.request(method, f"{address.path}api/{path}", content, {"Content-Type": "application/json"})
        response = connection.getresponse()
        answer = json.load(response)
    if response.status >= 400:
        raise SystemExit(f"{path}: {answer['summary']}")
    return answer


def change(link: str, path: str, body: bytes | Json, table: Json | None = None) -> Json:
    seen = {"table": table["name"], "seen": table["version"]} if table else {}
    return ask(link, f"{path}?{urlencode({**seen, 'change': uuid4().hex})}", body)


@contextmanager
def serving(folder: Path) -> Iterator[tuple[str, int]]:
    command = [*REFEREE, "serve", str(folder), "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1], server.pid
        finally:
            server.terminate()


def peak_mb(pid: int) -> float:
    """The peaks of a process and of all that it runs now, added up."""
    with suppress(OSError):
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
        return (int(peak[1]) * 1024 / 1e6 if peak else 0) + sum(map(peak_mb, map(int, children.split())))
    return 0


def play(link: str, script: Script, stop: Event | None = None) -> list[float]:
    """The wait for each move. With `stop`, it plays at a pace until that is set, and else at once."""
    table = change(link, f"{script.game}/tables", {"players": ["Ada", "Ben"], **script.setup})
    waits, rng = [], Random(table["name"])
    for move in script.moves:
        if stop and stop.wait(rng.uniform(0, 2 * TURN_SECONDS)):
            break
        start = time.perf_counter()
        table = change(link, f"{script.game}/move", {"move": move}, table)
        waits.append(time.perf_counter() - start)
    return waits


def think(link: str, stop: Event) -> None:
    """Two hard machines play each other."""
    table = change(link, "elementis/tables", {"players": ["hard", "hard"], "board": "9x9", "mode": "normal"})
    while table["to_move"] and not stop.is_set():
        table = change(link, "elementis/machine", {}, table)


def read(link: str, photo: Path) -> Json:
    """The scores on the sheet."""
    ticket = uuid4().hex
    ask(link, f"molecule/photos?change={ticket}", photo.read_bytes())
    while not (progress := ask(link, f"molecule/photos/{ticket}"))["is_read"]:
        time.sleep(POLL_SECONDS)
    return dict(ask(link, f"table?table={progress['result']}")["scores"])


def commands_scores(photo: Path) -> Json:
    done = subprocess.run([*REFEREE, "molecule", "score", "--json", str(photo)], capture_output=True)
    return json.loads(done.stdout)["scores"]


def last_to_first(link: str, scripts: list[Script]) -> float:
    games = [play(link, script) for script in scripts]
    first = statistics.median(wait for waits in games for wait in waits[:END_TURNS])
    return statistics.median(wait for waits in games for wait in waits[-END_TURNS:]) / first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=12)
    parser.add_argument("--photos", type=int, default=4)
    parser.add_argument("--thinkers", type=int, default=0, help="further tables, of machines that never rest")
    options = parser.parse_args()
    scripts = [make(seed) for seed, make in enumerate(islice(cycle(SCRIPTS), options.tables))]
    with TemporaryDirectory() as folder:
        photos = [Path(folder, f"sheet-{seed}.jpg") for seed in range(options.photos)]
        for seed, photo in enumerate(photos):
            photo.write_bytes(simulate(seed, most=200, side=PHOTO_SIDE).jpeg)
        expected = list(map(commands_scores, photos))
        peer = statistics.median(
            run_once([*REFEREE, "molecule", "score", photo], exits=(0, 1, 3)).wall for photo in photos
        )
        clients = ThreadPoolExecutor(options.tables + options.photos + options.thinkers)
        with serving(Path(folder, "games")) as (link, pid), clients:
            start, stop, memory = time.perf_counter(), Event(), 0.0
            tables = [clients.submit(play, link, script, stop) for script in scripts]
            thinkers = [clients.submit(think, link, stop) for _ in range(options.thinkers)]
            sent = [clients.submit(read, link, photo) for photo in photos]
            # Meanwhile a projector shows the evening.
            while wait(sent, 1).not_done:
                ask(link, "evening")
                memory = max(memory, peak_mb(pid))
            all_read = time.perf_counter() - start
            stop.set()
            waits = sorted(seconds for table in tables for seconds in table.result())
            for thinker in thinkers:
                thinker.result()
            kinds = {script.game: [one for one in scripts if one.game == script.game] for script in scripts}
            growth = {game: last_to_first(link, own) for game, own in kinds.items()}
            memory = max(memory, peak_mb(pid))

    same = sum(one.result() == scores for one, scores in zip(sent, expected, strict=True))
    print(f"{machine()}. One `molecule score` takes {peer:.2f} s.")
    print(f"{same} of {len(photos)} photos get the command's scores. The memory peaks at {memory:.0f} MB.")
    print("| Times one `molecule score` | Median | 95th percentile | Slowest |\n|---|--:|--:|--:|")
    figures = (statistics.median(waits), waits[int(0.95 * len(waits))], waits[-1])
    print(f"| A move, of {len(waits)} |", *(f"{seconds / peer:.3f} |" for seconds in figures))
    print(f"| Until the last photo is read | | | {all_read / peer:.1f} |")
    for game, ratio in growth.items():
        turns = max(len(script.moves) for script in kinds[game])
        print(f"In {game}, of up to {turns} turns, the last cost {ratio:.2f} times the first.")
    if same < len(photos):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
