"""Note what each figure says and hides. This runs inside a notebook's kernel."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.category import StrCategoryLocator
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.lines import AxLine
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator

_texts: list[str] = []
_shares_hidden: list[float] = [0.0]
_print_figure, _hist = FigureCanvasBase.print_figure, Axes.hist


def _marks(ax: Axes) -> Iterator[np.ndarray]:
    """The data that each artist draws, in pixels."""
    for line in ax.lines:
        points = np.asarray(line.get_xydata())
        # A fitted line may run off the plot. A level or upright one marks a value.
        slanted = len(points) == 2 and line.get_transform() == ax.transData
        bare = isinstance(line, AxLine) or (slanted and line.get_marker() == "None")
        if line.get_clip_on() and not bare:
            yield line.get_transform().transform(points)
    for group in ax.collections:
        if isinstance(group, PathCollection):
            yield group.get_offset_transform().transform(group.get_offsets())
        elif isinstance(group, LineCollection) and (ends := group.get_segments()):
            yield group.get_transform().transform(np.concatenate(ends))
    for bars in ax.containers:
        if isinstance(bars, BarContainer):
            boxes = [bar.get_bbox() for bar in bars if bar.get_height()]
            upright = bars.orientation == "vertical"
            tips = [
                (b.intervalx.mean(), b.y1) if upright else (b.x1, b.intervaly.mean())
                for b in boxes
            ]
            yield ax.transData.transform(np.reshape(tips, (-1, 2)))


def _share_hidden(ax: Axes) -> float:
    low, high = ax.bbox.padded(1).get_points()
    outside = (((p < low) | (p > high)).any(axis=1) for p in _marks(ax) if len(p))
    return max((float(np.mean(points)) for points in outside), default=0)


def _written_ticks(axis: Axis) -> str:
    """The tick labels that someone wrote, unless they only state their positions."""
    if not isinstance(axis.get_major_locator(), FixedLocator | StrCategoryLocator):
        return ""
    ticks = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=False)
    return " | ".join(
        label.get_text()
        for at, label in ticks
        # Table.hist writes its heights as percentages.
        if label.get_text().rstrip("%") not in (f"{at:g}", f"{at:,g}", f"{100 * at:g}")
    )


def _note(figure: Figure) -> None:
    axes = [axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)]
    ticks = [tick for axis in axes for tick in axis.majorTicks + axis.minorTicks]
    labels = {label for tick in ticks for label in (tick.label1, tick.label2)}
    _texts.extend(t.get_text() for t in figure.findobj(Text) if t not in labels)
    _texts.extend(map(_written_ticks, axes))
    _shares_hidden.extend(map(_share_hidden, figure.axes))


def _noting_print_figure(canvas: FigureCanvasBase, *args: Any, **options: Any) -> Any:
    result = _print_figure(canvas, *args, **options)
    _note(canvas.figure)
    return result


def _noting_hist(ax: Axes, x: Any, *args: Any, **options: Any) -> Any:
    """Fixed bins drop values without a trace in the figure."""
    heights, edges, bars = _hist(ax, x, *args, **options)
    values = np.hstack(list(x))
    if np.issubdtype(values.dtype, np.number):
        _shares_hidden.append(np.mean((values < edges[0]) | (values > edges[-1])))
    return heights, edges, bars


def watch() -> None:
    FigureCanvasBase.print_figure = _noting_print_figure  # type: ignore[method-assign,assignment]
    Axes.hist = _noting_hist  # type: ignore[method-assign,assignment]


def report() -> None:
    """Print what was drawn since the last report."""
    print(json.dumps({"texts": _texts, "share_hidden": max(_shares_hidden)}))
    del _texts[:], _shares_hidden[1:]
