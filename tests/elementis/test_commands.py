import subprocess
import sys
from pathlib import Path

import pytest

from referee.elementis.rules.boards import BOARDS

ROOT = Path(__file__).parents[2]
POSITION = ROOT / "samples" / "position.txt"
VALID = ROOT / "samples" / "elementis-valid.txt"
FAULTY = ROOT / "samples" / "elementis-faulty.txt"


@pytest.fixture
def elementis(referee, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=()):
        return referee("elementis", *arguments, input="".join(f"{line}\n" for line in typed))

    return run


def moves_in(path):
    return [line.split(": ")[1] for line in Path(path).read_text().splitlines()[4:] if "result" not in line]


def test_step_shows_each_wave_in_words_and_on_the_board(elementis):
    result = elementis("step", "-", "a1", "fire", typed=[". A2 A3", "turn: 1"])
    assert result.exit_code == 0
    assert result.stdout.splitlines()[-8:] == [
        "Move 1: Player 1 plays a1 fire and captures 2 pieces.",
        "Wave 1: fire burns Player 2's air on b1.",
        "    a   b   c",
        " 1 [F1](F1) A3",
        "Wave 2: the fire spreads to Player 3's air on c1.",
        "    a   b   c",
        " 1 [F1] F1 (F1)",
        "Score: Player 1 has 3, Player 2 has 0, Player 3 has 0; game over; normal mode.",
    ]
    assert "aggressive" not in result.stdout


@pytest.mark.parametrize(
    ("grid", "mode", "words"),
    [
        ("W2 . A2", "normal", "In aggressive mode it would first have captured c1: Player 1 has 1,"),
        ("W2 . A2", "aggressive", "In normal mode it would have captured nothing"),
        ("W2 . A2", "aggressive", "Then it is attacked by Player 2's water on a1."),
        ("W3 . W2", "normal", "becomes Player 3's water: a tie goes to the first attacker"),
        ("W3 . W2\n# W2 #", "normal", "becomes Player 2's water: the player with the most attackers"),
    ],
)
def test_step_says_why(elementis, grid, mode, words):
    assert words in elementis("step", "-", "b1 fire", "--mode", mode, typed=[grid, "turn: 1"]).stdout


def test_step_as_json(elementis):
    (report,) = elementis("step", "-", "b1 fire", "--json", typed=["W2 . A2"]).reports
    assert (report["board"], report["scores"]) == ([["W2", "W2", "A2"]], {"1": 0, "2": 3})
    assert (report["winners"], report["finished"], report["source"]) == (["2"], True, "-")
    assert report["other_mode"] == {"board": [["W2", "W2", "F1"]], "scores": {"1": 1, "2": 2}}
    (move,) = report["moves"]
    assert (move["attackers"], move["lost_to"], move["waves"], move["mode_matters"]) == (
        ["a1"],
        "2",
        [],
        True,
    )


@pytest.mark.parametrize("command", ["step", "hint"])
@pytest.mark.parametrize("content", [None, b"", b"\x89PNG\0\0\xff", b"Dear all,\nsee you at six.", b". .\n."])
def test_unreadable_input_gets_one_line_or_one_object(elementis, command, content):
    if content is not None:
        Path("x.txt").write_bytes(content)
    result = elementis(command, "x.txt")
    assert (result.exit_code, result.output.count("\n"), result.output[:6]) == (2, 1, "x.txt:")
    (report,) = elementis(command, "x.txt", "--json").reports
    assert (report["status"], report["board"], report["game"]) == ("unreadable", [], "elementis")


@pytest.mark.parametrize(
    "arguments",
    [
        ("step", POSITION),
        ("step", POSITION, "b1 fire", "--mode", "aggressive"),
        ("step", VALID),
        ("step", FAULTY, "--brief"),
        ("hint", POSITION),
    ],
)
def test_our_whole_output_can_be_pasted_back(elementis, arguments):
    (first,) = elementis(*arguments, "--json").reports
    (again,) = elementis("step", "-", "--json", typed=[elementis(*arguments).stdout]).reports
    assert all(again[key] == first[key] for key in ("board", "scores", "turn", "mode"))


def test_moves_may_follow_pasted_output(elementis):
    pasted = elementis("step", POSITION, "b1 fire").stdout
    (report,) = elementis("step", "-", "--json", typed=[pasted, "Ben: a2 air"]).reports
    assert report["board"] == elementis("step", POSITION, "b1 fire", "a2 air", "--json").reports[0]["board"]


def test_the_samples(referee):
    valid, faulty = referee("validate", VALID, FAULTY, "--json").reports
    assert (valid["status"], valid["finished"]) == ("valid", True)
    assert [fault["code"] for fault in faulty["faults"]] == ["wrong-result"] * 2


def test_walking_forward_back_and_aside(elementis):
    Path("x.txt").write_text(". . .\na1 fire\nb1 water\n")
    typed = [
        "back",
        "",
        "",
        "",
        "back",
        "a1 air",
        "c1 air",
        "b1 fire",
        "",
        "back",
        "record",
        "0",
        "end",
        "quit",
    ]
    result = elementis("step", "x.txt", "--walk", typed=typed)
    boards = [" ".join(line.split()[1:]) for line in result.stdout.splitlines() if line.startswith(" 1 ")]
    first, second, aside = "[F1] . .", "(W2)[W2] .", "F1 . [A2]"
    assert boards == [". . .", first, second, first, aside, "F1 [F1](F1)", aside, first, ". . .", second]
    for words in ("This is the start", "ends after 2 legal moves", "a1 is occupied", "left the record"):
        assert words in result.stdout
    assert Path("x.txt").read_text() == ". . .\na1 fire\nb1 water\n"


def test_hint_gives_the_best_moves_and_their_outcome(elementis):
    (report,) = elementis("hint", "-", "--top", 4, "--json", typed=["turn: 1", "A2 A2 ."]).reports
    leads = {hint["move"]: hint["final_lead"] for hint in report["hints"]}
    assert leads == {"c1 fire": 3, "c1 air": -1, "c1 water": -1, "c1 earth": -3}
    assert report["summary"] == "Player 1's best move is c1 fire."


def test_hint_claims_no_ending_that_it_has_not_seen(elementis):
    (report,) = elementis("hint", "-", "--time", 0.01, "--json", typed=["board: square"]).reports
    assert [hint["final_lead"] for hint in report["hints"]] == [None] * 3


def test_hint_has_no_move_after_the_end_or_a_foul(elementis):
    assert elementis("hint", VALID, "--json").reports[0]["hints"] == []
    result = elementis("hint", POSITION, "a1 fire", "--json")
    assert (result.exit_code, result.reports[0]["hints"]) == (1, [])


def test_a_whole_game_through_the_real_prompt(referee, tmp_path):
    record = tmp_path / "game.txt"
    # Each cell is offered in turn; those that the machine has taken are refused, and the prompt asks again.
    typed = "".join(f"{column}{row} fire\n" for row in "1234" for column in "abcd")
    arguments = ["--players", "Ada,hard", "--board", "small", "--seed", "1", "--time", "0.02"]
    result = subprocess.run(
        [sys.executable, "-m", "referee", "elementis", "play", record, *arguments],
        input=typed, capture_output=True, text=True, cwd=ROOT, timeout=120,
    )  # fmt: skip
    (report,) = referee("validate", record, "--json").reports
    assert (result.returncode, result.stderr) == (0, "")
    assert (report["status"], report["finished"], sum(report["scores"].values())) == ("valid", True, 16)
    assert result.stdout.count("Ada> ") >= 8
    assert result.stdout.splitlines()[-1] == report["summary"]
    assert record.read_text().splitlines()[-1].startswith("result: Ada ")


def test_undo_and_resume_keep_the_users_own_lines(elementis):
    start = "// Tuesday\nplayers: Ada, Ben\nboard: 3x1\na1 fire // bold"
    Path("x.txt").write_text(start)
    elementis("play", "x.txt", typed=["b1 air", "undo", "nonsense", "a1 air", "hint", "c1 air", "quit"])
    assert Path("x.txt").read_text() == f"{start}\nBen: c1 air\n"
    elementis("play", "x.txt", typed=["b1 fire"])
    assert Path("x.txt").read_text() == f"{start}\nBen: c1 air\nAda: b1 fire\nresult: Ada 3, Ben 0\n"


def test_undo_takes_back_the_machines_replies_too(elementis):
    result = elementis("play", "--players", "human,easy,medium", typed=["undo", "a1 fire", "undo", "f6 air"])
    assert "no move to take back" in result.stdout
    assert (moves_in("elementis-1.txt")[0], len(moves_in("elementis-1.txt"))) == ("f6 air", 3)
    elementis("play")
    assert (len(moves_in("elementis-1.txt")), len(moves_in("elementis-2.txt"))) == (3, 1)
    assert "players: Machine (medium), Player 2" in Path("elementis-2.txt").read_text()


@pytest.mark.parametrize("mode", ["normal", "aggressive"])
def test_a_seed_repeats_a_game_even_across_a_break(elementis, mode):
    for name, seed in (("a.txt", 1), ("other.txt", 2)):
        elementis("play", name, "--players", "easy,medium,easy,medium", "--mode", mode, "--seed", seed)
    Path("b.txt").write_text("".join(Path("a.txt").read_text().splitlines(keepends=True)[:9]))
    elementis("play", "b.txt", "--seed", 1)
    assert moves_in("a.txt") == moves_in("b.txt") != moves_in("other.txt")
    assert elementis("step", "b.txt", "--json").reports[0]["mode"] == mode


@pytest.mark.parametrize("players", ["2,1", "7,9", "P2,P1", "Score,b1", "Zoë O'Neil,李", "Al B.,Cy has 3"])
def test_any_name_reads_back_from_the_record_and_the_output(elementis, referee, players):
    elementis("play", "x.txt", "--players", players, "--board", "2x1", typed=["a1 fire"])
    (pasted,) = elementis("step", "-", "--json", typed=[elementis("step", "x.txt").stdout]).reports
    assert pasted["turn"] == players.split(",")[1]
    elementis("play", "x.txt", typed=["b1 water"])
    (report,) = referee("validate", "x.txt", "--json").reports
    assert (report["status"], report["winners"]) == ("valid", players.split(",")[1:])


def test_an_ending_among_three_players_is_only_the_worst_case(elementis):
    Path("x.txt").write_text("players: A, B, C\nW3 . A2 .\n")
    assert "; at worst, C " in elementis("hint", "x.txt").stdout


@pytest.mark.parametrize("seat", ["hard", "machine", "Computer"])
def test_machines_can_take_over_a_position(elementis, seat):
    Path("x.txt").write_text("turn: 1\nA2 A2 .\n")
    elementis("play", "x.txt", "--players", f"{seat},human")
    assert Path("x.txt").read_text().endswith("Player 1: c1 fire\nresult: Player 1 3, Player 2 0\n")


@pytest.mark.parametrize(
    ("text", "options", "status"),
    [
        ("Shopping list\n", (), 2),
        ("board: small\na1 fire\na1 air\n", (), 1),
        ("board: small\n", ("--board", "ring"), 2),
        ("board: small\n", ("--mode", "aggressive"), 2),
        ("board: small\n", ("--players", "3"), 2),
        ("players: Ada, Ben\nboard: small\n", ("--players", "Cy,hard"), 2),
    ],
)
def test_play_leaves_a_file_that_it_cannot_resume_untouched(elementis, text, options, status):
    Path("x.txt").write_text(text)
    assert elementis("play", "x.txt", *options, typed=["b2 fire"]).exit_code == status
    assert Path("x.txt").read_text() == text


def test_play_does_not_overwrite_an_edit_made_meanwhile(elementis, monkeypatch):
    def edit_and_answer(_):
        Path("x.txt").write_text("board: ring\n")
        return "a1 fire"

    monkeypatch.setattr("builtins.input", edit_and_answer)
    assert elementis("play", "x.txt").exit_code == 2
    assert Path("x.txt").read_text() == "board: ring\n"


@pytest.mark.parametrize(
    "options",
    [("--board", "moon"), ("--mode", "wild"), ("--players", "Ada"), ("--players", "a,A"), ("--time", "nan")],
)
def test_wrong_options_leave_no_file(elementis, tmp_path, options):
    assert elementis("play", *options).exit_code == 2
    assert list(tmp_path.iterdir()) == []


def test_the_guided_game(elementis):
    result = elementis(
        "learn", typed=["a1 fire", "c2 water", "e2 earth", "earth", "hint", "e3 f", "c4 e", "f a3"]
    )
    for words in ("Capture", "Cascade", "Defence", "Sacrifice", "another element", "play on c2", '"e3 fire"'):
        assert words in result.stdout
    assert "Pupil has 16, Teacher has 2; game over" in result.stdout


@pytest.mark.parametrize("name", BOARDS)
def test_each_built_in_board_is_listed_and_reads_back(elementis, name):
    shown = elementis("boards", name).stdout
    assert shown in elementis("boards").stdout
    (report,) = elementis("step", "-", "--json", typed=[shown]).reports
    assert ["".join(row) for row in report["board"]] == BOARDS[name].split()


def test_a_blank_board_to_print(elementis):
    assert elementis("boards", "ring", "--page", "x.html").exit_code == 0
    page = Path("x.html").read_text()
    assert (page.count('class="cell"'), page.count('class="gap"')) == (24, 1)
    assert elementis("boards", "--page", "x.html").exit_code == 2
    assert Path("x.html").read_text() == page
    assert elementis("boards", "--page", "x.html", "--force").exit_code == 0
    assert Path("x.html").read_text().count('class="cell"') == 36
