"""Opens each page of a picture file, within the limits. Safe on threads."""

import math
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from PIL import Image

from referee.core import limits
from referee.core.files import read_bytes
from referee.core.verdict import Unreadable, in_file
from referee.vision.pictures import decoders, formats
from referee.vision.pictures.decoders import Page
from referee.vision.pictures.pixels import DAMAGE, Picture

__all__ = ["USUAL_SIDE", "Picture", "PictureFile"]

USUAL_SIDE = 2000
"""Pixels on the longer side: enough for a page that fills a quarter of the frame."""
MEMORY_BUDGET = 720_000_000
"""Bytes for the file and its decoder. With the rest of the program, that stays under 1 GB."""
LONGEST_SIDE = 65_535
"""As in JPEG. Decoders keep a few whole rows, which the estimates of memory leave out."""

_ONE_PAGE: dict[formats.Format, Callable[[bytes], Page]] = {
    formats.JPEG: decoders.jpeg_page,
    formats.PNG: decoders.png_page,
    formats.AVIF: decoders.avif_page,
    formats.HEIC: decoders.heic_page,
    formats.WEBP: decoders.webp_page,
    formats.BMP: partial(decoders.plain_page, "Bmp"),
    formats.GIF: partial(decoders.plain_page, "Gif"),
}
"""Any further images in these formats are frames, previews or depth maps."""
_MANY_PAGES = {
    formats.TIFF: (decoders.tiff_frames, decoders.tiff_page),
    formats.PDF: (decoders.pdf_frames, decoders.pdf_page),
}

# Pillow warns of every odd tag. Set once, because `catch_warnings` is not safe on threads.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.TiffImagePlugin")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


class PictureFile:
    def __init__(self, data: bytes) -> None:
        self._data, self._format = data, (kind := formats.format_of(data))
        if len(data) > kind.megabytes * 10**6:
            message = f"the file is larger than the limit of {kind.megabytes} MB for {kind.name}"
            raise Unreadable("too-large", message)
        if formats.has_own_mark(data):
            message = "the referee drew this picture; give it the photo or the saved sheet instead"
            raise Unreadable("annotated-picture", message)
        with _refusing_damage():
            self._frames = _MANY_PAGES[kind][0](data) if kind in _MANY_PAGES else [0]
        self.pages = len(self._frames)
        if self.pages > limits.PHOTO_PAGES:
            raise Unreadable("too-large", f"the file has more pages than the limit of {limits.PHOTO_PAGES}")

    @classmethod
    def read(cls, path: Path) -> "PictureFile":
        with in_file(path):
            return cls(read_bytes(path, limits.PHOTO_BYTES))

    def open(self, page: int = 1, side: int = USUAL_SIDE) -> Picture:
        """The page upright, reduced by a whole factor to no fewer than `side` pixels on its longer side."""
        with _refusing_damage():
            header = self.header(page)
            refuse_too_large(header, self._format, len(self._data))
            return header.decode(side)

    def header(self, page: int) -> Page:
        if self._format in _MANY_PAGES:
            return _MANY_PAGES[self._format][1](self._data, self._frames[page - 1])
        return _ONE_PAGE[self._format](self._data)


def refuse_too_large(page: Page, kind: formats.Format, file_bytes: int) -> None:
    if math.prod(page.size) > kind.megapixels * 10**6:
        why = f"is larger than the limit of {kind.megapixels} megapixels for {kind.name}"
    elif max(page.size) > LONGEST_SIDE:
        why = f"is longer than the limit of {LONGEST_SIDE:,} pixels"
    elif page.memory(file_bytes) > MEMORY_BUDGET:
        why = "would take about 1 GB of memory or more"
    else:
        return
    raise Unreadable("too-large", f"the picture {why}; save it smaller, or as a plain JPEG")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (Image.DecompressionBombError, MemoryError):
        raise Unreadable("too-large", "the picture is too large to decode; save it smaller") from None
    except DAMAGE:
        message = "the picture is damaged or cut short; copy it from the camera again"
        raise Unreadable("broken-picture", message) from None
