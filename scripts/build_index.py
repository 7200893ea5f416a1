"""Derives referee/chem/index.tsv. Run it after any edit of data/compounds.yaml."""

from referee.chem.index import INDEX, derive_index
from referee.core.files import write_file


def main() -> None:
    index = derive_index()
    write_file(INDEX, index, replace=True)
    print(f"{INDEX.name}: {len(index.splitlines()) - 1:,} lines of tiles")


if __name__ == "__main__":
    main()
