"""Elements, formulas and the reference of compounds."""

from referee.chem.check import Finding
from referee.chem.compound import EDITION, Compound, Entry, looks_organic, parse_compounds
from referee.chem.elements import ATOMIC_NUMBERS, ELEMENTS
from referee.chem.formula import LONGEST_LINE, Formula, FormulaError, Ion, Tiles, parse_formula, write_formula
from referee.chem.reference import REFERENCES, Reference, load_reference, parse_reference
from referee.chem.teaching import check_formula

__all__ = [
    "ATOMIC_NUMBERS",
    "EDITION",
    "ELEMENTS",
    "LONGEST_LINE",
    "REFERENCES",
    "Compound",
    "Entry",
    "Finding",
    "Formula",
    "FormulaError",
    "Ion",
    "Reference",
    "Tiles",
    "check_formula",
    "load_reference",
    "looks_organic",
    "parse_compounds",
    "parse_formula",
    "parse_reference",
    "write_formula",
]
