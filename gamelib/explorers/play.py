"""The games, to be played by the author and then by the readers."""

from typing import Any

from explorable.basics import checks as check
from explorable.sliders.knobs import Knob, Tick, menu
from gamelib import guess_who as gw
from gamelib import median_game as mg
from gamelib.explorers.at_home import (
    checked_board,
    habit,
    players_menu,
    rules_for,
    strategy_menu,
)
from gamelib.explorers.guess_who import RULES_MENU, Strategies
from gamelib.explorers.lineup import Lineup, rules_of
from gamelib.median_game.seats import Players
from gamelib.play import guess_who, median_game
from gamelib.play.on_screen import Game, GameTable

_FIRST = Tick(value=True, label="I move first")
_SIZES = [*range(2, 33), 40, 48, 64, 100]


def play_guess_who(strategies: Strategies = None, seed: check.Seed = None) -> GameTable:
    """Play Guess Who, with questions about any faces that you choose.

    Its knobs, for `.set` and `.for_readers`, are `opponent`, `rules`, `n`, `theirs` and `first`.

    Parameters
    ----------
    strategies : dict, optional
        Opponents of your own, by name. It opens on the first of them.
    seed : int or Generator, optional
        Makes the games in the notebook repeatable.

    Returns
    -------
    GameTable
        The game. End a cell with it to play, and to let the readers of your post play.
    """
    own = check.named("strategies", strategies or {})
    opponents = strategy_menu(own)

    def deal(
        opponent: str, n: int, theirs: int | None, rules: str, first: bool, seed: check.Seed
    ) -> guess_who.GuessWho:
        pair = (n, theirs or n) if first else (theirs or n, n)
        match = gw.Match(pair, opponents[opponent], first, seed, rules)
        return guess_who.GuessWho(match, opponents[opponent], habit(opponent, own))

    knobs: dict[str, Knob] = {
        "opponent": players_menu(opponents, own, "optimal", "Opponent"),
        "rules": RULES_MENU,
        "n": menu(_SIZES, value=24, label="Your faces"),
        "theirs": menu([("as many", None), *_SIZES], label="Opponent's faces"),
        "first": _FIRST,
    }
    game = Game("my game of Guess Who", "Play Guess Who", guess_who.SCRIPTS, deal)
    return GameTable(game, knobs, seed)


def play_board(
    board: gw.Board | None = None, strategies: Strategies = None, seed: check.Seed = None
) -> GameTable:
    """Play Guess Who on a real board, with questions about traits.

    Its knobs, for `.set` and `.for_readers`, are `opponent`, `rules` and `first`.

    Parameters
    ----------
    board : Board, optional
        By default, the classic board.
    strategies : dict, optional
        Opponents of your own, by name. It opens on the first of them.
    seed : int or Generator, optional
        Makes the games in the notebook repeatable.

    Returns
    -------
    GameTable
        The game. End a cell with it to play, and to let the readers of your post play.
    """
    faces = checked_board(board)
    own = check.named("strategies", strategies or {})
    opponents = {"most even": gw.most_even, "optimal": gw.optimal, **own}

    def deal(opponent: str, rules: str, first: bool, seed: check.Seed) -> guess_who.GuessWho:
        match = gw.Match(faces, opponents[opponent], first, seed, rules)
        return guess_who.GuessWho(match, opponents[opponent], habit(opponent, own))

    knobs: dict[str, Knob] = {
        "opponent": players_menu(opponents, own, "most even", "Opponent"),
        "rules": rules_for(faces),
        "first": _FIRST,
    }
    game = Game("my game on a board", "Play Guess Who", guess_who.SCRIPTS, deal)
    return GameTable(game, knobs, seed)


def play_median_game(
    players: Players | None = None, rules: mg.Rules | None = None, seed: check.Seed = None
) -> GameTable:
    """Play the median game against two opponents.

    Its knobs, for `.set` and `.for_readers`, are `left`, `right`, `n`, `rounds`, `numbers`, `draw`
    and `ties`.

    Parameters
    ----------
    players : dict, optional
        Players of your own, by name. It opens with the first two of them as your opponents.
    rules : Rules, optional
        The rules that it opens with.
    seed : int or Generator, optional
        Makes the games in the notebook repeatable.

    Returns
    -------
    GameTable
        The game. End a cell with it to play, and to let the readers of your post play.
    """
    lineup = Lineup(players, rules)

    def deal(
        left: str, right: str, n: int, seed: check.Seed, **values: Any
    ) -> median_game.MedianGame:
        rules = rules_of(values)
        opponents = lineup.seated([left, right], n, rules)
        return median_game.MedianGame(mg.Match(opponents, rules, seed), opponents)

    knobs = lineup.opponent_menus(lineup.own)
    knobs |= lineup.knobs(lambda v: [v["left"], v["right"]], main="", exact=False)
    game = Game("my median game", "Play the median game", median_game.SCRIPTS, deal)
    return GameTable(game, knobs, seed)
