"""Other ways to read what was typed: letter case, look-alike characters, and digits beside a charge."""

import re
from collections.abc import Iterable
from itertools import islice, product

from referee.chem.elements import ATOMIC_NUMBERS, ELEMENTS
from referee.chem.formula import LONGEST_TEXT, FormulaError, parse_formula, without_state

# More than the fifteen tiles of any playable line can be read in.
MOST_READINGS = 2048
_LOOK_ALIKES = {"0": "O", "₀": "O", "I": "l", "l": "I", "1": "lI", "|": "lI", "²": "2", "³": "3", "⁴": "4"}
# Cyrillic and Greek letters, which a keyboard left in another layout gives.
_LATIN = str.maketrans("АВСЕНКМОРТХасеорΑΒΕΗΙΚΜΝΟΡΤΧΖο", "ABCEHKMOPTXaceopABEHIKMNOPTXZo")


def letter_cases(text: str) -> list[str]:
    """Every way to put the letters in upper and lower case that is a formula, the likeliest first."""
    body = without_state(text)
    if len(text) > LONGEST_TEXT or (body and body[-1] in "(^"):
        return []
    endings: list[list[str]] = [[] for _ in body] + [[""], []]
    for start in reversed(range(len(body))):
        if not (body[start].isascii() and body[start].isalpha()):
            endings[start] = [body[start] + rest for rest in endings[start + 1]]
        for size in (1, 2):
            symbol = body[start : start + size].capitalize()
            if len(symbol) == size and symbol in ELEMENTS:
                endings[start] += [symbol + rest for rest in endings[start + size][:MOST_READINGS]]
    # Readings differ in letters only, so one with a stray bracket or count speaks for all.
    if not _formulas(endings[0][:1]):
        return []
    return sorted(_formulas(endings[0][:MOST_READINGS]), key=_rarity)


def look_alikes(text: str) -> list[str]:
    """The formulas that the text looks like: `H2O` for `H20`, `NaCl` for `NaCI`, `SiO2` for `SIO2`."""
    if len(text) > 30:
        return []
    choices = [letter + _LOOK_ALIKES.get(letter, "") for letter in text.translate(_LATIN)]
    return [reading for chosen in islice(product(*choices), 32) for reading in letter_cases("".join(chosen))]


def charge_readings(text: str) -> list[str]:
    """The text with digits beside a sign taken as counts: `K+O2-` as K⁺ and O₂⁻."""
    pieces = re.split(r"((?<!\^)[1-9](?=[+-])|(?<=[+-])[1-9])", text)
    choices = [
        (piece, "₀₁₂₃₄₅₆₇₈₉"[int(piece)]) if place % 2 else (piece,) for place, piece in enumerate(pieces)
    ]
    return _formulas("".join(chosen) for chosen in islice(product(*choices), 64))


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
    return sum(20 + ATOMIC_NUMBERS[symbol] for symbol in re.findall("[A-Z][a-z]?", text))
