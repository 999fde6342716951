"""Sockets use permessage-deflate, which makes an update about a quarter of its size."""

from collections.abc import Iterable
from importlib.metadata import version

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

# Each socket keeps a compressor. With zlib's own settings that would be 260 KB, and is now 26.
WINDOW_BITS = 12
MEMORY_LEVEL = 3
_BROWSERS_WINDOW_BITS = 10
_AUTOBAHN = version("autobahn")


def accept_deflate(offers: Iterable[object]) -> PerMessageDeflateOfferAccept | None:
    """Each frame is compressed by itself. Otherwise the size of a frame with a player's message
    would tell an eavesdropper how well that matched the whisper before it.
    """
    if _AUTOBAHN.startswith("24."):
        return None  # The version for macOS would inflate a frame past any limit on its size.
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                offer,
                request_max_window_bits=_BROWSERS_WINDOW_BITS
                if offer.accept_max_window_bits
                else 0,
                no_context_takeover=True,
                window_bits=min(WINDOW_BITS, offer.request_max_window_bits or WINDOW_BITS),
                mem_level=MEMORY_LEVEL,
            )
    return None
