"""`index.tsv`, which is derived from `data/compounds.yaml` because parsing that takes seconds.

Its first line is a checksum of the YAML, and while the two differ the YAML is read instead. The other lines
are sorted by their first column, so a search finds any of them without reading the rest:

- `spelling H O 2 1`: the listed spellings with two H and one O;
- `bonds H O 2 2`: the molecules with those atoms whose bonds are known;
- `name water`, and the other keys of `names.py`: the formulas that go by a name.
"""

import zlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from sys import intern
from typing import TYPE_CHECKING

from referee.chem.compound import Compound, merged, parse_entry, parse_list, read_ions, write_ions
from referee.chem.formula import Tiles
from referee.chem.names import common_names, names_by_key
from referee.chem.structural import parse_bonds, with_isomers

if TYPE_CHECKING:
    from referee.core.yaml_file import Node

INDEX = Path(__file__).with_name("index.tsv")
_IN_WHEEL = INDEX.parents[1] / "data" / "compounds.yaml"
SOURCE = _IN_WHEEL if _IN_WHEEL.exists() else INDEX.parents[2] / "data" / "compounds.yaml"
FIRST_WITH_BONDS = 2
"""The edition that brought structural formulas."""


class Index:
    """The rows of one edition, or only those on its card."""

    def __init__(self, text: bytes, edition: int, card: bool = False) -> None:
        self.edition = edition
        self._text, self._card = text, card
        self._unpacked = lru_cache(maxsize=16_384)(self._unpack_rows)

    def compounds(self, kind: str, atoms: Tiles) -> tuple[Compound, ...]:
        """Those with these atoms, the best known first."""
        return self._unpacked(kind, tuple(sorted(atoms)))

    def lines(self, kind: str, elements: Iterable[str] = ()) -> list[Tiles]:
        """The tiles of all that are made of just these elements, or of all. The best known come first."""
        start = " ".join([kind, *sorted(elements), ""])
        rows = self._compound_rows(start, start + ":" if elements else "")  # the counts sort before ":"
        return [_tiles(row[4]) for row in sorted(rows, key=lambda row: int(row[1]))]

    def formulas(self, name_key: str) -> list[str]:
        return [formula for row in self._rows(f"{name_key}\t") for formula in row[1:]]

    def _unpack_rows(self, kind: str, atoms: Tiles) -> tuple[Compound, ...]:
        return tuple(map(_unpack, self._compound_rows(f"{kind} {_key(atoms)}\t")))

    def _compound_rows(self, start: str, end: str = "") -> list[list[str]]:
        rows = self._rows(start, end)
        return [row for row in rows if int(row[2]) <= self.edition and (not self._card or "c" in row[3])]

    def _rows(self, start: str, end: str = "") -> Iterator[list[str]]:
        """The lines that begin with `start`, and sort before `end`."""
        text, first, last = self._text, start.encode(), (end or f"{start}\x7f").encode()

        def line_at(place: int) -> bytes:
            return text[text.rfind(b"\n", 0, place) + 1 : text.find(b"\n", place) + 1]

        place = bisect_left(range(len(text)), first, key=line_at)
        while place < len(text) and (line := line_at(place)) < last:
            yield line.decode().rstrip("\r\n").split("\t")
            place += len(line)


def read_index(source: Path = SOURCE, derived: Path = INDEX) -> bytes:
    text = derived.read_bytes() if derived.exists() else b""
    return text if text.startswith(_stamp(source).encode()) else derive_index(source).encode()


def derive_index(source: Path = SOURCE) -> str:
    items = parse_list(source.read_text("utf-8"), str(source))
    entries = [listed_compounds(item) for item in items]
    molecules = [molecule for _, molecule in entries if molecule]
    isomers: dict[str, list[Compound]] = {}
    for molecule in molecules:
        isomers.setdefault(_key(molecule.tiles), []).append(molecule)
    spellings = [
        with_isomers(compound, isomers.get(_key(compound.tiles), ()))
        for compound in merged(compound for listed, _ in entries for compound in listed)
    ]
    rows = [
        *_packed("spelling", spellings),
        *_packed("bonds", molecules),
        *((key, *formulas) for key, formulas in names_by_key(spellings).items()),
        *common_names(),
    ]
    rows.sort(key=lambda row: row[0])
    return "".join(f"{line}\n" for line in (_stamp(source), *map("\t".join, rows)))


def listed_compounds(item: "Node") -> tuple[list[Compound], Compound | None]:
    """An entry of the reference: a compound for each spelling, and the molecule if its bonds are given."""
    entry = parse_entry(item, ("bonds", "edition", "later"))
    fields = item.mapping("a compound")
    first = fields["edition"].integer("edition") if "edition" in fields else 1
    later = fields["later"].mapping("later") if "later" in fields else {}
    editions = {spelling: node.integer("an edition") for spelling, node in later.items()}
    compounds = [
        compound._replace(edition=editions.get(compound.formula, first))
        for compound in entry.compounds(Compound(entry.formula, entry.tiles))
    ]
    if "bonds" not in fields:
        return compounds, None
    bonds = fields["bonds"].text("bonds")
    if parse_bonds(bonds).atoms() != tuple(sorted(entry.tiles)):
        raise item.refusal("bad-value", f"the bonds {bonds} have other atoms than the formula")
    edition = editions.get("bonds", max(first, FIRST_WITH_BONDS))
    return compounds, compounds[0]._replace(bonds=bonds, edition=edition)


def _key(atoms: Tiles) -> str:
    """The elements, then their counts, so that compounds of the same elements stand together."""
    counts = Counter(sorted(atoms))
    return " ".join([*counts, *map(str, counts.values())])


def _tiles(column: str) -> Tiles:
    return tuple(map(intern, column.split()))


def _packed(kind: str, compounds: list[Compound]) -> Iterator[tuple[str, ...]]:
    for place, compound in enumerate(compounds):
        yield (
            f"{kind} {_key(compound.tiles)}",
            str(place),
            str(compound.edition),
            "c" * compound.card + "o" * compound.organic + "b" * compound.biological,
            " ".join(compound.tiles),
            compound.formula,
            compound.name,
            " ".join(compound.spellings) if len(compound.spellings) > 1 else "",
            ",".join(write_ions(compound.ions)),
            "|".join(compound.isomers),
            compound.source,
            compound.bonds,
        )


def _unpack(row: list[str]) -> Compound:
    _, _, edition, marks, tiles, formula, name, spellings, ions, isomers, source, bonds = row
    return Compound(
        formula,
        _tiles(tiles),
        name,
        tuple(spellings.split()) or (formula,),
        "c" in marks,
        "o" in marks,
        "b" in marks,
        tuple(ion for item in ions.split(",") for ion in read_ions(item)) if ions else (),
        tuple(isomers.split("|")) if isomers else (),
        source,
        bonds,
        int(edition),
    )


def _stamp(source: Path) -> str:
    # Git on Windows may have changed the line ends.
    checksum = zlib.crc32(source.read_bytes().replace(b"\r", b""))
    return f"# Derived from data/compounds.yaml ({checksum:08x}) by python -m scripts.build_index"
