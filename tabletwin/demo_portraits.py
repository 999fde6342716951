"""The example chronicle's portraits: flat shapes on a square of 100, against a moon."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw

from chronicles.sheets.portraits.models import PORTRAIT_SIDE

_SCALE = 8  # Drawn large and scaled down, since Pillow does not smooth edges.
_INK, _LINEN = "#17121a", "#e9dfcf"


@dataclass(frozen=True)
class _Shape:
    """Four numbers are the box of an oval, and more are the corners of a polygon."""

    colour: str
    points: tuple[float, ...]


@dataclass(frozen=True)
class _Look:
    sky: str
    moon: str
    skin: str
    coat: str
    lips: str
    behind: tuple[_Shape, ...] = ()  # The head.
    in_front: tuple[_Shape, ...] = ()
    wears_glasses: bool = False


def _shape(colour: str, *points: float) -> _Shape:
    return _Shape(colour, points)


def _collar(colour: str) -> tuple[_Shape, ...]:
    return _shape(colour, 41, 68, 50, 92, 30, 82, 33, 64), _shape(
        colour, 59, 68, 50, 92, 70, 82, 67, 64
    )


_LOOKS = {
    "Mara": _Look(
        "#4a1524",
        "#b9485a",
        "#ecd3c2",
        "#1d1420",
        "#a3142a",
        behind=(_shape(_INK, 26, 15, 74, 64), _shape(_INK, 26, 40, 74, 40, 76, 68, 24, 68)),
        in_front=(
            _shape(_INK, 31, 42, 33, 26, 44, 19, 60, 20, 68, 29, 69, 42, 62, 32, 42, 36, 35, 38),
            _shape("#d9b45a", 30, 55, 35, 60),
            _shape("#d9b45a", 65, 55, 70, 60),
        ),
    ),
    "Dominik": _Look(
        "#3a2414",
        "#c9843c",
        "#b98a68",
        "#2b2a30",
        "#7a4a3c",
        in_front=(
            _shape(
                "#2a1c16", 33, 50, 41, 58, 50, 56, 59, 58, 67, 50, 64, 63, 55, 71, 45, 71, 36, 63
            ),
            _shape("#7d2b22", 32, 33, 34, 22, 42, 15, 58, 15, 66, 22, 68, 33),
            _shape("#99392c", 31, 29, 69, 29, 69, 37, 31, 37),
            *_collar("#403e47"),
        ),
    ),
    "Ilse": _Look(
        "#221a42",
        "#7d6bb8",
        "#e6d9d2",
        "#33234a",
        "#94606a",
        behind=(_shape("#a8532c", 40, 6, 60, 24), _shape("#b85f33", 29, 17, 71, 56)),
        in_front=(
            _shape("#b85f33", 31, 44, 34, 27, 50, 20, 66, 27, 69, 44, 61, 33, 50, 27, 39, 33),
            _shape(_LINEN, 42, 72, 58, 72, 60, 80, 50, 90, 40, 80),
        ),
        wears_glasses=True,
    ),
    "Sheriff": _Look(
        "#18222c",
        "#8fa3b0",
        "#cfc9c4",
        "#101014",
        "#6d5a5c",
        in_front=(
            _shape(_INK, 34, 32, 36, 13, 50, 16, 64, 13, 66, 32),
            _shape("#8a1c2c", 34.6, 26, 65.4, 26, 66, 31, 34, 31),
            _shape(_INK, 16, 29, 84, 39),
            *_collar("#26262e"),
        ),
    ),
    "Night porter": _Look(
        "#14302c",
        "#5f9c8a",
        "#8a5c40",
        "#1f3050",
        "#5c3a2c",
        in_front=(
            _shape("#1f3050", 33, 34, 28, 20, 50, 14, 72, 20, 67, 34),
            _shape(_INK, 30, 31, 70, 38),
            _shape("#d9b45a", 47, 21, 53, 27),
            _shape("#d8d2c8", 41, 59, 46, 55, 54, 55, 59, 59, 50, 58),
            *_collar("#2c4270"),
        ),
    ),
}


@cache
def portrait_of(name: str) -> bytes:
    look = _LOOKS[name]
    image = Image.new("RGB", (100 * _SCALE, 100 * _SCALE), look.sky)
    pen = ImageDraw.Draw(image)
    for shape in _shapes(look):
        points = [_SCALE * each for each in shape.points]
        (pen.ellipse if len(points) == 4 else pen.polygon)(points, fill=shape.colour)
    for left in (37, 52) if look.wears_glasses else ():
        rim = [_SCALE * each for each in (left, 40, left + 11, 50)]
        pen.ellipse(rim, outline=_INK, width=_SCALE)
    shadow = Image.new("RGB", image.size, "white")
    shadow.paste("#c4bcc8", (image.width // 2, 0, *image.size))
    lit = ImageChops.multiply(image, shadow).resize((PORTRAIT_SIDE, PORTRAIT_SIDE))
    lit.save(written := BytesIO(), "WEBP")
    return written.getvalue()


def _shapes(look: _Look) -> list[_Shape]:
    return [
        _shape(look.moon, 11, 5, 89, 83),
        *look.behind,
        _shape(look.coat, 8, 76, 92, 136),
        _shape(look.skin, 43, 62, 57, 62, 59, 78, 50, 88, 41, 78),
        _shape(look.skin, 33, 22, 67, 69),
        _shape(_INK, 38, 45, 42, 43, 47, 45.5, 42, 46.5),
        _shape(_INK, 62, 45, 58, 43, 53, 45.5, 58, 46.5),
        *look.in_front,
        _shape(look.lips, 44.5, 60.5, 50, 59.2, 55.5, 60.5, 50, 62.8),
    ]
