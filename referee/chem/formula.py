"""From a written formula to its line of tiles, and the other ways in which typed text can be read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, islice, product
from sys import intern
from typing import NamedTuple

from referee.chem.elements import ATOMIC_NUMBERS, ELEMENTS
from referee.core import limits
from referee.core.verdict import Unreadable
from referee.core.words import quoted

Tiles = tuple[str, ...]

LONGEST_LINE = 15
"""The most tiles that fit on the board."""
LONGEST_TEXT = 200
MOST_ATOMS = 10_000
# Limits on trying every letter case. Both are more than fifteen tiles can need.
_LONGEST_TO_REREAD = 64
_MOST_READINGS = 2048

# Each character becomes one character, so that a position in the result is a position as typed.
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\t\u00a0\u2009\u202f\u3000\u200b\ufeff,=≡_", " ")
    | {"[": "(", "{": "(", "]": ")", "}": ")"}
)
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "01234567890123456789+-")
_STATES = ("s", "l", "g", "aq", "L", "G", "AQ", "Aq")
_TOKEN = r"""(?sx)
    (?P<symbol>[A-Z][a-z]?\*?)
  | (?P<charge>[²³⁴⁵⁶⁷¹]?[⁺⁻](?![²³⁴⁵⁶⁷¹]) | [⁺⁻][²³⁴⁵⁶⁷¹] | \^[1-7][+-] | \^[+-][1-7]?
      | \([1-7]?[+-]\) | \++(?![0-9]) | -+(?![0-9]) | [+-][1-7])
  | (?P<count>[0-9]+|[₀-₉]+)
  | (?P<space>\ +)
  | (?P<other>.)
"""
_DIGIT_AT_CHARGE = r"((?<!\^)[1-9₂-₉](?:\^?[2-4²³⁴])?\^?[-+⁺⁻]|(?<=[+-])[1-9])"
_SUBSCRIPTS = str.maketrans("123456789", "₁₂₃₄₅₆₇₈₉")


class FormulaError(Unreadable):
    """The text is not a formula. `position` counts characters from 0."""

    def __init__(self, code: str, message: str, position: int) -> None:
        super().__init__(code, message)
        self.position = position


class Ion(NamedTuple):
    tiles: Tiles
    charge: int

    def __str__(self) -> str:
        """`Na+`, `SO4^2-`: the form that `parse_formula` reads back."""
        text, size = write_formula(self.tiles), abs(self.charge)
        for ligand in ("OH", "CN", "NH3"):
            centre, count = text, 0
            while centre != ligand and centre.endswith(ligand):
                centre, count = centre.removesuffix(ligand), count + 1
            text = f"{centre}({ligand}){count}" if count > 1 else text
        # Without the caret, the 2 of O2- and the last 1 of C5H11- would be read as the charge.
        caret = "^" if size > 1 or re.search(r"(^[A-Z][a-z]?|[0-9)])[0-9]$", text) else ""
        return f"{text}{caret}{size if size > 1 else ''}{'+' if self.charge > 0 else '-'}"


class Formula(NamedTuple):
    tiles: Tiles
    blanks: frozenset[int] = frozenset()
    """The places in `tiles` that were marked with `*`."""
    ions: tuple[Ion, ...] = ()
    """The typed charges, each with the tiles since the charge before."""

    @property
    def charge(self) -> int:
        return sum(ion.charge for ion in self.ions)


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Formula:
    """Expands counts and brackets as written, in the letter case as typed. Raises `FormulaError`."""
    if len(text) > LONGEST_TEXT:
        raise FormulaError("too-large", f"a formula has at most {LONGEST_TEXT} characters", LONGEST_TEXT)
    return _Parser(text).parse()


def write_formula(tiles: Iterable[str]) -> str:
    """`H2O` for H H O."""
    runs = ((symbol, len(list(run))) for symbol, run in groupby(tiles))
    return "".join(f"{symbol}{count}" if count > 1 else symbol for symbol, count in runs)


def is_tally(tiles: Tiles) -> bool:
    """Whether the formula only counts its atoms, with each element in one run, as H2O4S does."""
    return len(list(groupby(tiles))) == len(set(tiles))


def without_state(text: str) -> str:
    """The text without a closing `(s)`, `(l)`, `(g)` or `(aq)`."""
    before, bracket, state = text.rstrip().rpartition("(")
    return before.rstrip() if bracket and state.endswith(")") and state[:-1].strip() in _STATES else text


class _Parser:
    """Builds one flat list of symbols and charges, in which a count repeats the last unit."""

    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = without_state(text.translate(_PLAIN).rstrip(" ."))
        self.items: list[str | int] = []
        self.unit: int | None = None  # where, in `items`, the unit that a count would repeat starts
        self.opened: list[tuple[int, int]] = []  # each open bracket's place in the text and in `items`

    def parse(self) -> Formula:
        tokens = list(re.finditer(_TOKEN, self.text))
        carried = ""
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            word, at = token[0], token.start()
            if token.lastgroup == "symbol":
                self._symbol(word, at)
            elif token.lastgroup == "count":
                word, carried = self._split_count(word, following)
                if word:
                    self._count(word, at)
            elif token.lastgroup == "charge":
                if not self._is_bond(token):
                    self._charge(carried + word, at)
                carried = ""
            elif token.lastgroup == "other":
                self._punctuation(word, at)
        if self.opened:
            raise FormulaError("bad-bracket", "this bracket is never closed", self.opened[-1][0])
        if not self.items:
            raise FormulaError("empty-formula", "there is no formula here; type one such as H2O", 0)
        return self._formula()

    def _symbol(self, word: str, at: int) -> None:
        if word.rstrip("*") not in ELEMENTS:
            message = f"{quoted(word.rstrip('*'))} is not the symbol of an element"
            raise FormulaError("unknown-element", message, at)
        self.unit = len(self.items)
        self.items.append(word)

    def _split_count(self, word: str, following: re.Match[str] | None) -> tuple[str, str]:
        """Digits before a bare sign, as count and size of charge: `Ca2+`, `NH4+`, `SO42-`."""
        if not following or following[0] not in ("+", "-") or self._is_bond(following) or not word.isascii():
            return word, ""
        symbols = [item for item in self.items[-2:] if isinstance(item, str)]
        alone = len(symbols) == 1 or (bool(self.opened) and self.opened[-1][1] == len(self.items) - 1)
        return (word[:-1], word[-1]) if (alone or len(word) > 1) and word[-1] != "0" else (word, "")

    def _count(self, word: str, at: int) -> None:
        digits = word.translate(_DIGITS)
        if self.unit is None:
            raise FormulaError("bad-count", "a count stands after a symbol or a closing bracket", at)
        if digits[0] == "0":
            raise FormulaError("bad-count", "a count cannot be 0 or start with 0", at)
        if int(digits) > limits.FORMULA_COUNT:
            raise FormulaError("too-large", f"a count is at most {limits.FORMULA_COUNT}", at)
        unit = self.items[self.unit :]
        if len(self.items) + len(unit) * (int(digits) - 1) > MOST_ATOMS:
            raise FormulaError("too-large", f"a formula has at most {MOST_ATOMS:,} atoms", at)
        self.items += unit * (int(digits) - 1)
        self.unit = None

    def _is_bond(self, token: re.Match[str]) -> bool:
        """The dashes of `H-H-O`, as against those of `Cl-` and `Cl-Na+`."""
        rest = self.text[token.end() :].lstrip()
        charged = any(sign in self.text for sign in "+⁺^")
        return not token[0].strip("-") and not charged and (rest[:1].isalpha() or rest[:1] == "(")

    def _charge(self, word: str, at: int) -> None:
        if not self.items or isinstance(self.items[-1], int):
            raise FormulaError("bad-charge", "a charge stands after its ion, as in Na+Cl-", at)
        word = word.translate(_DIGITS).strip("^()")
        size = int(word.strip("+-") or len(word))
        self.unit = len(self.items)
        while self.unit and isinstance(self.items[self.unit - 1], str):
            self.unit -= 1
        self.items.append(size if "+" in word else -size)

    def _punctuation(self, word: str, at: int) -> None:
        if word == "(":
            if len(self.opened) == limits.BRACKET_DEPTH:
                raise FormulaError("too-large", f"brackets go at most {limits.BRACKET_DEPTH} deep", at)
            self.opened.append((at, len(self.items)))
            self.unit = None
        elif word == ")":
            if not self.opened:
                raise FormulaError("bad-bracket", "this bracket closes nothing", at)
            start, self.unit = self.opened.pop()
            if self.typed[start] + self.typed[at] not in ("()", "[]", "{}"):
                raise FormulaError("bad-bracket", "this bracket does not match the one that it closes", at)
            if self.unit == len(self.items):
                raise FormulaError("bad-bracket", "these brackets are empty", start)
        elif word == "*":
            message = "* stands right after the symbol that a blank is played as: COO* for one blank O in CO2"
            raise FormulaError("bad-blank", message, at)
        elif word.isascii() and word.isalpha():
            raise FormulaError("unknown-element", f"no element's symbol fits at {quoted(word)}", at)
        else:
            raise FormulaError("bad-character", f"{quoted(word)} has no meaning in a formula", at)

    def _formula(self) -> Formula:
        tiles: list[str] = []
        blanks, ions, start = [], [], 0
        for item in self.items:
            if isinstance(item, int):
                ions.append(Ion(tuple(tiles[start:]), item))
                start = len(tiles)
            else:
                if item.endswith("*"):
                    blanks.append(len(tiles))
                tiles.append(intern(item.rstrip("*")))
        return Formula(tuple(tiles), frozenset(blanks), tuple(ions))


def letter_cases(text: str) -> list[str]:
    """Every way to put the letters in upper and lower case that is a formula, the likeliest first."""
    if len(text) > _LONGEST_TO_REREAD:
        return []
    body = without_state(text)
    endings: list[list[str]] = [[] for _ in body] + [[""], []]
    for start in reversed(range(len(body))):
        if not (body[start].isascii() and body[start].isalpha()):
            endings[start] = [body[start] + rest for rest in endings[start + 1]]
        for size in (1, 2):
            symbol = body[start : start + size].capitalize()
            if len(symbol) == size and symbol in ELEMENTS:
                endings[start] += [symbol + rest for rest in endings[start + size][:_MOST_READINGS]]
    # Readings differ in letters only, so one with a stray bracket or count speaks for all.
    if not _formulas(endings[0][:1]):
        return []
    return sorted(_formulas(endings[0][:_MOST_READINGS]), key=_rarity)


def charge_readings(text: str) -> list[str]:
    """The text with a digit beside a charge taken as a count: `K+O2-` as O₂⁻, `Ca2+Cl2-` as two Cl⁻."""
    choices = []
    for place, piece in enumerate(re.split(_DIGIT_AT_CHARGE, text)):
        count, charge = piece[:1].translate(_SUBSCRIPTS), piece[1:]
        choices.append((piece, count + charge, charge + count) if place % 2 else (piece,))
    return _formulas(dict.fromkeys("".join(chosen) for chosen in islice(product(*choices), 81)))


def _formulas(texts: Iterable[str]) -> list[str]:
    formulas = []
    for text in texts:
        try:
            parse_formula(text)
        except FormulaError:
            continue
        formulas.append(text)
    return formulas


def _rarity(text: str) -> int:
    """A reading with fewer and lighter elements is the likelier."""
    return sum(20 + ATOMIC_NUMBERS[symbol] for symbol in re.findall("[A-Z][a-z]?", text))
