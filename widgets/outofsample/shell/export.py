"""Lessons as self-contained pages, which need neither Python nor a network."""

import gzip
from base64 import b64encode
from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson
from bokeh.resources import Resources

from outofsample.experiment import Experiment
from outofsample.lessons import course
from outofsample.live.frames import all_frames
from outofsample.live.lesson import Lesson
from outofsample.live.packing import dumps
from outofsample.live.sheet import Sheet
from outofsample.live.visit import Visit

from . import markup
from .kit import kit, script

MAX_BYTES = 12_000_000


def sheets(visit: Visit) -> list[Sheet]:
    """What is on screen, the other views with the same settings, and then every scene."""
    return [visit.sheet(), *_other_sheets(visit.copy())]


def _other_sheets(visit: Visit) -> Iterator[Sheet]:
    for view in visit.lesson.views:
        visit.go(view=view.name)
        yield visit.sheet()
    for scene in visit.lesson.scenes:
        visit.go(scene=scene.name)
        yield visit.sheet()


def as_html(screens: Sequence[Sheet], linked: Sequence[Lesson] = ()) -> str:
    """`linked` are the lessons whose pages will lie beside this one."""
    lesson = screens[0].lesson
    sweeps = {sweep.key: sweep for sheet in screens for sweep in sheet.sweeps.values()}
    content = {
        "kit": orjson.Fragment(kit()),
        "pages": [markup.page(sheet, linked or [lesson], fixed=True) for sheet in screens],
        "frames": {key: orjson.Fragment(all_frames(sweep)) for key, sweep in sweeps.items()},
    }
    html = markup.TEMPLATES.get_template("export.html").render(
        title=lesson.question,
        bokeh=Resources(mode="inline", components=["bokeh"], log_level="warn").js_raw,
        content=b64encode(gzip.compress(dumps(content), 6, mtime=0)).decode(),
        script=script("link-export"),
    )
    if (size := len(html.encode())) > MAX_BYTES:
        raise ValueError(
            f"This page would take {size / 1e6:.0f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB. "
            "Use fewer rows or features."
        )
    return html


def write_lesson(name: str, file: Path, experiment: Experiment, site: bool = False) -> None:
    visit = Visit(course(), experiment)
    visit.go(name)
    file.write_text(as_html(sheets(visit), course() if site else ()), encoding="utf-8")


def write_site(folder: Path, experiment: Experiment) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in course():
        write_lesson(lesson.name, folder / f"{lesson.name}.html", experiment, site=True)
    (folder / "index.html").write_bytes((folder / f"{course()[0].name}.html").read_bytes())
