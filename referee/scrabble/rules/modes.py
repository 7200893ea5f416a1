"""The six modes, and which compounds they rule out."""

import re
from collections.abc import Collection, Iterable

from referee.chem import ATOMIC_NUMBERS, Compound
from referee.core.verdict import Fault, Unreadable
from referee.core.words import listing, quoted

MODES = ("organic", "ion", "challenge", "speed", "junior", "biology")
BIOLOGY_BONUS = 5
TURN_SECONDS = 60
JUNIOR_TILES = 5
JUNIOR_ELEMENTS = frozenset(symbol for symbol, number in ATOMIC_NUMBERS.items() if number <= 20)

# The rest of the rulebook's names, as in "Speed Lab" and "Teach & Challenge", and words for no mode.
_FILLERS = ("mode", "rules", "chemistry", "chemist", "teach", "lab", "bonus", "and")
_NO_MODE = ("none", "normal", "standard")


def parse_modes(texts: Iterable[str]) -> tuple[str, ...]:
    """The modes that the texts name, in the order of `MODES`."""
    words = re.findall(r"[^\s,;&+\"'.]+", " ".join(texts).lower())
    for word in words:
        if word not in MODES + _FILLERS + _NO_MODE or set(words).isdisjoint(MODES + _NO_MODE):
            raise Unreadable("unknown-mode", f"{quoted(word)} is not a mode; the modes are {listing(MODES)}")
    return tuple(mode for mode in MODES if mode in words)


def ruled_out(compound: Compound, modes: Collection[str]) -> Fault | None:
    """Why a listed compound may not be played in these modes."""
    if "organic" in modes and not compound.organic:
        rule = "organic mode takes only organic compounds"
        if "C" in compound.tiles:
            rule = "carbon oxides, carbonates, cyanide salts and carbides do not count in organic mode"
        return Fault("not-organic", f"{compound.formula} is not organic: {rule}")
    if "junior" in modes and (reason := _beyond_junior(compound)):
        return Fault("not-junior", f"{compound.formula} cannot be played in junior mode: {reason}")
    return None


def _beyond_junior(compound: Compound) -> str | None:
    if not JUNIOR_ELEMENTS.issuperset(compound.tiles):
        heavy = next(tile for tile in compound.tiles if tile not in JUNIOR_ELEMENTS)
        return f"{heavy} is not among the first 20 elements"
    if len(compound.tiles) > JUNIOR_TILES:
        return f"it has {len(compound.tiles)} tiles, and the most is {JUNIOR_TILES}"
    return None if compound.card else "it is not on the Master Reference Card"
