"""Starts the product and drives it in Chromium, for the tests and the benchmarks."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

# Bokeh's own copy of what is drawn in a slot, by layer.
DRAWN = """el => Object.fromEntries(Object.entries(el.canvas.sources).map(([kind, source]) =>
    [kind, Object.fromEntries(Object.entries(source.data).map(([k, v]) => [k, Array.from(v)]))]))"""
PAINTED = """async el => {
    const canvases = el.player.stage.canvases;
    await Promise.all(canvases.map((canvas) => canvas.ready));
    await Promise.all(canvases.map((canvas) => canvas.view.ready));
    await new Promise(requestAnimationFrame);
}"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(command, text=True, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.communicate()


@contextmanager
def serving(*arguments, port=0):
    """Runs the command. The process gets `.url`, and `.said`: what it printed until ready."""
    start = "from outofsample.shell.command import main; main()"
    command = sys.executable, "-c", start, "--no-browser", "--port", str(port), *arguments
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    with running(*command, stdout=subprocess.PIPE, env=environment) as process:
        process.said = ""
        while not (ready := re.search(r"is at (http://[^?\s]+)", process.said)):
            line = process.stdout.readline()
            assert line, f"the command ended after saying: {process.said}"
            process.said += line
        process.url = ready[1]
        yield process


class Visitor:
    """One browser tab. `problems` collects console errors and requests to the outside."""

    def __init__(self, browser, width=1280, height=720, **options):
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.page = self.context.new_page()
        self.problems = []
        self.context.route(self._is_outside, self._refuse)
        self.page.on("pageerror", lambda error: self.problems.append(error.stack or str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.problems.append(m.text))

    @staticmethod
    def _is_outside(url):
        return url.startswith("http") and urlsplit(url).hostname not in ("127.0.0.1", "localhost")

    def _refuse(self, route):
        self.problems.append(f"asked for {route.request.url}")
        route.abort()

    def open(self, url):
        self.page.goto(url)
        return self.settle()

    def settle(self):
        """Waits until every frame has arrived and is painted."""
        player = self.page.locator(".player[data-state=complete]").first
        player.wait_for(timeout=15_000)
        player.evaluate(PAINTED)
        return self

    def slider(self, name):
        return self.page.get_by_role("slider", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, selector):
        self.page.locator(selector).click()
        return self.settle()

    def press(self, key):
        self.page.keyboard.press(key)
        return self.settle()

    def slot(self, name):
        return self.page.locator(f"[data-slot={name}]")

    def sentence(self, tile=0):
        return self.slot(f"sentence-{tile}").text_content()

    def drawn(self, slot):
        return self.slot(slot).evaluate(DRAWN)
