"""Players, moves and corrections as people type them, in options and at the prompt."""

import re
from collections.abc import Callable, Sequence

from referee.core.retired.record import parse_players
from referee.core.text import plain
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.molecule.corrections import (
    AcceptDoubt,
    AddAtom,
    ConfirmAtom,
    Correction,
    DropAtom,
    SetAtom,
    refusal,
)
from referee.molecule.names import Seat
from referee.molecule.records.headers import MOST_PLAYERS, split_seat
from referee.molecule.records.lengths import POSITION
from referee.molecule.rules.moves import Attempt

IsPlayer = Callable[[str], bool]

# Each is matched against text whose spaces are single, and none has two repeats that could trade letters.
_SET = re.compile(r"#?([0-9]{1,4}) ?= ?(.+)")
_ON = re.compile(r"\bon ?(?:atom ?)?#?([0-9]{1,4})$", re.IGNORECASE)
_VALUE_LAST = re.compile(r"(?P<name>|.+[ :])(?P<value>[0-9]{1,2})")
_VALUE_FIRST = re.compile(r"(?P<value>[0-9]{1,2}) (?P<name>.+)")
_AT = re.compile(rf" {POSITION}", re.IGNORECASE)
_TOUCHING = re.compile(r" (?:touching|on) ((?:#?[0-9]{1,4}+(?:, ?| and | )?){1,12}+)", re.IGNORECASE)
_ARTICLE = re.compile(r" (?:(?:draws?|puts?|plays?|starts?) )?a (?:new )?(?=[0-9]|blocker)")
_PASS = re.compile(r"(?P<name>.+[ :])pass(?:es)?", re.IGNORECASE)
_BLOCK = re.compile(r"(?P<name>.+[ :])block(?:s|er)?(?: (?:atom ?)?#?(?P<on>[0-9]{1,4}))?", re.IGNORECASE)


def parse_seats(text: str | None) -> tuple[Seat, ...]:
    """`red,blue` or `Ada=red,Ben=blue`."""
    return () if text is None else tuple(map(split_seat, parse_players(text, None, 1, MOST_PLAYERS)))


def parse_options(
    sets: Sequence[str], adds: Sequence[str], drops: Sequence[int], accept: bool, is_player: IsPlayer
) -> list[Correction]:
    """In this order, so that an atom which is added can be named as a supporter."""
    return [
        *map(DropAtom, dict.fromkeys(drops)),
        *map(parse_add, adds),
        *(parse_set(text, is_player) for text in sets),
        *([AcceptDoubt()] if accept else []),
    ]


def parse_set(text: str, is_player: IsPlayer) -> SetAtom | ConfirmAtom:
    """`17=4`, `17=red`, `17=red 4`, any of them with `on 12`, or `17=ok`."""
    order = _SET.fullmatch(_tidy(text))
    if not order:
        raise refusal(f'{quoted(text)} is not a correction; write 17=4, 17=red, 17=ok or "17=on 12"')
    atom, words = int(order[1]), order[2]
    if words.lower() == "ok":
        return ConfirmAtom(atom)

    def is_name(words: str) -> bool:
        return is_player(words) and not words.isdigit()

    on = None if is_name(words) else _ON.search(words)
    words = words[: on.start()].strip() if on else words
    name, value = (words, None) if is_name(words) else _name_and_value(words)
    return SetAtom(atom, value, name or None, int(on[1]) if on else None)


def parse_add(text: str, at: tuple[float, float] | None = None) -> AddAtom:
    """`red 4 at 1200,850` or `red 4 touching 12,13`. With `at` known, `red 4` is enough."""
    words, touching = _tidy(text), tuple[int, ...]()
    if position := _AT.search(words):
        words, at = _without(position), (float(position[1]), float(position[2]))
    if neighbours := _TOUCHING.search(words):
        words, touching = _without(neighbours), tuple(map(int, re.findall("[0-9]+", neighbours[1])))
    name, value = _name_and_value(words)
    if not name or value is None or not (at or touching):
        forms = '"red 4"' if at and not position else '"red 4 touching 12,13" or "red 4 at 120,85"'
        raise refusal(f"{quoted(text)} is not an atom; write {forms}")
    return AddAtom(name, value, at, touching)


def parse_move(text: str, is_player: IsPlayer) -> Attempt:
    """`red 3 on 12`, `red 2 at 80,40`, `red 5`, `red block on 12` or `red pass`, with a colon or without."""
    words, at, on = _tidy(text).rstrip(".?"), None, None
    if (article := _ARTICLE.search(words)) and not is_player(words[: article.end()]):
        words = _without(article)
    if position := _AT.search(words):
        words, at = _without(position), (float(position[1]), float(position[2]))
    if host := _ON.search(words):
        words, on = _without(host), int(host[1])
    words = words.rstrip(", ")
    if (passing := _PASS.fullmatch(words)) and on is None and not at:
        return Attempt(passing["name"].rstrip(": "), None)
    if (block := _BLOCK.fullmatch(words)) and not (block["on"] and on):
        return Attempt(block["name"].rstrip(": "), 1, int(block["on"]) if block["on"] else on, at, block=True)
    name, value = _name_and_value(words)
    if not name or value is None or is_player(words) or (re.search("[0-9]", name) and not is_player(name)):
        forms = '"red 3 on 12", "red 2 at 80,40", "red 5", "red block" or "red pass"'
        raise Unreadable("bad-move", f"{quoted(text)} is not a move; write it like {forms}")
    return Attempt(name, value, on, at)


def as_options(correction: Correction) -> list[str]:
    """The options that make this correction again."""
    match correction:
        case SetAtom(atom, value, player, on):
            said = [player, value, on and f"on {on}"]
            return ["--set", f"{atom}={' '.join(str(part) for part in said if part is not None)}"]
        case ConfirmAtom(atom):
            return ["--set", f"{atom}=ok"]
        case DropAtom(atom):
            return ["--drop", str(atom)]
        case AddAtom(player, value, at, touching):
            place = f" at {at[0]:g},{at[1]:g}" if at else ""
            place += f" touching {','.join(map(str, touching))}" if touching else ""
            return ["--add", f"{player} {value}{place}"]
        case AcceptDoubt():
            return ["--accept"]


def _name_and_value(words: str) -> tuple[str, int | None]:
    match = _VALUE_LAST.fullmatch(words) or _VALUE_FIRST.fullmatch(words)
    return (match["name"].rstrip(": "), int(match["value"])) if match else (words, None)


def _without(match: re.Match[str]) -> str:
    return _tidy(f"{match.string[: match.start()]} {match.string[match.end() :]}")


def _tidy(text: str) -> str:
    return " ".join(plain(text).split())
