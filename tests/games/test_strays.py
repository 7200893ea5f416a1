"""Every word and cell is accounted for.

A stray move, mode, name or score goes into each row and column of a valid record. It is used, or the file
is refused at that line. Each stray is chosen so that using it would change the verdict.
"""

import pytest

from referee import api

STRAYS = {
    "elementis": {"move": "c2 water", "mode": "aggressive", "name": "Ben", "score": "77"},
    "molecule": {"move": "2 at 150,219", "mode": "order: unknown", "name": "Ben", "score": "77"},
    "scrabble": {"move": "G8 HCl", "mode": "ion", "name": "Ben", "score": "77"},
}
PLAYERS = "players: Ada, Ben"
TITLE = "Club night"
# Each has its game, the sign between its columns, and its lines.
RECORDS = {
    "elementis": (
        "elementis",
        " ",
        ["game: elementis", PLAYERS, "board: 3x2", "Ada: a1 air", "b1 fire", "end"],
    ),
    "elementis-titled": ("elementis", " ", [TITLE, PLAYERS, "F1 . A2", ". # .", "b1 fire"]),
    "elementis-grid": (
        "elementis",
        ",",
        ["game,elementis,,", "players,Ada,Ben,", ",a,b,c", "1,F1,.,A2", "2,.,#,.", "b1 fire,,,"],
    ),
    "elementis-reported": ("elementis", ",", ["game:,elementis,", "moves:,unknown,", "result:,Ada 9,Ben 7"]),
    "molecule": (
        "molecule",
        " ",
        ["game: molecule", PLAYERS, "Ada: 5 at 40,50", "Ben: 5 at 150,200", "Ada: 4 on 1 at 59,50"],
    ),
    "molecule-titled": (
        "molecule",
        " ",
        [TITLE, "game: molecule", PLAYERS, "Ada: 5", "Ben: 5", "end", "result: Ada 5, Ben 5"],
    ),
    "scrabble": (
        "scrabble",
        " ",
        ["game: scrabble", PLAYERS, "Ada: 8G H2O +6 total 6", "Ben: I7 CO2", "end", "result: Ada 6, Ben 5"],
    ),
    "scorepad": (
        "scrabble",
        ",",
        [
            "Club night,,,,",
            "Player,Square,Formula,Score,Total",
            "Ada,8G,H2O,6,6",
            "Ben,I7,CO2,5,5",
            "Ada,,pass,0,6",
            "end,,,,",
        ],
    ),
    "scorepad-in-two-blocks": (
        "scrabble",
        ",",
        [
            "Player,Square,Formula,Score,Total,,Player,Square,Formula,Score,Total",
            "Ada,8G,H2O,6,6,,Ben,,pass,0,5",
            "Ben,I7,CO2,5,5,,Ada,,pass,0,6",
            "Ada,,pass,0,6,,,,,,",
        ],
    ),
    "scorepad-side-by-side": (
        "scrabble",
        ",",
        ["Ada,,,Ben,,", "Square,Formula,Score,Square,Formula,Score", "8G,H2O,6,I7,CO2,5"],
    ),
    "scorepad-without-squares": (
        "scrabble",
        "\t",
        ["Player\tFormula\tTotal", "Ada\tH2O\t6", "Ben\tNaCl\t8", "Ada\tCO2\t9", "end"],
    ),
}


def placings(lines, between, stray):
    """Each text with the stray in it, and the number of its line.

    Typed lines have no columns, so there it follows the line. Words within a title are that title.
    """
    width = max(line.count(between) for line in lines) + 2 if between != " " else 1
    for at in range(len(lines) + 1):
        for column in range(width):
            yield [*lines[:at], between * column + stray, *lines[at:]], at + 1
    for at, line in enumerate(lines):
        if between == " ":
            rows = [f"{line}{gap}{stray}" for gap in (" ", ", ", "\t")[line == TITLE :]]
        else:
            cells = line.split(between)
            filled = [[*cells[:n], stray, *cells[n + 1 :]] for n, cell in enumerate(cells) if not cell]
            added = [[*cells[:n], stray, *cells[n:]] for n in range(len(cells) + 1)]
            rows = list(map(between.join, (*filled, *added, [*cells, "", stray])))
        for row in rows:
            yield [*lines[:at], row, *lines[at + 1 :]], at + 1


def substance(value):
    """A verdict without its notes and line numbers, which change even when the stray is only skipped."""
    if isinstance(value, dict):
        return {
            key: substance(part) for key, part in value.items() if key not in ("line", "notes", "note_codes")
        }
    return list(map(substance, value)) if isinstance(value, list) else value


def is_name_in_its_column(verdict, row, number):
    """A scorepad may have rows that were prepared ahead, and may say who stopped the game."""
    unused = [line for note in verdict.notes if note.code == "unused-rows" for line in note.fields["lines"]]
    return number in unused or row.startswith(("Ben,end", "Ben\tend"))


def is_refused_at(verdict, lines, number):
    """In a name or a header, a stray changes what other lines mean, and may show only there."""
    if lines[number - 1].startswith(PLAYERS) and verdict.faults[0].code == "unknown-player":
        return True
    in_header = any("Formula" in line for line in lines[number - 1 : number + 1])
    return any(fault.line == number or (in_header and fault.line) for fault in verdict.faults)


@pytest.mark.parametrize("kind", ["move", "mode", "name", "score"])
@pytest.mark.parametrize("name", RECORDS)
def test_a_stray_is_used_or_refused_at_its_place(name, kind):
    game, between, lines = RECORDS[name]
    old = api.judge_text("\n".join(lines))
    assert old.status == "valid"
    skipped, misplaced = [], []
    for changed, number in placings(lines, between, STRAYS[game][kind]):
        new, row = api.judge_text("\n".join(changed)), changed[number - 1]
        is_old = substance(new.to_json()) == substance(old.to_json())
        if is_old and not (kind == "name" and is_name_in_its_column(new, row, number)):
            skipped.append((number, row))
        if new.status == "unreadable" and not is_refused_at(new, changed, number):
            misplaced.append((number, row, *new.faults[0]))
    assert (skipped, misplaced) == ([], [])


def test_a_total_that_is_carried_down_into_empty_rows_is_no_stray():
    pad = "Player,Square,Formula,Score,Total\nAda,8G,H2O,6,6\nBen,I7,CO2,5,5\n,,,0,6\n,,,,5\n,,,,#N/A\n"
    verdict = api.judge_text(pad)
    assert (verdict.status, verdict.scores) == ("valid", {"Ada": 6, "Ben": 5})
