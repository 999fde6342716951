import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import Devices, find_chromium, launch

expect.set_options(timeout=15_000)


# For one module at a time: Django refuses database work while Playwright's loop is in the thread.
@pytest.fixture(scope="module")
def chromium():
    if not find_chromium():
        pytest.skip("Install Chromium (apt install chromium), or name it in TABLETWIN_CHROMIUM.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def devices(chromium):
    """Fails the test on any script error or Content-Security-Policy violation."""
    devices = Devices(chromium)
    yield devices
    devices.close()
    assert devices.errors == []


@pytest.fixture(scope="session")
def demos(server):
    return server.demos()


@pytest.fixture
def seats(demos):
    return next(demos)


@pytest.fixture
def storyteller(devices, server, seats):
    """The demo's storyteller, on a computer."""
    return devices.sit(server, seats["storyteller"])


@pytest.fixture
def player(devices, server, seats):
    """The demo's first player, who plays Mara, on a phone."""
    return devices.sit(server, seats["players"][0], phone=True)
