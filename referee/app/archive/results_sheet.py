"""A results sheet: a table headed `date, game, player, score, player, score`, with a reported game a row.

Each row is written out as the record that it stands for, so the one grammar accounts for its cells.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, zip_longest
from pathlib import Path

from referee.app import GAMES
from referee.app.games import judge_text, refusal
from referee.app.standings.dates import readings
from referee.core import limits
from referee.core.lines import Line, parse_line, unpack_row
from referee.core.players import parse_players
from referee.core.record import FREE_TEXT
from referee.core.tables import Row, read_rows, separator_of, split_row, write_row
from referee.core.text import Decoded, plain
from referee.core.titles import check_title, mentions, title_parts
from referee.core.verdict import Unreadable, Verdict
from referee.core.words import quoted

_TITLE_LINES = 50
_HEADINGS = {
    "player": ("name", "team", "opponent", "loser"),
    "score": ("points", "pts"),
    "date": ("day", "timestamp", "date played", "date of game"),
    "game": ("game played",),
    "note": ("notes", "comment", "comments", "remarks"),
    "winner": ("winners", "won by", "result", "outcome"),
}
_SYNONYMS = {word: kind for kind, words in _HEADINGS.items() for word in words}
_SHARED_KEYS = ("date", "event", "round", "table", "game", "mode")
"""A line with one of these may stand for all the rows below it."""
_KEYS = (*_SHARED_KEYS, "winner", "note")
_SEAT_KINDS = ("player", "score")
_NUMBERING = ("", "#", "id")
# What people and forms put in a seat that nobody took.
_NOBODY = ("", "-", "0", "n/a", "none", "nobody", "bye")
# A seat's mark, as in "Player 2", "score_b" and "Player 2 score".
_SEAT = re.compile(r"[0-9]+|\b[a-d]\b")
_SCORE = re.compile(r"(?i)([+-]?[0-9]{1,9})(?:[.,]00?)?(?: ?(?:points?|pts?)\.?)?")


def is_results_sheet(text: str) -> bool:
    return _header_line(text) is not None


def judge_rows(sheet: Decoded, folder: Path, source: str | None) -> Iterator[Verdict]:
    """Each verdict has its `row`. A line such as `date:` holds for the rows below it that say no other."""
    lines, top = plain(sheet.text).split("\n"), _header_line(sheet.text) or 0
    if len(lines) > limits.SHEET_ROWS + 1:
        raise Unreadable("too-large", f"a results sheet has at most {limits.SHEET_ROWS:,} rows")
    if long := next((n for n, line in enumerate(lines, 1) if len(line) > limits.LINE_LENGTH), None):
        message = f"the line is longer than the limit of {limits.LINE_LENGTH:,} characters"
        raise Unreadable("too-large", message, long)
    header, *rows = read_rows(list(enumerate(lines, 1))[top:], separator_of(lines[top]))
    rows = [row for row in rows if row.cells != header.cells]
    kinds = _kinds(header.cells)
    if kinds.count("game") > 1:
        message = "this looks like two tables side by side; put one below the other"
        raise Unreadable("repeated-key", message, header.number)
    seats = [place for place, kind in enumerate(kinds) if kind == "player"]
    names = {row.cells[place].casefold() for row in rows for place in seats if row.cells[place:]}
    if all(_is_remark(row, names) or _settings(row.cells, names) for row in rows):
        raise Unreadable("empty-file", "the results sheet has no game under its header yet", header.number)
    above = [_settings(split_row(line, separator_of(line)), names) for line in lines[:top]]
    titles = ["" if settings else line for line, settings in zip(lines, above, strict=False)]
    shared = {key: text for settings in above for key, text in settings.items()}
    for row in rows:
        settings = _settings(row.cells, names)
        shared = _still_in_force(shared, row.cells, settings) | settings
        if settings or _is_remark(row, names):
            continue
        try:
            record = _record(header.cells, kinds, row.cells, shared)
            verdict = judge_text("\n".join([*titles, *record]), folder, source)
        except Unreadable as error:
            verdict = refusal(error, source)
        faults = (
            fault if 0 < (fault.line or 0) <= top else fault._replace(line=row.number)
            for fault in verdict.faults
        )
        verdict = replace(verdict, faults=tuple(faults), details={**verdict.details, "row": row.number})
        yield verdict.with_notes(sheet.notes)


def _header_line(text: str) -> int | None:
    """From 0. The rows that `validate` saves have such columns too, and would count each game again."""
    for index, line in enumerate(text.lower().split("\n", _TITLE_LINES)[:_TITLE_LINES]):
        if "score" in line or "points" in line or "pts" in line:
            kinds = _kinds(split_row(plain(line[: limits.LINE_LENGTH]), separator_of(line)))
            # Without one of these two, its rows could be the turns of one game.
            of_games = "game" in kinds or (
                "date" in kinds and set(kinds) <= {*_KEYS, *_SEAT_KINDS, *_NUMBERING}
            )
            if of_games and min(map(kinds.count, _SEAT_KINDS)) >= 2:
                return None if "source" in kinds and "status" in kinds else index
    return None


def _kinds(headings: Sequence[str]) -> list[str]:
    """Beside a "Loser", the "Winner" is a seat too."""
    has_loser = "loser" in map(str.lower, headings)
    return ["player" if has_loser and one.lower() == "winner" else _kind(one) for one in headings]


def _kind(heading: str) -> str:
    """What a column holds. "Game 2" and "Game no" number the games, and do not name them."""
    heading = heading.lower().replace("_", " ").strip(" *:")
    words = [_SYNONYMS.get(word, word) for word in re.findall("[a-z]+", _SEAT.sub(" ", heading))]
    if words and set(words) <= set(_SEAT_KINDS):
        return "score" if "score" in words else "player"
    return _SYNONYMS.get(heading, heading)


def _settings(cells: Sequence[str], names: Collection[str]) -> dict[str, str]:
    """Those of a row such as `date: 8 Oct` or `Game,Elementis`, or of a heading that is a date or a game."""
    filled = [cell for cell in cells if cell]
    if len(filled) == 1 and parse_line(filled[0]).key not in (*_KEYS, "result"):
        keyed = [("date" if readings(part) else _game_key(part), part) for part in title_parts(filled[0])]
        if any(mentions(part, names) for key, part in keyed if not key):
            return {}
        return {key: part.removesuffix(" results") for key, part in keyed if key}
    parts = unpack_row(parse_line(write_row([*filled, ""])), _SHARED_KEYS, FREE_TEXT)
    return {part.key: part.text for part in parts} if all(part.key in _SHARED_KEYS for part in parts) else {}


def _game_key(text: str) -> str:
    return "game" if text.lower().removeprefix("molecular ").removesuffix(" results") in GAMES else ""


def _still_in_force(shared: dict[str, str], cells: Sequence[str], settings: dict[str, str]) -> dict[str, str]:
    """A heading that is not understood may be another date or, unless it is like "Week 2", another game."""
    heading = "".join(cells).strip("-:= ")
    if settings or sum(map(bool, cells)) != 1 or not heading or heading.startswith(("//", "note")):
        return shared
    ended = ("date",) if re.fullmatch(r"\w+ [0-9]+", heading) else ("date", "game")
    return {key: text for key, text in shared.items() if key not in ended}


def _is_remark(row: Row, names: Collection[str]) -> bool:
    """An empty row, a rule of dashes, a comment, or a heading in the first column, such as "Week 2"."""
    if not any(cell.strip("-:= ") for cell in row.cells) or row.cells[0].startswith("//"):
        return True
    return not (any(row.cells[1:]) or row.cells[0].isdecimal() or mentions(row.cells[0], (*GAMES, *names)))


def _record(
    headings: Sequence[str], kinds: Sequence[str], cells: Sequence[str], shared: Mapping[str, str]
) -> list[str]:
    columns: dict[str, list[tuple[str, str]]] = {}
    further = cycle(("player", "score"))  # the header need not be as long as the largest game
    last = max(place for place, heading in enumerate(headings) if heading)
    for place, (kind, heading, cell) in enumerate(zip_longest(kinds, headings, cells, fillvalue="")):
        kind = next(further) if place > last and kinds[last] == "score" else kind
        columns.setdefault(kind, []).append((heading, cell))
    seats = _seats(columns.pop("player"), columns.pop("score"))
    players = parse_players([name for name, _ in seats], 2, limits.SHEET_COLUMNS // 2)
    filled = [(kind, heading, cell) for kind, pairs in columns.items() for heading, cell in pairs if cell]
    own = {kind for kind, _, _ in filled}
    if "game" not in own and "game" not in shared:
        raise Unreadable("unknown-game", 'this row does not say which game was played; add a column "game"')
    lines = [f"{key}: {text}" for key, text in shared.items() if key not in own]
    for kind, heading, cell in filled:
        if kind not in _KEYS and not (kind in _NUMBERING and cell.isdecimal() and cell == cells[0]):
            # Under a heading such as "Also played", a name that is new could have a score too.
            names = [*players, cell.rpartition(" ")[0]] if "play" in kind else players
            check_title(Line(0, None, cell, f"{heading}\t{cell}"), names, (), lambda line: False)
        lines.append(f"{kind}: {cell}" if kind in _KEYS else f"note: {heading} {cell}")
    result = ", ".join(f"{name} {score}" for name, score in seats)
    return [*lines, f"players: {', '.join(players)}", "moves: unknown", f"result: {result}"]


def _seats(names: list[tuple[str, str]], scores: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each name with its score. The columns pair off in order, or by their marks where both have the same."""
    marks = [
        [_SEAT.findall(head.lower().replace("_", " ")) for head, _ in cells] for cells in (names, scores)
    ]
    if marks[0] != marks[1] and all(marks[0].count(mark) == marks[1].count(mark) == 1 for mark in marks[1]):
        scores = [score for _, score in sorted(zip(map(marks[0].index, marks[1]), scores, strict=True))]
    seats = [(name, score) for (_, name), (_, score) in zip_longest(names, scores, fillvalue=("", ""))]
    seats = [seat for seat in seats if not all(cell.lower() in _NOBODY for cell in seat)]
    for name, score in seats:
        if name and not score:
            raise Unreadable("bad-result", f"{quoted(name)} has no score")
        if score and not _SCORE.fullmatch(score):
            raise Unreadable("bad-result", f"{quoted(score)} is not a score; write a whole number")
        if score and not name:
            raise Unreadable("bad-result", f"the score {quoted(score)} has no player")
    if len(seats) < 2:
        raise Unreadable("bad-result", "a game needs at least two players, each with a score")
    return [(name, _SCORE.sub(r"\1", score)) for name, score in seats]
