"""python -m tests.browser.gallery retakes the pictures in the README and the manual."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from outofsample.lessons import NAMES

from .driving import Visitor, launch, serving

PICTURES = Path(__file__).parents[2] / "assets" / "pictures"
PLACES = {
    "optimism": "&degree=7",
    "crossval": "&scene=taking-turns",
    "subsets": "&table=hitters&size=7",
    "inference": "&view=halves&table=cars",
    "splitting": "&view=rivals&n=200",
    "aggregation": "&n=100",
}

with serving() as server, sync_playwright() as playwright:
    visitor = Visitor(launch(playwright))
    for name in NAMES:
        visitor.open(f"{server.url}?lesson={name}{PLACES.get(name, '')}")
        visitor.page.screenshot(path=PICTURES / f"{name}.png")
