from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from referee.core import limits
from referee.core.lines import parse_line
from referee.core.players import RESERVED, find_player, parse_players
from referee.core.record import Notation, read_record, write_header
from referee.core.verdict import Unreadable

ANY = Notation("scrabble", RESERVED, ("ion", "junior"), lambda line: line.text == "8G H2O", bool)


def parse_record(text, notation=ANY):
    return read_record(text, notation)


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
    text = "game: Molecular Scrabble\npaper: a4"
    assert refusal(parse_record, text, replace(ANY, game="molecule")) == ("wrong-game", 1)
    assert refusal(parse_record, text, replace(ANY, keys=())) == ("unknown-key", 2)


@pytest.mark.parametrize("text", ["Mary Ann, Ben", "Mary Ann;Ben;", "Mary  Ann\tBen", "Mary\tAnn,\tBen"])
def test_players_however_they_are_separated(text):
    assert parse_players(text, 2, 4) == ("Mary Ann", "Ben")


@pytest.mark.parametrize("text", ["Ada", "a,b,c,d,e", "Ada, ADA", "Ada, Result", "Ada, a:b", "Ada, 1. Ben"])
def test_players_that_a_record_could_not_tell_apart_are_refused(text):
    assert refusal(parse_players, text, 2, 4, 2) == ("bad-players", 2)


@pytest.mark.parametrize("typed", ["STRAUSS", "strauß"])
def test_a_name_in_any_case(typed):
    assert find_player(typed, ("Ada", "Strauß"), 1) == "Strauß"


@example("```")
@given(st.text(st.characters() | st.sampled_from("1.:) /\n\r"), min_size=1, max_size=8))
def test_a_name_that_is_accepted_reads_back_from_a_record(typed):
    try:
        players = parse_players(f"Ada, {typed}", 2, 2)
        header = write_header("scrabble", players)
    except Unreadable:
        return
    record = parse_record(f"{header}{players[1]}: pass")
    assert record.players(2, 2) == players
    assert [(line.name, line.text) for line in record.turns] == [(players[1], "pass")]


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("Modes: ion, biology", "mode", "ion, biology"),
        ("mode aggressive", "mode", "aggressive"),
        ("Mdoe = junior", "mode", "junior"),
        ("Game mode - speed", "mode", "speed"),
        ("# Junior mode", "mode", "Junior"),
        ("Results: Ada 4, Ben 12", "result", "Ada 4, Ben 12"),
        ("Final score ben 3, ada 2", "result", "ben 3, ada 2"),
        ("House rules: club.yaml", "rules", "club.yaml"),
        ("reference card", "reference", "card"),
        ("seed=7", "seed", "7"),
        ("turn Ben", "turn", "Ben"),
        ("paper A3", "paper", "A3"),
        ("order unknown", "order", "unknown"),
    ],
)
def test_a_setting_above_the_game_is_applied(line, key, value):
    record = parse_record(f"Club night\n{line}\ngame: scrabble\nplayers: Ada, Ben\nAda: pass")
    assert (record.headers[key].number, record.value(key)) == (2, value)
    assert [line.number for line in record.turns] == [5]


@pytest.mark.parametrize(
    "title",
    [
        "Results of week 3",
        "Results: week 3",
        "Board games",
        "Board 2",
        "Game 3: the final",
        "Rules night",
        "Order of the Newt",
        "Players Ada, Ben",
        "Dome: main hall",
        "Ion mode",
    ],
)
def test_a_title_with_a_keys_word_stays_a_title(title):
    record = parse_record(f"{title}\ngame: scrabble\nplayers: Ada, Ben\nmode: ion")
    assert {key: line.number for key, line in record.headers.items()} == {"game": 2, "players": 3, "mode": 4}


def test_modes_above_and_below_the_game_are_refused():
    assert refusal(parse_record, "Modes: junior\ngame: scrabble\nmode: ion") == ("repeated-key", 1)


@pytest.mark.parametrize("stray", ["8G H2O", "Ben: pass", "junior", "Ada", "16", "Ben 16"])
@pytest.mark.parametrize("row", ["{}", "Club night,,{},", ";{};Club night", "Date:,6 May,,{}"])
def test_a_title_cannot_hide_a_part_of_the_game(row, stray):
    assert refusal(parse_record, f"{row.format(stray)}\ngame: scrabble\nplayers: Ada, Ben")[1] == 1


@pytest.mark.parametrize(
    "title",
    [
        "Ada vs Ben",
        "Ada, Ben",
        "Week,3,,",
        "Period,3",
        "Name,Ada",
        "Subject,junior",
        "2026",
        "Club night, 14 Nov",
    ],
)
def test_a_title_may_have_names_and_numbers(title):
    assert parse_record(f"{title}\ngame: scrabble\nplayers: Ada, Ben").turns == []


@pytest.mark.parametrize("separator", ",;\t")
def test_a_record_that_went_through_a_spreadsheet(separator):
    rows = [
        "game:|scrabble||",
        "Date:|6 May|Mode:|ion",
        '"players: Ada, Ben"|||',
        "|||",
        "Scorer|Cy||",
        "end|||",
    ]
    record = parse_record("\n".join(rows).replace("|", separator))
    assert (record.names, record.value("mode")) == (["Ada", "Ben"], "ion")
    assert record.about == {"about": {"date": "6 May", "note": "Scorer: Cy"}}
    assert [line[:3] for line in record.turns] == [(6, None, "end")]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("players: Ada, Ben and Cy", ["Ada", "Ben", "Cy"]),
        ("players: Ada, Ben, and Cy", ["Ada", "Ben", "Cy"]),
        ("players: Ada & Ben", ["Ada", "Ben"]),
        ("players: Ada and Ben vs Cy and Di", ["Ada and Ben", "Cy and Di"]),
        ("players: Ada and Ben, Cy and Di", ["Ada and Ben", "Cy and Di"]),
        ("players: Ada, Ben and Cy\nBen and Cy: pass", ["Ada", "Ben and Cy"]),
        ("players: Ada, Ben and Cy\nmoves: unknown\nresult: Ada 1, Ben and Cy 2", ["Ada", "Ben and Cy"]),
    ],
)
def test_and_parts_names_unless_the_record_shows_a_team(text, names):
    assert parse_record(text).names == names


@pytest.mark.parametrize("line", ["note: 1,000 or H2O,Ada", "date: 3,5,2026", "note: rain, mode: ion"])
def test_typed_free_text_keeps_its_commas(line):
    record = parse_record(f"game: scrabble\nplayers: Ada, Ben\n{line}")
    assert [f"{line.name}: {line.text}" for line in record.free_text] == [line]


@pytest.mark.parametrize(
    ("line", "keys"),
    [("Rounds: 3", ["rounds"]), ("Rounds: many", []), ("Edition: 2026", []), ("Winner: cake", [])],
)
def test_a_later_key_in_a_title_needs_a_value_of_its_kind(line, keys):
    notation = replace(ANY, keys=("rounds", "edition"))
    record = parse_record(f"{line}\ngame: scrabble\nplayers: Ada, Ben", notation)
    assert list(record.headers) == [*keys, "game", "players"]


@pytest.mark.parametrize(
    "title",
    [
        "Ion Scrabble",
        "Molecular Scrabble (ion)",
        "Variant: ion",
        "We played ion",
        "Ion Scrabble - week 2",
        "Round 2 (ion)",
        "Ada 4 Ben 1",
    ],
)
def test_a_title_that_only_names_a_mode_or_the_scores_is_refused(title):
    assert refusal(parse_record, f"{title}\ngame: scrabble\nplayers: Ada, Ben") == ("unknown-line", 1)


@pytest.mark.parametrize("title", ["Junior Scrabble", "Ion Popescu's class", "Ion Scrabble\nMode: ion"])
def test_a_title_may_hold_the_name_of_a_mode(title):
    assert parse_record(f"{title}\ngame: scrabble\nplayers: Ada, Ben").turns == []


@pytest.mark.parametrize(
    "title",
    [
        "Ben to move",
        "Ben starts.",
        "First: ben",
        "# Ben's turn",
        "Ben goes first",
        "Next: Ben",
        "Puzzle 3: Ben to play and win",
        "It is Ben's go!",
    ],
)
def test_a_caption_says_who_moves_first_unless_the_first_turn_does(title):
    text = f"{title}\ngame: scrabble\nplayers: Ada, Ben\n"
    assert parse_record(text).value("turn").lower() == "ben"
    assert "turn" not in parse_record(f"{text}Ada: pass").headers
    assert "turn" not in parse_record(text, replace(ANY, keys=())).headers
