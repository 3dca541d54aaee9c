"""Lays a screen out as regions of HTML. Control values are left out: the browser fills them in."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from outofsample.data import limits
from outofsample.folders import ASSETS
from outofsample.live.controls import Numbers
from outofsample.live.lesson import Lesson
from outofsample.live.shared import SHARED
from outofsample.live.words import after_number, as_html, short
from outofsample.runtime.screen import Screen
from outofsample.runtime.story import grid, neighbours
from outofsample.runtime.typeset import explanation
from outofsample.units.files import MAX_STEPS

TEMPLATES = Environment(
    loader=FileSystemLoader(ASSETS / "page" / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "short": short,
    "words": as_html,
    "after_number": after_number,
    "kind": lambda control: type(control).__name__,
}
TEMPLATES.globals |= {"limits": limits, "MAX_STEPS": MAX_STEPS}


@cache
def macros(file: str) -> Any:
    return TEMPLATES.get_template(f"{file}.html").module


def shell() -> str:
    return str(macros("frame").shell())


def page(
    screen: Screen, course: Sequence[Lesson], stored: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """All that the browser needs but the frames. `stored`: what an export's controls can offer."""
    exported = screen.exported
    frame, lesson, view, story = macros("frame"), macros("lesson"), screen.view, screen.story
    regions = {
        "course": frame.course(screen, course, exported),
        "settings": macros("controls").settings(screen, stored),
        "heading": frame.heading(screen, exported),
        "stage": _stage(screen, course, exported),
        "question": lesson.question(story and story.scene.question),
        "story": lesson.story(
            screen, course, *neighbours(screen.lesson, screen.scene, course), exported
        ),
        "about": lesson.about(screen.lesson, exported),
        "explanation": explanation(view.home or screen.lesson),
        "guesses": macros("guesses").summary(screen.lesson, exported),
        "stored": "",
        "sources": macros("data").sources(_real_data(screen)),
    }
    for t, tile in enumerate(() if screen.unserved else view.tiles):
        regions[f"controls-{t}"] = macros("controls").tile(screen, tile, stored)
    swept = [slider.name for slider in view.sliders]
    return {
        "title": f"{screen.lesson.label} · Out of Sample",
        "place": list(screen.place),
        "regions": {name: str(html) for name, html in regions.items()},
        "values": {**screen.values, "click": screen.click},
        "steps": {name: o for name, o in screen.offers.items() if isinstance(o, tuple)},
        "swept": swept,
        "work": _work(screen),
        "records": sorted(screen.lesson.records & screen.values.keys()),
        "slots": {slot: sweep.key for slot, sweep in screen.sweeps.items()},
        "grids": [grid(tile) for tile in view.tiles],
        "story": story
        and {
            "steps": story.plan(screen.preset),
            "pinned": [name for name in swept if name not in story.scene.free],
        },
    }


def _stage(screen: Screen, course: Sequence[Lesson], exported: bool) -> str:
    if not screen.view.tiles:
        return macros("unit").slide(screen)
    lesson = macros("lesson")
    return lesson.unserved() if screen.unserved else lesson.stage(screen.view, course, exported)


def _work(screen: Screen) -> list[str]:
    """The settings that hold what a learner enters: cells, and the scene's own free choices."""
    scene = screen.scene
    free = scene.free if scene and not screen.lesson.is_lecturers(scene) else ()
    controls = (control for tile in screen.view.tiles for control in tile.controls)
    return [
        control.name
        for control in controls
        if isinstance(control, Numbers) or (control.name in free and control.name not in SHARED)
    ]


def _real_data(screen: Screen) -> list[Any]:
    sets = (screen.sources[source].real for source in screen.used_sources)
    return list(dict.fromkeys(filter(None, sets)))


@cache
def invitation(url: str) -> str:
    """How a class opens the lessons; nothing outside classroom mode."""
    return str(macros("frame").invitation(url, qr_code(url))) if url else ""


def qr_code(url: str) -> str:
    return segno.make(url, micro=False).svg_data_uri(light="#fff")
