"""Plain values for a door to show. Positions are pixels of the upright photo, or mm for a record."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from referee.core.retired.endings import NOT_FINISHED
from referee.core.retired.standings import outcome
from referee.core.verdict import Status, Verdict
from referee.core.words import listing
from referee.molecule.doubts import ABOUT_PENS
from referee.molecule.judgement import Judgement
from referee.molecule.report import Place
from referee.molecule.rules.moves import Closed, Move
from referee.molecule.sheet import Atom, Doubt, Spot

MOST_CLOSEUPS = 9
"""A picture shows the first so many of the questions that have a circle."""

_ROWS = ("top", "middle", "bottom")
_COLUMNS = ("left", "centre", "right")


class Circle(NamedTuple):
    x: float
    y: float
    radius: float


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

    @property
    def about_pens(self) -> bool:
        """Whether naming the pens may answer it."""
        return self.doubt is not None and self.doubt.code in ABOUT_PENS


class OpenMoves(NamedTuple):
    verdict: Verdict
    """Whether the game is over, with the fields `open_moves`, `closed_atoms` and `turn`."""
    by_player: dict[str, list[Move]]
    """Each player's best move first. Empty where the moves are not known."""
    closed: list[Closed]
    """Every atom that offers no move, and why."""


def scores(judgement: Judgement) -> list[Score]:
    """The leader first."""
    sheet, points = judgement.sheet, judgement.support.points
    rows = []
    for player, total in judgement.scores.items():
        own = Counter(points[atom.id] for atom in sheet.atoms if atom.player == player and atom.id in points)
        blockers = own.pop(0, 0)
        rows.append(Score(player, sheet.pens.get(player), total, dict(sorted(own.items())[::-1]), blockers))
    return sorted(rows, key=lambda row: -row.points)


def questions(judgement: Judgement, place: Place) -> list[Question]:
    if not judgement.questions:
        return []
    atoms = {atom.id: atom for atom in judgement.sheet.atoms}
    drawn = [Circle(*place(atom.x, atom.y, atom.diameter)) for atom in atoms.values()]

    def view(numbers: tuple[int, ...], text: str, spot: Spot | None, doubt: Doubt) -> Question:
        circle = Circle(*place(*spot)) if spot else None
        whereabouts = _whereabouts(circle, drawn) if circle else ""
        if numbers:
            return Question(text, atoms[numbers[0]], numbers[1:], circle, whereabouts, None)
        return Question(text, None, (), circle, whereabouts, None if doubt.code == "out-of-time" else doubt)

    return [view(*question) for question in judgement.questions]


def _whereabouts(circle: Circle, drawn: list[Circle]) -> str:
    """Which ninth of the drawing it lies in."""
    columns, rows, _ = zip(circle, *drawn, strict=True)
    return f"{_ROWS[_third(circle.y, rows)]} {_COLUMNS[_third(circle.x, columns)]}"


def _third(place: float, places: tuple[float, ...]) -> int:
    return int(3 * (place - min(places) + 1) / (max(places) - min(places) + 2))


def open_moves(judgement: Judgement, verdict: Verdict, place: Place, closed: list[Closed]) -> OpenMoves:
    placed, listed = [], []
    for move in judgement.moves:
        x, y, radius = (round(length, 2) for length in place(move.x, move.y, judgement.coin))
        placed.append(move._replace(x=x, y=y))
        listed.append(placed[-1]._asdict() | {"radius": radius, "rivals": list(move.rivals)})
    placed.sort(key=lambda move: (move.tight, -move.value))
    turn = None if judgement.finished else judgement.next_player
    players = judgement.sheet.players if placed or judgement.finished else ()
    closed = closed if players else []
    shut = [{"id": atom.id, "why": why, "carries": [one.id for one in load]} for atom, why, load in closed]
    verdict = replace(
        verdict,
        summary=_is_it_over(judgement) + ("" if verdict.status == Status.VALID else f" {verdict.summary}"),
        # The summary says already whether the game is over.
        notes=tuple(note for note in verdict.notes if note != NOT_FINISHED),
        winners=verdict.winners if judgement.finished else (),
        details={**verdict.details, "open_moves": listed, "closed_atoms": shut, "turn": turn},
    )
    by_player = {player: [move for move in placed if move.player == player] for player in players}
    return OpenMoves(verdict, by_player, closed)


def move_words(move: Move, place: str = "") -> str:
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


def _is_it_over(judgement: Judgement) -> str:
    if judgement.finished:
        result = "" if judgement.rival_scores else f": {outcome(judgement.scores, True)}"
        but = ", unless you agree that a tight spot is big enough" if judgement.moves else ""
        if not all(move.tight for move in judgement.moves):
            but = ", unless an atom listed here has capacity left, which depends on what hangs from what"
        return f"The game is over{but}{result}."
    able = dict.fromkeys(move.player for move in judgement.moves if not move.tight)
    if not able:
        return "Whether the game is over is not known."
    turn = f" It is {judgement.next_player}'s turn." if judgement.next_player else ""
    return f"The game is not over: {listing(able)} can still draw.{turn}"
