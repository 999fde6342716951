from django.http import HttpRequest, HttpResponse

from chronicles.live.presses import Refusal
from chronicles.pictures import rewriting


def uploaded_picture(request: HttpRequest, longest_side: int, *, is_square: bool = False) -> bytes:
    """Decoding takes a while, so do this before taking the table's lock."""
    if not ((upload := request.FILES.get("picture")) and upload.file):
        raise Refusal("Choose a picture first.")
    try:
        return rewriting.rewritten(upload.file, longest_side, is_square=is_square)
    except rewriting.BadPicture as error:
        raise Refusal(str(error)) from None


def in_words(refusal: Refusal) -> HttpResponse:
    """The page shows this beside the control."""
    return HttpResponse(refusal.message, content_type="text/plain", status=422)
