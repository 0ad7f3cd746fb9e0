// A scene of Guess Who in sentences.
import { aFew, counted, listed, lowered, percent, runs } from "./words.js";

function movesInWords({ guesses, asks }, standing, board, name) {
  const ways = [];
  if (guesses.length === standing) ways.push("guess");
  else if (guesses.length) ways.push(`guess ${listed(aFew(guesses.map(name)), "or")}`);
  if (asks.length && board) {
    ways.push(`ask about ${listed(aFew(asks.map((i) => `\u201c${board.questions[i]}\u201d`)), "or")}`);
  } else if (asks.length) ways.push(`ask about ${runs(asks)} ${asks.at(-1) > 1 ? "faces" : "face"}`);
  return ways.join(", or to ");
}

function turnInWords({ side, faces, question, guessed, answer, left }, board, name) {
  const who = side ? "Your opponent" : "You";
  if (guessed) return `${who} guessed ${name(faces[0])}: ${answer ? "right" : "wrong"}.`;
  const asked = board ? `\u201c${board.questions[question]}\u201d` : counted(faces.length, "face");
  return `${who} asked about ${asked}: ${answer ? "yes" : "no"}, ${left} left.`;
}

function ending({ won, turns }, name) {
  const last = turns.at(-1);
  const result = won ? "You won" : "You lost";
  if (!last) return `${result}, since a race from one face is over before it starts.`;
  const who = last.side ? "your opponent" : "you";
  if (!last.guessed) return `${result}: ${who} got down to one face first.`;
  return `${result}: ${who} guessed ${name(last.faces[0])}, which was ${last.answer ? "right" : "wrong"}.`;
}

function outlook({ chance, atMost, knowsOpponent }) {
  if (chance === null) return "This board is too large to solve, so your chance is not known.";
  const basis = knowsOpponent ? "with best play" : "with best play against a perfect opponent";
  return `Your chance of winning, ${basis}: ${atMost ? "at most " : ""}${percent(chance, 2)}`;
}

const assuming = ({ knowsOpponent }, words) => (knowsOpponent ? words : `${words} That assumes a perfect opponent.`);

// Returns a function from a scene to its words. `name` names a face.
export function teller(name) {
  function verdictInWords({ verdict, board }, turn) {
    if (!verdict) return "";
    if (!verdict.best) return "After a wrong guess among so many, this page cannot value every move.";
    if (!verdict.cost && !verdict.atLeast) return "A best move.";
    const after = `${verdict.atLeast ? "at most " : ""}${percent(verdict.before - verdict.cost, 2)}`;
    const cost = verdict.cost ? lowered("chance", percent(verdict.before, 2), after) : "";
    return `${cost} It was best to ${movesInWords(verdict.best, turn.among, board, name)}.`;
  }

  return (scene) => {
    const { turns, board, best, standing } = scene;
    const mine = turns.findLast((turn) => turn.side === 0);
    const over = scene.won !== null;
    const lines = [over ? ending(scene, name) : outlook(scene)];
    // The headline tells of a guess that ends the game.
    const told = (turn) => (over && turn.guessed && turn === turns.at(-1) ? "" : turnInWords(turn, board, name));
    if (mine) {
      const verdict = verdictInWords(scene, mine);
      lines.push(`${told(mine)} ${verdict && assuming(scene, verdict)}`.trim());
    } else if (!over) {
      const ask = board ? "Choose a question." : "Tap some faces, then Ask.";
      lines.push(scene.guesses ? `${ask} To guess, tap one face and then Guess.` : ask);
    }
    if (turns.at(-1)?.side) lines.push(told(turns.at(-1)));
    const advice = best && movesInWords(best, standing[0].length, board, name);
    return {
      about: `Be the first to find the other's secret face. Your opponent ${scene.opponent}. Rules: ${scene.rules}.`,
      hint: advice ? assuming(scene, `Hint: it is best to ${advice}.`) : "There is no hint for this position.",
      lines,
      over,
      won: scene.won,
    };
  };
}
