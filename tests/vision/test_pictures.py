import io
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageOps, PngImagePlugin, TiffImagePlugin
from pillow_heif import encode, register_heif_opener

from referee.core import limits
from referee.core.verdict import Unreadable, in_file
from referee.vision.pictures.decoding import PictureFile, refuse_too_large
from referee.vision.pictures.formats import PNG, format_of, is_photo, is_picture

register_heif_opener()
QUARTERS = np.array([[(200, 0, 0), (0, 200, 0)], [(0, 0, 200), (250, 250, 250)]], np.uint8)
PICTURE = Image.fromarray(QUARTERS.repeat(40, 0).repeat(64, 1))


NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 255, (200, 200, 3), np.uint8))


def open_picture(path, side=2000):
    with in_file(path):
        return PictureFile.read(path).open(1, side)


def saved(kind, image=PICTURE, **options):
    content = io.BytesIO()
    image.copy().save(content, kind, **options)
    return content.getvalue()


def shows_the_picture(data, page=1):
    picture = PictureFile(data).open(page)
    seen = corners(picture.pixels[..., ::-1])
    return picture.full_size == PICTURE.size and np.allclose(seen, corners(np.asarray(PICTURE)), atol=25)


def code_of(action):
    with pytest.raises(Unreadable) as caught:
        action()
    return caught.value.fault.code


def corners(pixels):
    return pixels[5][[5, -5]].tolist() + pixels[-5][[5, -5]].tolist()


@pytest.mark.parametrize("side", [2000, 60])
@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "heic", "avif"])
def test_every_format_is_turned_upright(tmp_path, suffix, orientation, side):
    tagged = PICTURE.copy()
    tagged.getexif()[0x112] = orientation
    path = tmp_path / f"Zoë's [игра] #1.{suffix}"
    PICTURE.save(path, exif=tagged.getexif().tobytes())
    upright = ImageOps.exif_transpose(tagged)
    picture = open_picture(path, side)
    assert picture.full_size == upright.size
    assert np.allclose(corners(picture.pixels[..., ::-1]), corners(np.asarray(upright)), atol=25)


@pytest.mark.parametrize("mode", ["L", "P", "RGBA", "LA", "CMYK", "I;16"])
def test_every_colour_mode_keeps_its_brightness(tmp_path, mode):
    grey = np.asarray(PICTURE.convert("L"))
    image = Image.fromarray(grey.astype(np.uint16) << 8) if mode == "I;16" else PICTURE.convert(mode)
    image.save(tmp_path / "sheet.tif")
    read = Image.fromarray(open_picture(tmp_path / "sheet.tif").pixels[..., ::-1]).convert("L")
    assert abs(np.asarray(read, float).mean() - grey.mean()) < 3


def test_what_is_transparent_is_white_paper(tmp_path):
    Image.new("RGBA", (20, 20), (0, 0, 0, 0)).save(tmp_path / "clear.png")
    assert open_picture(tmp_path / "clear.png").pixels.min() == 255


def refusal(path):
    with pytest.raises(Unreadable) as caught:
        open_picture(path)
    assert caught.value.source == str(path)
    return caught.value.fault.code


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "heic", "avif", "bmp", "gif", "pdf"])
def test_a_truncated_picture_is_refused(tmp_path, suffix):
    path = tmp_path / f"half.{suffix}"
    NOISE.save(path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert refusal(path) == "broken-picture"


@pytest.mark.parametrize(
    ("content", "code"), [(None, "missing-file"), (b"", "empty-file"), (b"<html>", "not-a-picture")]
)
def test_what_is_no_picture_is_refused(tmp_path, content, code):
    if content is not None:
        (tmp_path / "photo.jpg").write_bytes(content)
    assert refusal(tmp_path / "photo.jpg") == code


@pytest.mark.parametrize("size", [(11_000, 11_000), (60_000, 60_000), (100_000_000, 1)])
def test_too_many_pixels_are_refused_before_decoding(tmp_path, size):
    (tmp_path / "huge.png").write_bytes(claiming("PNG", *size))
    assert refusal(tmp_path / "huge.png") == "too-large"


def claiming(kind, width, height, **options):
    """A small picture whose header gives another size. If the size is allowed, its pixels are missing."""
    if kind == "JPEG":
        data = saved(kind, **options)
        at = data.index(struct.pack(">HH", PICTURE.height, PICTURE.width))
        return data[:at] + struct.pack(">HH", height, width) + data[at + 4 : -2]
    if kind == "PNG":
        data = saved(kind)
        header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
        return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    if kind == "WEBP":
        data = saved(kind)
        return data[:26] + struct.pack("<HH", width, height) + data[30:]
    data = saved(kind, **options)
    if kind == "TIFF":
        rows = options.get("rows", height)
        for tag, old, new in ((256, PICTURE.width, width), (257, PICTURE.height, height), (278, 80, rows)):
            data = data.replace(struct.pack("<HHIH", tag, 3, 1, old), struct.pack("<HHIH", tag, 3, 1, new))
        return data
    at = data.index(b"ispe") + 8
    return data[:at] + struct.pack(">II", width, height) + data[at + 8 :]


def is_allowed(data):
    header = PictureFile(data).header(1)
    assert header.size[0] > 1000
    try:
        refuse_too_large(header, format_of(data), len(data))
    except Unreadable:
        assert code_of(PictureFile(data).open) == "too-large"
        return False
    return True


@pytest.mark.parametrize(
    ("kind", "options", "allowed"),
    [
        ("PNG", {}, True),
        ("WEBP", {}, True),
        ("HEIF", {}, True),
        ("HEIF", {"chroma": 444}, False),
        ("HEIF", {"full_range_flag": 0}, False),
        ("JPEG", {"progressive": True}, True),
        ("JPEG", {"progressive": True, "image": PICTURE.convert("CMYK")}, False),
        ("TIFF", {"compression": "tiff_lzw", "rows": 16}, True),
        ("TIFF", {"compression": "tiff_lzw", "tiffinfo": {274: 6}}, False),
    ],
)
def test_108_megapixels_are_refused_only_in_a_hungry_form(kind, options, allowed):
    assert is_allowed(claiming(kind, 12_000, 9_000, **options)) == allowed


@pytest.mark.parametrize("kind", ["HEIF", "AVIF"])
def test_ten_bits_are_read_and_allowed_for_a_phone_but_not_in_the_hungriest_form(kind):
    def deep(mode, full_colour):
        pixels = np.asarray(PICTURE.convert(mode)).astype(np.uint16)
        pixels[0, 0] = 0
        if kind == "AVIF":
            options = [cv2.IMWRITE_AVIF_DEPTH, 10, cv2.IMWRITE_AVIF_QUALITY, 100 if full_colour else 80]
            blue_first = pixels[..., [2, 1, 0, 3][: len(mode)]]
            return cv2.imencode(".avif", blue_first << 2 | blue_first >> 6, options)[1].tobytes()
        content, chroma = io.BytesIO(), 444 if full_colour else 420
        encode(f"{mode};16", PICTURE.size, (pixels * 257).tobytes(), content, chroma=chroma)
        return content.getvalue()

    for data, allowed in ((deep("RGB", False), True), (deep("RGBA", True), False)):
        assert shows_the_picture(data)
        small = b"ispe\0\0\0\0" + struct.pack(">II", *PICTURE.size)
        assert is_allowed(data.replace(small, small[:8] + struct.pack(">II", 8160, 6120))) == allowed


def test_the_file_itself_counts_towards_the_memory():
    data = claiming("PNG", 12_000, 9_000)
    assert code_of(lambda: refuse_too_large(PictureFile(data).header(1), PNG, 399_000_000)) == "too-large"


@pytest.mark.parametrize("kind", ["HEIF", "WEBP"])
def test_a_picture_of_odd_width_keeps_its_rows_and_its_white_paper(kind):
    image = PICTURE.convert("RGBA").crop((0, 0, 131, 77))
    pixels = PictureFile(saved(kind, image)).open().pixels
    assert pixels.shape == (77, 131, 3)
    assert np.allclose(pixels[5, [5, 100, 130], ::-1], [(200, 0, 0), (0, 200, 0), (255, 255, 255)], atol=25)


def test_a_renamed_photo_is_known_by_its_content(tmp_path):
    PICTURE.save(tmp_path / "IMG_0001", "JPEG")
    (tmp_path / "notes").write_text("game: molecule")
    assert is_photo(tmp_path / "IMG_0001")
    assert not is_photo(tmp_path / "notes")
    (tmp_path / "cars").write_text("BMW club, round 2\ngame: molecule")
    assert not is_picture(tmp_path / "cars")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF", "BMP", "GIF", "PDF"])
def test_every_format_is_read_from_bytes_in_its_own_pixels(kind):
    assert shows_the_picture(saved(kind))


@pytest.mark.parametrize("kind", ["PPM", "JPEG2000", "QOI", "EPS"])
def test_another_format_gets_the_list_of_those_that_are_read(tmp_path, kind):
    (tmp_path / "scan").write_bytes(saved(kind))
    assert is_picture(tmp_path / "scan") and not is_photo(tmp_path / "scan")
    with pytest.raises(Unreadable, match="JPEG, PNG, AVIF, HEIC, WebP, TIFF, BMP, GIF or PDF"):
        open_picture(tmp_path / "scan")


def exif_block():
    tags = Image.Exif()
    tags.update({0x112: 1, 0x11A: 72.0, 0x128: 2, 0x10F: "a maker"})
    return tags.tobytes()


@pytest.mark.filterwarnings("ignore::UserWarning")  # pytest undoes the filter that the decoder sets
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_no_flaw_in_the_exif_is_damage(kind):
    data = saved(kind, exif=exif_block())
    start = data.index(b"MM\0*")
    for offset in range(len(exif_block()) - 20):
        for byte in (b"\0", b"\xfe"):
            assert shows_the_picture(data[: start + offset] + byte + data[start + offset + 1 :]), offset


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_tiff_with_a_bad_pointer_to_its_exif_is_read():
    data = saved("TIFF", tiffinfo={40000: 7})
    tag = data.index(struct.pack("<H", 40000))
    for pointer in (34665, 34853, 40965):
        assert shows_the_picture(data[:tag] + struct.pack("<HHII", pointer, 4, 1, 2**31) + data[tag + 12 :])


def test_megabytes_of_text_in_a_png_are_no_damage():
    text = PngImagePlugin.PngInfo()
    text.add_itxt("XML:com.adobe.xmp", "x" * 3_000_000, zip=True)
    assert shows_the_picture(saved("PNG", pnginfo=text))


@pytest.mark.parametrize(
    ("kind", "end", "options"),
    [
        ("JPEG", 2, {}),
        ("JPEG", 2, {"progressive": True}),
        ("JPEG", 2, {"restart_marker_rows": 1}),
        ("PNG", 12, {}),
        ("GIF", 1, {}),
    ],
)
def test_a_missing_end_marker_is_no_damage_but_missing_pixels_are(kind, end, options):
    data = saved(kind, NOISE, **options)
    assert (PictureFile(data[:-end]).open().pixels == PictureFile(data).open().pixels).all()
    for share in (0.01, 0.1, 0.4, 0.7, 0.95):
        cut = data[: int(share * len(data))]
        assert code_of(lambda cut=cut: PictureFile(cut).open()) == "broken-picture"


def test_a_200_megapixel_jpeg_is_decoded_small():
    picture = PictureFile(saved("JPEG", Image.new("L", (16320, 12240), 200))).open()
    assert (picture.full_size, picture.pixels.shape) == ((16320, 12240), (1530, 2040, 3))


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_each_page_is_read_up_to_the_limit(kind):
    data = saved(kind, NOISE, save_all=True, append_images=[PICTURE.copy()])
    assert PictureFile(data).pages == 2
    assert shows_the_picture(data, page=2) and not shows_the_picture(data, page=1)
    many = saved(kind, save_all=True, append_images=[PICTURE.copy()] * limits.PHOTO_PAGES)
    assert code_of(lambda: PictureFile(many)) == "too-large"


@pytest.mark.parametrize("depth", [1, 2])
def test_a_scan_inside_forms_keeps_its_own_pixels(depth):
    document = pdfium.PdfDocument(saved("PDF"))
    for _ in range(depth):
        width, height = document[0].get_size()
        outer = pdfium.PdfDocument.new()
        form = document.page_as_xobject(0, outer).as_pageobject()
        form.transform(pdfium.PdfMatrix().scale(0.25, 0.25))
        page = outer.new_page(width / 4, height / 4)
        page.insert_obj(form)
        page.gen_content()
        outer.save(content := io.BytesIO())
        document = pdfium.PdfDocument(content.getvalue())
    assert shows_the_picture(content.getvalue())


def test_a_plain_jpeg_with_a_scan_for_each_channel_counts_as_held_whole():
    whole = claiming("JPEG", 16_000, 12_000, subsampling=0)
    at = whole.index(b"\xff\xda")
    first_channel = b"\xff\xda\0\x08\x01" + whole[at + 5 : at + 7] + b"\0\x3f\0"
    assert is_allowed(whole) and not is_allowed(whole[:at] + first_channel + whole[at + 14 :])


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_page_that_is_cut_off_a_tiff_is_damaged_and_does_not_vanish():
    data = saved("TIFF", save_all=True, append_images=[NOISE.copy()], compression="tiff_lzw")
    cut = data[: len(data) // 2]
    assert PictureFile(cut).pages == 2 and shows_the_picture(cut)
    assert code_of(lambda: PictureFile(cut).open(2)) == "broken-picture"


@pytest.mark.parametrize("kind", ["MPO", "HEIF", "GIF", "WEBP", "PNG"])
def test_the_further_images_of_a_photo_are_no_pages(kind):
    data = saved(kind, save_all=True, append_images=[ImageOps.flip(PICTURE)])
    assert PictureFile(data).pages == 1 and shows_the_picture(data)


def test_a_preview_in_a_tiff_is_no_page():
    content = io.BytesIO()
    with TiffImagePlugin.AppendingTiffWriter(content) as writer:
        for image, subfile_type in ((NOISE, 1), (PICTURE, 0)):
            image.copy().save(writer, "TIFF", tiffinfo={254: subfile_type})
            writer.newFrame()
        data = content.getvalue()
    assert PictureFile(data).pages == 1 and shows_the_picture(data)


def test_pictures_are_decoded_on_many_threads_at_once():
    files = [saved(kind) for kind in ("PDF", "JPEG", "PDF", "HEIF", "PDF", "TIFF")] * 20
    with ThreadPoolExecutor(6) as threads:
        assert all(threads.map(shows_the_picture, files))
