"""Prints text and shapes on a surface. Lengths are in squares of the board, and colours blue, green, red."""

import os
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from referee.vision.geometry import Array

UNIT = 52
"""Pixels to the side of a square."""
_EM = 56

FONT_FOLDER = Path(os.environ.get("REFEREE_FONTS", "/usr/share/fonts"))
FONTS = """
    Andika-Bold Andika-Regular B612-Bold B612-Regular C059-Bold C059-Roman Cabin-Bold Cabin-Medium
    Caladea-Bold Carlito-Bold Carlito-Regular ComicNeue-Bold DejaVuSans DejaVuSans-Bold DejaVuSansMono-Bold
    DejaVuSansCondensed-Bold DejaVuSerif-Bold FreeSans FreeSansBold FreeSerifBold GilliusADF-Bold
    GilliusADF-Regular Go-Medium Inter-Bold Inter-Medium Inter-Regular Inter-SemiBold Lato-Black Lato-Bold
    Lato-Regular Lato-Semibold LeagueSpartan-Bold LeagueSpartan-Medium LeagueSpartan-Regular
    LiberationSans-Bold LiberationSans-Regular LiberationSansNarrow-Bold LiberationSerif-Bold
    LiberationSerif-Regular LinBiolinum_RB NimbusSans-Bold NimbusSans-Regular OpenSans-Bold OpenSans-CondBold
    OpenSans-Regular OpenSans-Semibold P052-Bold PTS55F PTS75F Quicksand-Bold Quicksand-Medium Roboto-Bold
    Roboto-Medium Roboto-Regular RobotoCondensed-Medium RobotoSlab-Bold RobotoSlab-Regular URWBookman-Demi
    URWGothic-Book URWGothic-Demi UniversalisADFStd-Bold UniversalisADFStd-Regular routed-gothic
    routed-gothic-wide
"""
UNSEEN_FONTS = "Cantarell-Bold ClearSans-Medium Karla-Bold Karla-Medium Oxygen-Sans-Bold PTF75F"
"""Kept out of training, for measuring."""
KIT_FONT, KIT_BOLD, SIGNS = "LiberationSans-Regular", "LiberationSans-Bold", "DejaVuSans"


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    found = sorted(FONT_FOLDER.rglob(f"{name}.[ot]tf"))
    if not found:
        raise SystemExit(f"the font {name} is not under {FONT_FOLDER}; the manual lists the packages")
    return ImageFont.truetype(found[-1], _EM)


@cache
def _lettering(text: str, font: str) -> tuple[Array, float]:
    """The ink, centred on the middle of a capital, and a capital's height in its pixels."""
    face = _font(font)
    capital = -face.getbbox("H", anchor="ls")[1]
    image = Image.new("L", (round(face.getlength(text)) + 16, 2 * capital + 8))
    ImageDraw.Draw(image).text((8, 1.5 * capital + 4), text, 255, face, "ls")
    return np.asarray(image), capital


def paint(surface: Array, cover: Array, colour: Array | float, left: int = 0, top: int = 0) -> None:
    """Lays a colour, or a picture as large as `cover`, as thickly as `cover` says."""
    x, y = max(-left, 0), max(-top, 0)
    part = surface[top + y : max(top + len(cover), 0), left + x : max(left + cover.shape[1], 0)]
    within = np.s_[y : y + len(part), x : x + part.shape[1]]
    if part.size:
        over = colour[within] if np.ndim(colour) == 3 else filled(part.shape[:2], colour)
        part[:] = cv2.blendLinear(part, over, 1 - cover[within], cover[within])


def write(
    surface: Array,
    text: str,
    font: str,
    at: tuple[float, float],
    height: float,
    colour: Array | float,
    widest: float = 99,
    stretch: float = 1,
    recut: Generator | None = None,
) -> float:
    """`at` is the middle of the text, and `height` that of a capital. Returns the width."""
    ink, capital = _lettering(text, font)
    if recut:
        ink = _recut(ink, capital, text in tuple("CDGOQ"), recut)
    scale = height * UNIT / capital
    size = min(ink.shape[1] * scale * stretch, widest * UNIT), len(ink) * scale
    ink = cv2.resize(ink, [max(round(side), 1) for side in size], interpolation=cv2.INTER_AREA)
    left, top = round(at[0] * UNIT - size[0] / 2), round(at[1] * UNIT - size[1] / 2)
    paint(surface, ink * np.float32(1 / 255), colour, left, top)
    return (size[0] - 16 * scale) / UNIT


def _recut(ink: Array, capital: float, is_round: bool, rng: Generator) -> Array:
    """As another foundry might cut it: heavier or lighter, a little out of shape, and with squarer bowls."""
    half, middle = np.array([ink.shape[1] - 20, capital]) / 2, (np.array(ink.shape[::-1]) - 1) / 2
    places = (np.stack(np.meshgrid(*map(np.arange, ink.shape[::-1])), -1) - middle) / half
    if is_round and rng.random() < 0.5:
        places *= np.sqrt(1 - rng.uniform(0, 0.33) * places[..., ::-1].clip(-1, 1) ** 2)
    wobble = cv2.resize(rng.normal(0, 0.7, (4, 3, 2)), ink.shape[::-1])
    ink = cv2.remap(ink, np.float32(places * half + middle + wobble), None, cv2.INTER_LINEAR)
    return (
        ((cv2.GaussianBlur(ink, (0, 0), 1.3) - rng.uniform(45, 150)) * 4 + 128).clip(0, 255).astype(np.uint8)
    )


@lru_cache(200)
def outline(side: int, inset: float, rounding: float) -> Array:
    """How far each pixel of a square picture lies inside a rounded square, in pixels."""
    radius = rounding * UNIT
    beyond = np.abs(np.arange(side, dtype=np.float32) - (side - 1) / 2) - (side / 2 - inset * UNIT - radius)
    x, y = np.meshgrid(beyond, beyond)
    return np.float32(radius - np.hypot(x.clip(0), y.clip(0)) - np.maximum(x, y).clip(None, 0))


def frame(surface: Array, inset: float, rounding: float, width: float, colour: Array | float) -> None:
    """A line along the edge of a square surface."""
    distance = np.abs(outline(len(surface), inset, rounding))
    paint(surface, (np.float32(width * UNIT / 2 + 0.5) - distance).clip(0, 1), colour)


def filled(size: tuple[int, int], colour: Array | float) -> Array:
    surface = np.empty((*size, 3), np.float32)
    surface[0] = colour
    surface[1:] = surface[0]
    return surface


def any_colour(rng: Generator, saturation: tuple[float, float], value: tuple[float, float]) -> Array:
    hsv = np.float32([[[rng.uniform(0, 360), rng.uniform(*saturation), rng.uniform(*value)]]])
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0] * 255


def ink_for(ground: Array, rng: Generator) -> Array:
    """A colour that can be read on that ground."""
    if ground @ [0.11, 0.59, 0.3] < 118:
        return any_colour(rng, (0, 0.5 if rng.random() < 0.3 else 0.1), (0.85, 1))
    return any_colour(rng, (0.7, 1), (0.2, 0.55)) if rng.random() < 0.2 else np.full(3, rng.uniform(5, 55))


def pick(rng: Generator, choices):
    return choices[rng.integers(len(choices))]
