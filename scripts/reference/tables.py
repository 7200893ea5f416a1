"""The public tables in the `chemicals` package: what a substance is, and who has handled it."""

import gzip
import re
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple

from referee.chem import LONGEST_LINE, FormulaError, Tiles, parse_formula

# The first two hold the everyday chemicals.
_IDENTIFIERS = (
    "chemical identifiers pubchem small",
    "Inorganic db",
    "chemical identifiers example user db",
    "chemical identifiers pubchem large",
)
# PubChem also has radicals and molecules that were only ever computed. A substance that is traded, or
# whose melting or boiling point has been measured, has been in a bottle. Each table comes with the
# columns of which one must be filled.
_WITNESSES = {
    "EINECS": ("Law/EINECS 2015-03.csv.gz", slice(0, 1)),
    "TSCA": ("Law/TSCA Inventory 2016-01.csv.gz", slice(0, 1)),
    "DSL": ("Law/Canada Feb 11 2015 - DSL.csv.gz", slice(0, 1)),
    "ONS": ("Phase Change/OpenNotebook Melting Points.tsv", slice(1, 2)),
    "NIST": ("Misc/webbook_constants.tsv", slice(1, 4)),
    "CRC organic": ("Misc/Physical Constants of Organic Compounds.csv", slice(2, 5)),
    "CRC inorganic": ("Misc/Physical Constants of Inorganic Compounds.csv", slice(2, 5)),
}


class Substance(NamedTuple):
    cas: str
    pubchem: str | None
    formula: str
    """In Hill order."""
    atoms: Tiles
    """Sorted."""
    smiles: str
    names: tuple[str, ...]
    """The common name, the synonyms, and last the systematic name."""
    witnesses: tuple[str, ...]
    everyday: bool

    @property
    def source(self) -> str:
        record = f"PubChem {self.pubchem}" if self.pubchem else f"CAS {self.cas}"
        return " + ".join([record, *self.witnesses[:1]])

    @property
    def fame(self) -> tuple[bool, int, int]:
        return self.everyday, len(self.witnesses), len(self.names)


def substances() -> list[Substance]:
    """The neutral substances that fit on the board, the best known first."""
    witnesses = {
        name: {row[0].replace("-", "") for row in _rows(path) if any(row[columns])}
        for name, (path, columns) in _WITNESSES.items()
    }
    found: dict[str, Substance] = {}
    for place, table in enumerate(_IDENTIFIERS):
        for number, cas, formula, _, smiles, _, _, systematic, *names in _rows(f"Identifiers/{table}.tsv"):
            if cas not in found and (atoms := _atoms(formula)):
                seen = tuple(name for name, listed in witnesses.items() if cas.replace("-", "") in listed)
                pubchem = number if int(number) > 0 else None
                found[cas] = Substance(
                    cas, pubchem, formula, atoms, smiles, (*names, systematic), seen, place < 2
                )
    return sorted(found.values(), key=lambda substance: (substance.fame, substance.cas), reverse=True)


def _atoms(formula: str) -> Tiles:
    if (
        not re.fullmatch("[A-Za-z0-9]+", formula)
        or sum(map(int, re.findall("[0-9]+", formula))) > LONGEST_LINE
    ):
        return ()
    try:
        tiles = parse_formula(formula).tiles
    except FormulaError:
        return ()
    return tuple(sorted(tiles)) if 2 <= len(tiles) <= LONGEST_LINE else ()


def _rows(path: str) -> Iterator[list[str]]:
    data = files("chemicals").joinpath(path).read_bytes()
    text = (gzip.decompress(data) if path.endswith(".gz") else data).decode()
    return (line.rstrip("\r").split("\t") for line in text.split("\n") if line.strip())
