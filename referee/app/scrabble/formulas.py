"""Checking formulas outside a game. `check` is used in the middle of a turn, so this imports little."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from referee.core.house import HouseFiles
from referee.core.verdict import RefereeError, Verdict
from referee.scrabble.check import check_formula
from referee.scrabble.house import find_reference, read_rules
from referee.scrabble.rules.modes import MODES as MODES
from referee.scrabble.rules.modes import parse_modes
from referee.scrabble.rules.ruleset import Rules

DEFAULT_RULES = "house.yaml"


class Agreed(NamedTuple):
    """Rules given as options. Beside a record, the modes add to its own, and the others replace them."""

    modes: Sequence[str] = ()
    rules: Path | None = None
    reference: str | None = None


def load_rules(modes: Iterable[str] = (), rules: Path | None = None, reference: str | None = None) -> Rules:
    """Raises `Unreadable`."""
    here = HouseFiles()
    parsed = parse_modes(modes)
    listed = find_reference(reference, here) if reference else None
    return read_rules(here, parsed, str(rules or ""), listed)


def check_formulas(
    formulas: Iterable[str],
    modes: Iterable[str] = (),
    rules: Path | None = None,
    reference: str | None = None,
) -> list[Verdict]:
    """Raises `Unreadable` if the modes, the house rules or the reference cannot be read."""
    agreed = load_rules(modes, rules, reference)
    return [check_formula(formula, agreed) for formula in formulas]


def not_checked(formula: str, error: RefereeError) -> Verdict:
    """The verdict on a formula when `check_formulas` has raised."""
    blank: dict[str, object] = {"name": None, "tiles": [], "points": 0, "suggestions": []}
    details = {"typed": formula, "formula": formula, **blank}
    return replace(Verdict.of_error(error, game="scrabble"), details=details)


def is_added_here(formula: str) -> bool:
    """Whether the house rules that `add` writes in this folder would make the formula count."""
    path = Path(DEFAULT_RULES)
    try:
        return path.is_file() and bool(load_rules((), path).read(formula).compound)
    except RefereeError:
        return False
