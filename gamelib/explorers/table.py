"""An explorer of a game in progress."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import ipywidgets as w

from gamelib import _checks as check
from gamelib.explorers.controls import box, button
from gamelib.explorers.frame import Explorer
from gamelib.knobs import Knob
from gamelib.question import Setting, View, reason


class Table(Explorer):
    """New game deals again, and so does a change to a setting that the game uses.

    `deal` makes a match from the settings, `show` a View of it, and `offer` sets up the widgets of
    `moves` for it.
    """

    in_play = True

    def __init__(
        self,
        name: str,
        deal: Callable[..., Any],
        show: Callable[[Any], View],
        settings: Mapping[str, Knob],
        moves: Sequence[w.Widget],
        seed: check.Seed,
        offer: Callable[[Any], None] = lambda match: None,
    ) -> None:
        rng, self._game, self._offer = check.generator(seed), 0, offer

        @lru_cache(maxsize=2)  # so that the game outlives a slow deal that is stopped
        def dealt(game: int, **values: Hashable) -> Any:
            return deal(seed=rng, **values)

        def match(values: Mapping[str, Any]) -> Any:
            used = {
                k: v if settings[k].used(values) else settings[k].value for k, v in values.items()
            }
            return dealt(self._game, **used)

        self._match = match
        again = box("gl-row", button("New game", self.new_game))
        extras = [box("gl-moves", *moves, again, kind=w.VBox)]
        super().__init__(name, lambda **values: show(match(values)), settings, extras)

    @property
    def match(self) -> Any:
        return self._match(self.setting.values)

    def new_game(self) -> None:
        self._game += 1
        self.refresh()

    def act(self, action: Callable[[Any], object]) -> None:
        """Do something to the match, then redraw. A message that it returns stays on screen."""
        if self.shown.values != self.setting.values and self.runner.busy:
            return  # the cards on screen are not the ones being dealt
        try:
            message, failed = action(self.match), False
        except Exception as error:  # an error in a callback would show nowhere
            message, failed = reason(error), True
        self.refresh()
        if isinstance(message, str):
            self.runner.say(message, failed)

    def _show(self, drawn: tuple[Setting, bytes]) -> None:
        super()._show(drawn)
        self._offer(self._match(drawn[0].values))
