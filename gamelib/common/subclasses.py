"""The tuned engines work from tables, and so would pass by a method that a subclass replaces."""

from collections.abc import Iterable

from explorable.basics.checks import listed


def refuse_overrides(subclass: type, base: type, methods: Iterable[str]) -> None:
    if changed := [name for name in methods if getattr(subclass, name) is not getattr(base, name)]:
        raise TypeError(
            f"{subclass.__name__} may not replace {listed(changed)}, because exact results never "
            "call that and would be those of another game. To change a rule, write the game as a "
            "function for gamelib.own_game"
        )
