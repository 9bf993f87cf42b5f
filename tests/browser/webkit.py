"""Debian's WebKitGTK, the nearest thing to an iPhone's Safari that runs on Linux."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from PIL import ImageGrab
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.table import EXPECTED

PROGRAMS = ("WebKitWebDriver", "Xvfb")
INSTALLED = all(map(shutil.which, PROGRAMS))
WIDTH, HEIGHT = 390, 844
# Long enough for a busy machine. It is no measure of speed.
PATIENCE = 60


class Phone:
    """A window of a phone's width, which waits for what it is asked to find."""

    def __init__(self, driver, display):
        self.driver, self._display = driver, display
        self._wait = WebDriverWait(driver, PATIENCE, 0.1, [StaleElementReferenceException])

    def find(self, selector, words=""):
        def found(driver):
            shown = driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in shown if words in each.text), None)

        return self._wait.until(found, f"No {selector} says {words!r}.")

    def tap(self, words, selector="a, button, label"):
        self.find(selector, words).click()

    def overflow(self):
        """The pixels by which the page scrolls sideways."""
        return self.driver.execute_script(
            "const page = document.documentElement; return page.scrollWidth - page.clientWidth"
        )

    def photograph(self, path):
        """The driver's own screenshot can wait for ever on a page that is not changing."""
        ImageGrab.grab((0, 0, WIDTH, HEIGHT), xdisplay=self._display).save(path)

    def errors(self):
        """Those of every page so far, on a site with the settings in `watched`."""
        noted = self.driver.execute_script("return sessionStorage.errors")
        return [line for line in noted.splitlines() if not EXPECTED.search(line)]


@contextmanager
def _display():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    # The browser's own buttons would keep its window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    with _display() as display:
        env = os.environ | {"DISPLAY": display, "XDG_CONFIG_HOME": str(folder)}
        env["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(env=env)) as driver:
            driver.command_executor.client_config.timeout = PATIENCE
            driver.set_window_size(WIDTH, HEIGHT)
            yield Phone(driver, display)
