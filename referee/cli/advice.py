"""How to fix a fault at the command line. The rules name no flags, so each door adds its own advice."""

import re
import sys
from collections.abc import Callable
from dataclasses import replace

from referee.core.verdict import Fault, Verdict
from referee.core.words import sentences

Adding = Callable[[str], str]
"""From a formula to the advice on making it count, without a full stop."""

IF_REAL = "If your group agrees that it is real"

# By fault code. Each continues the fault's message, after a semicolon.
ADVICE = {
    "several-pages": "choose one, as in --page 1",
    "unknown-colour": "to give names, write them as in --players Ada=red,Ben=blue",
    "molecule-photo": "use referee molecule score",
    "scrabble-photo": "use referee scrabble read",
    "photo-in-doubt": "answer with referee scrabble read PHOTO --set ... --save FILE, and give that file",
    "no-rack": 'add --rack "H,H,O,*" or, at the table, type hint H,H,O,*',
    "cannot-listen": "choose another, as in --port 8643",
    "file-exists": "choose another name, or add --force to replace it",
}


def in_shell(*words: object) -> str:
    """The words as they can be typed. Double quotes come first, because they work on Windows too."""

    def quote(word: str) -> str:
        if re.fullmatch(r"[\w./:,=+@-]+", word):
            return word
        if sys.platform == "win32" or not re.search('["$`!\\\\]', word):
            return f'"{word}"'
        return "'{}'".format(word.replace("'", "'\\''"))

    return " ".join(quote(str(word)) for word in words)


def file_argument(path: object) -> str:
    """A file whose name starts with a dash would be taken for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def adding(record: object = None, rules: object = None, reference: str | None = None) -> Adding:
    """How to make a formula count in this record, or under these house rules."""
    # Only a group's own list can lack what is on our card, which `add` would otherwise leave out.
    own = (
        ("--reference", reference)
        if reference and reference.lower() not in ("card", "full", "valence")
        else ()
    )

    def advice(formula: str) -> str:
        from referee.app.archive.search import names_photo
        from referee.app.scrabble.formulas import DEFAULT_RULES, is_added_here

        in_record = record and not rules and not names_photo(str(record))
        place = ("--rules", rules) if rules else ("--game", record) if in_record else ()
        if not place and is_added_here(formula):
            return (
                f"Your group has added it to {DEFAULT_RULES}, which counts only with --rules {DEFAULT_RULES}"
            )
        command = in_shell("referee", "scrabble", "add", formula, *place, *own)
        if in_record:
            accept = f'"accept {formula}" before the play counts it in this game'
            return f"{IF_REAL}, {accept}. For later games too: {command}"
        return f"{IF_REAL}: {command}"

    return advice


def advised(fault: Fault, source: str | None = None, add: Adding | None = None) -> Fault:
    """`source` is the record that the fault is about."""
    if formula := fault.fields.get("addable"):
        return fault.reworded(sentences(fault.message, (add or adding(source))(formula)))
    advice = ADVICE.get(fault.code)
    return fault._replace(message=f"{fault.message}; {advice}") if advice else fault


def with_advice(verdict: Verdict, add: Adding | None = None) -> Verdict:
    """A refusal's summary is its fault's message, and stays so."""
    faults = tuple(advised(fault, verdict.source, add) for fault in verdict.faults)
    messages = {old.message: new.message for old, new in zip(verdict.faults, faults, strict=True)}
    notes = tuple(
        note.reworded((add or adding())(note.fields["addable"])) if note.code == "addable" else note
        for note in verdict.notes
    )
    return replace(
        verdict, summary=messages.get(verdict.summary, verdict.summary), faults=faults, notes=notes
    )
