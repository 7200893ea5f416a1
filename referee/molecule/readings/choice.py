"""The rules choose between the readings of a photo, and what they cannot settle is a doubt."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from referee.molecule.players import without_lost_pens
from referee.molecule.readings.weighing import (
    DOUBT_ODDS,
    DOUBT_PRICE,
    FOUL_PRICE,
    StyleGroup,
    Weighing,
    is_answered,
    likely_readings,
    read_as,
)
from referee.molecule.rules.solver import Optimum, OutOfTime, cheapest
from referee.molecule.rules.touches import Touches, find_touches
from referee.molecule.sheet import STANDARD, Atom, Doubt, Reading, Sheet, Tolerances

OVERRIDE_ODDS = 0.03
"""Where the rules choose a reading less likely than this, it is a doubt, since it may hide a foul."""
STYLE_OVERRIDE_ODDS = 0.01
"""The same for a whole style, where its usual digit would make several fouls."""
ODD_FIVE_CHANCE = 0.0003
"""From this chance, a mark is taken for a player's 5 without a question, if they have no better one."""
NO_DIGIT_CHANCE = 0.3
"""From this chance of being no digit from 1 to 5, a mark is a doubt. Few wrong marks have less."""
BUILT_ON_NO_DIGIT_CHANCE = 0.45
"""The same for a mark that others hang from, since the players took that one for a digit."""
NO_DIGIT_STYLE_CHANCE, BUILT_ON_STYLE_CHANCE = 0.5, 0.9
"""The same two for a style, since few players write a wrong number again and again."""
NO_ATOM_ERROR_MM = 9.5
"""A ring that may be no atom is given this error, so that it cannot cause an overlap."""
MISFIT_SHARE = 0.25
"""Where more of the atoms than this fit no rule, the picture is of something else, or badly read."""
MOST_UNCLEAR = 40
"""With more unclear atoms than this, weighing them takes seconds, and a new photo is the better cure."""


@dataclass
class _Choice:
    chosen: Reading
    rivals: list[Reading] = field(default_factory=list)
    """Other readings that the rules allow."""
    overruled: Reading | None = None
    """A likelier reading that would be a foul."""
    no_digit: bool = False
    by_style: bool = False
    """The doubt is about its style, so an answer about a look-alike settles it."""

    @property
    def is_doubtful(self) -> bool:
        return bool(self.rivals or self.no_digit)


def settle(sheet: Sheet, tolerances: Tolerances = STANDARD) -> Sheet:
    """The likeliest sheet. What else an atom may be is in its doubts."""
    # Rounded as a record is, so that a saved sheet is judged on the very same numbers.
    paper = sheet.paper and (round(float(sheet.paper[0]), 1), round(float(sheet.paper[1]), 1))
    atoms = tuple(map(_prepared, sheet.atoms))
    sheet = replace(sheet, atoms=atoms, paper=paper, edge_error=round(float(sheet.edge_error), 1))
    if not any(atom.readings for atom in sheet.atoms):
        return sheet
    likely = {atom.id: likely_readings(atom, DOUBT_ODDS) for atom in sheet.atoms}
    choices, trouble = None, "hard-to-read"
    if sum(len(readings) > 1 for readings in likely.values()) <= MOST_UNCLEAR:
        with suppress(OutOfTime):
            choices = _choose(sheet, find_touches(sheet, tolerances.for_sheet(sheet)))
            trouble = "" if choices else "no-game"
    choices = choices or {number: _Choice(first, rest) for number, (first, *rest) in likely.items()}
    atoms = tuple(_settled(atom, choices[atom.id]) for atom in sheet.atoms)
    doubts = sheet.doubts or ((Doubt(trouble),) if trouble else ())
    return without_lost_pens(replace(sheet, atoms=atoms, doubts=doubts), sheet)


def _no_digit_chance(atom: Atom) -> float:
    return sum(reading.chance for reading in atom.readings if reading.value is None)


def _prepared(atom: Atom) -> Atom:
    x, y, diameter, error = (round(float(mm), 1) for mm in (atom.x, atom.y, atom.diameter, atom.error))
    no_digit = _no_digit_chance(atom) >= BUILT_ON_NO_DIGIT_CHANCE
    doubts = atom.doubts or ((Doubt("no-digit"),) if no_digit else ())
    error = max(error, NO_ATOM_ERROR_MM) if atom.doubts else error
    return replace(atom, x=x, y=y, diameter=diameter, error=error, doubts=doubts)


def _choose(sheet: Sheet, touches: Touches) -> dict[int, _Choice] | None:
    """None if this is no game."""
    if len(sheet.players) < 2:
        return None
    # Unlikely readings matter only where the likeliest reading has a foul, and most sheets have none.
    weighing = Weighing(sheet, touches, allow_fouls=False)
    best = cheapest(weighing.solver, weighing.soft, ceiling=0)
    if not best:
        weighing = Weighing(sheet, touches, allow_fouls=True)
        best = cheapest(weighing.solver, weighing.soft)
    assert best, "with its relaxation, any atom is held"
    if weighing.misfits(best) > max(1, MISFIT_SHARE * len(sheet.atoms)):
        return None
    values = [fact for group in weighing.groups for fact in group.facts.values() if fact in best.model]
    choices = {atom.id: _atom_choice(atom, weighing, best, values) for atom in sheet.atoms}
    for group in weighing.groups:
        _doubt_style(group, weighing, best, choices)
    for player in sheet.players:
        fives = [choice for choice in choices.values() if choice.chosen[:2] == (5, player)]
        # Everyone opened with a 5. If none of them looks like one, that is how this player writes it.
        odd = all(five.overruled and five.overruled.player == player for five in fives)
        if odd and all(five.chosen.chance >= ODD_FIVE_CHANCE for five in fives):
            for five in fives:
                five.overruled, five.by_style = None, five.by_style and five.is_doubtful
    return choices


def _atom_choice(atom: Atom, weighing: Weighing, best: Optimum, style_values: list[int]) -> _Choice:
    """What else this one atom may be, while every style stays the digit that was chosen for it."""
    chosen, likeliest = weighing.chosen(best, atom.id), likely_readings(atom, 1)[0]
    rivals = [
        reading
        for reading, node in weighing.versions[atom.id]
        if reading != chosen and weighing.rival(best, [node.held, *style_values])
    ]
    overruled = likeliest not in rivals and chosen.chance < OVERRIDE_ODDS * likeliest.chance
    no_digit = _no_digit_chance(atom) >= NO_DIGIT_CHANCE and not weighing.is_built_on(best, atom.id)
    return _Choice(chosen, rivals, likeliest if overruled else None, no_digit)


def _doubt_style(group: StyleGroup, weighing: Weighing, best: Optimum, choices: dict[int, _Choice]) -> None:
    value = next(value for value, fact in group.facts.items() if fact in best.model)
    followers = [atom for atom in group.members if choices[atom.id].chosen.value == value]
    for atom in followers:
        choice = choices[atom.id]
        if choice.overruled and choice.overruled.player == choice.chosen.player:
            choice.overruled = None
    if any(map(is_answered, followers)):
        return
    # Only an atom with no doubt of its own is settled by an answer about another.
    followers = [atom for atom in followers if not (atom.doubts or choices[atom.id].is_doubtful)]
    rivals = {other: weighing.rival(best, [fact]) for other, fact in group.facts.items() if other != value}
    overruled = (
        value != group.usual and not rivals[group.usual] and _may_hide_a_foul(group, value, weighing, best)
    )
    no_digit = group.style.chances[None] >= NO_DIGIT_STYLE_CHANCE
    if no_digit and any(weighing.is_built_on(best, atom.id) for atom in group.members):
        no_digit = group.style.chances[None] >= BUILT_ON_STYLE_CHANCE
    for atom in followers:
        choice = choices[atom.id]
        readings = (weighing.chosen(rival, atom.id) for rival in rivals.values() if rival)
        choice.rivals = list(dict.fromkeys(reading for reading in readings if reading != choice.chosen))
        choice.overruled = choice.chosen._replace(value=group.usual) if overruled else choice.overruled
        choice.no_digit = no_digit
        choice.by_style = bool(choice.rivals or overruled or choice.no_digit)


def _may_hide_a_foul(group: StyleGroup, value: int, weighing: Weighing, best: Optimum) -> bool:
    """Whether `value` overturns a clear digit, or mends no more than one foul."""
    if group.usual == 5 or group.odds(value) >= OVERRIDE_ODDS:
        return False
    if group.odds(value) < STYLE_OVERRIDE_ODDS:
        return True
    return weighing.rival(best, [group.facts[group.usual]], FOUL_PRICE + DOUBT_PRICE // 2) is not None


def _settled(atom: Atom, choice: _Choice) -> Atom:
    doubts = list(atom.doubts or [Doubt("no-digit")] * choice.no_digit)
    if choice.overruled:
        doubts.append(Doubt("likelier-foul", readings=(choice.overruled,)))
    if choice.rivals:
        doubts.append(Doubt("other-reading", readings=tuple(choice.rivals)))
    style = atom.style if choice.by_style else None
    return replace(read_as(atom, choice.chosen), readings=(), doubts=tuple(doubts), style=style)
