"""Molecule."""
