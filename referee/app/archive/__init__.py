"""Judging many files: finding them, and sharing the work between cores."""
