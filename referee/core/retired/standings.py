"""Who is ahead, and whether a claimed result is right."""

import re
from collections.abc import Mapping

from referee.core.retired.record import Line, find_player
from referee.core.verdict import Fault, Unreadable
from referee.core.words import counted, listing, quoted

_CLAIM = re.compile(r"(.*[^\s:=])[\s:=]+([+-]?[0-9]{1,9})")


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


def parse_result(claim: Line, scores: Mapping[str, int], key: str = "result") -> list[tuple[str, int]]:
    """Each player that a `result:` line names, with the points that it claims."""
    claimed = []
    for part in _parts(claim):
        match = _CLAIM.fullmatch(part.strip())
        if not match:
            message = f'{quoted(part.strip())} is not a name and a score; write "{key}: {score_line(scores)}"'
            raise Unreadable("bad-result", message, claim.number)
        claimed.append((find_player(match[1], tuple(scores), claim.number), int(match[2])))
    return claimed


def named_in(claim: Line) -> list[str]:
    """The names on a `result:` line, as far as it can be read."""
    parts = (_CLAIM.fullmatch(part.strip()) for part in _parts(claim))
    return [" ".join(part[1].split()) for part in parts if part]


def _parts(claim: Line) -> list[str]:
    return claim.text.strip(".,; ").replace(";", ",").split(",")


def check_result(claim: Line | None, scores: Mapping[str, int]) -> tuple[Fault, ...]:
    """The faults in a `result:` line."""
    if claim is None:
        return ()
    return tuple(
        Fault(
            "wrong-result",
            f"the result gives {player} {points}, but {player} has {scores[player]}",
            claim.number,
        )
        for player, points in parse_result(claim, scores)
        if points != scores[player]
    )
