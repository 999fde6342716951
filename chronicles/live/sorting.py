import re
import unicodedata


def alphabetical(name: str) -> str:
    """A key that ignores case and accents, and puts Thug 2 before Thug 10."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), unaccented)
