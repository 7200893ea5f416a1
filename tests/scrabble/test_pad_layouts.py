"""Scorepads in each layout, with every cell accounted for."""

import zipfile
from itertools import product
from pathlib import Path

import pytest

from referee import api

HEADER = "Player,Square,Formula,Score,Total"
# Water on the centre is 6. CO2 has two double squares, and HCl one under its Cl.
ROWS = ["Ida,8G,H2O,6,6", "Omar,I7,CO2,5,5", "Ida,G8,HCl,5,11", "Omar,,pass,0,5"]
SCORES = {"Ida": 11, "Omar": 5}
ONE_BLOCK = "\n".join([HEADER, *ROWS, ""])
LAYOUTS = {
    "one block": ONE_BLOCK,
    "two blocks": f"{HEADER},,{HEADER}\n{ROWS[0]},,{ROWS[3]}\n{ROWS[1]}\n{ROWS[2]}\n",
    "two pages": f"{HEADER},{HEADER}\n{ROWS[0]},{ROWS[1]}\n{HEADER},{HEADER}\n{ROWS[2]},{ROWS[3]}\n",
    "a block each": f"{HEADER},,{HEADER}\n{ROWS[0]},,{ROWS[1]}\n{ROWS[2]},,{ROWS[3]}\n",
    "names above": ",Ida,,,Omar,,\nRound,Square,Formula,Score,Square,Formula,Score\n"
    "1,8G,H2O,6,I7,CO2,5\n2,G8,HCl,5,,pass,0\n",
    "names in the headings": "Ida's play;Ida score;Omar's play;Omar score\n"
    "8G H2O;6;I7 CO2;5\nG8 HCl;5;pass;\n",
    "names alone": "Round,Ida,Omar\n1,8G H2O 6,I7 CO2 5\n2,G8 HCl 5,pass\n",
    "totals only": "Player,Formula,Total\nIda,H2O,6\nOmar,CO2,5\nIda,HCl,11\nOmar,pass,5\n",
}
every_layout = pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)


def faults(text):
    return [(fault.code, fault.line) for fault in api.judge_text(text).faults]


@every_layout
def test_each_layout_gives_the_same_game(text):
    verdict = api.judge_text(f"{text}end\n")
    assert (verdict.status, verdict.scores, verdict.winners) == ("valid", SCORES, ("Ida",))


@every_layout
def test_play_adds_rows_in_the_layout_and_undo_takes_them_out(scrabble, text):
    Path("pad.csv").write_text(text)
    for move in ("exchange H,O", "accept XeF7", "pass", "end"):
        assert scrabble("play", "pad.csv", move).exit_code == 0
    verdict = api.judge_file("pad.csv")
    assert (verdict.status, verdict.winners, len(verdict.details["moves"])) == ("valid", ("Ida",), 6)
    assert [scrabble("undo", "pad.csv").exit_code for _ in range(4)] == [0] * 4
    assert Path("pad.csv").read_text() == text


@every_layout
@pytest.mark.parametrize("stray", ["9J NaCl", "organic", "77", "Omar 77"])
def test_a_stray_cell_never_leaves_the_verdict_as_it_was(text, stray):
    separator, before = ";" if ";" in text else ",", api.judge_text(text)
    rows = [line.split(separator) for line in ["", *text.splitlines(), ""]]
    width = max(map(len, rows)) + 1
    for row, column in product(range(len(rows)), range(width)):
        table = [cells + [""] * (width - len(cells)) for cells in rows]
        numbers_the_turn = stray == "77" and column == 0 and "Round" in text
        if not table[row][column] and not numbers_the_turn:
            table[row][column] = stray
            after = api.judge_text("\n".join(map(separator.join, table)))
            assert (after.status, after.details) != ("valid", before.details), (row, column)


def test_settings_share_a_row():
    text = f"Date:,1 June,Mode:,biology,\n{HEADER}\nIda,8G,H2O,11,11\nOmar,,pass,0,0\n"
    verdict = api.judge_text(text)
    assert (verdict.status, verdict.details["about"]) == ("valid", {"date": "1 June"})


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Winner,Ida,,,", []),
        ("Winner,Omar,,,", [("wrong-result", 7)]),
        ("Notes,a close game,,,", []),
        ("Scorer,Mr Ode,,,", []),
        ("Total,,,16,", []),
        ("Total,,,17,", [("wrong-total", 7)]),
        ("Totals,Ida,11,Omar,5", []),
        ("Totals,Ida,11,Omar,6", [("wrong-total", 7)]),
        ("Ida,,Total,,11", []),
        ("Ida total,,,,12", [("wrong-total", 7)]),
        ("Omar,,,,4", [("wrong-total", 7)]),
    ],
)
def test_rows_below_the_game(row, expected):
    assert faults(f"{ONE_BLOCK}end\n{row}\n") == expected


def test_totals_under_each_player():
    assert faults(LAYOUTS["names above"] + "Total,,,11,,,5\n") == []
    assert faults(LAYOUTS["names above"] + "Total,,,11,,,8\n") == [("wrong-total", 5)]


def test_the_numbers_beside_a_rack_are_claims():
    ending = 'end\nIda,,"left H,H,H,H,H,H,Pb",-16,{}\nOmar,,left O O O O O O O,,\n'
    assert faults(ONE_BLOCK + ending.format(-5)) == []
    assert faults(ONE_BLOCK + ending.format(-4)) == [("wrong-total", 7)]


def test_a_rack_that_commas_have_split_is_blamed_on_them():
    verdict = api.judge_text(f"{ONE_BLOCK}end\nIda,,left O,O,H,H,C,N,K\n")
    assert (verdict.status, verdict.winners, verdict.faults[0].line) == ("unreadable", (), 7)
    assert "commas" in verdict.summary


def test_a_wrong_rack_after_end_leaves_the_winner_open(judge):
    verdict = judge("Ada: 8G H2O", "Ben: pass", "end", "Ada: left H")
    assert (verdict.status, verdict.winners) == ("invalid", ())
    assert "wins" not in verdict.summary


def test_a_results_sheet_is_no_scorepad():
    text = "date,game,player,score,player,score\n1 June,scrabble,Ida,40,Omar,31\n"
    assert api.judge_text(text).details.get("moves", []) == []


def test_a_workbook_has_the_verdict_of_its_csv(tmp_path):
    def cell(text):
        kind = (
            f'office:value-type="float" office:value="{text}"'
            if text.isdigit()
            else 'office:value-type="string"'
        )
        return f"<table:table-cell {kind}><text:p>{text}</text:p></table:table-cell>"

    lines = LAYOUTS["two blocks"].splitlines()
    rows = "".join(
        f"<table:table-row>{''.join(map(cell, line.split(',')))}</table:table-row>" for line in lines
    )
    with zipfile.ZipFile(tmp_path / "pad.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml",
            f'<office:spreadsheet><table:table table:name="a">{rows}</table:table></office:spreadsheet>',
        )
    verdict = api.judge_file(tmp_path / "pad.ods")
    assert (verdict.status, verdict.scores) == ("valid", SCORES)


@pytest.mark.parametrize("closing", ["end\nTeacher,Mrs Jones", "Checked by,Mr Day", "end\nClass,9B"])
def test_a_remark_below_the_turns_seats_nobody_and_blames_no_turn(closing):
    verdict = api.judge_text(f"{ONE_BLOCK}{closing}\n")
    assert (verdict.status, verdict.faults[0].line) == ("unreadable", 6 + closing.count("\n"))


@pytest.mark.parametrize(("title", "last"), [("", "end,,,,end"), ("Game 1,,,,Game 2\n", ",,,,end")])
def test_two_games_side_by_side_are_not_added_up(title, last):
    pad = "Player,Formula,Score,,Player,Formula,Score\nIda,H2O,6,,Ida,NaCl,8\nOmar,CO2,5,,Omar,O2,14\n"
    verdict = api.judge_text(f"{title}{pad}{last}\n")
    assert verdict.status == "unreadable" and "two games" in verdict.summary


def test_a_turn_that_is_only_dashes_is_told_to_be_a_pass():
    verdict = api.judge_text(ONE_BLOCK.replace(ROWS[2], "Ida,-,-,0,6"))
    assert 'if Ida passed, write "pass"' in verdict.faults[0].message


def test_game_over_and_wide_digits_are_read():
    verdict = api.judge_text(ONE_BLOCK.replace(",11", ",１１") + "Game over\n")
    assert (verdict.status, verdict.winners) == ("valid", ("Ida",))


def test_a_broken_formula_in_a_workbook_is_no_empty_cell(tmp_path):
    def cell(text):
        if text.startswith("#"):
            return f'<c t="e"><v>{text}</v></c>'
        return f'<c t="inlineStr"><is><t>{text}</t></is></c>'

    lines = [HEADER, *ROWS[:2], ",".join(["#REF!"] * 5), "end"]
    rows = "".join(f"<row>{''.join(map(cell, line.split(',')))}</row>" for line in lines)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="w" Type="{kind}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": '<workbook><sheets><sheet name="a" r:id="a"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships><Relationship Id="a" Type="{kind}/worksheet" '
        'Target="worksheets/a.xml"/></Relationships>',
        "xl/worksheets/a.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(tmp_path / "pad.xlsx", "w") as book:
        for name, text in parts.items():
            book.writestr(name, text)
    verdict = api.judge_file(tmp_path / "pad.xlsx")
    assert (verdict.status, verdict.faults[0].line) == ("unreadable", 4) and "#REF!" in verdict.faults[
        0
    ].message


@pytest.mark.parametrize(("heading", "first", "second"), [("Game no", 1, 2), ("Date", "5 Nov", "12 Nov")])
def test_a_column_that_shows_a_second_game_is_refused(heading, first, second):
    pad = f"{heading},Player,Formula,Score\n{first},Ida,H2O,6\n,Omar,CO2,5\n{{}},Ida,NaCl,4\n"
    assert faults(pad.format(first)) == []
    assert faults(pad.format(second)) == [("bad-turn", 4)]


def test_each_players_block_may_label_its_total():
    pad = LAYOUTS["names above"] + ",Total,,11,Total,,{}\n"
    assert (faults(pad.format(5)), faults(pad.format(6))) == ([], [("wrong-total", 5)])


def test_the_row_that_ends_the_game_may_have_a_remark():
    verdict = api.judge_text("\n".join([f"{HEADER},Remarks", *ROWS, "end,,,,,the bell rang"]))
    assert (verdict.status, verdict.winners) == ("valid", ("Ida",))


@pytest.mark.parametrize("title", ["Class 7B vs 7C", "Year 9 - Biology", "Subject,Biology"])
def test_a_schools_title_and_a_bonus_of_0_change_nothing(title):
    verdict = api.judge_text("\n".join([title, f"{HEADER},Bonus", *(f"{row},0" for row in ROWS)]))
    assert (verdict.status, verdict.scores) == ("valid", SCORES)
