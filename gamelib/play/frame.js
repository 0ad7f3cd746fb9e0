// What every game has: a heading, Hint, New game, a readout and a tally.
import { make } from "../../explorable/export/page/elements.js";
import { button, group, keepOneStop, offer } from "./buttons.js";
import { counted, payoff } from "./words.js";

// A game's script sets `shape` and `lay`, and its dealer sets `deal`.
// `lay` returns `show`, and what goes `above` the row of `buttons`, `under` it, and `below` the readout.
// The readout comes after all that can be pressed, so that nothing moves between two taps.
export const game = {};

export const upTo = (count) => Array.from({ length: count }, (_, i) => i);
export const roll = (sides) => Math.floor(Math.random() * sides);

// One of some [thing, share] pairs. A single one takes no roll.
export function byLot(pairs) {
  let luck = pairs.length > 1 ? Math.random() : 0;
  const found = pairs.find(([, share]) => {
    luck -= share;
    return luck < 0;
  });
  return (found ?? pairs.at(-1))[0];
}

function bestPlayWins(chance) {
  if (chance === 0) return "Even best play cannot win this game.";
  if (chance > 1 - 1e-12) return "Best play wins every time.";
  const inHundred = Math.round(100 * chance);
  const games = { 0: "under 1 game", 100: "over 99 games" }[inHundred] ?? `about ${counted(inHundred, "game")}`;
  return `Best play wins ${games} in 100.`;
}

// Fills an element with the game, and returns a function that shows a scene in it.
// `send` takes a move, or nothing for a new game.
export function seat(place, send, menus = "") {
  const names = ["title", "about", "", "row", "", "advice", "readout", "", "tally"];
  const parts = names.map((name) => make("div", name));
  const [title, about, above, row, under, advice, readout, below, tally] = parts;
  const again = button("New game", () => send());
  const hint = button("Hint", () => {
    advice.textContent = told.hint;
    advice.scrollIntoView({ block: "nearest" });
  });
  const whole = group("game", "", title, about, menus, ...parts.slice(2));
  let record = null;
  let layout = null;
  let told = null;

  // A game that is played for points has a score, and `expected` is then a score too.
  function count({ won, drawn, score }, { expected, aim = "chance" }) {
    record.played += 1;
    record.won += Number(won);
    record.drawn += Number(drawn ?? 0);
    record.score += score ?? 0;
    const games = counted(record.played, "game");
    const isForPoints = aim === "mean score" || (expected === null && score !== undefined);
    const mean = payoff(record.score / record.played);
    const lines = [isForPoints ? `Over ${games}, your mean score is ${mean}.` : `You have won ${record.won} of ${games}.`];
    if (record.drawn) lines.push(`${record.drawn} ${record.drawn > 1 ? "were" : "was"} drawn.`);
    if (expected !== null && aim === "chance") lines.push(bestPlayWins(expected));
    if (expected !== null && aim === "mean score") lines.push(`With best play it is ${payoff(expected)} in the long run.`);
    tally.textContent = lines.join(" ");
  }

  for (const live of [advice, readout, tally]) live.setAttribute("aria-live", "polite");
  place.replaceChildren(whole);

  // A scene that is text says why there is no game with these settings.
  // Each position has its own number, so that a game that is shown twice is counted once.
  // Each change of settings starts a new series, with a tally of its own.
  return (scene, position, series) => {
    const refused = typeof scene === "string";
    const key = refused ? "" : JSON.stringify(game.shape(scene));
    const hadFocus = whole.matches(":focus-within");
    if (key !== layout?.key) {
      layout = { key, above: [], buttons: [], under: [], below: [], ...(!refused && game.lay(scene, send)) };
      above.replaceChildren(...layout.above);
      row.replaceChildren(...layout.buttons, hint, again);
      under.replaceChildren(...layout.under);
      below.replaceChildren(...layout.below);
    }
    if (series !== record?.series) {
      record = { series, played: 0, won: 0, drawn: 0, score: 0, position: null };
      tally.textContent = "";
    }
    told = refused ? { lines: [scene], over: true } : layout.show(scene);
    if (!refused) title.textContent = scene.title;
    whole.setAttribute("aria-label", title.textContent);
    about.textContent = told.about ?? "";
    advice.textContent = "";
    offer(again, !refused);
    offer(hint, !told.over);
    for (const each of whole.querySelectorAll(".gld-grid")) keepOneStop(each);
    readout.replaceChildren(...told.lines.filter(Boolean).map((line) => make("div", "", line)));
    if (!refused && told.over && position !== record.position) {
      record.position = position;
      count(told, scene);
      if (hadFocus) {
        again.focus({ preventScroll: true });
        readout.firstChild.scrollIntoView({ block: "nearest" });
      }
    }
  };
}
