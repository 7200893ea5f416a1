"""A doubt as a record keeps it after a "?": a code in brackets, or a person's own words."""

import re
from collections.abc import Callable

from referee.molecule.doubts import ABOUT_ATOM, ABOUT_SHEET, about_sheet
from referee.molecule.records.lengths import MM, POSITION, write_mm
from referee.molecule.sheet import Doubt, Reading, Spot

_OF_SHEET = re.compile(rf"(?:\[([a-z-]+)\] ?)?(?:{POSITION} ?size ?{MM} ?:)?", re.IGNORECASE)
_OF_ATOM = re.compile(r"\[([a-z-]+)(?:: (.+ [1-5]))?\]")

# Releases 0.1 and 0.2 saved sentences without a code, and people may write the first of these.
_OLD_OF_ATOM = {
    "other-reading": re.compile(r"may be a [1-5](?:, a [1-5])*+(?: or a [1-5])?"),
    "likelier-foul": re.compile(r"looks more like a [1-5], which would be a foul"),
}
_OLD_OF_SHEET = {
    "cover": re.compile(r"next to atom [0-9]+ may hide an atom"),
    "alike-pens": re.compile(r"two pens|pens .+ look too alike|more pens than|Only one pen"),
}


def read_sheet_doubt(text: str) -> Doubt:
    """`[cover] at 80,40 size 25: any words`, where each part may be left out."""
    text = " ".join(text.split())
    start = _OF_SHEET.match(text)
    assert start, "every part is optional"
    code, x, y, size = start.groups()
    words = text[start.end() :].strip()
    if code not in ABOUT_SHEET or not words:
        code = next((code for code, old in _OLD_OF_SHEET.items() if old.search(words)), "marked")
    return Doubt(code, Spot(float(x), float(y), float(size)) if size else None, words=words)


def write_sheet_doubt(doubt: Doubt) -> str:
    code = "" if doubt.code == "marked" else f"[{doubt.code}] "
    where = "at {},{} size {}: ".format(*map(write_mm, doubt.spot)) if doubt.spot else ""
    return f"{code}{where}{one_line(about_sheet(doubt))}"


def read_atom_doubts(text: str, player: str, find_player: Callable[[str], str]) -> tuple[Doubt, ...]:
    """`[no-atom]; [other-reading: red 2, blue 3]`. `player` is the atom's own."""

    def read(part: str) -> Doubt:
        if (coded := _OF_ATOM.fullmatch(part)) and coded[1] in ABOUT_ATOM:
            others = re.findall(r"([^,]+) ([1-5])(?:, |$)", coded[2] or "")
            return Doubt(coded[1], readings=tuple(Reading(int(n), find_player(who), 0) for who, n in others))
        code = next((code for code, old in _OLD_OF_ATOM.items() if old.fullmatch(part)), "marked")
        digits = re.findall("[1-5]", part) if code != "marked" else []
        return Doubt(
            code, readings=tuple(Reading(int(n), player, 0) for n in digits), words=part * (not digits)
        )

    return tuple(read(part) for part in text.strip().split("; "))


def write_atom_doubts(doubts: tuple[Doubt, ...], word_for: Callable[[str], str]) -> str:
    """`word_for` gives the word that stands for a player in the record."""

    def write(doubt: Doubt) -> str:
        others = ", ".join(f"{word_for(player)} {value}" for value, player, _ in doubt.readings)
        return one_line(doubt.words) or f"[{doubt.code}{others and ': '}{others}]"

    return "; ".join(map(write, doubts))


def one_line(text: str) -> str:
    """Two slashes would start a comment."""
    return " ".join(re.sub("/+", "/", text).split())
