"""A board as someone has seen it: what the reference settles of its blanks and unclear tiles, and its lines.

A square is an index into the board, and a cell is as `rules.board.cells` writes it, or one of these:
`*` for a blank whose element is not known, `?` for a square that is hidden, or letters that are no element.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from typing import NamedTuple

from referee.chem import ATOMIC_NUMBERS, Compound, Tiles, write_formula
from referee.core.verdict import Fault
from referee.core.words import listing
from referee.scrabble.rules.board import ACROSS, DOWN, ROWS, Board, board_of, lines_on, square_name
from referee.scrabble.rules.ruleset import Rules, objection
from referee.scrabble.rules.tiles import BLANK

HIDDEN = "?"
SQUARES = tuple(chain.from_iterable(ROWS))
_MOST_OPEN = 4
"""Open tiles in one line. With more, the ways to fill them are too many to try."""
_STAND_IN = "H*"


class SeenLine(NamedTuple):
    squares: range
    formula: str
    compound: Compound | None = None
    fault: Fault | None = None
    """With neither this nor a compound, the line waits for an answer."""

    def located(self) -> Fault | None:
        """The fault, with where the line lies."""
        where = f"{square_name(self.squares[0])} to {square_name(self.squares[-1])}"
        return self.fault and self.fault.reworded(f"{where}: {self.fault.message}")


class Sighting:
    """Each square's options come likeliest first. One that has a single option is never changed."""

    def __init__(self, options: Mapping[int, Sequence[str]], rules: Rules, fill_blanks: bool = True) -> None:
        self.rules = rules
        self.options = {square: list(options[square]) for square in SQUARES}
        self.cells = {square: options[square][0] for square in SQUARES}
        self.unclear = {at for at in SQUARES if len(options[at]) > 1 or self.cells[at] == HIDDEN}
        """The squares that may hold another tile than `cells` says, or none."""
        self.elements: dict[int, list[str]] = {}
        """For each blank that is still open, the cells that would make its lines valid."""
        self._spans = [range(line.start, line.stop, line.step) for line in lines_on(self.board())]
        self._impossible: set[range] = set()
        self._narrow(fill_blanks)

    @property
    def open(self) -> list[int]:
        return [square for square in SQUARES if square in self.unclear or self.cells[square] == BLANK]

    @property
    def nameless(self) -> list[int]:
        """The tiles that are no known element."""
        return [at for at, cell in self.cells.items() if cell not in (".", HIDDEN) and not _element(cell)]

    def rows(self) -> list[list[str]]:
        return [[self.cells[at].replace(HIDDEN, ".") for at in row] for row in ROWS]

    def board(self, without: Iterable[int] = ()) -> Board:
        """A tile with no known element lies there as a blank. Lines through it mean nothing."""
        cells = self.cells | dict.fromkeys(self.nameless, _STAND_IN) | dict.fromkeys(without, ".")
        return board_of([[cells[at].replace(HIDDEN, ".") for at in row] for row in ROWS])

    def lines(self) -> list[SeenLine]:
        return [self._judged(span) for span in self._spans]

    def around(self, squares: Iterable[int]) -> set[int]:
        """The squares that bear on a play: its own, those of its lines, and those that could lengthen one."""
        played = set(squares)
        spans = [span for span in self._spans if played.intersection(span)]
        beside = (square + step for square in played for step in (0, ACROSS, -ACROSS, DOWN, -DOWN))
        return {*beside, *chain.from_iterable(map(_with_ends, spans))}.intersection(SQUARES)

    def _judged(self, span: range) -> SeenLine:
        tiles = tuple(self.cells[at].removesuffix(BLANK) or BLANK for at in span)
        strange = [at for at in span if self.cells[at] != BLANK and not _element(self.cells[at])]
        line = SeenLine(span, "".join(tiles) if strange or BLANK in tiles else write_formula(tiles))
        if self.unclear.intersection(_with_ends(span)):
            return line
        if strange:
            named = listing(dict.fromkeys(self.cells[at] for at in strange), "or")
            return line._replace(
                fault=Fault(
                    "not-an-element", f"{line.formula} is no formula, since no element is written {named}"
                )
            )
        if span in self._impossible and BLANK in tiles:
            return line._replace(
                fault=Fault("not-listed", f"no element for a blank makes {line.formula} a valid formula")
            )
        if BLANK in tiles:
            return line
        if compound := self.rules.compound(tiles):
            return line._replace(formula=compound.formula, compound=compound)
        return line._replace(fault=objection(self.rules.read(line.formula)))

    def _narrow(self, fill_blanks: bool) -> None:
        """Keeps the options that make every line through a square valid. One left alone is settled."""
        left = {at: set(self.options[at]) for at in self.unclear if all(map(str.isalpha, self.options[at]))}
        vague = self.unclear - left.keys()
        left |= {
            at: {f"{one}{BLANK}" for one in ATOMIC_NUMBERS} for at in self.open if at not in self.unclear
        }
        ways: dict[range, list[dict[int, str]]] = {}
        unsettled: set[int] = set()
        for span in self._spans:
            if not (gaps := [at for at in span if at in left]):
                continue
            if len(gaps) > _MOST_OPEN or vague.intersection(_with_ends(span)):
                unsettled.update(gaps)
            elif found := list(self._fillings(span, gaps)):
                ways[span] = found
            else:
                self._impossible.add(span)
                unsettled.update(gaps)
        before = None
        while before != (before := sum(map(len, left.values()))):
            for found in ways.values():
                fitting = [way for way in found if all(cell in left[at] for at, cell in way.items())]
                left |= {at: {way[at] for way in fitting} for at in found[0]}
        for at in {at for found in ways.values() for at in found[0]}:
            if len(left[at]) == 1 and at not in unsettled and (fill_blanks or at in self.unclear):
                (self.cells[at],) = left[at]
                self.unclear.discard(at)
            elif fill_blanks and at not in self.unclear:
                counts = self.rules.tiles.counts
                self.elements[at] = sorted(left[at], key=lambda cell: (-counts.get(cell[:-1], 0), cell))

    def _fillings(self, span: range, gaps: list[int]) -> Iterator[dict[int, str]]:
        """The cells for the open squares of a line that make it valid."""
        blanks = [at for at in gaps if at not in self.unclear]
        unclear = [at for at in gaps if at in self.unclear]
        for choice in product(*(self.options[at] for at in unclear)):
            way = dict(zip(unclear, choice, strict=True))
            known = [way.get(at, self.cells[at]).removesuffix(BLANK) for at in span if at not in blanks]
            for elements in self._completions(known, len(span)) if all(map(_element, known)) else ():
                way = way | {at: element + BLANK for at, element in zip(blanks, elements, strict=True)}
                if self.rules.compound(tuple(way.get(at, self.cells[at]).removesuffix(BLANK) for at in span)):
                    yield way

    def _completions(self, known: list[str], size: int) -> set[Tiles]:
        """The tiles, in any order, that could give these the atoms of a compound of that size."""
        if size - len(known) < 2:  # quicker than going through the whole reference
            return set(product(ATOMIC_NUMBERS, repeat=size - len(known)))
        reference, have, elements = self.rules.reference, Counter(known), set(known)
        lines = chain(reference.lines(), reference.molecular_formulas())
        rests = (Counter(line) - have for line in lines if len(line) == size and elements.issubset(line))
        return {
            order
            for rest in rests
            if rest.total() == size - len(known)
            for order in permutations(rest.elements())
        }


def _element(cell: str) -> bool:
    return cell.removesuffix(BLANK) in ATOMIC_NUMBERS


def _with_ends(span: range) -> range:
    return range(span.start - span.step, span[-1] + 2 * span.step, span.step)
