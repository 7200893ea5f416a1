"""Molecule: sheets, their audit, open moves and records."""
