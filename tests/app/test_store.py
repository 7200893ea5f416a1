import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.app import store
from referee.core import files
from referee.core.verdict import Unreadable

ENCODINGS = [
    ("", "utf-8"),
    ("", "cp1252"),
    *((mark, encoding) for mark in ("", "\ufeff") for encoding in ("utf-16-le", "utf-16-be")),
    *(("\ufeff", encoding) for encoding in ("utf-8", "utf-32-le", "utf-32-be")),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def loaded(path, data):
    path.write_bytes(data)
    return store.load(path)


def append(document, lines):
    return store.save(document, document.text + "".join(f"{line}\n" for line in lines))


def refused(code, change, *arguments):
    with pytest.raises(Unreadable) as caught:
        change(*arguments)
    assert caught.value.fault.code == code
    return str(caught.value)


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_new_lines_follow_the_file_and_undo_restores_its_bytes(path, mark, encoding, end):
    before = f"{mark}game: scrabble{end}players: Zoë, José{end}"
    document = append(loaded(path, before.encode(encoding)), ["Zoë: pass"])
    assert path.read_bytes() == f"{before}Zoë: pass{end}".encode(encoding)
    assert document == store.load(path)
    store.save(document, document.text.removesuffix("Zoë: pass\n"))
    assert path.read_bytes() == before.encode(encoding)
    assert list(path.parent.iterdir()) == [path]


def test_an_edit_in_the_middle_leaves_mixed_line_ends_and_the_dos_mark(path):
    document = loaded(path, "a\r\nb\nc\u2028d\re\r\nf\x1a".encode())
    store.save(document, "a\nnew\nc\nd\nf\ng\n")
    assert path.read_bytes() == "a\r\nnew\r\nc\u2028d\rf\r\ng\r\n\x1a".encode()


LINES = st.lists(st.text("abé ", min_size=1, max_size=2), max_size=8)


@given(LINES.filter(bool), LINES, st.sampled_from(["\n", "\r\n", "\r"]), st.booleans())
def test_what_is_saved_is_what_is_loaded(tmp_path_factory, old, new, end, closed):
    path = tmp_path_factory.getbasetemp() / "saved.txt"
    text = "".join(f"{line}\n" for line in new)
    store.save(loaded(path, (end.join(old) + end * closed).encode()), text)
    assert store.load_or_start(path).text.splitlines() == new


def test_names_in_an_unknown_code_page_keep_their_bytes_and_get_a_note(path):
    before = "players: Оля, Глеб\r\n".encode("cp1251")
    document = loaded(path, before)
    assert "Windows-1252" in document.notes[0]
    append(document, [document.text.split()[-1] + ": pass"])
    assert path.read_bytes() == before + "Глеб: pass\r\n".encode("cp1251")


@pytest.mark.parametrize(("before", "line"), [(b"Zo\xeb\n", "// 好"), (b"Zoe\n", "// \udcff")])
def test_text_that_the_file_cannot_hold_is_refused_by_name(path, before, line):
    assert line[-1] in refused("cannot-encode", append, loaded(path, before), [line])
    assert path.read_bytes() == before


def test_a_plain_file_takes_any_name(path):
    append(loaded(path, b"Zoe\n"), ["好"])
    assert store.load(path).text == "Zoe\n好\n"


def test_a_change_on_disk_is_noticed_and_kept(path):
    document = loaded(path, b"a\n")
    assert not store.changed(document)
    path.write_bytes(b"b\n")
    assert store.changed(document)
    refused("file-changed", append, document, ["c"])
    assert path.read_bytes() == b"b\n"


@pytest.mark.parametrize("before", [b"a\n", None])
def test_of_several_writers_at_once_exactly_one_is_saved(path, before):
    document = loaded(path, before) if before else store.load_or_start(path)

    def add(line):
        try:
            return append(document, [line]).text
        except Unreadable:
            return None

    with ThreadPoolExecutor(8) as threads:
        saved = list(filter(None, threads.map(add, range(8))))
    assert saved == [path.read_text()]
    assert list(path.parent.iterdir()) == [path]


def test_the_lock_of_a_program_that_died_does_not_block(path):
    code = "import filelock, os, sys; lock = filelock.FileLock(sys.argv[1]); lock.acquire(); os._exit(0)"
    subprocess.run([sys.executable, "-c", code, path.parent / store.LOCK], check=True)
    assert (path.parent / store.LOCK).exists()
    store.create(path, "a\n")
    assert list(path.parent.iterdir()) == [path]


def test_an_empty_lock_file_does_not_block(path):
    (path.parent / store.LOCK).touch()
    store.create(path, "a\n")
    assert list(path.parent.iterdir()) == [path]


def test_writers_at_once_each_get_a_name_of_their_own(tmp_path):
    def make(text):
        names = store.numbered(tmp_path, "game", ".txt")
        return store.at_free_name(names, lambda path: store.create(path, text)).path

    with ThreadPoolExecutor(8) as threads:
        paths = list(threads.map(make, "abcdefgh"))
    assert [path.read_text() for path in paths] == list("abcdefgh")


def test_a_missing_folder_is_not_made(path):
    refused("cannot-write", store.create, path / "inner.txt", "a\n")
    assert not path.exists()


def test_a_file_that_windows_holds_for_a_moment_is_saved(path, monkeypatch):
    refusals = [PermissionError(13, "in use")] * 2

    def replace(draft, target):
        if refusals:
            raise refusals.pop()
        os.replace(draft, target)  # noqa: PTH105

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(files, "_RETRY_PAUSES", (0, 0))
    append(loaded(path, b"a\n"), ["b"])
    assert path.read_bytes() == b"a\nb\n"
