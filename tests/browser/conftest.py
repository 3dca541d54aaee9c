import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from .driving import Visitor, launch, serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromium"):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def url(browser):
    with serving() as server:
        yield server.url


@pytest.fixture
def new_visitor(browser):
    """Makes tabs. A console error, or a request to the outside, fails the test."""
    visitors = []

    def make(*size, **options):
        visitors.append(Visitor(browser, *size, **options))
        return visitors[-1]

    yield make
    problems = [problem for each in visitors for problem in each.problems]
    for each in visitors:
        each.context.close()
    assert problems == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
