"""Which games count, and that the advice on the others makes them count."""

import cmath
import csv
import io
import os
import re
import shlex
import shutil
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageFilter

from referee import api
from referee.app.standings.names import look_alikes
from referee.app.standings.term import standings_of
from training.molecule.simulate import simulate

SAMPLES = Path(__file__).parents[2] / "samples"
SCRABBLE = "game: scrabble\nplayers: Ada, Ben\n"
BOARD = "board:\n" + ". . . . . . . . . . . . . . .\n" * 14 + "H H O . . . . . . . . . . . .\n"
REPORTED = "game: elementis\nmoves: unknown\nresult: Ada 20, Ben 16\n"


def sheet(photo, players="Ada=red, Ben=blue", length=7, shape=0, turn=1):
    """Two chains of `length` atoms, on which red has 4 points for each of blue's 3, after the 5s."""
    rng, lines = Random(shape), []
    for pen, place, value in (("red", 20 + 60j, 4), ("blue", 20 + 200j, 3)):
        bends = [rng.uniform(-0.7, 0.7) for _ in range(9)]
        for step in range(length):
            shown = 105 + 148j + (place - 105 - 148j) * turn
            lines.append(f"{pen}: {value if step else 5} at {shown.real:.1f},{shown.imag:.1f}")
            place += cmath.rect(19.05, bends[step])
    return "\n".join(
        ["game: molecule", f"players: {players}", "order: unknown", f"photo: {photo}", *lines, ""]
    )


@pytest.fixture
def overall(referee):
    def rows(*paths):
        result = referee("standings", *(paths or ["club"]), "--json")
        rows.said = result.stderr
        return {
            row["player"]: (row["games"], row["wins"], row["points"])
            for row in result.reports
            if row["game"] is None
        }

    return rows


@pytest.mark.parametrize(
    ("record", "advice", "mend"),
    [
        (f"{SCRABBLE}Ada: 8G H2O\n", 'a last line "end"', lambda text: f"{text}end"),
        (f"{SCRABBLE}end\n", "nobody has scored", lambda text: f"{SCRABBLE}Ada: 8G H2O\nend"),
        (
            f"{SCRABBLE}Ada: 8G H2O\n" + "Ben: pass\nAda: pass\n" * 2,
            '"Ben: left H,O", or add "end"',
            lambda text: f"{text}end",
        ),
        (
            f"{SCRABBLE}Ada: 8G NaCl3\nend\n",
            '"moves: unknown" and a "result:" line',
            lambda text: f"{SCRABBLE}moves: unknown\nresult: Ada 16, Ben 0",
        ),
        (
            f"{SCRABBLE}{BOARD}",
            '"scores: Ada 50, Ben 50", and a last line "end"',
            lambda text: f"{text}scores: Ada 60, Ben 50\nend",
        ),
        (
            f"{SCRABBLE}{BOARD}Ada: pass\nBen: A14 H2\nend\n",
            "does not give the points",
            lambda text: text.replace("board:", "scores: Ada 60, Ben 9\nboard:"),
        ),
        ("game: elementis\nplayers: Ada, Ben\nF1 F1\nA2 .\n", "is a position", lambda text: f"{text}end"),
        ("F1 F1\nF1 A2\n", '"players: Ada, Ben"', lambda text: f"players: Ada, Ben\n{text}"),
        (
            sheet("a.jpg", "red, blue"),
            '"players: NAME=red, NAME=blue"',
            lambda text: text.replace("red, blue", "Ada=red, Ben=blue"),
        ),
        (
            sheet("a.jpg", "Ada=red, blue"),
            '"players: Ada=red, NAME=blue"',
            lambda text: text.replace(", blue", ", Ben=blue"),
        ),
        (
            "game: molecule\nmoves: unknown\nresult: Red 30, Light Blue 20",
            "Red and Light Blue are pens",
            lambda text: text.replace("Red", "Ada").replace("Light Blue", "Ben"),
        ),
        (f"{sheet('a.jpg')}? a coin may hide an atom", "1 question", lambda text: text.partition("?")[0]),
        (
            f"{SCRABBLE}Ada: 8G H2O\nBem: pass\nend",
            "is not a player",
            lambda text: text.replace("Bem", "Ben"),
        ),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) and "\n" not in value else "",
)
def test_a_game_counts_once_its_advice_is_followed(club, overall, record, advice, mend):
    club({"game.txt": record})
    assert overall() == {} and advice in overall.said.partition("Not counted")[2]
    club({"game.txt": mend(record)})
    assert {player: row[:2] for player, row in overall().items()} == {"Ada": (1, 1), "Ben": (1, 0)}


@pytest.mark.parametrize(
    "players", ["Violet, Olive", "Ben Brown, Ada Green", "Green, Ada", "Red=blue, Blue=red"]
)
def test_people_may_be_called_after_a_colour(club, overall, players):
    first, second = names = [seat.partition("=")[0] for seat in players.split(", ")]
    club({"game.txt": f"game: molecule\nplayers: {players}\n{first}: 5\n{second}: 5\nend"})
    assert overall() == dict.fromkeys(names, (1, 1, 5))


def test_a_sheet_that_either_player_may_have_won_is_no_shared_win(club, overall):
    """Cy's blocker uses up the 5 of Ada or that of Ben, whose 1 is then a blocker too."""
    atoms = "Ada: 5 at 80,100/Ben: 5 at 118,100/Ada: 4 at 61,100/Ben: 4 at 137,100/Ada: 1 at 80,81/"
    atoms += "Ben: 1 at 118,81/Cy: 5 at 80,62/Di: 5 at 118,62/Cy: 1 at 99,100"
    record = "game: molecule\nplayers: Ada, Ben, Cy, Di\norder: unknown\n" + atoms.replace("/", "\n")
    club({"game.txt": record})
    assert overall() == {} and "depends on what hangs from what" in overall.said
    club({"game.txt": record.replace("Cy: 1 at", "Cy: 1 on 2 at")})
    assert (overall()["Ada"], overall()["Ben"]) == ((1, 1, 10), (1, 0, 9))


def test_a_wrong_claim_cannot_win_and_says_when_the_mode_may_be_to_blame(overall):
    assert overall(SAMPLES / "elementis-faulty.txt") == {"Ada": (1, 1, 9), "Ben": (1, 0, 7)}
    assert ":22: a claim on this line is wrong" in overall.said and '"mode: aggressive"' in overall.said


def test_a_photo_counts_after_the_printed_commands(referee, club, overall):
    club({"it's.txt": "Buy milk"})
    shutil.copy(SAMPLES / "molecule.jpg", "club/it's.jpg")
    assert overall() == {}
    [command] = re.findall("run: referee (.*)", overall.said)
    pens = list(referee("molecule", "score", "club/it's.jpg", "--json").reports[0]["scores"])
    referee(
        *shlex.split(
            command.replace("Ada=red,Ben=blue", ",".join(f"P{at}={pen}" for at, pen in enumerate(pens)))
        )
    )
    with Path("club/it's-2.txt").open("a") as record:
        record.write("? a coin may hide an atom\n")
    assert overall() == {}
    [command] = re.findall("run: referee (.*)", overall.said)
    atoms = api.judge_file("club/it's-2.txt").details["atoms"]
    referee(*shlex.split(command), "--accept", *(f"--set={a['id']}=ok" for a in atoms if a["doubt"]))
    assert [row[0] for row in overall().values()] == [1] * len(pens) and ".jpg" not in overall.said


@pytest.mark.parametrize(
    ("photo", "named", "elsewhere"),
    [
        ("a.jpg", "a.jpg", None),
        ("photos/A.JPG", "photos\\a.jpg", None),
        ("moved/a.jpg", "a.jpg", None),
        ("a.jpg", "../a.jpg", "the same photo"),
    ],
)
def test_a_photo_is_known_by_its_record(club, overall, photo, named, elsewhere):
    club(
        {photo: "the same photo", "game.txt": sheet(named), **({"../a.jpg": elsewhere} if elsewhere else {})}
    )
    assert overall() == {"Ada": (1, 1, 29), "Ben": (1, 0, 23)} and "Not counted" not in overall.said


def test_another_photo_of_the_same_name_is_not_taken_for_saved(club, overall):
    club({"1/a.jpg": "one", "1/a.txt": sheet("a.jpg"), "2/a.jpg": "two", "3/a.txt": sheet("a.jpg", shape=1)})
    assert overall()["Ada"] == (2, 2, 58)
    assert re.findall(r"(\d).a\.jpg: a photo", overall.said) == ["2"]


def test_each_page_of_a_scan_needs_its_own_record(club, overall):
    club({"1.txt": sheet("scan.pdf, page 1"), "3.txt": sheet("scan.pdf, page 3", shape=1)})
    blank = Image.new("L", (50, 70), 255)
    blank.save("club/scan.pdf", save_all=True, append_images=[blank, blank])
    assert overall()["Ada"] == (2, 2, 58) and re.findall(r"--page (\d)", overall.said) == ["2"]


def test_of_one_photos_records_the_latest_that_can_count_does(club, overall):
    corrected = sheet("a.jpg").rpartition("blue: 3")[0]
    club({"1.txt": sheet("a.jpg"), "2.txt": corrected, "3.txt": sheet("a.jpg", "red, blue")})
    for second, name in enumerate("123"):
        os.utime(f"club/{name}.txt", (second, second))
    assert overall() == {"Ada": (1, 1, 29), "Ben": (1, 0, 20)}
    assert overall.said.count("2.txt was saved from the same photo") == 2


def test_a_photos_name_that_is_used_every_week_loses_no_game(club, overall):
    club({f"{week}.txt": sheet("photo.jpg", shape=week) for week in range(8)})
    assert overall()["Ada"] == (8, 8, 8 * 29)


def test_a_sheet_that_was_saved_in_mid_game_gives_way_to_the_finished_one(club, overall):
    club({"final.txt": sheet("b.jpg", length=8), "dispute.txt": sheet("a.jpg", length=5, turn=-1)})
    assert overall()["Ada"] == (1, 1, 33) and "final.txt is the same sheet" in overall.said
    club({"final.txt": f"{sheet('b.jpg', length=8)}? a coin may hide an atom"})
    assert overall() == {}


@pytest.mark.parametrize("game", ["scrabble", "elementis"])
def test_a_copy_counts_once_unless_it_says_that_it_is_another_round(club, overall, game):
    record = (SAMPLES / f"{game}-valid.txt").read_text("utf-8")
    club({"a.txt": f"round: 1\n{record}"})
    once = overall()
    Path("club/a (copy).txt").write_text(f"// sent by mail\n{record}", "utf-16")
    assert overall() == once and "has the same turns" in overall.said
    club({"a (copy).txt": f"round: 2\n{record}"})
    assert overall() == {player: tuple(2 * number for number in row) for player, row in once.items()}


def test_two_reports_of_one_result_both_count_and_are_pointed_out(club, overall):
    club({"a.txt": REPORTED, "b.txt": REPORTED.replace("Ada", "ADA")})
    assert overall()["Ada"] == (2, 2, 40) and "have the same result" in overall.said


@pytest.mark.parametrize(
    "pair",
    [
        *["Ben/Benn", "Zoe/Zoë", "Ben/Benjamin", "Ben/Ben K", "Ada/Aad", "Hanah/Hannah", "Jo/Jo Li"],
        *["Katie/Kathie", "Li Lei/Lei Li", "Anne-Marie/Anne Marie", "Carla/Karla"],
    ],
)
def test_names_that_may_be_one_person(pair):
    names = sorted(pair.split("/"))
    assert look_alikes([*names, "Omar"], []) == [tuple(names)]
    assert look_alikes(names, [[name.upper() for name in names]]) == []  # they have played each other


def test_other_names_are_left_alone():
    names = "Ben K/Ben L/Tim/Tom/Mary/Gary/Team 1/Team 2/Team 12/Ada/Dan/李雷/李明/?/!"
    assert look_alikes(names.split("/"), []) == []


def test_look_alikes_stay_apart_in_the_table(club, overall):
    club({"a.txt": REPORTED, "b.txt": REPORTED.replace("Ben", "Benn")})
    assert set(overall()) == {"Ada", "Ben", "Benn"} and '"Ben" and "Benn" may be one person' in overall.said


def test_a_mistyped_folder_is_no_success(referee, club):
    club({"a.txt": REPORTED})
    result = referee("standings", "club", "clbu")
    assert result.exit_code == 2 and "clbu: there is no such file" in result.stdout


def test_validate_counts_a_photo_and_its_record_once(referee, club, saved_photo):
    Path("club").mkdir()
    scores = saved_photo("club/a.jpg", "club/a.txt", ["Ada", "Zoë", *"CDEFGH"])
    result = referee("validate", "club", "--output", "all.csv")
    table = [
        line.split() for line in result.stdout.partition("Points\n")[2].partition("\n\n")[0].splitlines()
    ]
    assert {name: (games, int(points)) for name, games, _, points in table} == {
        name: ("1", points) for name, points in scores.items()
    }
    photo, record = csv.DictReader(io.StringIO(Path("all.csv").read_text("utf-8-sig")))
    assert (photo["saved_as"], photo["score_1"], record["player_2"]) == (record["source"], "", "Zoë")


@pytest.mark.parametrize("command", ["validate", "standings"])
def test_the_saved_rows_are_utf8_with_a_mark_and_replace_nothing_unasked(referee, club, command):
    club({"a.txt": REPORTED.replace("Ben", "李雷"), "pad.csv": "player,square,formula\nA,8G,H2O\nB,,pass"})
    assert referee(command, "club", "--csv", "--output", "club/all.csv").exit_code == 0
    saved = Path("club/all.csv").read_bytes()
    assert saved.startswith(b'\xef\xbb\xbf"') and saved.endswith(b"\r\n") and '"李雷",'.encode() in saved
    assert referee(command, "club", "--output", "club/all.csv").exit_code == 2
    assert referee(command, "club", "--output", "club/all.csv", "--force").exit_code == 0
    assert Path("club/all.csv").read_bytes() == saved  # and it was not taken for a record
    for name in ("club/pad.csv", "club/a.txt", "all.xlsx", "nowhere/all.csv"):
        result = referee(command, "club", "--output", name, "--force")
        assert (result.exit_code, result.stdout) == (2, "")
    assert api.judge_file("club/pad.csv").status == api.judge_file("club/a.txt").status == "valid"


def test_one_photo_saved_with_the_names_swapped_is_one_game_and_a_clash(club, overall):
    club({"a.jpg": "photo", "b.jpg": "photo", "a.txt": sheet("a.jpg")})
    club({"b.txt": sheet("b.jpg", "Ben=red, Ada=blue")})
    os.utime("club/a.txt", (1, 1))
    assert overall() == {"Ben": (1, 1, 29), "Ada": (1, 0, 23)}
    assert "here Ben wins with 29 points, and there Ada wins" in overall.said
    # It is the same when the sheet was photographed again.
    club({"b.jpg": "another photo", "b.txt": sheet("b.jpg", "Ben=red, Ada=blue", turn=-1)})
    assert overall()["Ben"] == (1, 1, 29) and "it clashes with" in overall.said


def test_one_photo_saved_on_two_days_is_pointed_out(club, overall):
    club({f"{day}.txt": f"date: {day} May\n{sheet('a.jpg')}" for day in (5, 6)})
    assert overall()["Ada"][0] == 2 and "have the same result" in overall.said


def test_a_date_that_is_spelt_another_way_makes_no_second_game(club, overall):
    record = (SAMPLES / "elementis-valid.txt").read_text("utf-8")
    club({"a.txt": f"date: 5 May\n{record}", "b.txt": f"date: 2025-05-05\n{record}"})
    assert overall()["Ada"][0] == 1


def test_a_game_with_a_machine_is_listed_and_not_counted(club, overall):
    club({"a.txt": REPORTED.replace("Ada", "Machine (hard)")})
    assert overall() == {} and "a.txt: a machine played" in overall.said


def test_a_score_that_no_board_holds_counts_and_is_pointed_out(club, overall):
    club({"a.csv": "game,player,score,player,score\nelementis,Ada,190,Ben,17"})
    assert overall()["Ada"] == (1, 1, 190) and "207 pieces" in overall.said.partition("To check")[2]


def test_a_file_that_is_kept_online_is_listed(referee, club, overall):
    club({"a.txt": REPORTED, ".a.txt.icloud": "", "may/.b.jpg.icloud": "", "results.gsheet": "{}"})
    assert overall()["Ada"] == (1, 1, 20)
    assert re.findall(r"(\w+\.\w+): the file is not downloaded", overall.said) == ["b.jpg", "results.gsheet"]
    assert referee("validate", "club").exit_code == 2


def test_players_who_are_level_stand_in_the_order_of_the_alphabet(club, overall):
    names = ["Zack", "Ørjan", "bea", "Åsa", "Team 10", "Team 9"]
    club({"a.txt": f"game: molecule\nmoves: unknown\nresult: {', '.join(f'{name}: 5' for name in names)}"})
    assert list(overall()) == ["Åsa", "bea", "Ørjan", "Team 9", "Team 10", "Zack"]


def test_the_standings_and_the_names_come_from_verdicts_in_hand():
    records = [
        REPORTED,
        REPORTED.replace("Ben", "Machine (easy)"),
        "game: elementis\nplayers: ada, Émile\nboard: small\na1 fire",
        "F1 F1\nF1 A2",
    ]
    term = standings_of(api.judge_text(text).of(f"{number}.txt") for number, text in enumerate(records))
    assert [(row.player, row.wins) for row in term.tables[None]] == [("Ada", 1), ("Ben", 0)]
    assert [result.obstacles[0].code for result in term.left_out] == ["machine", "unfinished", "unnamed"]
    assert term.names == ["Ada", "Ben", "Émile"]


def test_a_settled_sheet_ends_its_photos_questions(referee, club):
    Path("club").mkdir()
    jpeg, _ = simulate(1, "scan", most=12, side=1000)
    Image.open(io.BytesIO(jpeg)).filter(ImageFilter.GaussianBlur(3)).save("club/a.png")
    assert referee("validate", "club").exit_code == 3
    club({"a.txt": sheet("a.png")})
    result = referee("validate", "club", "--json", "--annotate", "look")
    photo, record = result.reports
    assert (result.exit_code, photo["questions"], photo["saved_as"]) == (0, [], record["source"])
    assert photo["scores"] == record["scores"] and not list(Path("look").iterdir())


KEPT = {
    "game.txt": REPORTED,
    "game.html": REPORTED,
    "house.yaml": "full_reaction: 20",
    "ours.rules": "# agreed in May\nfull_reaction: 20",
    "compounds.txt": "XeF2",
    "pad.csv": "player,square,formula\nA,8G,H2O\nB,,pass",
    "board.csv": "F1,F1\nA2,.",
    "results.csv": "game,player,score,player,score\nelementis,Ada,19,Ben,17",
}


@pytest.mark.parametrize(
    "command",
    [
        *["kit molecule --page", "standings club --page", "scrabble card --page", "elementis boards --page"],
        *["validate club -o", "standings club -o", "molecule score club/game.txt --annotate"],
    ],
)
def test_force_replaces_no_game_and_no_house_rules(referee, club, command):
    club(KEPT)
    for name, text in KEPT.items():
        names = [Path("club", name)]
        if os.name == "posix":
            names.append(
                Path(name + (".png" if "annotate" in command else ".csv" if "-o" in command else ".htm"))
            )
            names[1].symlink_to(names[0])
        for path in names:
            assert referee(*command.split(), path, "--force").exit_code == 2
            assert names[0].read_text("utf-8") == text


@pytest.mark.parametrize("counts", [True, False])
def test_an_open_question_keeps_a_game_out_only_if_it_could_change_the_winner(club, overall, counts):
    """Red leads by 6. Its last 4 may be a 3, or else a coin may hide any number of atoms."""
    last = re.findall("red: 4.*", sheet("a.jpg"))[-1]
    doubted = sheet("a.jpg").replace(last, f"{last} ? may be a 3")
    club({"a.txt": doubted if counts else f"{doubted}? a coin may hide an atom"})
    assert overall() == ({"Ada": (1, 1, 29), "Ben": (1, 0, 23)} if counts else {})
    assert ("cannot change the winner" in overall.said) == counts


def test_a_corrected_copy_takes_the_first_ones_place_in_both_commands(referee, club):
    club({name: (SAMPLES / f"elementis-{name}").read_text("utf-8") for name in ("faulty.txt", "valid.txt")})
    for command in ("validate", "standings"):
        printed = referee(command, "club").stdout
        assert re.search(r"Ada +1 +1 +9\n", printed) and "1 corrected" not in printed


def test_a_name_on_a_saved_sheet_is_corrected_in_one_place(club, overall, saved_photo):
    Path("club").mkdir()
    scores = saved_photo("club/a.jpg", "club/a.txt", ["Hanna", *"BCDEFGH"])
    club({"a.txt": Path("club/a.txt").read_text("utf-8").replace("Hanna", "Hana", 1)})
    assert overall()["Hana"][2] == scores["Hanna"]


def test_a_record_of_an_old_edition_counts_with_its_old_scores_and_is_marked(referee, club):
    """Edition 1 had no structural formulas, so the challenge stood."""
    club({"a.txt": f"{SCRABBLE}mode: challenge\nAda: 8G HOCH3\nBen: challenge\nBen: 8G H2O\nend"})
    result = referee("standings", "club", "--json")
    assert [(row["player"], row["points"], row["unsure"]) for row in result.reports[:2]] == [
        ("Ben", 6, 1),
        ("Ada", 0, 1),
    ]
    assert '"edition: 1"' in result.stderr


def test_a_game_that_a_machine_finished_for_a_person_does_not_count(referee, club):
    club({"game.txt": "game: elementis\nplayers: Ida, Omar\nboard: 3x1\na1 fire\n"})
    referee("elementis", "play", "club/game.txt", "--players", "Ida,easy", input="quit\n")
    [report] = referee("elementis", "step", "club/game.txt", "--json").reports
    assert (report["played"], report["machines"]) == (2, ["Omar"])
    Path("club/game.txt").write_text(Path("club/game.txt").read_text() + "end\n")
    assert "a machine played" in referee("standings", "club").stdout
