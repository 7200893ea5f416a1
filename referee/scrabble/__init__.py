"""Molecular Scrabble."""
