// A scene of a game of the author's own, in sentences.
import { aFew, listed, lowered, payoff, percent, runs } from "./words.js";

export const amount = (points) => String(Number(points.toPrecision(10)) + 0).replace("-", "\u2212");
export const hasPoints = (scene) => scene.hasPoints || scene.scores.some(Boolean) || scene.ending?.result === "end";
const quoted = (label) => (/^-?\d+$/.test(label) ? label : `\u201c${label}\u201d`);
const figure = (value, { aim }) => (aim === "chance" ? percent(value, 2) : payoff(value));

function bestInWords({ labels, best }) {
  const chosen = best.map((i) => labels[i]);
  if (chosen.every((label) => /^[1-9]\d{0,8}$/.test(label))) return runs(chosen.map(Number));
  return listed(aFew(chosen.map(quoted)), "or");
}

function finalScores({ names, scores, seat }) {
  if (names.length === 1) return `Your final score is ${amount(scores[0])}.`;
  return `The final scores are ${listed(names.map((name, i) => `${amount(scores[i])} for ${i === seat ? "you" : midSentence(name)}`))}.`;
}

const midSentence = (name) => (name === "Your opponent" ? "your opponent" : name);

export function headline(scene) {
  const { now, ending, aim } = scene;
  if (ending) return `${ending.words} ${hasPoints(scene) ? finalScores(scene) : ""}`.trim();
  if (!now.values) return `There are no hints, since ${scene.whyNot}.`;
  const best = scene.scores[scene.seat] + Math.max(...now.values);
  return `Your ${aim === "chance" ? "chance of winning" : aim}, with best play: ${figure(best, scene)}`;
}

// A move's value counts from the score that the player had before it.
export function verdict(scene) {
  const { before, made, seat } = scene;
  if (!before?.values || before.labels.length < 2) return "";
  if (before.best.length === before.labels.length) return "Every move was as good as any other.";
  const score = scene.turns.reduce((total, [, , , paid]) => total - (paid[seat] ?? 0), scene.scores[seat]);
  const figures = [Math.max(...before.values), before.values[made]].map((value) => figure(score + value, scene));
  if (before.best.includes(made)) return hasPoints(scene) ? `A best move, which kept your ${scene.aim} at ${figures[0]}.` : "A best move.";
  return `${lowered(scene.aim, ...figures)} It was best to choose ${bestInWords(before)}.`;
}

export function hintFor({ now, whyNot }) {
  if (!now?.values) return `There is no hint, since ${whyNot}.`;
  if (now.labels.length < 2) return "Hint: you have only one move.";
  if (now.best.length === now.labels.length) return "Hint: every move is as good as any other.";
  return `Hint: it is best to choose ${bestInWords(now)}.`;
}

// A turn has what was said before the moves, each player's label or null, what was said after, and the pay.
export function turnInWords([before, labels, after, paid], names) {
  const moves = labels.map((label, i) => label !== null && `${names[i]} chose ${quoted(label)}.`);
  const gains = paid.map((points, i) => points && `${names[i]} ${points > 0 ? "scored" : "lost"} ${amount(Math.abs(points))}.`);
  return [...before, ...moves, ...after, ...gains].filter(Boolean).join(" ");
}
