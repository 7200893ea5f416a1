"""Molecule.

A record (`notation`) or a photo (`readings`) gives a `Sheet`. `judge` sends it to `replay` if it has an order
of play and to `audit` if not, and `report` turns their `Judgement` into a verdict. Both put the rules of
`support` to the `solver`, ask `room` where a coin fits, and take their explanations from `fouls`.
"""
