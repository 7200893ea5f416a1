"""Taking a record's turns one by one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from referee.core.retired.endings import NOT_FINISHED, reported_scores
from referee.core.retired.record import Line, Record
from referee.core.retired.standings import leaders, parse_result, score_line
from referee.core.verdict import Fault, Illegal, RefereeError, Unreadable
from referee.scrabble.records.claims import Claims, points_before
from referee.scrabble.records.header import Pad, new_game, players_of, seed_of
from referee.scrabble.records.notation import Move, locate, parse_move, usual_play, with_square_last
from referee.scrabble.records.position import oddities
from referee.scrabble.records.turns import TURNS, mixed_squares, mover, parse_play, split_name, take
from referee.scrabble.rules.board import Play, place
from referee.scrabble.rules.ending import Ending, adjust
from referee.scrabble.rules.game import Game
from referee.scrabble.rules.ruleset import Rules

_CHALLENGEABLE = ("not-listed", "wrong-order", "not-organic", "not-junior")
_NO_SQUARES = (
    "The plays have no squares, so only the formulas and the sums were checked: "
    "not where the tiles lie, what each play scores, or the racks."
)


class Replay(NamedTuple):
    pad: Pad
    game: Game
    """As it stands after the last legal line."""
    seed: int | None
    lines: list[int]
    """The line of each of `game.turns`."""
    ending: Ending
    faults: list[Fault]
    stop: Fault | None = None
    """The illegal move that ended the replay, which is also the last of `faults`."""
    notes: Sequence[str] = ()


def replay(pad: Pad, rules: Rules, placed: bool | None = None) -> Replay:
    """Raises `Unreadable`. Whether plays have squares goes by the first, unless `placed` says."""
    try:
        result: Replay | Unreadable = _replay(pad, rules, placed, {})
    except Unreadable as error:
        result = error
    if isinstance(result, Unreadable) or (result.faults and rules.modes):
        from referee.scrabble.records.growth import as_it_was_played

        result = as_it_was_played(result, rules, lambda earlier: _replay(pad, rules, placed, earlier))
    if isinstance(result, Unreadable):
        raise result
    return result


def _replay(pad: Pad, rules: Rules, placed: bool | None, earlier: Mapping[int, Rules]) -> Replay:
    """The plays on the lines in `earlier` are judged by those rules."""
    record, players = pad.record, players_of(pad)
    seed, end = seed_of(record), _end_of(record)
    if record.unrecorded:
        return _reported(pad, new_game(pad, players, rules))
    # Reading these together is quicker. Other lines wait, because an illegal move above them comes first.
    usual = [usual_play(line.text) for line in record.turns]
    first = usual[0] if usual and usual[0] and record.turns[0].name else _first_play(record.turns, players)
    if placed is None:
        placed = bool(first is None or first.square or pad.drawn or seed is not None)
    game = new_game(pad, players, rules, placed)
    square_last = bool(first and first.square_last)
    lines: list[int] = []
    moves: list[Move] = []
    stop, disputed = None, False
    scores, turns = game.scores, game.turns
    for (number, name, text, _), play in zip(record.turns, usual, strict=True):
        try:
            if play and name in scores:
                player, move = name, play
            else:
                player, text = mover(game, name, text)
                move = parse_move(text)
            if square_last:
                move = with_square_last(move)
            if end and number >= end:
                game.stop()
            if earlier and number in earlier:
                _take_under(earlier[number], game, player, move)
            else:
                take(game, player, move)
        except Illegal as error:
            stop = error.fault._replace(line=number)
            break
        except Unreadable as error:
            faults = _unreadable(record, game, number) or [error.fault._replace(line=number)]
            if error.fault.code != "mixed-squares" and number not in (fault.line for fault in faults):
                faults.insert(0, error.fault._replace(line=number))
            raise Unreadable.of_faults(faults) from None
        if move.kind in TURNS:
            turn, score, total = turns[-1], move.score, move.total
            if (score is not None and score != turn.points) or (total is not None and total != turn.total):
                disputed = True
            lines.append(number)
            moves.append(move)
    if end and not stop:
        game.stop()
    notes = [*pad.notes, *(oddities(game.start, rules, pad.drawn.marks) if pad.drawn else ())]
    if pad.drawn and not pad.scores:
        notes += _carry_points(game, moves, None if stop else record.headers.get("result"))
    claims, ending = Claims(game), adjust(game)
    # A claim is judged only now, because a challenge may have taken the play back to 0.
    if disputed or game.withholds:
        for turn, claimed, line in zip(game.turns, moves, lines, strict=True):
            claims.check_turn(turn, claimed, line)
    if stop:
        claims.faults.append(stop)
        notes += _could_stand(game, move) if stop.code in _CHALLENGEABLE else ()
        further = [fault for fault in _unreadable(record, game, number) if (fault.line or 0) > number]
        notes += [f"Line {fault.line} will need correcting too: {fault.message}." for fault in further]
    elif claim := record.headers.get("result"):
        claims.check_result(claim, ending)
        notes += [] if game.over else [NOT_FINISHED]
    notes += [*claims.notes(), *(_overruled(game, lines) if game.withholds else ())]
    notes += [] if placed else [_NO_SQUARES]
    return Replay(pad, game, seed, lines, ending, claims.faults, stop, notes)


def _reported(pad: Pad, game: Game) -> Replay:
    game.scores = reported_scores(pad.record, game.players, pad.record.headers.get("result"))
    game.stop()
    return Replay(pad, game, None, [], Ending(game.scores, [], {}, leaders(game.scores)), [])


def _end_of(record: Record) -> int | None:
    """The line from which the game has stopped. The tiles left may be given just above `end`."""
    end = record.end
    for line in reversed(record.turns) if end else ():
        if end and line.number < end:
            if "left" not in line.text.lower().replace(",", " ").split():
                break
            end = line.number
    return end


def _first_play(turns: Sequence[Line], players: Sequence[str]) -> Move | None:
    for line in turns:
        with suppress(Unreadable):
            move = parse_move(line.text if line.name else split_name(line.text, players)[1])
            if move.kind == "play":
                return move
    return None


def _take_under(rules: Rules, game: Game, player: str, move: Move) -> None:
    agreed, game.rules = game.rules, rules
    try:
        take(game, player, move)
    finally:
        game.rules = agreed
    game.turns[-1].rules = rules


def _unreadable(record: Record, game: Game, reached: int) -> list[Fault]:
    """Every line that cannot be read. The formulas above `reached` have been read."""
    faults: dict[object, Fault] = {}
    plays: dict[bool, list[int]] = {True: [], False: []}
    for number, name, text, _ in record.turns:
        try:
            move = parse_move(mover(game, name, text)[1])
            if move.kind == "play":
                if number >= reached:
                    parse_play(game.rules, move.formula)
                plays[bool(move.square)].append(number)
        except Unreadable as error:
            # A name that is spelt otherwise on the players' line is one slip, however many turns it has.
            key = (name or "").casefold() if error.fault.code == "unknown-player" else number
            faults.setdefault(key, error.fault._replace(line=number))
        except Illegal:
            continue
    found = list(faults.values())
    if plays[True] and plays[False]:
        odd = len(plays[True]) < len(plays[False])
        found += [mixed_squares(odd).fault._replace(line=number) for number in plays[odd]]
    if claim := record.headers.get("result"):
        try:
            parse_result(claim, game.scores)
        except Unreadable as error:
            found += [] if str(error) in (fault.message for fault in found) else [error.fault]
    return sorted(found, key=lambda fault: fault.line or 0)


def _carry_points(game: Game, moves: Sequence[Move], claim: Line | None) -> list[str]:
    before = points_before(game, moves)
    for player, points in before.items():
        game.carry(player, points)
    scores = adjust(game).scores
    for player, points in parse_result(claim, scores) if claim else ():
        if claim and player not in before and points > scores[player]:
            advice = f'add "scores: {score_line(dict.fromkeys(scores, 0))}" with the points at that time'
            message = f"the result cannot be checked, because the record starts in mid-game; {advice}"
            raise Unreadable("scores-missing", message, claim.number)
    carried = {player: points for player, points in before.items() if points}
    return [f"Going by the first totals, the scores before were {score_line(carried)}."] if carried else []


def _could_stand(game: Game, move: Move) -> list[str]:
    """Many tables let a wrong formula lie when nobody objects, and do not know that this is a mode."""
    try:
        tiles, blanks, _ = parse_play(game.rules, move.formula)
        if game.placed:
            place(game.board, Play(*locate(move.square), tiles, blanks))
    except RefereeError:
        return []
    line = f'"mode: {", ".join((*game.rules.modes, "challenge"))}"'
    return [f"If nobody challenged it at the table, the line {line} lets an unchallenged play stand."]


def _overruled(game: Game, lines: Sequence[int]) -> Iterator[str]:
    for turn, line in zip(game.turns, lines, strict=True):
        if turn.challenger and turn.withdrawn != bool(turn.objection):
            now = "lists it" if turn.withdrawn else "does not allow it"
            yield f"The table's ruling on {turn.label} (line {line}) stands, though the reference now {now}."
