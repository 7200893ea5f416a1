import json
import os

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from referee.cli.app import app

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


# A bug fails its test with a traceback, not with a tidy refusal.
os.environ["REFEREE_DEBUG"] = "1"


@pytest.fixture
def referee():
    """Runs the command. The result has `exit_code`, `stdout`, `stderr` and, with --json, `reports`."""

    def run(*arguments, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
        if "--json" in arguments:
            result.reports = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run
