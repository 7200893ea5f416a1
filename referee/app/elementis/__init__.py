"""Elementis: a game to start or explain (`games`), its machines, the lessons and the kit."""
