"""Telling when several records are one game: copies, and sheets that were saved more than once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from operator import attrgetter
from pathlib import Path

from referee.app.standings.dates import may_be_one_day
from referee.app.standings.results import TELLING, Result, Ring

# Of the atoms on the emptier sheet, those that a misreading or a correction may leave without a match.
_UNMATCHED_SHARE = 0.15
# Two photos of one finished sheet may differ by this many atoms. With more, one was taken during the game.
_MISSED_ATOMS = 2


def told_apart(result: Result, other: Result) -> bool:
    """Whether they have different dates, events, rounds or tables."""
    for key, text in result.about.items():
        theirs = other.about.get(key, text)
        differs = key != "note" and text.casefold() != theirs.casefold()
        if differs and not (key == "date" and may_be_one_day(text, theirs)):
            return True
    return False


def fingerprint(result: Result) -> int:
    """The same for every copy of a game. A game too short to tell by has one of its own."""
    if result.turns >= TELLING or (result.row and "date" in result.about):
        return hash((_outcome(result), result.course, bool(result.row)))
    return hash(result.identity)


def is_copy(result: Result, other: Result) -> bool:
    """Of two with one fingerprint. Two rows of one results sheet are two games, however alike."""
    if result.row != other.row and result.identity[:2] == other.identity[:2]:
        return False
    return not told_apart(result, other)


def look_the_same(counted: Iterable[Result]) -> Iterator[tuple[Result, Result]]:
    """Games that count separately, though only their results or their labels speak against it."""
    alike: dict[object, list[Result]] = {}
    for result in counted:
        earlier = alike.setdefault(_outcome(result), [])
        for other in earlier:
            same_turns = result.course == other.course
            if (same_turns and result.photo) or (
                (same_turns or not (result.turns and other.turns)) and not told_apart(result, other)
            ):
                yield other, result
                break
        earlier.append(result)


def may_be_versions(counted: Iterable[Result]) -> Iterator[tuple[Result, Result]]:
    """Games with different results that begin alike, or that two files report for one day."""
    alike: dict[object, list[Result]] = {}
    for result in counted:
        if result.turns >= TELLING:
            earlier = alike.setdefault((result.game, result.opening), [])
        elif result.row and "date" in result.about:
            earlier = alike.setdefault((result.game, frozenset(_players(result))), [])
        else:
            continue
        others = (other for other in earlier if other.sheet != result.sheet and not told_apart(result, other))
        if other := next((other for other in others if _outcome(other) != _outcome(result)), None):
            yield other, result
        earlier.append(result)


def may_go_on(counted: Iterable[Result], left_out: Iterable[Result]) -> Iterator[tuple[Result, Result]]:
    """A workbook's sheet that is not finished, and the next one, where that has the same players."""
    before = {(r.source, r.page + 1): r for r in left_out if r.page and r.obstacles[0].code == "unfinished"}
    for result in counted:
        if (first := before.get((result.source, result.page or 0))) and _players(first) == _players(result):
            yield first, result


def _outcome(result: Result) -> object:
    return result.game, frozenset((player.casefold(), points) for player, points in result.scores.items())


def saved_again(sheets: Sequence[Result]) -> Iterator[tuple[Result, Result, bool]]:
    """Each sheet that gives way, the one that takes its place, and whether both are of the same photo."""
    photos = {sheet: _photo_of(sheet) for sheet in sheets}

    def is_same(sheet: Result, other: Result) -> bool:
        if told_apart(sheet, other):
            return False
        # A name such as photo.jpg may have been used again for another game.
        if photos[sheet] == photos[other]:
            return _same_places(sheet.rings, other.rings)
        # Names may have been swapped or misspelt, and a pen may look another colour in another light.
        return not _players(sheet).isdisjoint(_players(other)) and any(
            _lies_in(sheet.rings, other.rings, attrgetter(owner, "value")) for owner in ("player", "pen")
        )

    groups: list[list[Result]] = []
    for sheet in sorted(sheets, key=lambda sheet: -len(sheet.rings)):
        if group := next((group for group in groups if any(is_same(sheet, other) for other in group)), None):
            group.append(sheet)
        else:
            groups.append([sheet])
    for group in groups:
        full = len(group[0].rings) - _MISSED_ATOMS
        last_photos = {photos[sheet] for sheet in group if len(sheet.rings) >= full}
        final = [sheet for sheet in group if photos[sheet] in last_photos]
        best = max(final, key=lambda sheet: (not sheet.obstacles, not sheet.mark, _changed_at(sheet.source)))
        yield from ((sheet, best, photos[sheet] == photos[best]) for sheet in group if sheet is not best)


def is_another_sheet(rings: Sequence[Ring], others: Sequence[Ring]) -> bool:
    """False where the first has too few atoms to tell by."""
    return _can_line_up(rings) and not _lies_in(rings, others, attrgetter("value"))


def clash(sheet: Result, best: Result) -> bool:
    """Whether two records of one finished sheet, of which either could count, name different winners."""
    winners = ({name.casefold() for name in result.winners} for result in (sheet, best))
    finished = len(sheet.rings) >= len(best.rings) - _MISSED_ATOMS
    return finished and not (sheet.obstacles or best.obstacles) and next(winners) != next(winners)


def _players(result: Result) -> set[str]:
    return set(map(str.casefold, result.scores))


def _photo_of(sheet: Result) -> object:
    """Its size stands for a photo, because a copy may have another name."""
    assert sheet.photo
    path, page = sheet.photo
    with suppress(OSError, ValueError):
        return path.stat().st_size, page
    return path.absolute(), page


def _changed_at(source: str) -> float:
    with suppress(OSError):
        return Path(source).stat().st_mtime
    return 0


def _same_places(rings: Sequence[Ring], others: Sequence[Ring]) -> bool:
    """Two readings of one photo agree closely on where the rings are, whatever they make of them."""
    found = sum(any(abs(ring.centre - other.centre) < ring.radius / 3 for other in others) for ring in rings)
    return found >= min(len(rings), len(others)) * (1 - _UNMATCHED_SHARE)


def _can_line_up(rings: Sequence[Ring]) -> bool:
    return len(rings) >= TELLING and sum(ring.value == 5 for ring in rings) >= 2


def _lies_in(rings: Sequence[Ring], fuller: Sequence[Ring], kind: Callable[[Ring], object]) -> bool:
    """Whether the atoms are on the fuller sheet too, whichever way up it was. Two 5s line the sheets up."""
    if not _can_line_up(rings):
        return False
    fives = [ring for ring in rings if ring.value == 5]
    first, second = max(product(fives, fives), key=lambda pair: abs(pair[0].centre - pair[1].centre))
    span, places = second.centre - first.centre, dict[object, list[complex]]()
    for ring in fuller:
        places.setdefault(kind(ring), []).append(ring.centre)
    for start, stop in product(places.get(kind(first), ()), places.get(kind(second), ())):
        turn = (stop - start) / span if span else 0
        spare = len(rings) * _UNMATCHED_SHARE
        for ring in rings:
            place = start + (ring.centre - first.centre) * turn
            near = places.get(kind(ring), ())
            spare -= not any(abs(place - other) < ring.radius * abs(turn) for other in near)
            if spare < 0:
                break
        else:
            return True
    return False
