"""A portrait inside a sheet's file, as a data URL."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from chronicles.pictures import rewriting
from chronicles.sheets.files.drafts import Reading
from chronicles.sheets.portraits.models import PORTRAIT_SIDE

MOST_IN_AN_IMPORT = 20  # Each takes a while to decode, and rides in the preview's form.


def as_address(data: bytes | memoryview) -> str:
    return f"data:image/webp;base64,{b64encode(data).decode()}"


def data_in(address: str) -> bytes:
    return b64decode(address.partition(",")[2])


def rewritten(readings: Sequence[Reading]) -> list[Reading]:
    """Each portrait is written anew, as an upload is, or else listed as left out."""
    done, tried = [], 0
    for reading in readings:
        tried += bool(reading.portrait)
        if not reading.portrait:
            done.append(reading)
        elif tried > MOST_IN_AN_IMPORT:
            done.append(_without(reading, f"An import takes {MOST_IN_AN_IMPORT}."))
        else:
            done.append(_rewritten(reading))
    return done


def _rewritten(reading: Reading) -> Reading:
    try:
        file = BytesIO(data_in(reading.portrait))
        data = rewriting.rewritten(file, PORTRAIT_SIDE, is_square=True)
    except ValueError:
        return _without(reading, "It is not base64.")
    except rewriting.BadPicture as error:
        return _without(reading, str(error))
    return replace(reading, portrait=as_address(data))


def _without(reading: Reading, why: str) -> Reading:
    return replace(reading, portrait="", left_out=[*reading.left_out, f"the portrait ({why})"])
