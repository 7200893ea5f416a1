"""The one answer that every judging command gives."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self


class Status(StrEnum):
    VALID = "valid"
    INVALID = "invalid"
    UNREADABLE = "unreadable"
    UNSURE = "unsure"


# In order of precedence, for a run with several inputs.
_EXITS = {Status.UNREADABLE: 2, Status.INVALID: 1, Status.UNSURE: 3}


def worst(statuses: Iterable[Status]) -> Status:
    seen = set(statuses)
    return next((status for status in _EXITS if status in seen), Status.VALID)


def exit_status(statuses: Iterable[Status]) -> int:
    return _EXITS.get(worst(statuses), 0)


class Note(str):
    """A sentence for people that keeps the facts it was made from, so that no code has to read it."""

    code: str
    fields: Mapping[str, Any]

    def __new__(cls, code: str, text: str, /, **fields: Any) -> Self:
        note = super().__new__(cls, text)
        note.code, note.fields = code, fields
        return note

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.code, str(self)

    def reworded(self, text: str) -> "Note":
        return Note(self.code, text, **self.fields)


class Fault(NamedTuple):
    """One thing that is wrong. `code` is for scripts; `message` also says what would be right."""

    code: str
    message: str
    line: int | None = None

    @property
    def fields(self) -> Mapping[str, Any]:
        """The facts in a message that is a `Note`. The tuple itself has three items, as released."""
        return self.message.fields if isinstance(self.message, Note) else {}

    def reworded(self, text: str) -> "Fault":
        return self._replace(message=Note(self.code, text, **self.fields))

    def located(self, source: str | None) -> str:
        """`path:line: what is wrong`."""
        if source is None:
            return self.message if self.line is None else f"line {self.line}: {self.message}"
        source = source.replace("\n", "\\n")
        return f"{source}{'' if self.line is None else f':{self.line}'}: {self.message}"


class RefereeError(Exception):
    """A fault that stops the work. `source` names the file where the caller could not know it."""

    status: Status
    further: tuple[Fault, ...] = ()
    """Other lines of the same file that cannot be read, so that one run shows them all."""

    def __init__(
        self, code: str, message: str, line: int | None = None, source: str | None = None, **fields: Any
    ) -> None:
        """Line 0 is text that stands in no file, such as a typed move."""
        super().__init__(code, message, line, source)
        self.fault = Fault(code, Note(code, message, **fields) if fields else message, line or None)
        self.source = source

    def __str__(self) -> str:
        return self.fault.message

    @classmethod
    def of_faults(cls, faults: Iterable[Fault], source: str | None = None) -> Self:
        first, *further = faults
        error = cls(*first, source)
        error.further = tuple(further)
        return error

    def seen_from(self, source: str | None, line: int | None = None) -> Self:
        """The error as a fault of `source`. If it lies in another file, its message names that file."""
        if self.source is None or (source is not None and _same_path(self.source, source)):
            return self.of_faults([self.fault._replace(line=self.fault.line or line), *self.further], source)
        return type(self)(self.fault.code, self.fault.located(self.source), line, source, **self.fault.fields)


def _same_path(first: str, second: str) -> bool:
    return os.path.normpath(first) == os.path.normpath(second)


@contextmanager
def in_file(path: str | os.PathLike[str]) -> Iterator[None]:
    """Gives the file's name to an error from inside that names no file yet."""
    try:
        yield
    except RefereeError as error:
        if error.source is None:
            raise error.seen_from(os.fspath(path)) from None
        raise


@contextmanager
def on_line(line: int | None) -> Iterator[None]:
    """Puts an error from inside on this line. One in another file is told as `house.yaml:3: ...`."""
    try:
        yield
    except RefereeError as error:
        raise error.seen_from(None, line) from None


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
    notes: tuple[Note, ...] = ()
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
        """The verdict on `source`, or without one on the file that the error names."""
        error = error.seen_from(source or error.source)
        faults = (error.fault, *error.further)
        summary = f"{len(faults):,} lines cannot be read." if error.further else str(error)
        return cls(error.status, summary, faults, source=error.source, game=game)

    def of(self, source: str | None, details: Mapping[str, Any] | None = None) -> "Verdict":
        """The same verdict on `source`, perhaps with other details. A third of the time of `replace`."""
        verdict = object.__new__(Verdict)
        vars(verdict).update(vars(self), source=source, details=self.details if details is None else details)
        return verdict

    def with_notes(self, notes: Sequence[Note]) -> "Verdict":
        return replace(self, notes=(*self.notes, *notes)) if notes else self

    def to_json(self) -> dict[str, Any]:
        return {
            "status": self.status.value,
            "summary": self.summary,
            "faults": [fault._asdict() | {"message": str(fault.message)} for fault in self.faults],
            "notes": list(map(str, self.notes)),
            "note_codes": [note.code for note in self.notes],
            "source": self.source,
            "game": self.game,
            "scores": dict(self.scores),
            "winners": list(self.winners),
            "finished": self.finished,
            **self.details,
        }
