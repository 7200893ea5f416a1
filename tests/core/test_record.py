import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from referee.core import limits
from referee.core.record import expect_game, find_player, parse_line, parse_players, parse_record
from referee.core.verdict import Unreadable


def refusal(function, *arguments):
    with pytest.raises(Unreadable) as caught:
        function(*arguments)
    return caught.value.fault.code, caught.value.fault.line


def test_headers_turns_and_comments_keep_their_line_numbers():
    record = parse_record(
        "Club night: round 2\n\nGAME : Scrabble // note\n// aside\n\tAda:  pass\nResult: Ada 0"
    )
    assert {key: (line.number, line.text) for key, line in record.headers.items()} == {
        "game": (3, "Scrabble"),
        "result": (6, "Ada 0"),
    }
    assert [(line.number, line.name, line.text) for line in record.turns] == [(5, "Ada", "pass")]


def test_a_pasted_code_fence_is_skipped():
    assert [line.number for line in parse_record("```text\nAda: pass\n```").turns] == [2]


@pytest.mark.parametrize(
    "number", ["1. ", "12) ", "(3) ", "4.", "5 ", "6: ", "7.\t", "#8 ", "9 - ", "Turn 10: "]
)
def test_a_turns_number_is_dropped(number):
    assert parse_line(f"{number}Ada: pass", 1)[1:3] == ("Ada", "pass")


def test_a_player_called_by_a_number_is_no_turn_number():
    assert parse_line("2: b1 fire", 1)[1:3] == ("2", "b1 fire")
    assert parse_line("Turn 2: pass", 1)[1:3] == ("Turn 2", "pass")
    assert parse_line("7. =1+1: pass", 1)[1:3] == ("=1+1", "pass")
    assert parse_line("7. 2: b1 fire", 1)[1:3] == ("2", "b1 fire")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("game: scrabble\nAda: pass\ngame: scrabble", ("repeated-key", 3)),
        ("ada: pass\ngame: scrabble\nplayers: Ada, Ben", ("misplaced-turn", 1)),
        ("game: scrabble\n" + "x" * (limits.LINE_LENGTH + 1), ("too-large", 2)),
    ],
    ids=["two games", "turn as title", "long line"],
)
def test_what_is_ambiguous_or_too_large_is_refused_with_its_line(text, expected):
    assert refusal(parse_record, text) == expected


def test_another_games_record_or_key_is_refused():
    record = parse_record("game: Molecular Scrabble\npaper: a4")
    assert refusal(expect_game, record, "molecule", {"paper"}) == ("wrong-game", 1)
    assert refusal(expect_game, record, "scrabble", {"players"}) == ("unknown-key", 2)


@pytest.mark.parametrize("text", ["Mary Ann, Ben", "Mary Ann;Ben;", "Mary  Ann\tBen", "Mary\tAnn,\tBen"])
def test_players_however_they_are_separated(text):
    assert parse_players(text, 1, 2, 4) == ("Mary Ann", "Ben")


@pytest.mark.parametrize("text", ["Ada", "a,b,c,d,e", "Ada, ADA", "Ada, Result", "Ada, a:b", "Ada, 1. Ben"])
def test_players_that_a_record_could_not_tell_apart_are_refused(text):
    assert refusal(parse_players, text, 2, 2, 4) == ("bad-players", 2)


@pytest.mark.parametrize("typed", ["STRAUSS", "strauß"])
def test_a_name_in_any_case(typed):
    assert find_player(typed, ("Ada", "Strauß"), 1) == "Strauß"


@example("```")
@given(st.text(st.characters() | st.sampled_from("1.:) /\n\r"), min_size=1, max_size=8))
def test_a_name_that_is_accepted_reads_back_from_a_record(typed):
    try:
        players = parse_players(f"Ada, {typed}", None, 2, 2)
    except Unreadable:
        return
    record = parse_record(f"players: {', '.join(players)}\n{players[1]}: pass")
    assert parse_players(record.value("players"), 1, 2, 2) == players
    assert [(line.name, line.text) for line in record.turns] == [(players[1], "pass")]
