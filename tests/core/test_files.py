import errno
import os
import stat
from pathlib import Path

import pytest

from referee.core import limits
from referee.core.files import read_text, write_file
from referee.core.verdict import Unreadable

posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes, devices and links")


def refusal(function, path, *arguments, **settings):
    with pytest.raises(Unreadable) as caught:
        function(path, *arguments, **settings)
    assert caught.value.source == str(path)
    return caught.value.fault.code


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda path: None, "missing-file"),
        (Path.touch, "empty-file"),
        (Path.mkdir, "not-a-file"),
        (lambda path: path.write_bytes(b"\0\0\1\2"), "not-text"),
        (lambda path: path.write_bytes(b"\n" * (limits.TEXT_BYTES + 1)), "too-large"),
        pytest.param(lambda path: os.mkfifo(path), "empty-file", marks=posix),
        pytest.param(lambda path: path.symlink_to("/dev/zero"), "not-a-file", marks=posix),
        pytest.param(lambda path: path.symlink_to(path), "cannot-read", marks=posix),
    ],
    ids=["missing", "empty", "folder", "binary", "huge", "idle pipe", "device", "link loop"],
)
def test_what_cannot_be_read_is_refused_by_name(tmp_path, make, code):
    make(tmp_path / "game.txt")
    assert refusal(read_text, tmp_path / "game.txt") == code


@posix
def test_a_pipe_with_a_writer_is_read():
    reader, writer = os.pipe()
    os.write(writer, b"game: molecule")
    os.close(writer)
    assert read_text(Path(f"/dev/fd/{reader}")) == "game: molecule"
    os.close(reader)


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "game.txt"
    path.write_text("old")
    return path


def test_a_file_is_replaced_only_when_asked(record):
    assert refusal(write_file, record, "new") == "file-exists"
    assert record.read_text() == "old"
    write_file(record, "new", replace=True)
    assert record.read_text() == "new"


@posix
def test_replacing_keeps_the_link_and_the_permissions(record):
    record.chmod(0o600)
    link = record.with_name("link.txt")
    link.symlink_to(record)
    write_file(link, "new", replace=True)
    assert link.is_symlink() and record.read_text() == "new"
    assert stat.S_IMODE(record.stat().st_mode) == 0o600


def test_a_read_only_file_is_not_replaced(record, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # chmod means nothing to root
    assert refusal(write_file, record, "new", replace=True) == "cannot-write"
    assert record.read_text() == "old"


@pytest.mark.parametrize(
    ("mishap", "raised"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), Unreadable),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
    ids=["full disk", "ctrl-c"],
)
def test_a_failed_write_leaves_the_old_file_and_nothing_else(record, monkeypatch, mishap, raised):
    def fail(descriptor):
        raise mishap

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_file(record, "new", replace=True)
    assert list(record.parent.iterdir()) == [record] and record.read_text() == "old"
