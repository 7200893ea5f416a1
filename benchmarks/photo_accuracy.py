"""Grades photos against the answers that the simulator writes beside them as `.json`.

python -m benchmarks.photo_accuracy FOLDER... [--reader both|network|tesseract]
"""

import argparse
import json
import math
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from referee.app.molecule.games import Molecule, Setup, correct, open_photo
from referee.core.verdict import Unreadable
from referee.molecule.corrections import DropAtom, SetAtom
from referee.vision.molecule import Reader

Json = dict[str, Any]
MOST_ANSWERS = 10


def nearest(atom: Json, others: list[Json]) -> Json | None:
    """The one of `others` that is in the same place, if any."""
    distances = [math.hypot(other["x"] - atom["x"], other["y"] - atom["y"]) for other in others]
    return (
        others[distances.index(min(distances))]
        if min(distances, default=math.inf) < atom["radius"] / 2
        else None
    )


def _pairs(answer: Json, report: Json) -> list[tuple[Json, Json]]:
    return [(atom, read) for atom in answer["atoms"] if (read := nearest(atom, report["atoms"]))]


def _pens(answer: Json, report: Json) -> dict[str, str]:
    """What the referee calls each true pen. A near name, such as purple for pink, is no error."""
    names: dict[str, str] = {}
    for (true, read), _ in Counter(
        (a["player"], b["player"]) for a, b in _pairs(answer, report)
    ).most_common():
        if true not in names and read not in names.values():
            names[true] = read
    return names


def _is_exact(answer: Json, report: Json) -> bool:
    names = _pens(answer, report)
    return {names.get(pen): points for pen, points in answer["scores"].items()} == report["scores"]


def _is_wrong(answer: Json, report: Json) -> bool:
    """A legal game that is called a foul, or is given another score with no doubt."""
    return report["status"] == "invalid" or (report["status"] == "valid" and not _is_exact(answer, report))


def _answer_truly(game: Molecule, answer: Json) -> int:
    """Answers the questions about atoms as a player would, and gives their number."""
    for count in range(MOST_ANSWERS):
        report = game.verdict().to_json()
        asked = next((question["atoms"][0] for question in report["questions"] if question["atoms"]), None)
        if asked is None:
            return count
        true = nearest(next(atom for atom in report["atoms"] if atom["id"] == asked), answer["atoms"])
        if true is None or nearest(true, report["atoms"])["id"] != asked:
            correct(game, DropAtom(asked))
            continue
        host = None if true.get("on") is None else nearest(answer["atoms"][true["on"]], report["atoms"])
        pen = _pens(answer, report).get(true["player"], true["player"])
        correct(game, SetAtom(asked, true["value"], pen, host and host["id"]))
    return MOST_ANSWERS


def grade_game(game: Molecule, answer: Json) -> Counter[str]:
    report = game.verdict().to_json()
    names, answers, last = _pens(answer, report), _answer_truly(game, answer), game.verdict().to_json()
    right = {
        read["id"]
        for atom, read in _pairs(answer, report)
        if (atom["value"], names.get(atom["player"])) == (read["value"], read["player"])
    }
    asked = [question["atoms"][0] for question in report["questions"] if question["atoms"]]
    return Counter(
        {
            "atoms right": len(right),
            "atoms asked about": len(asked),
            "of them misread": len(set(asked) - right),
            "exact": _is_exact(answer, report),
            "sure": report["status"] in ("valid", "invalid"),
            "answers": answers,
            "sure and exact after them": last["status"] == "valid" and _is_exact(answer, last),
            "wrong before or after": _is_wrong(answer, report) or _is_wrong(answer, last),
            "pens": len(answer["scores"]),
            "pens named": sum(true == read for true, read in names.items()),
        }
    )


def grade_foul(game: Molecule, answer: Json) -> Counter[str]:
    """The foul is the last atom. A mark that is no digit counts as named when it is asked about."""
    report = game.verdict().to_json()
    culprit = nearest(answer["atoms"][-1], report["atoms"])
    named = any(fault["code"] == answer["foul"] for fault in report["faults"])
    asked = answer["foul"] == "bad-value" and bool(culprit and culprit["doubt"])
    return Counter({"called valid": report["status"] == "valid", "named": named or asked})


def grade(photo: Path | bytes, answer: Json, reader: Reader = Reader.BOTH) -> Counter[str]:
    counts = Counter({"sheets": 1, "atoms": len(answer["atoms"])})
    try:
        game = open_photo(photo, Setup(reader=reader)).read(1).game
    except Unreadable:
        counts.update(unreadable=1)
    else:
        counts.update((grade_foul if answer.get("foul") else grade_game)(game, answer))
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--reader", type=Reader, default=Reader.BOTH)
    options = parser.parse_args()
    tiers: dict[str, Counter[str]] = defaultdict(Counter)
    for photo in sorted(photo for folder in options.folders for photo in folder.glob("*.jpg")):
        answer = json.loads(photo.with_suffix(".json").read_text())
        tiers[answer.get("foul") or photo.name.split("-")[0]].update(grade(photo, answer, options.reader))
    for tier, counts in tiers.items():
        print(f"{tier}: " + ", ".join(f"{name} {count:d}" for name, count in counts.items()))


if __name__ == "__main__":
    main()
