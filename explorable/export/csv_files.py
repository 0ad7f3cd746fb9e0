"""A table to CSV, and back again exactly: also after a spreadsheet has saved it."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from csv import QUOTE_NONNUMERIC
from decimal import Decimal
from fractions import Fraction
from functools import partial
from pathlib import Path

import pandas as pd
from pandas.api.types import infer_dtype, is_numeric_dtype

from explorable.basics import checks as check
from explorable.basics import truth_words
from explorable.export.disk import folder
from explorable.export.first_scripts import beside_script

_RISKY = ("=", "+", "-", "@", "\t", "\r", "\n", "'")  # how formulas start, and the guard itself
_GROUPED = re.compile(r"-?[1-9]\d{0,2}([.\s]\d{3})+(,\d+)?")  # thousands, beside a decimal comma
_NOT_TEXT = re.compile(
    rf"(?i:[-+]?([\d.,\s]+(e[-+]?\d+)?|inf|infinity|nan)|true|false)|{'|'.join(truth_words.EXCEL)}|"
)
_BLANK = "#N/A"  # starts a row with no values, which would else be taken for a spare line
_NUMBER_TYPES = {"fraction": Fraction, "decimal": Decimal}


def _guard(value: object, always: bool = False) -> object:
    """Text that a spreadsheet would run, or that would read back otherwise, gets an apostrophe."""
    if not isinstance(value, str):
        return value
    unsafe = value.startswith(_RISKY) or value != value.strip() or value in ("", _BLANK)
    return f"'{value}" if always or unsafe else value


def _unguard(value: str) -> str:
    return value.removeprefix("'")


def flat(data: pd.DataFrame | pd.Series) -> tuple[pd.DataFrame, int]:
    """A table with one row of text for a header, and how many of its first columns hold its index.

    Only pandas' default index is left out.
    """
    frame = data.to_frame(data.name or "value") if isinstance(data, pd.Series) else data
    index = check.table("table", frame).index
    is_default = isinstance(index, pd.RangeIndex) and index.identical(pd.RangeIndex(len(frame)))
    labels = [] if is_default else [" " * i if n is None else n for i, n in enumerate(index.names)]
    names: list[str] = []
    for name in *labels, *frame:
        words = " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
        names.append(check.unused_name(words, names))
    frame = frame.set_axis(range(frame.shape[1]), axis=1)
    return frame.reset_index(drop=is_default, allow_duplicates=True).set_axis(names, axis=1), len(
        labels
    )


def csv(table: pd.DataFrame) -> str:
    """CSV that `read` reads back the same, and in which no text can run as a formula."""
    safe = table.copy()
    for i, kind in enumerate(table.dtypes):
        if not is_numeric_dtype(kind) and kind.kind not in "mM":
            cells = table.iloc[:, i].astype(object)
            like_numbers = all(_NOT_TEXT.fullmatch(str(cell).strip()) for cell in cells.dropna())
            guarded = [_guard(cell, like_numbers) for cell in cells]
            safe.isetitem(i, pd.Series(guarded, dtype=object).to_numpy())
    if (empty := table.isna().all(axis=1).to_numpy()).any():
        safe.isetitem(0, safe.iloc[:, 0].astype(object).mask(empty, _BLANK))
    safe = safe.rename(columns=lambda name: _guard(name) if str(name).strip() else name)
    write = partial(safe.to_csv, index=False, lineterminator="\r\n")
    return write(quoting=QUOTE_NONNUMERIC) if re.search("[;\t|]", write()) else write()


def type_of(column: pd.Series) -> str | list[str] | None:
    """What `read` must be told: "text", another entry for `types`, or None for nothing."""
    kind = column.dtype
    cells = column.dropna()
    if isinstance(kind, pd.CategoricalDtype):
        return list(map(str, kind.categories)) if kind.categories.dtype.kind == "O" else None
    if kind.kind in "mM" or isinstance(kind, pd.PeriodDtype):
        return str(kind)
    for name, number in _NUMBER_TYPES.items():
        if kind.kind == "O" and any(isinstance(cell, number) for cell in cells):
            return name
    inferred = infer_dtype(cells)
    if inferred in ("date", "datetime"):
        return "date" if inferred == "date" else "datetime64[us]"
    return None if inferred in ("integer", "floating", "mixed-integer-float", "boolean") else "text"


def find(path: str | Path) -> Path:
    """A file beside a running script of its name, or in the working directory, or in figures/."""
    given = Path(path).expanduser()
    places = [place / given for place in (*beside_script(given.stem), Path(), folder())]
    return next((place for place in places if place.exists()), places[0])


def read(
    cells: pd.DataFrame, text: Iterable[str], types: Mapping[str, str | list[str]] | None
) -> pd.DataFrame:
    """The table that `csv` wrote, from its cells. `text` and `types` say what `type_of` found."""
    if cells.shape[1] > 1 and all(re.match(r" \S", header) for header in cells.columns[1:]):
        cells = cells.map(str.strip)  # typed with a space after each separator
    wanted = {**dict.fromkeys([text] if isinstance(text, str) else text, "text"), **(types or {})}
    spelling = {name.strip().casefold(): name for name in wanted}
    headers = [_unguard(h) if h in wanted or h[:1] == "'" else h.strip() or h for h in cells]
    headers = [h if h in wanted else spelling.get(h.casefold(), h) for h in headers]
    table = cells.set_axis(range(len(headers)), axis=1).reset_index(drop=True).replace(_BLANK, "")
    comma = _comma(table.set_axis(headers, axis=1).drop(columns=list(wanted), errors="ignore"))
    columns = [
        _as_type(table[i], wanted[name], name) if name in wanted else _parsed(table[i], comma)
        for i, name in enumerate(headers)
    ]
    return pd.DataFrame(dict(enumerate(columns))).set_axis(headers, axis=1)


def _comma(cells: pd.DataFrame) -> str:
    """What a comma in a number stands for: a decimal point, or nothing if it groups thousands."""
    every = pd.Series(cells.to_numpy().ravel(), dtype=object).str.strip()
    commas = every[every.str.fullmatch(r"-?\d+,\d+([eE][-+]?\d+)?")]
    if commas.empty:
        return "," if cells.attrs["separator"] == "," else _without_commas(cells)
    points = cells.attrs["separator"] == "," or every.str.fullmatch(r"-?\d+\.\d+").any()
    return "" if points and commas.str.fullmatch(r"-?[1-9]\d{0,2},\d{3}").all() else "."


def _without_commas(cells: pd.DataFrame) -> str:
    """Where semicolons part the cells, a point may group thousands. One clear number decides."""
    dotted = [
        (name, row, cell.strip())
        for name, column in cells.items()
        if all(_NOT_TEXT.fullmatch(cell.strip()) for cell in column)
        for row, cell in enumerate(column, 1)
        if "." in cell
    ]
    if not dotted or not all(_GROUPED.fullmatch(cell) for *_, cell in dotted):
        return ","
    if any(cell.count(".") > 1 or "," in cell for *_, cell in dotted):
        return "."
    name, row, cell = dotted[0]
    raise ValueError(
        f"{cell} in row {row} under {name!r} may mean {cell.replace('.', '')} or {float(cell):g}: "
        "save the file without thousands separators, or if the point is a decimal point, pass "
        f"types={{{name!r}: 'float'}}"
    )


def _parsed(cells: pd.Series, comma: str) -> pd.Series | list:
    """Truth values, numbers or text. `astype` keeps every digit, which not every read_csv does."""
    words = cells.str.strip().str.upper()
    if not all(map(_NOT_TEXT.fullmatch, cells.str.strip())):
        return [_unguard(cell) if cell else None for cell in cells]
    if words.ne("").any() and words.isin([*truth_words.EXCEL, ""]).all():
        return words.map(truth_words.EXCEL)
    if comma == ".":
        words = words.map(lambda w: re.sub(r"[.\s]", "", w) if _GROUPED.fullmatch(w) else w)
    words = words.str.replace(",", comma)
    if words.ne("").any() and words.str.fullmatch(r"([-+]?\d+)?").all():
        return _whole_numbers([int(word) if word else None for word in words])
    with suppress(ValueError):
        return words.replace("", "nan").astype(float)
    return cells.tolist()


def _whole_numbers(numbers: list[int | None]) -> pd.Series:
    """Never as floats, which would lose the last digits of a large one."""
    with suppress(OverflowError, TypeError):
        return pd.Series(numbers, dtype="Int64" if None in numbers else "int64")
    return pd.Series(numbers, dtype=object)


def _as_type(cells: pd.Series, kind: str | list[str], name: str) -> pd.Series | list:
    if kind == "text":
        return [_unguard(cell) if cell else None for cell in cells]
    filled = cells.map(_unguard).where(cells.str.strip() != "")
    try:
        if isinstance(kind, list):
            return filled.astype("category").cat.set_categories(
                kind + sorted({*filled.dropna()} - {*kind})
            )
        if kind in _NUMBER_TYPES:
            return filled.map(_NUMBER_TYPES[kind], na_action="ignore")
        if kind.startswith("date"):
            times = pd.to_datetime(filled, format="ISO8601", utc="," in kind)
            return times.dt.date if kind == "date" else times.astype(kind)
        return filled.astype(kind)
    except (ValueError, ArithmeticError):
        raise ValueError(
            f"the column {name!r} must hold {kind} values as they were exported, not "
            f"{check.shown(cells.tolist())}: a spreadsheet may have reformatted them"
        ) from None
