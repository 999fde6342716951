"""The addresses at which the site can be reached."""

import errno
import ipaddress
import os
import re
import socket
from urllib.parse import urlsplit

import ifaddr

from tabletwin.hosting.errors import Obstacle

LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")
# Windows describes an adapter in words, such as "Hyper-V Virtual Ethernet Adapter".
_VIRTUAL_WORDS = re.compile(
    r"virtual|vmware|vpn|tunnel|tap-|tailscale|zerotier|hamachi|anyconnect|loopback|bluetooth"
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the one that a phone most likely reaches first."""
    found = [
        (adapter.nice_name.lower(), ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: _doubts_about(*pair))
    return [str(address) for _, address in found if not address.is_loopback]


def _doubts_about(adapter: str, address: ipaddress.IPv4Address) -> tuple[bool, ...]:
    """The reasons why a phone may not reach an address, gravest first."""
    is_unplugged = address.is_link_local
    is_virtual = adapter.startswith(VIRTUAL_ADAPTERS) or bool(_VIRTUAL_WORDS.search(adapter))
    # At home that is the router. A computer has it on a network made for its virtual machines.
    is_gateway = str(address).endswith(".1")
    return is_unplugged, is_virtual, not address.is_private, is_gateway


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
