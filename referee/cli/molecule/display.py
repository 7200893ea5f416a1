"""A sheet's sums, its open moves, and how to answer its questions, for people."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from referee.app.molecule import views
from referee.app.molecule.games import Page
from referee.cli.advice import in_shell
from referee.cli.output import report, say
from referee.core.verdict import Verdict
from referee.core.words import counted, listing


def show(verdict: Verdict, as_json: bool, more: Iterable[str]) -> None:
    report(verdict, as_json)
    for line in () if as_json else more:
        say(line)


def sums(sheet: Page) -> Iterator[str]:
    """`red  23 = 1×5 + 3×4 + 2×3; 1 blocker scores nothing`."""
    scores = views.scores(sheet.game)
    labels = [f"{score.player} ({score.pen})" if score.pen else score.player for score in scores]
    for label, score in zip(labels, scores, strict=True):
        terms = " + ".join(f"{count}×{value}" for value, count in score.atoms.items())
        line = f"  {label:{max(map(len, labels))}} {score.points:3}" + (f" = {terms}" if terms else "")
        if score.blockers:
            line += f"; {counted(score.blockers, 'blocker scores', 'blockers score')} nothing"
        yield line
    if sheet.photo and any(question.about_pens for question in views.questions(sheet.game)):
        yield 'Name every pen with --players, as in --players red,blue or --players "dark blue,light blue".'


def open_moves(found: views.OpenMoves) -> Iterator[str]:
    for player, moves in found.by_player.items():
        yield f"{player}:" if moves else f"{player} has no move."
        yield from (f"  {views.move_words(move, f', at {move.x:.0f},{move.y:.0f}')}" for move in moves)
        closed = [one for one in found.closed if one.atom.player == player]
        yield from (f"  {views.why_closed(one)}" for one in closed if one.why != "no-room")
        if walled := [one.atom.id for one in closed if one.why == "no-room"]:
            yield f"  no room for a coin beside atom {listing(walled, 'or')}"


def how_to_answer(sheet: Page, verdict: Verdict, picture: Path | None) -> Iterator[str]:
    fouls = [atom["id"] for atom in verdict.details["atoms"] if atom["foul"] and sheet.photo]
    if sheet.photo and (fouls or any(question["radius"] for question in verdict.details["questions"])):
        yield f"{picture or '--annotate out.png'} shows the atoms by number, and each question close up."
    yield from corrections_for(verdict, *fouls)


def corrections_for(verdict: Verdict, *fouls: int) -> Iterator[str]:
    """Each example works on this sheet as it is printed."""
    questions, players = verdict.details["questions"], list(verdict.scores)
    asked = [(question["atoms"][0], question["code"]) for question in questions if question["atoms"]]
    for number in [*(number for number, _ in asked), *fouls][:1]:
        atom = next(atom for atom in verdict.details["atoms"] if atom["id"] == number)
        values = [*(other["value"] for other in atom["alternatives"]), atom["value"] % 4 + 1]
        owners = [*(other["player"] for other in atom["alternatives"]), *players]
        instead = [value for value in values if value not in (None, atom["value"])][:1]
        instead += [owner for owner in owners if owner != atom["player"]][:1]
        changes = listing((in_shell("--set", f"{number}={what}") for what in instead), "or")
        yield f"Correct an atom with {changes}, or accept it with --set {number}=ok."
        if (number, "show-through") in asked:
            yield f"If the faint rings are on the back of the page, add --drop {number}."
    doubts = [one for one in questions if not one["atoms"] and one["code"] != "out-of-time"]
    for spot in (doubt for doubt in doubts if doubt["radius"]):
        example = in_shell("--add", f"{players[0]} 4 at {spot['x']:.0f},{spot['y']:.0f}")
        yield f"Add each atom that is hidden there, as in {example}."
    if doubts:
        yield "If you have checked the sheet and nothing more is hidden or wrong, add --accept."
