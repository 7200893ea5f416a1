"""A sheet's score, and how to answer its questions, for people."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from referee.app.molecule.game import MoleculeGame
from referee.app.molecule.views import Question, Score
from referee.cli.advice import in_shell
from referee.core.verdict import Verdict
from referee.core.words import counted, listing
from referee.molecule.sheet import Atom


def arithmetic(scores: Sequence[Score]) -> Iterator[str]:
    """`red  23 = 1×5 + 3×4 + 2×3; 1 blocker scores nothing`."""
    labels = [f"{score.player} ({score.pen})" if score.pen else score.player for score in scores]
    for label, score in zip(labels, scores, strict=True):
        terms = " + ".join(f"{count}×{value}" for value, count in score.atoms.items())
        line = f"  {label:{max(map(len, labels))}} {score.points:3}" + (f" = {terms}" if terms else "")
        if score.blockers:
            line += f"; {counted(score.blockers, 'blocker scores', 'blockers score')} nothing"
        yield line


def pen_advice(game: MoleculeGame) -> Iterator[str]:
    if game.source.photo and any(question.about_pens for question in game.questions()):
        yield 'Name every pen with --players, as in --players red,blue or --players "dark blue,light blue".'


def how_to_answer(game: MoleculeGame, verdict: Verdict, picture: Path | None) -> Iterator[str]:
    questions = game.questions()
    fouls = [game.atom(one["id"]) for one in verdict.details["atoms"] if one["foul"] and game.source.photo]
    if game.source.photo and (fouls or any(question.circle for question in questions)):
        yield f"{picture or '--annotate out.png'} shows the atoms by number, and each question close up."
    yield from corrections_for(questions, list(verdict.scores), fouls)


def corrections_for(
    questions: Sequence[Question], players: Sequence[str], fouls: Sequence[Atom] = ()
) -> Iterator[str]:
    """Each example works on this sheet as it is printed."""
    for atom in [*(question.atom for question in questions if question.atom), *fouls][:1]:
        changes = listing((in_shell("--set", f"{atom.id}={what}") for what in _instead(atom, players)), "or")
        yield f"Correct an atom with {changes}, or accept it with --set {atom.id}=ok."
    doubts = [question for question in questions if question.doubt]
    for circle in (question.circle for question in doubts if question.circle):
        example = in_shell("--add", f"{players[0]} 4 at {circle.x:.0f},{circle.y:.0f}")
        yield f"If an atom is hidden there, add it, as in {example}. Add each one."
    if doubts:
        yield "If you have checked the sheet and nothing more is hidden or wrong, add --accept."


def _instead(atom: Atom, players: Sequence[str]) -> Iterator[int | str]:
    """Another number and another player, the likeliest of each."""
    others = atom.other_readings()
    values = (*(one.value for one in others), atom.value % 4 + 1)
    yield next(value for value in values if value and value != atom.value)
    yield from [name for name in (*(one.player for one in others), *players) if name != atom.player][:1]


def located(question: Question) -> str:
    return f"{question.text} It is at the {question.whereabouts}." if question.circle else question.text
