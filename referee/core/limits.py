"""Limits on input, well above real use, so that a wrong file is refused quickly."""

TEXT_BYTES = 2_000_000
LINE_LENGTH = 2_000
PHOTO_BYTES = 400_000_000
PHOTO_PIXELS = 120_000_000
BRACKET_DEPTH = 8
FORMULA_COUNT = 999
BOARD_SIDE = 26
ATOMS = 500
YAML_ALIASES = 100
