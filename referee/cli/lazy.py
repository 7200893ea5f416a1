"""The tree of commands. Start-up is most of a short command's time, so only the one in use is imported."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, get_args

import typer
from typer.core import TyperCommand, TyperGroup

# What to type after an option, for the Python type that Typer's help would show.
_PLACEHOLDERS = {"int": "N", "float": "N", "path": "FILE", "Path": "FILE", "str": "TEXT"}
# A word that is no option, and that Typer would not expand on Windows.
_PLAIN_WORD = r"[^-~*?%$[][^*?%$[]*"


class Group(NamedTuple):
    help: str
    commands: Mapping[str, str]
    """Each is `module:name`, naming a function or another group."""

    def load(self, name: str) -> "Group | Callable[..., None]":
        module, _, attribute = self.commands[name].partition(":")
        found: Group | Callable[..., None] = getattr(import_module(module), attribute)
        return found


class _PlainHelp:
    def get_help(self, ctx: Any) -> str:
        text = super().get_help(ctx)  # type: ignore[misc]
        return re.sub(r"(?m)^(  \S.*?) <([\w\[\]| ]+)>", _without_type, text)


def _without_type(line: re.Match[str]) -> str:
    """An argument's name says what it is, and an option gets a placeholder or its choices."""
    name, kind = line[1], line[2].removeprefix("list[").removesuffix("]").removesuffix(" range")
    shown = _PLACEHOLDERS.get(kind, kind) if name.startswith("  -") or "|" in kind else ""
    return f"{name} {shown}".ljust(len(line[0]))


class _Command(_PlainHelp, TyperCommand):
    pass


def typer_app(group: Group, base: type[TyperGroup] = TyperGroup, **settings: Any) -> typer.Typer:
    class LazyGroup(_PlainHelp, base):  # type: ignore[valid-type, misc]
        def __init__(self, **settings: Any) -> None:
            super().__init__(**settings)
            # The names alone are enough for Typer's "Did you mean ...?".
            self.commands = dict.fromkeys(group.commands)

        def get_command(self, ctx: Any, cmd_name: str) -> Any:
            return _command(cmd_name, group.load(cmd_name)) if cmd_name in group.commands else None

    app = typer.Typer(cls=LazyGroup, help=group.help, no_args_is_help=True, rich_markup_mode=None, **settings)
    # Without a callback, Typer takes an app with no registered command for a mistake.
    app.callback()(lambda: None)
    return app


def _command(name: str, found: Group | Callable[..., None]) -> Any:
    if isinstance(found, Group):
        app = typer_app(found, name=name, add_completion=False)
    else:
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(name, cls=_Command, short_help=(inspect.getdoc(found) or "").partition("\n\n")[0])(found)
    return typer.main.get_command(app)


def plain_call(found: Group | Callable[..., None], words: Sequence[str]) -> Callable[[], None] | None:
    """The call for words that need no parsing: a command that takes a list, that list, and perhaps --json.

    Typer imports Pydantic to check any value, which takes longer than all of `scrabble check H2O`.
    """
    if isinstance(found, Group):
        return plain_call(found.load(words[0]), words[1:]) if words and words[0] in found.commands else None
    parameters = inspect.signature(found).parameters
    flags = {"as_json": True} if "--json" in words and "as_json" in parameters else {}
    items = [word for word in words if not (flags and word == "--json")]
    required = [get_args(one.annotation)[:1] for one in parameters.values() if one.default is one.empty]
    if required == [(list[str],)] and items and all(re.fullmatch(_PLAIN_WORD, item) for item in items):
        return partial(found, items, **flags)
    return None
