"""Players, who go by a name, by the colour of their pen, or by both."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.core.players import find_player, parse_players
from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted
from referee.molecule.sheet import Atom, Doubt, Reading, Sheet

_COLOUR = re.compile(
    r"\b(?:aqua|black|blue|brown|burgundy|crimson|cyan|gold|gr[ae]y|green|indigo|lilac|lime|magenta|maroon"
    r"|navy|olive|orange|pencil|pink|purple|red|silver|teal|turquoise|violet|yellow)\b",
    re.IGNORECASE,
)
MOST_PLAYERS = 12
UNEVEN_PENS = 1.6
"""Players take turns, so a pen with this many times the atoms of another may be two pens."""


class Seat(NamedTuple):
    """A player as a person gives them. Without a name of their own, both are the pen."""

    name: str
    pen: str

    def __str__(self) -> str:
        return self.name if self.name == self.pen else f"{self.name}={self.pen}"


def is_colour(words: str) -> bool:
    """`red`, `light blue` or `blue 2`, but not a slip such as `rde`."""
    return _COLOUR.search(words) is not None


def pen_of(player: str, sheet: Sheet) -> str | None:
    return sheet.pens.get(player) or (player if is_colour(player) else None)


def seats_of(sheet: Sheet) -> list[Seat]:
    return [Seat(player, sheet.pens.get(player, player)) for player in sheet.players]


def by_name_or_pen(word: str, sheet: Sheet) -> str | None:
    """The player who is meant, in any letter case. An exact match comes first, and then a name."""
    wanted = " ".join(word.split())
    called = [*zip(sheet.players, sheet.players, strict=True), *sheet.pens.items()]
    called.sort(key=lambda one: one[1] != wanted)
    return next((player for player, other in called if other.casefold() == wanted.casefold()), None)


def player_called(word: str, sheet: Sheet, line: int | None = None) -> str:
    return by_name_or_pen(word, sheet) or find_player(word, sheet.players, line)


def word_for(player: str, sheet: Sheet) -> str:
    """The pen stands for its player, so that a name is spelt only once and is corrected in one place."""
    pen = sheet.pens.get(player, player)
    return pen if is_colour(pen) and by_name_or_pen(pen, sheet) == player else player


def split_seat(entry: str) -> Seat:
    """`Ada=red`, or one word for both."""
    name, _, pen = (part.strip() for part in entry.rpartition("="))
    return Seat(name, pen) if name and pen else Seat(entry, entry)


def refuse_unwritable(name: str) -> None:
    """A new name has to read back from a saved sheet."""
    if parse_players([name], 1, 1) != (name,) or name[0] == "?" or name.casefold() in ("photo", "photo map"):
        message = f"{quoted(name)} cannot be a name, because it would not read back from a record"
        raise Unreadable("bad-players", message)


def refuse_twins(seats: Sequence[Seat], line: int | None = None) -> None:
    for what, words in (("are called", [s.name for s in seats]), ("have the pen", [s.pen for s in seats])):
        folded = [word.casefold() for word in words]
        for word in words:
            if folded.count(word.casefold()) > 1:
                raise Unreadable("bad-players", f"two players {what} {quoted(word)}", line)


def named(sheet: Sheet, seats: Sequence[Seat]) -> Sheet:
    """The sheet with each pen's player under their name. The players keep their order."""
    refuse_twins(seats)
    if not (with_names := [seat for seat in seats if seat.name != seat.pen]):
        return sheet
    now = {seat.name: seat for seat in seats_of(sheet)}
    seated = {_player_in(seat, sheet): seat for seat in with_names}
    if len(seated) < len(with_names):
        raise Unreadable("bad-players", "two of these names are for the same player")
    for player, seat in seated.items():
        refuse_unwritable(seat.name)
        # In `Cy=Ada`, Ada is a name, and her pen stays what it was.
        renames = seat.pen.casefold() == player.casefold()
        now[player] = Seat(seat.name, now[player].pen) if renames else seat
    refuse_twins(list(now.values()))
    name = {player: seat.name for player, seat in now.items()}

    def renamed(readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
        return tuple(one._replace(player=name.get(one.player, one.player)) for one in readings)

    def with_new_names(atom: Atom) -> Atom:
        doubts = tuple(doubt._replace(readings=renamed(doubt.readings)) for doubt in atom.doubts)
        return replace(atom, player=name[atom.player], readings=renamed(atom.readings), doubts=doubts)

    return replace(
        sheet,
        players=tuple(name.values()),
        pens={seat.name: seat.pen for seat in now.values() if seat.name != seat.pen},
        atoms=tuple(map(with_new_names, sheet.atoms)),
        passes=tuple(turn._replace(player=name[turn.player]) for turn in sheet.passes),
    )


def _player_in(seat: Seat, sheet: Sheet) -> str:
    if player := by_name_or_pen(seat.pen, sheet):
        return player
    if any(doubt.code == "other-pens" for doubt in sheet.doubts):
        # To rename the pen would leave each player with the atoms of the ink that was guessed for them.
        message = "this sheet was read with other pens, so score its photo again with these"
        raise Unreadable("unknown-player", message)
    if is_colour(seat.pen) and (player := by_name_or_pen(seat.name, sheet)):
        return player
    pens = listing(sheet.pens.get(player, player) for player in sheet.players)
    raise Unreadable("unknown-player", f"nobody on this sheet has the pen {quoted(seat.pen)}; it has {pens}")


def doubt_from_counts(atoms: Sequence[Atom]) -> Doubt | None:
    """What the numbers of atoms say against the pens that were read."""
    # A ring that may be no atom is asked about on its own.
    sure = [atom for atom in atoms if not atom.may_be_no_atom()] or atoms
    if not (counts := Counter(atom.player for atom in sure).most_common()):
        return None
    (busiest, most), (rarest, fewest) = counts[0], counts[-1]
    if len({atom.player for atom in atoms}) == 1:
        return Doubt("one-pen", pens=(busiest,))
    return Doubt("uneven-pens", pens=(busiest, rarest)) if most > UNEVEN_PENS * fewest + 1 else None


def without_lost_pens(sheet: Sheet, before: Sheet) -> Sheet:
    """A pen whose every atom was corrected away, or went to another, was never a player."""
    lost = {atom.player for atom in before.atoms} - {atom.player for atom in sheet.atoms}
    lost -= {reading.player for atom in sheet.atoms for reading in atom.other_readings()}
    if not lost or lost.issuperset(sheet.players):
        return sheet
    atoms = [
        replace(atom, readings=tuple(reading for reading in atom.readings if reading.player not in lost))
        for atom in sheet.atoms
    ]
    doubts = (doubt_from_counts(atoms) if doubt.code == "uneven-pens" else doubt for doubt in sheet.doubts)
    return replace(
        sheet,
        players=tuple(player for player in sheet.players if player not in lost),
        pens={player: pen for player, pen in sheet.pens.items() if player not in lost},
        atoms=tuple(atoms),
        doubts=tuple(filter(None, doubts)),
    )
