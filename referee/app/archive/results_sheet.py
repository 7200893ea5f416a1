"""A results sheet: a table headed `date, game, player, score, player, score`, with a reported game a row.

Each row is written out as the record that it stands for, so the one grammar accounts for its cells.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, zip_longest
from pathlib import Path

from referee.app import GAMES
from referee.app.games import judge_text, refusal
from referee.core import limits
from referee.core.lines import Line, parse_line
from referee.core.players import parse_players
from referee.core.record import FREE_TEXT
from referee.core.tables import Row, read_rows, separator_of, split_row
from referee.core.text import Decoded, plain
from referee.core.titles import check_title
from referee.core.verdict import Unreadable, Verdict
from referee.core.words import quoted

_TITLE_LINES = 50
_SYNONYMS = {"name": "player", "team": "player", "points": "score", "pts": "score", "day": "date"}
_SYNONYMS |= {"timestamp": "date"}
_SYNONYMS |= {"notes": "note", "comment": "note", "comments": "note", "remarks": "note", "winners": "winner"}
_KEYS = (*FREE_TEXT, "game", "winner", "mode")
# A seat's mark, as in "Player 2", "score_b" and "Player 2 score".
_SEAT = re.compile(r"[0-9]+|\b[a-d]\b")
_SCORE = re.compile(r"(?i)([+-]?[0-9]{1,9})(?:[.,]00?)?(?: ?(?:points?|pts?)\.?)?")


def is_results_sheet(text: str) -> bool:
    return _header_line(text) is not None


def judge_rows(sheet: Decoded, folder: Path, source: str | None) -> Iterator[Verdict]:
    """Each verdict has its `row`. What stands above the header holds for every row that says no other."""
    lines, top = plain(sheet.text).split("\n"), _header_line(sheet.text) or 0
    if len(lines) > limits.SHEET_ROWS + 1:
        raise Unreadable("too-large", f"a results sheet has at most {limits.SHEET_ROWS:,} rows")
    if long := next((n for n, line in enumerate(lines, 1) if len(line) > limits.LINE_LENGTH), None):
        message = f"the line is longer than the limit of {limits.LINE_LENGTH:,} characters"
        raise Unreadable("too-large", message, long)
    header, *rows = read_rows(list(enumerate(lines, 1))[top:], separator_of(lines[top]))
    rows = [row for row in rows if row.cells != header.cells]
    seats = [place for place, heading in enumerate(header.cells) if _kind(heading) == "player"]
    names = {row.cells[place].casefold() for row in rows for place in seats if row.cells[place:]}
    if not (rows := [row for row in rows if not _is_remark(row, names)]):
        raise Unreadable("empty-file", "the results sheet has no game under its header yet", header.number)
    titles = [(parse_line(line).key, line) for line in lines[:top]]
    for row in rows:
        try:
            own = _record(header.cells, row.cells)
            labels = {parse_line(line).key for line in own}.intersection(FREE_TEXT) - {"note"}
            above = ["" if key in labels else line for key, line in titles]
            verdict = judge_text("\n".join([*above, *own]), folder, source)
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
        if "game" in line and ("score" in line or "points" in line or "pts" in line):
            kinds = [*map(_kind, split_row(plain(line[: limits.LINE_LENGTH]), separator_of(line)))]
            if "game" in kinds and min(kinds.count("player"), kinds.count("score")) >= 2:
                return None if "source" in kinds and "status" in kinds else index
    return None


def _kind(heading: str) -> str:
    """What a column holds. "Game 2" and "Game no" number the games, and do not name them."""
    heading = heading.lower().replace("_", " ").strip(" *:")
    words = [_SYNONYMS.get(word, word) for word in re.findall("[a-z]+", _SEAT.sub(" ", heading))]
    if words and set(words) <= {"player", "score"}:
        return "score" if "score" in words else "player"
    return _SYNONYMS.get(heading, heading)


def _is_remark(row: Row, names: Collection[str]) -> bool:
    """An empty row, a rule of dashes, a comment, or a heading in the first column, such as "Week 2"."""
    if not any(cell.strip("-:= ") for cell in row.cells) or row.cells[0].startswith("//"):
        return True
    if any(row.cells[1:]) or (text := row.cells[0].casefold()).isdecimal():
        return False
    return not any(re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text) for word in (*GAMES, *names) if word)


def _record(headings: Sequence[str], cells: Sequence[str]) -> list[str]:
    columns: dict[str, list[tuple[str, str]]] = {}
    further = cycle(("player", "score"))  # the header need not be as long as the largest game
    last = max(place for place, heading in enumerate(headings) if heading)
    for place, (heading, cell) in enumerate(zip_longest(headings, cells, fillvalue="")):
        kind = next(further) if place > last and _kind(headings[last]) == "score" else _kind(heading)
        columns.setdefault(kind, []).append((heading, cell))
    seats = _seats(columns.pop("player"), columns.pop("score"))
    players = parse_players([name for name, _ in seats], 2, limits.SHEET_COLUMNS // 2)
    if not any(cell for _, cell in columns["game"]):
        raise Unreadable("unknown-game", "this row does not say which game was played")
    lines = []
    for kind, heading, cell in [(key, *pair) for key, pairs in columns.items() for pair in pairs if pair[1]]:
        if kind not in _KEYS and not (kind in ("", "#", "id") and cell.isdecimal() and cell == cells[0]):
            check_title(Line(0, None, cell, f"{heading}\t{cell}"), players, (), lambda line: False)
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
    for name, score in seats:
        if name and not score:
            raise Unreadable("bad-result", f"{quoted(name)} has no score")
        if score and not _SCORE.fullmatch(score):
            raise Unreadable("bad-result", f"{quoted(score)} is not a score; write a whole number")
        if score and not name:
            raise Unreadable("bad-result", f"the score {quoted(score)} has no player")
    if sum(bool(name) for name, _ in seats) < 2:
        raise Unreadable("bad-result", "a game needs at least two players, each with a score")
    return [(name, _SCORE.sub(r"\1", score)) for name, score in seats if name]
