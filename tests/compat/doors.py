"""All that these tests know of the product: its commands and `referee.api`."""

import csv
import inspect
import io
import json
import shlex
from dataclasses import fields
from pathlib import Path

import typer
from typer.testing import CliRunner

from referee import api
from referee.cli.app import app

PHOTO = Path(__file__).resolve().with_name("photo.jpg")


def invoke(command):
    """After ` < ` come the lines to type, with ; between them."""
    words, _, typed = command.partition(" < ")
    return CliRunner().invoke(
        app, shlex.split(words), input=typed.replace(";", "\n") + "\n", catch_exceptions=False
    )


def run(command):
    """What a script would see of one command."""
    result, words = invoke(command), command.partition(" < ")[0]
    seen = {"exit": result.exit_code}
    if "--json" in words:
        seen["reports"] = [json.loads(line) for line in result.stdout.splitlines()]
    if "--csv" in words:
        header, *rows = csv.reader(io.StringIO(result.stdout))
        seen["columns"] = dict(zip(map(str, range(len(header))), header, strict=True))
        seen["rows"] = [dict(zip(header, row, strict=True)) for row in rows]
    return seen


def judge(command):
    """What `run` gives for `validate FILE --json`, without the time that its worker process takes."""
    [verdict] = api.validate(command.split()[1], jobs=1)
    exits = {"valid": 0, "invalid": 1, "unreadable": 2, "unsure": 3}
    return {"exit": exits[verdict.status], "reports": [json.loads(json.dumps(verdict.to_json()))]}


def call(expression):
    verdict = eval(expression, {"api": api, "Path": Path})
    return json.loads(json.dumps({**verdict.to_json(), "details": dict(verdict.details)}))


def flags(command=None, path=""):
    """For each command, its flags and whether each takes a value."""
    command = command or typer.main.get_command(app)
    options = [option for option in command.params if option.param_type_name == "option"]
    found = {
        path: {flag: not option.is_flag for option in options for flag in option.opts + option.secondary_opts}
    }
    for name in getattr(command, "commands", ()):
        found |= flags(command.get_command(None, name), f"{path} {name}".strip())
    return found


def names():
    """What `referee.api` offers."""
    functions = {name: getattr(api, name) for name in api.__all__ if inspect.isfunction(getattr(api, name))}
    return {
        "all": dict.fromkeys(api.__all__, True),
        "parameters": {
            name: {
                p.name: f"{p.kind.name} {p.default!r}" + ("" if p.kind == p.KEYWORD_ONLY else f" at {at}")
                for at, p in enumerate(inspect.signature(function).parameters.values())
            }
            for name, function in functions.items()
        },
        "Status": {status.name: status.value for status in api.Status},
        "Fault": list(api.Fault._fields),
        "Verdict": {field.name: at for at, field in enumerate(fields(api.Verdict))},
    }
