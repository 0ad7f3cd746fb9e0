"""A game in JupyterLab: the readers' own script, with an explorer's controls beside it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import anywidget
import ipywidgets as w
import traitlets

from explorable.basics import checks as check
from explorable.charts import look
from explorable.export.readers_page import PAGE, joined, variables
from explorable.sliders.knobs import Knob, Values
from explorable.sliders.question import App, Setting, View
from explorable.widgets.app_explorer import AppExplorer
from explorable.widgets.screen import Screen

HERE = Path(__file__).parent


class Sitting(Protocol):
    """A game so far. A move makes another, so Stop and errors lose nothing."""

    @property
    def match(self) -> Any: ...

    def after(self, move: Any) -> "Sitting": ...

    def scene(self) -> dict:
        """What the script draws."""

    def view(self) -> View:
        """The same as a picture, to save or export."""

    def lookup(self) -> dict:
        """What a dealer needs to play such games in a post."""


class Game(NamedTuple):
    """`deal` takes the knobs' values and a seed. The last of the `scripts` is the dealer."""

    name: str
    title: str
    scripts: list[str]
    deal: Callable[..., Sitting]


class _Dealt(NamedTuple):
    sitting: Sitting
    settings: Values  # those that the deal used


class _Line(w.Widget):
    """It carries scenes to the script, and moves back.

    anywidget's own would not do: it drops all messages if its script took two seconds to load.
    """

    shown = traitlets.Dict().tag(sync=True)


class _Script(anywidget.AnyWidget):
    _css = joined(PAGE / "sheet.css", HERE / "frame.css", HERE / "in_notebook.css")
    line = traitlets.Instance(_Line).tag(sync=True, to_json=lambda line, _: line.model_id)

    def close(self) -> None:
        super().close()
        self.line.close()


class _GameScreen(Screen):
    """The script takes the place of the picture, which is drawn only to be saved.

    It counts positions, so that a click can say which one it was meant for. It also counts the
    changes of settings, after each of which the tally starts again.
    """

    def __init__(self, scripts: list[Path], title: str) -> None:
        super().__init__()
        self._title = title
        self.dealt: _Dealt | None = None
        self.position = self._series = 0
        script = joined(PAGE / "elements.js", *scripts, HERE / "in_notebook.js")
        self.game = _Line()
        for part in self.widget.children:
            part.add_class("gl-hidden")
        self.widget.children += (type("Game", (_Script,), {"_esm": script})(line=self.game),)

    def draw(self, setting: Setting, passing: bool = False) -> bytes:
        setting.view()
        return b""

    def show(self, setting: Setting, picture: bytes) -> None:
        chart, _, dealt = setting.view()
        self.position += dealt is not self.dealt
        self._series += not self.dealt or dealt.settings != self.dealt.settings
        self.dealt = dealt
        if isinstance(chart.theme, look.Unchosen):  # so it follows JupyterLab's theme
            chart = chart.replace(theme=("light", "dark"))
        self.game.shown = {
            "position": self.position,
            "series": self._series,
            "scene": dealt.sitting.scene() | {"title": setting.look.get("title", self._title)},
            "style": variables(chart),
        }
        self.mark_stale(False)


class GameTable(AppExplorer):
    """A game with controls beside it, as the `play_` explorers return it.

    It has all that an Explorer has. `match` is the game on screen. `new_game` deals again, and so
    does a change to any setting that the game uses.
    """

    screen: _GameScreen

    def __init__(self, game: Game, knobs: Mapping[str, Knob], seed: check.Seed) -> None:
        self._game = game
        self._knobs = knobs
        self._dice = check.generator(seed)
        *scripts, dealer = (
            HERE / name for name in ("words.js", "buttons.js", "frame.js", *game.scripts)
        )
        screen = _GameScreen(scripts, game.title)

        def view(**values: object) -> View:
            dealt = screen.dealt
            is_same = dealt and dealt.settings == self._used(values)
            return _view(dealt if dealt and is_same else self._deal(values))

        app = App(
            game.title,
            [*scripts, dealer, HERE / "in_page.js"],
            [HERE / "frame.css"],
            lambda values: game.deal(**values, seed=0).lookup(),
            lambda values: game.deal(**values, seed=0).view(),
        )
        super().__init__(game.name, view, knobs, app, screen)
        self.screen.game.on_msg(lambda _, message, buffers: self._clicked(**message))

    @property
    def match(self) -> Any:
        """The game on screen."""
        return self.shown.view().state.sitting.match

    def new_game(self) -> None:
        """Deal again."""
        values = self.setting.values
        self.advance(lambda: _view(self._deal(values)))

    def move(self, move: object) -> None:
        """Make a move as the script sends it, unless a move or a game is on its way."""
        sitting, settings = self.shown.view().state
        if self.setting is self.shown and not self.runner.is_busy:
            self.advance(lambda: _view(_Dealt(sitting.after(move), settings)))

    def _clicked(self, position: int, move: object = None) -> None:
        if position != self.screen.position:  # it was sent before the player saw what is there now
            return
        if move is None:
            self.new_game()
        else:
            self.move(move)

    def _used(self, values: Values) -> Values:
        knobs = self._knobs
        return {k: v if knobs[k].used(values) else knobs[k].value for k, v in values.items()}

    def _deal(self, values: Values) -> _Dealt:
        used = self._used(values)
        return _Dealt(self._game.deal(**used, seed=self._dice), used)


def _view(dealt: _Dealt) -> View:
    return dealt.sitting.view()._replace(state=dealt)
