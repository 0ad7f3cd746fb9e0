// A game of the author's own, in a post. This rolls and looks up: own_game_host.py explains the lookup.
import { byLot, game } from "./frame.js";

game.deal = (lookup) => {
  const { positions, names, seat } = lookup;
  const scene = { ...lookup, before: null, made: null, turns: [] };
  let node = names.length + 1;

  function turn(made) {
    const { prompt, labels, mixes, outcomes } = positions[node];
    let row = made ?? 0;
    const told = mixes.map((mix, player) => {
      if (!mix.length) return player === seat && labels ? labels[made] : null;
      const i = byLot(mix.map(([, share], place) => [place, share]));
      row = row * mix.length + i;
      return mix[i][0];
    });
    const [next, said] = byLot(outcomes[row].map(([chance, ...outcome]) => [outcome, chance]));
    scene.turns.push([labels ? [] : prompt, told, lookup.sayings[said]]);
    node = next;
  }

  function goOn() {
    while (positions[node] && !positions[node].labels) turn(null);
    scene.now = positions[node];
    scene.winner = scene.now ? null : node;
  }

  function play(made) {
    Object.assign(scene, { before: scene.now, made, turns: [] });
    turn(made);
    goOn();
  }

  goOn();
  return { play, scene: () => scene };
};
