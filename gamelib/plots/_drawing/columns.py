"""Reading the table that a plot is given. It may have been filtered, sorted or concatenated."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from gamelib import _checks as check
from gamelib.plots._drawing.conditions import with_attrs


def checked(
    data: object,
    labels: Sequence[str],
    numbers: Sequence[str],
    keys: Sequence[str],
    hint: str = "plot one result at a time, or give each its own name",
) -> pd.DataFrame:
    """A private copy with these columns of text and of finite numbers, and one row for each key.

    Rows that repeat are dropped, and rows that disagree are refused. `hint` says what to do then.
    """
    wanted = [*labels, *numbers]
    if isinstance(data, pd.DataFrame) and set(data.index.names) & set(wanted).difference(data):
        data = data.reset_index()
    if isinstance(data, pd.DataFrame) and not set(wanted) <= set(data):
        data = data.rename(columns=lambda name: str(name).strip().casefold())  # as typed by hand
    table = check.table("data", data, wanted).reset_index(drop=True)
    if not table.columns.is_unique:
        twice = table.columns[table.columns.duplicated()][0]
        raise ValueError(f"data must not have two columns named {twice!r}")
    for name, kind in table.dtypes.items():
        if name in numbers and not (isinstance(kind, np.dtype) and kind.kind in "biuf"):
            table[name] = as_numbers(table[name])
    for name in numbers:
        values = table[name].to_numpy()
        if not np.isfinite(values).all():
            raise ValueError(f"data[{name!r}] must hold finite numbers, not text or NaN")
        if name in ("probability", "share") and (abs(values - 0.5) > 0.5 + 1e-9).any():
            worst = values[abs(values - 0.5).argmax()]
            raise ValueError(f"data[{name!r}] must lie from 0 to 1, not reach {worst:g}")
    for name in labels:
        if table[name].isna().any():
            raise ValueError(f"data[{name!r}] must name every row, and one is blank")
        table[name] = table[name].astype(str)
    return _one_row_each(with_attrs(table), [key for key in keys if key in table], wanted, hint)


def part(data: object, name: str) -> object:
    """A result's table of this name, or the table that was given in its place."""
    return data if isinstance(data, pd.DataFrame) else getattr(data, name, data)


def as_numbers(column: pd.Series) -> np.ndarray:
    """Fractions and pandas' nullable types as plain numbers. Anything else becomes NaN."""
    cells = column.astype(object).tolist()
    if all(isinstance(cell, bool | np.bool_ | int | np.integer) for cell in cells):
        return np.array(cells)
    return np.array([float(cell) if check.is_number(cell) else np.nan for cell in cells])


def _one_row_each(
    table: pd.DataFrame, keys: list[str], wanted: list[str], hint: str
) -> pd.DataFrame:
    if not keys or len(set(zip(*(table[key].tolist() for key in keys), strict=True))) == len(table):
        return table
    table = table.drop_duplicates(list({*keys, *wanted}), ignore_index=True)
    clashes = table.loc[table.duplicated(keys), keys]
    if len(clashes):
        where = check.listed(f"{key} {check.shown(clashes[key].iloc[0])}" for key in keys)
        raise ValueError(f"data has rows that disagree for {where}: {hint}")
    return table


def whole_numbers(table: pd.DataFrame, name: str, least: int = 0) -> np.ndarray:
    values = table[name].to_numpy()
    if (values % 1).any() or values.min() < least or values.max() > 10**9:
        raise ValueError(f"data[{name!r}] must hold whole numbers from {least}")
    return values.astype(int)


def flags(table: pd.DataFrame, name: str) -> np.ndarray:
    """An optional column of True and False, in which a blank is False."""
    if name not in table:
        return np.zeros(len(table), dtype=bool)
    values = table[name].to_numpy()
    return values if values.dtype == bool else np.nan_to_num(as_numbers(table[name])) != 0


def optional(table: pd.DataFrame, name: str, default: np.ndarray) -> np.ndarray:
    """An optional column of numbers, with the default wherever it is blank."""
    values = as_numbers(table[name]) if name in table else default
    return np.where(np.isnan(values), default, values)


def single(table: pd.DataFrame, name: str) -> Any:
    """The one value that a column holds in every row."""
    values = table[name].unique().tolist()
    if len(values) > 1:
        raise ValueError(
            f"data[{name!r}] must be the same in every row, not {check.shown(values)}: "
            "plot one result at a time"
        )
    return values[0]


def is_whole(chances: np.ndarray) -> bool:
    """Whether these are all of a distribution, so that its mean may be stated."""
    return bool(abs(chances.sum() - 1) < 1e-6)


def method_of(table: pd.DataFrame, given: str = "") -> str:
    """How the figures were found, if the table knows."""
    if given or "games" not in table.attrs:
        return given
    games = table.attrs["games"]
    return "exact" if games is None else check.counted(games, "simulated game")
