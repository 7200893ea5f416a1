"""The annotated picture: the sheet with its marks, close-ups of the questions beside it, a legend below."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import ExifTags, Image

from referee.app.molecule.picture.closeups import closeup_panel
from referee.app.molecule.picture.legend import legend_panel
from referee.app.molecule.picture.marks import marked_sheet
from referee.app.molecule.picture.style import PAPER, colours_of, spelling_for
from referee.app.molecule.views import Question
from referee.core.verdict import Unreadable, Verdict
from referee.molecule.judgement import Judgement
from referee.vision.pictures.formats import OWN_MARK

if TYPE_CHECKING:
    from referee.vision.molecule.photo import Photo

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def annotate(
    judgement: Judgement, verdict: Verdict, questions: Sequence[Question], photo: "Photo | None", suffix: str
) -> bytes:
    """The content of a picture file. A record is drawn on a blank page, and has no close-ups."""
    if not judgement.sheet.placed:
        raise Unreadable("no-positions", 'a picture needs the position of each atom, as in "at 59,50"')
    colours, spelling = colours_of(judgement.sheet), spelling_for(judgement.sheet)
    sheet = marked_sheet(judgement, photo, colours)
    beside = closeup_panel(questions, photo, spelling, sheet.height) if photo else Image.new("RGB", (0, 0))
    below = legend_panel(judgement, verdict, colours, spelling, sheet.width + beside.width)
    top = max(sheet.height, beside.height)
    whole = Image.new("RGB", (below.width, top + below.height), PAPER)
    whole.paste(sheet)
    whole.paste(beside, (sheet.width, 0))
    whole.paste(below, (0, top))
    exif = Image.Exif()
    exif[ExifTags.Base.Software] = OWN_MARK
    content = io.BytesIO()
    whole.save(content, _FORMATS[suffix.lower()], quality=88, compress_level=3, exif=exif)
    return content.getvalue()
