"""Starts WebKit and Firefox through Selenium.

Each is handed its driver's path, so Selenium Manager, which downloads drivers and sends
statistics, is never run.
"""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.engines.installed import program
from tests.server import PATIENCE


@contextmanager
def _virtual_display():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1000x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"  # It names a free display once it listens.
        finally:
            xvfb.terminate()


def _environment(home, **more):
    """A home of its own, so that the browser reads and leaves nothing in the real one."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return {**inherited, "HOME": str(home), **more}


@contextmanager
def webkit(home, width, height):
    """It has no headless mode. With a display each, no window takes the focus from another."""
    driver = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.timeouts = {"pageLoad": PATIENCE * 1000, "script": PATIENCE * 1000}
    with _virtual_display() as display, (home / "driver.log").open("w") as log:
        environment = _environment(
            home,
            DISPLAY=display,
            GDK_BACKEND="x11",
            NO_AT_BRIDGE="1",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",  # OpenGL without a graphics card is slower.
        )
        service = webdriver.WebKitGTKService(driver, log_output=log, env=environment)
        with webdriver.WebKitGTK(options, service) as browser:
            browser.command_executor.client_config.timeout = PATIENCE  # It has none by default.
            browser.set_window_rect(0, 0, width, height)
            yield browser


@contextmanager
def firefox(home, width, height):
    driver = program("geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.timeouts = {"pageLoad": PATIENCE * 1000, "script": PATIENCE * 1000}
    # Whatever it would ask of the internet by itself goes nowhere. Loopback needs no lookup.
    options.set_preference("network.dns.disabled", True)
    with (home / "driver.log").open("w") as log:
        service = webdriver.FirefoxService(driver, log_output=log, env=_environment(home))
        with webdriver.Firefox(options, service) as browser:
            browser.set_window_rect(0, 0, width, height)
            yield browser
