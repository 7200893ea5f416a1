"""Advice that is printed as a command or an option works when a shell runs it as printed."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from referee.cli.advice import in_shell

ROOT = Path(__file__).parents[2]
PAD = "game: scrabble\nplayers: Ada, Ben\n"
FILES = {
    "Ada's game.txt": PAD,
    "club/named.txt": f"{PAD}rules: our rules.yaml\n",
    "club/our rules.yaml": "full_reaction: 20\n",
    "club/our list.yaml": "- H2O\n",
    "club/own.txt": f"{PAD}reference: our list.yaml\n",
    "stopped.txt": f"{PAD}Ada: 8G NaCl3\n",
    "crossing.txt": f"{PAD}Ada: 8G H2O\n",
    "pad.csv": "player,square,formula\nAda,8G,NaCl3\nBen,,pass\n",
    "board.txt": ". . . . . . . . . . . . . . .\n" * 14 + "Na . . . . . . . . . . . . . .\n",
    "position.txt": "F1 . .\n. . A2\n",
    "a sheet.txt": "game: molecule\nplayers: a, b\norder: unknown\na: 5 at 40,50\nb: 5 at 90,90\n",
    "doubts.txt": "game: molecule\nplayers: red, b\norder: unknown\nred: 5 at 40,50\nb: 5 at 90,90\n"
    "red: 3 at 59,50 ? a 3 or a 4\n",
    "covered.txt": "game: molecule\nplayers: red, b\norder: unknown\nred: 5 at 40,50\nb: 5 at 90,90\n"
    "? at 59,50 size 25: a coin\n",
}


@pytest.fixture
def run(referee, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    return lambda command, typed="": referee(*words(command), input=typed)


def words(command):
    """As a shell splits them, with a pattern that matches no file being an error, as in zsh."""
    if not shutil.which("bash") or sys.platform == "win32":
        return shlex.split(command)
    script = f"shopt -s failglob\nprintf '%s\\0' {command}"
    return subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True).stdout.split(
        "\0"
    )[:-1]


def commands_in(result):
    found = re.findall(r"\breferee ((?:scrabble|elementis|molecule) .*)", result.output)
    assert found, result.output
    return found


@pytest.mark.parametrize(
    "command",
    [
        """scrabble play "Ada's game.txt" 8G NaCl3""",
        "scrabble play club/named.txt '8G Na(OH)2'",
        "scrabble play crossing.txt '9I ClO2'",
        "scrabble play stopped.txt pass",
        "scrabble show stopped.txt",
        "scrabble hint stopped.txt --rack H",
        "validate stopped.txt",
        "validate pad.csv",
        "scrabble check NaCl3 --rules 'club/our rules.yaml'",
        "scrabble check NaCl --rules 'club/our rules.yaml' --reference 'club/our list.yaml'",
        "scrabble play club/own.txt 8G NaCl",
        "scrabble try '15A NaCl3' --board board.txt",
        "scrabble try '8G NaCl3' --board club/named.txt",
        "scrabble try '8G NaCl3' --rules 'club/our rules.yaml'",
    ],
)
def test_adding_a_compound_as_advised_makes_it_count(run, command):
    refused = run(command)
    assert refused.exit_code == 1
    (advice,) = commands_in(refused)
    assert run(advice).exit_code == 0
    assert run(command).exit_code == 0


@pytest.mark.parametrize("command", ["scrabble check NaCl3", "scrabble try '8G NaCl3'"])
def test_with_no_house_rules_yet_add_says_how_to_use_them(run, command):
    added = run(commands_in(run(command))[0])
    assert run(f"{command} {re.search('--rules [^,]+', added.output)[0]}").exit_code == 0


@pytest.mark.parametrize("command", ["check NaCl3 --mode organic", "try '8G FeCl7' --mode junior"])
def test_adding_is_not_advised_where_a_mode_would_still_refuse(run, command):
    output = run(f"scrabble {command}").output
    assert "Even if your group added it" in output and "scrabble add" not in output


def test_advice_in_json_and_after_a_challenge(run):
    (report,) = run("scrabble show stopped.txt --json").reports
    assert run(report["faults"][0]["message"].partition(": referee ")[2]).exit_code == 0
    run("scrabble new g.txt --players A,B --mode challenge")
    run("scrabble play g.txt 8G KCl3")
    run(commands_in(run("scrabble play g.txt challenge"))[0])
    run("scrabble play g.txt 8G KCl3")
    assert "The challenge fails" in run("scrabble play g.txt challenge").output


@pytest.mark.parametrize("typed", ["G8 HCl5", "check HCl5", "try G8 HCl5"])
def test_at_the_prompt_the_advice_is_a_line_to_type(run, typed):
    advice = re.search("type (add .*)", run("scrabble table crossing.txt", f"{typed}\n").output)[1]
    assert "Ben scores" in run("scrabble table crossing.txt", f"{advice}\nG8 HCl5\n").output


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("elementis boards", ""),
        ("elementis learn", "a1 fire\nc2 earth\ne3 fire\nc4 earth\na3 fire\n"),
        ("elementis play 'my $game.txt' --players Ada,Ben", ""),
        ("elementis play --players Ada,Ben -- -1.txt", ""),
        ("molecule score 'a sheet.txt'", ""),
        ("molecule score 'a sheet.txt' --add 'a 4 at 59,50' --players Ada=a,Ben=b", ""),
        ("molecule score 'a sheet.txt' --save 'b c.txt'", ""),
    ],
)
def test_every_other_command_runs(run, command, typed):
    for advice in commands_in(run(command, typed)):
        result = run(advice)
        assert result.exit_code == 0 and result.output, advice


def test_going_on_later_keeps_a_seat_with_the_machine(run):
    run("elementis play g.txt --players Ada,Ben")
    (advice,) = commands_in(run("elementis play g.txt --players Ada,easy"))
    assert "Move 2: Ben" in run(advice, "a1 fire\n").output


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("scrabble hint crossing.txt", r"--rack \S+"),
        ("scrabble new crossing.txt --players A,B", "--force"),
        ("elementis step position.txt 'b2 F2'", "--turn .*"),
        ("molecule score doubts.txt", r"--set \d+=4"),
        ("molecule score doubts.txt", r"--set \d+=ok"),
        ("molecule score covered.txt", '--add ".*"'),
        ("molecule score covered.txt", "--accept"),
    ],
)
def test_an_option_that_is_advised_settles_the_matter(run, command, option):
    first = run(command)
    assert first.exit_code != 0
    assert run(f"{command} {re.search(option, first.output)[0]}").exit_code == 0


def test_the_advised_change_of_player_is_made(run):
    option = re.search(r"--set \d+=b", run("molecule score doubts.txt").output)[0]
    result = run(f"molecule score doubts.txt {option}")
    assert result.exit_code == 1
    assert "atom 3 (b 3)" in result.output


def test_no_command_is_printed_that_this_file_does_not_run():
    """A new piece of advice needs a case above. That of `standings` is run in tests/club."""
    printing = {
        path.relative_to(ROOT / "referee").as_posix()
        for path in (ROOT / "referee").rglob("*.py")
        if re.search(
            r'(?<!`)referee(?: |", ")(?:scrabble|elementis|molecule|validate)', path.read_text("utf-8")
        )
    }
    known = ["advice", "elementis/boards", "elementis/play", "molecule/commands", "standings"]
    assert printing == {f"cli/{name}.py" for name in known}


@pytest.mark.parametrize("word", ["a b", "it's", 'say "hi"', "$HOME", "a*", "back\\slash", "wow!", "é#;&"])
def test_any_name_survives_the_shell(word):
    assert words(in_shell(word)) == [word]
