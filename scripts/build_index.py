"""Derives referee/chem/index.tsv. Run it after any edit of data/compounds.yaml or of the names in chem."""

from referee.chem.index import INDEX, derive_index
from referee.core.files import write_file


def main() -> None:
    text = derive_index()
    write_file(INDEX, text, replace=True)
    print(f"{INDEX.name}: {len(text.splitlines()) - 1:,} rows")


if __name__ == "__main__":
    main()
