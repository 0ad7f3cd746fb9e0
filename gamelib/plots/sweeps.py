"""The post's chart: the first player's chance by the fraction that both players split by."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import AutoMinorLocator, MaxNLocator
from matplotlib.transforms import ScaledTranslation

from gamelib import _checks as check
from gamelib.plots import keys, scales, tables
from gamelib.plots.conditions import conditions
from gamelib.plots.picture import Picture, Words
from gamelib.plots.plot import Plot
from gamelib.plots.sheet import Layer, Sheet
from gamelib.plots.smoothing import least_span, loess
from gamelib.plots.words import shortened, with_method

CHANCE = "First player's chance"
DEFAULT_SPAN = 0.75
_SWEEP = ["n", "fraction", "probability"]


def _points(table: pd.DataFrame) -> np.ndarray:
    return np.array([table[name].to_numpy(float) for name in _SWEEP])


def _ordered(points: np.ndarray) -> np.ndarray:
    """By n, and then by fraction."""
    return points[:, np.lexsort(points[1::-1])]


@lru_cache(maxsize=64)
def _smoothed(points: bytes, span: float | None) -> np.ndarray | None:
    _, x, y = np.frombuffer(points).reshape(3, -1)
    if span is None or (span == DEFAULT_SPAN and least_span(x) > span):
        return None
    at = np.linspace(x.min(), x.max(), 161)
    return np.array([at, loess(x, y, at, span)])


def _peak(crowd: np.ndarray, smooth: np.ndarray | None) -> str:
    x, y = crowd[1:] if smooth is None else smooth
    low, high = crowd[0, [0, -1]]
    boards = f"Over boards of {low:g} to {high:g}" if low < high else f"On a board of {low:g}"
    return (
        f"{boards} characters, the first player's {'smoothed ' * (smooth is not None)}chance peaks "
        f"at {y.max():.1%} when both players ask about {x[y.argmax()]:.2f} of their candidates."
    )


def _x_range(fractions: np.ndarray) -> tuple[float, float]:
    pad = 0.05 * (np.ptp(fractions) or 0.2)
    return fractions.min() - pad, fractions.max() + pad


@Plot
def split_curves(
    sweep: Any,
    *,
    n: int | None = None,
    fraction: float | None = 0.3,
    span: float | None = DEFAULT_SPAN,
    method: str = "",
) -> Picture:
    """The post's chart, from `gw.sweep`: a line for each N, and a loess through all the points.

    `fraction` places the dash-dot line, `n` highlights a curve, and `span=None` drops the loess.
    Rows flagged in an optional `highlight` column draw the highlighted curve and stay out of the
    loess. The column that `gw.with_optimal` adds draws optimal play on top.
    """
    numbers = _SWEEP + ["optimal"] * ("optimal" in getattr(sweep, "columns", ()))
    table = tables.read(
        sweep, [], numbers, ["n", "fraction", "highlight"], "plot one sweep at a time"
    )
    fraction = None if fraction is None else float(check.fraction("fraction", fraction))
    points, flagged = _points(table), tables.flags(table, "highlight")
    if flagged.all():
        raise ValueError("data must have some rows that are not flagged in the highlight column")
    crowd = _ordered(points[:, ~flagged])
    smooth = _smoothed(crowd.tobytes(), span)
    best = table["optimal"].to_numpy(float) if "optimal" in table else None
    band = None if best is None else (best[~flagged].min(), best[~flagged].max())
    sizes = np.unique(crowd[0])
    marks = [Layer(_crowd, crowd, sizes, band), Layer(_loess, smooth)]
    finding = _peak(crowd, smooth)
    x = _x_range(np.append(points[1], fraction or []))
    if n is None:
        marks.append(Layer(_upright, fraction))
    else:
        ours = points[0] == (n := check.whole("n", n, 1))
        if not ours.any():
            known = check.shown(table["n"].unique().tolist())
            raise ValueError(f"n must be one of the sizes in the data, {known}, not {n}")
        chosen = _ordered(points[:, ours & flagged if (ours & flagged).any() else ours])
        perfect = None if best is None else best[ours][0]
        marks += [Layer(_chosen, chosen, perfect), Layer(_upright, fraction)]
        label = f"N = {n}"
        for chance in chosen[2, np.isclose(chosen[1], fraction or -1)][:1]:
            marks.append(Layer(_marker, fraction, chance))
            label += f" at {fraction:.3g}: {chance:.2%}"
            finding += f" At N = {n} and {fraction:g} it is {chance:.2%}."
        label += "" if perfect is None else f"\noptimal (dotted): {perfect:.2%}"
        marks.append(Layer(keys.note, label, right=(fraction or 0) < np.mean(x) + 1e-9))
    finding += f" Optimal play gives {band[0]:.2%} to {band[1]:.2%}." if band else ""
    subtitle = "both players split their boards by the same fraction"
    subtitle = with_method(subtitle, tables.method_of(table, method))
    heights: list[Any] = [
        points[2],
        [] if best is None else best,
        [] if smooth is None else smooth[1],
    ]
    return Picture(
        table,
        Words("Guess Who: where to split", subtitle, finding, conditions(table)),
        Layer(_split_axes, _key_sizes(sizes), sizes[[0, -1]], smooth is not None, bool(band)),
        marks,
        {"x": x, "y": scales.chance_range(np.concatenate(heights))},
    )


def _key_sizes(sizes: np.ndarray) -> list[float]:
    if len(sizes) <= 5:
        return sizes.tolist()
    ticks = MaxNLocator(4, integer=True, steps=[1, 2, 2.5, 5, 10]).tick_values(sizes[0], sizes[-1])
    return [float(n) for n in ticks if sizes[0] <= n <= sizes[-1]]


def _opacity(n: float, sizes: np.ndarray) -> float:
    return float(np.interp(n, sizes[[0, -1]], (0.14, 1)))


def _band_style(sheet: Sheet) -> dict[str, Any]:
    return {"facecolor": (sheet.theme.plain[2], 0.3), "edgecolor": sheet.theme.plain[2]}


def _sweep_axes(ax: Axes) -> None:
    ax.set(xlabel="Fraction to split", ylabel=CHANCE)
    scales.plain_axis(ax.xaxis)
    scales.percent_axis(ax.yaxis, 5)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_minor_locator(AutoMinorLocator(2))


def _split_axes(sheet: Sheet, named: list[float], ends: Any, smoothed: bool, band: bool) -> None:
    _sweep_axes(sheet.minimal())
    _size_key(sheet, named, ends, smoothed, band)


def _size_key(sheet: Sheet, named: list[float], ends: Any, smoothed: bool, band: bool) -> Any:
    main, second = sheet.theme.plain[:2]
    sizes = {f"{n:,.0f}": keys.key(color=main, alpha=_opacity(n, ends)) for n in named}
    more: dict[str, Any] = {"loess": keys.key(color=second, linewidth=2.2)} if smoothed else {}
    more |= {"optimal\nplay": Patch(**_band_style(sheet))} if band else {}
    if sheet.narrow:
        labels = [f"N = {n}" for n in sizes] + [name.split()[0] for name in more]
        return keys.top_legend(sheet, [*sizes.values(), *more.values()], labels)
    entries = sizes | ({"": Patch(visible=False), **more} if more else {})
    return sheet.panels[-1].legend(
        entries.values(),
        entries,
        title="Characters",
        alignment="left",
        loc="center left",
        bbox_to_anchor=(1, 0.5),
        labelspacing=0.6,
        borderpad=0.2,
    )


def _crowd(sheet: Sheet, crowd: np.ndarray, sizes: np.ndarray, band: Any, panel: int = 0) -> None:
    ax, colour = sheet.panels[panel], sheet.theme.plain[0]
    if band:
        ax.axhspan(*band, **_band_style(sheet))
    for n, x, y in np.split(crowd, np.flatnonzero(np.diff(crowd[0])) + 1, axis=1):
        marker = "o" * (len(x) == 1)
        ax.plot(x, y, color=colour, alpha=_opacity(n[0], sizes), linewidth=0.9, marker=marker)


def _loess(sheet: Sheet, smooth: np.ndarray | None, panel: int = 0) -> None:
    if smooth is not None:
        sheet.panels[panel].plot(*smooth, color=sheet.theme.plain[1], linewidth=2.2)


def _upright(sheet: Sheet, fraction: float | None, panel: int = 0) -> None:
    if fraction is not None:
        style: dict[str, Any] = {"linewidth": 1.1, "linestyle": (0, (5, 3, 1, 3))}
        sheet.panels[panel].axvline(fraction, color=sheet.theme.plain[1], **style)


def _chosen(sheet: Sheet, points: np.ndarray, perfect: float | None) -> None:
    sheet.ax.plot(*points[1:], color=sheet.theme.accent, linewidth=1.9)
    if perfect is not None:
        sheet.ax.axhline(perfect, color=sheet.theme.accent, linewidth=1.1, linestyle=(0, (1.5, 2)))


def _marker(sheet: Sheet, x: float, y: float) -> None:
    sheet.ax.plot(x, y, "o", color=sheet.theme.accent, mec=sheet.theme.solid, ms=9)


@Plot
def sweeps_side_by_side(table: Any) -> Picture:
    """Sweeps on the same scale, from a dict of names to sweeps or a table with a `panel` column."""
    if isinstance(table, dict):
        table = pd.concat([check.table(k, v).assign(panel=k) for k, v in table.items()])
    table = tables.read(table, ["panel"], _SWEEP, ["panel", "n", "fraction"])
    groups = dict(list(table.groupby("panel", sort=False)))
    check.whole("the number of panels", len(groups), 1, 6)
    sizes, marks, findings, smoothed = np.unique(table["n"]).astype(float), [], [], False
    for i, (name, rows) in enumerate(groups.items()):
        crowd = _ordered(_points(rows))
        smooth = _smoothed(crowd.tobytes(), DEFAULT_SPAN)
        marks += [Layer(_crowd, crowd, sizes, None, i), Layer(_loess, smooth, i)]
        marks.append(Layer(_upright, 0.3, i))
        findings.append(f"{name}: {_peak(crowd, smooth)}")
        smoothed |= smooth is not None
    own = {name: conditions(rows) for name, rows in groups.items()}
    alike = len(set(map(tuple, own.values()))) == 1
    told = conditions(table) if alike else [f"{k}: {', '.join(v)}" for k, v in own.items() if v]
    return Picture(
        table,
        Words(
            "Guess Who: sweeps side by side", "a line for each board size", " ".join(findings), told
        ),
        Layer(_panel_axes, list(groups), _key_sizes(sizes), sizes[[0, -1]], smoothed),
        marks,
        {
            "x": _x_range(table["fraction"].to_numpy()),
            "y": scales.chance_range(table["probability"]),
        },
    )


def _panel_axes(
    sheet: Sheet, names: list[str], named: list[float], ends: Any, smoothed: bool
) -> None:
    panels = sheet.divide([1] * len(names))
    room = sheet.width if sheet.narrow else (sheet.width - 80) / len(names)
    for i, name in enumerate(shortened(names, sheet.theme.font, room)):
        _sweep_axes(panels[i])
        panels[i].set(xlim=sheet.scales["x"], ylim=sheet.scales["y"])
        keys.panel_name(sheet, name, i)
        if sheet.narrow:
            panels[i].set(ylabel="Chance", xlabel=panels[i].get_xlabel() * (i == len(names) - 1))
        elif i:
            panels[i].set_ylabel("")
            panels[i].tick_params(labelleft=False)
    legend = _size_key(sheet, named, ends, smoothed, False)
    if sheet.narrow:  # over the first panel's name
        lift = sheet.ax.transAxes + ScaledTranslation(0, 0.22, sheet.ax.figure.dpi_scale_trans)
        legend.set_bbox_to_anchor((0, 1), lift)
