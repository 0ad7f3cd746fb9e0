"""What a game of the author's own shows at each position, and the lookup of them all for a post."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from explorable.basics import checks as check
from explorable.basics.progress import mapped
from explorable.basics.tracebacks import blame
from explorable.sliders.question import reason
from gamelib import own_game as og
from gamelib.common.dice import RollsDice
from gamelib.own_game.game import Position, Unsolvable
from gamelib.own_game.graph import Graph, combined
from gamelib.own_game.strategies import Seat, Strategy, seated
from gamelib.own_game.turns import branches, question
from gamelib.own_game.values import best

SEATS = "first", "second", "third"
MAX_OUTCOMES = 300_000
MAX_COUNTERS = 40


class Host:
    """All that stays the same from game to game. The person has the None among `strategies`."""

    def __init__(self, game: og.Game, strategies: list[Strategy | None], habits: list[str]) -> None:
        self.game = game
        self.seat = strategies.index(None)
        self.rivals = seated(game, strategies, free=1)
        self.coach: og.Solution | ValueError
        try:
            self.coach = og.best_response(game, strategies)
        except (RollsDice, Unsolvable) as error:
            if error.args[0] == game.name:  # the game's own function has dice, which is a mistake
                raise
            self.coach = error
        names = [f"The {seat} player" if game.players > 2 else "Your opponent" for seat in SEATS]
        about = [f"{names[i]} {habit}." for i, habit in zip(self.rivals, habits, strict=True)]
        if game.draw:
            about.append(f"A win pays 1, and a draw pays {float(game.draw):.3g}.")
        why_not = "an opponent has dice or a memory"
        if isinstance(self.coach, Unsolvable):
            why_not = "this game is too large to solve"
        self.setup: dict[str, Any] = {
            "seat": self.seat,
            "names": ["You" if i == self.seat else names[i] for i in game.everyone],
            "about": " ".join(about),
            "pays": bool(game.draw),
            "whyNot": why_not,
            "expected": None,
        }
        if isinstance(self.coach, og.Solution) and not game.draw:
            self.setup["expected"] = float(self.coach.value(self.seat))

    def facts(self, position: Position, menu: dict, prompt: list[str]) -> dict[str, Any]:
        """What the person sees when it is their move."""
        labels = [str(label) for label in menu.values()]
        facts = {"shown": self._shown(position, tuple(menu)), "prompt": prompt, "labels": labels}
        if not isinstance(self.coach, og.Solution):
            return facts
        solved, node = self.coach.find(position)
        worths = solved.worths(node, self.seat)
        return facts | {
            "worths": [float(f"{float(worth):.9g}") for worth in worths],
            "best": np.flatnonzero(best(worths)).tolist(),
        }

    def _shown(self, position: Position, moves: tuple) -> str | list[tuple[str, str, int]]:
        shown: Any = dict(zip(self.game.start, position, strict=True))
        if self.game.show:
            shown = Seat(self.game, self.seat, self.game.show, "show").call((position, moves))
        if isinstance(shown, str):
            return shown
        if not isinstance(shown, Mapping):
            wanted = f"show must return text or a dict {self.game.where(position)}"
            raise blame(TypeError(f"{wanted}, not {check.shown(shown)}"), self.game.show)
        return [(str(label), str(value), _counters(value)) for label, value in shown.items()]

    def lookup(self) -> dict:
        """A position has each opponent's mix, and its outcomes after each combination of moves.

        An outcome is its chance, the number of the next position, and that of what is said.
        Positions are numbered as in the coach's graph, so the first numbers are the ways to end.
        """
        if not isinstance(self.coach, og.Solution):
            raise ValueError(f"a page can only look moves up, and {reason(self.coach)}")
        graph = self.coach.find(self.game.position())[0].graph
        if len(graph.targets) > MAX_OUTCOMES:
            raise ValueError(
                f"this game has {len(graph.targets):,} outcomes, and the limit for a page is "
                f"{MAX_OUTCOMES:,}: choose a smaller start"
            )
        sayings: dict[tuple, int] = {}
        entry = partial(self._entry, graph, sayings)
        entries = mapped("Listing positions", entry, graph.positions[graph.start :])
        return self.setup | {"positions": [None] * graph.start + entries, "sayings": list(sayings)}

    def _entry(self, graph: Graph, sayings: dict[tuple, int], position: Position) -> dict:
        menus, prompt = question(self.game, position)
        own = menus[self.seat]
        mixes = {
            i: seat.mix((position, (*menus[i],))) for i, seat in self.rivals.items() if menus[i]
        }
        rows: list[list] = []
        for move in own or [None]:
            chosen = tuple(move if i == self.seat else None for i in self.game.everyone)
            for moves, _ in combined(chosen, mixes):
                rows.append([])
                for chance, following, said in branches(self.game, position, moves):
                    saying = sayings.setdefault(tuple(said), len(sayings))
                    rows[-1].append((round(float(chance), 9), graph.numbers[following], saying))
        labelled = [
            [(str(menu[move]), float(share)) for move, share in mixes.get(i, ())]
            for i, menu in enumerate(menus)
        ]
        facts = self.facts(position, own, prompt) if own else {"prompt": prompt}
        return facts | {"mixes": labelled, "outcomes": rows}


def _counters(value: object) -> int:
    is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    return int(value) if is_whole and 0 < value <= MAX_COUNTERS else 0  # type: ignore[call-overload, operator]
