// The median game: this draws a scene, and sends the player's numbers. Seat 3 stands for nobody.
import { make } from "../../explorable/export/page/elements.js";
import { button, grid, offer } from "./buttons.js";
import { game, upTo } from "./frame.js";
import { lowered, payoff, percent, runs } from "./words.js";

function header(scope, text) {
  const made = make("th", "", text);
  made.scope = scope;
  return made;
}

const ifTied = (values, seat) => (values.filter((own) => own === values[seat]).length > 1 ? ", by lot" : "");

function lastRound({ names, plays, scorers }) {
  const [said, scorer] = [plays.at(-1), scorers.at(-1)];
  const numbers = `You said ${said[0]}, and the others ${said[1]} and ${said[2]}.`;
  if (scorer === 3) return `${numbers} No number was strictly in the middle, so nobody scored.`;
  return `${numbers} ${scorer ? `The point went to ${names[scorer]}` : "You scored"}${ifTied(said, scorer)}.`;
}

function result({ names, scores, winner }) {
  if (winner === 3) return "Nobody won: two scores are level, so none is strictly in the middle.";
  const who = winner ? `You lost: ${names[winner]} has` : "You won: you have";
  return `${who} the middle score, ${scores[winner]}${ifTied(scores, winner)}.`;
}

const whyNot = (isLong) => (isLong ? "this game is too long to solve" : "an opponent has dice or a memory");

function standing({ plays, rounds, now, isLong }) {
  const round = `Round ${plays.length + 1} of ${rounds}.`;
  if (!now) return `${round} Your chance is not known, since ${whyNot(isLong)}.`;
  return `${round} Your chance of winning, with best play: ${percent(now.chance, 1)}`;
}

function hintFor({ now, numbers, isLong }) {
  if (!now) return `There is no hint, since ${whyNot(isLong)}.`;
  if (now.best.length === numbers) return "Hint: every number is as good as any other.";
  return `Hint: it is best to say ${runs(now.best)}.`;
}

function aboutRules({ byLot: hasLots, draw }) {
  const ties = hasLots ? "Ties are settled by lot." : "A tie counts for nobody.";
  const pay = draw ? ` A win pays 1, and a game with no winner pays ${draw}.` : "";
  return `The middle number scores a point, and the middle score wins. ${ties}${pay}`;
}

game.shape = ({ names, rounds, numbers }) => [names, rounds, numbers];

game.lay = ({ names, rounds, numbers }, send) => {
  const cells = names.map(() => upTo(rounds).map(() => make("td")));
  const totals = names.map(() => make("td", "total"));
  const top = ["Round", ...upTo(rounds).map((i) => i + 1), "Score"].map((text) => header("col", text));
  const rows = names.map((name, i) => make("tr", "", header("row", name), ...cells[i], totals[i]));
  const choices = upTo(numbers).map((i) => button(i + 1, () => send(i + 1), "main"));

  function verdict({ before, plays, draw }) {
    const said = plays.at(-1)[0];
    if (!before) return "";
    if (before.best.length === numbers) return "Every number was as good as any other.";
    if (before.best.includes(said)) return "A best move.";
    const worths = [Math.max(...before.worth), before.worth[said - 1]];
    const lost = lowered(draw ? "mean payoff" : "chance", ...worths.map((worth) => (draw ? payoff(worth) : percent(worth, 1))));
    return `${lost} It was best to say ${runs(before.best)}.`;
  }

  function show(scene) {
    const { plays, scorers, scores, winner } = scene;
    const over = winner !== null;
    for (const [seat, row] of cells.entries()) {
      totals[seat].textContent = scores[seat];
      for (const [round, cell] of row.entries()) {
        const mark = scorers[round] === seat ? "point" : "";
        cell.replaceChildren(plays[round] ? make("span", mark, plays[round][seat]) : "");
      }
    }
    for (const each of choices) offer(each, !over);
    const told = plays.length ? [lastRound(scene), verdict(scene)] : ["Say a number. All three speak at once."];
    const lines = [over ? result(scene) : standing(scene), ...told];
    return { about: aboutRules(scene), hint: hintFor(scene), lines, over, won: winner === 0, drawn: winner === 3 };
  }

  const sheet = make("div", "scores", make("table", "", make("tr", "", ...top), ...rows));
  return { above: [sheet, grid("numbers", "Say a number", ...choices)], show };
};
