"""Runs an installed `outofsample` command from its own folder: every lesson, and a vote."""

import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from outofsample.lessons import NAMES

from .driving import Visitor, free_port, launch, running

command, port = Path(sys.argv[1]), free_port()
options = "--no-browser", "--port", str(port), "--classroom", "--address", "127.0.0.1"
with (
    running(command, *options, cwd=command.parent, stdout=subprocess.PIPE) as server,
    sync_playwright() as playwright,
):
    link = next(line for line in server.stdout if " is at " in line).split(" is at ")[1].split()[0]
    browser = launch(playwright)
    visitor, phone = Visitor(browser).open(link), Visitor(browser, 390, 844)
    assert "At degree 2" in visitor.sentence()
    for name in NAMES:
        assert visitor.click(f"#lesson-{name}").faults() == []
    visitor.go("?lesson=optimism&scene=formula")
    phone.page.goto(f"http://127.0.0.1:{port}/vote")
    phone.button("Four times").click()
    visitor.page.get_by_text("of 1 voted").wait_for()
    assert visitor.problems == []
    print(f"The installed command drew all {len(NAMES)} lessons, and took a vote.")
