"""All that one running referee holds: its tables, its evening and its queue of photos."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from referee.app import store
from referee.app.molecule.games import check_rules
from referee.app.scrabble.formulas import check_formulas
from referee.app.serving.evening import Evening
from referee.app.serving.photos import Photos
from referee.app.serving.tables import Tables
from referee.core.verdict import Unreadable
from referee.core.words import cause


class HouseRules(NamedTuple):
    """Chosen by whoever starts the referee, for every table."""

    scrabble: Path | None = None
    molecule: Path | None = None


_STANDARD = HouseRules()
# The first refusals build the indexes for suggestions and names, which no player should wait for.
_FIRST_CHECKS = ("CaCl", "water", "xyz")


class Room:
    """Safe on threads. Call `close` at the end."""

    def __init__(self, folder: Path, rules: HouseRules = _STANDARD) -> None:
        # A fault in the house rules is for the organiser to hear, and now.
        check_formulas(_FIRST_CHECKS, rules=rules.scrabble)
        check_rules(rules.molecule)
        store.make_folder(folder)
        try:
            self._unsaved = TemporaryDirectory(
                prefix=".referee-open-", dir=folder, ignore_cleanup_errors=True
            )
        except OSError as error:
            message = f"games cannot be saved here: {cause(error)}"
            raise Unreadable("cannot-write", message, source=str(folder)) from None
        self.rules, self.photos = rules, Photos()
        self.tables = Tables(folder, Path(self._unsaved.name).name, rules)
        self.evening = Evening(self.tables)

    def close(self) -> None:
        self.photos.close()
        self._unsaved.cleanup()
