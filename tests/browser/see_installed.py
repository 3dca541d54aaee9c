"""Runs an installed `outofsample` command from its own folder, and sees every lesson draw."""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from outofsample.lessons import NAMES

from .driving import Visitor, free_port, launch, running, wait_for_port

command, port = Path(sys.argv[1]), free_port()
options = "--no-browser", "--port", str(port)
with running(command, *options, cwd=command.parent), sync_playwright() as playwright:
    wait_for_port(port)
    visitor = Visitor(launch(playwright)).open(f"http://127.0.0.1:{port}/app")
    assert "At degree 2" in visitor.sentence()
    for name in NAMES:
        assert visitor.click(f"#lesson-{name}").faults() == []
    assert visitor.problems == []
    print(f"The installed command drew all {len(NAMES)} lessons.")
