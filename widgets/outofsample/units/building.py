"""From a unit's file to a `Unit`, or else to all its mistakes."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from outofsample.data.dataset import DataFile, Dataset
from outofsample.data.sources import OWN
from outofsample.lessons import NAMES
from outofsample.live.lesson import Scene
from outofsample.live.unit import Unit

from . import files
from .document import Data, Entry, if_valid, usable, validate
from .mistakes import Mistake, Mistakes
from .rehearsal import rehearse
from .steps import Draft


def read(name: str | Path) -> Unit:
    """The unit at this path, or of this name. It is played once, so it is known to work."""
    path = files.locate(name) or Path(name)
    try:
        raw = files.load(path)
    except ValueError as error:
        raise Mistakes(str(path), [Mistake("", str(error))]) from None
    mistakes = validate(raw)
    data, data_file = _data(if_valid(Data, raw.get("data")), path, mistakes)
    drafts = []
    for number, table in enumerate(raw["step"] if isinstance(raw.get("step"), list) else (), 1):
        entry = usable(Entry, table)
        if not entry or (entry == Entry() and table):  # all that is wrong with it has been said
            continue
        drafts.append(draft := Draft(entry, number, data, has_data="data" in raw))
        rehearse(draft)
        mistakes += draft.mistakes
    if mistakes:
        raise Mistakes(str(path), mistakes)
    notes = [note for draft in drafts for note in draft.notes]
    if data and not any(OWN in draft.settings.values() for draft in drafts):
        notes.append(Mistake("data", 'No step uses it. Set curve = "own" or table = "own" in one.'))
    return Unit(
        _distinct(slug(path.stem) or "unit", NAMES),
        raw.get("title") or path.stem,
        "",
        list({draft.view.name: draft.view for draft in drafts}.values()),
        _named(drafts),
        explanation="",
        data=data,
        data_file=data_file,
        notes=[f"Note on {note}" for note in notes],
    )


def _data(
    table: Data | None, unit: Path, mistakes: list[Mistake]
) -> tuple[Dataset | None, DataFile | None]:
    if table is None:
        return None, None
    keywords = table.model_dump(exclude={"file"}, exclude_defaults=True)
    try:
        file = files.data_file(table.file, unit)
    except (ValueError, OSError) as error:
        mistakes.append(Mistake("data.file", str(error)))
        return None, None
    try:
        return files.read_data(file, keywords), DataFile(table.file, keywords)
    except ValueError as error:
        mistakes.append(Mistake(_blamed(keywords, str(error)), str(error)))
        return None, None


def _blamed(keywords: dict[str, Any], message: str) -> str:
    """The key whose value the reader's message quotes first."""
    quoted = re.search("“(.*?)”", message)
    for key, value in keywords.items():
        if quoted and quoted[1] in map(str, value if isinstance(value, list | dict) else [value]):
            return f"data.{key}"
    return "data"


def _named(drafts: list[Draft]) -> list[Scene]:
    """A step is named for its title, so its address outlasts changes to the other steps."""
    scenes: dict[str, Scene] = {}
    for draft in drafts:
        assert draft.scene
        name = _distinct(slug(draft.scene.title) or f"step-{draft.number}", scenes)
        scenes[name] = replace(draft.scene, name=name, minutes=draft.entry.minutes)
    return list(scenes.values())


def slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", re.sub("['’]", "", text.lower()))
    letters = "".join(each for each in plain if not unicodedata.combining(each))
    return "-".join(re.findall("[a-z0-9]+", letters))[:40].strip("-")


def _distinct(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name}-{i}" for i in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
