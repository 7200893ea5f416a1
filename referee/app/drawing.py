"""What the annotated pictures of every game share: colours, fonts, the legend and the file."""

import io
from collections.abc import Sequence
from functools import cache

from PIL import ExifTags, Image, ImageDraw, ImageFont

from referee.core.verdict import Verdict
from referee.vision.pictures.formats import OWN_MARK

Entry = tuple[str | None, str, int]
"""In a legend: the colour of its swatch, its text, and the size of that."""

INK, PAPER, FOUL, DOUBT = "#1a1a1a", "#ffffff", "#e6001e", "#ffb000"
_LINE = 44
_MOST_REMARKS = 12
_MOST_LINES_AN_ENTRY = 4
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has few accents, so it is the last resort."""
    for name in ("DejaVuSans.ttf", "arial.ttf", "Arial.ttf"):
        try:
            return ImageFont.truetype(name, size)
        except OSError:
            continue
    return ImageFont.load_default(size)


def wrapped(text: str, size: int, width: float, most_lines: int) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and font(size).getlength(f"{lines[-1]} {word}") > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines if len(lines) <= most_lines else [*lines[: most_lines - 1], f"{lines[most_lines - 1]}..."]


def remarks(verdict: Verdict) -> list[Entry]:
    found = [(FOUL, fault.message) for fault in verdict.faults]
    found += [(DOUBT if getattr(note, "code", "") == "question" else PAPER, note) for note in verdict.notes]
    if len(found) > _MOST_REMARKS:
        found[_MOST_REMARKS:] = [(PAPER, f"... and {len(found) - _MOST_REMARKS} more")]
    return [(colour, text, 26) for colour, text in found]


def legend(entries: Sequence[Entry], width: int) -> Image.Image:
    lines = [
        (colour, row, text, size)
        for colour, entry, size in entries
        for row, text in enumerate(wrapped(entry, size, width - 100, _MOST_LINES_AN_ENTRY))
    ]
    image = Image.new("RGB", (width, _LINE * (len(lines) + 1)), PAPER)
    pen = ImageDraw.Draw(image)
    for count, (colour, row, text, size) in enumerate(lines, 1):
        y = count * _LINE
        if colour and not row:
            pen.rounded_rectangle((24, y - 14, 52, y + 14), 8, colour)
        pen.text((68 if colour else 24, y), text, INK, font(size), "lm")
    return image


def picture_file(image: Image.Image, suffix: str) -> bytes:
    """Marked as our own, so that it is never judged as a photo."""
    exif, content = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Software] = OWN_MARK
    image.save(content, _FORMATS[suffix.lower()], quality=88, compress_level=3, exif=exif)
    return content.getvalue()
