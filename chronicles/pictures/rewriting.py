"""Turns an upload into a picture of ours: upright, small, and without its metadata."""

from io import BytesIO
from threading import Lock
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
# A JPEG is scaled down as it is decoded, so it may be as large as any phone's camera makes it.
MOST_JPEG_PIXELS = 210_000_000
MOST_PIXELS = 50_000_000

Image.MAX_IMAGE_PIXELS = None  # The two limits above take its place.
_one_at_a_time = Lock()


class BadPicture(Exception):
    pass


def rewritten(file: IO[bytes], longest_side: int, *, is_square: bool = False) -> bytes:
    """As WebP. A square one is cut from the middle, or higher up where a face would be."""
    try:
        with _one_at_a_time, Image.open(file, formats=FORMATS) as opened:
            _check_size(opened)
            opened.draft(None, (longest_side, longest_side))
            image = ImageOps.exif_transpose(opened)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except UnidentifiedImageError:
        raise BadPicture("That is not a JPEG, PNG, WebP or GIF picture.") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise BadPicture("That picture is damaged or cut short.") from error
    if is_square:
        image = ImageOps.fit(image, (longest_side, longest_side), centering=(0.5, 0.25))
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    image.save(written := BytesIO(), "WEBP")
    return written.getvalue()


def _check_size(image: Image.Image) -> None:
    most = MOST_JPEG_PIXELS if image.format in ("JPEG", "MPO") else MOST_PIXELS
    if image.width * image.height > most:
        raise BadPicture(
            f"That picture is {image.width:,} × {image.height:,} pixels. "
            f"A {image.format} may have at most {most // 10**6} million."
        )
