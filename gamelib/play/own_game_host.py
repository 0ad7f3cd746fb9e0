"""What a game of the author's own shows at each position, and the lookup of them all for a post."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from explorable.basics import checks as check
from explorable.basics.progress import mapped
from explorable.basics.tracebacks import blame
from explorable.sliders.question import reason
from gamelib import own_game as og
from gamelib.common.dice import RollsDice
from gamelib.own_game.game import Ending, Position, Unsolvable
from gamelib.own_game.listing import GameRollsDice, ListedTurn
from gamelib.own_game.strategies import Seat, Strategy, seated
from gamelib.own_game.turns import Turn

_PLACES = "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"
MAX_OUTCOMES = 300_000
MAX_COUNTERS = 40


def seat_names(game: og.Game) -> list[str]:
    return list(game.names) or [f"{place} player" for place in _PLACES[: game.players]]


def best_response(game: og.Game, strategies: list[Strategy | None]) -> og.Solution | ValueError:
    """The coach, or the reason why there is none."""
    try:
        return og.best_response(game, strategies)
    except GameRollsDice:
        raise
    except (RollsDice, Unsolvable) as error:
        return error


class Host:
    """All that stays the same from game to game. The person has the None among `strategies`.

    Each of the `habits` says how a rival plays, as "at random" does.
    """

    def __init__(
        self,
        game: og.Game,
        strategies: list[Strategy | None],
        habits: list[str],
        coach: og.Solution | ValueError,
    ) -> None:
        self.game = game
        self.seat = strategies.index(None)
        self.rivals = seated(game, strategies, free=1)
        self.coach = coach
        self._show = game.show and Seat(game, self.seat, game.show, "show")
        names = seat_names(game) if game.names or game.players > 2 else ["Your opponent"] * 2
        about = [f"You are {names[self.seat]}."] if game.names or game.players > 2 else []
        for habit, alike in groupby(zip(self.rivals, habits, strict=True), lambda pair: pair[1]):
            who = [names[i] for i, _ in alike]
            about.append(f"{check.listed(who)} play{'' if who[1:] else 's'} {habit}.")
        if game.draw and game.players > 1:
            about.append(f"A win pays 1, and a draw pays {float(game.draw):.3g}.")
        self.names = ["You" if i == self.seat else names[i] for i in game.everyone]
        self.setup: dict[str, Any] = {
            "seat": self.seat,
            "names": self.names,
            "about": " ".join(about),
        }
        if not isinstance(coach, og.Solution):
            why = coach.why if isinstance(coach, Unsolvable) else "an opponent has dice or a memory"
            self.setup |= {"aim": "chance", "whyNot": why, "hasPoints": False, "expected": None}
            return
        graph = coach.find(game.position())[0].graph
        endings = {type(node) for node in graph.nodes} - {tuple}
        has_points = len(graph.amounts) > 1 or og.End in endings
        aim = "mean payoff" if has_points or game.draw else "chance"
        self.setup |= {
            "aim": aim if og.Winner in endings else "mean score",
            "hasPoints": has_points,
            "expected": float(coach.value(self.seat)),
        }

    def facts(self, position: Position, turn: Turn) -> dict[str, Any]:
        """What the person sees when a turn has asked them."""
        labels = [str(label) for label in turn.labels[self.seat]]
        shown = self._shown(position, turn.menus[self.seat])
        facts = {"shown": shown, "prompt": turn.prompt, "labels": labels}
        if not isinstance(self.coach, og.Solution):
            return facts
        values, node = self.coach.find(position)
        return facts | {
            "values": [float(f"{float(own):.9g}") for own in values.move_values(node, self.seat)],
            "best": [i for i, share in enumerate(values.mix(node, self.seat)) if share],
        }

    def story(self, turn: Turn, moves: Any, said: Sequence[str], paid: tuple) -> tuple:
        """What was said before the others' moves, the labels, what was said after, and the pay."""
        labels = [
            str([*turn.labels[i]][menu.index(moves[i])]) if menu else None
            for i, menu in enumerate(turn.menus if moves else ())
        ]
        prompt = turn.prompt if moves and not turn.menus[self.seat] else ()
        return prompt, tuple(labels), said, tuple(map(float, paid))

    def ending(self, ending: Ending) -> dict[str, Any]:
        result, words = "end", ""
        if isinstance(ending, og.Winner):
            if ending.player == self.seat:
                result, words = "win", "You won."
            elif ending.player is not None:
                result, words = "loss", f"You lost. {self.names[ending.player]} won."
            else:
                result, words = ("draw", "It is a draw.") if self.rivals else ("loss", "You lost.")
        shown = None if ending.at is None else self._shown(ending.at, ())
        return {"result": result, "words": words, "shown": shown}

    def _shown(self, position: Position, moves: tuple) -> str | list[tuple[str, str, int]]:
        shown: Any = dict(zip(self.game.start, position, strict=True))
        if self._show:
            shown = self._show.call(position, moves)
        if isinstance(shown, str):
            return shown
        if not isinstance(shown, Mapping):
            wanted = f"show must return text or a dict {self.game.where(position)}"
            raise blame(TypeError(f"{wanted}, not {check.shown(shown)}"), self.game.show)
        return [(str(label), str(value), _counters(value)) for label, value in shown.items()]

    def lookup(self) -> dict:
        """The nodes of the coach's graph, and the `parts` of stories, which they give by number.

        A position has the `ways` in which the rivals may move, each with its chance and their
        labels. Each of the person's `moves` has the number of a list of `outcomes` for each of
        those ways. An outcome is its chance, the next node, and the rest of its story.
        """
        if not isinstance(self.coach, og.Solution):
            raise ValueError(f"a page can only look moves up, and {reason(self.coach)}")
        graph = self.coach.find(self.game.position())[0].graph
        if len(graph.targets) > MAX_OUTCOMES:
            raise ValueError(
                f"this game has {len(graph.targets):,} outcomes, and the limit for a page is "
                f"{MAX_OUTCOMES:,}: choose a smaller start"
            )
        turn = ListedTurn(self.game, {i: seat.mix for i, seat in self.rivals.items()})
        parts: dict[tuple, int] = {}
        entry = partial(self._entry, self.coach, turn, parts)
        nodes = mapped("Listing positions", entry, graph.nodes)
        return self.setup | {"nodes": nodes, "parts": list(parts)}

    def _entry(self, coach: og.Solution, turn: ListedTurn, parts: dict, node: Any) -> dict:
        if isinstance(node, Ending):
            return self.ending(node)
        actions: dict[int, dict[tuple, list]] = defaultdict(lambda: defaultdict(list))
        for action, chance, following, paid, moves, said in turn.listed(node).outcomes:
            prompt, labels, *after = self.story(turn, moves, said, paid)
            theirs = tuple(None if i == self.seat else own for i, own in enumerate(labels))
            rest = parts.setdefault((prompt, *after), len(parts))
            actions[action][theirs].append((chance, coach.find(following)[1], rest))
        ways = {labels: sum(chance for chance, *_ in own) for labels, own in actions[0].items()}
        facts: dict = self.facts(node, turn) if turn.menus[self.seat] else {}
        lists: dict[tuple, int] = {}

        def numbered(outcomes: list, total: Any) -> int:
            brief = tuple((_brief(chance / total), *rest) for chance, *rest in outcomes)
            return lists.setdefault(brief, len(lists))

        return facts | {
            "ways": [
                (_brief(p), parts.setdefault(labels, len(parts))) for labels, p in ways.items()
            ],
            "moves": [[numbered(own[way], ways[way]) for way in ways] for own in actions.values()],
            "outcomes": list(lists),
        }


def _brief(chance: Any) -> float:
    return float(f"{float(chance):.7g}")


def _counters(value: object) -> int:
    is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    return int(value) if is_whole and 0 < value <= MAX_COUNTERS else 0  # type: ignore[call-overload, operator]
