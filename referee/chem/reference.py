"""The reference: which lines of tiles are compounds."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from referee.chem import index
from referee.chem.compound import Compound
from referee.chem.formula import LONGEST_LINE, Tiles
from referee.core.verdict import Unreadable
from referee.core.words import listing, quoted

if TYPE_CHECKING:
    from referee.chem.yaml_file import Node

REFERENCES = ("card", "full", "valence")


class Reference:
    """Compounds by their tiles. A row of the index stays text until someone asks for it."""

    def __init__(self, name: str, rows: Mapping[str, str | Compound], any_order: bool = False) -> None:
        self.name = name
        self.any_order = any_order
        self._rows = dict(rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Compound]:
        """Every listed spelling, the best known first."""
        return map(self._compound, self._rows)

    def lines(self) -> list[Tiles]:
        """The tiles of every listed spelling, in the same order and far more quickly."""
        return [tuple(key.split()) for key in self._rows]

    def find(self, tiles: Tiles) -> Compound | None:
        """The compound that these tiles spell. Under `any_order` its `tiles` are in the order given."""
        key = " ".join(tiles)
        if key in self._rows:
            return self._compound(key)
        if self.any_order and (others := self.rearranged(tiles)):
            return index.merged(other._replace(tiles=tiles) for other in others)[0]
        return None

    def rearranged(self, tiles: Tiles) -> list[Compound]:
        """The listed spellings with these tiles in any order."""
        return [self._compound(key) for key in self._by_atoms.get(" ".join(sorted(tiles)), ())]

    def named(self, name: str) -> Compound | None:
        for key, row in self._rows.items():
            if (index.name_in(row) if isinstance(row, str) else row.name).casefold() == name.casefold():
                return self._compound(key)
        return None

    def extended(self, compounds: Iterable[Compound] = (), any_order: bool = False) -> "Reference":
        """This reference under house rules."""
        return Reference(self.name, self._rows | _rows_of(compounds), any_order or self.any_order)

    def _compound(self, key: str) -> Compound:
        row = self._rows[key]
        if isinstance(row, str):
            row = self._rows[key] = index.unpack(tuple(key.split()), row)
        return row

    @cached_property
    def _by_atoms(self) -> dict[str, list[str]]:
        keys: dict[str, list[str]] = {}
        for key in self._rows:
            keys.setdefault(" ".join(sorted(key.split())), []).append(key)
        return keys


def load_reference(name: str = "full") -> Reference:
    """`card`, `full`, `valence`, or the path of a group's own list."""
    if name.lower() in REFERENCES:
        return _built_in(name.lower())
    from referee.chem.entries import read_entries

    try:
        entries = read_entries(Path(name))
    except Unreadable as error:
        if error.fault.code != "missing-file":
            raise
        message = f"{quoted(name)} is not a reference; give {listing([*REFERENCES, 'a file'], 'or')}"
        raise Unreadable("unknown-reference", message) from None
    return Reference(name, _rows_of(parse_compounds(entries, Path(name).name)))


def parse_compounds(entries: "Iterable[Node]", source: str = "house rules") -> tuple[Compound, ...]:
    """The items of a group's `compounds:` list, for `Reference.extended`."""
    from referee.chem.entries import added_compounds

    known = _built_in("full").find
    return tuple(compound for entry in entries for compound in added_compounds(entry, known, source))


@cache
def _built_in(name: str) -> Reference:
    rows = _index_rows()
    if name == "card":
        return Reference(name, {key: row for key, row in rows.items() if index.is_on_card(row)})
    if name == "valence":
        from referee.chem.valence import chart_salts

        salts = _rows_of(chart_salts())
        return Reference(name, {**rows, **{key: salt for key, salt in salts.items() if key not in rows}})
    return Reference(name, rows)


_index_rows = cache(index.load_rows)


def _rows_of(compounds: Iterable[Compound]) -> dict[str, str | Compound]:
    playable = (compound for compound in compounds if 2 <= len(compound.tiles) <= LONGEST_LINE)
    return {" ".join(compound.tiles): compound for compound in index.merged(playable)}
