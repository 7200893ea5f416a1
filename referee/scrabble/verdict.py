"""The verdict on a game as it stands, and on a move that is only tried."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from referee.core.game import END, NOT_FINISHED
from referee.core.players import outcome, score_line
from referee.core.verdict import Illegal, Note, RefereeError, Status, Verdict
from referee.core.words import counted, listing
from referee.scrabble import editions
from referee.scrabble.claims import check_game, check_move
from referee.scrabble.notation.move import write_move
from referee.scrabble.rules.board import EMPTY, cells
from referee.scrabble.rules.ending import Ending
from referee.scrabble.rules.move import Move
from referee.scrabble.rules.scoring import arithmetic

if TYPE_CHECKING:
    from referee.scrabble.game import Scrabble

TRY_DETAILS: dict[str, Any] = {"points": 0, "play": None, "arithmetic": [], "board": []}
_CHALLENGEABLE = ("not-listed", "wrong-order", "not-organic", "not-junior")
_NO_SQUARES = Note(
    "no-squares",
    "The plays have no squares, so only the formulas and the sums were checked: "
    "not where the tiles lie, what each play scores, or the racks.",
)
_WITHHELD = Note(
    "withheld", "In challenge mode, whether its formulas are valid is not said until someone challenges."
)
_ON_BOARD = Note(
    "on-the-board", "To ask about a play that lies there already, give the board as it was before."
)


def try_move(game: "Scrabble", move: Move) -> Verdict:
    """A wrong claim makes it invalid too, but the play is still shown with its points."""
    asked = replace(move, line=0)
    needs_score = move.kind == "play" and not move.square
    unclaimed = asked if needs_score else replace(asked, score=None, total=None)
    summary = f"The {move.kind} is allowed."
    details = {**TRY_DETAILS, "board": cells(game.position.board)}
    notes = []
    try:
        made = game.push(unclaimed)
    except Illegal as error:
        summary, faults = f"{write_move(unclaimed)} may not be played.", [error.fault]
        if error.fault.code == "no-new-tile":
            notes.append(_ON_BOARD)
    else:
        assert made is not END
        after = game.position
        game.pop()
        total = None if made.player in game.position.unscored else move.total
        faults = check_move(game, replace(asked, player=made.player, total=total), after)
        details["play"] = write_move(Move(made.kind, None, made.square, made.formula, made.tiles))
        if move.kind == "play":
            turn, withheld = after.turns[-1], after.rules.challenge_mode
            steps = arithmetic(turn.placement, turn.rules, not withheld) if turn.placement else []
            details |= {"points": turn.points, "arithmetic": steps, "board": cells(after.board)}
            summary = f"{details['play']} may be played, for {counted(turn.points, 'point')}"
            summary += "." if move.score in (None, turn.points) else f", not {move.score}."
            if withheld:
                notes.append(_WITHHELD)
    return Verdict(
        Status.INVALID if faults else Status.VALID,
        summary,
        tuple(faults),
        (*notes, *game.assumed, *editions.notes(game), *game.record.notes),
        game="scrabble",
        scores=dict(game.position.scores) if game.named else {},
        details=details,
    )


def judge(game: "Scrabble") -> Verdict:
    ending, carried = game.ending(), _carried(game)
    claims = check_game(game, ending)
    summary = standing(game, ending)
    notes = [*_notes(game, ending, carried), *claims.notes()]
    if not game.has_board:
        notes.append(_NO_SQUARES)
    status = Status.INVALID if claims.faults else Status.VALID
    if game.illegal:
        summary = f"Line {game.illegal.line} is against the rules, and the replay stops there. {summary}"
    elif claims.faults:
        summary = f"The record has {counted(len(claims.faults), 'fault')}. {summary}"
    elif doubts := [editions.DOUBTS[note.code] for note in notes if note.code in editions.DOUBTS]:
        status, summary = Status.UNSURE, f"{summary} That holds only if {listing(doubts)}."
    moves = [{"line": line, "player": t.player, "score": t.points} for line, t in game.numbered_turns()]
    unknown = _lacks_first_scores(game) and game.first_board != EMPTY and not carried
    return Verdict(
        status,
        summary,
        tuple(claims.faults),
        tuple(notes),
        game="scrabble",
        scores=ending.scores,
        winners=ending.winners,
        finished=game.to_move is None,
        details={"moves": moves, "earlier_points_unknown": unknown},
    )


def _lacks_first_scores(game: "Scrabble") -> bool:
    return game.first_board is not None and "scores" not in game.record.headers


def _carried(game: "Scrabble") -> dict[str, int]:
    """What each player had before a record that starts in mid-game, going by their first total."""
    if not _lacks_first_scores(game):
        return {}
    earlier = dict(game.position.scores)
    for turn in game.turns:
        earlier[turn.player] -= turn.points
    return {player: points for player, points in earlier.items() if points}


def _notes(game: "Scrabble", ending: Ending, carried: dict[str, int]) -> Iterator[Note]:
    yield from (step for step in ending.steps if isinstance(step, Note))
    yield from game.assumed
    yield from editions.notes(game)
    if carried:
        text = f"Going by the first totals, the scores before were {score_line(carried)}."
        yield Note("scores-carried", text, scores=carried)
    if game.illegal and game.illegal.code in _CHALLENGEABLE and _could_stand(game):
        line = f'"mode: {", ".join((*game.rules.modes, "challenge"))}"'
        text = f"If nobody challenged it at the table, the line {line} lets an unchallenged play stand."
        yield Note("could-stand", text)
    if game.to_move and not game.illegal and game.claim():
        yield NOT_FINISHED
    if game.rules.challenge_mode:
        for number, turn in game.numbered_turns():
            if turn.challenger and turn.withdrawn != bool(turn.objection):
                now = "lists it" if turn.withdrawn else "does not allow it"
                ruling = f"The table's ruling on {turn.label} (line {number})"
                yield Note("ruling-stands", f"{ruling} stands, though the reference now {now}.", line=number)


def _could_stand(game: "Scrabble") -> bool:
    """Many tables let a wrong formula lie when nobody objects, and do not know that this is a mode."""
    position = game.position.copy()
    position.rules = copy(game.rules)
    position.rules.challenge_mode = True
    with suppress(RefereeError):
        if (move := game.parse_move(game.record.turns[len(game.moves)].whole)) is not END:
            position.make(move)
            return True
    return False


def standing(game: "Scrabble", ending: Ending) -> str:
    """Who is ahead, as a sentence."""
    over = game.to_move is None
    if not (game.turns or over or any(ending.scores.values())):
        return "No turn has been taken."
    if ending.unknown and ending.winners:
        verb = "wins" if len(ending.winners) == 1 else "share the win"
        return f"{listing(ending.winners)} {verb}, whatever tiles are still to be subtracted."
    if over and not (ending.winners or game.reported):
        so_far = outcome(ending.scores, False)
        return f"The game is over, but the tiles left could decide it. So far, {so_far}."
    return f"{outcome(ending.scores, over)}."
