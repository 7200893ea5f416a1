"""Reads the number in each ring."""
