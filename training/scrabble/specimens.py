"""Makes the simulated photos of the tests, and the sample. They are kept, since they need Debian's fonts.

python -m training.scrabble.specimens
"""

import json
from pathlib import Path

import cv2
import numpy as np

from referee.vision.geometry import projected
from referee.vision.scrabble.grid import CORNERS
from training.scrabble.printing import UNSEEN_FONTS
from training.scrabble.simulate import simulate

ROOT = Path(__file__).parents[2]
KEPT = ROOT / "tests" / "vision" / "scrabble" / "photos"
SAMPLE = ROOT / "samples" / "scrabble.jpg"
# The game of samples/scrabble-valid.txt, part of the way through.
GAME = """
.  .  .  .  .  .  .  .  .  .  .  .  .  .  .
.  .  .  .  .  .  .  .  .  .  .  .  .  N  .
.  .  .  .  .  .  .  .  .  .  .  .  N  N  .
.  .  .  .  .  .  .  .  .  H  .  .  N  O  .
.  .  .  .  .  .  .  .  .  O  .  C  O  .  .
.  .  .  .  .  .  .  .  N  N  .  H  .  C  .
.  .  .  .  .  .  .  .  N  O  .  H  .  H  .
.  .  .  C  *  H  H  H  O  .  Si H  *  H  H
.  .  Cu O  .  H  I  .  O  .  .  C  O  O  .
.  .  .  .  Mg S  .  Li O  H  .  H  H  O  .
.  C  H  H  O  .  .  H  O  Cl O  O  O  .  .
.  .  H  Br .  .  .  .  O  O  .  .  S  .  .
.  Pb O  .  .  .  .  .  .  .  .  Ca O  .  .
H  O  O  H  .  .  .  .  .  Zn O  H  O  H  .
.  O  .  .  .  .  .  Na Na S  .  H  .  H  F
"""
PHOTOS = {
    SAMPLE: {"seed": 4, "side": 1600, "kit": True},
    KEPT / "grey-kit.jpg": {"seed": 3, "kit": True},
    KEPT / "tinted-kit.jpg": {"seed": 0, "kit": True},
    KEPT / "green-board.jpg": {"seed": 29, "kit": False, "cells": None},
    KEPT / "dark-board.jpg": {"seed": 23, "kit": False, "cells": None},
}

if __name__ == "__main__":
    answers, cells = {}, np.array([row.split() for row in GAME.strip().splitlines()])
    for path, options in PHOTOS.items():
        shot = simulate(**{"cells": cells, "fonts": UNSEEN_FONTS, "harsh": False} | options)
        pixels = cv2.imdecode(np.frombuffer(shot.jpeg, np.uint8), cv2.IMREAD_COLOR)
        cv2.imwrite(path, pixels, [cv2.IMWRITE_JPEG_QUALITY, 70])
        corners = projected(shot.to_photo, CORNERS).round().astype(int).tolist()
        answers[path.name] = {"board": [" ".join(row) for row in shot.cells], "corners": corners}
    (KEPT / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")
