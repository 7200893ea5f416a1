"""The one way to write what the referee makes for people: a page to print, a picture, or rows for Excel."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from referee.app import store
from referee.app.archive.search import holds_game, names_photo
from referee.app.games import game_in
from referee.core.lines import read_lines
from referee.core.verdict import Unreadable
from referee.core.words import quoted
from referee.vision.pictures.formats import is_picture

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_OWN_WORK = (".txt", ".yaml", ".yml")


def check_output(path: Path, *, replace: bool = False) -> None:
    """Refuses before the work is done. An output can be made again, but what it would replace may not."""
    if _is_kept(path):
        message = "this file holds a game or house rules, which no output replaces; choose another name"
        raise Unreadable("bad-output", message, source=str(path))
    store.check_writable(path, replace=replace)


def _is_kept(path: Path) -> bool:
    try:
        texts = [sheet.text for sheet in store.read_sheets(str(path))] if path.is_file() else []
    except OSError:
        return False
    except Unreadable as error:  # a record that is damaged, or may not be opened, is a record still
        is_text = path.suffix.lower() in (*_OWN_WORK, ".csv", ".tsv")
        return is_text and error.fault.code not in ("empty-file", "too-large")
    for text in texts:
        if text.lower().startswith("<!doctype html"):
            continue
        if path.resolve().suffix.lower() in _OWN_WORK or re.search(r"(?m)^\w+ ?:", text) or holds_game(text):
            return True
        with suppress(Unreadable):
            return bool(game_in(read_lines(text)))
    return False


def write_output(path: Path, content: str | Iterable[bytes] | bytes, *, replace: bool = False) -> None:
    check_output(path, replace=replace)
    store.write(path, content, replace=replace)


def check_outputs(name: str, picture: Path | None, record: Path | None, force: bool) -> None:
    """Before any work, so that nobody answers questions for a file that cannot be written."""
    if picture and picture.suffix.lower() not in _PICTURE_SUFFIXES:
        message = "the picture's name must end in .png, .jpg or .webp"
        raise Unreadable("bad-output", message, source=str(picture))
    if record and is_picture(record):
        message = "a record is text, so give it a name that ends in .txt"
        raise Unreadable("bad-output", message, source=str(record))
    if record and _is_other_work(record):
        message = "this is another kind of file, which no record replaces; choose a name that ends in .txt"
        raise Unreadable("bad-output", message, source=str(record))
    if picture and os.path.realpath(picture) == os.path.realpath(name):
        raise Unreadable("bad-output", "the picture would replace its own source", source=str(picture))
    if picture:
        check_output(picture, replace=force)
    if record:
        store.check_writable(record, replace=force)


def _is_other_work(path: Path) -> bool:
    """A spreadsheet, a document or house rules, unless a record was saved under that name before."""
    if path.suffix.lower() not in {*store.FORMATS, ".yaml", ".yml"} or not os.path.lexists(path):
        return False
    try:
        return not store.read(str(path)).text.startswith("game: ")
    except Unreadable as error:
        return error.fault.code != "empty-file"


def check_rows(path: Path, *, replace: bool = False) -> None:
    if path.suffix.lower() in (store.FORMATS | set(_OWN_WORK)) - {".csv"} or names_photo(str(path)):
        message = f"the rows are saved as CSV, which Excel opens, so name it {quoted(f'{path.stem}.csv')}"
        raise Unreadable("bad-output", message, source=str(path))
    check_output(path, replace=replace)


def check_page(path: Path, *, replace: bool = False) -> None:
    if path.suffix.lower() in store.FORMATS - {".html", ".htm"} or names_photo(str(path)):
        message = f"the page is HTML, so name it {quoted(path.with_suffix('.html').name)}"
        if path.suffix.lower() == ".pdf":
            message += '; for a PDF, open that in a browser, print it, and choose "Save as PDF"'
        raise Unreadable("not-html", message, source=str(path))
    check_output(path, replace=replace)


def print_to(path: Path, template: str, *, replace: bool = False, **values: object) -> None:
    from referee.pages import render  # Jinja2 is slow to import

    check_page(path, replace=replace)
    store.write(path, render(template, **values), replace=replace)
