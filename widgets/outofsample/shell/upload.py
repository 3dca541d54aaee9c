"""A visitor's own file, from its arrival in chunks to the data set that the lessons use."""

import json
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from outofsample.data import limits
from outofsample.data.dataset import DataFile, Dataset
from outofsample.data.reading.design import to_dataset
from outofsample.data.reading.files import Reading, read_file
from outofsample.data.reading.options import ReadOptions
from outofsample.data.reading.raw_data import RawData
from outofsample.live.unit import Unit
from outofsample.runtime.visit import Visit

Form = Mapping[str, list[str]]  # the fields of templates/data.html
_ROLE = "role:"
_GUESSED = ReadOptions()


@dataclass(frozen=True)
class Choices:
    """What to fit. Without a response or features, the reader's defaults apply."""

    response: str = ""
    features: Sequence[str] | None = None
    log: bool = False
    curve_input: str = ""
    family: str = ""


@dataclass
class Upload:
    """Fields are replaced and never changed in place, so that visitors' copies can share them."""

    reading: Reading | None = None  # the file in the Data form
    choices: Choices = field(default_factory=Choices)  # as the form shows them
    used: DataFile | None = None  # the last that was put to use
    first_column: int = 0  # of those that the preview shows
    problem: str = ""
    choices_refused: bool = False  # the problem is with them, and not with a new file
    _content: bytes = b""
    _chunks: tuple[bytes, ...] = ()

    def receive(self, chunk: str, first: bool) -> None:
        if first:
            self._chunks = ()
        # One chunk past the limit is kept, for the reader to refuse.
        if sum(map(len, self._chunks)) <= limits.MAX_BYTES:
            self._chunks += (b64decode(chunk),)

    def open(self, name: str, form: Form | None = None) -> None:
        """Opens what was received. `form` is the old file's, which stays if that fails."""
        content, self._chunks = b"".join(self._chunks), ()
        if form:
            self.choices = _choices(form, self.choices)
        self.load(content, name)

    def load(self, content: bytes, name: str, options: ReadOptions = _GUESSED) -> None:
        """A ValueError leaves the form as it was. Other files come with their fault in the form."""
        self.choices_refused = False
        reading = read_file(content, name, options)
        may_be_mended = reading.has_numbers or len(reading.sheets) > 1
        if not may_be_mended and (self.reading or not reading.preview):
            raise ValueError(f"“{name}” was not opened. {reading.error or limits.TOO_FEW_ROWS}")
        if len(reading.sheets) > 1:  # as the form will say
            reading.options = replace(options, sheet=reading.sheet or None)
        self.reading, self._content, self.first_column = reading, content, 0
        self.choices = _carried_over(Choices(), None, reading.raw)

    def revise(self, form: Form) -> None:
        """Reads the file again, and keeps every choice that still applies."""
        before, options = self._opened(), _options(form)
        choices = _choices(form, self.choices)
        self.first_column = int(_field(form, "first_column") or 0)
        if options.sheet not in (None, before.sheet):
            options, choices = ReadOptions(options.sheet, decimal=options.decimal), Choices()
        names_may_change = any(
            getattr(options, name) != getattr(before.options, name)
            for name in ("header_row", "encoding")
        )
        after = self._read(_by_new_names(options, {}) if names_may_change else options)
        if names_may_change and after.raw:
            after = self._read(_by_new_names(options, _renaming(before.raw, after.raw)))
        self.choices = _carried_over(choices, before.raw, after.raw)

    def choose(self, form: Form) -> Dataset:
        self._read(_options(form))
        return self.use(_choices(form, Choices()))

    def use(self, choices: Choices) -> Dataset:
        reading = self._opened()
        self.choices, self.choices_refused = choices, True
        raw = reading.require()
        self.choices = _carried_over(choices, raw, raw)
        response = raw.column(choices.response or raw.default_response).name
        features = None
        if choices.features is not None:
            features = [name for name in choices.features if name != response]
            if tuple(features) == raw.default_features(response):
                features = None
            else:  # named with the rest, so that the notes still say why they are not used
                features += [c.name for c in raw.columns if not c.is_candidate]
        wanted: dict[str, Any] = {"response": response, "log": choices.log, "features": features}
        wanted |= {"curve_input": choices.curve_input or None, "family": choices.family or None}
        data = to_dataset(raw, **wanted)
        self.choices_refused = False
        given = {name: value for name, value in wanted.items() if value}
        self.used = DataFile(reading.name, given | reading.options.keywords())
        return data

    def _opened(self) -> Reading:
        if self.reading is None:
            raise ValueError("Choose a file first.")
        return self.reading

    def _read(self, options: ReadOptions) -> Reading:
        reading = self._opened()
        if options != reading.options:
            self.reading = reading = read_file(self._content, reading.name, options)
        return reading


def file_in_use(visit: Visit, upload: Upload) -> DataFile | None:
    """Where the visit's own data came from. A unit's stays in use in the lessons beside it."""
    for each in visit.course:
        if isinstance(each, Unit) and each.data and each.data is visit.experiment.own_data:
            return each.data_file
    return upload.used


def _field(form: Form, name: str) -> str:
    return next(iter(form.get(name, ())), "")


def _options(form: Form) -> ReadOptions:
    """`rows` are ticked in the preview, and `data_rows` are those that the reader would tick."""
    ticked, guessed = ({*map(int, form.get(name, ()))} for name in ("rows", "data_rows"))
    roles = {key.removeprefix(_ROLE): _field(form, key) for key in form if key.startswith(_ROLE)}
    holdout = json.loads(_field(form, "holdout") or "null")
    return ReadOptions(
        sheet=_field(form, "sheet") or None,
        header_row=int(row) if (row := _field(form, "header_row")) else None,
        decimal=_field(form, "decimal") or None,
        encoding=_field(form, "encoding") or None,
        roles={name: role for name, role in roles.items() if role},
        keep_rows=sorted(ticked - guessed) or (),
        skip_rows=sorted(guessed - ticked) or (),
        holdout=tuple(holdout) if isinstance(holdout, list) else holdout,
        groups=_field(form, "groups") or None,
    )


def _by_new_names(options: ReadOptions, renamed: Mapping[Any, str]) -> ReadOptions:
    """Without whatever names a column that is gone."""
    roles = {renamed[name]: role for name, role in options.roles.items() if name in renamed}
    holdout = options.holdout
    if isinstance(holdout, tuple):
        holdout = (renamed[holdout[0]], holdout[1]) if holdout[0] in renamed else None
    return replace(options, roles=roles, holdout=holdout, groups=renamed.get(options.groups))


def _choices(form: Form, otherwise: Choices) -> Choices:
    if "response" not in form:  # the form of a file that could not be read
        return otherwise
    response, curve_input = _field(form, "response"), _field(form, "curve_input")
    features, family = form.get("features", []), _field(form, "family")
    return Choices(response, features, "log" in form, curve_input, family)


def _renaming(before: RawData | None, after: RawData) -> dict[str, str]:
    """Another header row or encoding gives the same columns new names."""
    by_place = {column.place: column.name for column in after.columns}
    old = before.columns if before else ()
    moved = {column.name: by_place[column.place] for column in old if column.place in by_place}
    return moved | {name: name for name in after.names}


def _carried_over(choices: Choices, before: RawData | None, after: RawData | None) -> Choices:
    """The choices for a new reading. A column that was not on offer before gets its default."""
    if after is None or not after.numeric_names:
        return choices
    renamed = _renaming(before, after)
    features = set(after.default_features(""))
    if before and choices.features is not None:
        features -= {renamed.get(c.name, "") for c in before.columns if c.is_candidate}
        features |= {renamed.get(name, "") for name in choices.features}
    elif choices.features is not None and choices.response in after.names:
        features = set(choices.features)  # from before a reading that failed
    response, curve_input = renamed.get(choices.response, ""), renamed.get(choices.curve_input, "")
    return Choices(
        response if response in after.response_names else after.default_response,
        [name for name in after.names if name in features],
        choices.log,
        curve_input if curve_input in after.numeric_names else "",
        choices.family,
    )
