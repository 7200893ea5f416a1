"""The sentence for each kind of doubt."""

from referee.core.words import listing
from referee.molecule.sheet import Atom, Doubt, Reading

_NAME_THE_PENS = "so name the colours of the pens."

ABOUT_PENS = {
    "other-pens": "These pens look {inks}, not like {pens}, "
    "so check that this is the right photo, and score it again with the pens as they look.",
    "more-pens": "The photo seems to show more pens than {pens}, which mixes up the scores, "
    "so score the photo again with every pen named.",
    "alike-pens": "The pens {pens} look too alike here, so check whose each atom is.",
    "one-pen": f"Only one pen can be told apart ({{pens}}), {_NAME_THE_PENS}",
    "mixed-pens": f"The {{pens}} atoms may be from two pens that look alike, {_NAME_THE_PENS}",
    "uneven-pens": f"The numbers of {{pens}} atoms are far apart: two pens may look alike, {_NAME_THE_PENS}",
}
ABOUT_SHEET = ABOUT_PENS | {
    "slanted": "The photo is taken too much from the side, so take it again from above the page.",
    "too-small": "The atoms are too small in this photo, so take it again from closer, "
    "or send it at full size.",
    "cropped": "Part of the page seems to be cut off, so take the photo again with all of it in view.",
    "blurred": "The photo is too blurred, so take it again in good light, holding the camera still.",
    "second-game": "There seem to be rings beyond this page, so take the photo again "
    "with no other game in view.",
    "cover": "Something next to atom {near} may hide an atom, such as a coin, a finger or a reflection, "
    "so look under it or take the photo again.",
    "unread-drawing": "A drawing near atom {near} was not read, so check that it is no atom.",
    "no-game": "This does not look like a game of Molecule, so check that the photo shows the whole sheet.",
    "hard-to-read": "Too many atoms are hard to read, so take the photo again, closer and in better light.",
    "out-of-time": "The audit did not finish in time, so every atom is counted unchecked; "
    'in a record, say with "on" what the atoms hang from.',
    "marked": "The record marks the sheet as doubtful.",
}
ABOUT_ATOM = {
    "scribbled-out": "it may be scribbled out",
    "no-atom": "it may not be an atom",
    "broken-ring": "its ring is not whole",
    "show-through": "it may show through from the back of the page",
    "no-digit": "the mark may be no number from 1 to 5",
    "other-reading": "may be {readings}",
    "likelier-foul": "looks more like {readings}, which would be a foul",
    "too-far": "may be too far from atom {near} to hang from it",
    "may-score": "may score by hanging from atom {near}; a borderline touch decides",
    "may-block": "may be a blocker on atom {near}; a borderline touch decides",
    "marked": "marked as doubtful",
}


def about_sheet(doubt: Doubt) -> str:
    """A sentence that says what to do."""
    facts = {"near": doubt.near, "pens": listing(doubt.pens), "inks": listing(doubt.inks)}
    return doubt.words or ABOUT_SHEET[doubt.code].format(**facts)


def about_atom(atom: Atom, doubts: tuple[Doubt, ...]) -> str:
    """`it may not be an atom; may be a 2`."""

    def reason(doubt: Doubt) -> str:
        readings = listing((_difference(atom, reading) for reading in doubt.readings), "or")
        return doubt.words or ABOUT_ATOM[doubt.code].format(near=doubt.near, readings=readings)

    return "; ".join(map(reason, doubts))


def _difference(atom: Atom, other: Reading) -> str:
    """`a 2`, `blue` or `blue's 2`."""
    if other.value == atom.value:
        return other.player
    return f"a {other.value}" if other.player == atom.player else f"{other.player}'s {other.value}"
