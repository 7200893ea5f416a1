"""From a sheet to its judgement."""

from dataclasses import replace

from referee.molecule.judgement import Judgement
from referee.molecule.readings.questions import questions_on
from referee.molecule.rules.audit import audit, unaudited
from referee.molecule.rules.replay import replay
from referee.molecule.sheet import Sheet
from referee.molecule.support.solver import OutOfTime
from referee.molecule.tolerances import STANDARD, Tolerances


def judge_sheet(sheet: Sheet, tolerances: Tolerances = STANDARD, list_moves: bool = False) -> Judgement:
    """The sheet of a photo goes through `readings.settle` first."""
    agreed, tolerances = tolerances, tolerances.on(sheet)
    try:
        judgement = (replay if sheet.ordered else audit)(sheet, tolerances, list_moves and sheet.placed)
    except OutOfTime:
        judgement = unaudited(sheet, tolerances)
    doubts = {atom.id: (*atom.doubts, *judgement.doubts.get(atom.id, ())) for atom in sheet.atoms}
    if sheet.paper and tolerances.coin != agreed.coin:
        way = "smaller" if tolerances.coin < agreed.coin else "larger"
        note = f"The rings are {way} than a penny, so the typical one ({tolerances.coin:.0f} mm) is the coin."
        judgement = replace(judgement, notes=(*judgement.notes, note))
    judgement = replace(judgement, coin=tolerances.coin, doubts={n: own for n, own in doubts.items() if own})
    return replace(judgement, questions=questions_on(judgement))
