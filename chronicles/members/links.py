from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

THIS_MACHINE = {"127.0.0.1", "localhost", "::1"}


def shareable_url(request: HttpRequest, path: str) -> tuple[str, bool]:
    """A link to hand to somebody else, and whether it works on this machine alone.

    The host is often at 127.0.0.1, which leads nowhere on anybody else's device.
    """
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}", False
    url = request.build_absolute_uri(path)
    is_local = urlsplit(url).hostname in THIS_MACHINE
    if is_local and settings.LAN_ADDRESS:
        return f"http://{settings.LAN_ADDRESS}:{request.get_port()}{path}", False
    return url, is_local
