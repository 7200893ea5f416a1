"""Which photos have a saved record, so that each game counts once."""

import filecmp
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from referee.app import store
from referee.app.archive.search import names_photo, search
from referee.core.retired import house
from referee.core.retired.record import parse_record
from referee.core.verdict import Unreadable, Verdict


class Saved(NamedTuple):
    record: str
    photo: Path
    page: int | None


class SavedSheets:
    """The records under `paths` that have a `photo:` line. The first photo starts the search."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths

    def of(self, photo: str) -> dict[int | None, str]:
        """The record of each page that has one. A file of one page has the page None."""
        alike = self._by_name.get(Path(photo).name.casefold(), [])
        return {saved.page: saved.record for saved in reversed(alike) if _is_from(saved, Path(photo))}

    def linked(self, verdict: Verdict) -> Verdict:
        """A photo's verdict gains `saved_as`, if it has a record."""
        if verdict.game != "molecule" or not verdict.source or not names_photo(verdict.source):
            return verdict
        record = self.of(verdict.source).get(verdict.details.get("page"))
        return replace(verdict, details={**verdict.details, "saved_as": record}) if record else verdict

    @cached_property
    def _by_name(self) -> dict[str, list[Saved]]:
        found: dict[str, list[Saved]] = {}
        for saved in self._search():
            found.setdefault(saved.photo.name.casefold(), []).append(saved)
        return found

    def _search(self) -> Iterator[Saved]:
        from referee.molecule.records.headers import read_origin

        for source in search(self._paths):
            # A pipe can be read only once.
            if isinstance(source, str) and os.path.isfile(source) and not names_photo(source):  # noqa: PTH113
                with suppress(Unreadable):
                    text = store.load(Path(source)).text
                    if "photo" in text.lower() and (origin := read_origin(parse_record(text), ())):
                        yield Saved(source, house.find(Path(source).parent, origin.name), origin.page)


def _is_from(saved: Saved, photo: Path) -> bool:
    """Of a photo with the right name: it is the same file or a copy, or was moved along with the record."""
    try:
        return saved.photo.samefile(photo) or filecmp.cmp(saved.photo, photo, shallow=False)
    except (OSError, ValueError):
        return Path(os.path.realpath(saved.record)).parent in Path(os.path.realpath(photo)).parents
