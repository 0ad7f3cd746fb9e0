"""A game of the author's own, to be played by the author and then by the readers."""

from collections.abc import Mapping

from explorable.basics import checks as check
from explorable.basics.memory import remembered
from explorable.sliders.knobs import Knob, Values, menu
from gamelib import own_game as og
from gamelib.own_game.game import Unsolvable, check_game
from gamelib.own_game.strategies import Strategy
from gamelib.play import own_game
from gamelib.play.on_screen import Game, GameTable
from gamelib.play.own_game_host import SEATS, Host


def play_own_game(
    game: og.Game | Mapping[str, og.Game],
    strategies: Mapping[str, Strategy] | None = None,
    seed: check.Seed = None,
) -> GameTable:
    """Play a game of your own, against its solution, a random player or strategies of your own.

    Its knobs, for `.set` and `.for_readers`, are `rules` if there are several games, `seat` and
    `opponent` if there are two players or more, and `other` if there are three.

    Parameters
    ----------
    game : Game or dict
        The game, or a dict of names to games, which makes a menu of rules.
    strategies : dict, optional
        Opponents of your own, by name. It opens on the first of them.
    seed : int or Generator, optional
        Makes the games in the notebook repeatable.

    Returns
    -------
    GameTable
        The game. End a cell with it to play, and to let the readers of your post play.
    """
    games = dict(game) if isinstance(game, Mapping) and game else {"": check_game(game)}
    own = check.named("strategies", strategies or {})
    players = max(check_game(each).players for each in games.values())
    is_perfect = players < 3 and all(each.draw in (None, 1 / 2) for each in games.values())
    habits = {
        "optimal": "plays perfectly" if is_perfect else "plays an equilibrium",
        "random": "plays at random",
    } | {name: f"plays \u201c{name}\u201d" for name in own}
    solution = remembered(lambda rules: og.solve(games[rules]))

    def strategy(name: str, rules: str) -> Strategy:
        return own.get(name) or (og.random_player if name == "random" else solution(rules))

    @remembered
    def host(rules: str, seat: int, *rivals: str) -> Host:
        check.whole("seat", seat, 0, games[rules].players - 1, " under these rules")
        rivals = rivals[: games[rules].players - 1]
        seats: list[Strategy | None] = [strategy(name, rules) for name in rivals]
        seats.insert(seat, None)
        return Host(games[rules], seats, [habits[name] for name in rivals])

    def deal(
        seed: check.Seed,
        rules: str = next(iter(games)),
        seat: int = 0,
        opponent: str = "",
        other: str = "",
    ) -> own_game.OwnGame:
        return own_game.OwnGame(host(rules, seat, opponent, other), seed)

    def rival(place: int, usual: str) -> Knob:
        def is_seated(values: Values) -> bool:
            return games[values.get("rules", next(iter(games)))].players > place + 1

        labels = [(name if name in own else habits[name].capitalize(), name) for name in habits]
        label = ["Opponent", "Other opponent"][place]
        return menu(labels, value=[*own, usual, usual][place], label=label, used=is_seated)

    def table(usual: str) -> GameTable:
        knobs: dict[str, Knob] = {}
        if len(games) > 1:
            knobs["rules"] = menu({name: name for name in games}, label="Rules", main=True)
        for place, name in enumerate(["opponent", "other"][: players - 1]):
            knobs[name] = rival(place, usual)
        if players > 1:
            seats = {f"{seat.title()} player": i for i, seat in enumerate(SEATS[:players])}
            knobs["seat"] = menu(seats, label="Your seat")
        name = next(iter(games.values())).name.replace("_", " ").strip("<>")
        return GameTable(
            Game(f"my game of {name}", "Play the game", own_game.SCRIPTS, deal), knobs, seed
        )

    try:
        return table("optimal")
    except Unsolvable:
        return table("random")
