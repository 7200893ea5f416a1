"""Every answer of an earlier release that is different today, on purpose.

An entry is the release and the command, then the reason, then today's value at each place that differs. A
place is written as a failing test prints it.
"""

CORRECTED = {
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
