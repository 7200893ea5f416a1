"""Molecule as text: a `turn`, any `move`, which may be a correction, and a whole sheet (`board`)."""

import re
from collections.abc import Sequence

from referee.core.lines import Line
from referee.core.record import Notation
from referee.molecule.notation.board import is_dropped, read_doubt

_ATOM = re.compile(r"[0-9]\s*+(?:at|on)\s*+[-(#]?[0-9]", re.IGNORECASE)


def _is_atom(line: Line) -> bool:
    return line.name is not None and _ATOM.match(line.text) is not None


def _is_play(line: Line) -> bool:
    return _is_atom(line) or is_dropped(line) or read_doubt(line) is not None


def _recognises(lines: Sequence[Line]) -> bool:
    return any(line.key == "paper" or _is_atom(line) for line in lines)


NOTATION = Notation("molecule", ("paper", "order", "rules", "photo", "photo map"), (), _is_play, _recognises)
