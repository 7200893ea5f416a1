"""Finds the rings, and follows their strokes."""
