"""Results sheets and workbooks."""

import csv
import io
import zipfile
from html import escape
from pathlib import Path
from random import Random

import pytest

from referee import api

HEADER = "date,game,player,score,player,score,player,score\n"
ROWS = (
    "3 Oct,elementis,Ida,19,Omar,17,,\n3 Oct,scrabble,Omar,60,Ida,-4,Yusuf,61\n,molecule,Ida,80,Yusuf,80,,\n"
)
GAMES = [
    ("elementis", {"Ida": 19, "Omar": 17}, ("Ida",)),
    ("scrabble", {"Omar": 60, "Ida": -4, "Yusuf": 61}, ("Yusuf",)),
    ("molecule", {"Ida": 80, "Yusuf": 80}, ("Ida", "Yusuf")),
]


def write_workbook(path, *sheets):
    """An .ods file with a sheet for each CSV text. A cell such as 2026-10-03 is a real date."""

    def cell(text):
        kind = f'"float" office:value="{text}"' if text.lstrip("-").isdecimal() else '"string"'
        kind = f'"date" office:date-value="{text}"' if text.count("-") == 2 else kind
        return (
            f"<table:table-cell office:value-type={kind}><text:p>{escape(text)}</text:p></table:table-cell>"
        )

    tables = "".join(
        f'<table:table table:name="{number}">'
        + "".join(
            f"<table:table-row>{''.join(map(cell, row))}</table:table-row>"
            for row in csv.reader(io.StringIO(sheet))
        )
        + "</table:table>"
        for number, sheet in enumerate(sheets)
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f"<office:document-content>{tables}</office:document-content>")


@pytest.fixture
def judged(club):
    def judge(text):
        club({"results.csv": text})
        return list(api.validate("club"))

    return judge


def games(verdicts):
    assert [verdict.faults for verdict in verdicts if verdict.status != "valid"] == []
    return [(verdict.game, verdict.scores, verdict.winners) for verdict in verdicts]


def test_each_row_is_a_reported_game(judged, referee):
    verdicts = judged(HEADER + ROWS)
    assert games(verdicts) == GAMES and all(verdict.notes[0].code == "reported" for verdict in verdicts)
    assert [verdict.details["row"] for verdict in verdicts] == [2, 3, 4]
    assert [verdict.details.get("about") for verdict in verdicts] == [{"date": "3 Oct"}] * 2 + [None]
    assert "results.csv:3: Yusuf wins" in referee("validate", "club").stdout
    for whole in (api.judge_file("club/results.csv"), api.judge_text(HEADER + ROWS)):
        assert [part["scores"] for part in whole.details["pages"]] == [scores for _, scores, _ in GAMES]
        assert (whole.status, whole.scores, whole.game) == ("valid", {}, None)


@pytest.mark.parametrize(
    "text",
    [
        (HEADER + ROWS).replace(",", ";"),
        (HEADER + ROWS).replace(",", "\t"),
        "Autumn results,,,\n,,,\n" + HEADER.upper() + "Week 1,,,\n" + ROWS.replace("\n", "\n,,,\n", 1),
        "Date,Game,Player 1,Score 1,Player 2,Score 2\n" + ROWS,
        "date,game,name,points,name,points,name,points\n" + ROWS.replace("19", "19.0"),
        HEADER + ROWS.replace("\n", f"\n{HEADER}", 1),
        HEADER + ROWS.replace(",,\n", ",n/a,0\n", 1).replace(",,\n", ",-,-\n"),
        "Date played,Game,Player,Score,Opponent,Score\n" + ROWS,
        "date,game,Winner,score,Loser,score\n" + ROWS,
        "Elementis\nDate,Player,Score,Player,Score\n3 Oct,Ida,19,Omar,17\ngame: scrabble\n"
        "3 Oct,Omar,60,Ida,-4,Yusuf,61\nGame:,Molecule,,\n,Ida,80,Yusuf,80\n",
        "No,Player A,Player B,Player C,Score B,Score A,Score C,Game,Room,Winner\n"
        "1,Ida,Omar,,17,19,,Elementis,12,Ida\n2,Omar,Ida,Yusuf,-4,60,61,Molecular Scrabble,Lab,\n"
        "3,Ida,Yusuf,,80,80,,MOLECULE,,tie\n",
    ],
)
def test_as_people_keep_it(judged, text):
    assert games(judged(text)) == GAMES


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3 Oct,elementis,Ida,19,Omar,,,", '"Omar" has no score'),
        ("3 Oct,elementis,Ida,19,Omar,17,,5", '"5" has no player'),
        ("3 Oct,elementis,Ida,19,,,,", "at least two players"),
        ("3 Oct,,Ida,19,Omar,17,,", "which game"),
        ("3 Oct,chess,Ida,1,Omar,0,,", "not a known game"),
        ("3 Oct,elementis,Ida,19,ida,17,,", "two players are called"),
        ("3 Oct,elementis,Ida,19,Omar,-17,,", "below 0"),
        ("3 Oct,elementis,Ida,19,Omar,17.5,,", "17.5"),
        ('3 Oct,elementis,"Khan, Ida",19,Omar,17,,', "comma"),
        ("3 Oct,elementis,Ida,19,Omar,17,,,Yusuf", '"Yusuf" has no score'),
        ("3 Oct,elementis,Ida,19,bye,0,,", "at least two players"),
        ("Elementis: Ida beat Omar,,,,", "at least two players"),
        ("Ida beat Omar,,,,", "at least two players"),
    ],
)
def test_a_bad_row_is_refused_at_its_line_and_spoils_no_other(judged, row, cause):
    bad, *others = judged(f"{HEADER}{row}\n{ROWS}")
    assert (bad.status, bad.faults[0].line, games(others)) == ("unreadable", 2, GAMES)
    assert cause in bad.faults[0].message


@pytest.mark.parametrize("seed", range(40))
def test_a_stray_name_or_score_is_used_or_refused(judged, seed):
    rng = Random(seed)
    rows = [[*row.split(","), "", ""] for row in ["", *(HEADER + ROWS).splitlines(), ""]]
    rows[1][8] = rng.choice(["", "bonus"])
    row = rng.choice(rows[:1] + rows[2:])
    row[rng.choice([place for place, cell in enumerate(row) if not cell])] = stray = rng.choice(["Ida", "7"])
    verdicts = judged("".join(",".join(row) + "\n" for row in rows))
    used = any(verdict.details.get("about", {}).get("date") == stray for verdict in verdicts)
    assert used or any(verdict.status == "unreadable" for verdict in verdicts)


def test_a_wrong_winner_is_a_wrong_claim(judged):
    [verdict] = judged("game,player,score,player,score,winner\nelementis,Ida,19,Omar,17,Omar")
    assert (verdict.status, verdict.faults[0].code, verdict.faults[0].line) == ("invalid", "wrong-result", 2)


def test_each_sheet_of_a_workbook_has_its_verdicts(club, referee):
    Path("club").mkdir()
    pad = "player,square,formula\nIda,8G,H2O\nOmar,,pass\n"
    write_workbook("club/term.ods", HEADER + ROWS.replace("3 Oct", "2025-10-03"), pad)
    write_workbook("club/members.ods", "name,class\nIda,7\n")
    Path("club/~$term.xlsx").write_text("open in Excel")
    Path("club/torn.xlsx").write_bytes(b"PK\x03\x04 and no more")
    result = referee("validate", "club", "--json")
    places = [
        (Path(report["source"]).stem, report.get("page"), report.get("row")) for report in result.reports
    ]
    assert places == [("term", 1, 2), ("term", 1, 3), ("term", 1, 4), ("term", 2, None), ("torn", None, None)]
    assert [report["scores"] for report in result.reports[:4]] == [
        *(g[1] for g in GAMES),
        {"Ida": 6, "Omar": 0},
    ]
    assert "Skipped 1 other file" in result.stderr and result.reports[-1]["status"] == "unreadable"
    dated = referee("standings", "club/term.ods", "--since", "2025-10-03", "--until", "3 Oct 2025")
    assert dated.stdout.startswith("After 2 games since 3 October 2025 until 3 October 2025")


def test_a_copy_of_a_sheet_counts_once_but_two_like_rows_are_two_games(club, referee):
    row = "3 Oct,elementis,Ida,19,Omar,17\n"
    club({"a.csv": HEADER + row * 2, "a (1).csv": HEADER + row.replace("3 Oct", "3 October 2025") * 2})
    result = referee("standings", "club", "club/a.csv")
    assert result.stdout.startswith("After 2 games") and result.stdout.count("same date and result") == 2
    assert "have the same result, and both count" in result.stdout


def test_a_rows_own_date_comes_before_the_one_above_the_header(judged):
    dated, _, undated = judged(f"Date: 1 Sep\n{HEADER}{ROWS}")
    assert [one.details["about"]["date"] for one in (dated, undated)] == ["3 Oct", "1 Sep"]


def test_a_result_whose_scores_are_all_below_0_may_only_have_dashes():
    report = "game: scrabble\nmoves: unknown\nresult: Ida –20, Omar {}\n"
    assert [api.judge_text(report.format(score)).status for score in ("–16", "16")] == ["unsure", "valid"]


def test_a_corrected_copy_of_a_row_or_a_record_is_pointed_out(referee, club):
    record = (Path(__file__).parents[2] / "samples" / "scrabble-valid.txt").read_text()
    shorter = "\n".join([*record.splitlines()[:20], "end"])
    sheets = {"a.csv": HEADER + ROWS, "b.csv": HEADER + ROWS.replace("Omar,17", "Omar,27")}
    club({"a.txt": record, "b.txt": shorter, **sheets})
    pointed_out = [
        line for line in referee("standings", "club").stdout.splitlines() if "two versions" in line
    ]
    assert [Path(line.split()[0]).name for line in pointed_out] == ["a.csv:2", "a.txt"]


def test_a_scorepad_that_may_go_on_over_two_sheets_is_pointed_out(referee, tmp_path):
    pad = "Player,Formula,Score\nIda,H2O,6\nOmar,CO2,5\n"
    write_workbook(tmp_path / "pad.ods", pad, f"{pad}end\n")
    assert "put all the turns on one sheet" in referee("standings", tmp_path / "pad.ods").stdout


@pytest.mark.parametrize("heading", ["date: {} Oct", "Date:,{} Oct,,,", "{} Oct,,,,"])
def test_a_date_holds_for_the_rows_below_it_until_the_next(judged, heading):
    header, row = "game,player,score,player,score\n", "elementis,Ida,19,Omar,17\n"
    first, second, third = (f"{heading.format(day)}\n" for day in (1, 8, 15))
    verdicts = judged(first + header + row + second + header + row + third + row * 2)
    assert [one.details["about"]["date"] for one in verdicts] == ["1 Oct", "8 Oct", "15 Oct", "15 Oct"]


@pytest.mark.parametrize(
    ("heading", "cell", "status"),
    [
        ("Result", "Ida won", "valid"),
        ("Result", "Omar won", "invalid"),
        ("Outcome", "draw", "invalid"),
        ("Result", "cancelled", "unreadable"),
        ("Won by", "Omar", "invalid"),
        ("Also played", "Yusuf 14", "unreadable"),
    ],
)
def test_a_claim_under_another_heading_is_checked(judged, heading, cell, status):
    [verdict] = judged(f"game,player,score,player,score,{heading}\nelementis,Ida,19,Omar,17,{cell}")
    assert verdict.status == status


def test_a_fixture_not_yet_played_and_a_game_with_the_computer_do_not_count(club, referee):
    club({"a.csv": f"{HEADER},elementis,Ida,0,Omar,0\n,elementis,Ida,20,Computer,16\n"})
    shown = referee("standings", "club").stdout
    assert shown.startswith("No game") and "every score in this row is 0" in shown and "a machine" in shown


def test_two_tables_side_by_side_are_refused(judged):
    [verdict] = judged(f"{HEADER.strip()},,{HEADER}{ROWS}")
    assert "side by side" in verdict.faults[0].message


def test_the_turns_of_one_game_are_no_results_sheet():
    verdict = api.judge_text(
        "game: scrabble\nRound,Player,Score,Player,Score\n1,Ida,6,Omar,5\n2,Ida,4,Omar,11"
    )
    assert verdict.status == "unreadable"


@pytest.mark.parametrize(
    ("heading", "game", "day"),
    [
        ("Week 2 - 8 Oct", "elementis", "8 Oct"),
        ("Week 2: Molecule (8 Oct)", "molecule", "8 Oct"),
        ("Molecule results", "molecule", "1 Oct"),
        ("Week 2", "elementis", None),
        ("Scrabbel", None, None),
    ],
)
def test_a_heading_never_leaves_an_outdated_game_or_date_in_force(judged, heading, game, day):
    sheet = f"Elementis\n1 Oct\ndate,player,score,player,score\n,Ida,19,Omar,17\n{heading}\n,Ida,9,Omar,7\n"
    first, second = judged(sheet)
    assert (first.game, first.details["about"]["date"]) == ("elementis", "1 Oct")
    assert (second.game, second.details.get("about", {}).get("date")) == (game, day)
