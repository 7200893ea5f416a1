"""Reads pictures: what every game needs, then a package for each game."""
