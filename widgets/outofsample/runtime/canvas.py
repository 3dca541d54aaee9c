"""The one Bokeh plot that shows every figure.

It has a layer for each kind of mark, with all of its style read from columns. The browser makes
a few copies and refills them, so neither a new lesson nor a new visitor builds any plot.
Building them through HoloViews took about 90 ms each, and blocked the event loop.
"""

from functools import cache
from typing import Any

from bokeh.core.property.vectorization import field, value
from bokeh.embed import json_item
from bokeh.models import (
    ColumnDataSource,
    CustomJSTickFormatter,
    FixedTicker,
    Grid,
    LinearAxis,
    MultiLine,
    NoOverlap,
    Patches,
    PlainText,
    Plot,
    Quad,
    Range1d,
    Scatter,
    Text,
)
from bokeh.models.annotations import Title

FONT = "Inter Lessons, system-ui, sans-serif"

_FILL, _STROKE = "fill_color fill_alpha", "line_color line_alpha line_width"
_TEXT = "text text_color text_alpha text_font_size text_font_style"
# For each kind of mark: its glyph, the properties that are columns, and the fixed ones.
_LAYERS: dict[str, tuple[Any, str, dict[str, Any]]] = {
    "area": (Patches, f"xs ys {_FILL}", {"line_color": None}),
    "box": (Quad, f"left right bottom top {_FILL} {_STROKE}", {}),
    "line": (MultiLine, f"xs ys {_STROKE} line_dash", {"line_cap": "round", "line_join": "round"}),
    "dot": (Scatter, f"x y size marker angle {_FILL} {_STROKE}", {}),
    "text": (
        Text,
        f"x y {_TEXT} background_fill_color background_fill_alpha",
        {
            "text_font": value(FONT),
            "text_baseline": "middle",
            "text_align": "center",
            "text_line_height": 1,
        },
    ),
}


@cache
def canvas_json() -> dict[str, Any]:
    plot = Plot(
        x_range=Range1d(start=0, end=1),
        y_range=Range1d(start=0, end=1),
        sizing_mode="stretch_both",
        toolbar_location=None,
        # The page has a caption and its own paper. Only a saved picture needs these.
        title=Title(text=PlainText(text=""), text_font=FONT, visible=False),
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        min_border=2,
        min_border_top=8,
        min_border_right=14,
        lod_threshold=None,
    )
    for kind, (glyph, names, fixed) in _LAYERS.items():
        source = ColumnDataSource({name: [] for name in names.split()})
        plot.add_glyph(source, glyph(**{n: field(n) for n in source.data}, **fixed), name=kind)
    x, y = _axis(), _axis()
    plot.add_layout(x, "below")
    plot.add_layout(y, "left")
    plot.add_layout(Grid(dimension=1, axis=y, grid_line_alpha=0.16))
    return dict(json_item(plot))


def _axis() -> LinearAxis:
    return LinearAxis(
        ticker=FixedTicker(ticks=[]),  # type: ignore[arg-type]
        formatter=CustomJSTickFormatter(args={"labels": {}}, code="return labels[tick] ?? ''"),  # type: ignore[arg-type]
        axis_label=PlainText(text=""),  # so that Bokeh takes no column's name for TeX
        major_label_policy=NoOverlap(min_distance=0),
        major_label_text_font=FONT,
        major_label_text_line_height=0.9,
        major_tick_in=0,
        major_tick_out=4,
        major_label_standoff=3,
        axis_label_text_font=FONT,
        axis_label_text_font_style="normal",
        axis_label_text_line_height=0.9,
        axis_label_standoff=5,
    )
