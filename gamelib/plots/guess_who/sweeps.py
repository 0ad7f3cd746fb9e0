"""The post's chart: the first player's chance by the fraction that both players split by."""

from functools import lru_cache

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import AutoMinorLocator, MaxNLocator
from matplotlib.transforms import ScaledTranslation

from gamelib import _checks as check
from gamelib.plots._drawing import columns, labels, marks, ticks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.conditions import conditions
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import with_method
from gamelib.plots.smoothing import least_span, loess
from gamelib.plots.theme import current_theme

SPAN = 0.75
SWEEP = ["n", "fraction", "probability"]
DASH_DOT = (0, (5, 3, 1, 3))


@plot
def split_curves(
    sweep: pd.DataFrame,
    ax: Axes,
    *,
    n: int | None = None,
    fraction: float | None = 0.3,
    span: float | None = SPAN,
    method: str = "",
) -> None:
    """The post's chart, from `gw.sweep`: a line for each N, and a loess through all the points.

    `fraction` places the dash-dot line, `n` highlights a curve, and `span=None` drops the loess.
    Rows flagged in an optional `highlight` column draw the highlighted curve and stay out of the
    loess. The column that `gw.with_optimal` adds draws optimal play on top.
    """
    numbers = [*SWEEP, "optimal"] if "optimal" in getattr(sweep, "columns", ()) else SWEEP
    table = checked(sweep, [], numbers, ["n", "fraction", "highlight"], "plot one sweep at a time")
    crowd = table[~columns.flags(table, "highlight")]
    if crowd.empty:
        raise ValueError("data must have some rows that are not flagged in the highlight column")
    theme = current_theme()
    sizes = np.unique(crowd["n"])
    key, finding = draw_sweep(ax, crowd, sizes, span)
    if fraction is not None:
        fraction = float(check.fraction("fraction", fraction))
        ax.axvline(fraction, color=theme.plain[1], linewidth=1.1, linestyle=DASH_DOT)
    fit_axes(ax, table, fraction)
    if n is not None:
        finding += draw_chosen(ax, table, check.whole("n", n, 1), fraction)
    if "optimal" in table:
        low, high = crowd["optimal"].min(), crowd["optimal"].max()
        colour = theme.plain[2]
        key["optimal"] = ax.axhspan(low, high, facecolor=(colour, 0.3), edgecolor=colour)
        finding += f" Optimal play gives {low:.2%} to {high:.2%}."
    size_legend(ax, sizes, key, labels.room(ax).narrow)
    subtitle = "both players split their boards by the same fraction"
    subtitle = with_method(subtitle, columns.method_of(table, method))
    describe(ax, "Guess Who: where to split", subtitle, finding, table)


@plot
def sweeps_side_by_side(table: pd.DataFrame | dict[str, pd.DataFrame], ax: Axes) -> None:
    """Sweeps on the same scale, from a dict of names to sweeps or a table with a `panel` column."""
    if isinstance(table, dict):
        table = pd.concat([check.table(k, v).assign(panel=k) for k, v in table.items()])
    table = checked(table, ["panel"], SWEEP, ["panel", "n", "fraction"])
    sweeps = dict(list(table.groupby("panel", sort=False)))
    check.whole("the number of panels", len(sweeps), 1, 6)
    space = labels.room(ax)
    sizes = np.unique(table["n"])
    panels = labels.panels(ax, [1] * len(sweeps), stack=space.narrow)
    longest = space.width if space.narrow else (space.width - 80) / len(sweeps)
    key: dict[str, Artist] = {}
    findings = []
    for panel, name, label in zip(
        panels, sweeps, labels.shortened([*sweeps], longest), strict=True
    ):
        smooth, finding = draw_sweep(panel, sweeps[name], sizes, SPAN)
        key |= smooth
        findings.append(f"{name}: {finding}")
        panel.axvline(0.3, color=current_theme().plain[1], linewidth=1.1, linestyle=DASH_DOT)
        fit_axes(panel, table)
        labels.name_panel(panel, label)
        if space.narrow:
            panel.set(ylabel="Chance", xlabel=panel.get_xlabel() if panel is panels[-1] else "")
        elif panel is not ax:
            panel.set_ylabel("")
            panel.tick_params(labelleft=False)
    legend = size_legend(ax if space.narrow else panels[-1], sizes, key, space.narrow)
    if space.narrow:  # over the first panel's name
        lift = ScaledTranslation(0, 0.22, ax.figure.dpi_scale_trans)
        legend.set_bbox_to_anchor((0, 1), ax.transAxes + lift)
    own = {name: ", ".join(conditions(rows)) for name, rows in sweeps.items()}
    game = (
        [f"{name}: {own[name]}" for name in own if own[name]] if len({*own.values()}) > 1 else None
    )
    title = "Guess Who: sweeps side by side"
    describe(ax, title, "a line for each board size", " ".join(findings), table, game=game)


def draw_sweep(
    ax: Axes, sweep: pd.DataFrame, sizes: np.ndarray, span: float | None
) -> tuple[dict[str, Artist], str]:
    """A line for each N, and the loess. Returns the loess's legend entry, and where it peaks."""
    main, second, *_ = current_theme().plain
    curves = dict(sorted(marks.points_by(sweep, "fraction", "probability", "n").items()))
    colours = [(main, opacity(n, sizes)) for n in curves]
    lines = [np.column_stack(points) for points in curves.values()]
    ax.add_collection(LineCollection(lines, colors=colours, linewidths=0.9, capstyle="round"))
    for line, colour in zip(lines, colours, strict=True):
        if len(line) == 1:
            ax.plot(*line.T, "o", color=colour)
    x, y = np.concatenate(lines).T
    key: dict[str, Artist] = {}
    if span is not None and (span != SPAN or least_span(x) <= span):
        x, y = smoothed(tuple(x), tuple(y), span)
        (key["loess"],) = ax.plot(x, y, color=second, linewidth=2.2)
    low, high = min(curves), max(curves)
    boards = f"Over boards of {low:g} to {high:g}" if low < high else f"On a board of {low:g}"
    return key, (
        f"{boards} characters, the first player's {'smoothed chance' if key else 'chance'} peaks "
        f"at {y.max():.1%} when both players ask about {x[y.argmax()]:.2f} of their candidates."
    )


@lru_cache(maxsize=16)
def smoothed(x: tuple[float, ...], y: tuple[float, ...], span: float) -> marks.Points:
    at = np.linspace(min(x), max(x), 161)
    return at, loess(x, y, at, span)


def draw_chosen(ax: Axes, table: pd.DataFrame, n: int, fraction: float | None) -> str:
    """The curve of one N, with a dot at the fraction. Returns a sentence on that dot."""
    theme = current_theme()
    rows = table[table["n"] == n]
    if rows.empty:
        known = check.shown(table["n"].unique().tolist())
        raise ValueError(f"n must be one of the sizes in the data, {known}, not {n}")
    if (flagged := columns.flags(rows, "highlight")).any():
        rows = rows[flagged]
    ((x, y),) = marks.points_by(rows, "fraction", "probability", "n").values()
    ax.plot(x, y, color=theme.accent, linewidth=1.9)
    label = f"N = {n}"
    finding = ""
    if fraction is not None and np.isclose(x, fraction).any():
        chance = y[abs(x - fraction).argmin()]
        ax.plot(fraction, chance, "o", color=theme.accent, mec=theme.solid, markersize=9)
        label += f" at {fraction:.3g}: {chance:.2%}"
        finding = f" At N = {n} and {fraction:g} it is {chance:.2%}."
    if "optimal" in rows:
        best = rows["optimal"].iloc[0]
        ax.axhline(best, color=theme.accent, linewidth=1.1, linestyle=(0, (1.5, 2)))
        label += f"\noptimal (dotted): {best:.2%}"
    labels.callout(ax, label, right=(fraction or 0) < np.mean(ax.get_xlim()) + 1e-9)
    return finding


def fit_axes(ax: Axes, table: pd.DataFrame, fraction: float | None = None) -> None:
    fractions = np.append(table["fraction"], fraction or [])
    pad = 0.05 * (np.ptp(fractions) or 0.2)
    chances = np.append(table["probability"], table.get("optimal", []))
    ax.set_xlim(fractions.min() - pad, fractions.max() + pad)
    ax.set_ylim(ticks.chance_range(np.append(chances, ax.dataLim.intervaly)))
    ax.set(xlabel="Fraction to split", ylabel="First player's chance")
    ticks.plain(ax.xaxis)
    ticks.chances(ax.yaxis, 5)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_minor_locator(AutoMinorLocator(2))
    ax.grid(which="minor", color=current_theme().grid, linewidth=0.45)


def opacity(n: float, sizes: np.ndarray) -> float:
    return float(np.interp(n, sizes[[0, -1]], (0.14, 1)))


def size_legend(ax: Axes, sizes: np.ndarray, more: dict[str, Artist], on_top: bool) -> Legend:
    named = sizes.tolist()
    if len(sizes) > 5:
        named = MaxNLocator(4, integer=True, steps=[1, 2, 2.5, 5, 10]).tick_values(*sizes[[0, -1]])
    key: dict[str, Artist] = {
        f"{n:,.0f}": Line2D([], [], color=current_theme().plain[0], alpha=opacity(n, sizes))
        for n in named
        if sizes[0] <= n <= sizes[-1]
    }
    if on_top:
        names = [*(f"N = {n}" for n in key), *more]
        return labels.legend(ax, [*key.values(), *more.values()], names)
    if more:
        key |= {"": Patch(visible=False), **more}
    names = [name.replace("optimal", "optimal\nplay") for name in key]
    return ax.legend(
        key.values(),
        names,
        title="Characters",
        alignment="left",
        loc="center left",
        bbox_to_anchor=(1.01, 0.5),
        labelspacing=0.6,
    )
