"""A sheet as it was read, with the corrections so far. Correcting it gives the next state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from referee.molecule import corrections
from referee.molecule.adding import add_atom, lies_in, may_hide_several
from referee.molecule.corrections import AcceptDoubt, AddAtom, ConfirmAtom, Correction, DropAtom, SetAtom
from referee.molecule.judge import judge_sheet
from referee.molecule.judgement import Judgement
from referee.molecule.names import by_name_or_pen
from referee.molecule.readings.choice import settle
from referee.molecule.sheet import Atom, Doubt, Sheet, Spot
from referee.molecule.tolerances import Tolerances

ToMm = Callable[[float, float], tuple[float, float]]


@dataclass(frozen=True)
class State:
    sheet: Sheet
    tolerances: Tolerances
    from_photo: bool
    last_number: int
    """The highest that an atom has had. A dropped atom's number is not used again."""
    accepted: frozenset[Doubt | None] = frozenset()
    """Doubts about the whole sheet, rounded. None stands for all."""
    _judgements: dict[bool, Judgement] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def first(cls, sheet: Sheet, tolerances: Tolerances, from_photo: bool) -> "State":
        return cls(sheet, tolerances, from_photo, max((atom.id for atom in sheet.atoms), default=0))

    @cached_property
    def shown(self) -> Sheet:
        """The sheet that is judged. Choosing between a photo's readings can raise doubts of its own."""
        sheet = self._without_accepted(self.sheet)
        return self._without_accepted(settle(sheet, self.tolerances)) if self.from_photo else sheet

    def judgement(self, with_moves: bool) -> Judgement:
        if with_moves not in self._judgements:
            self._judgements[with_moves] = judge_sheet(self.shown, self.tolerances, with_moves)
        return self._judgements[with_moves]

    def has_player(self, word: str) -> bool:
        return by_name_or_pen(word, self.sheet.players, self.sheet.pens) is not None

    def corrected(self, changes: Sequence[Correction], to_mm: ToMm) -> "State":
        state = self
        for change in changes:
            if not isinstance(change, ConfirmAtom):
                state = state._with(change, to_mm, self)
        told = {change.atom for change in changes if isinstance(change, SetAtom)}
        sheet = state.sheet
        for change in changes:
            if isinstance(change, ConfirmAtom):
                now = corrections.find_atom(state.shown, change.atom)
                if change.atom not in told and change.atom <= self.last_number:
                    _refuse_ambiguous(corrections.find_atom(self.shown, change.atom), now)
                sheet = corrections.confirm_atom(sheet, now)
        sheet = corrections.spread_show_through(sheet, self.sheet)
        if self.from_photo or sheet.measured:
            sheet = corrections.without_lost_pens(sheet, self.sheet)
        return replace(state, sheet=sheet)

    def _with(
        self, change: SetAtom | DropAtom | AddAtom | AcceptDoubt, to_mm: ToMm, before: "State"
    ) -> "State":
        match change:
            case SetAtom():
                return replace(self, sheet=corrections.set_atom(self.sheet, change))
            case DropAtom():
                return replace(self, sheet=corrections.drop_atom(self.sheet, change.atom))
            case AcceptDoubt():
                return replace(self, accepted=self.accepted | {change.doubt and _rounded(change.doubt)})
            case AddAtom():
                x, y = to_mm(*change.at) if change.at else (0, 0)
                return self._adding(replace(change, at=change.at and (round(x, 1), round(y, 1))), before)

    def _adding(self, new: AddAtom, before: "State") -> "State":
        # The spots from before this step count, since one thumb may hide several atoms.
        spots = {doubt: doubt.spot for doubt in before.shown.doubts if doubt.spot}
        number, coin = self.last_number + 1, self.tolerances.on(self.sheet).coin
        sheet = add_atom(self.sheet, new, number, coin, list(spots.values()))
        added = sheet.atoms[-1]
        places = [added, replace(added, x=new.at[0], y=new.at[1])] if new.at else [added]
        answered = {
            _rounded(doubt)
            for doubt, spot in spots.items()
            if any(lies_in(place, spot) for place in places)
            if doubt.code != "cover" or not may_hide_several(spot, before.sheet, coin)
        }
        return replace(self, sheet=sheet, last_number=number, accepted=self.accepted | answered)

    def _without_accepted(self, sheet: Sheet) -> Sheet:
        if not self.accepted:
            return sheet
        left = (doubt for doubt in sheet.doubts if not self.accepted & {None, _rounded(doubt)})
        return replace(sheet, doubts=tuple(left))


def _rounded(doubt: Doubt) -> Doubt:
    """As in a settled sheet, so that a doubt is known again before and after settling."""
    return doubt._replace(spot=doubt.spot and Spot(*(round(float(mm), 1) for mm in doubt.spot)))


def _refuse_ambiguous(before: Atom, after: Atom) -> None:
    if (before.player, before.value) != (after.player, after.value):
        raise corrections.refusal(
            f"atom {before.id} was read as {before.player} {before.value}, but the other corrections make it "
            f"{after.player} {after.value}; say which it is"
        )
