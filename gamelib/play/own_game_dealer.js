// A game of the author's own, in a post. This rolls and looks up: own_game_host.py explains the lookup.
import { byLot, game } from "./frame.js";

game.deal = (lookup) => {
  const scene = { ...lookup, before: null, made: null, turns: [], scores: lookup.names.map(() => 0) };
  let node = lookup.nodes[0];

  function turn(action) {
    const every = node.ways.flatMap(([share, labels], way) =>
      node.outcomes[node.moves[action][way]].map(([chance, next, rest]) => [[next, labels, rest], share * chance]));
    const [next, theirs, rest] = byLot(every);
    const [prompt, said, paid] = lookup.parts[rest];
    const labels = lookup.parts[theirs].map((label, i) => (i === lookup.seat && node.labels ? node.labels[action] : label));
    scene.turns.push([prompt, labels, said, paid]);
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
