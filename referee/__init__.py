"""A referee for Molecular Scrabble, Molecule and Elementis. `referee.api` is the Python interface."""

__version__ = "0.3.0"
