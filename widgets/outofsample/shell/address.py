"""The address holds a visit's whole state. Whatever it leaves out has its starting value.

It never holds the visitor's data: only a short digest of it, and the positions of its columns.
"""

import re
import zlib
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from outofsample.data.dataset import Dataset
from outofsample.data.sources import OWN
from outofsample.live.controls import Choice, Control, Ticks, as_text
from outofsample.live.parts import needs
from outofsample.live.shared import SIMULATION, SOURCE_SETTINGS
from outofsample.runtime.screen import Screen
from outofsample.runtime.visit import Visit

from .notes import Note

# How the page looks. The browser reads and writes these itself, so they work in an export too.
DISPLAY = {
    "projector": ("true", "false"),
    "embed": ("true", "false", "scene"),
    "theme": ("light", "dark"),
}
_NOT_OURS = ("bokeh-", "utm_", "fbclid", "gclid")
_POSITIONS = re.compile(r"~\d{1,4}(,~\d{1,4})*")
_DIGEST = re.compile("[0-9a-f]{6}")


def follow(visit: Visit, query: Mapping[str, str]) -> list[Note]:
    """Go where the address says, and return a note for each value that was not used."""
    settings = {k: v for k, v in query.items() if not k.startswith(_NOT_OURS)}
    refusals = _go(visit, {kind: settings.pop(kind, "") for kind in ("lesson", "scene", "view")})
    start = visit.keeping_at_start()
    refusals += visit.change({name: settings.pop(name, value) for name, value in start.items()})
    settings.pop("tile", "")  # the browser's too
    if settings.get("embed", "").lower() in ("true", "scene"):
        visit.course = [visit.lesson]
    for name, allowed in DISPLAY.items():
        if (value := settings.pop(name, allowed[0])).lower() not in allowed:
            refusals.append(
                f"“{name}={value:.40}” was not used: it must be {' or '.join(allowed)}."
            )
    notes = _check_data(visit, settings)
    sources = {name: settings.pop(name) for name in list(settings) if name in SOURCE_SETTINGS}
    refusals += visit.change(sources)
    offers = visit.screen().offers
    for name, text in settings.items():
        if isinstance(offers.get(name), Mapping) and _POSITIONS.fullmatch(text):
            settings[name] = _by_name(text, visit.controls[name], offers[name])
    refusals += visit.change(settings)
    return notes + [Note("refused", text) for text in refusals]


def of(visit: Visit, screen: Screen) -> str:
    query: dict[str, Any] = {"lesson": screen.lesson.name}
    if screen.scene:
        query["scene"] = screen.scene.name
    if screen.view.name != (screen.scene.view if screen.scene else screen.lesson.views[0].name):
        query["view"] = screen.view.name
    if screen.click:
        query["click"] = screen.click
    query |= {name: as_text(value).lower() for name, value in visit.keeping_changes().items()}
    query |= {name: spelt(visit, screen, name, value) for name, value in screen.departures.items()}
    if _own_sources(screen) and visit.experiment.own_data:
        query["data"] = _digest(visit.experiment.own_data)
    return "?" + urlencode(query, safe=",")


def spelt(visit: Visit, screen: Screen, name: str, value: Any) -> str:
    """A setting's value as it stands in an address."""
    private = _offers_columns(visit.controls[name], _own_sources(screen))
    return _by_position(value, screen.offers[name]) if private else as_text(value)


def _own_sources(screen: Screen) -> list[str]:
    return [source for source in SIMULATION if screen.values[source] == OWN]


def _go(visit: Visit, wanted: Mapping[str, str]) -> list[str]:
    refusals, place = [], {"lesson": visit.course[0].name}
    visit.go(**place)
    for kind, name in wanted.items():
        try:
            if name:
                visit.go(**place | {kind: name})
                place[kind] = name
        except ValueError as error:
            refusals.append(str(error))
    visit.restore()
    return refusals


def _check_data(visit: Visit, settings: dict[str, str]) -> list[Note]:
    """Takes the digest out of `settings`, and with it whatever needs data that is not here."""
    digest = settings.pop("data") if _DIGEST.fullmatch(settings.get("data", "")) else ""
    data, own = visit.experiment.own_data, [s for s in SIMULATION if settings.get(s) == OWN]
    if data and digest in ("", _digest(data)):
        return []
    if not (digest or own):
        return []
    for name, value in list(settings.items()):
        if _POSITIONS.fullmatch(value) or (name in own and not data):
            del settings[name]
    instead = f"{data.name}, with the response {data.y_label}" if data else "simulated data"
    if visit.scene and not data:
        instead = "the scene’s own data"
    text = (
        "This link was made with a file, or a choice of columns, that is not here: a link never "
        f"carries data. You are seeing {instead}. Choose the file and columns under Data."
    )
    return [Note("missing-data", text)]


def _digest(data: Dataset) -> str:
    """Too short to tell anything about the data, but it changes with the choice of columns."""
    choices = repr((data.y_label, data.features, data.curve_input))
    return f"{zlib.crc32(choices.encode() + data.y.tobytes()) >> 8:06x}"


def _offers_columns(control: Control, own_sources: list[str]) -> bool:
    if not isinstance(control, Choice | Ticks) or not callable(control.options):
        return False
    return any(source in needs(control.options) for source in own_sources)


def _by_position(value: str | tuple[str, ...], options: Mapping[str, str]) -> str:
    chosen = [value] if isinstance(value, str) else value
    return ",".join(f"~{list(options).index(each)}" for each in chosen)


def _by_name(positions: str, control: Control, options: Mapping[str, str]) -> str:
    names = {f"~{i}": name for i, name in enumerate(options)}
    chosen = tuple(names.get(each, each) for each in positions.split(","))
    return as_text(chosen if isinstance(control, Ticks) else chosen[0])
