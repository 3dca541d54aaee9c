"""Numbers and sentences as text. Anything that is not marked here is escaped on its way out."""

import math
import re
from html import escape
from typing import SupportsFloat

# Authors find these two here, with the rest.
from outofsample.wording import count as count
from outofsample.wording import listing as listing

# Control characters mark emphasis, so that no column name can be taken for markup.
_OPEN, _CLOSE = "\x02", "\x03"
_STRONG = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_LIVE = re.compile("\x04([A-Za-z0-9_]*)\x06([^\x04\x05]*)\x05")
_ACTION = re.compile("\x0e([a-z_]+):([^\x0f]*)\x0f")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# Smaller than this is rounding error, such as the squared residuals of a perfect fit.
_ZERO = 1e-20


def number(value: float, digits: int = 3) -> str:
    """`digits` significant digits, keeping all of a whole part: 0.0625, 24.2, 1,235, 2.10×10⁶."""
    if math.isnan(value):
        raise ArithmeticError("NaN reached a page.")
    if value < -_ZERO:
        return "−" + number(-value, digits)
    if math.isinf(value) or value < _ZERO:
        return "∞" if value > 1 else "0"
    value *= 1 + 1e-12  # so that a half rounds up, as it does by hand
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    if -4 <= int(exponent) < 6:
        return f"{value:,.{max(digits - 1 - int(exponent), 0)}f}"
    return f"{mantissa}×{power_of_ten(int(exponent))}"


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_RAISED)


def short(value: float) -> str:
    """A setting or a tick, without trailing zeros."""
    if value == 0 or 1e-4 <= abs(value) < 1e7:
        return f"{value + 0:,.10g}".replace("-", "−")
    return re.sub(r"^1×", "", re.sub(r"\.?0*×", "×", number(value, 4)))


def percent(share: float, decimals: int = 0) -> str:
    return f"{round(100 * share, decimals) + 0:,.{decimals}f}%".replace("-", "−")


def fine_percent(share: float) -> str:
    """The smaller the share, the more decimals: 42%, 4.2%, 0.42%."""
    if share >= 0.1 or not share:
        return percent(share)
    return percent(share, 1 if share >= 0.01 else 2)


def small_percent(share: float) -> str:
    """A percentage that never reads as 0 unless it is."""
    return "under 0.01%" if 0 < share < 1e-4 else fine_percent(share)


def two_decimals(value: float) -> str:
    """For a weight or a correlation."""
    return f"{round(value, 2) + 0:.2f}".replace("-", "−")


def tex(value: float, digits: int = 3) -> str:
    """A number for a formula."""
    mantissa, _, power = number(value, digits).replace("−", "-").partition("×10")
    mantissa = mantissa.replace(",", r"\,").replace("∞", r"\infty")
    exponent = power.translate({raised: flat for flat, raised in _RAISED.items()})
    return rf"{mantissa}\times 10^{{{exponent}}}" if power else mantissa


def after_number(unit: str) -> str:
    return unit if unit in ("", "%", "×") else f" {unit}"


def strong(value: str | float, digits: int = 3) -> str:
    """Emphasis inside a sentence or a cell. An int is shown whole, a float by `number`."""
    if not isinstance(value, str):
        value = number(value, digits) if isinstance(value, float) else short(value)
    return f"{_OPEN}{value}{_CLOSE}"


def clipped(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def if_live(text: str, control: str = "") -> str:
    """Words that name a control. An exported page leaves them out, unless it has that `control`."""
    return f"\x04{control}\x06{text}\x05"


def action(name: str, label: str) -> str:
    """A button within a sentence, for one of the protocol's actions. Put it inside `if_live`."""
    return f"\x0e{name}:{label}\x0f"


def with_margin(value: SupportsFloat, margin: SupportsFloat) -> str:
    """A simulated number, emphasised, ± its Monte Carlo margin."""
    return f"{strong(float(value))} ± {number(float(margin), 1)}"


def percent_with_margin(share: SupportsFloat, margin: SupportsFloat, decimals: int = 0) -> str:
    return f"{strong(percent(float(share), decimals))} ± {percent(float(margin), decimals)}"


def as_html(text: str) -> str:
    html = _STRONG.sub(r"<b>\1</b>", escape(text))
    html = _ACTION.sub(r' <button class="inline" data-do="\1">\2</button>', html)
    return _LIVE.sub(r'<span data-needs="\1">\2</span>', html)


def as_plain(text: str) -> str:
    return _LIVE.sub(r"\2", _STRONG.sub(r"\1", _ACTION.sub("", text)))
