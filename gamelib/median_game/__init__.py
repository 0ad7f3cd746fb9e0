"""Gil Kalai's median game.

Three players each say a number, all at once. One whose number lies strictly between the other
two scores a point. After the last round, one whose score lies strictly between the others wins.
`Rules` varies the length, the numbers, how ties are settled and what a draw pays.

A player is a function ``(my_score, others)`` that returns a weight for each number; ``others``
maps the opponents' names to their scores, in seat order. It also gets the keywords
``round_number`` (from 1), ``rules``, ``rng`` and ``history`` (a Round for each earlier round) if
its signature names them.
"""

from gamelib.median_game.evolution import evolve
from gamelib.median_game.exact import evaluate
from gamelib.median_game.forest import TreePlayer, analyze_game, learning_curve, train_tree_player
from gamelib.median_game.game import Game
from gamelib.median_game.habits import plays, plays_by_score, self_play
from gamelib.median_game.match import Match
from gamelib.median_game.nested import levels
from gamelib.median_game.outcome import Outcome
from gamelib.median_game.players import (
    always_n,
    centre,
    chase_the_middle,
    dodge_when_ahead,
    edges,
    random_player,
    roster,
    weighted,
)
from gamelib.median_game.published import beside_post
from gamelib.median_game.quantal import equilibrium
from gamelib.median_game.round_robin import Tournament, ladder, tournament
from gamelib.median_game.rules import NO_WINNER, Rules
from gamelib.median_game.seats import Round
from gamelib.median_game.simulation import Simulation, simulate, simulate_game
from gamelib.median_game.solver import BestResponse, Solved, best_response, exploitability

__all__ = [
    "NO_WINNER",
    "BestResponse",
    "Game",
    "Match",
    "Outcome",
    "Round",
    "Rules",
    "Simulation",
    "Solved",
    "Tournament",
    "TreePlayer",
    "always_n",
    "analyze_game",
    "beside_post",
    "best_response",
    "centre",
    "chase_the_middle",
    "dodge_when_ahead",
    "edges",
    "equilibrium",
    "evaluate",
    "evolve",
    "exploitability",
    "ladder",
    "learning_curve",
    "levels",
    "plays",
    "plays_by_score",
    "random_player",
    "roster",
    "self_play",
    "simulate",
    "simulate_game",
    "tournament",
    "train_tree_player",
    "weighted",
]
