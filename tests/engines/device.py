"""What a person does in a browser that Selenium drives. Every step waits until it can be done."""

from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.server import PATIENCE

# After each of these the step was not taken, so trying again cannot press twice.
NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,  # The page was replaced under the script.
    StaleElementReferenceException,
)

FIND = """
const [selector, words, isWhole] = arguments;
const tidy = (text) => (text ?? "").replace(/\\s+/g, " ").trim();
const namesOf = (each) =>
  [each.ariaLabel, each.innerText, ...[...each.labels ?? []].map((label) => label.textContent)];
return [...document.querySelectorAll(selector)].find((each) =>
  each.checkVisibility() && !each.closest("[inert], [aria-busy=true], .htmx-settling") &&
  namesOf(each).map(tidy).some((name) => isWhole ? name === words : name.includes(words)));
"""
NOTE_ERRORS = """
if (window.errors) return;
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
"""


class Device:
    def __init__(self, browser):
        self.browser = browser
        self.run = browser.execute_script

    def until(self, check, wanted):
        try:
            return WebDriverWait(self.browser, PATIENCE, 0.1, NOT_YET).until(lambda _: check())
        except TimeoutException:
            shown = " | ".join(self.run("return document.body.innerText").split("\n"))
            raise AssertionError(f"Waited in vain for {wanted}. It shows:\n{shown}") from None

    def sees(self, selector, words=""):
        return self.until(lambda: self.run(FIND, selector, words, False), f"{selector} {words}")

    def text_of(self, selector):
        return self.until(lambda: self.sees(selector).get_property("textContent"), selector)

    def sees_no(self, selector):
        self.until(lambda: not self.run(FIND, selector, "", False), f"{selector} to go")

    def is_live(self):
        self.sees("body[data-live][data-ready]")
        self.run(NOTE_ERRORS)

    def _use(self, selector, name, how, *, is_whole=True):
        def attempt():
            if control := self.run(FIND, selector, name, is_whole):
                how(control)
            return control

        self.until(attempt, f"{selector} named {name}")

    def _click(self, control):
        try:
            control.click()
        except ElementClickInterceptedException:
            # A driver does not scroll to what lies under a pinned bar, such as the dice tray.
            self.run("arguments[0].scrollIntoView({ block: 'center' })", control)
            raise

    def press(self, name, within="body"):
        self._use(f"{within} :is(button:enabled, summary, label)", name, self._click)

    def click(self, selector, words=""):
        self._use(selector, words, self._click, is_whole=False)

    def fill(self, label, text):
        def replace(field):
            field.clear()
            field.send_keys(text)

        self._use("input, textarea", label, replace)

    def choose(self, label, option):
        self._use("select", label, lambda it: Select(it).select_by_visible_text(option))

    def open_module(self, title):
        self.press("Tools" if self.run(FIND, ".tabs", "", False) else "Modules")
        self.press(title, within=".modules")

    def assert_sound(self):
        """No script has failed since the page went live, and nothing reaches past its edge."""
        assert self.run("return errors") == []
        assert self.run("return document.documentElement.scrollWidth - innerWidth") <= 0
