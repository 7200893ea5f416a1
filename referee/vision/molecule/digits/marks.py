"""What the digit network can see inside a ring. Marks 0 to 4 are the digits 1 to 5."""

FIVE = 4
OTHER = 5
SCRIBBLE = 6
NO_RING = 7
MARKS = 8

ANGLES = 12
"""The network scores each digit, and `OTHER`, at this many angles; then `SCRIBBLE` and `NO_RING`."""
TURNED_OUTPUTS = (OTHER + 1) * ANGLES
