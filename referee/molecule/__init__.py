"""Molecule.

A record (`notation`) or a photo (`readings`) gives a `Sheet`, which a person may correct (`corrections`).
The `rules` judge it, and `game.Molecule` turns that into a `verdict`, or into the `answers` about one move.
"""
