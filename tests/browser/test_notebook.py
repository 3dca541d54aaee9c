"""The tour, in a real JupyterLab with no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from .driving import free_port, running, wait_for_port

TOUR = Path(__file__).parents[2] / "docs" / "tour.ipynb"
OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--IdentityProvider.token=tour",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]

# In JupyterLab the widget holds events back until a cell has run; elsewhere it cannot.
SEND_AT_ONCE = """
import gc, jupyter_bokeh
for each in gc.get_objects():
    if type(each) is jupyter_bokeh.BokehModel:
        each.combine_events = False
"""


# With that variable set, Panel displays through jupyter_bokeh's widget, as it does in VS Code.
@pytest.fixture(params=[{}, {"VSCODE_PID": "1"}], ids=["jupyterlab", "as a widget"])
def lab(request, tmp_path):
    shutil.copy(TOUR, tmp_path)
    port = free_port()
    command = sys.executable, "-m", "jupyterlab", f"--port={port}", *OPTIONS
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    private = {name: str(tmp_path / f".{name}") for name in folders} | request.param
    with running(*command, cwd=tmp_path, env=os.environ | private, stderr=subprocess.DEVNULL):
        wait_for_port(port)
        yield f"http://127.0.0.1:{port}/lab/tree/tour.ipynb?token=tour"


def command(page, name):
    page.evaluate("async (name) => { await jupyterapp.commands.execute(name); }", name)


def in_kernel(page, code):
    """What the code prints."""
    return page.evaluate(
        """async (code) => {
            const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
            const future = kernel.requestExecute({code});
            let printed = "";
            future.onIOPub = ({content}) => { printed += content.text ?? content.evalue ?? ""; };
            await future.done;
            return printed.trim();
        }""",
        code,
    )


def test_the_tour(new_visitor, lab, request):
    visitor = new_visitor(1400, 5000)
    page, as_widget = visitor.page, "widget" in request.node.name
    page.goto(lab)
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'",
        timeout=90_000,
    )
    # The first two cells run twice, and their second output must still hold Panel's scripts.
    for _ in range(2):
        command(page, "notebook:run-cell-and-select-next")
    page.wait_for_function("window.Bokeh?.Panel", timeout=90_000)
    command(page, "notebook:run-all-cells")
    players = page.locator(".player")
    expect(page.locator(".player[data-state=complete]")).to_have_count(3, timeout=90_000)
    assert page.locator("[data-mime-type*='error'], [data-mime-type*='stderr']").count() == 0
    first, second, third = (players.nth(i).locator(".sentence").first for i in range(3))
    expect(first).to_contain_text("The degree 7 fit")
    expect(second).to_contain_text("At degree 7")
    expect(third).to_contain_text("KNeighborsRegressor")

    expect(page.locator(".jp-OutputArea .bk-Figure")).to_have_count(1)  # the HoloViews overlay

    if as_widget:
        in_kernel(page, SEND_AT_ONCE)
    in_kernel(page, "experiment.degree = 4")
    expect(first).to_contain_text("The degree 4 fit")
    expect(second).to_contain_text("At degree 4")

    players.first.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    expect(second).to_contain_text("At degree 5")
    assert in_kernel(page, "print(experiment.degree)") == "5"
    before = first.text_content()
    players.first.get_by_role("button", name="New sample").click()
    expect(first).not_to_have_text(before)

    if as_widget:
        visitor.problems = []  # the widget asks for Panel's style sheets, and does without them
        return

    # Saved, and opened again with no Python behind it, the slider still sweeps.
    command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    players.first.get_by_role("slider", name="Polynomial degree").press("End", timeout=60_000)
    expect(first).to_contain_text("The degree 15 fit")
    visitor.problems = [each for each in visitor.problems if each.startswith("asked for")]
