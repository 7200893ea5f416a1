"""A house-rules file, which sets the tolerances."""

import re

from referee.core.yaml_file import Node, parse_yaml
from referee.molecule.sheet import Tolerances

_NUMBER = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{0,6})?|[.,][0-9]{1,6}) ?(%|mm)?", re.IGNORECASE)
KEYS = ("coin", "size_tolerance", "touch_tolerance", "edge_tolerance")
COIN_SIZES = (5, 60)
LARGEST_SHARE = 0.5


def parse_tolerances(text: str, source: str) -> Tolerances:
    fields = parse_yaml(text, source, KEYS).fields("Molecule's house rules", KEYS)
    fixed = "coin" in fields
    coin = _coin(fields.pop("coin")) if fixed else Tolerances().coin
    shares = {key: _share(key, node, coin) for key, node in fields.items()}
    return Tolerances(coin, coin_is_fixed=fixed, **shares)


def _coin(node: Node) -> float:
    number, unit = _measure(node)
    if unit == "%" or not COIN_SIZES[0] <= number <= COIN_SIZES[1]:
        raise node.refusal("bad-value", f"coin must be a diameter from {COIN_SIZES[0]} to {COIN_SIZES[1]} mm")
    return number


def _share(key: str, node: Node, coin: float) -> float:
    number, unit = _measure(node)
    share = number / {"%": 100, "mm": coin, "": 1}[unit]
    if not 0 <= share <= LARGEST_SHARE:
        examples = "such as 0.2, 20% or 4 mm"
        message = f"{key} must be a share of the coin's diameter up to {LARGEST_SHARE}, {examples}"
        raise node.refusal("bad-value", message)
    return share


def _measure(node: Node) -> tuple[float, str]:
    """The number and its unit. Any other text gives -1, which is outside every range."""
    match = _NUMBER.fullmatch(node.value.strip()) if isinstance(node.value, str) else None
    return (float(match[1].replace(",", ".")), (match[2] or "").lower()) if match else (-1, "")
