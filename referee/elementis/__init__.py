"""Elementis: the board, one move, records and machine players."""
