"""One sheet of Molecule in play: corrected, judged, shown and saved, whether a photo or a record gave it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from referee.app import store
from referee.app.molecule import answers, views
from referee.app.molecule.state import State, ToMm
from referee.core.retired import house
from referee.core.retired.endings import after_end, reported_verdict
from referee.core.retired.record import Line, Record, about
from referee.core.verdict import Unreadable, Verdict
from referee.molecule.corrections import Correction
from referee.molecule.judgement import Judgement
from referee.molecule.names import Seat, named, player_called
from referee.molecule.records.headers import Origin, refuse_unwritable
from referee.molecule.records.writing import remarks_on, write_sheet
from referee.molecule.report import BLANK_DETAILS, Place, in_mm, verdict_of
from referee.molecule.rules.moves import Attempt, closed_atoms
from referee.molecule.sheet import Atom, Sheet
from referee.molecule.tolerances import Tolerances
from referee.molecule.trying import try_move

if TYPE_CHECKING:
    from referee.app.molecule.picture.offers import Offer
    from referee.vision.molecule.photo import Photo


@dataclass(frozen=True)
class Source:
    """Where a sheet came from."""

    name: str | None = None
    """As the user gave it. A verdict's `source`."""
    page: int | None = None
    """In a file of several pages."""
    photo: "Photo | None" = None
    photo_file: Path | None = None
    """The photo itself, or the one that a record was saved from."""
    origin: Origin | None = None
    """A record's `photo:` line."""
    rules: Path | None = None
    claim: Line | None = None
    """A record's `result:` line."""
    notes: tuple[str, ...] = ()
    """About the file, such as an encoding that was assumed."""
    record: Record = Record({}, [])  # noqa: RUF009 - it is never changed
    """For its free text and its `end`."""
    reported: Mapping[str, int] | None = None
    """The scores of a game that nobody recorded."""


class MoleculeGame:
    """Each state of the sheet is audited once, however many views are asked of it.

    Positions in corrections and views are pixels of the upright photo, or mm for a record.
    """

    def __init__(self, sheet: Sheet, tolerances: Tolerances, source: Source) -> None:
        self.source = source
        self._place: Place = source.photo.to_pixels if source.photo else in_mm
        self._to_mm: ToMm = source.photo.to_mm if source.photo else lambda x, y: (x, y)
        self._states = [State.first(sheet, tolerances, from_photo=source.photo is not None)]

    @property
    def warnings(self) -> tuple[str, ...]:
        """About this machine and not this sheet, such as how to add Tesseract."""
        return tuple(self.source.photo.notes) if self.source.photo else ()

    def correct(self, *corrections: Correction) -> None:
        """Makes all of the corrections, as one step, or none of them."""
        if corrections:
            self._states.append(self._states[-1].corrected(corrections, self._to_mm))

    def rename(self, seats: Sequence[Seat]) -> None:
        """Gives each of these pens a name, as one step that `undo` takes back."""
        for seat in seats:
            refuse_unwritable(seat.name)
        state = self._states[-1]
        self._states.append(replace(state, sheet=named(state.sheet, seats)))

    @property
    def steps(self) -> int:
        """How many times `undo` can be called."""
        return len(self._states) - 1

    def undo(self) -> None:
        if len(self._states) == 1:
            raise Unreadable("nothing-to-undo", "there is no correction to take back")
        self._states.pop()

    def has_player(self, word: str) -> bool:
        """By name or by pen."""
        return self._states[-1].has_player(word)

    def verdict(self) -> Verdict:
        return self._verdict(self._judgement())

    def scores(self) -> list[views.Score]:
        return [] if self.source.reported else views.scores(self._judgement())

    def questions(self) -> list[views.Question]:
        """The most useful first."""
        return self._questions(self._judgement())

    def has_room_left(self) -> bool:
        """Whether a sheet that was put forward as finished could clearly be played on."""
        judgement = self._judgement()
        sheet = judgement.sheet
        known = sheet.placed and sheet.paper and not sheet.doubts
        return bool(known and sheet.atoms and not sheet.ordered and not judgement.finished)

    def open_moves(self) -> views.OpenMoves:
        if self.source.reported or not self._states[-1].sheet.placed:
            raise Unreadable("no-positions", 'open moves need the position of each atom, as in "at 59,50"')
        judgement = self._judgement(with_moves=True)
        closed = closed_atoms(judgement.sheet, self._tolerances(), judgement.support, judgement.moves)
        return views.open_moves(judgement, self._verdict(judgement), self._place, [] if self._end else closed)

    def colours(self) -> dict[str, str]:
        """By player, as the picture draws them."""
        from referee.app.molecule.picture.style import colours_of

        return colours_of(self._judgement().sheet)

    def offers(self) -> list[tuple["Offer", views.Circle]]:
        """The open moves as the picture draws them, each with its place."""
        from referee.app.molecule.picture.offers import offers_on

        judgement = self._judgement(with_moves=True)
        return [
            (offer, views.Circle(*self._place(offer.move.x, offer.move.y, judgement.coin)))
            for offer in offers_on(judgement)
        ]

    def try_move(self, attempt: Attempt) -> answers.Answer:
        """Whether the move may be made. The player is a name or a pen, and the game stays as it is."""
        judgement = self._judgement()
        sheet, verdict = judgement.sheet, self._verdict(judgement)
        if sheet.ordered and judgement.faults:
            return answers.Answer(answers.after_illegal_move(verdict), [])
        attempt = attempt._replace(
            player=player_called(attempt.player, sheet.players, sheet.pens, None),
            on=None if attempt.on is None else self.atom(attempt.on).id,
            at=attempt.at and self._to_mm(*attempt.at),
        )
        trial = try_move(judgement, self._tolerances(), attempt, self._end is not None)
        verdict = answers.verdict_on(attempt, trial, judgement, verdict, self._place)
        questions = self._questions(replace(judgement, questions=trial.questions))
        return answers.Answer(verdict.with_notes(self.source.notes), questions)

    def capacity(self, number: int) -> answers.AtomOutlook:
        """What this atom can still carry, whoever's turn it is."""
        judgement, atom = self._judgement(), self.atom(number)
        return answers.outlook_of(atom, judgement, self._tolerances(), self._place)

    def picture(self, suffix: str, *, with_moves: bool = False) -> bytes:
        """The content of a .png, .jpg or .webp file."""
        # Pillow takes longer to import than a record takes to judge.
        from referee.app.molecule.picture import annotate

        judgement = self._judgement(with_moves)
        questions = self._questions(judgement)
        return annotate(judgement, self._verdict(judgement), questions, self.source.photo, suffix)

    def record(self, folder: Path) -> str:
        """The sheet as a record to keep in `folder`. It gives the same scores and status."""
        source, judgement = self.source, self._judgement()
        headers = {"moves": "unknown"} if source.reported else {}
        if source.photo_file:
            page = source.origin.page if source.origin else source.page
            headers["photo"] = str(Origin(house.name_from(folder, source.photo_file), page))
        if source.rules:
            headers["rules"] = house.name_from(folder, source.rules)
        if source.claim:
            headers["result"] = source.claim.text
        free_text = [(str(line.name), line.text) for line in source.record.free_text]
        text = write_sheet(judgement.sheet, [*free_text, *headers.items()], remarks_on(judgement))
        return f"{text}end\n" if source.record.end else text

    def save(self, path: Path, *, replace: bool = False) -> None:
        store.create(path, self.record(path.parent), replace=replace)

    def atom(self, number: int) -> Atom:
        for atom in self._states[-1].shown.atoms:
            if atom.id == number:
                return atom
        key = (
            "the annotated picture shows the numbers"
            if self.source.photo
            else "they are numbered by their lines"
        )
        message = f"there is no atom {number} on the sheet; {key}"
        raise Unreadable("bad-move", message)

    def _tolerances(self) -> Tolerances:
        return self._states[-1].tolerances.on(self._states[-1].shown)

    @property
    def _end(self) -> int | None:
        """The line by which the record says that the game is over."""
        return self.source.record.end or self.source.record.unrecorded

    def _judgement(self, with_moves: bool = False) -> Judgement:
        judgement = self._states[-1].judgement(with_moves)
        end = self._end
        if not end or (judgement.faults and judgement.sheet.ordered):
            return judgement
        late = [after_end(turn.line).fault for turn in judgement.sheet.turns() if (turn.line or 0) > end]
        return replace(judgement, finished=True, moves=(), faults=(*judgement.faults, *late[:1]))

    def _verdict(self, judgement: Judgement) -> Verdict:
        source = self.source
        if source.reported:
            verdict = reported_verdict("molecule", source.reported, BLANK_DETAILS)
        else:
            verdict = verdict_of(judgement, self._place, source.claim)
        details = {**verdict.details, "page": source.page, "photo": source.origin and source.origin._asdict()}
        return replace(
            verdict.with_notes(source.notes), source=source.name, details=details | about(source.record)
        )

    def _questions(self, judgement: Judgement) -> list[views.Question]:
        return views.questions(judgement, self._place)
