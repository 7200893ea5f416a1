"""Starting and opening games of Molecular Scrabble, and the questions that a door can ask of one."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from referee.app import store
from referee.app.games import game_in, read_game
from referee.app.scrabble.formulas import Agreed, load_rules
from referee.app.table import Table, take_back
from referee.chem import EDITION, REFERENCES, Tiles
from referee.core.game import END, must_correct
from referee.core.house import HouseFiles
from referee.core.lines import read_lines
from referee.core.players import find_player, parse_players, score_line, split_result
from referee.core.record import Record, read_record, write_header
from referee.core.text import text_of
from referee.core.verdict import Illegal, Note, RefereeError, Status, Unreadable, Verdict, in_file
from referee.scrabble.check import check_formula
from referee.scrabble.game import Scrabble as Scrabble
from referee.scrabble.notation import NOTATION
from referee.scrabble.notation.board import write_board
from referee.scrabble.notation.move import is_move, parse_move
from referee.scrabble.notation.players import FEWEST_PLAYERS, MOST_PLAYERS
from referee.scrabble.rules.board import ACROSS, DOWN, EMPTY, Board, Play, board_of, lay, locate, play_of
from referee.scrabble.rules.modes import parse_modes
from referee.scrabble.rules.move import TURNS
from referee.scrabble.rules.move import Move as Move
from referee.scrabble.rules.ruleset import Rules, objection
from referee.scrabble.verdict import TRY_DETAILS as TRY_DETAILS

_SEEDS = 1_000_000  # short enough to read out and type in
_ONLY_THESE = Note(
    "only-these-tiles",
    "Only the tiles that you gave were looked at, so give every one that the play touches.",
)


class Setup(NamedTuple):
    """What the players agree on before they start."""

    players: str | Sequence[str]
    """A typed list, or the names."""
    modes: Sequence[str] = ()
    rules: Path | None = None
    reference: str | None = None
    deal: bool = False
    seed: int | None = None
    """Deals from this bag, whatever `deal` says."""
    rounds: int | None = None
    board: Scrabble | None = None
    """To take over a game that has begun."""
    scores: str | None = None
    """The points so far in that game, as `Ada 40, Ben 31`. Without them, those that the board came with."""


def new_game(setup: Setup, folder: Path, **free_text: str) -> Scrabble:
    """In memory. Its record names the house rules as seen from `folder`."""
    import random

    players = parse_players(setup.players, FEWEST_PLAYERS, MOST_PLAYERS)
    rules = load_rules(setup.modes, setup.rules, setup.reference)
    seed = random.randrange(_SEEDS) if setup.deal and setup.seed is None else setup.seed
    seated = list(start_draw(setup, seed))
    text = write_header(
        "scrabble",
        seated or players,
        mode=", ".join(rules.modes),
        **_files(setup.rules, setup.reference, folder),
        edition=EDITION,
        rounds=setup.rounds,
        seed=seed,
        **free_text,
    )
    try:
        return read_game(text + _takeover(setup, players), folder, Scrabble)
    except Unreadable as error:  # its line is one that was never saved
        raise Unreadable(error.fault.code, str(error)) from None


def start_draw(setup: Setup, seed: int | None) -> dict[str, str]:
    """The tile that each player draws for the start of a dealt game, in the order of play."""
    from referee.scrabble.rules.bag import draw_for_start

    if seed is None or setup.board:
        return {}
    tiles = load_rules(setup.modes, setup.rules, setup.reference).tiles
    return draw_for_start(parse_players(setup.players, FEWEST_PLAYERS, MOST_PLAYERS), tiles, seed)


def _files(rules: Path | None, reference: str | None, folder: Path) -> dict[str, str | None]:
    name_of = HouseFiles(folder).name_of
    if reference and reference.lower() not in REFERENCES:
        reference = name_of(Path(reference))
    return {"rules": name_of(rules) if rules else None, "reference": reference}


def _takeover(setup: Setup, players: Sequence[str]) -> str:
    if (old := setup.board) is None:
        if setup.scores:
            raise Unreadable("bad-value", "scores so far belong to a game that has begun; give its board too")
        return ""
    same = old.named and set(old.players) == set(players)
    scores = old.position.scores if same else {}
    if setup.scores:
        scores = {find_player(name, players): points for name, points in split_result(setup.scores, players)}
    lines = [f"scores: {score_line(scores)}\n"] if any(scores.values()) else []
    if same and (old.turns or "turn" in old.record.headers):
        lines.append(f"turn: {old.position.to_move}\n")
    return "".join(lines) + write_board(old.position.board)


def open_table(path: Path) -> Table[Scrabble]:
    """Refuses a record whose result cannot be read or checked, as `validate` does."""
    table = Table.open(path, Scrabble)
    table.verdict()
    return table


def require_record(text: str) -> Record:
    """Refuses any other text. A record of this game passes even if some of its turns cannot be read."""
    record = read_record(text, NOTATION)
    with suppress(Unreadable):
        if (record.names or record.grid) and game_in(read_lines(text)) == "scrabble":
            return record
    if record.names and all(line.name and is_move(line.text) for line in record.turns):
        return record
    message = 'this is not a Scrabble record, which starts with "game: scrabble" and "players: Ada, Ben"'
    raise Unreadable("unknown-game", message)


def undo(path: Path) -> list[str]:
    """As `Table.undo`, but also where the last line cannot be read, and so no table can be opened."""
    document = store.load(path)
    with in_file(path):
        require_record(document.text)
    try:
        table = Table.open(path, Scrabble)
    except Unreadable:
        return take_back(document, Scrabble)
    return table.undo()


def game_on(rows: Sequence[Sequence[str]] | None, rules: Rules, whole: bool = True) -> Scrabble:
    """A board of cells such as `H`, `O*` and `.`, with no players. Unless it is `whole`, a note says so."""
    return _bare(board_of(rows) if rows else EMPTY, rules, whole)


def _bare(board: Board, rules: Rules, whole: bool = True) -> Scrabble:
    game = Scrabble(Record(), HouseFiles(), rules, board)
    if not whole and board != EMPTY:
        game.assumed.append(_ONLY_THESE)
    return game


def write_position(game: Scrabble) -> str:
    """The board as it stands, as a record that starts from it."""
    mode, edition = ", ".join(game.rules.modes), game.rules.reference.edition
    return write_header("scrabble", (), mode=mode, edition=edition) + write_board(game.position.board)


def read_position(text: str | bytes, folder: Path, agreed: Agreed) -> Scrabble:
    """A board, or a record as it stands after its last line, to try plays on."""
    record = read_record(text_of(text) if isinstance(text, bytes) else text, NOTATION)
    if not (record.grid or record.names):
        message = 'this is neither a board of 15 rows, such as ". . H H O . .", nor a record with "players:"'
        raise Unreadable("bad-board", message)
    load_rules(*agreed)  # so that a fault in an option is not put down to the record
    mode = " ".join([record.value("mode"), *parse_modes(agreed.modes)]) if agreed.modes else None
    house, files = HouseFiles(folder), _files(agreed.rules, agreed.reference, folder)
    game = Scrabble.from_record(record.with_settings(mode=mode, **files), house)
    # The turns so far were played under the record's own rules.
    if game.illegal and any(agreed):
        own = Scrabble.from_record(record, house)
        game = own if own.illegal or not own.has_board else _bare(own.position.board, game.rules)
    require_board(game)
    return game


def open_position(path: Path, agreed: Agreed) -> Scrabble:
    document = store.load(path)
    with in_file(path):
        game = read_position(document.text, path.parent, agreed)
    game.assumed += document.notes
    return game


def require_board(game: Scrabble) -> None:
    if game.illegal:
        raise must_correct(game.illegal)
    if game.position.placed is False:
        raise Unreadable("no-squares", "this record gives no squares, so the board is not known")


def with_tiles(game: Scrabble, plays: Iterable[str]) -> Scrabble:
    """With more tiles, such as `8G H2O`, laid as they lie, joined or not. Racks and turns no longer count."""
    board = before = game.position.board
    for typed in plays:
        move = parse_move(" ".join(typed.split()))
        try:
            board = _laid(board, move, game.rules)
        except RefereeError as error:
            raise Unreadable("bad-board", f'"{typed}" cannot be on the board: {error}') from None
    return _bare(board, game.rules, whole=before != EMPTY)


def _laid(board: Board, move: Move, rules: Rules) -> Board:
    if not move.square:
        raise Unreadable("bad-turn", 'tiles need a square and a formula, as in "8G H2O"')
    return lay(board, Play(*locate(move.square), *spelt(move.formula, rules)))


def spelt(typed: str, rules: Rules) -> tuple[Tiles, frozenset[int]]:
    """The tiles that were typed, valid or not, and the places of the blanks among them."""
    finding = rules.read(typed)
    if finding.formula is None and finding.read_as:
        raise Unreadable("ambiguous", "it can be read in several ways; give its letter case")
    if finding.formula is None:
        raise Unreadable.of_faults([objection(finding)])
    return finding.tiles, finding.formula.blanks


def move_of(game: Scrabble, tiles: Mapping[str, str], across: bool | None = None) -> Move:
    """The play that new tiles make, given as in `{"I7": "C", "I9": "O*"}`. Raises `Illegal` if there is none.

    A single tile may make two lines. `across` then says which is the formula played, or else the longer is.
    """
    play = play_of(game.position.board, tiles, None if across is None else ACROSS if across else DOWN)
    return Move("play", None, play.square, play.formula)


def try_tiles(game: Scrabble, tiles: Mapping[str, str], across: bool | None = None) -> Verdict:
    try:
        return game.try_move(move_of(game, tiles, across))
    except Illegal as error:
        summary = "These tiles may not be played."
        return Verdict(Status.INVALID, summary, (error.fault,), game="scrabble", details=TRY_DETAILS)


def try_typed(game: Scrabble, typed: str) -> Verdict:
    """Raises `Unreadable` unless it is a turn that the board can judge."""
    require_board(game)
    move = game.parse_move(typed)
    if move is END or move.kind not in TURNS:
        raise Unreadable("bad-turn", 'only a turn can be tried, such as "8G H2O", pass or "exchange 3"')
    if move.kind == "play" and not move.square:
        raise Unreadable("bad-turn", f'say where the play starts, as in "8G {move.formula}"')
    return game.try_move(move)


def check(game: Scrabble, formula: str) -> Verdict:
    """Under this game's rules, with the compounds that its table has accepted."""
    if game.rules.challenge_mode and (game.open_to_challenge or game.to_move):
        raise Illegal("withheld", "in challenge mode the referee gives a verdict only on a challenge")
    return check_formula(formula, game.rules)
