"""The premium squares. A small letter multiplies a tile, and a capital the whole formula."""

SIDE = 15
TILE_PREMIUMS = {"d": 2, "t": 3}
FORMULA_PREMIUMS = {"D": 2, "T": 3}
MULTIPLIERS = {
    mark: (TILE_PREMIUMS.get(mark, 1), FORMULA_PREMIUMS.get(mark, 1))
    for mark in (*TILE_PREMIUMS, *FORMULA_PREMIUMS)
}
PLAIN = "."
PRINTED = {"d": "2t", "t": "3t", "D": "2f", "T": "3f"}
"""How a printed board marks each, for a tile or a formula."""

_TOP = (
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
)
# The space after each row stands for the board's extra column, so a square's index works here too.
CLASSIC = " ".join([*_TOP, "T..d...D...d..T", *reversed(_TOP)])
