"""An explorer whose view also changes while its controls stand still, as a game's does."""

from collections.abc import Callable

from explorable.charts import look
from explorable.sliders.question import Setting, View
from explorable.widgets.explorer import Explorer


class AppExplorer(Explorer):
    def advance(self, work: Callable[[], View]) -> None:
        """Show the view that the work makes. Nothing changes if it fails or is stopped."""
        before = self.setting

        def viewed() -> View:
            with look.using(before.question.defaults):
                return work()

        def show(view: View) -> None:
            self.setting = Setting(before.question, before.values, before.look, lambda: view)
            self._show(self.setting, b"")

        self.runner.wait(self.runner.start(viewed, show))
