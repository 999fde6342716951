"""Where the site was last served, for commands that print links to it."""

from django.conf import settings

from tabletwin.hosting.options import DEFAULT_PORT


def remember(url: str) -> None:
    (settings.DATA_DIR / "address").write_text(url, encoding="utf-8")


def recall() -> str:
    try:
        return (settings.DATA_DIR / "address").read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return settings.PUBLIC_URL or f"http://127.0.0.1:{DEFAULT_PORT}"
