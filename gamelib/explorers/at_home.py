"""Explorers of Guess Who as people play it: with a handicap, and on a real board."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

import pandas as pd

from explorable.basics import checks as check
from explorable.basics.memory import remembered
from explorable.sliders.knobs import Menu, Slider, menu
from explorable.sliders.question import View
from explorable.widgets.explorer import Explorer, explore
from gamelib import guess_who as gw
from gamelib import plots
from gamelib.explorers.commentary import both_ways, moves_text
from gamelib.explorers.guess_who import RULES, RULES_MENU, Strategies, named
from gamelib.guess_who.strategies import Strategy

_FRACTIONS = 0.1, 0.2, 0.3, 0.4, 0.5
_PLAIN_WORDS = {
    "optimal": "Plays perfectly",
    "most even": "Asks the most even question",
    "one at a time": "Asks about one face at a time",
    **{f"fraction {f}": f"Asks about {f:.0%} of its faces" for f in _FRACTIONS},
}


def strategy_menu(own: dict[str, Strategy]) -> dict[str, Strategy]:
    splits = {f"fraction {f}": gw.fraction_split(f) for f in _FRACTIONS}
    return {"optimal": gw.optimal, **splits, "one at a time": gw.fixed_split(1), **own}


def players_menu(names: Iterable[str], own: Collection[str], usual: str, label: str) -> Menu:
    """Our strategies are shown in plain words. It opens on the user's first, or else on `usual`."""
    labels = [(name if name in own else _PLAIN_WORDS[name], name) for name in names]
    return menu(labels, value=next(iter(own), usual), label=label)


def habit(name: str, own: Collection[str]) -> str:
    """As in "plays perfectly"."""
    return f"plays \u201c{name}\u201d" if name in own else _PLAIN_WORDS[name].lower()


def checked_board(board: gw.Board | None) -> gw.Board:
    if board is not None and not isinstance(board, gw.Board):
        raise TypeError(
            f"board must be a Board, such as one from gw.read_board, not {check.shown(board)}"
        )
    return board or gw.classic_board()


def rules_for(board: gw.Board) -> Menu:
    """Faces that no question tells apart rule out a race."""
    return menu(
        [pair for pair in RULES.items() if pair[1] != "race" or not board.twins], label="Rules"
    )


def handicap(strategies: Strategies = None, n: int = 24, *, show: str = "chance") -> Explorer:
    """Two strategies on boards of unequal size.

    Its knobs, for `.set` and `.for_readers`, are `mine`, `theirs`, `first`, `second`, `rules` and
    `show`.

    Parameters
    ----------
    strategies : dict, optional
        Strategies of your own, by name.
    n : int
        The most faces that a player can start with.
    show : {"chance", "length"}
        Whether it opens on the map of chances, or on the length of games.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    own = check.named("strategies", strategies or {})
    n = check.whole("n", n, 2, 100, " for a live map")
    players = strategy_menu(own)

    @remembered
    def chances(first: str, second: str, rules: str) -> pd.DataFrame:
        return gw.handicap(n, players[first], players[second], rules)

    def view(mine: int, theirs: int, first: str, second: str, rules: str, show: str) -> View:
        result = gw.evaluate((mine, theirs), players[first], players[second], rules)
        lines = [
            f"With {check.counted(mine, 'face')} against {theirs}, the first player wins "
            + both_ways(result.probability),
            f"A game lasts {float(result.mean_turns):.2f} turns on average.",
        ]
        table = result.turns if show == "length" else chances(first, second, rules)
        names = {"plays": first, "opponent": second}
        table = table.assign(**{column: name for column, name in names.items() if name in own})
        if show == "length":
            return View(
                plots.Chart(
                    plots.game_length,
                    table,
                    xlim=(0, max(20, table["turns"].max() + 1)),
                    ylim=(0, 1.04),
                ),
                lines,
            )
        return View(plots.Chart(plots.handicap, table, position=(mine, theirs)), lines)

    explorer = explore(
        view,
        mine=Slider(1, n, value=min(9, n), label="First player's faces", main=True),
        theirs=Slider(1, n, value=n, label="Second player's faces", main=True),
        first=players_menu(players, own, "one at a time", "First player"),
        second=replace(players_menu(players, own, "", "Second player"), value="optimal"),
        rules=RULES_MENU,
        show=menu(
            ["chance", "length"],
            value=check.choice("show", show, ["chance", "length"]),
            label="Chart",
        ),
    )
    return named(f"handicap {show}", explorer)


def openings(board: gw.Board | None = None) -> Explorer:
    """What every question is worth on a real board, as faces are turned down.

    Each player keeps the first so many faces of the board. Its knobs, for `.set` and
    `.for_readers`, are `mine`, `theirs` and `rules`.

    Parameters
    ----------
    board : Board, optional
        By default, the classic board.

    Returns
    -------
    Explorer
        The live chart. End a cell with it to show it.
    """
    board = checked_board(board)
    solved = lru_cache(maxsize=3)(lambda rules: gw.solve(board, rules))
    sizes = range(1, len(board) + 1)
    fewest = next((k for k in sizes if board.only(board.names[:k]).questions), None)
    if fewest is None:
        raise ValueError("board must have a question that tells two of its faces apart")

    def view(mine: int, theirs: int, rules: str) -> View:
        solution = solved(rules)
        at = (board.names[:mine], board.names[:theirs])
        lines = [
            f"With {mine} faces against {theirs}, the player to move wins "
            + both_ways(solution.value(*at)),
            f"It is best to {moves_text(solution.best_moves(*at))}.",
            f"Free to ask anything, they would win {both_ways(solution.value(mine, at[1]))}.",
        ]
        xlim = 0, 1.25 * float(solution.value(at[0], board.names))
        return View(plots.Chart(plots.openings, solution.openings(*at), xlim=xlim), lines)

    explorer = explore(
        view,
        mine=Slider(fewest, len(board), value=len(board), label="My faces"),
        theirs=Slider(2, len(board), value=len(board), label="Their faces", main=True),
        rules=rules_for(board),
    )
    return named("openings", explorer)
