"""Lists of names and results, read in the same way at every door, and who is ahead."""

import re
from collections.abc import Collection, Mapping, Sequence
from sys import intern

from referee.core.lines import parse_line
from referee.core.text import plain
from referee.core.verdict import Unreadable
from referee.core.words import counted, listing, quoted

RESERVED = frozenset(
    {"game", "players", "mode", "rules", "reference", "seed", "result", "turn", "board", "paper", "order"}
)
"""Keys that cannot be names. Any other key gives way to a player of that name."""

_AND = re.compile(r"(?i),? (?:and|&) ")
_VERSUS = re.compile(r"(?i) (?:vs\.?|v\.?|versus) ")
# What follows a name in a result, up to the next name.
_SCORE = re.compile(
    r"(?i)(?<=[^\s:=-])(?: ?[:=,;] ?| - |-| (?:has |got |scored |with )?| ?(?=\())"
    r"\(?(?P<points>[+-]?[0-9]{1,9})(?: ?(?:points?|pts?)\.?)?\)?"
    r"(?:$|(?: ?[,;])+ ?(?:and )?| (?:and|&|vs\.?|v\.?|[/|]|-(?! [0-9]+ ?=)) |(?P<space> )(?=[^\W\d]))"
)
_SEAT = re.compile(r"(?i)(?:player|team) [1-9]\b")
# In a result that has to supply the names too, these show that a part is something else.
_NO_NAME = re.compile(
    r"""^(?:table|round|week|game|match|board|total|date|time|room|turn|move|minute|draw|score)s?(?:\ no\.?)?$
    |^(?:year|class|bonus|penalty|points?|empty|unused)$
    |^(?:feb|apr|jul|aug|sept?|oct|nov|dec)$  # a date; the other months are names too
    |^(?:january|february|march|july|september|october|november|december)$
    |^(?:winner|to|against|over|beats?|lost|final|but|then|[1-4](?:st|nd|rd|th))\   # prose
    |\ (?:won|wins|beats?|lost|by|only|just|total|minus|plus|less|negative)\b
    |^(?!team|year|class|group).*(?:[0-9]\ ?[+=*×]|[0-9]\ ?-\ ?(?:[0-9]|$)|\ [+-]$)  # a sum
    |(?:^|\ )[+-]?[0-9]+\ [^\W\d]{2}|(?<!team)(?<!year)(?<!class)\ [0-9]{2,3}$  # another score""",
    re.IGNORECASE | re.VERBOSE,
)


def split_names(text: str, known: Collection[str] = ()) -> list[str]:
    """`Ada, Ben and Cy` is three players, but `Ada and Ben, Cy and Di` is two teams.

    A name that is `known`, in lower case, stays whole.
    """
    items = re.split("[,;]" if "," in text or ";" in text else "\t", plain(text))
    names = [" ".join(item.split()) for item in items if item.strip()]
    if not names or " " not in names[-1] or names[-1].casefold() in known:
        return names
    *others, last = names
    if len(sides := _VERSUS.split(last)) > 1 and not others:
        return sides
    if any(map(_AND.search, others)):
        return names
    return [*others, *filter(None, map(str.strip, _AND.split(f" {last}" if others else last)))]


def parse_players(
    names: str | Sequence[str], fewest: int, most: int, line: int | None = None
) -> tuple[str, ...]:
    """From a typed list, or from separate names. Refuses any that a record could not tell apart."""
    listed = split_names(names) if isinstance(names, str) else [" ".join(plain(n).split()) for n in names]
    for seat, name in enumerate(listed):
        if not name or name.lower() in RESERVED or parse_line(f"{name}: pass").name != name:
            message = f"{quoted(name)} cannot be a name, because it would not read back from a record"
            raise Unreadable("bad-players", message, line)
        if "," in name or ";" in name:
            raise Unreadable(
                "bad-players", f"a name cannot hold a comma or a semicolon: {quoted(name)}", line
            )
        if name.casefold() in map(str.casefold, listed[:seat]):
            raise Unreadable("bad-players", f"two players are called {quoted(name)}", line)
    if not fewest <= len(listed) <= most:
        message = f"the game takes {fewest} to {most} players with commas between them, not {len(listed)}"
        raise Unreadable("bad-players", message, line)
    return tuple(map(intern, listed))


def find_player(name: str, players: Sequence[str], line: int | None = None) -> str:
    """The player of that name in any letter case, as the `players:` line spells it."""
    if name in players:
        return name
    wanted = " ".join(name.split()).casefold()
    for player in players:
        if player.casefold() == wanted:
            return player
    message = f"{quoted(name)} is not a player; the players are {listing(players)}"
    raise Unreadable("unknown-player", message, line)


def split_result(text: str, known: Collection[str] = (), line: int | None = None) -> list[tuple[str, int]]:
    """The names and points in `Ada 20, Ben 16`, however it is punctuated.

    Where no players are `known`, a part such as `table 3` is refused, since it would become a player.
    """
    rest = " ".join(plain(text).split()).strip(".,; ")
    has_commas = "," in rest or ";" in rest
    claimed: list[tuple[str, int]] = []
    while rest or not claimed:
        # A name may hold a number, as "Class 7 B" does. So where commas end the scores, a space does not.
        start = max((len(name) for name in known if rest.casefold().startswith(name.casefold())), default=0)
        start = start or (seat.end() if (seat := _SEAT.match(rest)) else 0)
        ends = (end for end in _SCORE.finditer(rest, start) if start or not (has_commas and end["space"]))
        score = next(ends, None)
        name = rest[: score.start()] if score else ""
        is_known = bool(known) and len(name) == start
        if not score or "," in name or ";" in name or (not is_known and _NO_NAME.search(name)):
            part = re.split("[,;]", rest)[0].strip()
            example = score_line(dict.fromkeys(known or ("Ada", "Ben"), 0))
            message = f'{quoted(part)} is not a name and a score; write only those, as in "{example}"'
            advice = '. If it is a name, list it on a "players:" line' if score and not known else ""
            raise Unreadable("bad-result", message + advice, line)
        claimed.append((name, int(score["points"])))
        rest = rest[score.end() :]
    return claimed


def leaders(scores: Mapping[str, int]) -> tuple[str, ...]:
    """The players with the most points. Ties are shared."""
    best = max(scores.values(), default=0)
    return tuple([player for player, points in scores.items() if points == best])


def score_line(scores: Mapping[str, int]) -> str:
    """`Ada 12, Ben 9`, which is also the form of a `result:` line."""
    return ", ".join(f"{player} {points}" for player, points in scores.items())


def outcome(scores: Mapping[str, int], finished: bool) -> str:
    """`Ada wins with 12 points`, without a full stop."""
    ahead = leaders(scores)
    points = counted(max(scores.values(), default=0), "point")
    if len(ahead) == 1:
        return f"{ahead[0]} {'wins' if finished else 'leads'} with {points}"
    return f"{listing(ahead)} {'share the win' if finished else 'are level'} with {points}"
