"""The players on the median-game menus, built for whichever rules are chosen."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from explorable.basics.checks import unused_name
from explorable.sliders.knobs import Knob, Slider, Values, menu
from gamelib import median_game as mg
from gamelib.common.dice import RollsDice
from gamelib.median_game import quantal
from gamelib.median_game.forest import RANDOM_PAIR, trained_on_random
from gamelib.median_game.rules import MAX_EXACT_ROUNDS, MAX_NUMBERS, MAX_ROUNDS, TIES, check_rules
from gamelib.median_game.seats import Player, Players, check_players
from gamelib.median_game.solver import for_rules

ALWAYS = "always n"
FOREST = "forest"
EQUILIBRIUM = "equilibrium"
BEST = "best response"
BEST_V_RANDOM = "best against random"
PLAIN = {name: player for name, player in mg.roster().items() if not name.startswith("always")}


@lru_cache(maxsize=4)
def _forest(rules: mg.Rules) -> Player:
    return trained_on_random(1_000, 1, rules)


@lru_cache(maxsize=4)
def _best_v_random(rules: mg.Rules) -> Player:
    return mg.best_response(RANDOM_PAIR, rules)


def rules_of(values: Values) -> mg.Rules:
    draw = values["draw"] if values["ties"] == "nobody" else 0  # under lots its slider is off
    return mg.Rules(values["rounds"], values["numbers"], values["ties"], draw)


class Lineup:
    """The built-in players and the user's own, which replace any of the same name."""

    def __init__(self, players: Players | None, rules: mg.Rules | None) -> None:
        self.own = check_players("players", {} if players is None else players)
        bound = (p.rules for p in self.own.values() if isinstance(getattr(p, "rules", 0), mg.Rules))  # type: ignore[attr-defined]
        self.rules = check_rules(rules or next(bound, mg.Rules()))
        self.names = list(dict.fromkeys([ALWAYS, *PLAIN, FOREST, EQUILIBRIUM, BEST, *self.own]))
        self.opponents = [name for name in self.names if not self.responds(name)]

    def knobs(
        self, seated: Callable[[Values], Iterable[str]], main: str = "n", exact: bool = True
    ) -> dict[str, Knob]:
        """The n of always n, and the rules. Their ranges follow who must be `seated`."""
        rules = self.rules

        def has(name: str, values: Values) -> bool:
            return name in seated(values) and name not in self.own

        def most_rounds(values: Values) -> int:
            if has(EQUILIBRIUM, values):
                return quantal.MAX_ROUNDS
            simulated = not exact or values.get("method") == "simulated"
            return MAX_ROUNDS if simulated and not has(BEST, values) else MAX_EXACT_ROUNDS

        def most_numbers(values: Values) -> int:
            return quantal.MAX_NUMBERS if has(EQUILIBRIUM, values) else MAX_NUMBERS

        numbers = max(20, rules.numbers)
        knobs: dict[str, Knob] = {
            "n": Slider(
                1,
                numbers,
                top=lambda values: values["numbers"],
                value=max(1, rules.numbers // 2),
                label="The number that “always n” says",
                used=lambda values: has(ALWAYS, values),
            ),
            "rounds": Slider(
                1,
                max(MAX_EXACT_ROUNDS, rules.rounds),
                top=most_rounds,
                value=rules.rounds,
                label="Rounds",
            ),
            "numbers": Slider(
                min(3, rules.numbers),
                numbers,
                top=most_numbers,
                value=rules.numbers,
                label="Highest number",
            ),
            "draw": Slider(
                -1.0,
                1.0,
                0.05,
                value=rules.draw,
                label="What a draw pays",
                used=lambda values: values["ties"] == "nobody",
            ),
            "ties": menu(TIES, value=rules.ties, label="Ties go to"),
        }
        return ({main: replace(knobs.pop(main), main=True)} if main else {}) | knobs

    def opponent_menus(self, opening: Iterable[str] = ()) -> dict[str, Knob]:
        left, right, *_ = *opening, "random", "random"
        return {
            "left": menu(self.opponents, value=left, label="First opponent"),
            "right": menu(self.opponents, value=right, label="Second opponent"),
        }

    def can_play(self, name: str) -> bool:
        """Under the rules that the explorer opens with."""
        if name == EQUILIBRIUM and name not in self.own:
            return (
                self.rules.rounds <= quantal.MAX_ROUNDS
                and self.rules.numbers <= quantal.MAX_NUMBERS
            )
        return not self.responds(name) or self.rules.rounds <= MAX_EXACT_ROUNDS

    def responds(self, name: str) -> bool:
        return name == BEST and name not in self.own

    def label(self, name: str, n: int) -> str:
        built_in = name == ALWAYS and name not in self.own
        return unused_name(f"always {n}", self.own) if built_in else name

    def player(self, name: str, n: int, rules: mg.Rules, against: Players | None = None) -> Player:
        if name in self.own:
            return for_rules(self.own[name], rules)
        if name in (BEST, BEST_V_RANDOM):
            return mg.best_response(against, rules) if against else _best_v_random(rules)
        builders = {FOREST: _forest, EQUILIBRIUM: mg.equilibrium, ALWAYS: lambda _: mg.always_n(n)}
        return builders[name](rules) if name in builders else PLAIN[name]  # type: ignore[operator]

    def seated(self, names: list[str], n: int, rules: mg.Rules) -> dict[str, Player]:
        """Players for these seats, with twins numbered. A best response answers the other two."""
        if sum(map(self.responds, names)) > 1:  # they cannot all answer each other
            first = names.index(BEST)
            names = [BEST_V_RANDOM if n == BEST and i > first else n for i, n in enumerate(names)]
        labels: list[str] = []
        for i, name in enumerate(names):
            twin = f" {names[: i + 1].count(name)}" if names.count(name) > 1 else ""
            twin = f" ({twin[1]})" if twin and name == ALWAYS else twin
            labels.append(unused_name(self.label(name, n) + twin, labels))
        seats = list(zip(labels, names, strict=True))
        table = {k: self.player(name, n, rules) for k, name in seats if not self.responds(name)}
        for seat, (label, name) in enumerate(seats):
            if self.responds(name):
                table[label] = mg.best_response(dict(table), rules, seat=seat, name=label)
        return {label: table[label] for label in labels}

    def rungs(
        self, n: int, rules: mg.Rules, against: Players
    ) -> tuple[dict[str, Player], list[str]]:
        """The ladder's players and the user's own, and a remark on any that had to be left out."""
        players = {}
        remarks = []
        for name in dict.fromkeys([ALWAYS, "random", FOREST, EQUILIBRIUM, BEST, *self.own]):
            try:
                players[self.label(name, n)] = self.player(name, n, rules, against)
            except RollsDice:
                remarks.append("There is no exact best response to a player that rolls dice.")
            except ValueError as error:
                if name != EQUILIBRIUM or name in self.own:
                    raise
                remarks.append(f"No equilibrium shown: {error}.")
        return players, remarks
