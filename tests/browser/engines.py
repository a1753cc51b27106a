"""Drives JupyterLab in Firefox and WebKit, through Selenium and the system's own browsers."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.browser.hosts import PANEL

webdriver = pytest.importorskip(
    "selenium.webdriver", reason='Opt in with: pip install -e ".[engines]"'
)


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"Opt in by installing {names[0]}.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    with virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class SeleniumLab:
    """A notebook of one cell. Elements are found by CSS, within its table."""

    def __init__(self, driver, address):
        self.driver = driver
        driver.set_script_timeout(120)
        driver.set_window_size(1280, 1000)
        driver.get(address)
        kernel = f"{PANEL}?.sessionContext?.session?.kernel"
        self.until(f"{kernel}?.connectionStatus === 'connected'", seconds=90)
        self.evaluate("window.jupyterapp.shell.collapseLeft()")
        self.until("!document.querySelector('#jupyterlab-splash')")

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, condition, seconds=20):
        from selenium.webdriver.support.wait import WebDriverWait

        wait = WebDriverWait(self.driver, seconds, poll_frequency=0.05)
        return wait.until(lambda _: self.evaluate(condition), f"Never true: {condition}")

    def show(self, code):
        self.evaluate("document.querySelector('.osmosis')?.setAttribute('data-old', '')")
        self.driver.execute_script(
            f"""const notebook = {PANEL}.content;
            notebook.model.sharedModel.cells[0].setSource(arguments[0]);
            notebook.activeCellIndex = 0;
            return window.jupyterapp.commands.execute("notebook:run-cell").then(() => null)""",
            f"from osmosis_widget import *\n{code}",
        )
        self.until("document.querySelector('.osmosis[data-status]:not([data-old])')")

    def find(self, selector):
        """The element, once it exists and nothing on the table is moving."""
        self.until(f"document.querySelector({f'.osmosis {selector}'!r})")
        self.until(
            """document.querySelector(".osmosis").getAnimations({subtree: true}).every(animation =>
                animation.playState !== "running"
                || animation.effect.getTiming().iterations === Infinity)"""
        )
        return self.driver.find_element("css selector", f".osmosis {selector}")

    def card(self, name):
        return self.find(f'[data-card="{name}"]')

    def button(self, name):
        return self.until(
            f"""[...document.querySelectorAll(".osmosis button")].find(button =>
                button.checkVisibility() && button.textContent.trim() === {name!r})"""
        )

    def expect_text(self, text):
        self.until(f"document.querySelector('.osmosis').textContent.includes({text!r})")

    def expect_played(self, card):
        self.find(f'[aria-label="Foundations"] [data-card="{card}"]')

    def actions(self):
        return webdriver.ActionChains(self.driver, duration=30)

    def press(self, key):
        self.actions().send_keys(getattr(webdriver.Keys, key, key)).perform()
