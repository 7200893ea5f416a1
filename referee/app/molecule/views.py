"""Plain values for a door to show. Positions are in the game's `units`: pixels of its photo, or mm."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.core.players import outcome
from referee.core.verdict import Status, Unreadable, Verdict
from referee.core.words import listing
from referee.molecule.answers import sentence
from referee.molecule.corrections import find_atom
from referee.molecule.doubts import ABOUT_PENS
from referee.molecule.game import Molecule
from referee.molecule.players import pen_of
from referee.molecule.rules import moves as rules
from referee.molecule.rules.judgement import Judgement
from referee.molecule.rules.moves import Closed, Draw, OpenMove
from referee.molecule.rules.position import Position
from referee.molecule.rules.solver import OutOfTime
from referee.molecule.sheet import Atom, Circle, Doubt, Sheet

MOST_CLOSEUPS = 9
"""A picture shows the first so many of the questions that have a circle."""
SAME_SPOT = 0.85
"""In coins. The labels of moves that are closer than this would cover each other."""
PENS = {
    "red": "#c62828",
    "blue": "#1a56c4",
    "green": "#1b7f3b",
    "purple": "#7b2fb0",
    "orange": "#d96a00",
    "teal": "#00838f",
    "pink": "#d6408f",
    "brown": "#795034",
    "black": "#202020",
    "yellow": "#a08c00",
    "grey": "#66707a",
    "navy": "#14286e",
}
_SHADES = {
    "light blue": "#2b93d9",
    "dark blue": PENS["navy"],
    "light green": "#55a022",
    "dark red": "#80151c",
}
_ROWS = ("top", "middle", "bottom")
_COLUMNS = ("left", "centre", "right")


class Score(NamedTuple):
    player: str
    pen: str | None
    """Only where the player goes by another name."""
    points: int
    atoms: dict[int, int]
    """How many of each number score, the highest first."""
    blockers: int


class Question(NamedTuple):
    text: str
    atom: Atom | None
    """The atom to look at, as it was read. None for a doubt about the whole sheet."""
    look_alikes: tuple[int, ...]
    """The other atoms that the answer settles."""
    circle: Circle | None
    whereabouts: str
    """Such as `top left`. Empty without a circle."""
    doubt: Doubt | None
    """What `AcceptDoubt` takes. None where no person can settle it so, such as an audit that timed out."""
    code: str

    @property
    def about_pens(self) -> bool:
        """Whether naming the pens may answer it."""
        return self.code in ABOUT_PENS


class Offer(NamedTuple):
    move: OpenMove
    circle: Circle
    """`move` is in mm, and this is where to show it."""
    open: bool
    """It fits with the supporters that are drawn, and overlaps no other offer that is open."""
    moves: list[OpenMove]
    """All but the first are alternatives at about the same spot."""

    @property
    def labels(self) -> list[tuple[str, str]]:
        """Each a player and a text."""
        return [(move.player, _label(move, self.open and move is self.move)) for move in self.moves]


class OpenMoves(NamedTuple):
    verdict: Verdict
    """Whether the game is over, with the fields `open_moves`, `closed_atoms` and `turn`."""
    by_player: dict[str, list[OpenMove]]
    """Each player's best move first. Empty where the moves are not known."""
    closed: list[Closed]
    """Every atom that offers no move."""
    offers: list[Offer]
    """The moves as a picture shows them."""


def scores(game: Molecule) -> list[Score]:
    """The leader first."""
    sheet, points = game.sheet, game.judgement.support.points
    rows = []
    for player, total in () if game.reported else game.judgement.scores.items():
        own = Counter(points[atom.id] for atom in sheet.atoms if atom.player == player and atom.id in points)
        blockers = own.pop(0, 0)
        rows.append(Score(player, sheet.pens.get(player), total, dict(sorted(own.items())[::-1]), blockers))
    return sorted(rows, key=lambda row: -row.points)


def questions(game: Molecule) -> list[Question]:
    """The most useful first."""
    drawn = [game.units.circle(atom.x, atom.y, atom.diameter) for atom in game.sheet.atoms]
    views = []
    for numbers, text, spot, doubt in game.judgement.questions:
        circle = spot and game.units.circle(*spot)
        atom = find_atom(game.sheet, numbers[0]) if numbers else None
        where = _whereabouts(circle, drawn) if circle else ""
        to_accept = None if atom or doubt.code == "out-of-time" else doubt
        code = "show-through" if atom and atom.has_doubt("show-through") else doubt.code
        views.append(Question(text, atom, numbers[1:], circle, where, to_accept, code))
    return views


def has_room_left(game: Molecule) -> bool:
    """Whether a sheet that was put forward as finished could clearly be played on."""
    sheet = game.judgement.sheet
    return bool(
        sheet.room_is_known and sheet.atoms and not (sheet.doubts or sheet.ordered or game.judgement.finished)
    )


def may_draw(
    game: Molecule, player: str, value: int, at: tuple[int, int] | None, on: int | None = None
) -> Verdict:
    """The answer of `try` for a coin at a tapped place, or on a tapped atom."""
    return game.try_move(Draw(player, value, on, at and game.units.to_mm(*at)))


def may_add_to(game: Molecule, number: int) -> Verdict:
    """The answer of `try` for a tapped atom: the most that its owner may hang from it, or why not a 1."""
    move = Draw(find_atom(game.sheet, number, "bad-move").player, 1, number)
    least = game.try_move(move)
    host = least.details["host"]
    if least.status == Status.INVALID or not host or host["most"] < 2:
        return least
    return game.try_move(move._replace(value=min(host["most"], 4)))


def reasons(answer: Verdict, without: Sequence[str] = ()) -> list[str]:
    """What follows the summary of an answer about a move, as sentences, `without` the notes of some codes."""
    notes = (note for note in answer.notes if note.code not in without)
    return [*(sentence(fault.message) for fault in answer.faults), *notes]


def open_moves(game: Molecule) -> OpenMoves:
    judgement, verdict = game.judgement, game.verdict()
    if game.reported or not judgement.sheet.placed:
        raise Unreadable("no-positions", 'open moves need the position of each atom, as in "at 59,50"')
    moves, closed = ([], []) if game.stopped and not game.illegal else _search(judgement)
    circles = [game.units.circle(move.x, move.y, judgement.tolerances.coin) for move in moves]
    shown = [move._replace(x=x, y=y) for move, (x, y, _) in zip(moves, circles, strict=True)]
    details = {
        "open_moves": [
            move._asdict() | circle._asdict() | {"rivals": list(move.rivals)}
            for move, circle in zip(moves, circles, strict=True)
        ],
        "closed_atoms": [
            {"id": one.atom.id, "why": one.why, "carries": [a.id for a in one.carries]} for one in closed
        ],
        "turn": None if judgement.finished else judgement.next_player,
    }
    verdict = replace(
        verdict,
        summary=_is_it_over(judgement, moves)
        + ("" if verdict.status == Status.VALID else f" {verdict.summary}"),
        # The summary says already whether the game is over.
        notes=tuple(note for note in verdict.notes if note.code != "not-finished"),
        winners=verdict.winners if judgement.finished else (),
        details={**verdict.details, **details},
    )
    shown.sort(key=lambda move: (move.tight, -move.value))
    players = game.players if moves or judgement.finished else ()
    by_player = {player: [move for move in shown if move.player == player] for player in players}
    return OpenMoves(verdict, by_player, closed, _offers(game, moves))


def move_words(move: OpenMove, place: str = "") -> str:
    """`up to a 3 on atom 12`, then `place`, then what the move depends on."""
    what = {
        "grow": f"{'up to ' * (move.value > 1)}a {move.value} on atom {move.on}",
        "start": "a new 5",
        "block": f"a blocker on atom {move.on}",
    }[move.kind]
    words = f"{what}{place}{' (tight)' * move.tight}"
    if move.rivals:
        rivals = listing(move.rivals, "or")
        return f"{words}; either this or the move on atom {rivals}, by what hangs from what"
    return words + "; it depends on what hangs from what" * move.depends


def why_closed(closed: Closed) -> str:
    atom, why, carries, obstacles = closed
    if why == "full":
        load = " + ".join(f"{one.value} (atom {one.id})" for one in carries)
        return f"atom {atom.id} is full: it is a {atom.value}, and carries {load}"
    if why == "no-room":
        return f"atom {atom.id} has no room: a coin does not fit between it and {listing(obstacles)}"
    return f"atom {atom.id} can carry nothing: it is {'a blocker' if why == 'blocker' else 'joined to no 5'}"


def colours_of(sheet: Sheet) -> dict[str, str]:
    """A pen gets its own colour if that is still free, and the other players get what is left."""
    colours: dict[str, str] = {}
    for player in sheet.players:
        pen = (pen_of(player, sheet) or "").lower()
        fitting = [_SHADES.get(pen), *map(PENS.get, pen.split())]
        if colour := next((one for one in fitting if one and one not in colours.values()), None):
            colours[player] = colour
    left = (colour for colour in PENS.values() if colour not in colours.values())
    return {player: colours.get(player) or next(left, PENS["black"]) for player in sheet.players}


def _search(judgement: Judgement) -> tuple[list[OpenMove], list[Closed]]:
    try:
        position = Position(judgement.sheet, judgement.tolerances)
        moves = rules.open_moves(position)
    except OutOfTime:
        return [], []
    return moves, list(rules.closed_atoms(position, judgement.support, moves))


def _whereabouts(circle: Circle, drawn: list[Circle]) -> str:
    """Which ninth of the drawing it lies in."""
    columns, rows, _ = zip(circle, *drawn, strict=True)
    return f"{_ROWS[_third(circle.y, rows)]} {_COLUMNS[_third(circle.x, columns)]}"


def _third(place: float, places: tuple[float, ...]) -> int:
    return int(3 * (place - min(places) + 1) / (max(places) - min(places) + 2))


def _is_it_over(judgement: Judgement, moves: Sequence[OpenMove]) -> str:
    if judgement.finished:
        result = "" if judgement.rival_scores else f": {outcome(judgement.scores, True)}"
        but = ", unless you agree that a tight spot is big enough" if moves else ""
        if not all(move.tight for move in moves):
            but = ", unless an atom listed here has capacity left, which depends on what hangs from what"
        return f"The game is over{but}{result}."
    able = dict.fromkeys(move.player for move in moves if not move.tight)
    if not able:
        return "Whether the game is over is not known."
    turn = f" It is {judgement.next_player}'s turn." if judgement.next_player else ""
    return f"The game is not over: {listing(able)} can still draw.{turn}"


def _offers(game: Molecule, moves: Sequence[OpenMove]) -> list[Offer]:
    """Which moves are shown as open together, and which only as alternatives to those."""
    sheet, support, coin = game.sheet, game.judgement.support, game.judgement.tolerances.coin
    candidates = []
    for move in moves:
        value = min(move.value, support.capacity_left(find_atom(sheet, move.on), sheet) if move.on else 5)
        if 0 < value < move.value:
            candidates.append((move._replace(value=value), True))
        candidates.append((move, value == move.value))
    candidates.sort(key=lambda one: (not one[1], one[0].tight, one[0].kind == "block", -one[0].value))

    offers: list[Offer] = []
    labelled: dict[tuple[int, str], int] = {}
    for move, as_drawn in candidates:
        apart = [math.hypot(offer.move.x - move.x, offer.move.y - move.y) / coin for offer in offers]
        shared = next((place for place, coins in enumerate(apart) if coins < SAME_SPOT), len(offers))
        overlaps = any(offer.open and coins < 1 for offer, coins in zip(offers, apart, strict=True))
        is_open = as_drawn and not overlaps and shared == len(offers)
        if shared == len(offers):
            offers.append(Offer(move, game.units.circle(move.x, move.y, coin), is_open, []))
        # At one spot, a player's smaller move says nothing new.
        if move.value > labelled.get((shared, move.player), 0):
            labelled[shared, move.player] = move.value
            offers[shared].moves.append(move)
    return offers


def _label(move: OpenMove, is_open: bool) -> str:
    text = "block" if move.kind == "block" else f"+{move.value}"
    return ("" if is_open else "or ") + (f"({text})" if move.tight else text)
