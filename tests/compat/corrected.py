"""Every answer of an earlier release that is different today, on purpose.

An entry is the release and the command, then the reason, then today's value at each place that differs. A
place is written as a failing test prints it. Where cases share a command, a third item in the key says how
the one that is meant starts.
"""

_ALTERNATIVES = "A saved doubt that names the other numbers listed no alternatives."

CORRECTED = {
    ("0.1", "scrabble show new.txt --json", "scrabble table new.txt"): (
        "A record that the referee starts has one more line, which names its edition.",
        {"reports[0].moves[0].line": 7},
    ),
    ("0.2", "validate molecule-atom-doubt.txt --json"): (
        _ALTERNATIVES,
        {"reports[0].atoms[2].alternatives": [{"value": 2, "player": "Ida"}, {"value": 4, "player": "Ida"}]},
    ),
    **{
        (release, command): (
            _ALTERNATIVES,
            {f"{report}.atoms[18].alternatives": [{"value": 1, "player": "blue"}]},
        )
        for release, command, report in (
            ("0.1", "molecule score doubts.txt molecule.txt --no-ask --json", "reports[0]"),
            ("0.2", "molecule score doubts.txt --accept --set 1=ok --no-ask --json", "reports[0]"),
            ("0.1", "validate doubts.txt --json", "reports[0]"),
            ("0.2", "validate doubts.txt --json", "reports[0]"),
        )
    },
    ("0.1", "api.judge_file('doubts.txt')"): (
        _ALTERNATIVES,
        {f"{part}atoms[18].alternatives": [{"value": 1, "player": "blue"}] for part in ("", "details.")},
    ),
    ("0.2", "validate answered.txt --json"): (
        _ALTERNATIVES,
        {"reports[0].atoms[17].alternatives": [{"value": 1, "player": "blue"}]},
    ),
    **{
        ("0.2", f"validate scrabble-{name}.txt --json"): (
            "A record that names its game is of that game, even where a later line cannot be read.",
            {"reports[0].game": "scrabble"},
        )
        for name in ("turn-above", "repeated-key")
    },
    **{
        ("0.1", f"{command} wrong.txt --json"): (
            "A wrong score was counted again in the total that carried it. One slip is one fault.",
            {
                "reports[0].faults": [
                    {"code": "wrong-score", "line": 3},
                    {"code": "not-joined", "line": 4},
                ]
            },
        )
        for command in ("validate", "scrabble show")
    },
}
