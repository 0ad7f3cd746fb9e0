"""A game of the author's own, to be played by the author and then by the readers."""

from collections.abc import Mapping

from explorable.basics import checks as check
from explorable.basics.memory import remembered
from explorable.sliders.knobs import Knob, Values, menu
from gamelib import own_game as og
from gamelib.own_game.game import Unsolvable, check_game
from gamelib.own_game.limits import Endless, TooLarge
from gamelib.own_game.strategies import Strategy
from gamelib.play import own_game
from gamelib.play.on_screen import Game, GameTable
from gamelib.play.own_game_host import Host, best_response, seat_names

_USUAL = {"optimal": "Plays its best", "random": "Plays at random"}


def play_own_game(
    game: og.Game | Mapping[str, og.Game],
    strategies: Mapping[str, Strategy] | None = None,
    seed: check.Seed = None,
) -> GameTable:
    """Play a game of your own, against its solution, a random player or strategies of your own.

    Its knobs, for `.set` and `.for_readers`, are `rules` if there are several games, `seat` and
    `opponent` if there are two players or more, and `other` if there are three or more. Then
    `opponent` is the first of your opponents, and `other` is all the rest.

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
    first = next(iter(games))
    players = max(check_game(each).players for each in games.values())
    unsolved: dict[str, Unsolvable] = {}

    @remembered
    def solution(rules: str) -> og.Solution:
        return og.solve(games[rules])

    def rival(name: str, rules: str) -> tuple[Strategy, str]:
        """Their strategy, and the words for it."""
        if name in own:
            return own[name], f"\u201c{name}\u201d"
        if name == "random":
            because = f", because {unsolved[rules].why}" if rules in unsolved else ""
            return og.random_player, f"at random{because}"
        is_perfect = solution(rules).label == "perfect play"
        return solution(rules), "perfectly" if is_perfect else "an equilibrium"

    @remembered
    def host(rules: str, seat: int, opponent: str, other: str) -> Host:
        game = games[rules]
        check.whole("seat", seat, 0, game.players - 1, " under these rules")
        rivals = [rival(name, rules) for name in [opponent, *[other] * players][: game.players - 1]]
        seats: list[Strategy | None] = [strategy for strategy, _ in rivals]
        seats.insert(seat, None)
        coach: og.Solution | ValueError | None = unsolved.get(rules)
        if not isinstance(coach, TooLarge):  # or else it would be listed again in vain
            coach = best_response(game, seats)
        if isinstance(coach, TooLarge):
            _refuse_if_endless(game, coach)
        return Host(game, seats, [words for _, words in rivals], coach)

    def deal(
        seed: check.Seed, rules: str = first, seat: int = 0, opponent: str = "", other: str = ""
    ) -> own_game.OwnGame:
        return own_game.OwnGame(host(rules, seat, opponent, other), seed)

    def rival_menu(place: int) -> Knob:
        def is_seated(values: Values) -> bool:
            return games[values.get("rules", first)].players > place + 1

        def named(values: Values) -> str:
            """As the story calls them, if it is known who sits where."""
            game = games.get(values.get("rules", "" if len(games) > 1 else first))
            if not (game and "seat" in values and (game.names or game.players > 2)):
                return label
            rivals = [name for i, name in enumerate(seat_names(game)) if i != values["seat"]]
            return check.listed((rivals[1:] if place else rivals[:1]) or [label])

        usual = "random" if unsolved else "optimal"
        labels = [(name if name in own else _USUAL[name], name) for name in _USUAL | own]
        label = ["Opponent", "Other opponent" + "s" * (players > 3)][place]
        return menu(
            labels, value=[*own, usual, usual][place], label=label, relabel=named, used=is_seated
        )

    if min(games[first].players - 1, 2) > len(own):
        try:
            solution(first)
        except Unsolvable as error:
            unsolved[first] = error
    knobs: dict[str, Knob] = {}
    if len(games) > 1:
        knobs["rules"] = menu({name: name for name in games}, label="Rules", main=True)
    for place, name in enumerate(["opponent", "other"][: players - 1]):
        knobs[name] = rival_menu(place)
    if players > 1:
        seats = (seat_names(each) for each in games.values() if each.players == players)
        names = (" or ".join(dict.fromkeys(alike)) for alike in zip(*seats, strict=True))
        knobs["seat"] = menu({name: i for i, name in enumerate(names)}, label="Your seat")
    name = games[first].name.replace("_", " ").strip("<>")
    return GameTable(
        Game(f"my game of {name}", "Play the game", own_game.SCRIPTS, deal), knobs, seed
    )


def _refuse_if_endless(game: og.Game, error: TooLarge) -> None:
    """A game that is too large to list can be played, unless even random players never finish."""
    try:
        og.simulate(game, [og.random_player] * game.players, games=1, seed=0)
    except Endless:
        raise error from None
