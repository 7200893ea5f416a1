"""Games that nobody recorded."""

import pytest

from referee import api


def reported(result, above=""):
    return api.judge_text(f"game: elementis\n{above}moves: unknown\nresult: {result}\n")


@pytest.mark.parametrize(
    "result",
    ["Ida 9, Omar 7 and Zoe 20", "Ida - 9, Omar - 7, Zoe - 20", "Ida 9 pts, Omar 7 pts, Zoe 20 pts"],
)
def test_a_result_as_people_write_it(result):
    verdict = reported(result)
    assert (verdict.scores, verdict.winners) == ({"Ida": 9, "Omar": 7, "Zoe": 20}, ("Zoe",))
    assert [note.code for note in verdict.notes] == ["reported"]


@pytest.mark.parametrize(
    ("result", "cause"), [("Ida -9, Omar -7", "below 0"), ("Ida 9, Omar 7, table 2", "table 2")]
)
def test_what_is_no_score_is_refused(result, cause):
    (fault,) = reported(result).faults
    assert (fault.code, fault.line, cause in fault.message) == ("bad-result", 3, True)


def test_a_report_in_a_spreadsheet():
    verdict = api.judge_text('game:,elementis,\nmoves:,unknown,\nresult:,"Ida 9, Omar 7",\n')
    assert (verdict.status, verdict.winners) == ("valid", ("Ida",))


@pytest.mark.parametrize(("board", "cells"), [("", 48), ("board: small\n", 16), ("board: 10x10\n", 100)])
def test_more_pieces_than_cells_get_a_note(board, cells):
    assert [note.code for note in reported(f"Ida {cells - 1}, Omar 1", board).notes] == ["reported"]
    verdict = reported(f"Ida {cells}, Omar 1", board)
    assert (verdict.status, verdict.notes[-1].fields) == ("valid", {"pieces": cells + 1, "cells": cells})


def test_machines_are_named():
    assert reported("Ida 9, Machine (easy) 7").details["machines"] == ["Machine (easy)"]
    assert reported("Ida 9, Omar 7").details["machines"] == []


def test_no_move_follows_a_report():
    verdict = api.step("game: elementis\nmoves: unknown\nresult: Ida 9, Omar 7", "a1 fire")
    assert (verdict.faults[0].code, verdict.winners, verdict.details["board"]) == ("game-over", ("Ida",), [])
