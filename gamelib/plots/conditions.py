"""The conditions that a table carries, in words. The standard game needs none."""

from collections.abc import Callable, Collection
from numbers import Real

import pandas as pd

from explorable.basics import checks as check
from gamelib.common.marks import CHANCES, is_marked
from gamelib.guess_who.endings import ENDINGS

_TRAITS = {
    "both": "one trait a question",
    "first": "the first player asks one trait a question",
    "second": "the second player asks one trait a question",
}


def _rules(name: str) -> str:
    return f"{name} rules: {ENDINGS[name].words}" if name in ENDINGS else f"{name} rules"


def _player(strategy: object) -> str:
    return f"a player {strategy}" if str(strategy).startswith("asking") else str(strategy)


def _draw(pays: float) -> str:
    return f"a draw {'pays' if pays >= 0 else 'costs'} {abs(pays):g}"


# For each column: its value in the standard game, and the words for any value.
PHRASES: dict[str, tuple[object, Callable[..., str]]] = {
    "their_n": (None, lambda n: f"the opponent starts with {check.counted(int(n), 'face')}"),
    "plays": (None, _player),
    "opponent": (None, lambda strategy: f"against {_player(strategy)}"),
    "traits": (None, lambda who: _TRAITS.get(who, "")),
    "rules": ("riddler", _rules),
    "rounds": (8, lambda rounds: check.counted(int(rounds), "round")),
    "numbers": (8, lambda numbers: f"numbers 1 to {int(numbers)}"),
    "ties": ("nobody", lambda ties: "ties settled by lot" if ties == "lots" else "ties stand"),
    "draw": (0, _draw),
    "games_a_level": (None, lambda games: f"{check.counted(int(games), 'game')} a level"),
    "games": (None, lambda games: check.counted(int(games), "simulated game")),
}
_COUNTS = "their_n", "rounds", "numbers", "draw", "games_a_level", "games"


def with_attrs(table: pd.DataFrame) -> pd.DataFrame:
    """With any conditions in its `attrs` as columns. A Series and stored files keep them there."""
    stored = {name: table.attrs.get(name) for name in PHRASES if name not in table}
    return table.assign(**{name: v for name, v in stored.items() if isinstance(v, str | Real)})


def explained(
    table: pd.DataFrame | pd.Series, drawn: Collection[object]
) -> pd.DataFrame | pd.Series:
    """One of our tables, with `attrs` that tell `lines` of its percentages and conditions."""
    if not is_marked(table):
        return table
    columns = with_attrs(table.to_frame() if isinstance(table, pd.Series) else table)
    table = table.copy(deep=False)
    percent = [name for name in columns if name in (*CHANCES, *table.attrs.get("percent", ()))]
    table.attrs |= {"percent": percent, "conditions": conditions(columns, drawn)}
    return table


def conditions(table: pd.DataFrame, leave_out: Collection[object] = ()) -> list[str]:
    """A phrase for each column that is not standard throughout."""
    if "panel" in table:
        rest = table.drop(columns="panel").groupby(table["panel"], sort=False)
        own = {name: ", ".join(conditions(rows, leave_out)) for name, rows in rest}
        if len(set(own.values())) > 1:
            return [f"{name}: {words}" for name, words in own.items() if words]
    found = {}
    for name, (usual, phrase) in PHRASES.items():
        if name not in table or name in leave_out:
            continue
        values = dict.fromkeys(usual if pd.isna(v) or v == "" else v for v in table[name].unique())
        known = [value for value in values if value is not None]
        if list(values) == [usual] or (name in _COUNTS and not all(map(check.is_number, known))):
            continue
        words = " or ".join(map(phrase, known)) if len(known) < 4 else f"several values of {name}"
        found[name] = f"{words} in part" if len(known) < len(values) else words
    if found.get("ties") == "ties settled by lot":  # so no game is drawn
        found.pop("draw", None)
    if {"plays", "opponent"} <= found.keys():  # they read as one phrase
        found["plays"] += " " + found.pop("opponent")
    return list(filter(None, found.values()))
