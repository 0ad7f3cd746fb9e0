"""The median game as its script sees it. The player has the first seat, and 3 stands for nobody."""

from copy import copy
from itertools import accumulate
from math import comb

import numpy as np

from explorable.charts.fonts import drawable
from explorable.charts.phrases import percent
from explorable.sliders.question import View
from gamelib import median_game as mg
from gamelib import plots
from gamelib.common.dice import RollsDice
from gamelib.median_game.rules import MAX_EXACT_ROUNDS
from gamelib.median_game.seats import Players, seated
from gamelib.median_game.solver import TIE
from gamelib.median_game.space import space

SCRIPTS = ["median_game.js", "median_game_dealer.js"]
MAX_VALUES = 300_000


class MedianGame:
    def __init__(self, match: mg.Match, opponents: Players) -> None:
        self.match = match
        self._opponents = opponents
        self._expected = match.chance
        self._before: dict | None = None

    def after(self, move: int) -> "MedianGame":
        twin = copy(self)
        twin._before = _outlook(self.match.chance, self.match.worth())
        twin.match = copy(self.match)
        twin.match.say(move)
        return twin

    def scene(self) -> dict:
        game = self.match.game
        return self._setup() | {
            "plays": game.plays,
            "scorers": game.scorers,
            "scores": game.scores,
            "winner": game.winner and [*game.names, mg.NO_WINNER].index(game.winner),
            "now": _outlook(self.match.chance, self.match.worth()),
            "before": self._before,
        }

    def view(self) -> View:
        match, game = self.match, self.match.game
        if game.winner is None:
            readout = f"Round {len(game.plays) + 1} of {game.rules.rounds}."
            if match.chance is not None:
                readout += f" Your chance with best play: {percent(match.chance)}"
        else:
            verdicts = {match.name: "You won.", mg.NO_WINNER: "Nobody won."}
            readout = verdicts.get(game.winner, f"{game.winner} won.")
        rounds = game.rounds.assign(**game.rules.conditions())
        rounds["player"] = rounds["player"].map(drawable)
        return View(plots.Chart(plots.game_rounds, rounds), [readout])

    def lookup(self) -> dict:
        """A state has each opponent's running total of chances, and the reader's outlook.

        `middles[lot][a][b][c]` is the seat in the middle of values that stand in this order.
        """
        rules, name = self.match.game.rules, self.match.name
        if (values := 2 * comb(rules.rounds + 3, 4) * rules.numbers) > MAX_VALUES:
            raise ValueError(
                f"this game's lookup would hold {values:,} values, and the limit for a page is "
                f"{MAX_VALUES:,}: choose fewer rounds or numbers"
            )
        try:
            coach = mg.best_response(self._opponents, rules, name=name)
        except RollsDice as error:
            error.advice = " for a page to look up"
            raise
        seats = seated({name: coach, **self._opponents}, rules)
        says = [space(rules.rounds).in_seat(seats[i].lookup(), i).tolist() for i in (1, 2)]
        states = {}
        for state, *weights in zip(space(rules.rounds).states, *says, strict=True):
            at = state[1], seats[0].others(*state[2:]), state[0]
            chance = coach.chances(*at)[coach(*at) > 0].max()
            states[",".join(map(str, state))] = {
                "steps": [[round(step, 9) for step in accumulate(own)] for own in weights],
                "outlook": _outlook(chance, coach.worth(*at)),
            }
        middles = rules.scorers(*np.indices((3, 3, 3))).tolist()
        return self._setup() | {"middles": middles, "states": states}

    def _setup(self) -> dict:
        rules = self.match.game.rules
        return {
            "names": ["You", *self._opponents],
            "rounds": rules.rounds,
            "numbers": rules.numbers,
            "byLot": rules.ties == "lots",
            "draw": rules.draw,
            "isLong": rules.rounds > MAX_EXACT_ROUNDS,
            "expected": self._expected,
        }


def _outlook(chance: float | None, worth: np.ndarray | None) -> dict | None:
    """The chance with best play, what each number is worth, and the best numbers."""
    if chance is None or worth is None:
        return None
    return {
        "chance": float(f"{chance:.7g}"),
        "worth": [float(f"{each:.7g}") for each in worth],
        "best": (np.flatnonzero(worth >= worth.max() - TIE) + 1).tolist(),
    }
