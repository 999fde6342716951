"""The addresses at which the site can be reached."""

import errno
import ipaddress
import os
import socket
from urllib.parse import urlsplit

import ifaddr

from tabletwin.hosting.errors import Obstacle

LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a phone most likely reaches first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), ipaddress.ip_address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def lan_hosts() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [*lan_addresses(), name, f"{name}.local"]


def origin_of(url: str) -> str:
    """A public URL as browsers write it in an Origin header."""
    try:
        parts = urlsplit(url.strip() if "://" in url else f"https://{url.strip()}")
        default_port = {"http": 80, "https": 443}.get(parts.scheme)
        valid = default_port and parts.hostname and parts.port != 0 and not parts.username
    except ValueError:
        valid = False
    if not valid or " " in parts.netloc:
        raise Obstacle(f"The public URL {url!r} is not like https://table.example.org.")
    if parts.path.strip("/") or parts.query:
        raise Obstacle(f"The public URL {url!r} has a path. Tabletwin needs a host to itself.")
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(f':{default_port}')}"


def free_port(interface: str, port: int) -> int:
    """Check that the port can be had, before any slow work. Port 0 becomes a free one."""
    with socket.socket() as probe:
        if os.name == "posix":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((interface, port))
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise Obstacle(f"Cannot listen on {interface} ({error.strerror}).") from error
            cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not allowed"
            raise Obstacle(f"Port {port} {cause}. Choose another with --port.") from error
        return int(probe.getsockname()[1])
