import chardet

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1252", "cp1250", "cp1251"]


class NotText(ValueError):
    def __init__(self) -> None:
        super().__init__("This is not a text file. Save it as UTF-8.")


def decode(data: bytes) -> str:
    """The text of a sheet, a phase list or a game model."""
    if not (encoding := _encoding(data)):
        raise NotText
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise NotText from None


def code_page(data: bytes) -> str:
    """The one that `decode` takes the bytes to be in, if that is a guess on which letters hang."""
    encoding = "" if data.isascii() else _encoding(data)
    return encoding if encoding.startswith("Windows") else ""


def _encoding(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return found["encoding"] or ""
