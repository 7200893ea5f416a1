"""The one way to time whole processes: interleaved with their peers, with peak memory. POSIX only."""

import os
import platform
import statistics
import subprocess
import sys
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

Command = Sequence[str | os.PathLike[str]]

# What the installed `referee` script runs.
REFEREE = (sys.executable, "-c", "from referee.__main__ import main; main()")
IDLE_TYPER = (sys.executable, "-c", "import typer\napp = typer.Typer()\napp.command()(lambda: None)\napp()")

# A child inherits its parent's peak memory, so a small process stands between the benchmark and it.
_STOPWATCH = """
import os, sys, time
cores, command = int(sys.argv[1]), sys.argv[2:]
if cores and hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawnp(command[0], command, os.environ, file_actions=quiet), 0)
wall = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), wall, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Timing(NamedTuple):
    wall: float
    """Seconds on the clock."""
    cpu: float
    """Seconds of processor time, child processes included. A busy machine disturbs it less."""
    peak_mb: float
    """The peak resident memory of the largest process."""


def run_once(
    command: Command,
    *,
    cores: int = 0,
    exits: Collection[int] = (0,),
    env: Mapping[str, str] | None = None,
) -> Timing:
    """Runs on that many cores (0 is all). An exit status outside `exits` stops the benchmark."""
    # As users run programs: from cached bytecode, with buffered output.
    settings = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": "", **(env or {})}
    stopwatch = [sys.executable, "-S", "-c", _STOPWATCH, str(cores), *command]
    done = subprocess.run(stopwatch, env=settings, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode or int(done.stdout.split()[0]) not in exits:
        raise SystemExit(f"{command} failed: {done.stdout.partition(' ')[0]}\n{done.stderr}")
    wall, cpu, peak = map(float, done.stdout.split()[1:])
    return Timing(wall, cpu, peak * _RSS_UNIT / 1e6)


def compare(
    commands: Mapping[str, Command],
    rounds: int = 15,
    *,
    warm_up: bool = True,
    cores: int = 0,
    exits: Collection[int] = (0,),
    env: Mapping[str, str] | None = None,
) -> dict[str, Timing]:
    """Median times and the highest peak. The commands take turns, so that all meet the same load."""
    runs: dict[str, list[Timing]] = {name: [] for name in commands}
    for _ in range(rounds + warm_up):
        for name, command in commands.items():
            runs[name].append(run_once(command, cores=cores, exits=exits, env=env))
    return {name: _typical(timings[warm_up:]) for name, timings in runs.items()}


def _typical(timings: Sequence[Timing]) -> Timing:
    walls, cpus, peaks = zip(*timings, strict=True)
    return Timing(statistics.median(walls), statistics.median(cpus), max(peaks))


def show(timings: Mapping[str, Timing], peer: str) -> None:
    """Prints a Markdown table, with each time also as a multiple of the peer's."""
    print(f"| Process | Wall | × {peer} | CPU | × {peer} | Peak memory |\n|---|--:|--:|--:|--:|--:|")
    for name, (wall, cpu, peak_mb) in timings.items():
        print(
            f"| {name} | {wall:.3f} s | {wall / timings[peer].wall:.2f} "
            f"| {cpu:.3f} s | {cpu / timings[peer].cpu:.2f} | {peak_mb:.0f} MB |"
        )


def machine() -> str:
    system = f"{platform.system()} {platform.machine()}"
    return f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}"
