"""The one answer that every judging command gives."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple


class Status(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    UNREADABLE = "unreadable"
    UNSURE = "unsure"


# In order of precedence, for a run with several inputs.
_EXITS = {Status.UNREADABLE: 2, Status.INVALID: 1, Status.UNSURE: 3}


def exit_status(statuses: Iterable[Status]) -> int:
    seen = set(statuses)
    return next((code for status, code in _EXITS.items() if status in seen), 0)


class Fault(NamedTuple):
    """One thing that is wrong. `code` is for scripts; `message` also says what would be right."""

    code: str
    message: str
    line: int | None = None


class RefereeError(Exception):
    """A fault that stops the work. `source` names the file where the caller could not know it."""

    status: Status

    def __init__(self, code: str, message: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(code, message, line, source)
        self.fault = Fault(code, message, line)
        self.source = source

    def __str__(self) -> str:
        return self.fault.message


class Unreadable(RefereeError):
    """The input is not understood, or is ambiguous."""

    status = Status.UNREADABLE


class Illegal(RefereeError):
    """The input is understood, and against the rules."""

    status = Status.INVALID


def unexpected(error: Exception) -> Unreadable:
    """A bug as a refusal, so that it is never taken for a foul. `REFEREE_DEBUG=1` lets it rise instead."""
    if os.environ.get("REFEREE_DEBUG"):
        raise error
    detail = " ".join(f"{type(error).__name__}: {error}".split())[:200].rstrip(":")
    message = f"the referee itself failed ({detail}); set REFEREE_DEBUG=1 for the details to report"
    return Unreadable("internal-error", message)


@dataclass(frozen=True)
class Verdict:
    status: Status
    summary: str
    """A sentence that can be read aloud at the table."""
    faults: tuple[Fault, ...] = ()
    notes: tuple[str, ...] = ()
    """What else a person should know, such as what could not be checked."""
    source: str | None = None
    game: str | None = None
    scores: Mapping[str, int] = field(default_factory=dict)
    winners: tuple[str, ...] = ()
    finished: bool = False
    details: Mapping[str, Any] = field(default_factory=dict)
    """The JSON fields that belong to one game or command."""

    @classmethod
    def of_error(cls, error: RefereeError, source: str | None = None, game: str | None = None) -> "Verdict":
        return cls(error.status, str(error), (error.fault,), source=source or error.source, game=game)

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status.value,
            "summary": self.summary,
            "faults": [fault._asdict() for fault in self.faults],
            "notes": list(self.notes),
            "source": self.source,
            "game": self.game,
            "scores": dict(self.scores),
            "winners": list(self.winners),
            "finished": self.finished,
            **self.details,
        }
