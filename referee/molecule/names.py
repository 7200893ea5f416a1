"""Players, who go by a name, by the colour of their pen, or by both."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.core.retired.record import Line, find_player
from referee.core.retired.standings import parse_result, score_line
from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted
from referee.molecule.sheet import Reading, Sheet

_COLOUR = re.compile(
    r"\b(?:aqua|black|blue|brown|burgundy|crimson|cyan|gold|gr[ae]y|green|indigo|lilac|lime|magenta|maroon"
    r"|navy|olive|orange|pencil|pink|purple|red|silver|teal|turquoise|violet|yellow)\b",
    re.IGNORECASE,
)


class Seat(NamedTuple):
    """A player as a person gives them. Without a name of their own, both are the pen."""

    name: str
    pen: str


def is_colour(words: str) -> bool:
    """`red`, `light blue` or `blue 2`, but not a slip such as `rde`."""
    return _COLOUR.search(words) is not None


def pen_of(player: str, sheet: Sheet) -> str | None:
    return sheet.pens.get(player) or (player if is_colour(player) else None)


def by_name_or_pen(word: str, players: Sequence[str], pens: Mapping[str, str]) -> str | None:
    """The player who is meant, in any letter case. A name comes before a pen."""
    wanted = " ".join(word.split()).casefold()
    called = [*zip(players, players, strict=True), *pens.items()]
    return next((player for player, other in called if other.casefold() == wanted), None)


def player_called(word: str, players: Sequence[str], pens: Mapping[str, str], line: int | None) -> str:
    if word in players:
        return word
    return find_player(by_name_or_pen(word, players, pens) or word, players, line)


def refuse_twins(seats: Sequence[Seat], line: int | None = None) -> None:
    for what, words in (
        ("are called", [seat.name for seat in seats]),
        ("have the pen", [s.pen for s in seats]),
    ):
        folded = [word.casefold() for word in words]
        for word in words:
            if folded.count(word.casefold()) > 1:
                raise Unreadable("bad-players", f"two players {what} {quoted(word)}", line)


def named(sheet: Sheet, seats: Sequence[Seat]) -> Sheet:
    """The sheet with each pen's player under their name. The players keep their order."""
    if all(seat.name == seat.pen for seat in seats):
        return sheet
    now = {player: Seat(player, sheet.pens.get(player, player)) for player in sheet.players}
    seated = {_player_in(seat, sheet): seat for seat in seats if seat.name != seat.pen}
    if len(seated) < sum(seat.name != seat.pen for seat in seats):
        raise Unreadable("bad-players", "two of these names are for the same player")
    for player, seat in seated.items():
        # In `Cy=Ada`, Ada is a name, and her pen stays what it was.
        renames = seat.pen.casefold() == player.casefold()
        now[player] = Seat(seat.name, now[player].pen) if renames else seat
    refuse_twins(list(now.values()))
    name = {player: seat.name for player, seat in now.items()}

    def renamed(readings: tuple[Reading, ...]) -> tuple[Reading, ...]:
        return tuple(one._replace(player=name.get(one.player, one.player)) for one in readings)

    atoms = (
        replace(
            atom,
            player=name[atom.player],
            readings=renamed(atom.readings),
            doubts=tuple(doubt._replace(readings=renamed(doubt.readings)) for doubt in atom.doubts),
        )
        for atom in sheet.atoms
    )
    return replace(
        sheet,
        players=tuple(name.values()),
        pens={seat.name: seat.pen for seat in now.values() if seat.name != seat.pen},
        atoms=tuple(atoms),
        passes=tuple(turn._replace(player=name[turn.player]) for turn in sheet.passes),
    )


def _player_in(seat: Seat, sheet: Sheet) -> str:
    for word in (seat.pen, seat.name) if is_colour(seat.pen) else (seat.pen,):
        if player := by_name_or_pen(word, sheet.players, sheet.pens):
            return player
    pens = listing(sheet.pens.get(player, player) for player in sheet.players)
    raise Unreadable("unknown-player", f"nobody on this sheet has the pen {quoted(seat.pen)}; it has {pens}")


def unseated(sheet: Sheet, seats: Sequence[Seat]) -> tuple[str, ...]:
    """A note on names given without a pen, which cannot be put to any player of a record."""
    strangers = [seat.name for seat in seats if not by_name_or_pen(seat.name, sheet.players, sheet.pens)]
    if not strangers:
        return ()
    example = f"Ada={sheet.pens.get(sheet.players[0], sheet.players[0])}"
    return (
        f"The record has no player or pen called {listing(map(quoted, strangers), 'or')}. "
        f"To name a player, give the name with the pen, as in {quoted(example)}.",
    )


def claim_by_name(claim: Line | None, before: Sheet, after: Sheet) -> Line | None:
    """A `result:` line about `before`, by name or by pen, in the names that `named` gave to `after`."""
    if claim is None or not after.pens:
        return claim
    name = dict(zip(before.players, after.players, strict=True))
    name |= {pen: name[player] for player, pen in before.pens.items() if pen not in name}
    claimed = parse_result(claim, dict.fromkeys(name, 0))
    return claim._replace(text=", ".join(score_line({name[word]: points}) for word, points in claimed))
