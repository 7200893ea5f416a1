"""One move as text: `8G H2O +6 total 6 rack H,H,O,O,C,Na,*`, `exchange 3`, `pass` and the rest.

One strict pattern reads every move. Text that does not fit it is tidied into that form first.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from string import ascii_uppercase, digits

from referee.chem import ELEMENTS, FormulaError, check_formula, load_reference, parse_formula
from referee.core.lines import is_end
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.scrabble.notation.tiles import parse_tiles
from referee.scrabble.rules.board import SQUARES
from referee.scrabble.rules.move import Move

FORMS = 'a turn is a square and a formula, as in "8G H2O", or pass, exchange, challenge, left, accept or end'

# A formula that is more than plain symbols, or has no square, stands in quotes.
# An empty alternative matches more quickly than an optional group.
_MOVE = re.compile(
    r"""(?:([0-9]{1,3}[A-Z]|[A-Z][0-9]{1,3}|)(?:\ ([A-Z(][A-Za-z0-9()*]*)|\ ?"(.+)")
       |(pass|exchange|challenge|left|accept|(?=\ total))
        (?:\ ([A-Z*][A-Za-z,*]*|(?<=exchange\ )[0-9]|upheld|failed)|\ "(.+)"|))
    (?:\ \+(-?[0-9]{1,9})|)(?:\ total\ (-?[0-9]{1,9})|)
    (?:\ rack\ ([A-Za-z0-9,*?]+)|)(?:\ time\ ([0-9]{1,9}(?:\.[0-9]+)?)|)""",
    re.VERBOSE,
)
_SQUARE = re.compile(r"[0-9]{1,3}[A-Za-z]|[A-Za-z][0-9]{1,3}")
_CLAIM = re.compile(r"(?i)(?:^|\s)(\+(?=\s*[0-9])|(?:score|total|rack|time)\b)[:=]?")
_CLAIM_ORDER = ("+", "total", "rack", "time")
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
VERBS = {
    **dict.fromkeys(("pass", "passes", "passed"), "pass"),
    **dict.fromkeys(("exchange", "exchanges", "exchanged", "swap", "swaps", "swapped"), "exchange"),
    **dict.fromkeys(("challenge", "challenges", "challenged"), "challenge"),
    **dict.fromkeys(("accept", "accepts", "accepted"), "accept"),
    "left": "left",
}
_RULINGS = {
    **dict.fromkeys(("upheld", "succeeds", "succeeded", "successful", "won"), "upheld"),
    **dict.fromkeys(("failed", "fails", "unsuccessful", "lost"), "failed"),
}
_VERSUS_A_CLASS = re.compile(r"\b[Vv]s\.? [0-9]{1,2}[A-Za-z]\b")
_PUNCTUATION = " \t,;.\"'"


def parse_move(text: str, player: str | None = None, line: int = 0, square_last: bool = False) -> Move:
    """Raises `Unreadable`. With `square_last`, `O2 H8` is oxygen on H8."""
    match = (not square_last and _MOVE.fullmatch(text)) or _MOVE.fullmatch(_tidied(text, square_last))
    if not match:
        raise _not_understood(text)
    square, formula, in_quotes, verb, word, words, score, total, rack, seconds = match.groups()
    move = Move(
        "play" if verb is None else verb or "total",
        player,
        square or "",
        formula or in_quotes or "",
        (),
        int(score) if score else None,
        int(total) if total else None,
        (parse_tiles(rack) or None) if rack else None,
        float(seconds) if seconds else None,
        line,
    )
    if verb is not None:
        _read_object(move, word or words or "", text)
    return move


def write_move(move: Move, square_last: bool = False) -> str:
    """Without its player and its remark."""
    tiles = str(move.tiles) if isinstance(move.tiles, int) else ",".join(move.tiles)
    if move.kind == "play":
        words = [move.formula, move.square] if square_last else [move.square, move.formula]
    else:
        words = [] if move.kind == "total" else [move.kind, tiles, move.formula, move.name]
    if move.upheld is not None:
        words.append("upheld" if move.upheld else "failed")
    if move.score is not None:
        words.append(f"score {move.score}" if move.score < 0 else f"+{move.score}")
    if move.total is not None:
        words.append(f"total {move.total}")
    if move.rack is not None:
        words.append(f"rack {','.join(move.rack)}")
    if move.seconds is not None:
        words.append(f"time {move.seconds:g}")
    return " ".join(filter(None, words))


def split_name(text: str, players: Sequence[str]) -> tuple[str | None, str]:
    """The player and the move, from a line that has no colon after the name."""
    for player in sorted(players, key=len, reverse=True):
        rest = text[len(player) :]
        if text[: len(player)].casefold() == player.casefold() and rest[:1] in (" ", "\t", ",", ";"):
            return player, " ".join(rest.lstrip(" \t,;|-").replace(";", ",").replace(",", ", ").split())
    return None, text


def kind_of(text: str) -> str:
    """Text that cannot be read is most likely a play. Empty text has no kind."""
    try:
        return text and parse_move(text).kind
    except Unreadable:
        return "play"


def is_move(text: str, plays_only: bool = False) -> bool:
    """Whether text is plainly a move, unlike "Room B4", "7B class" or "7B vs 7C"."""
    if _VERSUS_A_CLASS.search(text):
        return False
    with suppress(Unreadable):
        move = parse_move(text)
        if not move.formula:
            return not plays_only
        with suppress(FormulaError):
            if (move.square or move.kind == "accept") and len(parse_formula(move.formula).tiles) > 1:
                return True
        return _is_listed(move.formula)
    return False


def _is_listed(formula: str) -> bool:
    return bool(check_formula(formula, load_reference()).compound)


def _is_formula(word: str) -> bool:
    """Plainly one, unlike a name such as "PVC" or "B12"."""
    with suppress(FormulaError):
        return len(set(parse_formula(word).tiles)) > 1 and not (word.isalpha() and word.isupper())
    return False


def _read_object(move: Move, words: str, text: str) -> None:
    """What follows the verb."""
    if move.kind == "exchange":
        if not words:
            raise Unreadable("bad-turn", 'say how many tiles, or which: "exchange 3" or "exchange H,H,O"')
        count = re.fullmatch(r"(?i)([0-9]{1,9})(?:\s+tiles?)?", words)
        move.tiles = int(count[1]) if count else parse_tiles(words)
    elif move.kind == "left":
        move.tiles, move.rack = (parse_tiles(words), move.rack) if words else (move.rack or [], None)
    elif move.kind == "accept":
        move.formula, _, name = words.partition(" ")
        move.name = name.strip(_PUNCTUATION)
        if not words or move.score or move.total is not None:
            raise Unreadable("bad-turn", 'give the formula, and its name if you like: "accept XeF6"')
        if any(map(_is_formula, re.split("[ ,;]+", name)[:2])):
            raise Unreadable("bad-turn", 'give each formula an "accept" line of its own')
    elif move.kind == "challenge" and words in _RULINGS.values():
        move.upheld = words == "upheld"
    elif words:
        raise _not_understood(text)
    if move.kind not in ("pass", "exchange") and (move.rack or move.seconds is not None):
        raise Unreadable("bad-turn", f'"{move.kind}" takes no rack or time')


def _not_understood(text: str) -> Unreadable:
    return Unreadable("bad-turn", f"{quoted(text)} is not understood; {FORMS}")


def _tidied(text: str, square_last: bool) -> str:
    """A move as people write it, in the strict form."""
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
    if is_end(head):
        raise Unreadable("bad-turn", '"end" stands alone, with no name before it')
    if verb := VERBS.get(first.rstrip(",:").lower()):
        body = _tidied_object(verb, body, claims)
        head = f'{verb} "{body}"' if body else verb
    elif head:
        head = _tidied_play(text, head, claims, square_last)
    elif claims.keys() != {"total"}:
        message = 'the move is missing; where nothing was played, write pass or "exchange 3"'
        raise Unreadable("bad-turn", message)
    return head + "".join(_tidied_claim(key, claims[key]) for key in _CLAIM_ORDER if key in claims)


def _tidied_object(verb: str, body: str, claims: dict[str, str]) -> str:
    if verb == "challenge":
        return _RULINGS.get(body.lower().strip("(),- "), body)
    if verb == "pass":
        if body.isdecimal() and body.strip("0") and not claims:
            claims["total"], body = body, ""  # a pass has no score to write down
        return _without_numbers(f" {body}", claims).strip(_PUNCTUATION)
    found = dict(claims)
    rest = _without_numbers(body, found)
    # In `exchange 3 0 41`, only a 0 shows where the tiles end and the score starts.
    if verb != "exchange" or found.get("+") != "0":
        return body
    claims.update(found)
    return rest.strip(_PUNCTUATION)


def _tidied_play(text: str, head: str, claims: dict[str, str], square_last: bool) -> str:
    """The square may stand before the formula or after it. With a score, it may be left out."""
    direction = _DIRECTION.search(head)
    head = " ".join(_DIRECTION.sub("", head, count=1).split())
    words = _without_numbers(head, claims).strip(_PUNCTUATION).split()
    first, last = (_as_square(words[0]), _as_square(words[-1])) if words else ("", "")
    # H2 O2 is oxygen on H2, but O2 8H and O2 J6 can only be a formula and then its square.
    if _may_be_formula(last):
        square_last = last in SQUARES and (not first or (square_last and _may_be_formula(first)))
    else:
        square_last = bool(last)
    if len(words) > 1 and square_last:
        square, words = last, words[: -2 if words[-2].lower() in ("at", "on", "@") else -1]
    elif len(words) > 1 and first:
        square, words = first, words[1:]
    elif claims.keys() & {"+", "total"} and not direction and (not first or _may_be_formula(first)):
        square = ""
    else:
        lack = "lacks its square or its formula" if len(words) == 1 else "is not understood"
        raise Unreadable("bad-turn", f"{quoted(text)} {lack}; {FORMS}")
    if not words:
        raise _not_understood(text)
    if words[1:] and words[-1].isdecimal() and not _is_listed("".join(words)):
        message = f"{quoted(words[-1])} could be a count or a score; close up the formula, and give one score"
        raise Unreadable("bad-turn", message)
    if direction:  # whoever writes `G8 across` does not know that the square's form gives the direction
        row, column = square.strip(ascii_uppercase), square.strip(digits)
        square = row + column if direction[1].lower() == "across" else column + row
    return f'{square}"{" ".join(words).rstrip(",;")}"'


def _as_square(word: str) -> str:
    """Empty if it is none."""
    word = word.strip(",;:()")
    return word.upper() if _SQUARE.fullmatch(word) else ""


def _may_be_formula(square: str) -> bool:
    return square[:1] in ELEMENTS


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


def _tidied_claim(key: str, text: str) -> str:
    if key == "rack":
        tiles = text.replace(",", " ").replace(";", " ").split()
        return f" rack {','.join(tiles)}" if parse_tiles(text) else ""
    if key == "time":
        if not (match := _SECONDS.fullmatch(text)):
            raise Unreadable("bad-turn", f'the time must be in seconds, as in "time 45", not {quoted(text)}')
        return f" time {match[1] or 60 * int(match[2]) + int(match[3])}"
    if not (match := _NUMBER.fullmatch(text)):
        what = "score" if key == "+" else key
        message = f'the {what} must be a whole number, not {quoted(text)}; a remark goes after "//"'
        raise Unreadable("bad-turn", message)
    return f" +{int(match[1])}" if key == "+" else f" total {int(match[1])}"
