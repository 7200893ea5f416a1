"""One line of a record: `8G H2O +6 total 6 rack H,H,O,O,C,Na,*`, `exchange 3`, `pass` and the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase, digits

from referee.chem import ELEMENTS
from referee.core.retired.record import is_end
from referee.core.verdict import Illegal, Unreadable
from referee.core.words import quoted
from referee.scrabble.records.tiles import parse_tiles
from referee.scrabble.rules.board import ACROSS, COLUMNS, DOWN, ROWS, SIDE, square_name

FORMS = 'a turn is a square and a formula, as in "8G H2O", or pass, exchange, challenge, left or end'

SQUARES = {square_name(at, step): (at, step) for row in ROWS for at in row for step in (ACROSS, DOWN)}
_SQUARE = re.compile(r"[0-9]{1,3}[A-Za-z]|[A-Za-z][0-9]{1,3}")
# A play just as the referee writes it, which is nearly every line of an archive.
# An empty alternative matches more quickly than an optional group.
_USUAL = re.compile(
    r"([0-9]{1,2}[A-O]|[A-O][0-9]{1,2}) ([A-Z(][A-Za-z0-9()*]*)(?: \+([0-9]{1,9})|)"
    r"(?: total ([0-9]{1,9})|)(?: rack ([A-Z*][A-Za-z,*]*)|)(?: time ([0-9]{1,9})|)"
)
_OTHER = re.compile(r"pass|exchange ([1-7])|left ((?:[A-Z][a-z]?|\*)(?:,(?:[A-Z][a-z]?|\*))*)")
_CLAIM = re.compile(r"(?i)\s(\+(?=\s*[0-9])|(?:score|total|rack|time)\b)[:=]?")
# A dash or a bar between a scorepad's columns. Beside typed charges, a dash is one of them.
_BETWEEN = re.compile(r"(?<=\s)[-|/](?=\s|$)")
_CHARGE = re.compile(r"\+(?!\s*+[0-9])")
_POINTS = r"(?: ?(?:points?|pts))?"
_LOOSE_SCORE = re.compile(rf"(?i) (?:for |scores |= ?)?\(?([+-]?[0-9]+){_POINTS}\)?$")
# A score with no space before it. After any other sign it would be a charge, as in Cl-Na+1.
_JOINED_SCORE = re.compile(r"[^+-]*[^\s+^-]\+([0-9]+)")
# `33 41`, `33, 41`, `33 = 41`, `33/41` or `33 (41)`.
_TWO_NUMBERS = re.compile(
    rf"(?i) (?:for )?\+?([0-9]+){_POINTS}(?:\s*(?:[,;=/|→]|->)\s*|\s*\(|\s+)(-?[0-9]+)\)?$"
)
_DIRECTION = re.compile(r"(?i)\(?\b(across|down)(?:wards?)?\b\)?[,:]?")
_NUMBER = re.compile(r"(?i)([+-]?[0-9]{1,9})(?:\s*(?:points?|pts))?")
_SECONDS = re.compile(r"(?i)([0-9]{1,9}(?:\.[0-9]+)?)\s*(?:s|secs?|seconds?)?|([0-9]{1,3}):([0-5][0-9])")
_VERBS = {
    **dict.fromkeys(("pass", "passes", "passed"), "pass"),
    **dict.fromkeys(("exchange", "exchanges", "exchanged", "swap", "swaps", "swapped"), "exchange"),
    **dict.fromkeys(("challenge", "challenges", "challenged"), "challenge"),
    "left": "left",
}
_RULINGS = {
    **dict.fromkeys(("upheld", "succeeds", "succeeded", "successful", "won"), True),
    **dict.fromkeys(("failed", "fails", "unsuccessful", "lost"), False),
}
_PUNCTUATION = " \t,;.\"'"


@dataclass(slots=True)
class Move:
    kind: str
    """`play`, `exchange`, `pass`, `challenge` or `left`."""
    square: str = ""
    """Empty for a play on a scorepad that gives no squares."""
    formula: str = ""
    tiles: Sequence[str] | int = ()
    """What is exchanged or left."""
    score: int | None = None
    total: int | None = None
    rack: Sequence[str] | None = None
    seconds: float | None = None
    upheld: bool | None = None
    """The table's ruling on a challenge."""
    square_last: bool = field(default=False, compare=False)
    """Whether the square was written after the formula."""
    direction: str = field(default="", compare=False)
    """`across` or `down`, where that was written."""

    def __str__(self) -> str:
        tiles = str(self.tiles) if isinstance(self.tiles, int) else ",".join(self.tiles)
        words = [self.square, self.formula] if self.kind == "play" else [self.kind, tiles]
        words += [
            "" if self.upheld is None else "upheld" if self.upheld else "failed",
            "" if self.score is None else f"+{self.score}",
            "" if self.total is None else f"total {self.total}",
            "" if self.rack is None else f"rack {','.join(self.rack)}",
            "" if self.seconds is None else f"time {self.seconds:g}",
        ]
        return " ".join(filter(None, words))


def parse_move(text: str) -> Move:
    """Raises `Unreadable`. Whether the move is legal is not asked here."""
    return usual_play(text) or _parse_plainly(text) or _parse_freely(text)


def usual_play(text: str) -> Move | None:
    """None unless it is a play just as the referee writes it. Never raises."""
    if (usual := _USUAL.fullmatch(text)) is None:
        return None
    square, formula, score, total, rack, seconds = usual.groups()
    try:
        held = parse_tiles(rack) if rack else None
    except Unreadable:
        return None
    return Move(
        "play",
        square,
        formula,
        (),
        int(score) if score else None,
        int(total) if total else None,
        held,
        float(seconds) if seconds else None,
    )


def _parse_plainly(text: str) -> Move | None:
    """The other turns, just as the referee writes them."""
    if (other := _OTHER.fullmatch(text)) is None:
        return None
    count, left = other.groups()
    if left:
        return Move("left", tiles=parse_tiles(left))
    return Move("exchange", tiles=int(count)) if count else Move("pass", tiles=[])


def _parse_freely(text: str) -> Move:
    head, *rest = _CLAIM.split(text if _CHARGE.search(text) else _BETWEEN.sub("", text))
    claims = {
        key.lower().replace("score", "+"): value.strip(_PUNCTUATION)
        for key, value in zip(rest[::2], rest[1::2], strict=True)
    }
    if 2 * len(claims) != len(rest):
        raise Unreadable("bad-turn", "a turn gives its score, total, rack and time once each at most")
    if "total" not in claims and (both := _TWO_NUMBERS.fullmatch(f" {claims.get('+', '')}")):
        claims["+"], claims["total"] = both[1], both[2]
    head = re.sub(r"(?i)^play(?:s|ed)?\s+", "", " ".join(head.strip(_PUNCTUATION).split()))
    first, _, body = head.partition(" ")
    kind = _VERBS.get(first.rstrip(",:").lower())
    if not head:
        raise Unreadable(
            "bad-turn", 'the move is missing; where nothing was played, write pass or "exchange 3"'
        )
    if is_end(head):
        raise Unreadable("bad-turn", '"end" stands alone, with no name before it')
    if kind is None:
        return _play(text, head, claims)
    if kind == "challenge" and (ruling := body.lower().strip("(),- ")) in _RULINGS and not claims:
        return Move(kind, upheld=_RULINGS[ruling])
    if claims and kind in ("challenge", "left"):
        raise Unreadable("bad-turn", f'"{kind}" takes no score, total, rack or time')
    if kind == "pass":
        if body.isdecimal() and body.strip("0") and not claims:
            claims["total"], body = body, ""  # a pass has no score to write down
        body = _without_numbers(f" {body}", claims).strip(_PUNCTUATION)
    elif kind == "exchange":
        body = _without_zero(body, claims)
    if body and kind in ("pass", "challenge"):
        raise Unreadable("bad-turn", f"{quoted(text)} is not understood; {FORMS}")
    return Move(kind, "", "", _exchanged(body) if kind == "exchange" else parse_tiles(body), *_claims(claims))


def _play(text: str, head: str, claims: dict[str, str]) -> Move:
    """The square may stand before the formula or after it. With a score, it may be left out."""
    direction = _DIRECTION.search(head)
    head = " ".join(_DIRECTION.sub("", head, count=1).split())
    words = _without_numbers(head, claims).strip(_PUNCTUATION).split()
    squares = [
        word.strip(",;:()").upper() if _SQUARE.fullmatch(word.strip(",;:()")) else "" for word in words
    ]
    scored = "+" in claims or "total" in claims
    # H2 O2 is oxygen on H2, but O2 8H and O2 J6 can only be a formula and then its square.
    square_last = len(words) > 1 and bool(squares[-1]) and not (squares[0] and _may_be_formula(squares[-1]))
    if square_last and (squares[-1] in SQUARES or not _may_be_formula(squares[-1])):
        square, words = squares[-1], words[: -2 if words[-2].lower() in ("at", "on", "@") else -1]
    elif len(words) > 1 and squares[0]:
        square, words, square_last = squares[0], words[1:], False
    elif scored and words and not direction and (not squares[0] or _may_be_formula(squares[0])):
        return Move("play", "", " ".join(words), (), *_claims(claims))
    else:
        words = []
    if not words:
        lack = "lacks its square or its formula" if len(squares) == 1 else "is not understood"
        raise Unreadable("bad-turn", f"{quoted(text)} {lack}; {FORMS}")
    if direction:
        square = _directed(square, direction[1])
    move = Move("play", square, " ".join(words).rstrip(",;"), (), *_claims(claims))
    move.square_last, move.direction = square_last, direction[1] if direction else ""
    return move


def _may_be_formula(square: str) -> bool:
    return square[0] in ELEMENTS


def with_square_last(move: Move) -> Move:
    """`O2 H8` as oxygen on H8, for a scorepad whose other lines put the square last."""
    square, formula = move.formula.upper(), _directed(move.square, "down")
    if move.square_last or not formula or not _may_be_formula(formula) or square not in SQUARES:
        return move
    return replace(
        move, square=_directed(square, move.direction) if move.direction else square, formula=formula
    )


def _without_numbers(body: str, claims: dict[str, str]) -> str:
    """Takes a bare score, or a score and a total, from the end of the text into `claims`."""
    if "+" in claims:
        return body
    if "total" not in claims and (both := _TWO_NUMBERS.search(body)):
        claims["+"], claims["total"] = both[1], both[2]
        return body[: both.start()]
    if loose := _LOOSE_SCORE.search(body) or _JOINED_SCORE.fullmatch(body):
        claims["+"] = loose[1]
        return body[: loose.start() if loose.re is _LOOSE_SCORE else loose.start(1) - 1]
    return body


def _without_zero(body: str, claims: dict[str, str]) -> str:
    """In `exchange 3 0 41`, only a 0 shows where the tiles end and the score starts."""
    found = dict(claims)
    rest = _without_numbers(body, found)
    if found.get("+") != "0":
        return body
    claims.update(found)
    return rest.strip(_PUNCTUATION)


def _directed(square: str, direction: str) -> str:
    """Whoever writes `G8 across` has given the direction, and does not know that the square's form does."""
    row, column = square.strip(ascii_uppercase), square.strip(digits)
    return row + column if direction.lower() == "across" else column + row


def _claims(claims: dict[str, str]) -> tuple[int | None, int | None, list[str] | None, float | None]:
    return (
        _number(claims["+"], "score") if "+" in claims else None,
        _number(claims["total"], "total") if "total" in claims else None,
        parse_tiles(claims.get("rack", "")) or None,
        _seconds(claims["time"]) if "time" in claims else None,
    )


def locate(square: str) -> tuple[int, int]:
    """Where a play starts, and its step. `8G` runs across and `G8` runs down."""
    found = SQUARES.get(re.sub("(?<![0-9])0+", "", square))
    if not found:
        message = f"{square} is off the board; the rows are 1 to {SIDE} and the columns A to {COLUMNS[-1]}"
        raise Illegal("off-board", message)
    return found


def _exchanged(text: str) -> Sequence[str] | int:
    if count := re.fullmatch(r"(?i)([0-9]{1,9})(?:\s+tiles?)?", text):
        return int(count[1])
    if not text:
        raise Unreadable("bad-turn", 'say how many tiles, or which: "exchange 3" or "exchange H,H,O"')
    return parse_tiles(text)


def _number(text: str, what: str) -> int:
    if not (match := _NUMBER.fullmatch(text)):
        message = f'the {what} must be a whole number, not {quoted(text)}; a remark goes after "//"'
        raise Unreadable("bad-turn", message)
    return int(match[1])


def _seconds(text: str) -> float:
    if not (match := _SECONDS.fullmatch(text)):
        raise Unreadable("bad-turn", f'the time must be in seconds, as in "time 45", not {quoted(text)}')
    return float(match[1] or 60 * int(match[2]) + int(match[3]))
