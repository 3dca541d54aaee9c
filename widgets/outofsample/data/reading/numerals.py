"""Numbers as people write them: with a decimal point or comma, in thousands, with a unit."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, filterfalse, repeat

_SPREADSHEET_ERRORS = "#N/A #DIV/0! #NULL! #NUM! #VALUE! #REF! #NAME? #SPILL! #CALC!"
MISSING = frozenset(
    {"", "?", "..", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", *_SPREADSHEET_ERRORS.split()}
)
# Among words these can be levels in their own right, so they mark a gap only among numbers.
MISSING_NUMBER = MISSING | {".", "...", "…", "-", "–", "—", "na", "n.a.", "null", "None"}

FEW_LEVELS = 10

_OTHER_MARK = {".": ",", ",": "."}
_SPACERS = " \u00a0\u202f\u2009'’"
# Unicode's currency symbols, and the dollars that letters tell apart.
_CURRENCY = r"(?:[A-Z]{1,2}\$|[$¢-¥֏؋৲৳૱௹฿៛\u20a0-\u20cf﷼＄￠￡￥￦])"
_HAS_MARK = re.compile("[.,]").search
_SIGN = re.compile(rf"{_CURRENCY}|%")
_WORD_UNIT = re.compile(r"(?<=\d)(?:\s[^\W\d]|\s?[a-zµ°])[^\s\d.,]{0,5}[23]?$")


def _pattern(mark: str) -> re.Pattern[str]:
    other = _OTHER_MARK[mark]
    grouped = rf"[1-9]\d{{0,2}}+(?:[{other}{_SPACERS}]\d{{3}})+"
    if mark == ".":
        grouped += r"|[1-9]\d?(?:,\d\d)+,\d{3}"  # lakhs and crores
    digits = rf"(?:\d++|{grouped})(?:[{mark}]\d*+)?|[{mark}]\d++"
    return re.compile(rf"[-+−]?(?:{digits})(?:[eE][-+−]?\d+)?", re.ASCII)


_NUMBER = {mark: _pattern(mark) for mark in _OTHER_MARK}


def is_number(cell: str) -> bool:
    if _NUMBER["."].fullmatch(cell):
        return True
    sign = _SIGN.search(cell)
    bare = _bare(cell, sign[0] if sign else "")
    return any(pattern.fullmatch(bare) for pattern in _NUMBER.values())


def is_word(cell: str) -> bool:
    return cell not in MISSING_NUMBER and not is_number(cell)


def _bare(cell: str, unit: str) -> str:
    """Without its unit, and without the accountant's forms: (2) is −2, and $- is 0."""
    if unit and unit in cell:
        before, _, after = (part.strip() for part in cell.rpartition(unit))
        if before in ("", "-", "−", "(") or after in ("", ")"):
            cell = "0" if before + after in ("-", "–") else before + after
    return f"-{cell[1:-1].strip()}" if cell[:1] == "(" and cell[-1] == ")" else cell


class Numerals:
    """The different cells of one column, and how each decimal mark would read them."""

    def __init__(
        self, cells: Sequence[str], unit: str = "", whole: "Numerals | None" = None
    ) -> None:
        """The cells may be some of a `whole` column's, which then need no second look."""
        self.cells = list(filterfalse(MISSING_NUMBER.__contains__, dict.fromkeys(cells)))
        text = "".join(self.cells)
        # A few values that repeat, such as 10 mg and 20 mg, are the levels of a category.
        varied = len(self.cells) > FEW_LEVELS or len(self.cells) == len(cells)
        unit = unit or _shared_sign(self.cells, text)
        self.unit = unit or (_shared_word(self.cells) if varied else "")
        dressed = self.unit or "(" in text
        self._bare = [_bare(cell, self.unit) for cell in self.cells] if dressed else self.cells
        self._marks = {mark for mark in _NUMBER if mark in text}
        self._unread: dict[str, set[str]] = {
            mark: whole._unread[mark].intersection(self._bare)
            if whole and whole.unit == self.unit
            else set(filterfalse(number.fullmatch, self._bare))
            for mark, number in _NUMBER.items()
        }

    @property
    def evident_mark(self) -> str:
        """The decimal mark that reads more of the cells; empty if neither does."""
        point, comma = len(self._unread["."]), len(self._unread[","])
        return "" if point == comma else "." if point < comma else ","

    @property
    def evidence(self) -> Counter[str]:
        """For a mark that reads the whole column, how many cells only it can read."""
        sound = [mark for mark, unread in self._unread.items() if not unread]
        return +Counter({mark: len(self._unread[_OTHER_MARK[mark]]) for mark in sound})

    def doubtful(self, marks: str = ".,") -> str:
        """The first cell, such as 1,234, that has two readings and one of these marks."""
        return next((self._doubtful[mark] for mark in self._doubtful if mark in marks), "")

    @cached_property
    def _doubtful(self) -> dict[str, str]:
        found: dict[str, str] = {}
        point, comma = self._unread.values()
        either = filterfalse(comma.__contains__, filterfalse(point.__contains__, self._bare))
        for bare in filter(_HAS_MARK, either):
            if (mark := "." if "." in bare else ",") not in found:
                found[mark] = self.cells[self._bare.index(bare)]
            if found.keys() == self._marks:
                break
        return found

    def suggests_thousands(self, separator: str) -> bool:
        """As 850 beside 1.100 does. Between commas or in a workbook, 1.125 is no such sign."""
        whole = [bare for bare in self._bare if bare.lstrip("-−").isdigit() and bare != "0"]
        padded = any(bare.endswith("0") and bare[-4:-3] in (".", ",") for bare in self._bare)
        hundreds = separator not in ("", ",") and max(map(len, whole), default=0) == 3
        return bool(whole) and (padded or hundreds)

    def remarkable(self, mark: str) -> str:
        """A cell whose reading is worth a note; empty if all are plain."""
        # 1.234 is plain enough, and so is 1,234 among other decimal commas.
        is_plain = mark == "." or self.evident_mark
        cell = self.doubtful(_OTHER_MARK[mark] if is_plain else ".,")
        if cell or self._bare is self.cells:
            return cell
        return next((c for c, bare in zip(self.cells, self._bare, strict=True) if c != bare), "")

    def read(self, mark: str) -> dict[str, float]:
        """The value of each cell that is a number under this decimal mark."""
        unread = self._unread[mark]
        readable = [bare not in unread for bare in self._bare] if unread else repeat(True)
        cells, text = compress(self.cells, readable), "\n".join(compress(self._bare, readable))
        for separator in _OTHER_MARK[mark] + _SPACERS:
            text = text.replace(separator, "")
        plain = text.replace(mark, ".").replace("−", "-").split()
        return dict(zip(cells, map(float, plain), strict=True))


def decimal_marks(columns: Sequence[Numerals], separator: str = "") -> list[str]:
    """Each column's decimal mark; empty where nothing settles it.

    A text file has a separator, and one program wrote all its numbers, so its columns speak for
    each other. The numbers of a workbook say nothing of how those typed as text were meant.
    """
    pooled = sum((column.evidence for column in columns), Counter[str]())
    return [_settle(c, pooled if separator else c.evidence, separator) for c in columns]


def _settle(column: Numerals, evidence: Counter[str], separator: str) -> str:
    if (own := column.evident_mark) and not column.doubtful(_OTHER_MARK[own]):
        return own
    if evidence:
        mark, *rivals = evidence
        # One cell may be a slip of the finger, and must not multiply a column by a thousand.
        slip = evidence[mark] == 1 and column.doubtful(_OTHER_MARK[mark])
        return "" if rivals or slip else mark
    if not (cell := column.doubtful()):
        return "."
    if re.match(rf"[-−(]?{_CURRENCY}.*,", cell) and (separator != ";" or column.unit != "€"):
        return "."  # $95,000
    # Semicolons come from countries that write a decimal comma.
    usual = "," if separator == ";" else "."
    unsure = column.doubtful(_OTHER_MARK[usual]) or column.suggests_thousands(separator)
    return "" if unsure else usual


def _shared_sign(cells: Sequence[str], text: str) -> str:
    """One currency, or a percent sign on every number: 12% beside 0.12 has no one reading."""
    if ("$" in text or not text.isascii()) and (currency := re.search(_CURRENCY, text)):
        return currency[0]
    return "%" if "%" in text and not any(is_number(c) for c in cells if "%" not in c) else ""


def _shared_word(cells: Sequence[str]) -> str:
    found = _WORD_UNIT.search(cells[0]) if cells else None
    unit = found[0].strip() if found else ""
    return unit if unit and all(cell.endswith(unit) for cell in cells) else ""
