"""What players of the median game say, and what the forest learns."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from gamelib import _checks as check
from gamelib.median_game.rules import MAX_NUMBERS
from gamelib.plots._drawing import columns, fonts, labels, marks, ticks
from gamelib.plots._drawing.columns import checked
from gamelib.plots._drawing.decorator import plot
from gamelib.plots._drawing.headings import describe
from gamelib.plots._drawing.phrases import a_few, percent, runs, short
from gamelib.plots.theme import current_theme


@plot
def play_map(table: pd.DataFrame, ax: Axes) -> None:
    """What is said, as a heat map, from `mg.plays` or `mg.plays_by_score`.

    The rows are the players, or a lone player's scores. A cell with no row stays blank.
    """
    needed = ["number", "probability", "round", "my_score", "rival_1", "rival_2"]
    hint = "plot one round and one pair of opponents' scores at a time"
    table = checked(table, ["player"], needed, ["player", "my_score", "number"], hint)
    at, one, other = (int(columns.single(table, name)) for name in ("round", "rival_1", "rival_2"))
    state = f"round {at}, opponents on {one} and {other}"
    narrow = labels.room(ax).narrow
    rows, names = pd.factorize(table["player"])
    by_score = len(names) == 1
    if by_score:
        title = f"What {short(names[0], 40)} says at each score"
        subtitle = state
        scores = columns.whole_numbers(table, "my_score")
        rows = scores - scores.min()
        names = np.arange(scores.min(), scores.max() + 1)
        step = 1 + len(names) // 13
        ax.set_yticks(range(0, len(names), step), names[::step])
        ax.set_ylabel("Its own score")
    else:
        title = "What each player says"
        subtitle = f"on a score of {columns.single(table, 'my_score'):g} in {state}"
        labels.name_rows(ax, list(names))
    numbers = columns.whole_numbers(table, "number", 1)
    count = max(numbers.max(), table["numbers"].max() if "numbers" in table else 0)
    grid = np.full((len(names), check.whole("a number", count, 1, MAX_NUMBERS)), np.nan)
    grid[rows, numbers - 1] = table["probability"]
    mesh = marks.tiles(ax, grid, 0, ticks.round_up(np.nanmax(grid), (0.25, 0.5, 1)))
    ticks.chances(labels.colour_bar(ax, mesh, "Chance of saying it", narrow).long_axis, 5)
    ax.set_xlabel("Number")
    ticks.whole(ax.xaxis, 8 if narrow else 14)

    # Rows that share a habit share a clause, and only the three commonest habits get one.
    habits: dict[str, list] = {}
    for name, row in zip(names, grid, strict=True):
        if not np.isnan(row).all():
            top = np.flatnonzero(row >= np.nanmax(row) - 1e-6) + 1
            even = len(top) == len(row) and columns.is_whole(row)
            habits.setdefault("any number" if even else runs(top), []).append(name)
    clauses = [
        f"{habit} on {runs(who)}" if by_score else f"{habit} for {a_few(who)}"
        for habit, who in sorted(habits.items(), key=lambda habit: -len(habit[1]))[:3]
    ]
    finding = f"In {state}: the likeliest play shown is {'; '.join(clauses)}."
    describe(ax, title, subtitle, finding, table, key=marks.TILE_KEY)


@plot
def self_play(table: pd.DataFrame, ax: Axes) -> None:
    """A player's opening, beside how often three of it draw, from `mg.self_play`."""
    table = checked(table, [], ["number", "probability", "no_winner"], ["number"])
    numbers = columns.whole_numbers(table, "number", 1)
    chances = table["probability"].to_numpy()
    drawn = columns.single(table, "no_winner")
    top = check.whole("a number", numbers.max(), 1, MAX_NUMBERS)
    theme = current_theme()
    narrow = labels.room(ax).narrow
    _, side = labels.panels(ax, [3, 1])
    ax.bar(numbers, chances, color=theme.plain[0], linewidth=0)
    ax.set(xlim=(0.4, top + 0.6), ylim=(0, 1.1 * ticks.round_up(chances.max(), (0.5, 1))))
    ax.set(xlabel="Number", ylabel="Chance of saying it")
    ax.grid(False, axis="x")
    ticks.whole(ax.xaxis, 8 if narrow else 12)
    ticks.chances(ax.yaxis)
    labels.name_panel(ax, "Opening")
    side.bar([0, 0], [1, drawn], 1, color=[theme.grid, theme.accent], linewidth=0)
    label = side.text(0, drawn + 0.02, percent(drawn), ha="center", va="bottom", in_layout=False)
    label.set(size=10 if narrow else 13, weight=fonts.bold(theme.font))
    side.set(xlim=(-0.5, 0.5), ylim=(0, 1.1), xticks=[], yticks=[])
    labels.name_panel(side, "No winner")
    finding = (
        f"The likeliest opening shown is {runs(numbers[chances >= chances.max() - 1e-6])}, with "
        f"{percent(chances.max())}, and {percent(drawn)} of games end with no winner."
    )
    subtitle = "what each says in the first round, and how the games end"
    describe(ax, "Three of a kind at one table", subtitle, finding, table)


@plot
def learning_curve(table: pd.DataFrame, ax: Axes) -> None:
    """Forests' chances against the games they trained on, from `mg.learning_curve`."""
    import seaborn as sns

    keys = ["games", "repeat"] if "repeat" in getattr(table, "columns", ()) else []
    table = checked(table, [], ["games", "probability", "floor", "ceiling"], keys)
    floor = columns.single(table, "floor")
    ceiling = columns.single(table, "ceiling")
    games = columns.whole_numbers(table, "games", 1)
    theme = current_theme()
    sns.lineplot(
        table, x="games", y="probability", errorbar=None, color=theme.plain[0], lw=2, ax=ax
    )
    sns.scatterplot(
        table, x="games", y="probability", color=theme.plain[1], lw=0, s=24, zorder=3, ax=ax
    )
    guides = ("random play", floor, theme.muted, -9), ("best response", ceiling, theme.accent, 8)
    for name, level, colour, rise in guides:
        ax.axhline(level, color=colour, linewidth=1.3, linestyle="--")
        where = (0.99, level), (0, rise), ax.get_yaxis_transform(), "offset points"
        ax.annotate(f"{name}: {level:.1%}", *where, size=9.5, color=colour, ha="right", va="center")
    means = table.groupby("games")["probability"].mean()
    narrow = labels.room(ax).narrow
    ticks.log(ax, games, most=4 if narrow else 12)
    if len(means) <= 8 and not narrow:
        ax.set_xticks(means.index)
    ticks.chances(ax.yaxis)
    ax.set_ylim(0, 1.15 * max(0.01, ceiling, table["probability"].max()))
    ax.set(xlabel="Training games (log scale)", ylabel="Chance of winning")
    finding = (
        f"Forests win {means.iloc[0]:.1%} after {check.counted(games.min(), 'training game')} and "
        f"{means.iloc[-1]:.1%} after {games.max():,}; the best response wins {ceiling:.1%}."
    )
    subtitle = "exact chance against two random players; a dot for each forest"
    describe(ax, "How much can the forest learn?", subtitle, finding, table)
