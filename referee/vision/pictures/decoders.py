"""For each format: a page's size, the memory that decoding it will take, and the decoding itself.

Each library is imported only for its own format, since importing them all takes as long as decoding a photo.
"""

import io
import math
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image
from PIL.ExifTags import Base as Tag

from referee.core import limits
from referee.core.verdict import Unreadable
from referee.vision.pictures.formats import other_format
from referee.vision.pictures.pixels import DAMAGE, Picture, picture_of, picture_of_array, reduction

PILLOW_BYTES = 4
"""For one pixel of a colour image."""
CODEC_BYTES = 0.7
"""What a HEIC or AVIF codec keeps for each pixel besides its colours."""
ANIMATED_WEBP_BYTES = 17
PDF_IMAGE_BYTES = {"JPXDecode": 26, "DCTDecode": 11, "CCITTFaxDecode": 1, "JBIG2Decode": 1, None: 8}
"""For one pixel at worst, by compression. None stands for any other."""
JPEG_HEADER_BYTES = 32_000_000
"""Room for a phone's depth maps. Pillow is slow to read a header that is much longer."""
DRAWING_SCALE = 300 / 72
"""Pixels to a point, which is 300 dpi, for a PDF page that is no scan."""
SCAN_SHARE = 0.25
"""An image that covers this much of a PDF page is the scan, and not a logo."""

_JPEG_END = b"\xff\xd9"
# PDFium may be used by one thread at a time, even on different documents.
_PDFIUM = threading.Lock()


class Page(NamedTuple):
    """One page, not yet decoded. `benchmarks/picture_memory.py` checks the estimates of memory."""

    size: tuple[int, int]
    pixel_bytes: float
    """At the decoder's peak."""
    file_copies: float
    decode: Callable[[int], Picture]
    """Takes the fewest pixels that are wanted on the longer side."""

    def memory(self, file_bytes: int) -> float:
        return math.prod(self.size) * self.pixel_bytes + file_bytes * self.file_copies


def _opened(plugin: str, data: bytes) -> Any:
    """Not by `Image.open`, which refuses a large photo by a limit that every thread shares."""

    class Tolerant(getattr(import_module(f"PIL.{plugin}ImagePlugin"), f"{plugin}ImageFile")):  # type: ignore[misc]
        def getexif(self) -> Image.Exif:
            """Only a TIFF's orientation, since Pillow refuses sound pixels over a flaw in any other tag."""
            tags = Image.Exif()
            tags[Tag.Orientation] = getattr(self, "tag_v2", {}).get(Tag.Orientation, 1)
            return tags

    return Tolerant(io.BytesIO(data))


def _orientation(exif: bytes) -> int:
    """A tag that cannot be read leaves the picture as it is stored. The reader takes any way up."""
    tags = Image.Exif()
    with suppress(*DAMAGE):
        tags.load(exif)
        return int(tags.get(Tag.Orientation, 1))
    return 1


def _pillow_page(image: Image.Image, pixel_bytes: float, copies: float, exif: bytes | None = None) -> Page:
    orientation = _orientation(image.info.get("exif", b"") if exif is None else exif)

    def decode(side: int) -> Picture:
        image.load()
        return picture_of(image, image.size, orientation, side)

    return Page(image.size, pixel_bytes, copies, decode)


def plain_page(plugin: str, data: bytes) -> Page:
    return _pillow_page(_opened(plugin, data), PILLOW_BYTES, 1)


def png_page(data: bytes) -> Page:
    """Pillow refuses a PNG for a long comment or a flaw in its metadata, so it gets only the pixels."""
    from PIL.PngImagePlugin import ChunkStream

    file, view, exif = io.BytesIO(data), memoryview(data), b""
    chunks, kept = ChunkStream(file), [view[: file.seek(8)]]
    with suppress(*DAMAGE):
        while (chunk := chunks.read())[0] != b"IEND":
            kind, start, length = chunk
            end = file.seek(start + length + 4)
            if kind in (b"IHDR", b"PLTE", b"tRNS", b"IDAT"):
                kept.append(view[start - 8 : end])
            elif kind == b"eXIf":
                exif = data[start : start + length]
    return _pillow_page(_opened("Png", b"".join(kept)), PILLOW_BYTES, 2, exif)


def jpeg_page(data: bytes) -> Page:
    """A JPEG is decoded straight to a half, a quarter or an eighth of its size."""
    header = _opened("Jpeg", data[:JPEG_HEADER_BYTES])
    # One in several scans is held whole, at two bytes a sample. Pillow has stopped after the first scan's
    # header, whose length tells whether that scan has every channel.
    scan = data[header.fp.tell() - 8 - 2 * header.layers : header.fp.tell()]
    in_scans = "progressive" in header.info or not scan.startswith(b"\xff\xda")
    blocks = [across * down for _, across, down, _ in header.layer]
    held = 2 * sum(blocks) / max(1, *blocks) if in_scans else 0

    def decode_with(ending: bytes, side: int) -> Picture:
        image, factor = _opened("Jpeg", data + ending), reduction(header.size, side)
        image.draft("RGB", [max(1, length // factor) for length in header.size])
        return picture_of(image, header.size, _orientation(header.info.get("exif", b"")), side)

    def decode(side: int) -> Picture:
        with suppress(OSError):
            return decode_with(b"", side)
        # Some apps leave out the end marker, and the decoder then waits for more, as if pixels were missing.
        if not in_scans:
            return decode_with(bytes(16), side)
        one, other = (decode_with(filler * 256 + _JPEG_END, side) for filler in (b"\x00", b"\xb6"))
        if (one.pixels != other.pixels).any():
            raise EOFError("the filler shows in the picture, so pixels are missing")
        return one

    return Page(header.size, held + 1, 1 if data.endswith(_JPEG_END) else 2, decode)


def _plane_bytes(chroma: int, bits: int, alpha: bool) -> float:
    """For one pixel of a video codec's frame. `chroma` is the subsampling, such as 420."""
    return ({420: 1.5, 422: 2}.get(chroma, 3) + alpha) * math.ceil(bits / 8)


def heic_page(data: bytes) -> Page:
    """The primary image, which the library turns upright."""
    from pillow_heif import open_heif

    image = open_heif(io.BytesIO(data))
    form = image.info.get("chroma", 444), image.info["bit_depth"], image.has_alpha
    colours, planes = image.info.get("nclx_profile", {}), _plane_bytes(*form)
    # Only a phone's usual form, in BT.709 or BT.601 colours, goes to RGB without full-sized planes.
    usual = colours.get("full_range_flag") and colours["matrix_coefficients"] in (1, 2, 5, 6)
    if form != (420, 8, False) or not usual:
        planes += _plane_bytes(444, *form[1:])

    def decode(side: int) -> Picture:
        # Rows may be padded.
        return picture_of_array(np.asarray(image)[:, : image.size[0]], 1, side)

    return Page(image.size, planes + len(image.mode) + CODEC_BYTES, 3, decode)


def avif_page(data: bytes) -> Page:
    # Renamed, the EXIF item is passed over, so a flaw in it does no harm. The orientation is stored apart.
    image = _opened("Avif", re.sub(rb"(?s)(infe.{6,8}\0\0)Exif", rb"\1skip", data, count=1))
    # Pillow tells neither the depth nor the subsampling, which are bits of AV1's configuration.
    flags = [found[0] for found in re.findall(rb"(?s)av1C\x81.(.)", data)]
    chroma = 420 if all(flag & 0b1100 == 0b1100 for flag in flags) else 444
    planes = _plane_bytes(chroma, 10 if any(flag & 0b100_0000 for flag in flags) else 8, "A" in image.mode)
    # Film grain is laid over a second copy of the planes.
    return _pillow_page(image, 2 * planes + len(image.mode) + PILLOW_BYTES + CODEC_BYTES, 3)


def webp_page(data: bytes) -> Page:
    """Pillow decodes every WebP as an animation, in twice the memory that OpenCV takes for a still."""
    image = _opened("WebP", data)
    if image.is_animated:
        return _pillow_page(image, ANIMATED_WEBP_BYTES, 3)

    def decode(side: int) -> Picture:
        pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
        if pixels is None:
            raise EOFError("pixels are missing")
        cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA if pixels.shape[2] == 4 else cv2.COLOR_BGR2RGB, pixels)
        return picture_of_array(pixels, _orientation(image.info.get("exif", b"")), side)

    lossy = data[12:16] == b"VP8 "
    return Page(image.size, len(image.mode) + (3.4 if lossy else 4.4), 3, decode)


def tiff_frames(data: bytes) -> Sequence[int]:
    """The frames that are pages, up to one past the limit. Each page may come with a preview and a mask."""
    image, preview_or_mask = _opened("Tiff", data), 0b101
    if Tag.DNGVersion in image.tag_v2:
        raise other_format()
    pages: list[int] = []
    for frame in range(3 * (limits.PHOTO_PAGES + 1)):
        try:
            image.seek(frame)
        except EOFError:
            break
        except DAMAGE:
            # The page gets its own verdict, which says that it is damaged.
            return [*pages, frame]
        if not image.tag_v2.get(Tag.NewSubfileType, 0) & preview_or_mask:
            pages.append(frame)
    return pages or [0]


def tiff_page(data: bytes, frame: int) -> Page:
    image = _opened("Tiff", data)
    image.seek(frame)
    tags, ycbcr = image.tag_v2, 6
    kept = 1 if image.mode in ("1", "L", "P") else PILLOW_BYTES
    # A compressed strip or tile is decoded whole, and one may hold the whole page.
    rows = tags.get(Tag.TileLength) or tags.get(Tag.RowsPerStrip) or tags[Tag.ImageLength]
    share = min(1, rows / tags[Tag.ImageLength]) if image.use_load_libtiff else 0
    bits = max(tags.get(Tag.BitsPerSample, (1,))) * tags.get(Tag.SamplesPerPixel, 1)
    stored = PILLOW_BYTES if tags.get(Tag.PhotometricInterpretation) == ycbcr else bits / 8
    # Pillow turns a TIFF upright as it loads, in a copy.
    turned = kept * (tags.get(Tag.Orientation, 1) != 1)
    return _pillow_page(image, kept + turned + share * stored, 1 + share, exif=b"")


@contextmanager
def _pdf(data: bytes) -> Iterator[Any]:
    """Everything is closed under the lock, and not by whichever thread collects the garbage."""
    from pypdfium2 import PdfDocument, PdfiumError

    try:
        with _PDFIUM, closing(PdfDocument(data)) as document:
            yield document
    except PdfiumError as error:
        if "password" in str(error).lower():
            raise Unreadable("locked-picture", "the PDF has a password; save it without one") from None
        raise


def pdf_frames(data: bytes) -> Sequence[int]:
    with _pdf(data) as document:
        return range(len(document))


def _area_on_page(item: Any) -> float:
    """In square points. An image is a unit square, scaled by its own matrix and by each form around it."""
    a, b, c, d, *_ = item.get_matrix().get()
    return float(abs(a * d - b * c) * (_area_on_page(item.container) if item.container else 1))


def pdf_page(data: bytes, index: int) -> Page:
    """At the resolution of its scan, so that positions are in the scan's own pixels."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    memory, scales = 0, []
    with _pdf(data) as document, closing(document[index]) as page:
        for image in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
            pixels, area = math.prod(image.get_px_size()), _area_on_page(image)
            known = [name for name in image.get_filters() if name in PDF_IMAGE_BYTES]
            memory += pixels * max(PDF_IMAGE_BYTES[name] for name in known or [None])
            if area > SCAN_SHARE * math.prod(page.get_size()):
                scales.append(math.sqrt(pixels / area))
        # A copier may store the paper coarsely, and the strokes over it finely.
        scale = max(scales, default=0) or DRAWING_SCALE
        width, height = (max(1, round(points * scale)) for points in page.get_size())

    def decode(side: int) -> Picture:
        with (
            _pdf(data) as document,
            closing(document[index]) as page,
            closing(page.render(scale / reduction((width, height), side))) as bitmap,
        ):
            return Picture(bitmap.to_numpy()[:, :, :3].copy(), (width, height))

    return Page((width, height), memory / (width * height), 2, decode)
