"""The figures. Each function draws on the figure that is its last positional argument."""

from __future__ import annotations

import importlib.util
import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lingprof import Floats, Ints, LingprofError, printable

if TYPE_CHECKING:
    import polars as pl

    from lingprof_study.target import Target

_BLUE, _ORANGE, _GREY = "#0072b2", "#d55e00", "#56606b"
# Okabe and Ito's colours, which people with any colour vision can tell apart.
_COLOURS = (_BLUE, "#e69f00", "#009e73", "#cc79a7", _ORANGE, "#56b4e9", "#000000", "#f0e442")
_STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "lingprof",
    # A dollar sign in a user's label is no formula.
    "text.parse_math": False,
    "text.usetex": False,
}
_MOST_POINTS = 1500


def require() -> None:
    if not all(map(importlib.util.find_spec, ("matplotlib", "jinja2"))):
        raise LingprofError(
            'Figures need the extra `study`. In the clone: pip install -e ".[study]"'
        )


def svg(draw: Callable[[Any], None]) -> str:
    require()
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        # The reader's fonts draw the text, so Matplotlib's own need not have every script.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")
        figure, text = Figure((7.5, 4), layout="constrained"), io.StringIO()
        draw(figure)
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _label(text: object, most: int = 48) -> str:
    shown = printable(str(text))
    return shown if len(shown) <= most else shown[: most - 1] + "…"


def _some(size: int) -> Ints:
    return np.random.default_rng(0).permutation(size)[:_MOST_POINTS]


def _colour(number: int) -> str:
    return _COLOURS[(number - 1) % len(_COLOURS)]


def ranked(
    labels: pl.Series, values: pl.Series, *rest: Any, axis: str, groups: pl.Series | None = None
) -> None:
    """Bars from the top down. Two more columns give each an interval."""
    *interval, figure = rest
    figure.set_figheight(0.9 + 0.22 * max(len(labels), 2))
    axes, x = figure.subplots(), values.fill_null(0).to_numpy()
    colours = np.where(x < 0, _ORANGE, _BLUE) if groups is None else list(map(_colour, groups))
    axes.barh(range(len(x)), x, color=colours, height=0.7)
    if interval:
        axes.hlines(range(len(x)), *interval, color="black", linewidth=1)
    axes.axvline(0, color=_GREY, linewidth=0.8)
    axes.set_yticks(range(len(x)), map(_label, labels))
    axes.set(xlabel=_label(axis, 80), ylim=(len(x) - 0.4, -0.6))


def _panels(columns: Mapping[str, pl.Series], figure: Any) -> list[tuple[Any, str, Floats]]:
    rows = (len(columns) + 2) // 3
    figure.set_figheight(2.4 * max(rows, 1))
    return [
        (figure.add_subplot(rows, 3, number), _label(name, 32), column.to_numpy())
        for number, (name, column) in enumerate(columns.items(), 1)
    ]


def scatters(columns: Mapping[str, pl.Series], y: Floats, target: Target, figure: Any) -> None:
    rows = _some(len(y))
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(rows)) * bool(target.classes)
    for axes, name, x in _panels(columns, figure):
        axes.plot(
            x[rows],
            y[rows] + jitter,
            ".",
            color=_BLUE,
            alpha=0.3 if len(y) > 200 else 0.8,
            markersize=4,
            markeredgewidth=0,
        )
        axes.set(xlabel=name, ylabel=_label(target.name, 24))
        if target.classes:
            axes.set_yticks(target.levels, [_label(label, 12) for label in target.classes])


def boxes(columns: Mapping[str, pl.Series], y: Floats, target: Target, figure: Any) -> None:
    codes = np.unique(y).astype(int)[:30]
    for axes, name, x in _panels(columns, figure):
        axes.boxplot(
            [x[(y == code) & ~np.isnan(x)] for code in codes],
            showfliers=False,
            widths=0.6,
            medianprops={"color": _ORANGE},
        )
        axes.set_xticklabels(
            [_label(target.classes[code], 12) for code in codes], rotation=90 * (len(codes) > 2)
        )
        axes.set_ylabel(name)


def degrees(table: pl.DataFrame, figure: Any) -> None:
    axes = figure.subplots()
    axes.bar(table["degree"], table["items"], color=_BLUE)
    axes.locator_params(integer=True)
    axes.set(xlabel="Agreeing raters, at least", ylabel="Items")


def curve(table: pl.DataFrame, chosen: int, chance: float, figure: Any) -> None:
    axes, (size, mean, error) = figure.subplots(), table.to_numpy().T
    axes.fill_between(size, mean - error, mean + error, color=_BLUE, alpha=0.2, linewidth=0)
    axes.plot(size, mean, ".-", color=_BLUE)
    axes.axvline(chosen, color=_ORANGE, label=f"Levels off at {chosen:,}")
    axes.axhline(chance, color=_GREY, linestyle=":", label="Baseline")
    axes.set(xscale="log", xlabel="Predictors", ylabel=table.columns[1])
    axes.xaxis.set(major_formatter="{x:,.0f}", minor_formatter="")
    axes.legend(frameon=False)


def predictions(y: Floats, guess: Floats, name: str, figure: Any) -> None:
    figure.set_size_inches(4.8, 4.5)
    axes, rows = figure.subplots(), _some(len(y))
    axes.plot(y[rows], guess[rows], ".", color=_BLUE, alpha=0.4, markeredgewidth=0)
    axes.axline((y.mean(), y.mean()), slope=1, color=_GREY, linewidth=0.8)
    axes.set(xlabel=f"Actual {_label(name)}", ylabel="Predicted")


def confusion(counts: Ints, classes: Sequence[str], figure: Any) -> None:
    """Shaded by the share of each actual class."""
    size = min(3.5 + 0.25 * len(classes), 12)
    figure.set_size_inches(size, size)
    axes, shares = figure.subplots(), counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, interpolation="none")
    for (row, column), count in np.ndenumerate(counts) if len(classes) <= 25 else ():
        colour = "white" if shares[row, column] > 0.55 else "black"
        axes.text(column, row, count or "", ha="center", va="center", color=colour, size=8)
    labels = [_label(name, 20) for name in classes]
    axes.set_xticks(range(len(labels)), labels, rotation=90 * (max(map(len, labels)) > 3))
    axes.set_yticks(range(len(labels)), labels)
    axes.set(xlabel="Predicted", ylabel="Actual")


def histogram(guess: Floats, target: Target, figure: Any) -> None:
    figure.set_figheight(3)
    axes, made = figure.subplots(), guess[~np.isnan(guess)]
    if target.classes:
        places = range(len(target.classes))
        axes.bar(places, np.bincount(target.codes(made), minlength=len(places)), color=_BLUE)
        axes.set_xticks(
            places, [_label(c, 20) for c in target.classes], rotation=90 * (len(places) > 8)
        )
    else:
        axes.hist(made, bins="sturges", color=_BLUE)
    axes.locator_params("y", integer=True)
    axes.set(xlabel=_label(target.name), ylabel="Texts")


def chart(sites: pl.DataFrame, figure: Any) -> None:
    """A map, with a degree of longitude as long as it is at the sites' mean latitude."""
    figure.set(figheight=6.5, layout_engine="compressed")
    axes = figure.subplots()
    for (number,), own in sites.sort("cluster").group_by("cluster", maintain_order=True):
        marker = "os^Dv"[(number - 1) % 5]
        axes.plot(
            own["longitude"],
            own["latitude"],
            marker,
            color=_colour(number),
            markersize=7,
            label=f"{number} ({len(own)})",
        )
    axes.set_aspect(1 / max(np.cos(np.radians(sites["latitude"].to_numpy().mean())), 0.1))
    axes.set(xlabel="Longitude", ylabel="Latitude")
    axes.legend(title="Cluster", frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
