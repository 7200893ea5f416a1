"""A play on a photographed board: one that lies there, one that is typed, or the next of a kept game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from referee.app.scrabble import games
from referee.app.scrabble.games import Scrabble
from referee.app.scrabble.photo import BoardReading, Question, read_photo, square_of, with_reading
from referee.core.verdict import Note, RefereeError, Status, Unreadable, Verdict, in_file
from referee.core.words import listing, sentences
from referee.scrabble.notation.move import parse_move, write_move
from referee.scrabble.rules.board import cells, locate, square_name
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.tiles import BLANK
from referee.scrabble.sighting import HIDDEN, SQUARES, Sighting

Attempt = Callable[[Scrabble, dict[str, str]], Verdict]
"""Judges a play, given the game before it and its new tiles."""

_MOST_OUTCOMES = 40
"""Ways to declare the blanks in a play's lines. With more than this, the blanks are asked for."""


class InDoubt(RefereeError):
    status = Status.UNSURE


class Comparison(NamedTuple):
    """A photo beside the record of a game."""

    play: str | None
    """The move that the new tiles make, if they are all that differs and nothing is in doubt."""
    new: list[str]
    differences: list[str]
    questions: list[Question]
    disputed: dict[str, str]
    """The record's cells, on the squares where the photo shows something else."""


def judge_new(reading: BoardReading, rules: Rules, squares: Sequence[str]) -> Verdict:
    """The play that the tiles on these squares make."""
    new = sorted(set(map(square_of, squares)))
    if bare := [square_name(at) for at in new if reading.options(at) == (".",)]:
        raise Unreadable("no-tile", f"the photo shows no tile on {listing(bare, 'or')}")
    before = replace(reading, answers={**reading.answers, **dict.fromkeys(new, ".")}).sighting(rules)
    return _judge(reading, before, new, games.try_tiles)


def try_typed(reading: BoardReading, rules: Rules, typed: str) -> Verdict:
    """A play that is not on the board yet. It names the blanks that it runs through."""
    move, before = parse_move(" ".join(typed.split())), reading.sighting(rules)
    laid, new, unclear = {}, [], False
    if move.square:
        (start, step), formula = locate(move.square), rules.reading(move.formula)
        for place, tile in enumerate(formula.tiles):
            at = start + place * step
            if at in before.unclear:
                unclear = True
            elif before.cells.get(at) == BLANK:
                # A blank stays the element that it was, so its lines rule some out.
                fitting = before.elements.get(at) or [tile + BLANK]
                laid[at] = tile + BLANK if tile + BLANK in fitting else fitting[0]
            elif at in before.cells and reading.options(at) == (".",):
                laid[at] = tile + BLANK * (place in formula.blanks)
                new.append(at)
    reading = replace(reading, answers={**reading.answers, **laid})
    return _judge(reading, before, new, lambda game, _: games.try_typed(game, typed), unclear)


def _judge(
    reading: BoardReading, before: Sighting, new: list[int], attempt: Attempt, unclear: bool = False
) -> Verdict:
    """Only the squares that bear on a play can put it in doubt, and a blank only if it could change it.

    `unclear` says that the play runs over a square which may or may not be free.
    """
    # An old blank is what its lines made it before the play, even if another element would now suit.
    named = {at: cell for at, cell in before.cells.items() if cell[1:].endswith(BLANK)}
    settled = replace(reading, answers={**reading.answers, **named})
    sighting = settled.sighting(before.rules)
    verdict, *others = islice(_outcomes(settled, sighting, new, attempt), _MOST_OUTCOMES + 1)
    differ = any(
        (one.status, one.details["points"]) != (verdict.status, verdict.details["points"]) for one in others
    )
    poor = unclear or any(not question.squares for question in reading.questions(sighting))
    in_doubt = poor or differ or len(others) == _MOST_OUTCOMES or sighting.unclear & sighting.around(new)
    if in_doubt and verdict.status != Status.UNSURE:
        notes = (*(Note("if-read-right", fault.message) for fault in verdict.faults), *verdict.notes)
        summary = f"{verdict.summary} That holds only if the photo is read right."
        verdict = replace(verdict, status=Status.UNSURE, summary=summary, faults=(), notes=notes)
    if verdict.status == Status.VALID and (needs := list(_needs_of_old_blanks(before, sighting))):
        summary = f"{verdict.summary} That holds only if {listing(needs)}."
        verdict = replace(verdict, status=Status.UNSURE, summary=summary)
    return with_reading(verdict, reading, sighting, new=list(map(square_name, new)))


def _needs_of_old_blanks(before: Sighting, after: Sighting) -> Iterator[str]:
    """A blank stays what it was declared as, and a play that is in dispute is no evidence for that."""
    for at, could_be in before.elements.items():
        must_be = after.elements.get(at, [after.cells[at]])
        if set(could_be) - set(must_be):
            elements = listing((cell.removesuffix(BLANK) for cell in must_be), "or")
            yield f"the blank on {square_name(at)} was played as {elements}"


def _outcomes(
    reading: BoardReading, sighting: Sighting, new: list[int], attempt: Attempt
) -> Iterator[Verdict]:
    """The verdict on a play, for each way in which the blanks in its lines can be valid."""
    nameless = sighting.around(new).intersection(sighting.nameless)
    lines = [
        line for line in sighting.lines() if set(new) & set(line.squares) and nameless & set(line.squares)
    ]
    unjudged = Verdict(
        Status.UNSURE, "The play cannot be scored yet.", game="scrabble", details=games.TRY_DETAILS
    )
    if faults := tuple(filter(None, (line.located() for line in lines))):
        yield replace(
            unjudged, status=Status.INVALID, summary="These tiles may not be played.", faults=faults
        )
    elif blanks := [at for at in sorted(nameless) if sighting.elements.get(at)]:
        for cell in sighting.elements[blanks[0]]:
            declared = replace(reading, answers={**reading.answers, blanks[0]: cell})
            yield from _outcomes(declared, declared.sighting(sighting.rules), new, attempt)
    elif nameless or any(sighting.cells[at] in (".", HIDDEN) for at in new):
        yield unjudged
    else:
        game = games.game_on(cells(sighting.board(without=new)), sighting.rules)
        # These notes would speak of the tiles that stand in for unknown ones.
        game.assumed = [] if sighting.nameless or sighting.unclear else game.assumed
        yield attempt(game, {square_name(at): sighting.cells[at] for at in new})


def position_of(path: Path, rules: Rules) -> Scrabble:
    """For a game to go on from, so nothing may be in doubt."""
    with in_file(path):
        reading = read_photo(path)
        sighting = reading.sighting(rules)
        if questions := reading.questions(sighting):
            message = (
                f"{sentences('the photo is in doubt', questions[0].text)} A game needs every tile for certain"
            )
            raise InDoubt("photo-in-doubt", message)
        return games.game_on(sighting.rows(), rules)


def compare(reading: BoardReading, game: Scrabble) -> Comparison:
    """The record answers for its own tiles, unless the photo shows something else there."""
    games.require_board(game)
    kept = dict(zip(SQUARES, (cell for row in cells(game.position.board) for cell in row), strict=True))
    old = {at: cell for at, cell in kept.items() if cell != "."}
    agreed = {
        at: cell
        for at, cell in old.items()
        if {cell, BLANK if cell.endswith(BLANK) else cell}.intersection(reading.options(at))
        or reading.options(at)[0] == HIDDEN
    }
    reading = replace(reading, answers={**reading.answers, **agreed})
    # In challenge mode, the element that fits would give away that the formula is valid.
    sighting = reading.sighting(game.rules, fill_blanks=not game.rules.challenge_mode)
    shown = {at: cell for at, cell in sighting.cells.items() if at not in sighting.unclear}
    new = {square_name(at): cell for at, cell in shown.items() if cell != "." and at not in old}
    disputed = {at: cell for at, cell in old.items() if shown.get(at, cell) != cell}
    differences = [
        f"{square_name(at)} has {_in_words(shown[at])} in the photo, and {_in_words(cell)} in the record."
        for at, cell in disputed.items()
    ]
    questions, play = reading.questions(sighting), None
    if new and not (differences or questions):
        try:
            play = write_move(games.move_of(game, new))
        except RefereeError as error:
            differences.append(f"The new tiles on {listing(new)} make no play: {error}.")
    return Comparison(play, list(new), differences, questions, {square_name(at): old[at] for at in disputed})


def _in_words(cell: str) -> str:
    return "no tile" if cell == "." else "a blank" if cell.endswith(BLANK) else cell
