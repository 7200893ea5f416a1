"""The verdict on a record of any game, and on whatever had to be refused."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from referee.app import games
from referee.core.house import HouseFiles
from referee.core.lines import read_lines
from referee.core.record import read_record
from referee.core.retired.record import parse_record
from referee.core.text import Decoded, decode_given
from referee.core.verdict import RefereeError, Verdict


def refusal(
    error: RefereeError, source: str | None = None, game: str | None = None, **details: Any
) -> Verdict:
    """The one way from an error to a verdict.

    It is the verdict on `source`, or else on the file that the error names. A fault in another file, such
    as the house rules or an output, names that file. It has the game's blank JSON fields, and `details`.
    """
    if game in games.MIGRATED:
        blank = games.kind_of(game).blank_details
    else:
        blank = games.load(game).BLANK_DETAILS if game else {}
    return replace(Verdict.of_error(error, source, game), details={**blank, **details})


def judge_text(content: str | bytes | Decoded, folder: Path, source: str | None = None) -> Verdict:
    """Files that the record names are relative to `folder`."""
    game, notes = None, tuple[str, ...]()
    try:
        decoded = content if isinstance(content, Decoded) else decode_given(content)
        notes = decoded.notes
        text = decoded.text
        lines = read_lines(text)
        try:
            game = games.game_in(lines)
        except RefereeError:
            game = games.recognise(parse_record(text))
        if game in games.MIGRATED:
            kind = games.kind_of(game)
            played = kind.from_record(read_record(text, kind.notation, lines), HouseFiles(folder))
            verdict = played.verdict().of(source)
        else:
            verdict = games.load(game).judge(parse_record(text), folder).of(source)
    except RefereeError as error:
        verdict = refusal(error, source, game)
    return verdict.with_notes(notes if game else ())
