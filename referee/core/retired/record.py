"""The syntax that all records share: `key: value` lines, then one turn a line, with `//` comments."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from sys import intern
from typing import NamedTuple

from referee.core import limits
from referee.core.retired.title import as_setting
from referee.core.text import plain
from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted

KEYS = frozenset(
    {"game", "players", "mode", "rules", "reference", "seed", "result", "turn", "board", "paper", "order"}
)
FREE_TEXT = ("date", "event", "round", "table", "note")
# These are keys only where nobody plays under that name, because release 0.1 allowed such names.
_YIELDING_KEYS = frozenset({*FREE_TEXT, "moves"})
_ANY_KEY = KEYS | _YIELDING_KEYS
_ENDS = frozenset({"end", "the end", "end of game", "end of the game"})

# "12." or "12)" before a turn. Other forms count only before a name and its colon,
# because a number alone may be a player or a row's label.
_TURN_NUMBER = re.compile(
    r"\(?[0-9]{1,4}[.)](?:\s*(?=\w)|\s+(?=[^\s:][^:]*:))"
    r"|(?:#|(?i:turn|move)\s+)?[0-9]{1,4}(?:[.:]|\s+-)?\s+(?=[^\W\d][^:]*:)"
)


class Line(NamedTuple):
    number: int
    name: str | None
    """What stands before the colon: a key or a player."""
    text: str
    """What follows the colon, or the whole line. A turn's number is taken off."""
    raw: str
    """The whole line without its comment, for the rows of a board."""


_new_line: Callable[[tuple[int, str | None, str, str]], Line] = partial(tuple.__new__, Line)
"""In half the time of `Line(...)`."""


class Record(NamedTuple):
    headers: dict[str, Line]
    """The lines with one of `KEYS`, by that key in lower case."""
    turns: list[Line]
    """Every other line, in order, but for a title above `game:`."""
    title: Sequence[Line] = ()
    lines: Sequence[str] = ()
    """Every line with its comment and outer spaces, where a board from a spreadsheet has its blank cells."""
    free_text: Sequence[Line] = ()
    """The lines with one of `FREE_TEXT`, each named by its key in lower case."""
    end: int | None = None
    """The line that says `end`. Any of `turns` may still stand below it."""
    unrecorded: int | None = None
    """The line that says `moves: unknown`."""

    def value(self, key: str, default: str = "") -> str:
        return self.headers[key].text if key in self.headers else default


def parse_record(text: str) -> Record:
    headers: dict[str, Line] = {}
    turns: list[Line] = []
    title: list[Line] = []
    lines = plain(text).split("\n")
    usual = True
    movers: dict[str, str] = {}  # a line that starts as an earlier turn did needs no second look
    for number, whole in enumerate(lines, 1):
        if len(whole) > limits.LINE_LENGTH:
            message = f"the line is longer than the limit of {limits.LINE_LENGTH:,} characters"
            raise Unreadable("too-large", message, number)
        raw = (whole.partition("//")[0] if "//" in whole else whole).strip()
        name, _, rest = raw.partition(": ")
        if name in movers and rest:
            turns.append(_new_line((number, movers[name], rest.strip(), raw)))
            continue
        # A code fence comes along with a paste from a chat.
        if not raw or (":" not in raw and raw.startswith("```")):
            continue
        line = parse_line(raw, number)
        key = line.name.lower() if line.name else None
        if key not in _ANY_KEY:
            turns.append(line)
            if key is None:
                usual = usual and not is_end(line.text)
            elif name == line.name and name.isalpha():
                movers[name] = intern(name)
        elif key not in KEYS:
            turns.append(line)
            usual = False
        elif key in headers:
            message = (
                f'"{key}:" is given twice, here and on line {headers[key].number}; a file holds one game'
            )
            raise Unreadable("repeated-key", message, number)
        else:
            if key == "game" and not headers:
                title, turns = turns, []
            headers[key] = line
    record = Record(headers, turns, [line for line in title if not _applied(line, headers)], lines)
    if title:
        refuse_turns_in_title(record, lambda line: _names_a_player(line, record))
    return record if usual else _sorted_out(record)


def is_end(text: str) -> bool:
    return text.lower().strip(" \t.,;!\"'") in _ENDS


def _sorted_out(record: Record) -> Record:
    """Takes the free text, `end` and `moves:` out of the title and the turns."""
    # A Molecule player may be "Ada=red", and goes by either half.
    names = {
        half.strip().casefold() for name in split_list(record.value("players")) for half in name.split("=")
    }
    turns, free_text, end, unrecorded = [], [], None, None
    for place, line in enumerate((*record.title, *record.turns)):
        key, in_title = (line.name or "").casefold(), place < len(record.title)
        if key in FREE_TEXT and key not in names:
            free_text.append(line._replace(name=key))
        elif key == "moves" and key not in names:
            if says_unknown(line.text):
                unrecorded = line.number
            elif line.text and not in_title:
                message = 'only "unknown" can follow "moves:"; each turn has a line of its own'
                raise Unreadable("bad-value", message, line.number)
        elif not in_title and not key and is_end(line.text):
            end = end or line.number
        elif not in_title:
            turns.append(line)
    return record._replace(turns=turns, free_text=free_text, end=end, unrecorded=unrecorded)


def says_unknown(text: str) -> bool:
    return text.lower().strip(" \t.,;\"'") == "unknown"


def about(record: Record) -> dict[str, dict[str, str]]:
    """The JSON field for the free text, if there is any. Lines with the same key are joined."""
    texts: dict[str, list[str]] = {}
    for line in record.free_text:
        texts.setdefault(str(line.name), []).append(line.text)
    return {"about": {key: "\n".join(lines) for key, lines in texts.items()}} if texts else {}


def _applied(line: Line, headers: dict[str, Line]) -> bool:
    """Adds a line above `game:` to the headers, if it is a setting that no proper line gives."""
    setting = as_setting(line.raw, split_list(headers["players"].text) if "players" in headers else ())
    if setting is None:
        return False
    key, value = setting
    given = headers.setdefault(key, line._replace(name=key, text=value))
    # Modes combine, so a second list of them might add to the first or replace it.
    if key == "mode" and value.casefold() not in given.text.casefold():
        message = f'the mode is given twice, here and on line {given.number}; keep one "mode:" line'
        raise Unreadable("repeated-key", message, line.number)
    return given.number == line.number


def parse_line(raw: str, number: int) -> Line:
    name, colon, text = raw.partition(":")
    if colon and name.isalpha():  # nearly every line, so worth a short cut
        return _new_line((number, name, text.strip(), raw))
    numbered = _TURN_NUMBER.match(raw)
    rest = raw[numbered.end() :] if numbered else raw
    name, colon, text = rest.partition(":")
    if colon:
        return Line(number, " ".join(name.split()), text.strip(), raw)
    return Line(number, None, rest, raw)


def _names_a_player(line: Line, record: Record) -> bool:
    players = map(str.casefold, split_list(record.value("players")))
    return line.name is not None and line.name.casefold() in players


def refuse_turns_in_title(record: Record, is_play: Callable[[Line], bool]) -> None:
    """A title is skipped, but skipping a part of the game would change the verdict."""
    for line in filter(is_play, record.title):
        message = 'this is part of the game, but stands above "game:"; move it below'
        raise Unreadable("misplaced-turn", message, line.number)


def expect_game(record: Record, game: str, keys: Collection[str]) -> None:
    """Refuses a record of another game, or one with a key that this game does not have."""
    line = record.headers.get("game")
    if line and game_name(line) != game:
        raise Unreadable("wrong-game", f"this is a record of {quoted(line.text)}, not of {game}", line.number)
    for key, line in record.headers.items():
        if key != "game" and key not in keys:
            raise Unreadable("unknown-key", f'a record of {game} has no "{key}:" line', line.number)


def game_name(line: Line) -> str:
    """The last word names the game, so that "Molecular Scrabble" is `scrabble`."""
    return "".join(line.text.strip("\"'.,; \t").lower().split()[-1:])


def split_list(text: str) -> list[str]:
    """The items between commas or semicolons, or else between tabs."""
    items = re.split("[,;]" if "," in text or ";" in text else "\t", text)
    return [" ".join(item.split()) for item in items if item.strip()]


@lru_cache(maxsize=256)
def parse_players(text: str, line: int | None, fewest: int, most: int) -> tuple[str, ...]:
    players = tuple(map(intern, split_list(plain(text))))
    if not fewest <= len(players) <= most:
        message = f"the game takes {fewest} to {most} players with commas between them, not {len(players)}"
        raise Unreadable("bad-players", message, line)
    for seat, player in enumerate(players):
        if player.lower() in KEYS or "//" in player or parse_line(f"{player}: pass", 1).name != player:
            message = f"{quoted(player)} cannot be a name, because it would not read back from a record"
            raise Unreadable("bad-players", message, line)
        if player.casefold() in map(str.casefold, players[:seat]):
            raise Unreadable("bad-players", f"two players are called {quoted(player)}", line)
    return players


def find_player(name: str, players: Sequence[str], line: int | None) -> str:
    """The player of that name in any letter case, as the `players:` line spells it."""
    if name in players:
        return name
    wanted = " ".join(name.split()).casefold()
    for player in players:
        if player.casefold() == wanted:
            return player
    message = f"{quoted(name)} is not a player; the players are {listing(players)}"
    raise Unreadable("unknown-player", message, line)
