"""Elementis."""
