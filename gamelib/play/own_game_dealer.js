// A game of the author's own, in a post. This rolls and looks up: own_game_host.py explains the lookup.
import { byLot, game } from "./frame.js";

game.deal = (lookup) => {
  const scene = { ...lookup, before: null, made: null, turns: [], scores: lookup.names.map(() => 0) };
  let node = lookup.nodes[0];

  function turn(action) {
    const [next, told] = byLot(node.outcomes[action].map(([chance, ...outcome]) => [outcome, chance]));
    const [, , , paid] = lookup.stories[told];
    scene.turns.push(lookup.stories[told]);
    scene.scores = scene.scores.map((score, i) => score + (paid[i] ?? 0));
    node = lookup.nodes[next];
  }

  function goOn() {
    while (node.outcomes && !node.labels) turn(0);
    [scene.now, scene.ending] = node.outcomes ? [node, null] : [null, node];
  }

  function play(made) {
    Object.assign(scene, { before: scene.now, made, turns: [] });
    turn(made);
    goOn();
  }

  goOn();
  return { play, scene: () => scene };
};
