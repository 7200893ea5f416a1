"""Times `referee molecule score` on a full 12-megapixel sheet against only decoding it.

python -m benchmarks.photo_speed [PHOTO]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import REFEREE, compare, machine, show
from training.molecule.simulate import simulate

# Tesseract is started only for digits that are not certain, so its worst case is timed as well.
_ASK_ALWAYS = "from referee.vision.molecule import hands; hands.TESSERACT_BELOW = 2; "


def main() -> None:
    with TemporaryDirectory() as folder:
        photo = Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "sheet.jpg")
        if not sys.argv[1:]:
            photo.write_bytes(simulate(1, most=200, side=4032).jpeg)
        score = ["molecule", "score", photo]
        commands = {
            "decode": [sys.executable, "-c", "import cv2, sys; cv2.imread(sys.argv[1])", photo],
            "score without Tesseract": ["env", f"PATH={folder}", *REFEREE, *score],
            "score with Tesseract": [*REFEREE, *score],
            "score, Tesseract at its busiest": [*REFEREE[:2], _ASK_ALWAYS + REFEREE[2], *score],
        }
        print(machine())
        show(compare(commands, exits=(0, 3)), "decode")


if __name__ == "__main__":
    main()
