"""What a user can do, with no terminal and no browser. The three doors call this layer."""

# Each has its class in `referee/NAME/game.py`, and its commands in `referee/cli/NAME`.
GAMES = {
    "scrabble": "Molecular Scrabble: check formulas, keep score, get hints.",
    "molecule": "Molecule: score a sheet from a photo or a record.",
    "elementis": "Elementis: explain moves, play, get hints.",
}
