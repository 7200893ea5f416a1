"""Simulated photos of Scrabble boards, and the two networks that learn from them."""
