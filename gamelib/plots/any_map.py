"""A map of any table, such as a solution's best move at each position."""

import re
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.colors import ListedColormap
from matplotlib.image import AxesImage
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from explorable.basics import checks as check
from explorable.charts.headings import Words, described
from explorable.charts.line_chart import as_label, written
from gamelib.plots.helpers import current_theme, legend

MAX_SIDE = 2_000
MAX_WORDS = 20
NUMERAL = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")


def grid(
    data: pd.DataFrame,
    ax: Axes,
    x: Hashable,
    y: Hashable,
    value: Hashable,
    percent: bool | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    label: str | None = None,
) -> None:
    """Draw any table as a map, with a cell for each row.

    Numbers get a colour scale, and words get a legend. A column may hold both.

    Parameters
    ----------
    data : DataFrame
        Your table. Two different values for one cell are an error.
    x, y : str
        The columns that place each cell, across and up.
    value : str
        The column that colours it. A missing value leaves a gap.
    percent : bool, optional
        Whether to show the values as percentages, with 0.5 as 50%.
    xlabel, ylabel, label : str, optional
        The labels of the axes, and of the colour scale. By default, the columns' names.
    """
    table = check.table(
        "data", data, list(map(str, {x, y, value} - set(getattr(data, "columns", ()))))
    )
    if table[[x, y]].isna().any(axis=None):
        raise ValueError(f"data must have both {x!r} and {y!r} in every row")
    table = table.drop_duplicates([x, y, value])
    clashes = table[table.duplicated([x, y])]
    if not clashes.empty:
        cell = " and ".join(f"{name} = {written(clashes[name].tolist()[0])}" for name in (x, y))
        raise ValueError(f"data must have one row for each cell, and has several for {cell}")
    theme = current_theme()
    percent = value in table.attrs.get("percent", ()) if percent is None else percent
    names = xlabel or as_label(x), ylabel or as_label(y), label or as_label(value)
    (columns, x_ends), (rows, y_ends) = places(table[x], ax.xaxis), places(table[y], ax.yaxis)
    cells = table[value].astype(object).to_numpy(copy=True)
    is_numeral = [isinstance(cell, str) and bool(NUMERAL.fullmatch(cell)) for cell in cells]
    if sum(is_numeral) < table[value].count():  # as a CSV gives back numbers that stood among words
        cells[is_numeral] = cells[is_numeral].astype(float)
    is_number = np.array([check.is_number(cell) and cell == cell for cell in cells])
    is_word = table[value].notna().to_numpy() & ~is_number
    if not (is_number | is_word).any():
        raise ValueError(f"data[{value!r}] must have a value in some row")

    def draw(chosen: np.ndarray, shades: np.ndarray, **colours: Any) -> AxesImage:
        image = np.full((rows.max() + 1, columns.max() + 1), np.nan)
        image[rows[chosen], columns[chosen]] = shades
        place: dict = {"origin": "lower", "extent": (*x_ends, *y_ends), "aspect": "auto"}
        return ax.imshow(image, interpolation="none", **place, **colours)

    findings = []
    if is_number.any():
        numbers = cells[is_number].astype(float)
        image = draw(is_number, numbers, cmap=theme.shades)
        bar = ax.figure.colorbar(
            image, ax=ax, label=names[2], use_gridspec=False, aspect=28, pad=0.03
        )
        bar.ax.spines[:].set_visible(False)
        bar.locator = MaxNLocator(
            6, steps=[1, 2, 5, 10], integer=not (percent or (numbers % 1).any())
        )
        bar.long_axis.set_major_formatter(
            lambda n, _: f"{100 * n:z.4g}%" if percent else f"{n:z,.6g}"
        )
        low, high = map(bar.long_axis.get_major_formatter(), (numbers.min(), numbers.max()))
        findings.append(f"{names[2]} runs from {low} to {high}.")
    if is_word.any():
        codes, words = pd.factorize(np.array([*map(str, cells[is_word])]), sort=True)
        if len(words) > MAX_WORDS:
            raise ValueError(f"data[{value!r}] must have at most {MAX_WORDS} different words")
        colours = theme.palette(len(words) + 2)[2 if is_number.any() else 0 :][: len(words)]
        draw(is_word, codes, cmap=ListedColormap(colours), vmin=-0.5, vmax=len(words) - 0.5)
        legend(ax, {word: Patch(color=colour) for word, colour in zip(words, colours, strict=True)})
        counts = zip(words, np.bincount(codes), strict=True)
        told = check.listed(f"{word} in {check.counted(n, 'cell')}" for word, n in counts)
        findings.append(f"It is {told}.")
    ax.set(xlabel=names[0], ylabel=names[1])
    ax.grid(False)
    title = f"{names[2]} by {names[0].lower()} and {names[1].lower()}"
    described[ax] = Words(title, "", " ".join(findings), data, table.attrs.get("conditions", ()))


def places(values: pd.Series, axis: Axis) -> tuple[np.ndarray, tuple[float, float]]:
    """Each row's place along an axis, and the ends of that axis.

    Evenly spaced numbers keep their scale, with gaps where some are missing. Any other values stand
    side by side, under their names.
    """
    if all(map(check.is_number, values.unique())):
        numbers = values.to_numpy(float)
        step = min(np.diff(np.unique(numbers)), default=1)
        steps = (numbers - numbers.min()) / step
        if np.allclose(steps, steps.round(), rtol=0, atol=1e-6) and steps.max() < min(
            MAX_SIDE, 3 * values.nunique()
        ):
            axis.set_major_locator(
                MaxNLocator(6, steps=[1, 2, 5, 10], integer=step % 1 == 0, min_n_ticks=1)
            )
            return steps.round().astype(int), (numbers.min() - step / 2, numbers.max() + step / 2)
    codes, names = pd.factorize(values, sort=not isinstance(values.iloc[0], str))
    check.whole(f"the number of values in data[{values.name!r}]", len(names), 1, MAX_SIDE)
    named = range(0, len(names), 1 + len(names) // 13)
    labels = [written(names[i]) for i in named]
    is_crowded = isinstance(axis, XAxis) and len("".join(labels)) > 30
    tilt: dict = {"rotation": 30, "ha": "right"} if is_crowded else {}
    axis.set_ticks(named, labels, **tilt)
    return codes, (-0.5, len(names) - 0.5)
