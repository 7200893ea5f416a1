"""The guided first game."""

from pathlib import Path

from referee.app.games import read_game
from referee.core.game import END
from referee.core.verdict import Illegal
from referee.elementis.explain import effect_words
from referee.elementis.game import Elementis
from referee.elementis.lessons import FAREWELL, INTRODUCTION, LESSONS, OPENING, RULE, Lesson
from referee.elementis.notation.move import read_move
from referee.elementis.rules.move import play

__all__ = ["FAREWELL", "INTRODUCTION", "LESSONS", "RULE", "Lesson", "answer", "first_game"]


def first_game() -> Elementis:
    return read_game(OPENING, Path(), Elementis)


def answer(game: Elementis, lesson: Lesson, text: str) -> str | None:
    """Plays the right answer and the teacher's reply. For any other legal move it gives advice."""
    cell = lesson.moves[0].split()[0]
    # The task names the cell, so the element alone is an answer.
    move = game.parse_move(f"{cell} {text}" if read_move(f"{cell} {text}") else text)
    for fault in game.try_move(move).faults:
        raise Illegal(*fault)
    if move is END:
        return f"For this lesson, play on {cell}"
    if str(move) != lesson.moves[0]:
        advice = "Try another element" if move.cell == cell else f"For this lesson, play on {cell}"
        return f"{move} {effect_words(game.players, play(game.position, move))}. {advice}"
    for typed in lesson.moves:
        game.push(game.parse_move(typed))
    return None
