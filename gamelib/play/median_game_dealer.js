// The median game in a post. This rolls and looks up: median_game.py explains the lookup.
import { game, roll } from "./frame.js";

// `steps` holds the chance of each number or a lower one.
function pick(steps) {
  const luck = Math.random();
  return steps.findIndex((step) => luck < step) + 1;
}

game.deal = (lookup) => {
  const { middles, rounds } = lookup;
  const [plays, scorers, scores] = [[], [], [0, 0, 0]];
  const state = () => lookup.states[[plays.length + 1, ...scores].join()];
  let before = null;
  let winner = null;

  // The seat in the middle is looked up by a lot, and by the order of the values.
  function middle(values) {
    const [a, b, c] = values.map((own) => values.filter((other) => other < own).length);
    return middles[middles.length > 1 ? roll(middles.length) : 0][a][b][c];
  }

  function play(number) {
    before = state().outlook;
    plays.push([number, ...state().steps.map(pick)]);
    scorers.push(middle(plays.at(-1)));
    if (scorers.at(-1) < 3) scores[scorers.at(-1)] += 1;
    if (plays.length === rounds) winner = middle(scores);
  }

  const scene = () => ({ ...lookup, plays, scorers, scores, winner, now: state()?.outlook, before });
  return { play, scene };
};
