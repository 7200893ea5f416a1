"""The reference: which lines of tiles are compounds, in which edition, and with what a group has added."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from sys import intern

from referee.chem.compound import (
    EDITION,
    Compound,
    Entry,
    looks_organic,
    merged,
    parse_compounds,
    parse_list,
    read_ions,
)
from referee.chem.formula import LONGEST_LINE, Tiles, parse_formula
from referee.chem.names import names_by_key
from referee.chem.structural import spelled_by, structural_lines
from referee.chem.valence import chart_salt, chart_salts

REFERENCES = ("card", "full", "valence")
INDEX = Path(__file__).with_name("index.tsv")


class Index:
    """The rows of `index.tsv` in one edition, or only those on its card.

    Parsing `data/compounds.yaml` takes seconds, so `scripts/build_index.py` derives that file from it. Its
    lines are sorted by their first column, and a search finds any of them without reading the rest:

    - `spelling H O 2 1`: the listed spellings with two H and one O;
    - `bonds H O 2 2`: the molecules with those atoms whose bonds are known;
    - `name water`, `derived copperoxide`, `everyday chalk`, `element iron`: the formulas that go by a name.
    """

    def __init__(self, text: bytes, edition: int, card: bool = False) -> None:
        self.edition = edition
        self._text, self._card = text, card
        self._unpacked = lru_cache(maxsize=16_384)(self._unpack_rows)

    def compounds(self, kind: str, atoms: Tiles) -> tuple[Compound, ...]:
        """Those with these atoms, the best known first."""
        return self._unpacked(kind, _atoms(atoms))

    def lines(self, kind: str, elements: Iterable[str] = ()) -> list[Tiles]:
        """The tiles of all that are made of just these elements, or of all. The best known come first."""
        start = " ".join([kind, *sorted(elements), ""])
        rows = self._compound_rows(start, start + ":" if elements else "")  # the counts sort before ":"
        return [_tiles(row[4]) for row in sorted(rows, key=lambda row: int(row[1]))]

    def formulas(self, name_key: str) -> list[str]:
        return [formula for row in self._rows(f"{name_key}\t") for formula in row[1:]]

    def _unpack_rows(self, kind: str, atoms: Tiles) -> tuple[Compound, ...]:
        return tuple(map(_unpack, self._compound_rows(f"{kind} {atoms_key(atoms)}\t")))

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


def atoms_key(atoms: Tiles) -> str:
    """The elements, then their counts, so that compounds of the same elements stand together."""
    counts = Counter(sorted(atoms))
    return " ".join([*counts, *map(str, counts.values())])


def _tiles(column: str) -> Tiles:
    return tuple(map(intern, column.split()))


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


class Reference:
    """Compounds by their tiles: the rows of an index, and others that add to them or replace them."""

    def __init__(
        self,
        name: str,
        index: Index,
        added: Iterable[Compound] = (),
        any_order: bool = False,
        lists: tuple[tuple[Entry, ...], ...] = (),
    ) -> None:
        """`lists` are the group's entries behind `added`, which another edition may mark otherwise."""
        self.name, self.edition, self.any_order = name, index.edition, any_order
        self._index, self._lists = index, lists
        self._added = {c.tiles: c for c in added if 2 <= len(c.tiles) <= LONGEST_LINE}

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[Compound]:
        """Every listed spelling, the best known first."""
        return filter(None, map(self.listed, self._lines))

    def find(self, tiles: Tiles) -> Compound | None:
        """The compound that these tiles spell. Under `any_order` its `tiles` are in the order given."""
        if compound := self.listed(tiles):
            return compound
        along = spelled_by(tiles, self.molecules(tiles))
        if self.any_order and (others := self.rearranged(tiles)):
            # The marks are those of the atoms, whatever their order.
            along = [*others[:1], *along, *others[1:]]
        return merged(other._replace(tiles=tiles) for other in along)[0] if along else None

    def find_all(self, formulas: Iterable[str]) -> list[Compound]:
        """The compounds of those formulas that are valid."""
        return [found for formula in formulas if (found := self.find(parse_formula(formula).tiles))]

    def listed(self, tiles: Tiles) -> Compound | None:
        """The compound that lists this very spelling."""
        if tiles in self._added:
            return self._added[tiles]
        return next((one for one in self._index.compounds("spelling", tiles) if one.tiles == tiles), None)

    def rearranged(self, tiles: Tiles) -> list[Compound]:
        """The listed spellings with these tiles in any order."""
        found = (*self._index.compounds("spelling", tiles), *self._added_by_atoms.get(_atoms(tiles), ()))
        return list({compound.tiles: compound for compound in found}.values())

    def molecules(self, atoms: Tiles) -> tuple[Compound, ...]:
        """The molecules with these atoms whose bonds are known."""
        return self._index.compounds("bonds", atoms)

    def structural_lines(self, atoms: Tiles) -> list[Tiles]:
        """The tiles of each structural formula with these atoms. To list those of all atoms takes seconds."""
        return [tiles for molecule in self.molecules(atoms) for tiles in structural_lines(molecule.bonds)]

    def molecular_formulas(self) -> list[Tiles]:
        """The atoms, sorted, of every molecule whose bonds are known."""
        return list(self._molecular_formulas)

    def lines(self) -> list[Tiles]:
        """The tiles of every listed spelling, the best known first."""
        return list(self._lines)

    def made_of(self, elements: Collection[str]) -> list[Tiles]:
        """Those of `lines` that have all these elements and no other."""
        added = (tiles for tiles in self._added if set(tiles) == set(elements))
        return list(dict.fromkeys((*self._index.lines("spelling", elements), *added)))

    def named(self, key: str) -> list[str]:
        """The formulas under a key of `names.py`. Some may be outside this edition or card."""
        return [*self._added_names.get(key, ()), *self._index.formulas(key)]

    def extended(self, entries: Iterable[Entry] = (), any_order: bool = False) -> "Reference":
        """This reference under house rules. What a group adds joins its card."""
        entries = tuple(entries)
        new = merged(c for entry in entries for c in entry.compounds(self._known(entry)._replace(card=True)))
        added, any_order = [*self._added.values(), *new], any_order or self.any_order
        return Reference(self.name, self._index, added, any_order, (*self._lists, entries))

    def accepting(self, formula: str, name: str = "") -> "Reference":
        """With a compound that a table has agreed on, whatever its house rules say of it later.

        The formula is in its right letter case, as `Finding.text` is, and has no blanks or charges.
        """
        return self.extended([Entry(formula, given=(("name", name),) if name else (), source="the table")])

    def as_of(self, edition: int) -> "Reference":
        """The same choice of reference and the same additions, in that edition."""
        if edition == self.edition:
            return self
        reference = load_reference(self.name, edition)
        for entries in self._lists:
            reference = reference.extended(entries, self.any_order)
        return reference

    def _known(self, entry: Entry) -> Compound:
        """What this edition knows of a group's compound, or else what its formula shows."""
        full, tiles = load_reference("full", self.edition), entry.tiles
        if known := full.find(tiles):
            # A structural formula is added on the group's word, so only they can give it a bonus.
            return known._replace(biological=False) if known.bonds else known
        salt = chart_salt(tiles) if len(tiles) <= LONGEST_LINE else None
        known = salt or Compound(entry.formula, tiles, organic=looks_organic(tiles))
        return known._replace(source=entry.source)

    @cached_property
    def _lines(self) -> list[Tiles]:
        return list(dict.fromkeys((*self._index.lines("spelling"), *self._added)))

    @cached_property
    def _molecular_formulas(self) -> list[Tiles]:
        return list(dict.fromkeys(map(_atoms, self._index.lines("bonds"))))

    @cached_property
    def _added_by_atoms(self) -> dict[Tiles, list[Compound]]:
        found: dict[Tiles, list[Compound]] = {}
        for compound in self._added.values():
            found.setdefault(_atoms(compound.tiles), []).append(compound)
        return found

    @cached_property
    def _added_names(self) -> dict[str, list[str]]:
        return names_by_key(self._added.values())


def _atoms(tiles: Tiles) -> Tiles:
    return tuple(sorted(tiles))


def load_reference(name: str = "full", edition: int = EDITION) -> Reference:
    """`card`, `full` or `valence`. Under any other name it is empty, for a group's own list."""
    return _built_in(name, edition) if name in REFERENCES else Reference(name, Index(b"", edition))


def parse_reference(text: str, source: str) -> Reference:
    """A group's own list, from the file `source`."""
    entries = parse_compounds(parse_list(text, source), Path(source).name)
    return Reference(source, Index(b"", EDITION)).extended(entries)


@cache
def _built_in(name: str, edition: int) -> Reference:
    index = Index(_index_text(), edition, card=name == "card")
    if name != "valence":
        return Reference(name, index)
    listed = set(index.lines("spelling"))
    return Reference(name, index, (salt for salt in chart_salts() if salt.tiles not in listed))


_index_text = cache(INDEX.read_bytes)
