"""Asking a sheet's questions on a terminal."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import typer

from referee.app import store
from referee.app.molecule import games, views
from referee.app.molecule.games import AcceptDoubt, ConfirmAtom, Correction, DropAtom, Molecule, Page, SetAtom
from referee.app.molecule.views import MOST_CLOSEUPS, Question
from referee.app.printing import check_outputs
from referee.cli.advice import in_shell
from referee.cli.output import Styled, ask, located, say
from referee.core.verdict import RefereeError, Unreadable

_YES, _NO = ("y", "yes"), ("n", "no")


class _Stop(Exception):
    """The user wants no more questions."""


class _Undo(Exception):
    """The user takes back their last answer."""


def ask_questions(sheet: Page, picture: Path | None) -> bool:
    """Corrects the game, and says whether anything was answered. `picture` has been drawn already."""
    game = sheet.game
    if not (_next(game, []) and _agrees("Answer the questions now?")):
        return False
    shown = _close_ups(game)
    if not picture and shown:
        picture = Path(tempfile.mkdtemp(prefix="referee-"), "questions.jpg")
        _draw(sheet, picture)
    if picture:
        say(f"{picture} shows each question{' close up' if sheet.photo else ''}.")
        if _agrees("Open it?") and typer.launch(str(picture.absolute())):
            say("No program could open it, so open it yourself.")
    say('Enter skips a question, "undo" takes back an answer, and "q" stops.')
    answers: list[tuple[Question, list[Correction]]] = []
    skipped: list[Question] = []
    # One answer can settle or raise another question, so the sheet is judged again each time.
    while question := _next(game, [*skipped, *(question for question, _ in answers)]):
        if picture and question.circle and question.circle not in shown:
            shown = _close_ups(game)
            _draw(sheet, picture)
            say(f"\n{picture} has been drawn again for the next question.")
        where = f" It is at the {question.whereabouts}." if question.circle else ""
        say("\n", Styled(question.text + where, bold=True))
        try:
            if corrections := _answer(game, question):
                answers.append((question, corrections))
            else:
                skipped.append(question)
        except _Undo:
            if answers:
                answers.pop()
                game.pop()
        except _Stop:
            break
    if answers:
        say(f"\nTo give these answers again, add: {in_shell(*_options(game, answers))}\n")
    return bool(answers)


def _next(game: Molecule, asked: list[Question]) -> Question | None:
    done = {(question.text, question.circle) for question in asked}
    answerable = (question for question in views.questions(game) if question.atom or question.doubt)
    return next((question for question in answerable if (question.text, question.circle) not in done), None)


def _answer(game: Molecule, question: Question) -> list[Correction]:
    """Asks until the game takes the answer. Nothing means that the question was skipped."""
    while True:
        try:
            corrections = _about_atom(game, question) if question.atom else _about_sheet(game, question)
            games.correct(game, *corrections)
        except RefereeError as error:
            say(located(error.fault, None))
        else:
            return corrections


def _about_atom(game: Molecule, question: Question) -> list[Correction]:
    atom = question.atom
    assert atom
    answer = _line(f'Type "ok" if it is {atom.player} {atom.value}; else its number, its player or "drop": ')
    if answer.lower() in (*_YES, *_NO) and atom.has_doubt("show-through"):
        # The question is whether they are on the back, so a yes or a no could mean either.
        raise Unreadable("bad-correction", 'type "drop" if they are on the back, or "ok" if they are atoms')
    if answer.lower() in _NO:
        message = f'say what it is instead, as in "{atom.value % 4 + 1}", or "drop" if it is no atom'
        raise Unreadable("bad-correction", message)
    if answer.lower() == "drop":
        return [DropAtom(atom.id)]
    if answer.lower() in _YES:
        return [ConfirmAtom(atom.id)]
    return [games.parse_set(f"{atom.id}={answer}", game.sheet)] if answer else []


def _about_sheet(game: Molecule, question: Question) -> list[Correction]:
    if not question.circle:
        answer = _line('Type "ok" if you have checked the sheet and the score may stand: ').lower()
        if answer not in ("", "ok", *_YES, *_NO):
            raise Unreadable("bad-correction", 'type "ok", or press Enter to leave the doubt open')
        return [AcceptDoubt(question.doubt)] if answer in ("ok", *_YES) else []
    centre = (round(question.circle.x), round(question.circle.y))
    answer = _line(f'Type "none" if no atom is hidden there; else the atom, as in "{game.players[0]} 4": ')
    if answer.lower() in ("none", "ok", *_NO):
        return [AcceptDoubt(question.doubt)]
    hidden: list[Correction] = []
    while answer and answer.lower() not in ("none", *_NO):
        hidden.append(games.parse_add(answer, game.sheet, centre))
        answer = _line('Type another atom that is hidden there, or "none" if there are no more: ')
    return [*hidden, AcceptDoubt(question.doubt)] if answer else hidden


def _line(question: str) -> str:
    answer = ask(question)
    if answer is None or answer.lower() in ("q", "quit"):
        raise _Stop
    if answer.lower() == "undo":
        raise _Undo
    return answer


def _agrees(question: str) -> bool:
    answer = ask(f"{question} [Y/n] ")
    return answer is not None and answer.lower() in ("", *_YES)


def _options(game: Molecule, answers: list[tuple[Question, list[Correction]]]) -> list[str]:
    made = [(question.atom, correction) for question, corrections in answers for correction in corrections]
    only_confirmed = all(isinstance(correction, ConfirmAtom) for _, correction in made)
    corrections: list[Correction] = []
    for atom, correction in made:
        if isinstance(correction, ConfirmAtom) and atom and not only_confirmed:
            # The other answers may change how it is read, so "ok" alone would be ambiguous.
            corrections.append(SetAtom(atom.id, atom.value, atom.player))
        corrections.append(correction)
    written = list(map(games.write_correction, corrections))
    options = [word for kind, text in written if text for word in (f"--{kind}", text)]
    # The option accepts every doubt about the sheet, so it cannot stand for only some.
    all_accepted = ("accept", "") in written and not any(question.doubt for question in views.questions(game))
    return options + ["--accept"] * all_accepted


def _close_ups(game: Molecule) -> Sequence[object]:
    """The places that a picture drawn now would show close up."""
    return [question.circle for question in views.questions(game) if question.circle][:MOST_CLOSEUPS]


def _draw(sheet: Page, picture: Path) -> None:
    try:
        sheet.annotate(picture, replace=True)
    except RefereeError as error:
        # The questions can still be answered from the paper.
        say(located(error.fault, error.source))


def offer_to_save(sheet: Page) -> None:
    """Under a name that is free. No file is replaced."""
    source = Path(sheet.source or "sheet")
    free = store.at_free_name(store.named_after(source, sheet.number, ".txt"), Path)
    while (answer := ask(f"Save the sheet with your answers as {free}? [Y/n, or another name] ")) is not None:
        if answer.lower() in (*_NO, "q", "quit"):
            return
        path = free if answer.lower() in ("", "ok", *_YES) else _as_path(answer)
        try:
            check_outputs(str(source), None, path, force=False)
            sheet.save(path)
        except RefereeError as error:
            say(error.fault.located(error.source))
        else:
            say(f"Saved {path}.")
            return


def _as_path(answer: str) -> Path:
    path = Path(os.path.expanduser(answer.strip("\"'")))  # noqa: PTH111 - `Path`'s own raises on ~nobody
    return path if path.suffix else Path(f"{path}.txt")
