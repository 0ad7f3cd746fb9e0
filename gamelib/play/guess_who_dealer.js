// Guess Who in a post. This deals, rolls and looks up: guess_who_lookup.py explains the lookup.
import { byLot, game, roll, upTo } from "./frame.js";

const TIE = 1e-9;

function added(steps, start) {
  let total = start;
  return steps.map((step) => {
    total += step;
    return total;
  });
}

// Returns a function from the two sides' faces to their entry, with the opponent to move.
function reading({ board, bits, sets, kinds, unlisted, entries }) {
  const maskOf = (faces) => faces.reduce((mask, face) => mask | (1n << BigInt(bits[face])), 0n);
  const masks = added(sets.map((step) => BigInt(`0x${step}`)), 0n);
  const kindOf = new Map(masks.map((mask, i) => [mask, kinds[i]]));
  const places = new Map();
  return (mine, theirs) => {
    const key = (board ? maskOf(theirs) : theirs.length).toString(16);
    const [steps, counts, replies] = entries[key];
    if (!places.has(key)) places.set(key, new Map(added(steps, 0).map((kind, i) => [kind, i])));
    const kind = board ? (kindOf.get(maskOf(mine)) ?? unlisted[mine.length]) : mine.length;
    const i = places.get(key).get(kind);
    const [least, most = least] = [counts[i]].flat();
    return { least, most, reply: replies[i] };
  };
}

game.deal = (lookup) => {
  lookup.entry ??= reading(lookup);
  const { board, entry } = lookup;
  const standing = lookup.sizes.map(upTo);
  const secrets = lookup.sizes.map(roll);
  const turns = [];
  let won = null;
  let verdict = null;

  const covered = (side, { faces, question }) =>
    standing[side].filter((face) => (faces ?? board.yeses[question]).includes(face));

  // The faces that an answer leaves, and whether it wins or loses the game.
  function answered(side, move, answer) {
    const faces = covered(side, move);
    const left = standing[side].filter((face) => faces.includes(face) === answer);
    return [left, lookup.ends[Number(move.guessed)][Number(answer)][Math.min(left.length, 2)]];
  }

  // The least and the most that the reader's chance can be after a move. They are nearly always one.
  function worth(move) {
    const [mine, theirs] = standing;
    let [least, most] = [0, 0];
    for (const answer of [true, false]) {
      const [left, end] = answered(0, move, answer);
      if (end === "lost") continue;
      const lost = end ? { least: 0, most: 0 } : entry(left, theirs);
      least += left.length * theirs.length - lost.most;
      most += left.length * theirs.length - lost.least;
    }
    return [least, most].map((pairs) => pairs / mine.length / theirs.length);
  }

  function advice() {
    const [mine] = standing;
    const asks = board
      ? upTo(board.questions.length).map((question) => ({ question, id: question }))
      : upTo(mine.length).map((id) => ({ faces: mine.slice(0, id), id }));
    const moves = [
      ...(lookup.guesses ? mine : []).map((id) => ({ faces: [id], guessed: true, id })),
      ...asks.filter((move) => covered(0, move).length % mine.length),
    ].map((move) => ({ guessed: false, ...move }));
    const worths = moves.map(worth);
    const [least, most] = [0, 1].map((end) => Math.max(...worths.map((both) => both[end])));
    const best = moves.filter((_, i) => worths[i][0] > most - TIE);
    const ids = (guessed) => best.filter((move) => move.guessed === guessed).map((move) => move.id);
    return { least, most, best: best.length ? { guesses: ids(true), asks: ids(false) } : null };
  }

  function take(side, move) {
    const faces = covered(side, move);
    const answer = faces.includes(secrets[side]);
    const [left, end] = answered(side, move, answer);
    turns.push({ ...move, side, among: standing[side].length, faces, answer, left: left.length });
    standing[side] = left;
    if (end) won = (end === "won") === (side === 0);
  }

  function reply() {
    const { reply: replies } = entry(...standing);
    const code = Array.isArray(replies) ? byLot(replies) : replies;
    if (code < 0) take(1, { faces: [board ? -1 - code : standing[1][0]], guessed: true });
    else take(1, { ...(board ? { question: code } : { faces: standing[1].slice(0, code) }), guessed: false });
  }

  function play(move) {
    const { least, best } = advice();
    const [low, high] = worth(move);
    verdict = { before: least, cost: least - high > TIE ? least - high : 0, atLeast: high - low > TIE, best };
    take(0, move);
    if (won === null) reply();
  }

  function scene() {
    const { least, most, best } = won === null ? advice() : {};
    const shown = [won === null ? null : secrets[0], secrets[1]];
    const atMost = most - least > TIE;
    return { ...lookup, standing, secrets: shown, turns, won, chance: most, atMost, best, verdict };
  }

  if (!lookup.first) reply();
  return { play, scene };
};
