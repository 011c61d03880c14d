"""Fits a figure to the size at which it is printed."""

import math
import re
from typing import Any

from matplotlib.figure import Figure

from .messages import Error
from .style import add_named_legend

# These widths are in inches. ACM's, IEEE's and AAAI's columns are all at least this wide.
WIDTHS = {"column": 3.3, "page": 7.0}
KINDS_WITH_TWO_PANELS = ("pareto", "trade-off")
# A figure grows by as much as its legend is higher than this.
LEGEND_INCHES = 0.6
PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4, "pt": 72.27}
PRINT_SETTINGS: dict[Any, Any] = {
    "axes.linewidth": 0.6,
    "axes.titlesize": 8,
    "font.size": 8,
    "grid.linewidth": 0.5,
    "lines.linewidth": 1.1,
    "lines.markersize": 4.5,
    "savefig.dpi": 300,
}


def parse_width(text: str) -> float:
    """Returns a width in inches. A `pt` is TeX's, so that \\columnwidth's value can be pasted."""
    if text in WIDTHS:
        return WIDTHS[text]
    match = re.fullmatch(r"(\d+\.?\d*) ?(in|cm|mm|pt)", text)
    inches = float(match[1]) / PER_INCH[match[2]] if match else 0
    if not 2 <= inches <= 20:
        raise Error("--width: expected column, page, or from 2 to 20 inches as in 3.3in, 8.4cm, "
                    f"84mm or 240pt, not '{text}'")
    return inches


def printed_size(kind: str, width: float) -> tuple[float, float]:
    """Returns the size in inches. A wide figure is kept low, since a page has little height."""
    if kind in KINDS_WITH_TWO_PANELS and width < 6:
        raise Error(f"the two panels of {kind} need 6 inches; for a column, use index and build")
    if kind == "versus":
        return width, width
    height = min(0.78 * width, 2 + 0.18 * width)
    return width, 1.8 * height if kind == "crowd" else height


def fit_to_width(figure: Figure, kind: str, width: float) -> None:
    """Moves the legend from beside the axes to above them, in as few rows as fit."""
    figure.set_size_inches(printed_size(kind, width))
    for axes in figure.axes:
        if (legend := axes.get_legend()) is None:
            continue
        handles, names = legend.get_lines(), [text.get_text() for text in legend.get_texts()]
        room = (0.97 * width - 0.6) / (2 if kind in KINDS_WITH_TWO_PANELS else 1) * figure.dpi
        for rows in range(1, len(names) + 1):
            add_named_legend(axes, handles, names, loc="lower center", bbox_to_anchor=(0.5, 1),
                             ncols=math.ceil(len(names) / rows), columnspacing=0.8, borderpad=0,
                             handletextpad=0.3, labelspacing=0.25)
            if axes.get_legend().get_window_extent().width <= room:
                break
        height = axes.get_legend().get_window_extent().height / figure.dpi
        figure.set_figheight(figure.get_figheight() + max(0, height - LEGEND_INCHES))
