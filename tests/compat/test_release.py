"""Each release still holds: its files, flags, exit statuses, JSON and Python interface. See recorder.py."""

import json
import re
import shlex
from copy import deepcopy

import pytest

from tests.compat import doors, recorder
from tests.compat.corrected import CORRECTED

ANSWERS = {
    path.parent.name: json.loads(path.read_text()) for path in sorted(recorder.HERE.glob("*/answers.json"))
}
# Sentences for people, which may be reworded.
WORDING = {"summary", "message", "doubt", "reason", "arithmetic", "text"}


def broken(old, new, where="", values=True):
    """Each place where `new` lacks or changes something of `old`. It may add fields."""
    if type(old) is not type(new):
        if values or None not in (old, new):
            yield f"{where}: {old!r} became {new!r}"
    elif isinstance(old, dict):
        for key in old:
            if key not in new:
                yield f"{where}.{key} is gone"
            elif key in ("notes", "sheet_doubts") or (key == "scores" and not values):
                yield from broken(type(old[key])(), type(new[key])(), f"{where}.{key}")
            elif not (key in WORDING and old[key] and new[key] and type(old[key]) is type(new[key])):
                yield from broken(old[key], new[key], f"{where}.{key}", values)
    elif isinstance(old, list) and (len(old) == len(new) or not values):
        for at, pair in enumerate(zip(old, new, strict=False)):
            yield from broken(*pair, f"{where}[{at}]", values)
    elif values and old != new:
        yield f"{where}: {old!r} became {new!r}"


def expected(release, command, answer, first=""):
    """The release's answer, with its corrections."""
    answer = deepcopy(answer)
    keys = (key for key in CORRECTED if key[:2] == (release, command) and first.startswith(key[2:] or ""))
    _, changes = CORRECTED.get(next(keys, None), ("", {}))
    for place, value in changes.items():
        *steps, last = (int(step) if step.isdigit() else step for step in re.findall(r"[^][.]+", place))
        part = answer
        for step in steps:
            part = part[step]
        assert part[last] != value, f"{place} needs no correction"
        part[last] = value
    return answer


def cases(part):
    return [
        pytest.param(release, case, id=f"{release} {next(iter(case)) if isinstance(case, dict) else case}")
        for release, answers in ANSWERS.items()
        for case in answers.get(part, ())
    ]


def commands(answers):
    return [
        command
        for part in ("forms", "same", "same_fields")
        for case in answers.get(part, ())
        for command in case
    ]


def assert_same(release, case, run=doors.run):
    for command, answer in case.items():
        old, new = expected(release, command, answer, next(iter(case))), run(command)
        # A spreadsheet's `faults` are sentences too.
        for row in (*old.get("rows", ()), *new.get("rows", ())):
            row["faults"] = bool(row.get("faults"))
        assert not (changes := list(broken(old, new))), "\n".join([command, *changes, f"now: {new}"[:800]])


@pytest.fixture(scope="module")
def laid_out(tmp_path_factory):
    """Each release's files, for the tests that only read."""
    folders = {release: tmp_path_factory.mktemp("release") for release in ANSWERS}
    for release, folder in folders.items():
        recorder.lay_out(release, folder, list(recorder.forms(release)))
    return folders


@pytest.mark.parametrize(("release", "case"), cases("forms"))
def test_what_people_write_gets_the_same_verdict(release, case, laid_out, monkeypatch):
    monkeypatch.chdir(laid_out[release])
    assert_same(release, case, doors.judge)


@pytest.mark.parametrize(("release", "case"), cases("same"))
def test_commands_give_the_same_answers(release, case, tmp_path, monkeypatch):
    recorder.lay_out(release, tmp_path, list(case))
    monkeypatch.chdir(tmp_path)
    assert_same(release, case)


@pytest.mark.parametrize(("release", "case"), cases("same_fields"))
def test_commands_give_the_same_fields(release, case, laid_out, monkeypatch):
    monkeypatch.chdir(laid_out[release])
    [(command, answer)] = case.items()
    old, new = expected(release, command, answer), doors.run(command)
    assert new["exit"] != 2 and len(new["reports"]) == 1
    assert list(broken(old, new, values=False)) == []
    if command == "validate photo.jpg --json":
        [before], [now] = old["reports"], new["reports"]
        assert (now["status"], now["scores"]) == (before["status"], before["scores"])


@pytest.mark.parametrize(("release", "expression"), cases("calls"))
def test_python_calls_give_the_same_answers(release, expression, laid_out, monkeypatch):
    monkeypatch.chdir(laid_out[release])
    old = expected(release, expression, ANSWERS[release]["calls"][expression])
    assert list(broken(old, doors.call(expression))) == []


@pytest.mark.parametrize("release", ANSWERS)
def test_every_flag_and_name_is_still_there(release):
    assert list(broken(ANSWERS[release]["flags"], doors.flags())) == []
    assert list(broken(ANSWERS[release]["names"], doors.names())) == []


def test_the_cases_use_every_flag_and_function():
    latest = ANSWERS[max(ANSWERS)]
    used = [(command, shlex.split(command)) for answers in ANSWERS.values() for command in commands(answers)]
    unused = [
        f"{name} {flag}".strip()
        for name, flags in latest["flags"].items()
        for flag in flags
        if name != "serve" and not any(command.startswith(name) and flag in words for command, words in used)
    ]
    assert unused == ["--install-completion", "--show-completion"]  # Typer's own, which need a shell
    calls = str([answers["calls"] for answers in ANSWERS.values()])
    assert all(f"api.{name}(" in calls for name in latest["names"]["parameters"])


def test_every_correction_has_its_case_and_its_reason():
    for (release, command, *_), (reason, changes) in CORRECTED.items():
        assert command in (*commands(ANSWERS[release]), *ANSWERS[release]["calls"])
        assert reason and changes


def test_the_comparison_allows_only_additions_and_new_wording():
    old = {"summary": "a", "faults": [{"code": "x"}], "points": 1}
    assert not list(broken(old, {**old, "summary": "b", "page": 1}))
    for change in ({"summary": None}, {"faults": []}, {"faults": [{}]}, {"points": 2}, {"points": True}):
        assert list(broken(old, {**old, **change}))
