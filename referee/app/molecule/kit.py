"""The page of rules for a table of Molecule."""

from pathlib import Path

from referee.app.games import read_game
from referee.app.printing import print_to
from referee.molecule.game import Molecule
from referee.molecule.sheet import PENNY

# The page draws this true to size, and its captions speak of these atoms.
EXAMPLE = """\
game: molecule
players: red, blue
red: 5 at 32,34
blue: 5 at 152,36
red: 4 on 1 at 50.4,29.1
blue: 3 on 2 at 133.6,31.1
red: 1 on 1 at 17.4,46.2
blue: 2 on 2 at 166.6,48.2
red: 2 on 3 at 65,16.9
blue: 3 on 4 at 119,18.9
red: 2 on 3 at 65,41.3
blue: 1 on 8 at 102.5,28.4
"""


def write_kit(path: Path, *, replace: bool = False) -> None:
    game = read_game(EXAMPLE, Path(), Molecule)
    sheet, scores = game.sheet, game.judgement.scores
    print_to(path, "molecule/kit.html", replace=replace, atoms=sheet.atoms, scores=scores, penny=PENNY)
