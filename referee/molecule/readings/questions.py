"""Turns the doubts of a judgement into as few questions as will settle them."""

from referee.core.words import counted
from referee.molecule.doubts import about_atom, about_sheet
from referee.molecule.judgement import Judgement, Question
from referee.molecule.sheet import Atom, Sheet, Spot


def questions_on(judgement: Judgement) -> tuple[Question, ...]:
    """Doubts about the sheet come first, since a new photo may be the answer to all."""
    sheet, doubts = judgement.sheet, judgement.doubts
    groups: dict[object, list[Atom]] = {}
    for atom in sheet.atoms:
        if atom.id in doubts:
            groups.setdefault(_cause(atom), []).append(atom)

    def usefulness(atoms: list[Atom]) -> tuple[bool, int]:
        # What the audit doubts often follows from a misreading, and goes away with it.
        return bool(atoms[0].doubts), sum(map(judgement.stake, atoms))

    ranked = sorted(groups.values(), key=usefulness, reverse=True)
    return (
        *(Question((), about_sheet(doubt), doubt.spot, doubt) for doubt in sheet.doubts),
        *(_question(_most_typical_first(atoms, sheet), judgement) for atoms in ranked),
    )


def _cause(atom: Atom) -> object:
    """The same for all the atoms that one answer settles."""
    if atom.has_doubt("show-through"):
        return "show-through"
    return (atom.player, atom.style) if atom.doubts and atom.style is not None else atom.id


def _most_typical_first(atoms: list[Atom], sheet: Sheet) -> list[Atom]:
    style = sheet.styles.get(atoms[0].style or 0)
    first = min(atoms, key=lambda atom: style.ties.get(atom.id, 1) if style else 0)
    return [first, *(atom for atom in atoms if atom is not first)]


def _question(atoms: list[Atom], judgement: Judgement) -> Question:
    first, *others = atoms
    doubts = judgement.doubts[first.id]
    text = f"Look at {first}: {about_atom(first, doubts)}."
    if others and first.has_doubt("show-through"):
        text = (
            f"Are these {len(atoms)} faint rings on the back of the page? Look at {first}: "
            "to drop it drops them all, and any other answer keeps them all."
        )
    elif others:
        text += f" The answer also settles {counted(len(others), 'look-alike')}."
    spot = Spot(first.x, first.y, first.diameter) if judgement.sheet.placed else None
    return Question(tuple(atom.id for atom in atoms), text, spot, doubts[0])
