"""A class sends its photos to `referee serve` all at once, on loopback. The peer is one `molecule score`.

python -m benchmarks.serve_load [--clients N] [--side PIXELS]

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
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from benchmarks.timing import REFEREE, machine, run_once
from training.molecule.simulate import simulate

PATIENCE_SECONDS = 600
POLL_SECONDS = 0.2
CHECK_SECONDS = 0.1
CORRECTED_ATOMS = 4


def ask(link: str, path: str, body: bytes | dict[str, Any] | None = None) -> Any:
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


def timed(link: str, path: str, body: dict[str, Any]) -> float:
    start = time.perf_counter()
    ask(link, path, body)
    return time.perf_counter() - start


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


def read(link: str, photo: Path) -> str:
    sheet = "molecule/sheets/" + ask(link, "molecule/sheets", photo.read_bytes())["id"]
    for _ in range(int(PATIENCE_SECONDS / POLL_SECONDS)):
        if ask(link, sheet)["stage"] != "pending":
            return sheet
        time.sleep(POLL_SECONDS)
    raise SystemExit(f"{photo.name} was not read")


def corrections(link: str, sheet: str) -> Iterator[float]:
    """Confirms, renumbers and drops atoms all over the sheet. Many of these make a foul."""
    state = ask(link, sheet)
    atoms, version = state["verdict"]["atoms"], state["version"]
    for atom in atoms[:: len(atoms) // CORRECTED_ATOMS + 1]:
        for change in (
            {"kind": "confirm"},
            {"kind": "set", "value": atom["value"] % 4 + 1},
            {"kind": "drop"},
        ):
            yield timed(link, f"{sheet}/corrections", {"version": version, "atom": atom["id"], **change})
            version = ask(link, f"{sheet}/undo", {"version": version + 1})["version"]


def commands_verdict(photo: Path) -> dict[str, Any]:
    done = subprocess.run([*REFEREE, "molecule", "score", "--json", str(photo)], capture_output=True)
    return json.loads(done.stdout) | {"source": None}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=12)
    parser.add_argument("--side", type=int, default=4032)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        photos = [Path(folder, f"sheet-{seed}.jpg") for seed in range(options.clients)]
        for seed, photo in enumerate(photos):
            photo.write_bytes(simulate(seed, most=200, side=options.side).jpeg)
        expected = list(map(commands_verdict, photos))
        peer = statistics.median(
            run_once([*REFEREE, "molecule", "score", photo], exits=(0, 1, 3)).wall for photo in photos
        )
        with serving(Path(folder, "games")) as (link, pid), ThreadPoolExecutor(len(photos)) as clients:
            start, checks, memory = time.perf_counter(), [], 0.0
            sent = [clients.submit(read, link, photo) for photo in photos]
            while wait(sent, CHECK_SECONDS).not_done:
                checks.append(
                    timed(link, "scrabble/check", {"formula": ("Ca(OH)2", "NaCl2")[len(checks) % 2]})
                )
                memory = max(memory, peak_mb(pid))
            all_read = time.perf_counter() - start
            sheets = [one.result() for one in sent]
            verdicts = [ask(link, sheet).get("verdict") for sheet in sheets]
            changes = [seconds for sheet in sheets for seconds in corrections(link, sheet)]
            memory = max(memory, peak_mb(pid))

    same = sum(verdict == other for verdict, other in zip(verdicts, expected, strict=True))
    print(f"{machine()}. One `molecule score` takes {peer:.2f} s.")
    print(
        f"{same} of {len(photos)} verdicts are the command's. The server's memory peaks at {memory:.0f} MB."
    )
    print("| Times one `molecule score` | Median | 95th percentile | Slowest |\n|---|--:|--:|--:|")
    for name, times in {"formula checks meanwhile": checks, "corrections": changes}.items():
        figures = (statistics.median(times), sorted(times)[int(0.95 * len(times))], max(times))
        print(f"| {len(times)} {name} |", *(f"{seconds / peer:.3f} |" for seconds in figures))
    print(f"| Until the last photo is read | | | {all_read / peer:.1f} |")
    if same < len(photos):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
