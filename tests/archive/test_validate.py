import csv
import io
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import pytest
from PIL import Image, ImageFilter

from referee import api
from referee.app.archive import batch
from referee.app.archive.batch import Judged
from referee.core.verdict import Status, Verdict
from training.molecule.simulate import simulate

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "samples"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


def game(first, second, rows="F1 F1\nF1 A2", extra=""):
    """By default a finished game of Elementis that the first player wins 3 to 1."""
    return f"game: elementis\nplayers: {first}, {second}\nboard:\n{rows}\n{extra}"


@pytest.fixture
def club(tmp_path, monkeypatch):
    """Fills the folder `club` with records."""
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()

    def fill(*records):
        for number, record in enumerate(records, 1):
            Path(f"club/{number}.txt").write_text(record, "utf-8")

    return fill


def start(*arguments, **settings):
    command = [sys.executable, "-m", "referee", "validate", *arguments]
    return subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(ROOT), "TERM": "xterm"}, **settings)


def test_the_table_counts_the_games_that_the_standings_do(referee, club):
    club(
        game("Ada", "Ben"),
        game("BEN", "李雷", "F1 F1\nA2 A2"),
        game("ben", "Ada", "F1 F1\nA2 ."),
        game("Ada", "Ben", extra="result: Ada 4"),
    )
    result = referee("validate", "club")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[-8:] == [
        "4 files: 3 valid, 1 invalid.",
        "",
        "Elementis  Games   Wins   Points",
        "Ada            2      2        6  1 corrected, 1 reported",
        "Ben            3      1        4  1 corrected, 2 reported",
        "李雷           1      1        2  1 reported",
        "",
        'Not counted: 1. "referee standings" says why, and how to mend each.',
    ]


def test_bad_files_stop_nothing_and_each_has_its_object(referee, club):
    club("", "Buy milk", "game: chess", "game: scrabble\n???", game("Ada", "Ben"))
    Path("club/0.txt").write_bytes(bytes(range(256)))
    result = referee("validate", "absent.txt", "club", "--json")
    codes = [[fault["code"] for fault in report["faults"]] for report in result.reports]
    assert codes[:5] == [["missing-file"], ["not-text"], ["empty-file"], ["unknown-game"], ["unknown-game"]]
    assert [report["status"] for report in result.reports] == ["unreadable"] * 6 + ["valid"]
    assert [Path(report["source"]).stem for report in result.reports] == ["absent", *"012345"]
    assert (result.reports[5]["game"], result.reports[5]["moves"]) == ("scrabble", [])
    assert result.exit_code == 2


def test_a_bug_spoils_only_its_own_file(club, monkeypatch):
    club(game("Ada", "Ben"), game("Ada", "Ben"))
    judge = batch.judge_text
    monkeypatch.setattr(batch, "judge_text", lambda *given: 1 / 0 if "1" in given[-1] else judge(*given))
    monkeypatch.delenv("REFEREE_DEBUG")
    broken, sound = api.validate("club")
    assert (broken.status, broken.faults[0].code) == ("unreadable", "internal-error")
    assert sound.status == "valid"


def test_a_fault_in_the_house_rules_names_both_files(referee, club):
    club("game: scrabble\nplayers: Ada, Ben\nrules: house.yaml")
    Path("club/house.yaml").write_text("any_order: true\n\nful_reaction: 3")
    [report] = referee("validate", "club", "--json").reports
    assert Path(report["source"]) == Path("club/1.txt")
    assert "house.yaml:3: " in report["faults"][0]["message"]


@pytest.mark.parametrize("form", [(), ("--json",), ("--csv",)])
def test_one_core_and_two_print_the_same(referee, club, form):
    records = [sample.read_text("utf-8") for sample in sorted(SAMPLES.glob("*.txt"))]
    club(*islice(cycle([*records, ""]), 100))
    shutil.copytree(SAMPLES, "club", dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.jpg", "*.png"))
    one, two = (referee("validate", "club", "--jobs", jobs, *form) for jobs in (1, 2))
    assert (one.stdout, one.stderr, one.exit_code) == (two.stdout, two.stderr, two.exit_code)
    assert all(f"{number}.txt" in one.stdout for number in range(1, 101))


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *[(name, f"'{name}") for name in ("=1+1", "+A1", "-2+3", "@SUM(A1)", "007", "1/2", "true")],
        *[(name, name) for name in ('Zoë "Z"', "2", "3rd Form")],
        ("A\x1b[31m", "A\\x1b[31m"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(referee, club, name, cell):
    club(game(name, "Ben"))
    [row] = csv.DictReader(io.StringIO(referee("validate", "club", "--csv").stdout))
    assert (row["player_1"], row["score_1"], row["winners"], row["player_3"]) == (cell, "3", cell, "")
    assert not row["summary"].startswith(tuple("=+-@"))


def test_every_row_fits_the_header_however_many_play(referee, club):
    club("game: molecule\nplayers: a, b, c, d, e, f, g\n" + "".join(f"{name}: 5\n" for name in "abcdefg"), "")
    header, *rows = csv.reader(io.StringIO(referee("validate", "club", "--csv").stdout))
    assert [len(row) for row in rows] == [len(header)] * 2
    assert rows[0][header.index("scores")].endswith("f 5, g 5")


def test_a_csv_file_is_marked_as_utf8_for_excel(club):
    club(game("Zoë", "Ben"))
    with Path("results.csv").open("wb") as results:
        assert start("club", "--csv", stdout=results).wait() == 0
    text = Path("results.csv").read_text("utf-8")
    assert text.startswith('\ufeff"source"') and '"Zoë",3' in text


def test_markup_and_escape_codes_in_names_print_as_plain_text(referee, club):
    club(game("[red]Ada[/]", "\x1b[2JBen"))
    printed = referee("validate", "club").output
    assert "\n[red]Ada[/] " in printed and "\n\\x1b[2JBen " in printed and "\x1b" not in printed


def test_damaged_photos_stop_nothing(referee, club):
    club(game("Ada", "Ben"))
    Path("club/0.jpg").write_bytes(b"\xff\xd8\xff\xe0\0\x10JFIF\0")
    Path("club/0.png").write_text("not a picture")
    result = referee("validate", "club", "--json", "--annotate", "look", "--jobs", 1)
    assert [report["status"] for report in result.reports] == ["unreadable", "unreadable", "valid"]
    assert (result.reports[0]["game"], result.reports[0]["atoms"]) == ("molecule", [])
    assert "internal-error" not in result.stdout and "worker-lost" not in result.stdout


def test_a_blurred_photo_is_set_aside_with_a_picture(referee, club):
    club(game("Ada", "Ben"))
    jpeg, _ = simulate(1, "scan", most=12, side=1000)
    Image.open(io.BytesIO(jpeg)).filter(ImageFilter.GaussianBlur(3)).save("club/sheet.png")
    one, two = (referee("validate", "club", "--json", "--annotate", "look", "--jobs", n) for n in (1, 2))
    assert [report["status"] for report in one.reports] == ["valid", "unsure"]
    assert (one.stdout, one.exit_code) == (two.stdout, 3)
    assert {path.name: Image.open(path).format for path in Path("look").iterdir()} == {
        "sheet.annotated.jpg": "JPEG"
    }


@pytest.fixture
def doubtful(club, monkeypatch):
    """Two photos of one name that need a look, in place of any reading."""

    def judge_all(found, jobs, annotate):
        for source in ("may/a.jpg", "june/a.png"):
            yield [
                Judged(Verdict(Status.UNSURE, "Look.", source=source), source.encode(), ("Add Tesseract.",))
            ]

    monkeypatch.setattr("referee.cli.validate.judge_all", judge_all)


def test_pictures_overwrite_nothing_and_do_not_pile_up(referee, doubtful):
    Path("club/a.annotated.jpg").write_text("mine")
    for _ in range(2):
        result = referee("validate", "club", "--annotate", "club", "--json")
    assert {path.name: path.read_text() for path in Path("club").iterdir()} == {
        "a.annotated.jpg": "mine",
        "a-2.annotated.jpg": "may/a.jpg",
        "a-3.annotated.jpg": "june/a.png",
    }
    assert Path(result.reports[1]["annotated"]) == Path("club/a-3.annotated.jpg")
    assert (result.exit_code, result.stderr.count("Add Tesseract.")) == (3, 1)


def test_a_picture_that_cannot_be_saved_loses_no_verdict(referee, doubtful, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    result = referee("validate", "club", "--annotate", "look", "--json")
    assert [report["status"] for report in result.reports] == ["unsure", "unsure"]
    assert (result.exit_code, result.stderr.count("no space left on device")) == (2, 2)


def test_the_python_interface_gives_the_same_verdicts(referee, club):
    club(game("Ada", "Ben"), game("Ada", "Ben", extra="result: Ada 4"), "")
    reports = referee("validate", "club", "--json").reports
    assert [verdict.to_json() for verdict in api.validate(Path("club"))] == reports
    assert [api.judge_file(report["source"]).to_json() for report in reports] == reports


@pytest.mark.parametrize("settings", [{}, {"rules": "absent.yaml"}, {"reference": "card"}])
def test_the_python_interface_checks_a_formula_as_the_command_does(referee, settings):
    options = [word for key, value in settings.items() for word in (f"--{key}", value)]
    [report] = referee("scrabble", "check", "NaCl", "--mode", "ion", "--json", *options).reports
    assert api.check_formula("NaCl", modes=["ion"], **settings).to_json() == report


@posix
def test_a_terminal_shows_progress_and_is_left_clean(club):
    club(*[game("Ada", "Ben")] * 4)
    screen, terminal = os.openpty()
    process = start("club", stdout=subprocess.DEVNULL, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert process.wait() == 0
    assert b"[##########..........] 2 of 4" in shown and shown.endswith(b"\r\x1b[K")


@posix
@pytest.mark.parametrize(("how", "status"), [("ctrl-c", 130), ("kill", -signal.SIGTERM)])
def test_stopping_it_leaves_no_traceback_and_no_worker(club, how, status):
    club(*[game("Ada", "Ben")] * 50)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = start(*["club"] * 500, "--jobs", "2", start_new_session=True, **pipes)
    assert process.stdout.readline().startswith(b"valid")
    if how == "ctrl-c":
        os.killpg(process.pid, signal.SIGINT)
    else:
        process.terminate()
    # The workers hold these pipes too, so they end only when every worker has.
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (status, b"")


@posix
def test_ctrl_c_while_a_worker_loads_prints_nothing(tmp_path):
    """The worker presses Ctrl-C itself, as it loads the script and before any code of ours runs in it."""
    (tmp_path / "script.py").write_text(
        "import os, signal, threading\n"
        "if __name__ == '__main__':\n"
        "    from referee.__main__ import main\n"
        "    threading.Thread(target=threading.Event().wait, daemon=True).start()  # rules out forking\n"
        "    main()\n"
        "else:\n"
        "    os.killpg(0, signal.SIGINT)\n"
    )
    result = subprocess.run(
        [sys.executable, tmp_path / "script.py", "validate", SAMPLES / "position.txt"],
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        capture_output=True,
        start_new_session=True,
    )
    assert (result.returncode, result.stderr) == (130, b"")


@posix
def test_a_record_that_stalls_costs_only_itself(referee, club, monkeypatch):
    club(game("Ada", "Ben"))
    os.mkfifo("stalled.txt")
    writer = os.open("stalled.txt", os.O_RDWR)  # keeps the reader waiting
    monkeypatch.setattr(batch, "_RECORDS_A_TASK", 1)
    limits = iter([1, 600])
    monkeypatch.setattr(batch, "_seconds", lambda photo: next(limits, 1))
    stalled, sound = referee("validate", "stalled.txt", "club", "--json", "--jobs", 1).reports
    os.close(writer)
    assert (stalled["faults"][0]["code"], sound["status"]) == ("worker-lost", "valid")


@posix
def test_a_shells_pipe_is_read(referee):
    reader, writer = os.pipe()
    os.write(writer, game("Ada", "Ben").encode())
    os.close(writer)
    assert referee("validate", f"/dev/fd/{reader}", "--json").reports[0]["winners"] == ["Ada"]
    os.close(reader)


def test_an_assumed_encoding_is_named(referee, club):
    Path("club/old.txt").write_bytes(game("Zoë", "José").encode("cp1252"))
    Path("club/new.txt").write_bytes(game("Zoë", "José").encode())
    new, old = referee("validate", "club", "--json").reports
    assert old["scores"] == new["scores"] == {"Zoë": 3, "José": 1}
    assert "Windows-1252" in old["notes"][0] and not new["notes"]
