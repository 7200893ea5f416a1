"""Everything that a table agrees on: reference, modes and house rules, and what they make of a formula."""

import re
from collections.abc import Collection
from copy import copy
from typing import NamedTuple, Self

from referee.chem import LONGEST_LINE, Compound, Finding, Reference, Tiles, check_formula, looks_organic
from referee.core.memo import Memo
from referee.core.verdict import Fault, Illegal, Note, RefereeError, Status, Unreadable
from referee.core.words import listing, quoted
from referee.scrabble.rules.modes import JUNIOR_ELEMENTS, ruled_out
from referee.scrabble.rules.premiums import CLASSIC, MULTIPLIERS
from referee.scrabble.rules.tiles import AS_BLANK, BLANK, ORGANIC, STANDARD, TileSet, symbols


class Reading(NamedTuple):
    """The typed formula of a play."""

    tiles: Tiles = ()
    blanks: frozenset[int] = frozenset()
    flaw: Fault | None = None
    """Why it is no valid formula."""
    refusal: RefereeError | None = None
    """Why it does not even show which tiles are meant."""


class Rules:
    def __init__(
        self,
        reference: Reference,
        modes: tuple[str, ...] = (),
        tiles: TileSet | None = None,
        premiums: str = CLASSIC,
        full_reaction: int = 15,
        cross_formulas_score: bool = True,
        share_a_tile: bool = False,
        biology: frozenset[str] | None = None,
    ) -> None:
        """`biology` is the spellings that earn the Biology Bonus, in place of the reference's marks."""
        tiles = tiles or (ORGANIC if "organic" in modes else STANDARD)
        self.modes = modes
        self.challenge_mode = "challenge" in modes
        self.tiles = tiles.only(JUNIOR_ELEMENTS) if "junior" in modes else tiles
        self.premiums = premiums
        self.multipliers = tuple(map(MULTIPLIERS.get, premiums))
        """By square, for the tile and for the formula. None on a plain square."""
        self.full_reaction = full_reaction
        self.cross_formulas_score = cross_formulas_score
        self.share_a_tile = share_a_tile
        self.biology = biology
        self.before_additions: Rules | None = None
        """The same without the house rules' compounds, any of which may be newer than a game."""
        self._use(reference)

    def _use(self, reference: Reference) -> None:
        self.reference = reference
        # An archive plays the same few hundred formulas over and over.
        self.price = Memo(self._price).__getitem__
        self.reading = Memo(self._reading).__getitem__

    def with_reference(self, reference: Reference, before_additions: "Rules | None" = None) -> Self:
        rules = copy(self)
        rules._use(reference)
        rules.before_additions = before_additions
        return rules

    def as_of(self, edition: int) -> Self:
        if edition == self.reference.edition:
            return self
        before = self.before_additions
        return self.with_reference(self.reference.as_of(edition), before and before.as_of(edition))

    def accepting(self, formula: str, name: str = "") -> Self:
        """With a compound that the table has agreed on."""
        before, spelling = self.before_additions, addable_spelling(self.read(formula))
        reference = self.reference.accepting(spelling, name)
        return self.with_reference(reference, before and before.accepting(spelling, name))

    def compound(self, tiles: Tiles) -> Compound | None:
        """What these tiles spell, if it may be played."""
        compound = self.reference.find(tiles)
        if not (compound and self.modes and ruled_out(compound, self.modes)):
            return compound
        # In any order, the tiles of ammonium cyanate are also those of urea, which is organic.
        others = self.reference.rearranged(tiles) if self.reference.any_order else []
        return next((c._replace(tiles=tiles) for c in others if not ruled_out(c, self.modes)), None)

    def is_biological(self, compound: Compound) -> bool:
        if self.biology is None:
            return compound.biological
        # A structural formula comes after the listed spellings of its molecule.
        is_named_molecule = bool(compound.bonds) and self.biology.issuperset(compound.spellings[:-1])
        return compound.formula in self.biology or is_named_molecule

    def ions(self, compound: Compound | None) -> frozenset[int]:
        """The places of the tiles that count double."""
        return compound.ion_tiles if compound and "ion" in self.modes else frozenset()

    def values(self, tiles: Tiles, blanks: Collection[int] = ()) -> list[int]:
        """What each tile of a line is worth on a plain square."""
        ions, worth = self.ions(self.compound(tiles)), self.tiles.points
        plain = (0 if at in blanks else worth.get(tile, 0) for at, tile in enumerate(tiles))
        return [2 * points if at in ions else points for at, points in enumerate(plain)]

    def read(self, typed: str) -> Finding:
        """What the reference and the modes make of a typed formula."""
        finding = check_formula(typed, self.reference)
        if not self.modes:
            return finding
        if finding.compound and (fault := ruled_out(finding.compound, self.modes)):
            if other := self.compound(finding.tiles):
                return finding._replace(text=other.formula, compound=other, notes=())
            return finding._replace(status=Status.INVALID, compound=None, fault=fault, notes=())
        allowed = tuple(other for other in finding.suggestions if not ruled_out(other, self.modes))
        finding = finding._replace(suggestions=allowed)
        if finding.fault and finding.fault.code == "not-listed" and finding.tiles:
            added = Compound("it", finding.tiles, card=True, organic=looks_organic(finding.tiles))
            if fault := ruled_out(added, self.modes):
                note = Note("ruled-out", f"Even if your group added it, {fault.message}.")
                return finding._replace(notes=(*finding.notes, note))
        return finding

    def _price(self, line: bytes) -> tuple[Compound | None, list[int], int]:
        """`compound`, `values` and their sum, for a line as the board holds it."""
        tiles = symbols(line)
        values = self.values(tiles, [at for at, number in enumerate(line) if number > AS_BLANK])
        return self.compound(tiles), values, sum(values)

    def _reading(self, typed: str) -> Reading:
        finding = self.read(typed)
        # Words after a formula may pass for symbols, as "nice" does for Ni Ce.
        first, _, words = typed.partition(" ")
        is_remark = re.search("[a-z]{3}", words)
        if is_remark and not (finding.compound or first.islower()) and self.read(first).compound:
            message = f'{quoted(words)} is no part of a formula; a remark goes after "//"'
            return Reading(refusal=Unreadable("bad-turn", message))
        if finding.formula is None:
            return Reading(refusal=refusal(finding))
        # One tile, written alone, is judged by the line that it makes the other way.
        stands = finding.compound or (finding.fault and finding.fault.code == "lone-tile")
        return Reading(finding.tiles, finding.formula.blanks, None if stands else objection(finding))


def described(compound: Compound) -> str:
    return f"{compound.formula} ({compound.name})" if compound.name else compound.formula


def teaching(finding: Finding) -> list[Note]:
    """The reasons for a finding, and the nearest formulas to one that is rejected."""
    notes = list(finding.notes)
    if finding.suggestions:
        text = f"Did you mean {listing(map(described, finding.suggestions), 'or')}?"
        notes.append(Note("suggestions", text, formulas=[other.formula for other in finding.suggestions]))
    return notes


def addable(finding: Finding) -> str | None:
    """The formula, if all that it lacks is the group's word that it is real."""
    unlisted = finding.fault and finding.fault.code == "not-listed"
    if not unlisted or any(note.code == "ruled-out" for note in teaching(finding)):
        return None
    return finding.text.replace(BLANK, "")


def objection(finding: Finding, lead: str = "") -> Fault:
    """A rejection as one fault, for a play. Its field `addable` lets a door say how to make it count."""
    fault = finding.fault or Fault("not-listed", f"{finding.text} is not in the reference")
    text = " ".join([f"{lead}{fault.message}.", *teaching(finding)]).rstrip(".")
    return Fault(fault.code, Note(fault.code, text, **fault.fields, addable=addable(finding)))


def refusal(finding: Finding) -> RefereeError:
    """A rejection that stops the work."""
    return (Illegal if finding.status is Status.INVALID else Unreadable).of_faults([objection(finding)])


def addable_spelling(finding: Finding) -> str:
    """The group's word settles what is real, but not what is a formula that can be played."""
    if finding.fault:
        unlisted = finding.fault.code in ("not-listed", "wrong-order", "mistyped")
        if unlisted and not finding.formula:
            message = f"{finding.typed} can be read in several ways; give its letter case"
            raise Unreadable("ambiguous", message)
        if not unlisted or not 2 <= len(finding.tiles) <= LONGEST_LINE:
            raise refusal(finding)
    return finding.text.replace(BLANK, "")
