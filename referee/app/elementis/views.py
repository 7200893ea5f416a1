"""What a door shows of Elementis. A view holds only text, numbers and other views."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from referee.core.players import outcome
from referee.core.words import counted
from referee.elementis.explain import effect_words, headline, other_mode_words, scenes
from referee.elementis.game import Elementis
from referee.elementis.machine.search import Choice
from referee.elementis.notation.board import score_words, write_caption
from referee.elementis.notation.board import write_board as write_board
from referee.elementis.notation.players import spoken
from referee.elementis.rules.board import EMPTY, Position
from referee.elementis.rules.boards import BOARDS, DEFAULT_BOARD, board_rows, suited_to
from referee.elementis.rules.move import play


@dataclass(frozen=True)
class BoardView:
    name: str
    rows: list[list[str]]
    columns: list[str]
    cells: int
    equal_turns_for: list[int]
    """The numbers of players who would all move equally often."""
    is_default: bool


@dataclass(frozen=True)
class PositionView:
    rows: list[list[str]]
    """Cells such as `F1`, `.` and `#`."""
    scores: dict[str, int]
    """In the order of the seats."""
    to_move: str | None
    """None when the game is over."""
    mode: str
    caption: str
    ending: str | None
    """Who has won, when the game is over."""


@dataclass(frozen=True)
class SceneView:
    """One stage of a move, such as a wave, with the board at its end."""

    words: str
    rows: list[list[str]]
    captured: list[str]


@dataclass(frozen=True)
class MoveView:
    number: int
    headline: str
    cell: str
    captured: list[str]
    scenes: list[SceneView]
    other_mode: str | None
    """What the other mode would have made of the move, if that differs."""
    position: PositionView


@dataclass(frozen=True)
class HintView:
    move: str
    outcome: str


@dataclass(frozen=True)
class HintsView:
    hints: list[HintView]
    """The best first."""
    notes: list[str]


def board_view(name: str = DEFAULT_BOARD) -> BoardView:
    """A built-in board, or a size such as `7x5`."""
    rows = [list(row) for row in board_rows(name)]
    cells = sum(row.count(EMPTY) for row in rows)
    columns = list(ascii_lowercase[: len(rows[0])])
    return BoardView(name, rows, columns, cells, suited_to(cells), name == DEFAULT_BOARD)


def built_in_boards() -> list[BoardView]:
    return list(map(board_view, BOARDS))


def view(game: Elementis, moves: int | None = None) -> PositionView:
    """The game as it stands, or the board after so many moves."""
    position, names = game.positions[-1 if moves is None else moves], spoken(game.players)
    is_over = position.finished or (game.stopped and moves is None)
    scores = dict(zip(names, game.reported.values() if game.reported else position.scores, strict=True))
    return PositionView(
        rows=position.rows(),
        scores=scores,
        to_move=None if is_over else names[position.turn],
        mode=position.mode.value,
        caption=write_caption(game.players, position, is_over),
        ending=f"The game is over. {outcome(scores, finished=True)}." if is_over else None,
    )


def move_view(game: Elementis, number: int | None = None) -> MoveView:
    """The last move, or the one with that number, from 1."""
    number = number or len(game.placed)
    players, before, move = game.players, game.positions[number - 1], game.placed[number - 1]
    effect, names = play(before, move), before.shape.names
    return MoveView(
        number=number,
        headline=headline(players, before, move),
        cell=move.cell,
        captured=names(effect.captured),
        scenes=[
            SceneView(scene.words, scene.position.rows(), names(scene.changed))
            for scene in scenes(players, before, move)
        ],
        other_mode=other_mode_words(players, before, move),
        position=view(game, number),
    )


def hints_view(game: Elementis, choices: Sequence[Choice]) -> HintsView:
    players, position = game.players, game.position
    if not choices:
        return HintsView([], [] if game.to_move else ["The game is over."])
    if not choices[0].exact:
        note = "These are estimates: the search did not reach the end of the game."
    elif len(players) > 2:
        note = "The endings are exact if all the others play against this player, and can only get better."
    else:
        note = "The endings are exact, with best play on both sides."
    return HintsView([HintView(str(c.move), _outcome(players, position, c)) for c in choices], [note])


def _outcome(players: Sequence[str], position: Position, choice: Choice) -> str:
    effect = play(position, choice.move)
    words = f"{effect_words(players, effect)} ({score_words(players, effect.after)})"
    if not choice.exact:
        return words
    ending = "shares the win"
    if choice.lead:
        ending = f"{'wins' if choice.lead > 0 else 'loses'} by {counted(abs(choice.lead), 'point')}"
    return f"{words}; {'at worst, ' if len(players) > 2 else ''}{spoken(players)[position.turn]} {ending}"
