"""Telling when several records are one game: copies, and sheets that were saved more than once."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from referee.app import store
from referee.app.standings.results import Result, Ring
from referee.core.retired import house
from referee.core.retired.record import parse_record
from referee.core.verdict import Unreadable

# Two games can agree by chance in fewer turns or atoms than this.
_TELLING = 10
# Of the atoms on the emptier sheet, those that a misreading or a correction may leave without a match.
_UNMATCHED_SHARE = 0.15
# Two photos of one finished sheet may differ by this many atoms. With more, one was taken during the game.
_MISSED_ATOMS = 2


class Repeat(NamedTuple):
    result: Result
    of: Result
    kind: str
    """`same-photo`, `same-sheet` or `same-turns`; or `same-result`, which may well be another game."""


def repeats(results: Sequence[Result]) -> Iterator[Repeat]:
    sheets = list(_saved_again([result for result in results if result.photo]))
    yield from sheets
    dropped = {repeat.result.source for repeat in sheets}
    yield from _copies(
        [result for result in results if not result.obstacles and result.source not in dropped]
    )


def _saved_again(sheets: Sequence[Result]) -> Iterator[Repeat]:
    groups: list[list[Result]] = []
    photos = {sheet.source: _photo_of(sheet) for sheet in sheets}

    def kind(sheet: Result, other: Result) -> str | None:
        if _told_apart(sheet, other):
            return None
        if photos[sheet.source] == photos[other.source]:
            # A name such as photo.jpg may have been used again for another game.
            return "same-photo" if _same_places(sheet.rings, other.rings) else None
        return (
            "same-sheet"
            if _players(sheet) == _players(other) and _lies_in(sheet.rings, other.rings)
            else None
        )

    for sheet in sorted(sheets, key=lambda sheet: -len(sheet.rings)):
        group = next((group for group in groups if any(kind(sheet, other) for other in group)), None)
        if group is None:
            groups.append([sheet])
        else:
            group.append(sheet)
    for group in groups:
        full = len(group[0].rings) - _MISSED_ATOMS
        last_photos = {photos[sheet.source] for sheet in group if len(sheet.rings) >= full}
        final = [sheet for sheet in group if photos[sheet.source] in last_photos]
        best = max(final, key=lambda sheet: (not sheet.obstacles, _changed_at(sheet.source)))
        for sheet in group:
            if sheet is not best:
                yield Repeat(
                    sheet, best, "same-photo" if photos[sheet.source] == photos[best.source] else "same-sheet"
                )


def _copies(results: Sequence[Result]) -> Iterator[Repeat]:
    alike: dict[object, list[Result]] = {}
    turns_on_file = cache(_turns_on_file)

    def turns(result: Result) -> tuple[object, ...]:
        return result.turns or turns_on_file(result.source)

    # Of a record and its corrected copy, the second counts.
    for result in sorted(results, key=lambda result: result.mark is not None):
        scores = frozenset((player.casefold(), points) for player, points in result.scores.items())
        earlier = alike.setdefault((result.game, scores), [])
        rivals = [other for other in earlier if not _told_apart(result, other)]
        twins = [other for other in rivals if turns(other) == turns(result)]
        if twins and len(turns(result)) >= _TELLING:
            yield Repeat(result, twins[0], "same-turns")
            continue
        if twins := twins or [other for other in rivals if not turns(other) or not turns(result)]:
            yield Repeat(result, twins[0], "same-result")
        earlier.append(result)


def _told_apart(result: Result, other: Result) -> bool:
    keys = result.about.keys() & other.about.keys() - {"note"}
    return any(result.about[key].casefold() != other.about[key].casefold() for key in keys)


def _players(result: Result) -> set[str]:
    return set(map(str.casefold, result.scores))


def _photo_of(sheet: Result) -> tuple[str, int | None]:
    assert sheet.photo
    name, page = sheet.photo
    return os.path.normcase(os.path.abspath(house.find(Path(sheet.source).parent, name))), page  # noqa: PTH100


def _changed_at(source: str) -> float:
    with suppress(OSError):
        return Path(source).stat().st_mtime
    return 0


def _turns_on_file(source: str) -> tuple[object, ...]:
    with suppress(Unreadable):
        turns = parse_record(store.load(Path(source)).text).turns
        return tuple("".join(line.text.casefold().split()) for line in turns)
    return ()


def _same_places(rings: Sequence[Ring], others: Sequence[Ring]) -> bool:
    """Two readings of one photo agree closely on where the rings are, whatever they make of them."""
    found = sum(any(abs(ring.centre - other.centre) < ring.radius / 3 for other in others) for ring in rings)
    return found >= min(len(rings), len(others)) * (1 - _UNMATCHED_SHARE)


def _lies_in(rings: Sequence[Ring], fuller: Sequence[Ring]) -> bool:
    """Whether the atoms are on the fuller sheet too, whichever way up it was. Two 5s line the sheets up."""
    fives = [ring for ring in rings if ring.value == 5]
    if len(rings) < _TELLING or len(fives) < 2:
        return False
    first, second = max(product(fives, fives), key=lambda pair: abs(pair[0].centre - pair[1].centre))
    span, places = second.centre - first.centre, dict[tuple[str, int], list[complex]]()
    for ring in fuller:
        places.setdefault((ring.player, ring.value), []).append(ring.centre)
    for start, stop in product(places.get((first.player, 5), ()), places.get((second.player, 5), ())):
        turn = (stop - start) / span if span else 0
        spare = len(rings) * _UNMATCHED_SHARE
        for ring in rings:
            place = start + (ring.centre - first.centre) * turn
            near = places.get((ring.player, ring.value), ())
            spare -= not any(abs(place - other) < ring.radius * abs(turn) for other in near)
            if spare < 0:
                break
        else:
            return True
    return False
