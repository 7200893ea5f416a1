"""A verdict as a row of a spreadsheet."""

from collections.abc import Iterator

from referee.cli.output import located
from referee.core.retired.standings import score_line
from referee.core.verdict import Verdict

# The header is printed before any file is read. `scores` holds every player, however many.
_SEATS = 6
HEADER = (
    *("source", "game", "status", "finished", "winners", "scores", "summary", "faults"),
    *(f"{column}_{seat}" for seat in range(1, _SEATS + 1) for column in ("player", "score")),
    *("page", "saved_as"),
)


def cells(verdict: Verdict) -> Iterator[str | int]:
    """A saved photo's scores are on its record's row alone, so that a column adds up."""
    saved_as = verdict.details.get("saved_as", "")
    scores, winners = ({}, ()) if saved_as else (verdict.scores, verdict.winners)
    yield from (verdict.source or "", verdict.game or "", verdict.status)
    yield "" if not scores else "yes" if verdict.finished else "no"
    yield from (", ".join(winners), score_line(scores), verdict.summary)
    yield " | ".join(located(fault, None) for fault in verdict.faults)
    for player, points in list(scores.items())[:_SEATS]:
        yield from (player, points)
    yield from ("", "") * (_SEATS - len(scores))
    yield from (verdict.details.get("page") or "", saved_as)
