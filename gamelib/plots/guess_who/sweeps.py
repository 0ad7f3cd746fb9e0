"""The post's chart: the first player's chance by the fraction that both players split by."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from explorable.charts.smoothing import loess
from gamelib.plots.helpers import checked, current_theme, describe, legend, panels


def split_curves(
    data: pd.DataFrame,
    ax: Axes,
    n: int | None = None,
    fraction: float | None = 0.3,
    span: float | None = 0.75,
) -> None:
    """The first player's chance against the share asked about, as in @tmasjc's post.

    There is a thin line for each size of board, and a thick trend (a loess) through all the points.

    Parameters
    ----------
    data : DataFrame
        From `gw.sweep`. The column that `gw.with_optimal` adds draws perfect play too. Rows that
        are True in a column called highlight give the curve for `n`, and stay out of the trend.
    n : int, optional
        The size of board to pick out.
    fraction : float or None
        Where the upright line stands.
    span : float or None
        How smooth the trend is, up to 1. With None there is no trend.
    """
    data = checked(data, [], ["n", "fraction", "probability"], ["n", "fraction", "highlight"])
    theme = current_theme()
    teal, navy, yellow, *_ = theme.plain
    rows = data.sort_values(["fraction", "n"])
    flagged = rows.get("highlight", pd.Series(False, rows.index)).eq(True)
    crowd = rows if flagged.all() else rows[~flagged]
    sizes, x, y = crowd[["n", "fraction", "probability"]].to_numpy(float).T
    ends = sizes.min(), sizes.max()
    shown = np.unique(sizes)
    keyed = np.quantile(shown, [0, 1 / 3, 2 / 3, 1], method="nearest")
    for size in shown:
        own = sizes == size
        (line,) = ax.plot(x[own], y[own], "-" if own.sum() > 1 else "o", color=teal, lw=0.9)
        line.set(
            alpha=np.interp(size, ends, [0.2, 1]), label=f"{size:g} faces" * int(size in keyed)
        )

    is_smoothed = span and (span != 0.75 or len(set(x)) > 5)
    if span and is_smoothed:
        grid = np.linspace(x.min(), x.max(), 161)
        x, y = grid, loess(x, y, grid, span)
        ax.plot(x, y, color=navy, linewidth=2.2, label="trend")
    finding = (
        f"Over boards of {ends[0]:g} to {ends[1]:g} faces, the first player's "
        f"{'smoothed chance' if is_smoothed else 'chance'} peaks at {y.max():.1%} "
        f"when both players ask about {x[y.argmax()]:.2f} of their candidates."
    )
    if fraction is not None:
        fraction = float(fraction)
        if not 0 < fraction < 1:
            raise ValueError(f"fraction must be a number between 0 and 1, not {fraction:g}")
        ax.axvline(fraction, color=navy, linewidth=1.1, linestyle=(0, (5, 3, 1, 3)))

    if n is not None:
        chosen = rows[rows["n"] == n]
        if chosen.empty:
            raise ValueError(f"n must be one of the sizes in the data, not {n}")
        chosen = chosen[flagged[chosen.index]] if flagged[chosen.index].any() else chosen
        ax.plot(chosen["fraction"], chosen["probability"], color=theme.accent, linewidth=1.9)
        callout = f"{n} faces"
        for chance in chosen["probability"][np.isclose(chosen["fraction"], fraction or 0)]:
            ax.plot(fraction or 0, chance, "o", color=theme.accent, mec=theme.solid, ms=9)
            callout += f", asking about {100 * (fraction or 0):g}%: {chance:.2%}"
            finding += f" With {n} faces and {fraction:g} it is {chance:.2%}."
        if "optimal" in chosen:
            ax.axhline(chosen["optimal"].max(), color=theme.accent, linewidth=1.1, linestyle=":")
            callout += f"\nperfect play (dotted): {chosen['optimal'].max():.2%}"
        label = ax.text(0.985, 0.975, callout, transform=ax.transAxes, ha="right", va="top")
        label.set(size=9, weight="bold", color=theme.accent, backgroundcolor=(theme.solid, 0.85))
    if "optimal" in crowd:
        low, high = crowd["optimal"].min(), crowd["optimal"].max()
        ax.axhspan(low, high, facecolor=(yellow, 0.3), edgecolor=yellow, label="perfect")
        finding += f" Perfect play gives {low:.2%} to {high:.2%}."

    ax.update_datalim([(x[0], 0.5), (x[0], 0.6)])  # so the axis holds still through a drag
    ax.set(xlabel="Share of the faces asked about", ylabel="First player's chance")
    ax.locator_params(nbins=5)
    ax.xaxis.set_major_formatter(lambda x, _: f"{100 * x:zg}%")
    ax.yaxis.set_major_formatter(PercentFormatter(1, 1))
    legend(ax, beside=True)
    subtitle = "both players always ask about the same share of their faces"
    key = "each thin line is one size of board" + "; the trend is a loess curve" * bool(is_smoothed)
    describe(ax, "Guess Who: where to split", subtitle, finding, data, key)


def sweeps_side_by_side(data: pd.DataFrame | dict[str, pd.DataFrame], ax: Axes) -> None:
    """Several sweeps beside each other, on the same scale.

    Parameters
    ----------
    data : dict or DataFrame
        Tables from `gw.sweep` by name, or one table with their names in a column called panel.
    """
    if isinstance(data, dict):
        data = pd.concat([checked(sweep).assign(panel=name) for name, sweep in data.items()])
    data = checked(data, ["panel"], ["n", "fraction", "probability"], ["panel", "n", "fraction"])
    teal, navy, *_ = current_theme().plain
    ends = data["n"].min(), data["n"].max()
    keyed = np.quantile(data["n"].unique(), [0, 0.5, 1], method="nearest")
    sweeps = data.groupby("panel", sort=False)
    key = {}
    findings = []
    for panel, (name, sweep) in zip(panels(ax, [1] * len(sweeps)), sweeps, strict=True):
        for size, curve in sweep.sort_values("fraction").groupby("n"):
            style = "-" if len(curve) > 1 else "o"
            (line,) = panel.plot(curve["fraction"], curve["probability"], style, color=teal, lw=0.9)
            line.set_alpha(np.interp(size, ends, [0.2, 1]))
            if size in keyed:
                key[f"{size:g} faces"] = line
        x, y = sweep[["fraction", "probability"]].to_numpy().T
        if len(set(x)) > 5:
            grid = np.linspace(x.min(), x.max(), 161)
            x, y = grid, loess(x, y, grid)
            (key["trend"],) = panel.plot(x, y, color=navy, linewidth=2.2)
        findings.append(f"{name}: the chance peaks at {y.max():.1%}, at {x[y.argmax()]:.2f}.")
        panel.axvline(0.3, color=navy, linewidth=1.1, linestyle=(0, (5, 3, 1, 3)))
        panel.text(0.02, 0.98, textwrap.fill(name, 16), transform=panel.transAxes, size=9, va="top")
        panel.update_datalim([(0.3, 0.5), (0.3, 0.6)])
        panel.sharex(ax)
        panel.sharey(ax)
        panel.set(xlabel="Share asked about", ylabel="Chance")
        panel.label_outer()
    ax.locator_params(nbins=5)
    ax.xaxis.set_major_formatter(lambda x, _: f"{100 * x:zg}%")
    ax.yaxis.set_major_formatter(PercentFormatter(1, 1))
    legend(ax, key)
    subtitle = "the first player's chance, with a line for each board size"
    describe(ax, "Guess Who: sweeps side by side", subtitle, " ".join(findings), data)
