"""The post's learning player: a random forest that predicts the result from score and number."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from explorable.basics import checks as check
from explorable.basics.progress import mapped, progress
from gamelib.common.marks import marked
from gamelib.median_game.exact import evaluate
from gamelib.median_game.game import Game
from gamelib.median_game.players import random_player
from gamelib.median_game.rules import NO_WINNER, NOBODY, STANDARD, Rules, check_rules
from gamelib.median_game.seats import Player, Seat
from gamelib.median_game.simulation import Simulation, game_count, simulate
from gamelib.median_game.solver import best_response, require_rules

FEATURES = ["my_score", "p1_score", "p2_score", "my_play"]
MAX_ROWS = 10**7
RANDOM_PAIR = {"random 1": random_player, "random 2": random_player}
_TREES_AT_ONCE = 20


def analyze_game(result: Game | Simulation) -> pd.DataFrame:
    """Turn games into the table that a forest learns from.

    The columns are those of the R package mediangame. Scores are those before the round. p1_score
    is the higher opponent's, and p2_score the lower one's. game_win is 1 for a win, 0 for no winner
    and -1 for a loss. Where a draw pays, there is a column payoff too.

    Parameters
    ----------
    result : Game or Simulation
        What `simulate_game` or `simulate` returned.

    Returns
    -------
    DataFrame
        A row for each game, round and player.
    """
    if isinstance(result, Game) and result.winner is not None:
        plays, scorer = np.array([result.plays]), np.array([result.scorers])
        winner = np.array([[*result.names, NO_WINNER].index(result.winner)])
    elif isinstance(result, Simulation):
        plays = result.plays.transpose(2, 0, 1)
        scorer = result.scorers.T
        winner = result.winning_seats
    else:
        raise TypeError(
            f"result must be what simulate_game or simulate returns, not a {type(result).__name__}"
        )
    if plays.size > MAX_ROWS:
        raise ValueError(
            f"result must have at most {MAX_ROWS:,} rows (games x rounds x 3), not {plays.size:,}"
        )
    seats = np.arange(3)
    scorer = scorer[..., None]
    winner = winner[:, None, None]
    before = np.cumsum(scorer == seats, axis=1, dtype=np.uint8) - (scorer == seats)
    left = np.roll(before, 1, axis=2)
    right = np.roll(before, -1, axis=2)
    names = np.array([*result.names, NO_WINNER], dtype=object)
    columns = {  # each is [game, round, seat], or broadcasts to it
        "player": names[:3],
        "my_score": before,
        "p1_score": np.maximum(left, right),
        "p2_score": np.minimum(left, right),
        "my_play": plays,
        "game_win": np.where(winner == seats, 1, np.where(winner == NOBODY, 0, -1)),
        "round_win": scorer == seats,
        "round_winner": names[scorer],
        "round_winning_play": np.where(scorer == NOBODY, np.nan, np.sort(plays)[..., 1:2]),
    }
    if result.rules.draw:
        columns["payoff"] = result.rules.payoffs[winner, seats]
    for name, column in columns.items():
        kind = int if column.dtype == np.uint8 else column.dtype
        columns[name] = np.broadcast_to(column, plays.shape).astype(kind, order="C").ravel()
    index = pd.MultiIndex.from_product(
        [range(len(plays)), range(1, result.rules.rounds + 1), seats],
        names=["game", "round", "seat"],
    )
    return marked(pd.DataFrame(columns, index, copy=False), **result.rules.conditions())


def _rules_of(table: pd.DataFrame) -> Rules:
    """From its columns, or from the `attrs` in which a pickled table has them."""
    found = dict(table.attrs.get("rules", {}))
    for name in asdict(STANDARD).keys() & set(table):
        values = table[name].fillna(getattr(STANDARD, name)).unique()
        if len(values) > 1:
            raise ValueError(f"table must hold games of one set of rules, but its {name} varies")
        found[name] = values[0]
    return Rules(**found)


class TreePlayer:
    """A player that follows a random forest, as `train_tree_player` returns it.

    It weights each number by the forest's prediction. If any prediction is negative, all are lifted
    above zero.

    Attributes
    ----------
    forest : RandomForestRegressor
        scikit-learn's model.
    rules : Rules
        The rules that it learned. It refuses any others.
    """

    def __init__(self, forest: Any, rules: Rules) -> None:
        self.forest = forest
        self.rules = rules
        self._chances: dict[tuple[int, ...], np.ndarray] = {}

    def __call__(
        self,
        my_score: int,
        others: Mapping[str, int],
        round_number: int | None = None,
        rules: Rules | None = None,
    ) -> np.ndarray:
        require_rules(self.rules, rules)
        if len(others) != 2:
            raise ValueError(f"others must hold 2 scores, not {len(others)}")
        mine, *rest = (
            check.whole("a score", score, 0, self.rules.rounds)
            for score in (my_score, *others.values())
        )
        scores = (mine, max(rest), min(rest))
        if scores not in self._chances:
            self._predict(sum(scores))
        return self._chances[scores].copy()

    def lookup_for(self, opponents: Sequence[str], rules: Rules) -> np.ndarray:
        """Its answer at every state."""
        require_rules(self.rules, rules)
        return self._table

    @cached_property
    def _table(self) -> np.ndarray:
        return Seat("forest", self, ["one", "other"], self.rules).ask_everywhere()

    def _predict(self, total: int) -> None:
        """A call to the forest is slow however small, so do all scores with this total at once."""
        triples = [
            (mine, total - mine - low, low)
            for mine in range(total + 1)
            for low in range((total - mine) // 2 + 1)
        ]
        rows = [(*scores, n) for scores in triples for n in range(1, self.rules.numbers + 1)]
        predictions = self.forest.predict(np.array(rows)).reshape(len(triples), -1)
        for scores, weights in zip(triples, predictions, strict=True):
            if weights.min() < 0 or not weights.any():
                weights = weights - weights.min() + 0.01
            self._chances[scores] = weights / weights.sum()

    def __repr__(self) -> str:
        return f"<forest of {self.forest.n_estimators} trees for {self.rules}>"


def train_tree_player(
    table: pd.DataFrame, seed: check.Seed = None, rules: Rules | None = None, *, trees: int = 500
) -> TreePlayer:
    """Train a random forest to play, as the R package mediangame does.

    The settings are R's defaults for regression: one feature for each split, and leaves of 5. The
    forest learns game_win. Where a draw pays, a game with no winner counts as 2 * draw - 1, so that
    it learns the payoff on the same scale.

    Parameters
    ----------
    table : DataFrame
        A table from `analyze_game`.
    seed : int or Generator, optional
        Makes the result repeatable.
    rules : Rules, optional
        By default, the rules of the games in the table.
    trees : int
        How many trees a forest has.

    Returns
    -------
    TreePlayer
        A player.
    """
    from sklearn.ensemble import RandomForestRegressor

    check.table("table", table, [*FEATURES, "game_win"])
    rules = check_rules(rules or _rules_of(table))
    trees = check.whole("trees", trees, 1, 10_000)
    x = table[FEATURES].to_numpy(np.float32)
    y = table["game_win"].to_numpy(float)
    if not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise ValueError("table must hold finite scores, plays and results, not NaN")
    if rules.draw:
        y = np.where(y == 0, 2 * rules.payoffs[NOBODY, 0] - 1, y)
    check.whole("my_play in table", x[:, -1].max(), 1, rules.numbers, f" under {rules}")
    forest = RandomForestRegressor(
        max_features=1,
        min_samples_leaf=5,
        warm_start=True,
        n_jobs=1,  # its threads race on Python's warning filters, and can empty them
        random_state=int(check.generator(seed).integers(2**32)),
    )
    with progress("Training the forest", trees) as advance:
        for grown in range(0, trees, _TREES_AT_ONCE):
            more = min(_TREES_AT_ONCE, trees - grown)
            forest.set_params(n_estimators=grown + more).fit(x, y)
            advance(more)
    return TreePlayer(forest, rules)


def trained_on_random(games: int, seed: check.Seed, rules: Rules, trees: int = 500) -> TreePlayer:
    """A forest that has watched so many games between three random players."""
    rng = check.generator(seed)
    watched = simulate({"random": random_player, **RANDOM_PAIR}, games, rng, rules)
    return train_tree_player(analyze_game(watched), rng, trees=trees)


def learning_curve(
    games: Iterable[int] = (10, 30, 100, 300, 1_000, 3_000),
    repeats: int = 3,
    seed: check.Seed = None,
    rules: Rules = STANDARD,
    *,
    trees: int = 500,
) -> pd.DataFrame:
    """How well a forest plays against two random players, as it watches more games.

    Parameters
    ----------
    games : list of int
        The numbers of random games to train on.
    repeats : int
        How many forests to train for each number.
    seed : int or Generator, optional
        Makes the result repeatable.
    rules : Rules, optional
        By default, the standard game of 8 rounds and 8 numbers.
    trees : int
        How many trees a forest has.

    Returns
    -------
    DataFrame
        The columns are games, repeat and probability, which is that forest's exact chance. floor is
        a random player's chance, and ceiling is the most that any player can win.
    """
    sizes = check.each("games", games, game_count)
    repeats = check.whole("repeats", repeats, 1, 100)
    rng = check.generator(seed)
    ceiling = best_response(RANDOM_PAIR, rules.unpaid).value

    def chance(player: Player) -> float:
        return evaluate({"learner": player, **RANDOM_PAIR}, rules).win_probabilities["learner"]

    table = pd.DataFrame(product(sizes, range(1, repeats + 1)), columns=["games", "repeat"])
    table["probability"] = mapped(
        "Forests", lambda size: chance(trained_on_random(size, rng, rules, trees)), table["games"]
    )
    return marked(table, floor=chance(random_player), ceiling=ceiling, **rules.conditions())
