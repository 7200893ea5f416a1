from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import api

# Water on the centre is 6. CO2 has two double squares, and HCl one under its Cl.
TURNS = [("Ada", "8G", "H2O", 6, 6), ("Ben", "I7", "CO2", 5, 5), ("Ada", "G8", "HCl", 5, 11)]
SCORES = {"Ada": 11, "Ben": 5}
PASSES = ["Ben: pass", "Ada: pass"] * 2


def sheet(separator=",", header=("Player", "Square", "Formula", "Score", "Total"), turns=TURNS):
    return "".join(separator.join(map(str, row)) + "\n" for row in (header, *turns))


@pytest.mark.parametrize(
    "form",
    [
        "{0}: {1} {2} {3} {4}",
        "{0}: {1} {2} +{3} {4}",
        "{0}: {1} {2} {3} ({4})",
        "{0}: {1} {2} {3} = {4}",
        "{0}: {1}, {2}, {3}, {4}",
        "{0}: {2} {1} {3}/{4}",
        "{0}: {2} at {1} score {3} total {4}",
        "{0} {1} {2} {3} {4}",
        "{0},{1},{2},{3},{4}",
        "{0}: {1} {2} - {3} - {4}",
        "{0} - {1} - {2} - +{3} - total {4}",
        "{0} | {1} | {2} | {3} | {4}",
        "{0}\t{1}\t{2}\t{3}\t{4}",
    ],
)
def test_a_turn_as_people_write_it(judge, refusal, form):
    lines = [form.format(*turn) for turn in TURNS]
    assert (judge(*lines).status, judge(*lines).scores) == ("valid", SCORES)
    assert refusal(*lines[:2], form.format("Ada", "G8", "HCl", 5, 12)) == ("invalid", ("wrong-total", 7))


def test_a_formula_that_looks_like_a_square(scores):
    assert scores("Ada: O2 8H 4") == scores("Ada: H8 O2 4") == [4]
    assert scores("Ada: CO2 8F across 6", "Ben: O2 H8 down 2") == [6, 2]
    assert scores("Ada: O2 4", "Ben: H2 2 2", "Ada: pass 0 4", "Ben: exchange 3 0 2") == [4, 2, 0, 0]


@pytest.mark.parametrize(
    "text",
    [
        sheet(),
        sheet(";"),
        sheet("\t"),
        "Club night,,,,\n,,,,\n" + sheet() + ",,,,\n",
        'game: scrabble,,,,\n"players: Ben, Ada",,,,\n' + sheet() + "result,Ada,11,Ben,5\n",
        sheet(
            header=("#", "Total", "Formula", "Name", "Square"),
            turns=[(1, t, f, p, s) for p, s, f, _, t in TURNS],
        ),
        sheet(turns=[(p, s, f'"{f}"', f"+{n}", f"{t}.0") for p, s, f, n, t in TURNS]),
        sheet(
            header=("player", "move", "points", "total"),
            turns=[(p, f"{s} {f}", n, t) for p, s, f, n, t in TURNS],
        ),
        sheet(header=("player", "formula", "score"), turns=[(p, f, n) for p, _, f, n, _ in TURNS]),
        sheet(
            header=("Player", "Square", "Formula", "Notes"), turns=[(*t[:3], '"two\nlines"') for t in TURNS]
        ),
    ],
    ids=range(10),
)
def test_a_spreadsheet(text):
    verdict = api.judge_text(text)
    assert (verdict.status, verdict.game, verdict.scores) == ("valid", "scrabble", SCORES)


def test_a_spreadsheet_keeps_its_line_numbers_and_settings():
    verdict = api.judge_text(
        "mode,ion\n" + sheet(turns=[("Ada", "8G", "NaCl", 8, 8), ("Ben", "", "pass", "", "")])
    )
    assert [(fault.code, fault.line) for fault in verdict.faults] == [("wrong-score", 3)]
    assert verdict.scores == {"Ada": 16, "Ben": 0}


def test_nothing_in_a_spreadsheet_is_dropped_in_silence():
    header = ("player", "square", "formula", "score", "Mood")
    moods = sheet(header=header, turns=[(*turn[:4], "calm") for turn in TURNS])
    assert (api.judge_text(moods).status, api.judge_text(moods).notes[0].code) == ("valid", "unused-columns")
    assert [fault.line for fault in api.judge_text(sheet() + "Ben,,,4,9\n,7I,CO,2,\n").faults] == [5, 6]


def with_column(heading, cell):
    header = ("Player", "Square", "Formula", "Score", "Total", heading)
    return sheet(header=header, turns=[(*turn, cell) for turn in TURNS])


@pytest.mark.parametrize(("heading", "cell"), [("Tiles used", 3), ("Bag", 104), ("Checked by", "Ben")])
@pytest.mark.parametrize("last_row", ["", "Total,,,,,9\n", ",,,,,99\n", "Total,,,,Ada,11\n"])
def test_a_column_with_an_unknown_heading_is_passed_over_with_a_note(heading, cell, last_row):
    verdict = api.judge_text(with_column(heading, cell) + last_row)
    assert (verdict.status, verdict.scores) == ("valid", SCORES)
    assert verdict.notes[0].fields == {"headings": [heading]}


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *((heading, 5) for heading in ("Bonus", "Time penalty", "Extra", "+/-", "For Ben", "Scroe", "")),
        *(("Bag", cell) for cell in ("7I CO", "pass", "ion", "Ada 12")),
    ],
)
def test_a_column_that_could_hold_points_a_move_or_a_mode_is_refused(heading, cell):
    verdict = api.judge_text(with_column(heading, cell))
    assert (verdict.status, verdict.faults[0].line) == ("unreadable", 2)


def test_play_and_undo_keep_a_spreadsheet_a_spreadsheet(scrabble):
    Path("pad.csv").write_text(sheet(";", turns=TURNS[:2]))
    scrabble("play", "pad.csv", "G8 HCl")
    assert Path("pad.csv").read_text() == sheet(";")
    for move in ("exchange H,O", "note: rain; wind", "end"):
        assert scrabble("play", "pad.csv", move).exit_code == 0
    assert api.judge_file("pad.csv").winners == ("Ada",)
    for _ in range(2):
        scrabble("undo", "pad.csv")
    assert Path("pad.csv").read_text() == sheet(";") + "note: rain; wind\n"


def test_validate_finds_scorepads_among_other_spreadsheets(referee, tmp_path):
    files = {
        "a.csv": sheet(),
        "b.TSV": sheet("\t") + "Ben\t??\tXx",
        "card.csv": "name,formula,points\nwater,H2O,3\n",
        "league.csv": "player,game,score,total\nAda,scrabble,6,6\n",
        "seats.csv": "A1,A2\nF1,F2\n",
        "empty.csv": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "results.csv").write_text(referee("validate", tmp_path / "a.csv", "--csv").stdout)
    result = referee("validate", tmp_path, "--json", "--jobs", "1")
    assert [(Path(r["source"]).name, r["status"]) for r in result.reports] == [
        ("a.csv", "valid"),
        ("b.TSV", "unreadable"),
    ]
    assert "Skipped 5" in result.stderr


def test_with_no_squares_formulas_and_sums_are_checked(judge, refusal):
    lines = ["Ada: KCl 10", "Ben: co2 3", "Ada: NH3 9 19"]
    verdict = judge(*lines, "end", "result: Ada 19, Ben 3")
    assert (verdict.status, verdict.winners) == ("valid", ("Ada",))
    assert "no squares" in verdict.notes[-1]
    assert refusal(*lines, "Ben: ClK 5") == ("invalid", ("wrong-order", 8))
    assert refusal(*lines, "Ben: Pb 10") == ("invalid", ("lone-tile", 8))
    assert refusal(*lines, "Ben: O2 2 6") == ("invalid", ("wrong-total", 8))
    assert refusal(*lines, "result: Ada 20") == ("invalid", ("wrong-result", 8))
    assert judge(*lines, "Ben: left Pb,H").scores == {"Ada": 30, "Ben": -8}
    assert judge("Ada: ClK 10", "Ben: challenge", mode="challenge").scores == {"Ada": 0, "Ben": 0}


def test_the_odd_line_out_is_blamed_where_only_some_have_squares(refusal):
    assert refusal("Ada: H2O 6", "Ben: I7 CO2", "Ada: G8 HCl") == ("unreadable", ("mixed-squares", 5))
    assert refusal("Ada: 8G H2O", "Ben: CO2 5", "Ada: HCl 5") == ("unreadable", ("mixed-squares", 5))


def test_every_unreadable_line_is_reported_in_one_run(judge, refusal, scrabble):
    lines = ["Ada: 8G H2O", "Ben: hm", "Ada: I7 Xx", "Bem: pass", "Ada: 1A NaCl", "Bem: pass", "result: soon"]
    faults = [("bad-turn", 6), ("unknown-element", 7), ("unknown-player", 8), ("bad-result", 11)]
    assert refusal(*lines) == ("unreadable", *faults)
    assert "Line 6" in judge("Ada: 1A H2O", "Ben: hm").notes[0]
    Path("g.txt").write_text("\n".join(["players: Ada, Ben", *lines]))
    assert [scrabble(command, "g.txt").output.count("g.txt:") for command in ("show", "table")] == [4, 4]


@given(
    st.integers(0, 2), st.integers(-3, 9).filter(bool), st.sampled_from(["score", "total", "once", "mended"])
)
def test_one_slip_is_one_fault(at, slip, kind):
    lines, out_by = [], {"Ada": 0, "Ben": 0}
    passes = [("Ben", "", "pass", 0, 5), ("Ada", "", "pass", 0, 11)]
    for place, (player, square, formula, score, total) in enumerate([*TURNS, *passes]):
        if place == at:
            score += slip * (kind in ("score", "mended"))
            out_by[player] = slip * (kind != "mended")
        lines.append(f"{player}: {square} {formula} +{score} total {total + out_by[player]}")
        out_by[player] *= kind != "once"
    result = ", ".join(f"{player} {points + out_by[player]}" for player, points in SCORES.items())
    verdict = api.judge_text("\n".join(["players: Ada, Ben", *lines, "end", f"result: {result}"]))
    assert ([fault.line for fault in verdict.faults], verdict.scores) == ([at + 2], SCORES)
    assert any("forward" in note for note in verdict.notes) == (kind in ("score", "total"))


def test_a_second_slip_is_a_second_fault(refusal):
    lines = ["Ada: 8G H2O 7 7", "Ben: I7 CO2 5 6", "Ada: G8 HCl 5 13", "result: Ada 14, Ben 6"]
    faults = [("wrong-score", 5), ("wrong-total", 6), ("wrong-total", 7), ("wrong-result", 8)]
    assert refusal(*lines) == ("invalid", *faults)


@pytest.mark.parametrize(
    ("play", "advice"),
    [
        ("8G HCl", "G8, downwards, fits and scores 5"),  # it runs into other tiles
        ("7I CO2 +5", "I7, downwards, fits and scores 5"),  # it is legal, and scores 7
        ("E9 H2", None),
        ("1A NaCl", None),
    ],
)
def test_the_other_direction_is_suggested_when_it_fits(judge, play, advice):
    (fault,) = judge("Ada: 8G H2O", f"Ben: {play}").faults
    assert advice in fault.message if advice else "fits" not in fault.message


def test_a_wrong_formula_that_the_table_let_stand(judge):
    lines = ["Ada: 8G NaCl2 13 13", "Ben: pass"]
    assert '"mode: ion, challenge"' in judge("Ben: pass 1", *lines, mode="ion").notes[0]
    assert judge("Ada: 8G NaCl2 12", mode="ion, challenge").status == "valid"
    assert judge("Ada: 1A NaCl2").notes == ()


def test_end_subtracts_racks_only_if_all_are_known(judge, refusal):
    ada, ben = "Ada: left Pb,H,H,H,H,H,H", "Ben: left O,O,O,O,O,O,O"
    assert judge("Ada: 8G H2O", "end", ada).scores == {"Ada": 6, "Ben": 0}
    for ending in (["end", ada, ben], [ada, ben, "end"]):
        verdict = judge("Ada: 8G H2O", *ending)
        assert (verdict.status, verdict.scores, verdict.winners) == (
            "valid",
            {"Ada": -10, "Ben": -7},
            ("Ben",),
        )
    assert refusal("Ada: 8G H2O", *PASSES, "end", "result: Ada 6, Ben 0") == ("valid",)


def test_end_in_a_dealt_game_shows_the_racks_and_can_be_undone(scrabble):
    scrabble("new", "g.txt", "--players", "Ada,Ben", "--seed", "3")
    before = Path("g.txt").read_text()
    scrabble("play", "g.txt", "end")
    assert max(api.judge_file("g.txt").scores.values()) < 0
    scrabble("undo", "g.txt")
    assert Path("g.txt").read_text() == before


@pytest.mark.parametrize(
    ("line", "then", "expected"),
    [
        ("exchange si rack si,o,h,h,h,o,o", "H,H,H,H,O,O,O", ("valid",)),
        ("exchange si rack s,i,h,h,h,o,o", "H,H,H,H,O,O,O", ("valid",)),
        ("exchange pb", "H,H,H,H,O,O,O", ("valid",)),
        ("pass rack hhoocnacl", "H,H,O,O,C,Na,Cl", ("valid",)),
        ("pass rack", "H,H,H,H,O,O,O", ("valid",)),
        ("exchange si", "H,H,H,H,O,O,O", ("unreadable", ("ambiguous", 5))),
    ],
)
def test_tiles_in_small_letters(refusal, line, then, expected):
    assert refusal(f"Ada: {line}", "Ben: pass", f"Ada: pass rack {then}") == expected


def test_a_rack_known_from_a_withdrawn_play_is_explained_so(judge):
    lines = ["Ada: 8H KK", "Ben: challenge", "Ben: pass", "Ada: pass rack H,H,H,O,O,O,C"]
    assert "when 8H K2 was withdrawn" in judge(*lines, mode="challenge").faults[0].message


def test_a_name_needs_no_colon_at_the_prompt(scrabble):
    scrabble("table", "g.txt", "--players", "Ann,Ann Lee,Swap", input="ann lee 8G H2O 6\nswap 2\nAnn pass\n")
    assert Path("g.txt").read_text().splitlines()[3:] == [
        "Ann Lee: 8G H2O +6 total 6",
        "Swap: exchange 2",
        "Ann: pass",
    ]


def test_a_dash_before_the_score_is_no_charge(scores):
    assert scores("Ada: H2O - 6", "Ben: NaCl - 4") == [6, 4]
    assert scores("Ada: 8G Na + Cl - +16", mode="ion") == [16]


def test_one_number_after_a_pass_is_the_total(refusal):
    lines = ["Ada: 8G H2O", "Ben: pass 0"]
    assert refusal(*lines, "Ada: pass - 6") == refusal(*lines, "Ada: pass 6") == ("valid",)
    assert refusal(*lines, "Ada: pass 7") == ("invalid", ("wrong-total", 7))
    assert refusal(*lines, "Ada: pass +6") == ("invalid", ("wrong-score", 7))


@pytest.mark.parametrize("line", ["Ada: 8G H2O nice 6", "Ada: 8G H2O (water)", "Ada: end", "Ada:"])
def test_words_that_are_no_move_are_no_foul(refusal, line):
    assert refusal(line) == ("unreadable", ("bad-turn", 5))


@pytest.mark.parametrize("form", ["{0} {1} {2} {3} {4}", "{0}: {2} {3} {4}", "{0} {2} {3}"])
@pytest.mark.parametrize("header", ["", "Player  Square  Formula  Score  Total\n"])
def test_a_typed_scorepad_needs_only_its_players(form, header):
    turns = header + "".join(form.format(*turn) + "\n" for turn in TURNS)
    verdict = api.judge_text(f"players: Ada, Ben\n{turns}")
    assert (verdict.status, verdict.scores) == ("valid", SCORES)


def test_a_scorepad_without_its_players_is_told_the_line_to_add():
    turns = "Maya 8G H2O 6\nTom: I7 CO2 5\n"
    line = api.judge_text(turns).summary.split('"')[1]
    assert api.judge_text(f"{line}\n{turns}").scores == {"Maya": 6, "Tom": 5}


def test_a_misspelt_name_makes_no_third_player():
    def faults(*names):
        verdict = api.judge_text(sheet(turns=[(name, "", "pass") for name in names]))
        return [(fault.code, fault.line) for fault in verdict.faults]

    assert faults("Maya", "Tom", "Mya", "Tom") == [("unknown-player", 4)]
    assert faults("Mya", "Tom", "Maya", "Tom", "Maya") == [("unknown-player", 2)]
    assert faults("Ben", "Tom", "Benn", "Ben", "Tom") == []
    assert faults("Ada", "Tom", "Cy", "Tom") == [("out-of-turn", 5)]


def test_rows_that_were_prepared_ahead():
    ahead = [("Ben", "", "", "", 5), ("Ada", "", "", 0, 11), ("Ben",)]
    verdict = api.judge_text(sheet(turns=[*TURNS, *ahead]))
    assert (verdict.status, verdict.scores) == ("valid", SCORES)
    assert verdict.notes[0].fields == {"lines": [7]}
    (fault,) = api.judge_text(sheet(turns=[TURNS[0], ("Ben",), TURNS[2]])).faults
    assert fault.line == 3 and "pass" in fault.message


def test_the_bell_may_ring_before_the_last_player_has_drawn(judge, refusal):
    lines = ["Ada: 8G H2O", "Ben: I7 CO2", "end"]
    verdict = judge(*lines, "Ada: left H,H,H,H,H,H,H", "Ben: left O,O,O,O,O")
    assert (verdict.status, verdict.scores) == ("valid", {"Ada": 6 - 7, "Ben": 5 - 5})
    assert refusal(*lines, "Ben: left O,O,O,O,O,O,O") == ("valid",)
    assert refusal(*lines, "Ben: left O,O") == refusal(*lines, "Ada: left H,H,H,H")
    assert refusal(*lines, "Ben: left O,O") == ("invalid", ("wrong-rack", 8))


def test_a_name_on_every_row_and_an_end_in_the_formula_column():
    turns = [*TURNS[:2], ("ＡＤＡ.", *TURNS[2][1:]), ("Ben", "", "End", 0, 5)]
    verdict = api.judge_text(sheet(turns=turns))
    assert (verdict.status, verdict.scores, verdict.winners) == ("valid", SCORES, ("Ada",))


def test_a_damaged_spreadsheet_in_a_folder_is_not_passed_over(tmp_path):
    (tmp_path / "pad.csv").write_text(sheet().replace("CO2", "C\0"))
    (verdict,) = api.validate(tmp_path, jobs=1)
    assert (verdict.faults[0].code, verdict.faults[0].line) == ("not-text", 3)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("Mia H2O 3\nTom NaCl 4\nbell rang\n", 'add "players: Mia, Tom"'),
        ("Round,Mia,Tom\n1,water,salt\n", "a row for each turn"),
        ("players: Mia, Tom\nMia: H2O 6\nChem club Tuesday\n", "// if it is no turn"),
    ],
)
def test_a_scorepad_that_cannot_be_read_gets_advice_that_fits(referee, tmp_path, text, advice):
    (tmp_path / "pad.txt").write_text(text)
    assert advice in " ".join(referee("scrabble", "show", tmp_path / "pad.txt").output.split())
