"""The results printed in the post that introduced the mediangame R package (tarakc02)."""

import pandas as pd

from explorable.basics import checks as check
from gamelib.median_game.exact import evaluate
from gamelib.median_game.seats import Players
from gamelib.median_game.simulation import simulate

GAMES = 1_000
WINS = {  # the three seats, then no winner
    "random": (171, 150, 157, 522),
    "always 4": (71, 210, 236, 483),
    "forest": (204, 99, 93, 604),
}
MEANS = {"always 4": (3.025, 1.112, 1.138)}


def beside_post(experiment: str, players: Players, seed: check.Seed = None) -> pd.DataFrame:
    """Redo an experiment of the R package mediangame, beside its published result.

    Parameters
    ----------
    experiment : {"random", "always 4", "forest"}
        Which experiment to redo.
    players : dict
        Three players by name. The one that the experiment is named for comes first.
    seed : int or Generator, optional
        Makes the result repeatable.

    Returns
    -------
    DataFrame
        The columns are published, simulated and exact. The rows are wins in 1,000 games, and then
        mean scores if those were published.
    """
    check.choice("experiment", experiment, WINS)
    results = {"simulated": simulate(players, GAMES, seed), "exact": evaluate(players)}
    wins = {method: GAMES * result.win_probabilities for method, result in results.items()}
    parts = {f"wins in {GAMES:,}": pd.DataFrame({"published": WINS[experiment], **wins})}
    if experiment in MEANS:
        means = {method: result.mean_scores for method, result in results.items()}
        parts["mean score"] = pd.DataFrame({"published": MEANS[experiment], **means})
    return pd.concat(parts).rename_axis([None, None])
