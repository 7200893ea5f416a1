import pytest

from referee.app.elementis.games import explain, open_game


@pytest.fixture(scope="session")
def step():
    """The verdict on a text, where ` / ` also ends a line."""

    def run(text, *moves, mode=None):
        return explain(open_game(text.replace(" / ", "\n"), mode), moves)

    return run


@pytest.fixture(scope="session")
def board(step):
    """The last board of a valid text, with ` / ` between its rows."""

    def run(text, *moves, mode=None):
        verdict = step(text, *moves, mode=mode)
        assert verdict.faults == ()
        return " / ".join(" ".join(row) for row in verdict.details["board"])

    return run
