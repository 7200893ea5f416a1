"""Reads a Scrabble board from one photo."""
