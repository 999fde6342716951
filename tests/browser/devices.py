"""Computers and phones, and the things that people do on them."""

import os
import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

COMPUTER = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
NAMES = [
    "chromium-headless-shell",  # It opens a page several times as fast.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
]


def find_chromium():
    names = [os.environ["TABLETWIN_CHROMIUM"]] if "TABLETWIN_CHROMIUM" in os.environ else NAMES
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic"]
    )


class Devices:
    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []

    def new(self, *, phone=False, **options):
        options = {"color_scheme": "dark", **(PHONE if phone else COMPUTER), **options}
        self.contexts.append(self.browser.new_context(**options))
        page = self.contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note_violation)
        return page

    def _note_violation(self, message):
        # What has no address was injected by the test, as axe is.
        if "Content Security" in message.text and message.location["url"]:
            self.errors.append(message.text)

    def sit(self, server, seat_link, *, page=None, **options):
        page = page or self.new(**options)
        page.goto(server.url + seat_link)
        button(page, "Take your seat").click()
        wait_until_live(page)
        return page

    def assert_accessible(self, page, within=None, *, rules=None):
        options = {"resultTypes": ["violations"], **({"runOnly": rules} if rules else {})}
        # Loading axe costs more than a small check does, so a page gets it once.
        axe = Axe(axe_script="0") if page.evaluate("'axe' in window") else Axe()
        results = axe.run(page, within, options)
        assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"

    def close(self):
        for context in self.contexts:
            context.close()


def wait_until_live(page):
    expect(page.locator("body[data-live]")).to_be_attached()


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def panel(page, name):
    return page.locator(f"#panel-{name}")


def open_module(page, title):
    if page.viewport_size["width"] < 960:
        button(page, "Tools").click()
    else:
        page.locator("summary", has_text="Modules").click()
    button(page.locator(".modules:visible"), title).click()


def open_menu(within, subject):
    within.get_by_label(f"Menu for {subject}", exact=True).locator("visible=true").click()


def say(page, text):
    page.get_by_label("Message", exact=True).fill(text)
    page.get_by_label("Message", exact=True).press("Enter")


def start_timer(page, minutes, seconds="00", label=""):
    open_module(page, "Timer")
    page.get_by_label("Minutes").fill(str(minutes))
    page.get_by_label("Seconds").select_option(label=seconds)
    page.get_by_label("Label").fill(label)
    button(panel(page, "timer"), "Start").click()
