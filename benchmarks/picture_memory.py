"""The peak memory of `referee molecule score` on the largest picture of each kind that it allows.

Each has as many pixels as its estimate allows, and is then padded to use up the rest. The sheet fills little
of the frame, so that it is decoded a second time. Arguments choose rows by the start of their names.
"""

import io
import math
import struct
import sys
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import pillow_heif
from PIL import Image

from benchmarks.timing import REFEREE, machine, run_once
from referee.vision.pictures import formats
from referee.vision.pictures.decoding import MEMORY_BUDGET as BUDGET
from referee.vision.pictures.decoding import PictureFile

SAMPLE = Path(__file__).parent.parent / "samples" / "molecule.jpg"
TRIAL_PIXELS = 2_000_000
ROOM_FOR_THE_FILE = 0.99
"""The share of the budget that is spent on pixels."""


def by_pillow(kind, mode="RGB", **options):
    def encode(frame):
        content = io.BytesIO()
        in_mode(frame, mode).save(content, kind, **options)
        return content.getvalue()

    return encode


def heic(bits, chroma, mode="RGB", **options):
    def encode(frame):
        content, pixels = io.BytesIO(), np.asarray(in_mode(frame, mode))
        depth, pixels = ("", pixels) if bits == 8 else (";16", pixels.astype(np.uint16) << 8)
        fast = {"chroma": chroma, "enc_params": {"preset": "ultrafast"}}
        pillow_heif.encode(mode + depth, frame.size, pixels.tobytes(), content, **fast, **options)
        return content.getvalue()

    return encode


def deep_avif(quality, mode):
    """Pillow writes only 8 bits. OpenCV writes 4:4:4 at quality 100, and else 4:2:0."""

    def encode(frame):
        pixels = cv2.cvtColor(np.asarray(in_mode(frame, mode)), getattr(cv2, f"COLOR_{mode}2BGR{mode[3:]}"))
        options = [cv2.IMWRITE_AVIF_DEPTH, 10, cv2.IMWRITE_AVIF_SPEED, 10, cv2.IMWRITE_AVIF_QUALITY, quality]
        return cv2.imencode(".avif", pixels.astype(np.uint16) << 2, options)[1].tobytes()

    return encode


DEFLATE = {"compression": "tiff_adobe_deflate"}
CASES = {
    "JPEG": by_pillow("JPEG"),
    "JPEG, progressive": by_pillow("JPEG", progressive=True),
    "JPEG, progressive CMYK": by_pillow("JPEG", "CMYK", progressive=True),
    "PNG with alpha": by_pillow("PNG", "RGBA", compress_level=1),
    "HEIC, 8 bits, 4:2:0": heic(8, 420),
    "HEIC, 8 bits, 4:2:0, video range": heic(8, 420, full_range_flag=0),
    "HEIC, 10 bits, 4:2:0, video range": heic(10, 420, full_range_flag=0),
    "HEIC, 10 bits, 4:4:4 with alpha": heic(10, 444, "RGBA"),
    "AVIF, 8 bits, 4:2:0": by_pillow("AVIF", speed=10),
    "AVIF, 10 bits, 4:2:0": deep_avif(80, "RGB"),
    "AVIF, 10 bits, 4:4:4 with alpha": deep_avif(100, "RGBA"),
    "WebP": by_pillow("WEBP", method=0),
    "WebP, lossless with alpha": by_pillow("WEBP", "RGBA", lossless=True, method=0),
    "TIFF": by_pillow("TIFF", **DEFLATE),
    "TIFF, one strip, turned, with alpha": by_pillow(
        "TIFF", "RGBA", **DEFLATE, strip_size=2**31, tiffinfo={274: 6}
    ),
    "BMP": by_pillow("BMP"),
    "GIF": by_pillow("GIF", "P", optimize=False),
    "PDF, progressive CMYK": by_pillow("PDF", "CMYK", resolution=600, progressive=True),
    "PDF, JPEG 2000 with alpha": by_pillow("PDF", "RGBA", resolution=600),
}


def in_mode(frame, mode):
    frame = frame.convert(mode, dither=Image.Dither.NONE)
    if mode == "RGBA":
        frame.putpixel((0, 0), (0, 0, 0, 0))
    return frame


def frame_of(pixels):
    height = math.isqrt(int(pixels) * 4 // 3) // 2 * 2
    frame = Image.new("RGB", (int(pixels) // height // 2 * 2, height), "#64503c")
    frame.paste(Image.open(SAMPLE).resize((frame.width // 3, frame.height // 3)), (frame.width // 3,) * 2)
    return frame


def largest(encode):
    trial = encode(frame_of(TRIAL_PIXELS))
    header = PictureFile(trial).header(1)
    a_pixel = header.memory(len(trial)) / math.prod(header.size)
    return encode(
        frame_of(min(formats.format_of(trial).megapixels * 10**6, ROOM_FOR_THE_FILE * BUDGET / a_pixel))
    )


def padded(data, header):
    kind = formats.format_of(data)
    spare = (
        int(min(kind.megabytes * 10**6, (BUDGET - header.memory(0)) / header.file_copies)) - len(data) - 16
    )
    if kind is formats.PNG:
        content = b"IDAT" + bytes(2**16)
        chunk = struct.pack(">I", 2**16) + content + struct.pack(">I", zlib.crc32(content))
        return data[:-12] + chunk * (spare // len(chunk)) + data[-12:]
    if kind in (formats.AVIF, formats.HEIC):
        return data + struct.pack(">I", spare + 8) + b"free" + bytes(spare)
    return data + b"\n" * spare + data[-2:]


def main():
    Image.MAX_IMAGE_PIXELS = None
    print(f"{machine()}\n| Picture | Megapixels | File | Peak memory |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        path = Path(folder, "picture")
        for name, encode in CASES.items():
            if name.startswith(tuple(sys.argv[1:]) or ""):
                data = largest(encode)
                header = PictureFile(data).header(1)
                megabytes = path.write_bytes(padded(data, header)) / 10**6
                peak = run_once([*REFEREE, "molecule", "score", path], exits=(0, 1, 3)).peak_mb
                megapixels = math.prod(header.size) / 10**6
                print(f"| {name} | {megapixels:.0f} | {megabytes:.0f} MB | {peak:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
