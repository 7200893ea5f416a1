"""Rebuilds the generated part of data/compounds.yaml, the sources of the rest, and the index."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from referee.chem import EDITION, Compound, Tiles, parse_formula
from referee.chem.compound import parse_list, write_ions
from referee.chem.structural import Part, from_each_unit, parse_bonds
from referee.core.files import read_text, write_file
from referee.core.yaml_file import parse_yaml
from scripts import build_index
from scripts.build_index import FIRST_WITH_BONDS, SOURCE, listed_compounds
from scripts.reference.molecules import halogens_last, organic_compounds
from scripts.reference.organic_salts import with_usual_spellings
from scripts.reference.salts import attested_salts
from scripts.reference.tables import Substance, substances
from scripts.reference.tallies import with_other_tallies

MARKER = "  # Everything below is written by `python -m scripts.build_reference`. Add and correct above.\n"
REVIEW = SOURCE.with_name("review.yaml")
MOST_ISOMERS = 3
"""Of the compounds that have a molecular formula and no bonds, this many are listed for each formula."""


Found = tuple[Substance, Compound]


class Editions:
    """The edition that brought each line of tiles and each molecule's bonds. What is new gets today's."""

    def __init__(self, compounds: Iterable[Compound | None]) -> None:
        self._first: dict[Tiles | str, int] = {}
        for compound in filter(None, compounds):
            key = compound.bonds or compound.tiles
            self._first[key] = min(compound.edition, self._first.get(key, EDITION))

    def fields(self, compound: Compound) -> dict[str, object]:
        """The `edition` and `later` of its entry."""
        editions = {text: self._first.get(parse_formula(text).tiles, EDITION) for text in compound.spellings}
        first = min(editions.values())
        later = [f"{text}: {edition}" for text, edition in editions.items() if edition != first]
        if compound.bonds and (bonds := self._first.get(compound.bonds, EDITION)) != max(
            first, FIRST_WITH_BONDS
        ):
            later.append(f"bonds: {bonds}")
        return {"edition": first > 1 and first, "later": later and f"{{{', '.join(later)}}}"}


def main() -> None:
    text = SOURCE.read_text("utf-8")
    written = text.partition(MARKER)[0]
    entries = {item.line: listed_compounds(item) for item in parse_list(text, str(SOURCE))}
    last = written.count("\n")
    core = {line: molecule or listed[0] for line, (listed, molecule) in entries.items() if line <= last}
    editions = Editions(compound for listed, molecule in entries.values() for compound in (*listed, molecule))
    left_out, names = read_review()
    tables = [substance for substance in substances() if substance.cas not in left_out]
    found = [
        (substance, compound._replace(name=names.get(substance.cas, compound.name)))
        for substance, compound in (*attested_salts(tables), *organic_compounds(tables))
    ]
    records = records_of(core, tables, found)
    in_core = {substance.cas for same in records.values() for substance in same}
    others = (compound for substance, compound in found if substance.cas not in in_core)
    new = [with_usual_spellings(compound) for compound in additions(others, core.values())]
    generated = [entry_line(compound, editions) for compound in with_other_tallies(new, [*core.values()])]
    write_file(SOURCE, "".join([*with_sources(written, records), MARKER, *generated]), replace=True)
    print(f"{SOURCE.name}: {len(core):,} compounds in the core, and {len(generated):,} generated")
    build_index.main()


def read_review() -> tuple[set[str], dict[str, str]]:
    """The CAS numbers that data/review.yaml leaves out, and the names that it corrects."""
    review = parse_yaml(read_text(REVIEW), str(REVIEW)).fields("the review", ["left_out", "renamed"])
    names = {cas: node.text("a name") for cas, node in review["renamed"].mapping("renamed").items()}
    return set(review["left_out"].mapping("left_out")), names


def records_of(
    core: dict[int, Compound], tables: list[Substance], found: list[Found]
) -> dict[int, list[Substance]]:
    """For each line of the core, the tables' records of that very compound."""
    by_atoms: dict[Tiles, list[tuple[Substance, Compound | None]]] = {}
    for substance, generated in (*found, *((substance, None) for substance in tables)):
        by_atoms.setdefault(substance.atoms, []).append((substance, generated))
    return {
        line: [
            substance
            for substance, generated in by_atoms.get(tuple(sorted(listed.tiles)), ())
            if is_same(listed, substance, generated)
        ]
        for line, listed in core.items()
    }


def with_sources(written: str, records: dict[int, list[Substance]]) -> Iterator[str]:
    for number, line in enumerate(written.splitlines(keepends=True), 1):
        sources = ["model-labelled", *(substance.source for substance in records.get(number, [])[:1])]
        yield re.sub("source: model-labelled[^}]*", f"source: {' + '.join(sources)}", line)


def is_same(listed: Compound, substance: Substance, generated: Compound | None) -> bool:
    """For two with the same atoms: whether a name agrees, or the ions, or the order of a whole chain."""
    names = {_bare(name) for name in listed.name.split(" / ")}
    # Far down their lists, the tables call propanoic acid "methyl acetate".
    if not names.isdisjoint(map(_bare, substance.names[:6] if listed.organic else substance.names)):
        return True
    if generated is None:
        return False
    if generated.ions or not generated.organic:
        return generated.tiles in _lines(listed.spellings)
    # C3H7OH is either propanol, but CH3CH2CH2OH is only one.
    chains = (spelling for spelling in generated.spellings if not re.search("C[3-9]", spelling))
    molecular = _lines([generated.formula, halogens_last(generated.tiles)])
    return not _lines(chains).isdisjoint(_lines(listed.spellings) - molecular)


def _bare(name: str) -> str:
    name = name.lower().replace("sulph", "sulf").replace("aluminium", "aluminum").replace("caes", "ces")
    return name.replace(" ", "")


def _lines(spellings: Iterable[str]) -> set[Tiles]:
    return {parse_formula(spelling).tiles for spelling in spellings}


def additions(found: Iterable[Compound], core: Collection[Compound]) -> Iterator[Compound]:
    """What is new: a line of tiles, a structure, or one of the first few names for a molecular formula."""
    listed = Counter(tiles for compound in core for tiles in _lines(compound.spellings))
    # Without a ring, the same bonds are the same molecule. With one, they may be the ortho and the para.
    chains = {_structure(compound.bonds) for compound in core if compound.bonds}
    for compound in found:
        spellings: dict[Tiles, str] = {}
        for spelling in compound.spellings:
            spellings.setdefault(parse_formula(spelling).tiles, spelling)
        room = MOST_ISOMERS if compound.organic and not compound.ions else 1
        structure = _structure(compound.bonds) if compound.bonds else None
        if structure and not any(unit.is_group for unit in structure.units()) and structure in chains:
            room = 0
        elif structure:
            room = listed[compound.tiles] + 1
        if listed[compound.tiles] < room or not all(listed[tiles] for tiles in spellings):
            listed.update(spellings.keys())
            yield compound._replace(spellings=tuple(spellings.values()))


def _structure(bonds: str) -> Part:
    return min(from_each_unit(parse_bonds(bonds)))


def entry_line(compound: Compound, editions: Editions) -> str:
    name = json.dumps(compound.name) if re.search(r"[,\[\]']", compound.name) else compound.name
    fields = {
        "formula": compound.formula,
        "name": name,
        "also": compound.spellings[1:] and f"[{', '.join(compound.spellings[1:])}]",
        "bonds": compound.bonds,
        "card": compound.card and "true",
        "organic": compound.organic and "true",
        "biological": compound.biological and "true",
        "ions": compound.ions and f"[{', '.join(write_ions(compound.ions))}]",
        **editions.fields(compound),
        "source": compound.source,
    }
    return "  - {" + ", ".join(f"{key}: {value}" for key, value in fields.items() if value) + "}\n"


if __name__ == "__main__":
    main()
