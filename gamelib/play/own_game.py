"""A game of the author's own as its script sees it. A move is the number of its button."""

from contextlib import suppress
from copy import copy
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from explorable.basics import checks as check
from explorable.charts.fonts import drawable
from explorable.charts.phrases import sentence
from explorable.sliders.question import View
from gamelib import plots
from gamelib.own_game.numbers import CERTAIN
from gamelib.own_game.playing import PlayedTurn
from gamelib.own_game.turns import Moves
from gamelib.play.own_game_host import Host

SCRIPTS = ["own_game_words.js", "own_game.js", "own_game_dealer.js"]


class _Asked(BaseException):
    """Stops the author's function, even if it catches every Exception."""


class _WithPerson(PlayedTurn):
    """It makes the person's move the first time that they are asked, and stops the next time."""

    def __init__(self, host: Host, made: int | None, rng: np.random.Generator) -> None:
        askers: list[Any] = [seat.mix for seat in host.rivals.values()]
        askers.insert(host.seat, lambda position, moves, rng: ([moves[made]], CERTAIN))
        super().__init__(host.game, askers, rng)
        self._seat = host.seat
        self._has_move = made is not None

    def _choose(self) -> Moves:
        if self.menus[self._seat]:
            if not self._has_move:
                raise _Asked
            self._has_move = False
        return super()._choose()


class OwnGame:
    """The game on screen, which really calls the author's function and the strategies.

    `position` is where it stands, or the Winner or End once it is over.
    """

    def __init__(self, host: Host, seed: check.Seed) -> None:
        self._host = host
        self._rng = check.generator(seed)
        self.position: Any = host.game.position()
        self._told: dict[str, Any] = {"now": None, "scores": [0] * host.game.players}
        self._go_on(None)

    @property
    def match(self) -> "OwnGame":
        return self

    def after(self, move: int) -> "OwnGame":
        if not self._told["now"]:
            raise ValueError("this game is over: start a new one")
        twin = copy(self)
        twin._go_on(check.whole("move", move, 0, len(self._told["now"]["labels"]) - 1))
        return twin

    def _go_on(self, made: int | None) -> None:
        """Make the person's move, and play on until they are asked again."""
        host, turns = self._host, []
        turn = _WithPerson(host, made, self._rng)
        with suppress(_Asked):
            for following in turn.one_game(self.position):
                self.position = following
                turns.append(host.story(turn, turn.moves, turn.said, turn.paid))
        is_over = not isinstance(self.position, tuple)
        self._told = {
            "before": self._told["now"],
            "made": made,
            "turns": turns,
            "scores": np.sum(
                [self._told["scores"], *(paid for *_, paid in turns if paid)], 0
            ).tolist(),
            "now": None if is_over else host.facts(self.position, turn),
            "ending": host.ending(self.position) if is_over else None,
        }

    def scene(self) -> dict:
        return self._host.setup | self._told

    def lookup(self) -> dict:
        return self._host.lookup()

    def view(self) -> View:
        scene = self.scene()
        now, ending, scores = scene["now"], scene["ending"], scene["scores"]
        shown = (now or ending)["shown"] or []
        lines = [shown] if isinstance(shown, str) else [f"{a}: {b}" for a, b, _ in shown]
        totals = ""
        if scene["hasPoints"] or any(scores) or (ending and not ending["words"]):
            each = (f"{name} {own:z.10g}" for name, own in zip(scene["names"], scores, strict=True))
            totals = f"{'Scores' if now else 'Final scores'}: {', '.join(each)}."
        if ending:
            readout = f"{ending['words']} {totals}".strip()
            text = "\n".join([*lines, fill(readout, 60)])
            return View(plots.Chart(_as_text, text, heading="A finished game"), [readout])
        readout = "It is your turn."
        if "values" in now:
            best = scores[scene["seat"]] + max(now["values"])
            figure = f"{best:.2%}" if scene["aim"] == "chance" else f"{best:z.3f}"
            readout = f"Your {scene['aim']} with best play: {figure}"
        moves = fill(f"Your moves: {', '.join(now['labels'])}", 60, max_lines=5)
        text = "\n".join([*lines, fill(totals, 60), moves])
        return View(plots.Chart(_as_text, text, heading="A game in progress"), [readout])


def _as_text(data: str, ax: Axes, heading: str) -> None:
    """The picture that stands in for the game, in a saved notebook or where scripts cannot run."""
    lines = drawable(data).splitlines()
    size = min(13, 230 / len(lines), 740 / max(map(len, lines)))
    ax.text(0, 1, "\n".join(lines), size=size, va="top", parse_math=False, clip_on=True)
    ax.set_axis_off()
    plots.describe(ax, heading, finding=" ".join(map(sentence, filter(None, data.splitlines()))))
