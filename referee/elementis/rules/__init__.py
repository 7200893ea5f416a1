"""The board and the rules of one move."""
