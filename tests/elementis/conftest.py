import pytest

from referee.core.record import parse_record
from referee.elementis import record


@pytest.fixture(scope="session")
def step():
    """The verdict on a text, where ` / ` also ends a line."""

    def run(text, *moves, mode=None):
        return record.step(parse_record(text.replace(" / ", "\n")), moves, mode)

    return run


@pytest.fixture(scope="session")
def board(step):
    """The last board of a valid text, with ` / ` between its rows."""

    def run(text, *moves, mode=None):
        verdict = step(text, *moves, mode=mode)
        assert verdict.faults == ()
        return " / ".join(" ".join(row) for row in verdict.details["board"])

    return run
