"""How a record writes lengths and positions. Every repeat is bounded, so no pattern can run long."""

from referee.core.verdict import Unreadable

LARGEST_ERROR = 20

_NUMBER = r"[0-9]{1,4}(?:\.[0-9]{1,17})?|\.[0-9]{1,17}"
_SIGNED = rf"(-?(?:{_NUMBER})) ?(?:mm)?"
MM = rf"({_NUMBER}) ?(?:mm)?"
POSITION = rf"at ?\(? ?{_SIGNED} ?[,; ] ?{_SIGNED} ?\)?"


def measuring_error(text: str, line: int | None) -> float:
    if float(text) > LARGEST_ERROR:
        raise Unreadable("bad-turn", f'"within" is at most {LARGEST_ERROR} mm', line)
    return float(text)


def write_mm(length: float) -> str:
    return f"{length:.6f}".rstrip("0").rstrip(".")
