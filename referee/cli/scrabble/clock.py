"""The Speed Lab timer."""

import math
import threading
import time
from collections.abc import Callable

WARNING_SECONDS = 10


class Clock:
    """One turn's time. It runs while the referee waits for a line, and stands still while it answers."""

    def __init__(self, seconds: float) -> None:
        self.limit = seconds
        self.used = 0.0
        self.expired = False

    @property
    def left(self) -> int:
        return math.ceil(self.limit - self.used)

    def wait(
        self, read: Callable[[], str | None], warn: Callable[[], None], expire: Callable[[], None]
    ) -> str | None:
        """What `read` gives. No system can cut a read short portably, so `expire` runs in a thread."""

        def run_out() -> None:
            self.expired = True
            expire()

        left = self.limit - self.used
        timers = [threading.Timer(left, run_out)]
        if left > WARNING_SECONDS:
            timers.append(threading.Timer(left - WARNING_SECONDS, warn))
        start = time.monotonic()
        try:
            for timer in timers:
                timer.start()
            return read()
        finally:
            self.used = min(self.limit, self.used + time.monotonic() - start)
            for timer in timers:
                timer.cancel()
                if timer.is_alive():
                    timer.join()
