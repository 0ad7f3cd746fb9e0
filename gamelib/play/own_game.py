"""A game of the author's own as its script sees it. A move is the number of its button."""

from copy import copy
from functools import partial
from textwrap import fill
from typing import Any

from matplotlib.axes import Axes

from explorable.basics import checks as check
from explorable.basics.progress import progress
from explorable.charts.fonts import drawable
from explorable.sliders.question import View
from gamelib import own_game as og
from gamelib import plots
from gamelib.common.weights import roll
from gamelib.own_game.turns import Turn, play_turn, question
from gamelib.play.own_game_host import Host

SCRIPTS = ["own_game.js", "own_game_dealer.js"]


class OwnGame:
    """The game on screen, which really calls the author's function and the strategies.

    `position` is where it stands, or the Winner once it is over.
    """

    def __init__(self, host: Host, seed: check.Seed) -> None:
        self._host = host
        self._rng = check.generator(seed)
        self.position: Any = host.game.position()
        self._told: dict[str, Any] = {"before": None, "made": None}
        self._go_on(None)

    @property
    def match(self) -> "OwnGame":
        return self

    def after(self, move: int) -> "OwnGame":
        if not self._told["now"]:
            raise ValueError("this game is over: start a new one")
        made = check.whole("move", move, 0, len(self._told["now"]["labels"]) - 1)
        twin = copy(self)
        twin._told = {"before": self._told["now"], "made": made}
        twin._go_on(made)
        return twin

    def _go_on(self, made: int | None) -> None:
        """Make the person's move, and play on until they are asked again."""
        host, rng = self._host, self._rng
        turns: list[tuple] = []
        self._told |= {"turns": turns, "now": None, "winner": None}
        with progress("Turns") as advance:
            while not isinstance(self.position, og.Winner):
                menus, prompt = question(host.game, self.position)
                if (own := menus[host.seat]) and made is None:
                    self._told["now"] = host.facts(self.position, own, prompt)
                    return
                if len(turns) >= host.game.limit:
                    raise host.game.endless(self.position)
                moves = {host.seat: list(own)[made or 0]} if own else {}
                for i, rival in host.rivals.items():
                    if menus[i]:
                        moves[i] = roll(rival.mix((self.position, (*menus[i],)), rng), rng)
                turn = Turn(
                    host.game, tuple(map(moves.get, host.game.everyone)), partial(roll, rng=rng)
                )
                self.position = play_turn(host.game, self.position, turn)
                labels = [str(menu[moves[i]]) if menu else None for i, menu in enumerate(menus)]
                turns.append(([] if own else prompt, labels, turn.said))
                made = None
                advance(1)
        self._told["winner"] = host.game.ends.index(self.position)

    def scene(self) -> dict:
        return self._host.setup | self._told

    def lookup(self) -> dict:
        return self._host.lookup()

    def view(self) -> View:
        now, setup = self._told["now"], self._host.setup
        if not now:
            result = f"{[*setup['names'], 'Nobody'][self._told['winner']]} won."
            return View(plots.Chart(_as_text, result), [result])
        readout = "It is your move."
        if "worths" in now:
            worth = max(now["worths"])
            figure = f"mean payoff with best play: {worth:.3f}"
            readout = f"Your {figure if setup['pays'] else f'chance with best play: {worth:.2%}'}"
        shown = now["shown"]
        text = shown if isinstance(shown, str) else "\n".join(f"{a}: {b}" for a, b, _ in shown)
        moves = fill(f"Your moves: {', '.join(now['labels'])}", 60, max_lines=5)
        return View(plots.Chart(_as_text, f"{text}\n\n{moves}"), [readout])


def _as_text(data: str, ax: Axes) -> None:
    """The picture that stands in for the game, in a saved notebook or where scripts cannot run."""
    lines = drawable(data).splitlines()
    size = min(13, 230 / len(lines), 740 / max(map(len, lines)))
    ax.text(0, 1, "\n".join(lines), size=size, va="top", parse_math=False, clip_on=True)
    ax.set_axis_off()
    plots.describe(ax, "A game in progress", finding=". ".join(filter(None, data.splitlines())))
