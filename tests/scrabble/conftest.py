import pytest

from referee import api


@pytest.fixture
def judge(tmp_path):
    """The verdict on these lines. The first is always line 5, whatever the header has."""

    def run(*lines, players="Ada, Ben", mode="", house=None):
        if house is not None:
            (tmp_path / "house.yaml").write_text(house, encoding="utf-8")
        header = ["game: scrabble", f"players: {players}", f"mode: {mode}" if mode else ""]
        header.append("" if house is None else "rules: house.yaml")
        return api.judge_text("\n".join([*header, *lines]), folder=tmp_path)

    return run


@pytest.fixture
def scores(judge):
    """The score of each turn of a valid record."""

    def run(*lines, **settings):
        verdict = judge(*lines, **settings)
        assert verdict.status == "valid", verdict.faults
        return [move["score"] for move in verdict.details["moves"]]

    return run


@pytest.fixture
def refusal(judge):
    """The status, and the code and line of each fault."""

    def run(*lines, **settings):
        verdict = judge(*lines, **settings)
        return verdict.status, *((fault.code, fault.line) for fault in verdict.faults)

    return run


@pytest.fixture
def scrabble(referee, tmp_path, monkeypatch):
    """`referee scrabble`, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **settings: referee("scrabble", *arguments, **settings)
