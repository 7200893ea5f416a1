"""The verdict on a game as it stands, and on a move that is only tried."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from referee.core.game import END, NOT_FINISHED
from referee.core.players import outcome, score_line
from referee.core.verdict import Fault, Illegal, Note, RefereeError, Status, Unreadable, Verdict
from referee.core.words import counted, listing
from referee.scrabble import editions
from referee.scrabble.claims import Claims
from referee.scrabble.notation.move import write_move
from referee.scrabble.rules.board import EMPTY, cells
from referee.scrabble.rules.ending import Ending, adjust
from referee.scrabble.rules.move import TURNS, Move, Turn
from referee.scrabble.rules.position import Position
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


def check_move(game: "Scrabble", move: Move, after: Position) -> list[Fault]:
    claims = Claims()
    if move.kind in TURNS and after.last:
        claims.check_turn(after.last, move, "" if game.named else "you claim")
    else:
        claims.check_between_turns(move, after, adjust(after, game.stopped).scores)
    return claims.faults


def try_move(game: "Scrabble", move: Move) -> Verdict:
    """A wrong claim makes it invalid too, but the play is still shown with its points."""
    asked, before = replace(move, line=0), game.position
    unclaimed = replace(asked, score=None, total=None) if move.square or move.kind != "play" else asked
    verdict = Verdict(Status.VALID, f"The {move.kind} is allowed.", game="scrabble")
    details = {**TRY_DETAILS, "board": cells(before.board)}
    try:
        made = game.push(unclaimed)
    except Illegal as error:
        summary, notes = (
            f"{write_move(unclaimed)} may not be played.",
            [_ON_BOARD] * (error.fault.code == "no-new-tile"),
        )
        verdict = replace(verdict, status=Status.INVALID, summary=summary, faults=(error.fault,)).with_notes(
            notes
        )
    else:
        assert made is not END
        after = game.position
        game.pop()
        total = None if made.player in before.unscored else move.total
        if faults := check_move(game, replace(asked, player=made.player, total=total), after):
            verdict = replace(verdict, status=Status.INVALID, faults=tuple(faults))
        details["play"] = write_move(Move(made.kind, None, made.square, made.formula, made.tiles))
        if move.kind == "play" and (turn := after.last):
            withheld = turn.rules.challenge_mode
            steps = arithmetic(turn.placement, turn.rules, not withheld) if turn.placement else []
            details |= {"points": turn.points, "arithmetic": steps, "board": cells(after.board)}
            summary = f"{details['play']} may be played, for {counted(turn.points, 'point')}"
            summary += "." if move.score in (None, turn.points) else f", not {move.score}."
            verdict = replace(verdict, summary=summary).with_notes([_WITHHELD] * withheld)
    scores = dict(before.scores) if game.named else {}
    return replace(verdict, scores=scores, details=details).with_notes([*game.assumed, *game.record.notes])


def check_claims(game: "Scrabble", ending: Ending | None = None) -> Claims:
    """A claim is judged only now, because a challenge may have taken the play back to 0."""
    claims, turns, ending = Claims(), iter(game.turns), ending or game.ending()
    moves = [move for move in game.moves if move is not END]
    for move, position in zip(moves, game.positions[1:], strict=True):
        score, total = move.score, move.total
        if move.kind in TURNS:
            turn = next(turns)
            if (
                claims.faults
                or (score is not None and score != turn.points)
                or (total is not None and total != turn.total)
            ):
                claims.check_turn(turn, move)
        elif score is not None or total is not None:
            claims.check_between_turns(move, position, ending.scores)
    if game.illegal:
        claims.faults.append(game.illegal)
    elif claim := game.claim():
        claimed = game.claimed(claim)
        if any(name in game.position.unscored and points > ending.scores[name] for name, points in claimed):
            advice = (
                f'add "scores: {score_line(dict.fromkeys(game.players, 0))}" with the points at that time'
            )
            message = f"the result cannot be checked, because the record starts in mid-game; {advice}"
            raise Unreadable("scores-missing", message, claim.number)
        claims.check_result(claimed, claim.number, ending)
    return claims


def judge(game: "Scrabble") -> Verdict:
    ending, numbered = game.ending(), game.numbered_turns()
    claims, summary = check_claims(game, ending), standing(game, ending)
    carried = _carried(game)
    status = Status.INVALID if claims.faults else Status.VALID
    if game.illegal:
        summary = f"Line {game.illegal.line} is against the rules, and the replay stops there. {summary}"
    elif claims.faults:
        summary = f"The record has {counted(len(claims.faults), 'fault')}. {summary}"
    elif any(note.code == "old-edition" for note in game.assumed):
        status, summary = Status.UNSURE, f"{summary} That holds only if the game is an old one."
    unknown = bool(game.positions[0].unscored and game.positions[0].board != EMPTY and not carried)
    return Verdict(
        status,
        summary,
        tuple(claims.faults),
        (*_notes(game, ending, numbered, carried), *claims.notes(), *[_NO_SQUARES] * (not game.has_board)),
        game="scrabble",
        scores=ending.scores,
        winners=ending.winners,
        finished=game.to_move is None,
        details={
            "moves": [{"line": line, "player": turn.player, "score": turn.points} for line, turn in numbered],
            "earlier_points_unknown": unknown,
        },
    )


def _carried(game: "Scrabble") -> dict[str, int]:
    """What each player had before a record that starts in mid-game, going by their first total."""
    scores = game.position.scores
    points = {
        p: scores[p] - sum(t.points for t in game.turns if t.player == p)
        for p in game.players
        if p in game.positions[0].unscored
    }
    return {player: before for player, before in points.items() if before}


def _notes(
    game: "Scrabble", ending: Ending, numbered: list[tuple[int, Turn]], carried: dict[str, int]
) -> Iterator[Note]:
    if ending.unknown:
        yield Note("racks-unknown", ending.steps[-1], players=list(ending.unknown))
    yield from game.assumed
    if carried:
        text = f"Going by the first totals, the scores before were {score_line(carried)}."
        yield Note("scores-carried", text, scores=carried)
    if game.illegal and game.illegal.code in _CHALLENGEABLE and _could_stand(game):
        line = f'"mode: {", ".join((*game.rules.modes, "challenge"))}"'
        text = f"If nobody challenged it at the table, the line {line} lets an unchallenged play stand."
        yield Note("could-stand", text)
    if game.to_move and not game.illegal and game.claim():
        yield NOT_FINISHED
    for number, turn in numbered if game.rules.modes else ():
        if turn.challenger and turn.withdrawn != bool(turn.objection):
            now = "lists it" if turn.withdrawn else "does not allow it"
            ruling = f"The table's ruling on {turn.label} (line {number})"
            text = f"{ruling} stands, though the reference now {now}."
            yield Note("ruling-stands", text, line=number)
    if (
        game.rules.modes
        and game.rules.before_additions
        and any(not t.rules.before_additions for t in game.turns)
    ):
        yield editions.BEFORE_ADDITIONS


def _could_stand(game: "Scrabble") -> bool:
    """Many tables let a wrong formula lie when nobody objects, and do not know that this is a mode."""
    rules = game.rules.with_reference(game.rules.reference)
    rules.challenge_mode = True
    with suppress(RefereeError):
        if (move := game.parse_move(game.record.turns[len(game.moves)].whole)) is not END:
            replace(game.position, rules=rules).after(move)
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
