"""The games: which one a record belongs to, replaying it, and the verdict on it or on its refusal."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

from referee.app import GAMES
from referee.core import limits
from referee.core.game import Game
from referee.core.house import HouseFiles
from referee.core.lines import Line, parse_line, read_lines
from referee.core.record import named_game, read_record
from referee.core.tables import separator_of
from referee.core.text import Decoded, decode_given
from referee.core.verdict import Note, RefereeError, Unreadable, Verdict
from referee.core.words import listing, quoted

AnyGame = TypeVar("AnyGame", bound=Game[Any])

_FIRST_LINES = 50


@cache
def kind_of(name: str) -> type[Game[Any]]:
    """A game is imported only when it is played."""
    return cast(type[Game[Any]], getattr(import_module(f"referee.{name}.game"), name.capitalize()))


def game_in(lines: Sequence[Line]) -> str:
    """The one that the `game:` line names, or else the only one that the lines can be."""
    line = named_game(lines)
    if line and line.text in GAMES:
        return line.text
    if line and parse_line(line.typed).key == "game":  # not a spreadsheet's column of that name
        message = f"{quoted(line.text)} is not a known game; write {listing(GAMES, 'or')}"
        raise Unreadable("unknown-game", message, line.number)
    likely = [name for name in GAMES if kind_of(name).notation.recognises(lines)]
    if len(likely) != 1:
        starts = listing((f'"game: {name}"' for name in GAMES), "or")
        message = f"this is not a game record; a record starts with {starts}"
        if lines and all(separator_of(line.typed) in line.typed for line in lines[:2]):
            message += (
                ', and a spreadsheet with "player, formula, score" or "game, player, score, player, score"'
            )
        raise Unreadable("unknown-game", message)
    return likely[0]


def is_record(text: str) -> bool:
    """Whether a spreadsheet is meant as a record. Most that lie in a folder are something else."""
    top = (line[: limits.LINE_LENGTH] for line in text.split("\n", _FIRST_LINES)[:_FIRST_LINES])
    lines = read_lines("\n".join(top))
    line = named_game(lines)
    return bool(line and line.text in GAMES) or kind_of("scrabble").notation.recognises(lines)


def read_game(text: str, folder: Path, kind: type[AnyGame] | None = None, **settings: object) -> AnyGame:
    """Replays a record, whose house rules lie relative to `folder`. `settings` replace its own lines."""
    lines = read_lines(text)
    kind = kind or cast(type[AnyGame], kind_of(game_in(lines)))
    record = read_record(text, kind.notation, lines).with_settings(**settings)
    return kind.from_record(record, HouseFiles(folder))


def judge_text(content: str | bytes | Decoded, folder: Path, source: str | None = None) -> Verdict:
    """As `read_game`, but a refusal is a verdict too, and says which game it is about."""
    game, notes = None, tuple[Note, ...]()
    try:
        decoded = content if isinstance(content, Decoded) else decode_given(content)
        lines = read_lines(text := decoded.text)
        game, notes = game_in(lines), decoded.notes
        kind = kind_of(game)
        verdict = kind.from_record(read_record(text, kind.notation, lines), HouseFiles(folder)).verdict()
    except RefereeError as error:
        verdict = refusal(error, source, game)
    return verdict.of(source or verdict.source).with_notes(notes)


def refusal(
    error: RefereeError, source: str | None = None, game: str | None = None, **details: Any
) -> Verdict:
    """The one way from an error to a verdict.

    It is the verdict on `source`, or else on the file that the error names. A fault in another file, such
    as the house rules or an output, names that file. It has the game's blank JSON fields, and `details`.
    """
    blank = kind_of(game).blank_details if game else {}
    return replace(Verdict.of_error(error, source, game), details={**blank, **details})
