import sys

import pytest

from referee.cli.output import Styled, located, say
from referee.core.verdict import Fault


def test_escape_codes_and_markup_print_as_plain_text(capsys):
    say("\x1b[2J\x9b\r\u202e", Styled("[bold]Zoë[/]\x07", "red"))
    assert capsys.readouterr().out == "\\x1b[2J\\x9b\\r\\u202e[bold]Zoë[/]\\x07\n"


@pytest.mark.parametrize(
    ("terminal", "settings", "coloured"),
    [(True, {}, True), (False, {}, False), (True, {"NO_COLOR": "1"}, False), (True, {"TERM": "dumb"}, False)],
)
def test_colour_is_for_a_terminal_that_wants_it(capsys, monkeypatch, terminal, settings, coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    for name, value in {"NO_COLOR": "", "TERM": "xterm", **settings}.items():
        monkeypatch.setenv(name, value)
    say(Styled("valid", "green"))
    assert ("\x1b[32m" in capsys.readouterr().out) == coloured


def test_a_file_name_cannot_forge_a_line():
    assert located(Fault("code", "wrong", 3), "a\nvalid b.txt") == "a\\nvalid b.txt:3: wrong"
