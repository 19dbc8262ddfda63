"""Debian's WebKit and Firefox, by WebDriver: Playwright drives only its own builds of these."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx

from tests.support.postgres import free_port, lacking

PATIENCE = 30
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ARROW_RIGHT = "\ue014"


def _program(name):
    return shutil.which(name) or lacking(f"{name} is not on PATH.")


def webkit():
    # WebKitGTK has no headless mode.
    return _session([_program("xvfb-run"), "-a", _program("WebKitWebDriver")], {})


def firefox():
    options = {"binary": _program("firefox-esr"), "args": ["-headless"]}
    return _session([_program("geckodriver")], {"moz:firefoxOptions": options})


def _until(attempt):
    """Try until it works: the page may not have drawn a thing yet, or may be drawing it again."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return attempt()
        except (AssertionError, httpx.TransportError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


@contextmanager
def _session(command, capabilities):
    port = free_port()
    process = subprocess.Popen([*command, f"--port={port}"], start_new_session=True)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as http:
            _until(lambda: http.get("/status"))
            window = Window(http, capabilities)
            try:
                yield window
            finally:
                with suppress(httpx.TransportError):
                    http.delete(window.path)
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Window:
    """Finds things by their words. While a dialog is open, it looks only there."""

    def __init__(self, http, capabilities):
        self.http, self.path = http, "/session"
        self.path += "/" + self._post("", capabilities={"alwaysMatch": capabilities})["sessionId"]

    def _post(self, path, /, **body):
        answer = self.http.post(self.path + path, json=body)
        assert answer.is_success, (path, body, answer.text[:300])
        return answer.json()["value"]

    def _element(self, xpath):
        scope = (
            "(//dialog[@open])[last()]" if self.run("return !!document.querySelector('dialog[open]')") else ""
        )
        return "/element/" + self._post("/element", using="xpath", value=scope + xpath)[_ELEMENT]

    def open(self, url):
        self._post("/url", url=url)

    def run(self, script, *arguments):
        return self._post("/execute/sync", script=script, args=arguments)

    def click(self, xpath):
        _until(lambda: self._post(f"{self._element(xpath)}/click"))

    def press(self, words):
        self.click(f'//*[self::button or self::a or self::summary][contains(normalize-space(), "{words}")]')

    def type(self, xpath, text):
        _until(lambda: self._post(f"{self._element(xpath)}/value", text=text))

    def fill(self, label, text):
        self.type(f'//label[span="{label}"]/*[self::input or self::textarea]', text)

    def send(self):
        self.click('//button[@type="submit"]')

    def shows(self, words):
        def look():
            assert words in self.run("return document.body.innerText")

        _until(look)
