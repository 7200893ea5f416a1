"""The one tally, from verdicts to standings. `validate`, `standings` and the page all use it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from pathlib import Path

from referee.app.archive.batch import judge_all
from referee.app.archive.saved import SavedSheets
from referee.app.archive.search import names_photo, search
from referee.app.printing import print_to
from referee.app.standings import repeats
from referee.app.standings.dates import NO_YEAR, Period, readings
from referee.app.standings.names import alphabetical, better_spelling, look_alikes
from referee.app.standings.results import Result, result_of
from referee.app.standings.table import RANKING, Standing, Totals
from referee.core.players import outcome, score_line
from referee.core.verdict import Fault, Status, Verdict
from referee.core.words import counted, quoted

ALL_TIME = Period()
_ANOTHER_GAME = 'if it is another game, give the two different "round:" lines or columns'
_REPEATS = {
    "same-photo": "{} was saved from the same photo, and takes its place; delete the one that is wrong",
    "same-sheet": f"{{}} is the same sheet, photographed again, and takes its place; {_ANOTHER_GAME}",
    "same-turns": f"{{}} has the same turns, and takes its place; {_ANOTHER_GAME}",
    "same-row": f"{{}} has the same date and result, and takes its place; {_ANOTHER_GAME}",
}
_UNSAVED = Fault(
    "unsaved-photo", "a photo counts only through a record that is saved with the players' names"
)


@dataclass(frozen=True)
class Term:
    tables: dict[str | None, list[Standing]]
    """By game. The last, under None, is all games together."""
    counted: list[Result]
    left_out: list[Result]
    period: Period
    outside: list[Result]
    """The games before or after the period."""

    @property
    def names(self) -> list[str]:
        """Everyone who has played, each spelt one way, in the alphabet's order."""
        no_names = {"unnamed", "machine", *_REPEATS}
        named = (r for r in self.left_out if no_names.isdisjoint(f.code for f in r.obstacles))
        names = {row.player.casefold(): row.player for row in self.tables.get(None, ())}
        for name in (name for result in named for name in result.scores):
            names[name.casefold()] = better_spelling(names.get(name.casefold(), name), name)
        return sorted(names.values(), key=alphabetical)

    @property
    def checks(self) -> list[str]:
        """What may be wrong, though it is counted."""
        return list(self._checks())

    def _checks(self) -> Iterator[str]:
        yield from (f"{result}: {result.warning}" for result in self.counted if result.warning)
        games = (result.scores for result in (*self.counted, *self.left_out))
        for first, second in look_alikes((row.player for row in self.tables.get(None, ())), games):
            yield f'"{first}" and "{second}" may be one person; if so, spell the name one way in the records.'
        for one, other in repeats.look_the_same(self.counted):
            yield f"{one} and {other} have the same result, and both count; if they are one game, delete one."
        for one, other in repeats.may_be_versions(self.counted):
            yield f"{one} and {other} may be two versions of one game, and both count; if so, delete one."
        for one, other in repeats.may_go_on(self.counted, self.left_out):
            yield f"{other} counts by itself; if it goes on from {one}, put all the turns on one sheet."
        dates = (result.about["date"] for result in (*self.counted, *self.outside) if any(self.period))
        if vague := [text for text in dates if any(day.year == NO_YEAR for day in readings(text))]:
            yield (
                f"The date of {counted(len(vague), 'game')} has no year, as in {quoted(vague[0])}, "
                "and was taken to be within the last twelve months."
            )


class Tally:
    """Takes verdicts one by one. Without `explains`, only the term's tables hold, and memory stays level."""

    def __init__(self, period: Period = ALL_TIME, *, explains: bool = True) -> None:
        self._period, self._explains = period, explains
        self._added = self.not_counted = 0
        self._outside: dict[object, Result] = {}
        self._totals = Totals()
        self._counted: dict[int, tuple[Result, ...]] = {}
        self._left_out: dict[object, Result] = {}
        # What becomes of a photo or a saved sheet is known only when all have been seen.
        self._photos: list[Result] = []
        self._sheets: dict[object, Result] = {}
        self._saved = SavedSheets()

    def add(self, verdict: Verdict) -> None:
        self._added += 1
        if "row" not in verdict.details and names_photo(verdict.source):
            faults = verdict.faults if verdict.status == Status.UNREADABLE else (_UNSAVED,)
            page, source = verdict.details.get("page"), verdict.source or ""
            photo = Result(source, page, None, verdict.game, {}, (), {}, faults, order=self._added)
            self._photos.append(photo)
            return
        result = result_of(verdict)
        result.order = self._added
        if result.photo:
            self._saved.add(verdict)
            self._sheets.setdefault(result.identity, result)
        else:
            self._count(result)

    def term(self) -> Term:
        """Call it once, after the last verdict."""
        sheets = list(self._sheets.values())
        for sheet, best, same_photo in list(repeats.saved_again(sheets)):
            if repeats.clash(sheet, best):
                wins = (outcome(result.scores, True) for result in (best, sheet))
                text = f"it clashes with {sheet}, the same game: here {next(wins)}, and there {next(wins)}"
                best.mark = Fault("unsure", f"{text}. It counts as {score_line(best.scores)}.")
            sheet.obstacles = _gives_way("same-photo" if same_photo else "same-sheet", best)
        unsaved = (photo for photo in self._photos if not self._saved.record_of(photo.source, photo.page))
        for result in chain(sheets, unsaved):
            self._count(result)
        in_order = attrgetter("order")
        games = sorted(chain.from_iterable(self._counted.values()), key=in_order)
        left_out = sorted(self._left_out.values(), key=in_order)
        return Term(self._totals.ranked(), games, left_out, self._period, list(self._outside.values()))

    def _count(self, result: Result) -> None:
        inside = self._period.holds(result.about.get("date", "")) if result.scores else True
        if inside is False:
            self._outside[result.identity] = result
            return
        if isinstance(inside, Fault) and not any(f.code in ("machine", *_REPEATS) for f in result.obstacles):
            result.obstacles += (inside,)
        if result.obstacles:
            self._leave_out(result)
            return
        key = repeats.fingerprint(result)
        copies = self._counted.get(key, ())
        twin = next((other for other in copies if repeats.is_copy(result, other)), None)
        if twin is None or (twin.mark and not result.mark):  # a corrected copy takes the first one's place
            self._totals.add(result)
            self._counted[key] = tuple(other for other in copies if other is not twin) + self._kept(result)
            if twin is None:
                return
            self._totals.add(replace(result, mark=twin.mark), -1)
            result, twin = twin, result
        if not self._explains:
            self.not_counted += 1
        elif result.identity != twin.identity:
            result.obstacles = _gives_way("same-row" if result.row else "same-turns", twin)
            self._leave_out(result)

    def _kept(self, result: Result) -> tuple[Result]:
        if self._explains or result.row:
            return (result,)
        labels = tuple((key, text) for key, text in result.about.items() if key != "note")
        return _stand_in(labels, result.mark and result.mark.code)

    def _leave_out(self, result: Result) -> None:
        self.not_counted += 1
        if self._explains:
            self._left_out.setdefault(result.identity, result)


@lru_cache(maxsize=256)
def _stand_in(labels: tuple[tuple[str, str], ...], mark: str | None) -> tuple[Result]:
    """Just enough to tell a copy by. Games share it, which saves 600 bytes on each."""
    return (Result("", None, None, None, {}, (), dict(labels), (), Fault(mark, "") if mark else None),)


def _gives_way(code: str, to: Result) -> tuple[Fault]:
    return (Fault(code, _REPEATS[code].format(to)),)


def standings_of(verdicts: Iterable[Verdict], period: Period = ALL_TIME) -> Term:
    """Each verdict needs its `source`. No record or photo is read."""
    tally = Tally(period)
    for verdict in verdicts:
        tally.add(verdict)
    return tally.term()


def term_of(paths: Sequence[str], period: Period, skipped: Callable[[str], None]) -> Term:
    """No photo is read, because none counts by itself. `skipped` hears of files that hold no game."""
    with closing(judge_all(search(paths, skipped), photos=False)) as files:
        return standings_of((judged.verdict for file in files for judged in file), period)


def write_page(path: Path, term: Term, title: str, *, replace: bool = False) -> None:
    print_to(path, "standings.html", replace=replace, term=term, title=title, ranking=RANKING)
