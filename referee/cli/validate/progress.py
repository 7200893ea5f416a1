"""A progress bar below the verdicts."""

import os
import sys
from collections.abc import Iterable

from referee.cli.output import status_line

_WIDTH = 20


class ProgressBar:
    """Shows only on a terminal, and only then are the files counted."""

    def __init__(self, files: Iterable[object]) -> None:
        on_terminal = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._total = sum(1 for _ in files) if on_terminal else 0
        self._done = -1
        self.advance()

    def advance(self) -> None:
        self._done += 1
        if self._done < self._total:
            filled = "#" * (_WIDTH * self._done // self._total)
            status_line(f"[{filled:.<{_WIDTH}}] {self._done:,} of {self._total:,}")

    def hide(self) -> None:
        if self._done < self._total:
            status_line("")

    close = hide
