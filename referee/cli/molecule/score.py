"""`referee molecule score`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from referee.cli.molecule import options
from referee.cli.molecule.questions import ask_about_doubts
from referee.cli.molecule.source import Source, check_outputs, named_pens, refusal
from referee.cli.output import ForceOption, JsonOption, Styled, finish, interactive, report, say, warn
from referee.core.files import write_file
from referee.core.verdict import RefereeError, Status, Unreadable
from referee.core.words import counted
from referee.molecule.judgement import Judgement


def score(
    paths: Annotated[list[str], typer.Argument(metavar="PHOTO_OR_RECORD", help="Each gets its own verdict.")],
    annotate: options.AnnotateOption = None,
    save: Annotated[
        Path | None,
        typer.Option("--save", metavar="FILE", readable=False, help="Write the sheet as a record to edit."),
    ] = None,
    sets: options.SetOption = None,
    adds: options.AddOption = None,
    drops: options.DropOption = None,
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    ask: Annotated[bool, typer.Option(help="On a terminal, offer to ask about each doubt.")] = True,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Score a sheet from a photo or a record, and check it against the rules."""
    if len(paths) > 1 and (annotate or save or sets or adds or drops):
        message = "--annotate, --save, --set, --add and --drop take one photo or record at a time"
        raise Unreadable("bad-usage", message)
    pens = named_pens(players)
    asking = ask and len(paths) == 1 and not as_json and interactive()
    statuses: list[Status] = []
    warned: set[str] = set()
    for name in paths:
        if len(paths) > 1 and not as_json:
            say(*(["\n"] if statuses else []), Styled(name, bold=True))
        try:
            check_outputs(name, annotate, save, force)
            source = Source.open(name, pens, rules)
            for note in source.notes:
                if note not in warned:
                    warn(note)
            warned.update(source.notes)
            if sets or adds or drops:
                source.correct(sets or (), adds or (), drops or ())
            judgement, status = _conclude(source, annotate, save, force, as_json)
            if asking and judgement.doubts and ask_about_doubts(source):
                # The files that are replaced are the ones written a moment ago.
                _, status = _conclude(source, annotate, save, force=True, as_json=False)
        except RefereeError as error:
            report(refusal(error, name), as_json)
            status = error.status
        statuses.append(status)
    finish(statuses)


def _conclude(
    source: Source, picture: Path | None, record: Path | None, force: bool, as_json: bool
) -> tuple[Judgement, Status]:
    """Judges, writes the files that were asked for, and prints the verdict."""
    judgement = source.judge()
    verdict = source.verdict(judgement)
    if picture:
        write_file(picture, source.picture(judgement, picture), replace=force)
    if record:
        write_file(record, source.record(judgement, record), replace=force)
    report(verdict, as_json)
    if not as_json:
        for line in _arithmetic(judgement):
            say(line)
        if verdict.winners and not verdict.finished and judgement.sheet.paper and not judgement.sheet.doubts:
            say('There is still room to draw; "referee molecule moves" shows where.')
        if source.photo and (judgement.doubts or judgement.fouls):
            say(f"{picture or '--annotate out.png'} shows the atoms by number.")
            say("Correct one with --set 17=4 or --set 17=red, or accept it with --set 17=ok.")
    return judgement, verdict.status


def _arithmetic(judgement: Judgement) -> Iterator[str]:
    """`red  23 = 1×5 + 3×4 + 2×3; 1 blocker scores nothing`."""
    scores, points = judgement.scores, judgement.support.points
    width = max(map(len, scores))
    for player in sorted(scores, key=lambda player: -scores[player]):
        own = Counter(
            points[atom.id] for atom in judgement.sheet.atoms if atom.player == player and atom.id in points
        )
        blockers = own.pop(0, 0)
        terms = [f"{count}×{value}" for value, count in sorted(own.items(), reverse=True)]
        total = f"  {player:{width}} {scores[player]:3}" + (f" = {' + '.join(terms)}" if terms else "")
        idle = f"; {counted(blockers, 'blocker scores', 'blockers score')} nothing" if blockers else ""
        yield total + idle
