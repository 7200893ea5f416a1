"""What a worker process does with one photo."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

import cv2

from referee.app.molecule.games import Molecule, Setup, open_photo
from referee.core import limits
from referee.core.verdict import RefereeError, Unreadable, unexpected
from referee.vision.molecule.photo import Photo

_SHOWN_SIDE = 2400
_SHOWN_QUALITY = 80
_NICENESS = 10


class Job(NamedTuple):
    path: Path
    setup: Setup


class Read(NamedTuple):
    game: Molecule
    """Judged already. Its photo has no pixels, so that a hundred games fit in memory."""
    picture: bytes
    """An upright JPEG with no metadata, which any browser shows."""


def read(job: Job) -> Read | RefereeError:
    if sys.platform != "win32":
        # A tap on another phone goes first.
        os.nice(max(0, _NICENESS - os.nice(0)))
    try:
        return _read(job)
    except RefereeError as error:
        return error
    except Exception as error:
        return unexpected(error)


def lost(job: Job) -> RefereeError:
    message = (
        f"reading the photo crashed or passed the limit of {limits.SECONDS_AN_UPLOAD} seconds; "
        "it may be damaged, so take it again"
    )
    return Unreadable("worker-lost", message)


def _read(job: Job) -> Read:
    pages = open_photo(job.path.read_bytes(), job.setup)
    if pages.total > 1:
        raise Unreadable("several-pages", f"the file has {pages.total} pages; send one sheet at a time")
    page = pages.read(1)
    assert page.photo
    page.game.verdict()
    return Read(page.game, _shown(page.photo))


def _shown(photo: Photo) -> bytes:
    pixels = photo.pixels
    if (scale := _SHOWN_SIDE / max(pixels.shape)) < 1:
        pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, _SHOWN_QUALITY])[1].tobytes()
