"""The tables that a game of one's own gives."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from explorable.basics import checks as check


def table_of(
    parts: Sequence[str],
    names: Sequence[str],
    rows: Iterable[tuple],
    percent: Iterable[str] = (),
    games: int | None = None,
) -> pd.DataFrame:
    """Its columns are some parts of the position, and then ours, which give way if names clash."""
    ours = {name: check.unused_name(name, parts) for name in (*names, "games")}
    headers = [*parts, *(ours[name] for name in names)]
    columns = [*zip(*rows, strict=True)] or [()] * len(headers)
    table = pd.DataFrame(dict(zip(headers, map(_column, columns), strict=True)))
    table.attrs["percent"] = [ours[name] for name in percent]
    if games:
        table[ours["games"]] = games
        table.attrs["conditions"] = [check.counted(games, "simulated game")]
    return table


def _column(values: Sequence[object]) -> pd.Series:
    """Whole numbers stay whole beside a blank, where pandas would make floats of them."""
    types = set(map(type, values))
    if type(None) in types and types & {int, np.int64} and types <= {int, np.int64, type(None)}:
        return pd.Series(values, dtype="Int64")
    return pd.Series(list(values), dtype=None if values else float)
