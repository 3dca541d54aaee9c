"""The script that “Show code” shows: it computes the numbers on screen again."""

import ast
import inspect
import re
from collections.abc import Callable
from numbers import Real
from textwrap import dedent
from typing import Any

from outofsample.data.dataset import DataFile
from outofsample.data.sources import OWN
from outofsample.experiment import DEFAULTS, SETTINGS
from outofsample.lessons import course
from outofsample.live.parts import needs
from outofsample.live.shared import SIMULATION
from outofsample.runtime.screen import Screen
from outofsample.runtime.visit import Visit

from .upload import Upload, file_in_use

_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "oos": "import outofsample as oos",
    "stats": "from outofsample import stats",
}


def script(visit: Visit, upload: Upload) -> str:
    """The view's method in `stats` calls. A view that simulates many data sets calls the lesson."""
    screen, file = visit.screen(), file_in_use(visit, upload)
    changed = visit.differences(screen.values, DEFAULTS | visit.lesson_defaults())
    if code := screen.view.code:
        lines = [*_arguments(screen, needs(code), changed, file), "", _body(code)]
    else:
        lines = [*_experiment(screen, changed, file), *_lesson(screen, changed)]
    return _with_imports(lines)


def on_table(visit: Visit, upload: Upload, body: str) -> str:
    """A script whose `body` finds the table in use under the name `data`."""
    screen, file = visit.screen(), file_in_use(visit, upload)
    if screen.sources["table"].real is visit.experiment.own_data is not None:
        return _with_imports([_reading(file), body])
    changed = visit.differences(screen.values, DEFAULTS | visit.lesson_defaults())
    lines = _arguments(screen, ("table",), changed, file)
    return _with_imports([*lines, "data = table.data", body])


def _with_imports(lines: list[str]) -> str:
    text = "\n".join(lines)
    imports = [line for name, line in _IMPORTS.items() if re.search(rf"\b{name}\.\w", text)]
    return "\n".join([*imports, "", text.lstrip("\n"), ""])


def _experiment(screen: Screen, changed: dict[str, Any], file: DataFile | None) -> list[str]:
    shared = [f"{name}={value!r}" for name, value in changed.items() if name in SETTINGS]
    lines = []
    if OWN in changed.values():
        shared += [f"{s}={DEFAULTS[s]!r}" for s in SIMULATION if s not in changed]
        shared.append("data=data")
        lines.append(_reading(file))
    if screen.sources["learner"]:
        shared.append("learner=experiment.learner")
    return [*lines, f"experiment = oos.Experiment({', '.join(shared)})"]


def _reading(file: DataFile | None) -> str:
    if not file:
        return "data = experiment.own_data  # from the experiment in your notebook"
    arguments = ", ".join([repr(file.name), *(f"{k}={v!r}" for k, v in file.keywords.items())])
    return f"data = oos.read_table({arguments})"


def _arguments(
    screen: Screen, names: tuple[str, ...], changed: dict[str, Any], file: DataFile | None
) -> list[str]:
    """Lines that give a part's parameters their current values."""
    makers = {source: f"experiment.{source}_source()" for source in SIMULATION}
    makers["learner"] = "experiment.own_learner"
    used = [name for name in names if name in SIMULATION]
    of_sources = {
        "seed",
        "holdout",
        *used,
        *(name for source in used for name in SIMULATION[source]),
    }
    settings = {name: value for name, value in changed.items() if name in of_sources}
    lines = _experiment(screen, settings, file) if makers.keys() & names else []
    return lines + [f"{n} = {makers.get(n) or repr(screen.argument(n))}" for n in names]


def _body(function: Callable[..., Any]) -> str:
    """The function's statements, after any numbers that they name. `return` becomes `print`."""
    source = dedent(inspect.getsource(function))
    definition, lines = ast.parse(source).body[0], source.splitlines()
    assert isinstance(definition, ast.FunctionDef)
    first, last = definition.body[0].lineno - 1, definition.body[-1].lineno - 1
    while lines[first - 1].lstrip().startswith("#"):
        first -= 1
    lines[last] = lines[last].replace("return ", "results = ", 1)
    used = inspect.getclosurevars(function).globals
    constants = [f"{name} = {value!r}" for name, value in used.items() if isinstance(value, Real)]
    return "\n".join([*sorted(constants), dedent("\n".join(lines[first:])), "print(results)"])


def _lesson(screen: Screen, changed: dict[str, Any]) -> list[str]:
    own = [f"{name}={value!r}" for name, value in changed.items() if name not in SETTINGS]
    lesson = screen.view.home or screen.lesson
    view = screen.view.name.split(".")[1] if screen.view.home else screen.view.name
    built_in = any(lesson is each for each in course())
    place = [
        repr(lesson.name) if built_in else "LESSON",
        "experiment",
        f"view={view!r}",
        *own,
    ]
    return [
        f"lesson = oos.lesson({', '.join(place)})",
        "",
        "print(lesson.sentence)",
        "results = lesson.numbers",
        "print(results)",
    ]
