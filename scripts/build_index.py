"""Derives referee/chem/index.tsv, which `Index` reads. Run it after any edit in data/ or of chem/names.py."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from referee.chem import ELEMENTS, Compound
from referee.chem.compound import merged, parse_entry, parse_list, write_ions
from referee.chem.names import name_keys, names_by_key
from referee.chem.reference import INDEX, atoms_key
from referee.chem.structural import parse_bonds, spelled_by
from referee.core.files import write_file
from referee.core.yaml_file import Node

SOURCE = Path(__file__).parents[1] / "data" / "compounds.yaml"
EVERYDAY = SOURCE.with_name("everyday.txt")
HEADING = "# Derived from data/ by python -m scripts.build_index"
FIRST_WITH_BONDS = 2
"""The edition that brought structural formulas."""


def main() -> None:
    text = derive_index()
    write_file(INDEX, text, replace=True)
    print(f"{INDEX.name}: {len(text.splitlines()) - 1:,} rows")


def derive_index(source: Path = SOURCE) -> str:
    items = parse_list(source.read_text("utf-8"), str(source))
    entries = [listed_compounds(item) for item in items]
    molecules = [molecule for _, molecule in entries if molecule]
    isomers: dict[str, list[Compound]] = {}
    for molecule in molecules:
        isomers.setdefault(atoms_key(molecule.tiles), []).append(molecule)
    spellings = [
        with_isomers(compound, isomers.get(atoms_key(compound.tiles), ()))
        for compound in merged(compound for listed, _ in entries for compound in listed)
    ]
    rows = [
        *_packed("spelling", spellings),
        *_packed("bonds", molecules),
        *((key, *formulas) for key, formulas in names_by_key(spellings).items()),
        *common_names(),
    ]
    rows.sort(key=lambda row: row[0])
    return "".join(f"{line}\n" for line in (HEADING, *map("\t".join, rows)))


def listed_compounds(item: Node) -> tuple[list[Compound], Compound | None]:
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


def with_isomers(compound: Compound, molecules: Iterable[Compound]) -> Compound:
    """The molecules that its tiles follow come first among its isomers."""
    others = spelled_by(compound.tiles, (other for other in molecules if other.name != compound.name))
    return compound._replace(isomers=tuple(dict.fromkeys((*(o.name for o in others), *compound.isomers))))


def common_names() -> Iterator[tuple[str, str]]:
    """The keys of the everyday names and of the elements, each with a formula."""
    lines = EVERYDAY.read_text("utf-8").splitlines()
    for formula, names in (line.split(": ") for line in lines if not line.startswith("#")):
        yield from ((f"everyday {key}", formula) for key in name_keys(names.split(", ")))
    for key, symbol in zip(name_keys(ELEMENTS.values()), ELEMENTS, strict=True):
        yield f"element {key}", symbol


def _packed(kind: str, compounds: list[Compound]) -> Iterator[tuple[str, ...]]:
    for place, compound in enumerate(compounds):
        yield (
            f"{kind} {atoms_key(compound.tiles)}",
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


if __name__ == "__main__":
    main()
