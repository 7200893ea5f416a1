"""Molecular Scrabble: tiles, board, scoring, modes, the game and its record."""
