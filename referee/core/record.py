"""The grammar that all records share: `key: value` lines, then one turn a line, with `//` comments.

A game's `Notation` first tidies the lines, as a scorepad or a pasted board needs. Then every line is a
setting, free text, a row of a board, a turn or a title, or else the record is refused at that line.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from referee.core.lines import GRID_ROW, TITLE, Line, is_end, parse_line, read_lines, unpack_row
from referee.core.players import RESERVED, parse_players, score_line, split_names, split_result
from referee.core.text import plain
from referee.core.titles import as_first_turn, as_setting, check_title, is_title_word
from referee.core.verdict import Note, Unreadable
from referee.core.words import quoted

FREE_TEXT = ("date", "event", "round", "table", "note")
_AS_NOTES = ("notes", "comment", "comments", "remark", "remarks", "scorer", "scorekeeper")
_REMARKS = frozenset({*FREE_TEXT, *_AS_NOTES})
_EVERY_GAME = ("game", "players", "result", "winner", "winners", "moves")
_GAME = re.compile(r"(?i)(?:^|[,;\t])[\s\"]*game\"?(?:\s*:\"?|[,;\t])[\s\",;]*([^,;\t]*)")


@dataclass(frozen=True)
class Notation:
    """What the shared grammar has to know of how one game is written."""

    game: str
    keys: Collection[str]
    """Its own, beside those that every game has."""
    modes: Collection[str]
    is_play: Callable[[Line], bool]
    """Whether a line is plainly a move or a row of a board, whoever plays."""
    recognises: Callable[[Sequence[Line]], bool]
    """Whether lines that have no `game:` are plainly of this game."""
    tidy: Callable[[list[Line], list[Note]], list[Line]] = lambda lines, notes: lines
    """Rewrites this game's other forms as plain lines, and adds a note on whatever it had to assume."""

    @cached_property
    def all_keys(self) -> frozenset[str]:
        return frozenset({*RESERVED, *_EVERY_GAME, *_REMARKS, *self.keys})


@dataclass(frozen=True)
class Record:
    text: str = ""
    headers: dict[str, Line] = field(default_factory=dict)
    """The settings, by their keys in lower case."""
    turns: list[Line] = field(default_factory=list)
    """`end` is one of them."""
    grid: list[Line] = field(default_factory=list)
    """The rows of the board that the game starts from."""
    free_text: list[Line] = field(default_factory=list)
    """Each is named by one of `FREE_TEXT`."""
    names: Sequence[str] = ()
    """As the `players:` line lists them, or else as the result of a reported game does."""
    notes: list[Note] = field(default_factory=list)
    """What had to be assumed to read it."""

    def value(self, key: str, default: str = "") -> str:
        return self.headers[key].text if key in self.headers else default

    def line_of(self, key: str) -> int | None:
        return (self.headers[key].number or None) if key in self.headers else None

    def number(self, key: str, allowed: range | None = None) -> int | None:
        """Raises `Unreadable` unless the setting is missing, or is a whole number that is allowed."""
        if not (line := self.headers.get(key)):
            return None
        if not re.fullmatch("-?[0-9]{1,18}", line.text) or (allowed and int(line.text) not in allowed):
            within = f" from {allowed[0]} to {allowed[-1]}" if allowed else ""
            message = f'"{key}:" takes a whole number{within}, not {quoted(line.text)}'
            raise Unreadable("bad-value", message, line.number)
        return int(line.text)

    def players(self, fewest: int, most: int) -> tuple[str, ...]:
        return parse_players(self.names, fewest, most, self.line_of("players") or self.line_of("result"))

    @property
    def reported(self) -> bool:
        """Whether it gives only the result of a game that nobody recorded."""
        return "moves" in self.headers

    @property
    def about(self) -> dict[str, dict[str, str]]:
        """The JSON field for the free text, if there is any. Lines with the same key are joined."""
        texts: dict[str, list[str]] = {}
        for line in self.free_text:
            texts.setdefault(line.key, []).append(line.text)
        return {"about": {key: "\n".join(lines) for key, lines in texts.items()}} if texts else {}

    def with_settings(self, **settings: object) -> "Record":
        """Options that are given beside a record replace its own lines. None is not given."""
        given = {key: Line(0, key, str(value)) for key, value in settings.items() if value is not None}
        return replace(self, headers=self.headers | given) if given else self


def named_game(lines: Iterable[Line]) -> Line | None:
    """The `game:` line, also from a spreadsheet. Its text is the last word, as in "Molecular Scrabble"."""
    for line in lines:
        cell = None if line.key == "game" and line.text.isalpha() else _GAME.search(line.whole)
        if cell or line.key == "game":
            words = re.findall(r"[^\s\"'.]+", (cell[1] if cell else line.text).lower())
            return line._replace(name="game", text="".join(words[-1:]))
    return None


def read_record(text: str, notation: Notation, lines: list[Line] | None = None) -> Record:
    """Raises `Unreadable`. `lines` are those of the text, for a caller who has them already."""
    notes: list[Note] = []
    lines = notation.tidy(read_lines(text) if lines is None else lines, notes)
    record = Record(text, names=_names(lines), notes=notes)
    # A Molecule player may be "Ada=red", and goes by either half.
    seated = {half.strip().casefold() for name in record.names for half in (name, *name.split("="))}
    keys = notation.all_keys - (seated - RESERVED)
    titles: list[Line] = []
    for line in lines:
        if line.name in record.names and line.name not in RESERVED:
            record.turns.append(line)
        elif line.name == GRID_ROW:
            record.grid.append(line)
        else:
            for part in [line] if line.name == TITLE else unpack_row(line, keys, _REMARKS):
                _sort_in(part, record, keys, titles)
    _read_titles([*_take_title(record, notation), *titles], record, notation)
    _check_keys(record, notation)
    if not record.names and (names := _reported_names(record)):
        return replace(record, names=names)
    if "players" in record.headers and not record.names:  # it stood in a title, as "Player: Ada, Ben"
        return replace(record, names=split_names(record.value("players")))
    return record


def _names(lines: Sequence[Line]) -> list[str]:
    """They are needed first, because a player may be called "Date" or "Photo"."""
    rows = (line for line in lines if "players" in (line.typed or line.key).casefold())
    parts = (part for row in rows for part in unpack_row(row, RESERVED | _REMARKS, ()))
    if not (players := next((part for part in parts if part.key == "players"), None)):
        return []
    names = split_names(players.text)
    if len(names) <= players.text.count(",") + 1:
        return names
    # "Ben and Cy" is one team if it takes a turn or has a score.
    teams = [name.strip().casefold() for name in re.split("[,;\t]", players.text)]
    results = " ".join(line.text.casefold() for line in lines if line.key == "result")
    return split_names(players.text, {line.key for line in lines} | {t for t in teams if t in results})


def _reported_names(record: Record) -> list[str]:
    claim = record.headers.get("result") if record.reported else None
    return [name for name, _ in split_result(claim.text, (), claim.number)] if claim else []


def _sort_in(line: Line, record: Record, keys: Collection[str], titles: list[Line]) -> None:
    key = "winner" if line.key == "winners" else line.key
    if line.name == TITLE:
        titles.append(line)
    elif line.key not in keys:
        record.turns.append(line)
    elif key in _AS_NOTES:
        text = f"{key.capitalize()}: {line.text}" if key.startswith("score") else line.text
        record.free_text.append(line._replace(name="note", text=text))
    elif key in FREE_TEXT:
        record.free_text.append(line._replace(name=key))
    elif key in record.headers:
        message = f'"{key}:" is given twice, here and on line {record.line_of(key)}; a file holds one game'
        raise Unreadable("repeated-key", message, line.number)
    elif line.text or key not in ("moves", "winner"):  # an empty one is a heading, or a box to fill in
        record.headers[key] = line


def _take_title(record: Record, notation: Notation) -> list[Line]:
    """Takes out of the turns what stands above `game:`, or without that line above all of the game."""
    turns, game = record.turns, record.line_of("game") or 0
    first_key = min((line.number for key, line in record.headers.items() if key in RESERVED), default=None)
    top = game or min([first_key or len(record.text), *(row.number for row in record.grid[:1])])
    length = 0
    for line in turns:
        if line.number >= top or (game != first_key and notation.is_play(line)):
            break
        length += 1
    if not game and length == len(turns) and not (record.headers or record.grid):
        return []  # nothing but words is no title
    title, turns[:length] = turns[:length], []
    for key, line in list(record.headers.items()):
        if line.number < top and is_title_word(key, line.text, record.names):
            title.append(record.headers.pop(key))
    return title


def _read_titles(titles: Sequence[Line], record: Record, notation: Notation) -> None:
    skipped = [line for line in titles if not _use_as_setting(line, record, notation)]
    game = record.headers.get("game")
    # What comes before the game's name, as in "game: junior scrabble", is a title too.
    if game and (words := game.text.split()[:-1]):
        skipped += [parse_line(text, game.number) for text in dict.fromkeys([*words, " ".join(words)])]
    names = record.names or _reported_names(record)
    other_modes = [mode for mode in notation.modes if mode not in record.value("mode").casefold()]
    for line in skipped:
        check_title(line, names, other_modes, notation.is_play)
        if not game and line.name != TITLE:
            text = f"Line {line.number}, {quoted(line.whole)}, was taken for a title."
            record.notes.append(Note("title", text, line=line.number))


def _use_as_setting(line: Line, record: Record, notation: Notation) -> bool:
    """A proper line with the same key comes first."""
    setting = as_setting(line.whole, record.names)
    if "turn" in notation.keys and not (record.turns and record.turns[0].name):
        setting = setting or as_first_turn(line.whole, record.names)
    if not setting:
        return False
    key, value = setting
    given = record.headers.setdefault(key, line._replace(name=key, text=value))
    # Modes combine, so a second list of them might add to the first or replace it.
    if key in ("mode", "result") and value.casefold() not in given.text.casefold():
        message = f'the {key} is given twice, here and on line {given.number}; keep one "{key}:" line'
        raise Unreadable("repeated-key", message, line.number)
    return True


def _check_keys(record: Record, notation: Notation) -> None:
    headers = record.headers
    if (game := headers.get("game")) and game.text.lower().strip("\"'.,; ").split()[-1:] != [notation.game]:
        message = f"this is a record of {quoted(game.text)}, not of {notation.game}"
        raise Unreadable("wrong-game", message, game.number)
    for key, line in headers.items():
        if key not in notation.keys and key not in _EVERY_GAME:
            raise Unreadable("unknown-key", f'a record of {notation.game} has no "{key}:" line', line.number)
    turns = [line for line in record.turns[:2] if line.name or not is_end(line.text)]
    claim, moves = headers.get("result"), headers.get("moves")
    if moves and not _says_unknown(moves.text):
        message = 'only "unknown" can follow "moves:"; each turn has a line of its own'
        raise Unreadable("bad-value", message, moves.number)
    if moves and (stray := [*turns, *record.grid]):
        message = f'line {moves.number} says "moves: unknown"; take that out, or this line'
        raise Unreadable("unknown-line", message, stray[0].number)
    if moves and not claim:
        example = score_line(dict.fromkeys(record.names or ("Ada", "Ben"), 0))
        message = f'a game with unknown moves needs its scores: "result: {example}"'
        raise Unreadable("bad-result", message, moves.number)
    played = moves or turns or record.grid or "scores" in headers
    if claim and not played and any(n for _, n in split_result(claim.text, record.names, claim.number)):
        message = 'there is a result but no move; for a game that nobody recorded, add "moves: unknown"'
        raise Unreadable("bad-result", message, claim.number)


def _says_unknown(text: str) -> bool:
    return text.lower().strip(" \t.,;\"'") == "unknown"


def write_header(game: str, players: Sequence[str], **settings: object) -> str:
    """The first lines of a new record. Settings that are None or empty are left out."""
    names = ", ".join(players)
    if players and split_names(names) != list(players):
        message = f"{quoted(players[-1])} would be read back as two players; join its words in another way"
        raise Unreadable("bad-players", message)
    lines = {"game": game, "players": names, **settings}
    texts = ((key, " ".join(str(value).splitlines())) for key, value in lines.items() if value is not None)
    return "".join(f"{key}: {text}\n" for key, text in texts if text)


def parse_setting(typed: str, players: Sequence[str]) -> Line | None:
    """Free text or a claim that is typed at a prompt. None for anything else, which may be a move."""
    line = parse_line(" ".join(plain(typed).split()))
    if line.key in map(str.casefold, players):
        return None
    return line._replace(name=line.key) if line.key in (*FREE_TEXT, "result", "winner", "moves") else None


def with_setting(record: Record, key: str, value: str) -> str:
    """The record's text with this line in its place. A result with no turns reports an unrecorded game."""
    if key in map(str.casefold, record.names):
        raise Unreadable("bad-value", f'"{key}:" would be read as a turn of the player of that name')
    lines, new = record.text.removesuffix("\n").split("\n"), [f"{key}: {' '.join(value.split())}"]
    if key == "result" and not (record.turns or record.grid or record.reported):
        new.insert(0, "moves: unknown")
    given = {line.key: line for line in record.free_text if line.key != "note"} | record.headers
    if old := given.get(key):
        require_own_line(record, old.number)
        lines[old.number - 1 : old.number] = new
    elif key in ("note", "result", "winner"):
        lines += new
    else:
        # A scorepad's header may stand in for both lines, and a setting goes above it.
        above = [line for line in map(record.headers.get, ("players", "game")) if line and line.typed]
        lines.insert(above[0].number if above else 0, new[0])
    return "".join(f"{line}\n" for line in lines)


def without_lines(record: Record, numbers: Collection[int | None]) -> list[str]:
    """The lines of the record's text, but for these."""
    lines = record.text.removesuffix("\n").split("\n") if record.text else []
    return [line for number, line in enumerate(lines, 1) if number not in numbers] if numbers else lines


def require_own_line(record: Record, number: int) -> None:
    """A spreadsheet's row may hold two turns or settings, and to change one would lose the other."""
    if (
        sum(line.number == number for line in (*record.turns, *record.free_text, *record.headers.values()))
        > 1
    ):
        message = "this row holds more than one thing, so change it in the spreadsheet"
        raise Unreadable("shared-line", message, number)
