"""A decoded image as the reader wants it: upright, opaque, and no larger than is needed."""

import math
from collections.abc import Callable
from struct import error as StructError
from typing import NamedTuple

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps

from referee.vision.geometry import Array

MOST_KEPT_WHOLE = 25_000_000
MOST_KEPT_OF_LARGER = 13_000_000
"""Pixels. A larger picture has used more of the memory while it was decoded."""
_BAND_PIXELS = 1_000_000
_SIDEWAYS = (5, 6, 7, 8)
"""The EXIF orientations that swap width and height."""

DAMAGE = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    RuntimeError,
    TypeError,
    LookupError,
    StructError,
    ArithmeticError,
    cv2.error,
)
"""What the decoders raise on bytes that make no sense to them."""


class Picture(NamedTuple):
    pixels: Array
    """Blue, green, red."""
    full_size: tuple[int, int]

    @property
    def size(self) -> Array:
        return np.array(self.pixels.shape[1::-1])


def reduction(size: tuple[int, int], side: int) -> int:
    """The whole factor that leaves at least `side` pixels on the longer side, as far as memory allows."""
    pixels = math.prod(size)
    least = 1 if pixels <= MOST_KEPT_WHOLE else math.ceil(math.sqrt(pixels / MOST_KEPT_OF_LARGER))
    return max(least, int(max(size) // side))


def picture_of(image: Image.Image, full_size: tuple[int, int], orientation: int, side: int) -> Picture:
    """Uses up the image. `full_size` is that of the picture as stored, if the decoder has reduced it."""
    factor = reduction(image.size, side)
    if image.mode != "RGB" or image.has_transparency_data:
        small = _in_bands(lambda top, bottom: image.crop((0, top, image.width, bottom)), image.size, factor)
    else:
        small = image.reduce(factor)
    image.close()
    small.info = {}
    return _upright(small, full_size, orientation)


def picture_of_array(pixels: Array, orientation: int, side: int) -> Picture:
    """From red, green, blue and perhaps alpha, without Pillow's copy of the whole."""
    size = pixels.shape[1], pixels.shape[0]
    small = _in_bands(lambda top, bottom: Image.fromarray(pixels[top:bottom]), size, reduction(size, side))
    return _upright(small, size, orientation)


def _upright(image: Image.Image, full_size: tuple[int, int], orientation: int) -> Picture:
    if orientation in range(2, 9):
        image.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(image, in_place=True)
    width, height = full_size
    upright = (height, width) if orientation in _SIDEWAYS else (width, height)
    return Picture(cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR), upright)


def _in_bands(rows: Callable[[int, int], Image.Image], size: tuple[int, int], factor: int) -> Image.Image:
    """Reduced a band at a time, since each conversion of the whole would take as much memory again."""
    width, height = size
    small = Image.new("RGB", (math.ceil(width / factor), math.ceil(height / factor)))
    step = factor * math.ceil(_BAND_PIXELS / width / factor)
    for top in range(0, height, step):
        small.paste(_opaque(rows(top, min(height, top + step))).reduce(factor), (0, top // factor))
    return small


def _opaque(image: Image.Image) -> Image.Image:
    """Eight bits of red, green and blue, with white behind what is transparent."""
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")
