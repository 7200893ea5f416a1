"""What a door shows of Molecular Scrabble. A view holds only text, numbers and other views."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from referee.app.scrabble.games import require_board
from referee.chem import ELEMENTS
from referee.core.game import END
from referee.core.grid import write_grid
from referee.core.verdict import Fault, Illegal, Note, Unreadable, Verdict
from referee.scrabble.entry import clear_rack
from referee.scrabble.game import Scrabble
from referee.scrabble.notation.board import LEGEND as LEGEND
from referee.scrabble.notation.board import STYLE
from referee.scrabble.notation.tiles import parse_tiles
from referee.scrabble.rules.board import ROWS, Play, cells
from referee.scrabble.rules.move import Turn
from referee.scrabble.rules.premiums import PRINTED
from referee.scrabble.rules.ruleset import Rules
from referee.scrabble.rules.scoring import arithmetic, spelling
from referee.scrabble.rules.tiles import BLANK, RACK_SIZE
from referee.scrabble.verdict import standing

_AS_GIVEN = "With no square, the score is taken as given."
MODE_LABELS = {
    "organic": "Only organic compounds count.",
    "ion": "The tiles of an ion count double.",
    "junior": "Only short formulas from the card count.",
    "biology": "A compound of life earns a bonus.",
    "speed": "A turn has 60 seconds.",
    "challenge": "A formula stands unless someone challenges it.",
}


@dataclass(frozen=True)
class SetView:
    """What there is to lay, and where."""

    premiums: list[list[str]]
    """`d` and `t` double and triple a tile, `D` and `T` a formula, and `.` is plain."""
    tiles: list[tuple[str, int]]
    """Each symbol with its points, the commonest first."""
    blanks: int
    elements: dict[str, str]
    """The name of every element that a blank may stand for, by its symbol."""


@dataclass(frozen=True)
class GameView:
    modes: list[str]
    board: list[list[str]] | None
    """Squares such as `H`, `O*` for a blank, and `.`. None where the record gives no squares."""
    scores: dict[str, int]
    """In the order of play, before the racks are subtracted."""
    final_scores: dict[str, int]
    winners: list[str]
    to_move: str | None
    """None when the game is over."""
    bag: int | None
    rack: list[str] | None
    """The rack of the player to move, where the referee deals."""
    rounds_left: int | None
    """With this one, where the players have agreed on a number."""
    standing: str
    ending: list[str]
    """The arithmetic of the racks, once the game is over."""
    unknown_racks: list[str]
    """The players whose tiles left could still be given, once the game is over."""
    challengers: list[str]
    """Who may challenge the last play."""


@dataclass(frozen=True)
class TurnView:
    """A row of the scorepad."""

    player: str
    label: str
    """As in `8D Ca(OH)2`, or `pass`."""
    points: int
    total: int
    squares: list[str]
    """Those of the new tiles, unless they came off."""
    headline: str
    steps: list[str]
    """The arithmetic."""
    objection: Fault | None = None
    """Why a challenge succeeded."""
    is_ruling: bool = False
    """Whether the headline is the ruling on a challenge."""


@dataclass(frozen=True)
class HintView:
    play: str
    label: str
    """The play in its listed spelling, as in `8D Ca(OH)2`."""
    points: int
    tiles: list[str]
    """As they are on the rack."""
    new: dict[str, str]
    """As they will lie, by their squares."""
    steps: list[str]


@dataclass(frozen=True)
class HintsView:
    rack: list[str]
    hints: list[HintView]
    """The best first."""
    notes: list[Note]


def set_view(rules: Rules) -> SetView:
    counts, points = rules.tiles
    symbols = sorted((tile for tile in counts if tile != BLANK), key=lambda tile: -counts[tile])
    premiums = [[rules.premiums[square] for square in row] for row in ROWS]
    return SetView(premiums, [(tile, points[tile]) for tile in symbols], counts.get(BLANK, 0), dict(ELEMENTS))


def printed_board(rows: Sequence[Sequence[str]], rules: Rules) -> list[list[str]]:
    """Lines in parts: a label, and then each square with its tile or its premium."""
    marked = [list(row) for row in rows]
    for squares, row in zip(ROWS, marked, strict=True):
        for column, square in enumerate(squares):
            if row[column] == ".":
                row[column] = PRINTED.get(rules.premiums[square], ".")
    return write_grid(marked, STYLE)


def view(game: Scrabble) -> GameView:
    position, ending, mover = game.position, game.ending(), game.to_move
    racks = position.stock.racks if mover is None and not game.reported else {}
    last = position.last.player if position.last and game.open_to_challenge else None
    unshown = [player for player, rack in racks.items() if not (rack.known or position.out)]
    return GameView(
        modes=list(game.rules.modes),
        board=cells(position.board) if game.has_board else None,
        scores=dict(game.reported or position.scores),
        final_scores=ending.scores,
        winners=list(ending.winners),
        to_move=mover,
        bag=position.stock.bag if game.has_board else None,
        rack=game.dealt().get(mover) if mover else None,
        rounds_left=position.turns_left and ceil(position.turns_left / len(game.players)),
        standing=standing(game, ending),
        ending=ending.steps,
        unknown_racks=list(ending.unknown) or unshown,
        challengers=[player for player in game.players if last and player != last],
    )


def with_position(verdict: Verdict, game: Scrabble, **details: object) -> Verdict:
    """With the JSON fields of `show`, and any others."""
    position = game.position
    bag = position.stock.bag if game.has_board else None
    shown = {"board": cells(position.board), "to_move": game.to_move, "bag": bag}
    return replace(verdict, details={**verdict.details, **shown, **details})


def scorepad(game: Scrabble) -> list[TurnView]:
    return [turn_view(turn) for turn in game.turns]


def move_view(game: Scrabble) -> TurnView | None:
    """What the last turn or challenge did. None after any other move."""
    move = game.moves[-game.last_step()] if game.moves else END
    if move is END or move.kind in ("left", "accept", "total"):
        return None
    turn = game.turns[-1]
    row = turn_view(turn)
    if move.kind != "challenge":
        return row
    if turn.withdrawn:
        headline = f"The challenge succeeds: {turn.label} comes off, and {turn.player} scores 0."
        return replace(row, headline=headline, objection=turn.objection, is_ruling=True)
    headline = f"The challenge fails: {turn.label} stands, and {turn.challenger} loses a turn."
    return replace(row, headline=headline, is_ruling=True)


def turn_view(turn: Turn) -> TurnView:
    player, placement = turn.player, turn.placement
    if turn.kind != "play":
        verb = "passes" if turn.kind == "pass" else "exchanges tiles"
        return TurnView(player, turn.kind, 0, turn.total, [], f"{player} {verb}.", [])
    # In challenge mode a name would give the verdict away.
    named = not turn.rules.challenge_mode or turn.challenger is not None
    label = _label(placement.play, turn.rules) if named and placement else turn.label
    if turn.withdrawn:
        headline = f"{player} scores 0: {label} came off when {turn.challenger} challenged."
        return TurnView(player, label, 0, turn.total, [], headline, [])
    headline = f"{player} scores {turn.points} with {label}, and has {turn.total}."
    steps = arithmetic(placement, turn.rules, named) if placement else [_AS_GIVEN]
    squares = list(placement.new_tiles) if placement else []
    return TurnView(player, label, turn.points, turn.total, squares, headline, steps)


def hints(game: Scrabble, top: int, rack: str | Sequence[str] = ()) -> HintsView:
    """The best plays for a rack, typed or as its tiles, or else for the one that was dealt or recorded."""
    from referee.scrabble.hint import best_plays

    tiles: Sequence[str] = parse_tiles(rack if isinstance(rack, str) else " ".join(rack))
    require_board(game)
    position, rules, notes = game.position, game.rules, []
    if (player := game.to_move) is None:
        raise Illegal("game-over", "the game is over, so there is nothing to play")
    held = position.stock.racks[player]
    recorded = held.seen if held.known else ()
    tiles = clear_rack(tiles, player, position) or game.dealt().get(player) or recorded
    if not tiles:
        raise Unreadable("no-rack", f"say what {player} holds")
    if len(tiles) > RACK_SIZE:
        raise Unreadable("bad-tiles", f"a rack holds {RACK_SIZE} tiles, not {len(tiles)}")
    try:
        position.stock.copy().show(player, tiles)
    except Illegal as error:
        notes.append(Note("other-rack", f"By the record, this is not {player}'s rack: {error}."))
    found = [
        HintView(str(play), _label(play, rules), points, laid.used, laid.new_tiles, arithmetic(laid, rules))
        for play, laid, points in best_plays(position.board, tiles, rules, top)
    ]
    return HintsView(list(tiles), found, notes)


def _label(play: Play, rules: Rules) -> str:
    return f"{play.square} {spelling(play, rules)}"
