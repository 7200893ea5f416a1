"""How the command starts and ends, as a real process where that matters."""

import gc
import inspect
import os
import re
import subprocess
import sys
from functools import wraps
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from referee.app import store
from referee.cli.app import REFEREE, Guarded, app, main
from referee.cli.lazy import Group, plain_call
from referee.core.verdict import Illegal, Unreadable

ROOT = Path(__file__).parents[2]
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and POSIX pipes")


def process(*arguments, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
    environment = {**os.environ, "PYTHONUNBUFFERED": "", **settings.pop("env", {})}
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, text=True, env=environment, **settings)


def failing_with(error):
    def fail():
        raise error

    app = typer.Typer(cls=Guarded)
    app.callback(invoke_without_command=True)(fail)
    return CliRunner().invoke(app, catch_exceptions=False)


def test_a_bug_is_one_line_and_never_a_foul(monkeypatch):
    monkeypatch.delenv("REFEREE_DEBUG")
    result = failing_with(ValueError("two\nlines"))
    assert result.exit_code == 2
    [line] = result.output.splitlines()
    assert "the referee itself failed (ValueError: two lines)" in line


def test_debugging_lets_a_bug_rise():
    with pytest.raises(KeyError):
        failing_with(KeyError("bug"))


def test_a_fault_keeps_its_place_and_its_status():
    result = failing_with(Illegal("occupied", "b1 is taken", 4, "game.txt"))
    assert (result.exit_code, result.stderr) == (1, "game.txt:4: b1 is taken\n")


@pytest.mark.parametrize("interruption", [KeyboardInterrupt(), typer.Abort()])
def test_giving_up_is_no_foul(interruption):
    assert failing_with(interruption).exit_code == 130


@pytest.mark.parametrize(
    "arguments",
    ["", "--[/nonsense]", "chess", "validate", "validate . --jobs 0", "validate . --json --csv", "scrabble"],
)
def test_usage_errors_exit_2(referee, arguments):
    assert referee(*arguments.split()).exit_code == 2


def test_a_mistyped_command_gets_a_suggestion(referee):
    assert "Did you mean 'validate'?" in referee("valdate").output


@linux
@pytest.mark.parametrize(
    "arguments", ["--help", "validate samples/scrabble-faulty.txt", "scrabble check H2O -- O2"]
)
def test_a_closed_pipe_ends_it_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = process("-m", "referee", *arguments.split(), stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, "")


@linux
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        result = process("-m", "referee", "--version", stdout=full)
        unheard = process("-m", "referee", "--version", stdout=full, stderr=full)
    assert (result.returncode, result.stderr) == (2, "the referee had to stop: no space left on device\n")
    assert unheard.returncode == 2


@linux
def test_closed_streams_leave_the_exit_status_true():
    result = process(
        "-m", "referee", "validate", "samples/scrabble-valid.txt", preexec_fn=lambda: os.closerange(0, 3)
    )
    assert result.returncode == 0


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("referee el", "elementis"), ("referee scrabble ch", "check"), ("referee validate --cs", "--csv")],
)
def test_the_shell_completes_commands_and_options(typed, offered):
    asking = {"_REFEREE_COMPLETE": "complete_bash", "COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
    assert process("-m", "referee", env=asking).stdout.split() == [offered]


@pytest.mark.parametrize(
    "arguments", ["scrabble check H2O", "validate samples/elementis-valid.txt samples/molecule-valid.txt"]
)
def test_commands_on_text_load_nothing_heavy(arguments):
    result = process("-X", "importtime", "-m", "referee", *arguments.split())
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0 and "typer" in loaded
    assert not loaded & {"cv2", "numpy", "PIL", "rich", "pydantic"}


def commands(group, path=()):
    yield path
    for name in getattr(group, "commands", ()):
        yield from commands(group.get_command(None, name), (*path, name))


@pytest.mark.parametrize("path", [*commands(typer.main.get_command(app))], ids=" ".join)
def test_help_shows_no_python_types(referee, path):
    shown = referee(*path, "--help").output
    assert "--help" in shown and not re.search(r"<[\w\[\]| ]+>", shown)


@pytest.mark.parametrize("path", [*commands(typer.main.get_command(app))], ids=" ".join)
@pytest.mark.parametrize("words", [["H2O"], ["a b", "--json", "Ca(OH)2"]], ids=" ".join)
def test_a_plain_call_is_the_one_that_typer_would_make(referee, monkeypatch, path, words):
    calls, load = [], Group.load

    def spied(group, name):
        if isinstance(found := load(group, name), Group):
            return found

        @wraps(found)
        def spy(*arguments, **named):
            bound = inspect.signature(found).bind(*arguments, **named)
            bound.apply_defaults()
            calls.append(bound.arguments)

        return spy

    monkeypatch.setattr(Group, "load", spied)
    call = plain_call(REFEREE, [*path, *words])
    assert call or path not in [("scrabble", "check"), ("molecule", "score"), ("validate",)]
    if call:
        call()
        referee(*path, *words)
        assert calls == [calls[0]] * 2


@pytest.mark.parametrize("words", ["", "--json", "H2O --mode ion", "H2O --help", "-", "NO*", "~/a", "%A%"])
def test_anything_more_is_left_to_typer(words):
    assert not plain_call(REFEREE, ["scrabble", "check", *words.split()])


@pytest.mark.parametrize(("formula", "status"), [("H2O", 0), ("HOH", 1), ("Xx", 2)])
def test_a_plain_call_exits_with_its_verdict(formula, status):
    assert process("-m", "referee", "scrabble", "check", formula).returncode == status


@pytest.mark.parametrize(
    ("arguments", "expands"),
    [("scrabble check NO*", False), ("validate *.txt", True)],
    ids=["blank", "files"],
)
def test_windows_expands_wildcards_but_not_a_blank(monkeypatch, arguments, expands):
    asked = {}
    monkeypatch.setattr(sys, "argv", ["referee", *arguments.split()])
    monkeypatch.setattr(Guarded, "main", lambda self, **settings: asked.update(settings))
    monkeypatch.setattr(gc, "freeze", lambda: None)
    main()
    assert asked["windows_expand_args"] == expands


def test_only_the_command_line_names_a_flag(referee, tmp_path):
    path = tmp_path / "game.txt"
    path.touch()
    with pytest.raises(Unreadable) as caught:
        store.create(path, "new")
    assert "--" not in str(caught.value)
    assert "--force" in referee("scrabble", "new", path, "--players", "Ada,Ben").output
