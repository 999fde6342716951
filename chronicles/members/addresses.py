"""Where a request comes from, for the limits that count by address."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> str | None:
    """None if it cannot be known, as behind a proxy that does not say whom it forwards.

    An IPv6 client may use any address of its /64 network, so the network stands for it.
    """
    address = _parsed(str(request.META.get("REMOTE_ADDR", "")))
    if _came_through_a_proxy(request):
        # Anybody on the local network can reach the server directly and claim to be a proxy.
        if settings.LAN and not settings.HTTPS_ONLY and not (address and address.is_loopback):
            return None
        # The proxy adds the last address itself. The client can forge the others.
        address = _parsed(request.headers.get("X-Forwarded-For", "").rpartition(",")[2])
        if address and address.is_loopback:  # Nobody outside may pass for the host's own browser.
            return None
    if isinstance(address, IPv6Address) and not address.is_loopback:
        return str(ip_network((address.packed, 64), strict=False).network_address)
    return str(address) if address else None


def _came_through_a_proxy(request: HttpRequest) -> bool:
    if not settings.PUBLIC_URL:
        return False
    is_marked = "X-Forwarded-Proto" in request.headers or "X-Forwarded-For" in request.headers
    return is_marked or settings.PUBLIC_URL.endswith(f"://{request.headers.get('Host')}")


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
