"""The games, and which one a record belongs to."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, TypeVar, cast

from referee.core import game as shape
from referee.core import limits
from referee.core.house import HouseFiles
from referee.core.lines import Line, read_lines
from referee.core.record import named_game, read_record
from referee.core.retired.record import Record, game_name, parse_line
from referee.core.text import plain
from referee.core.verdict import Unreadable, Verdict
from referee.core.words import listing, quoted

# Each has `referee/app/NAME/judging.py`, shaped as `Game`, and its commands in `referee/cli/NAME`.
GAMES = {
    "scrabble": "Molecular Scrabble: check formulas, keep score, get hints.",
    "molecule": "Molecule: score a sheet from a photo or a record.",
    "elementis": "Elementis: explain moves, play, get hints.",
}
_FIRST_LINES = 50


class Game(Protocol):
    BLANK_DETAILS: Mapping[str, Any]
    """The game's own JSON fields, as they are for an unreadable input."""

    def recognises(self, record: Record) -> bool:
        """Whether a record without a `game:` line is plainly of this game."""

    def judge(self, record: Record, folder: Path) -> Verdict:
        """Reads the house rules, which lie relative to `folder`, and replays the record under them."""


@cache
def load(name: str) -> Game:
    return cast(Game, import_module(f"referee.app.{name}.judging"))


def recognise(record: Record) -> str:
    line = record.headers.get("game")
    if line:
        if game_name(line) not in GAMES:
            message = f"{quoted(line.text)} is not a known game; write {listing(GAMES, 'or')}"
            raise Unreadable("unknown-game", message, line.number)
        return game_name(line)
    likely = _unmistakable(record) or [
        name for name in GAMES if name not in MIGRATED and load(name).recognises(record)
    ]
    if len(likely) != 1:
        starts = listing((f'"game: {name}"' for name in GAMES), "or")
        raise Unreadable("unknown-game", f"this is not a game record; a record starts with {starts}")
    return likely[0]


def is_record(text: str) -> bool:
    """Whether a spreadsheet is meant as a record. Most that lie in a folder are something else."""
    lines = plain(text).split("\n", _FIRST_LINES)[:_FIRST_LINES]
    keyed = (parse_line(line.replace('"', "").strip(), 0) for line in lines)
    if any((line.name or "").lower() == "game" and game_name(line) in GAMES for line in keyed):
        return True
    if "scrabble" in MIGRATED:
        return kind_of("scrabble").notation.recognises(
            read_lines("\n".join(line[: limits.LINE_LENGTH] for line in lines))
        )
    return bool(_unmistakable(Record({}, [], lines=[line[: limits.LINE_LENGTH] for line in lines])))


def _unmistakable(record: Record) -> list[str]:
    """A game may have `is_unmistakable`, for forms of record that another would take for a faulty one."""
    return [
        name
        for name in GAMES
        if name not in MIGRATED and getattr(load(name), "is_unmistakable", lambda _: False)(record)
    ]


AnyGame = TypeVar("AnyGame", bound=shape.Game[Any])


@cache
def kind_of(name: str) -> type[shape.Game[Any]]:
    """`referee.NAME.game.Name`. A game is imported only when it is played."""
    return cast(type[shape.Game[Any]], getattr(import_module(f"referee.{name}.game"), name.capitalize()))


def game_in(lines: Sequence[Line]) -> str:
    """The one that the `game:` line names, or else the only one that the lines can be."""
    line = named_game(lines)
    if line and line.text in GAMES:
        return line.text
    if line and line.key == read_lines(line.typed)[0].key:
        message = f"{quoted(line.text)} is not a known game; write {listing(GAMES, 'or')}"
        raise Unreadable("unknown-game", message, line.number)
    likely = [name for name in MIGRATED if kind_of(name).notation.recognises(lines)]
    if len(likely) != 1:
        starts = listing((f'"game: {name}"' for name in GAMES), "or")
        raise Unreadable("unknown-game", f"this is not a game record; a record starts with {starts}")
    return likely[0]


def read_game(text: str, folder: Path, kind: type[AnyGame] | None = None, **settings: object) -> AnyGame:
    """Replays a record, whose house rules lie relative to `folder`. `settings` replace its own lines."""
    lines = read_lines(text)
    kind = kind or cast(type[AnyGame], kind_of(game_in(lines)))
    record = read_record(text, kind.notation, lines).with_settings(**settings)
    return kind.from_record(record, HouseFiles(folder))


MIGRATED = [name for name in GAMES if (Path(__file__).parents[1] / name / "game.py").exists()]
"""The games that have left `core.retired`."""
