// A game of the author's own: this draws a scene, and sends the number of the player's move.
import { make } from "../../explorable/export/page/elements.js";
import { button, grid, offer } from "./buttons.js";
import { game, upTo } from "./frame.js";
import { amount, hasPoints, headline, hintFor, turnInWords, verdict } from "./own_game_words.js";

// So many turns of a long run stay in view.
const LATEST = 3;

// What `show` gave: text, or rows of a label, a value and a number of counters.
function drawn(shown) {
  if (typeof shown === "string") return [make("div", "text", shown)];
  return shown.flatMap(([label, value, count]) => {
    const counters = make("div", "counters", ...upTo(count).map(() => make("span")));
    counters.setAttribute("aria-hidden", "true");
    return [make("div", "label", label), make("div", "value", make("b", "", value), counters)];
  });
}

function story(scene) {
  const lines = scene.turns.map((turn) => turnInWords(turn, scene.names));
  const own = scene.before ? [`${lines.shift()} ${verdict(scene)}`.trim()] : [];
  const rest = lines.filter(Boolean);
  if (rest.length <= LATEST + 1) return [...own, ...rest];
  const earlier = rest.slice(0, -LATEST);
  const fold = make("details", "", make("summary", "", `${earlier.length} more turns`));
  for (const line of earlier) fold.append(make("div", "", line));
  return [...own, fold, ...rest.slice(-LATEST)];
}

// It never shrinks, so that the buttons under it stay where they are.
function refill(part, ...children) {
  if (part.offsetHeight) part.style.minHeight = `${part.getBoundingClientRect().height}px`;
  part.replaceChildren(...children);
}

game.shape = ({ names, about }) => [names, about];

game.lay = (_, send) => {
  const [caption, position, totals, prompt] = ["count", "position", "totals", "prompt"].map((name) => make("div", name));
  const moves = grid("moves", "Your moves");

  // The buttons stay from turn to turn, so that the keyboard's focus does.
  function offerMoves(labels, isOn) {
    const hadFocus = moves.matches(":focus-within");
    for (const [i, label] of labels.entries()) {
      if (!moves.children[i]) moves.append(button("", () => send(i), "main"));
      moves.children[i].textContent = label;
      offer(moves.children[i], isOn);
    }
    while (moves.children.length > labels.length) moves.lastChild.remove();
    if (hadFocus && !moves.matches(":focus-within")) moves.lastChild?.focus({ preventScroll: true });
  }

  function show(scene) {
    const { now, before, ending, names, scores, seat } = scene;
    const shown = now?.shown ?? ending.shown ?? before?.shown ?? [];
    const when = now ? "Now" : ending.shown === null ? "Before your last move" : "At the end";
    caption.textContent = shown.length ? when : "";
    refill(position, ...drawn(shown));
    totals.replaceChildren(...(hasPoints(scene) ? names : []).map((name, i) => make("div", "", name, make("b", "total", amount(scores[i])))));
    refill(prompt, make("b", "", now ? "Your turn." : "The game is over."), ` ${now?.prompt.join(" ") ?? ""}`);
    offerMoves((now ?? before)?.labels ?? [], Boolean(now));
    return {
      about: scene.about,
      hint: hintFor(scene),
      lines: [headline(scene), ...story(scene)],
      over: !now,
      won: ending?.result === "win",
      drawn: ending?.result === "draw",
      score: ending?.result === "end" ? scores[seat] : undefined,
    };
  }

  return { above: [caption, position, totals], under: [prompt, moves], show };
};
