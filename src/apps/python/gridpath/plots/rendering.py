"""Draws a figure of any kind, and returns it as the bytes of a file."""

import argparse
import io
import warnings
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from .against_length import draw_cost, draw_expanded, draw_time
from .cactus import draw_cactus
from .crowd import draw_crowd
from .messages import printable, tell
from .pareto import draw_pareto
from .results import Record, Results
from .sheet import PRINT_SETTINGS, WIDTHS, fit_to_width
from .speedup import draw_speedup
from .time_memory_cost import draw_time_memory_cost
from .trade_off import draw_build, draw_index
from .versus import draw_versus, pick_rivals

# Files get no date, which would make two plots of one input differ.
METADATA: dict[str, Record] = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}
SETTINGS: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Publishers refuse the default, Type 3.
    "savefig.dpi": 150,
    "svg.fonttype": "none",
    "svg.hashsalt": "gridpath",  # Without a salt, the ids in an SVG are random.
    "text.parse_math": False,  # A name may hold dollar signs.
}
DRAWERS = {"time": draw_time, "expanded": draw_expanded, "cactus": draw_cactus,
           "cost": draw_cost, "pareto": draw_pareto, "trade-off": draw_time_memory_cost,
           "crowd": draw_crowd}
TRADE_OFFS = {"index": draw_index, "build": draw_build}
KINDS_FOR_PRINT = ("speedup", *TRADE_OFFS)


def default_title(results: Results) -> str:
    return min(results.maps)[1] if len(results.maps) == 1 else f"{len(results.maps):,} maps"


def draw(results: Results, options: argparse.Namespace) -> Figure:
    width = vars(options).get("width")
    if width is None and options.kind in KINDS_FOR_PRINT:
        width = WIDTHS["column"]
    matplotlib.rcdefaults()  # A personal matplotlibrc might send names through TeX.
    matplotlib.rcParams.update(SETTINGS | (PRINT_SETTINGS if width else {}))
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    if options.kind == "versus":
        draw_versus(figure, *pick_rivals(results, options.x, options.y))
    elif options.kind == "speedup":
        draw_speedup(figure, results, options.baseline, options.bins)
    else:
        (DRAWERS | TRADE_OFFS)[options.kind](figure, results)
    if width is None:
        title = default_title(results) if options.title is None else options.title
        figure.axes[0].set_title(printable(title), loc="left")
        return figure
    fit_to_width(figure, options.kind, width)
    if options.title:  # A printed figure has a caption, and so no default title.
        figure.suptitle(printable(options.title))
    return figure


def render(results: Results, options: argparse.Namespace) -> bytes:
    picture = io.BytesIO()
    with warnings.catch_warnings(record=True) as caught:
        figure = draw(results, options)
        figure.savefig(picture, format=options.format, metadata=METADATA[options.format])
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        tell("warning", message)
    return picture.getvalue()
