"""The verdict on one typed formula."""

from collections import Counter
from collections.abc import Collection, Iterator

from referee.chem import LONGEST_LINE, Compound, Finding
from referee.core.verdict import Fault, Note, Status, Verdict
from referee.core.words import counted, listing, quoted
from referee.scrabble.rules.modes import BIOLOGY_BONUS
from referee.scrabble.rules.ruleset import Rules, addable, described, teaching
from referee.scrabble.rules.tiles import BLANK, TileSet, term


def check_formula(typed: str, rules: Rules) -> Verdict:
    """Never raises. The points are those of the tiles on plain squares."""
    finding = _several(typed, rules) or rules.read(typed)
    compound, points = finding.compound, 0
    notes = []
    if finding.read_as:
        notes.append(Note("read-as", f"Read as {finding.read_as}.", formula=finding.read_as))
    if compound:
        points, arithmetic = face_value(compound, rules, finding.formula.blanks if finding.formula else ())
        summary = f"{described(compound)} is valid, for {counted(points, 'point')}."
        notes += [Note("arithmetic", arithmetic), *_bag_notes(compound, rules.tiles), *teaching(finding)]
    else:
        summary = finding.fault.message if finding.fault else ""
        notes += [*_caret(finding), *teaching(finding)]
        if formula := addable(finding):
            text = f"If your group agrees that it is real, add {formula} to the house rules."
            notes.append(Note("addable", text, addable=formula))
    details = {
        "typed": typed,
        "formula": finding.text,
        "name": (compound.name or None) if compound else None,
        "tiles": list(finding.tiles),
        "points": points,
        "suggestions": [other.formula for other in finding.suggestions],
    }
    faults = (finding.fault,) if finding.fault else ()
    return Verdict(finding.status, summary, faults, tuple(notes), game="scrabble", details=details)


def face_value(compound: Compound, rules: Rules, blanks: Collection[int] = ()) -> tuple[int, str]:
    """The points on plain squares, and their sum written out."""
    ions, worth = rules.ions(compound), rules.tiles.points
    tiles = enumerate(compound.tiles)
    terms = [term(tile, None if at in blanks else worth.get(tile), at in ions) for at, tile in tiles]
    points = sum(rules.values(compound.tiles, blanks))
    if "biology" in rules.modes and rules.is_biological(compound):
        terms.append(f"Biology Bonus {BIOLOGY_BONUS}")
        points += BIOLOGY_BONUS
    return points, f"{' + '.join(terms)} = {points}"


def _several(typed: str, rules: Rules) -> Finding | None:
    """`H2, O2` is no way to write H2O2. With only spaces it may be, so then the whole is tried first."""
    parts = typed.replace(",", " ").split(maxsplit=LONGEST_LINE)
    if len(parts) < 2 or not all(rules.read(part).compound for part in parts):
        return None
    if "," not in typed and rules.read(typed).compound:
        return None
    fault = Fault("ambiguous", f"{quoted(typed)} is {len(parts)} formulas; check each by itself")
    return Finding(typed, Status.UNREADABLE, typed.strip(), fault=fault)


def _caret(finding: Finding) -> list[Note]:
    if finding.position is None or not finding.typed.isprintable() or not 0 < len(finding.typed) <= 70:
        return []
    return [Note("typed", f"  {finding.typed}"), Note("caret", f"  {' ' * finding.position}^")]


def _bag_notes(compound: Compound, bag: TileSet) -> Iterator[Note]:
    short = Counter(compound.tiles) - Counter(bag.counts)
    if not short:
        return
    has = listing(f"{bag.counts.get(tile, 'no')} {tile}" for tile in short)
    needs = f"The bag has {has}, so this takes {counted(short.total(), 'blank')}"
    if short.total() > bag.counts.get(BLANK, 0):
        yield Note("too-few-tiles", f"{needs}: more than there are, so it cannot be laid with these tiles.")
    else:
        yield Note("needs-blanks", f"{needs}, and a blank scores 0.")
