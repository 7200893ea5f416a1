"""The queue of photos, with work that stands in for a decoder."""

import time
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest

from referee.app.serving.photos import Photos
from referee.core import limits
from referee.core.verdict import Unreadable


@pytest.fixture
def photos(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    with closing(Photos()) as photos:
        yield photos


def send(photos, ticket, photo, *keep):
    from faulty_reader import decode

    photos.submit(ticket, BytesIO(photo), decode, *keep)
    return ticket


def result(photos, ticket):
    for _ in range(2400):
        if (progress := photos.progress(ticket)).is_read:
            return progress.result
        time.sleep(0.05)
    raise AssertionError("the photo was not read")


def test_a_photo_is_read_and_kept_once_however_often_it_is_sent(photos):
    kept = []
    for _ in range(3):
        send(photos, "same", b"abc", lambda *read: kept.append(read) or "kept")
    assert (result(photos, "same"), kept, photos.unread()) == ("kept", [(3, b"abc")], 0)


def test_only_the_latest_results_are_remembered(photos, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_GAMES", 2)
    for ticket in "abcd":
        result(photos, send(photos, ticket, b"x"))
    assert result(photos, "b") == 1
    with pytest.raises(Unreadable, match="did not arrive"):
        photos.progress("a")


def test_a_photo_that_crashes_its_decoder_costs_only_itself(photos):
    contents = (b"crash", b"good", b"crash", b"crash", b"better")
    tickets = [send(photos, str(place), content) for place, content in enumerate(contents)]
    assert (result(photos, tickets[1]), result(photos, tickets[4])) == (4, 6)
    for ticket in (tickets[0], *tickets[2:4]):
        with pytest.raises(Unreadable, match="crashed"):
            result(photos, ticket)


def test_a_photo_that_stalls_holds_up_no_other_and_is_given_up(photos, monkeypatch):
    send(photos, "stalled", b"stall")
    assert result(photos, send(photos, "next", b"good")) == 4
    assert not photos.progress("stalled").is_read
    with monkeypatch.context() as patch, pytest.raises(Unreadable, match="limit of 2 seconds"):
        patch.setattr(limits, "SECONDS_AN_UPLOAD", 2)
        result(photos, send(photos, "given up", b"stall"))
    assert result(photos, send(photos, "last", b"good")) == 4


def test_past_the_limit_of_waiting_photos_the_refusal_does_not_wait(photos, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_PHOTOS", 2)
    tickets = []
    with pytest.raises(Unreadable, match="2 photos are waiting"):
        for ticket in "abcdefghij":
            tickets.append(send(photos, ticket, b"stall"))
            time.sleep(0.2)
    assert [photos.progress(ticket).ahead for ticket in tickets[-3:]] == [None, 0, 1]
