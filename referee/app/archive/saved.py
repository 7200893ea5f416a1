"""Which photos have a saved record. The record stands for the photo, so each game is asked about once."""

import filecmp
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from referee.app import store
from referee.app.archive.batch import judge_file
from referee.app.archive.search import names_photo, search
from referee.core.house import HouseFiles
from referee.core.verdict import Status, Unreadable, Verdict


def photo_of(record: Verdict) -> tuple[Path, int | None] | None:
    """The file and the page that a record's `photo:` line names."""
    if not (origin := record.details.get("photo")):
        return None
    return HouseFiles(Path(record.source or "").parent).find(origin["name"]), origin["page"]


class SavedSheets:
    """The records that name a photo. Those that are given at first are looked at when a photo comes."""

    def __init__(self, verdicts: Iterable[Verdict] = ()) -> None:
        self._waiting = iter(verdicts)
        self._by_name: dict[tuple[str, int | None], list[tuple[Path, Verdict]]] = {}

    @classmethod
    def under(cls, paths: Sequence[str]) -> "SavedSheets":
        return cls(_records_of_photos(paths))

    def add(self, verdict: Verdict) -> None:
        if origin := photo_of(verdict):
            photo, page = origin
            records = self._by_name.setdefault((photo.name.casefold(), page), [])
            records.append((photo, verdict.of(verdict.source, {})))

    def record_of(self, photo: str, page: int | None) -> Verdict | None:
        """Of several, one that is valid."""
        for verdict in self._waiting:
            self.add(verdict)
        alike = self._by_name.get((Path(photo).name.casefold(), page), ())
        records = [record for named, record in alike if _is_same(named, Path(photo), record.source or "")]
        return min(records, key=lambda record: record.status != Status.VALID, default=None)

    def linked(self, verdict: Verdict) -> Verdict:
        """A photo gains `saved_as`. Where its record has settled or corrected it, the record's word holds."""
        if not (verdict.source and verdict.game == "molecule" and names_photo(verdict.source)):
            return verdict
        if not (record := self.record_of(verdict.source, verdict.details.get("page"))):
            return verdict
        details = {**verdict.details, "saved_as": record.source}
        same_points = sorted(verdict.scores.values()) == sorted(record.scores.values())
        if verdict.status == Status.UNREADABLE or (verdict.status == Status.VALID and same_points):
            return replace(verdict, details=details)
        return replace(
            record.of(verdict.source, details | {"atoms": [], "questions": [], "sheet_doubts": []}),
            faults=tuple(
                fault.reworded(fault.located(record.source))._replace(line=None) for fault in record.faults
            ),
            notes=(),
        )


def _records_of_photos(paths: Sequence[str]) -> Iterator[Verdict]:
    for source in search(paths):
        # A pipe can be read only once.
        if isinstance(source, str) and Path(source).is_file() and not names_photo(source):
            with suppress(Unreadable):
                if "photo" in store.read(source).text.lower():
                    yield judge_file(source)[0].verdict


def _is_same(named: Path, photo: Path, record: str) -> bool:
    """Of a photo with the right name: it is the same file or a copy, or was moved along with the record."""
    try:
        return named.samefile(photo) or filecmp.cmp(named, photo, shallow=False)
    except (OSError, ValueError):
        return Path(os.path.realpath(record)).parent in Path(os.path.realpath(photo)).parents
