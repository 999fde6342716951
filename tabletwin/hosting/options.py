"""The options of `tabletwin serve`.

Two of them decide settings, which Django loads before it parses a command's arguments. They
reach the settings as the environment variables that they stand for.
"""

import argparse
import os

DEFAULT_PORT = 8000


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=port_number,
        default=DEFAULT_PORT,
        help="The port to listen on (default %(default)s; 0 picks a free one).",
    )
    parser.add_argument(
        "--bind",
        metavar="ADDRESS",
        help="The IPv4 address to listen on, for a proxy on another host (default 127.0.0.1).",
    )
    parser.add_argument(
        "--lan",
        action="store_true",
        help="Let in phones and computers on this network, and print a QR code for them.",
    )
    parser.add_argument(
        "--public-url",
        metavar="URL",
        help="The address of the HTTPS tunnel or proxy that remote players come through.",
    )


def as_environment(arguments: list[str]) -> dict[str, str]:
    parser = argparse.ArgumentParser(prog="tabletwin serve", add_help=False)
    add_arguments(parser)
    options, _ = parser.parse_known_args(arguments)
    environment = {}
    if options.lan:
        environment["TABLETWIN_LAN"] = "true"
    if options.public_url:
        environment["TABLETWIN_PUBLIC_URL"] = options.public_url
        # The option adds a way in for the evening. The host's own browser stays on plain HTTP.
        environment["TABLETWIN_HTTPS_ONLY"] = os.environ.get("TABLETWIN_HTTPS_ONLY", "false")
    return environment
