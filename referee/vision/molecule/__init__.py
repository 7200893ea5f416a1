"""Reads a photo of a Molecule sheet."""
