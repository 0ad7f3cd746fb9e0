// A game of the author's own: this draws a scene, and sends the number of the player's move.
import { make } from "../../explorable/export/page/elements.js";
import { button, grid } from "./buttons.js";
import { game, upTo } from "./frame.js";
import { aFew, listed, lowered, payoff, percent, runs } from "./words.js";

// What `show` gave: text, or rows of a label, a value and a number of counters.
function drawn(shown) {
  if (typeof shown === "string") return [make("div", "text", shown)];
  return shown.flatMap(([label, value, count]) => {
    const counters = make("div", "counters", ...upTo(count).map(() => make("span")));
    counters.setAttribute("aria-hidden", "true");
    return [make("div", "label", label), make("div", "value", make("b", "", value), counters)];
  });
}

const quoted = (label) => (/^-?\d+$/.test(label) ? label : `\u201c${label}\u201d`);

function bestInWords({ labels, best }) {
  const chosen = best.map((i) => labels[i]);
  if (chosen.every((label) => /^[1-9]\d{0,8}$/.test(label))) return runs(chosen.map(Number));
  return listed(aFew(chosen.map(quoted)), "or");
}

const figure = (worth, { pays }) => (pays ? payoff(worth) : percent(worth, 2));
const aim = ({ pays }) => (pays ? "mean payoff" : "chance");

function headline(scene) {
  const { winner, names, now } = scene;
  if (winner === names.length) return "Nobody won.";
  if (winner !== null) return winner === scene.seat ? "You won." : `You lost. ${names[winner]} won.`;
  if (!now.worths) return `Your chance is not known, since ${scene.whyNot}.`;
  const what = scene.pays ? "mean payoff" : "chance of winning";
  return `Your ${what}, with best play: ${figure(Math.max(...now.worths), scene)}`;
}

function verdict(scene) {
  const { before, made } = scene;
  if (!before?.worths || before.labels.length < 2) return "";
  if (before.best.length === before.labels.length) return "Every move was as good as any other.";
  if (before.best.includes(made)) return "A best move.";
  const figures = [Math.max(...before.worths), before.worths[made]].map((worth) => figure(worth, scene));
  return `${lowered(aim(scene), ...figures)} It was best to choose ${bestInWords(before)}.`;
}

function hintFor({ now, whyNot }) {
  if (!now?.worths) return `There is no hint, since ${whyNot}.`;
  if (now.labels.length < 2) return "Hint: you have only one move.";
  if (now.best.length === now.labels.length) return "Hint: every move is as good as any other.";
  return `Hint: it is best to choose ${bestInWords(now)}.`;
}

// A turn has what was said before the moves, each player's label or null, and what was said after.
function turnInWords([before, labels, after], names) {
  const moves = labels.map((label, i) => label !== null && `${names[i]} chose ${quoted(label)}.`);
  return [...before, ...moves, ...after].filter(Boolean).join(" ");
}

game.shape = () => null;

game.lay = (_, send) => {
  const [position, prompt] = [make("div", "position"), make("div", "prompt")];
  const moves = grid("moves", "Your moves");

  // The buttons stay from turn to turn, so that the keyboard's focus does.
  function offerMoves(labels) {
    const hadFocus = moves.matches(":focus-within");
    for (const [i, label] of labels.entries()) {
      if (!moves.children[i]) moves.append(button("", () => send(i), "main"));
      moves.children[i].textContent = label;
    }
    while (moves.children.length > labels.length) moves.lastChild.remove();
    if (hadFocus && !moves.matches(":focus-within")) moves.lastChild?.focus({ preventScroll: true });
  }

  function show(scene) {
    const { now, turns, names, winner } = scene;
    position.replaceChildren(...(now ? drawn(now.shown) : []));
    prompt.textContent = now?.prompt.join(" ") ?? "";
    offerMoves(now?.labels ?? []);
    const lines = turns.map((turn) => turnInWords(turn, names));
    if (scene.before) lines[0] = `${lines[0]} ${verdict(scene)}`.trim();
    const over = winner !== null;
    return { about: scene.about, hint: hintFor(scene), lines: [headline(scene), ...lines], over, won: winner === scene.seat };
  }

  return { above: [position], under: [prompt, moves], show };
};
