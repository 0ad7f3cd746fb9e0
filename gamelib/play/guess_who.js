// Guess Who: this draws a scene, and sends the player's moves. Each pair has the player's first.
import { make } from "../../explorable/export/page/elements.js";
import { button, grid, isOn, offer } from "./buttons.js";
import { facesOf } from "./faces.js";
import { game, upTo } from "./frame.js";
import { teller } from "./guess_who_words.js";

function card(tag, { name, traits, svg }) {
  const made = make(tag, "face");
  if (svg) made.innerHTML = svg;
  made.append(make("b", "", name));
  if (!svg) made.append(...traits.map((trait) => make("span", "", trait)));
  return made;
}

game.shape = ({ sizes, board, guesses }) => [sizes, board, guesses];

game.lay = ({ sizes, board, guesses }, send) => {
  const faces = facesOf(board, Math.max(...sizes));
  const tell = teller((i) => faces[i].name);
  const mine = upTo(sizes[0]).map((i) => card("button", faces[i]));
  const theirs = upTo(sizes[1]).map((i) => card("div", faces[i]));
  const [myCount, theirCount, traits] = ["count", "count", "traits"].map((name) => make("div", name));
  const secrets = make("div", "secrets");
  const chosen = new Set();
  const ask = button("Ask", () => send({ faces: [...chosen], guessed: false }), "main");
  const guess = button("Guess", () => send({ faces: [...chosen], guessed: true }), "main");
  let standing = [];
  let playing = false;

  const saysYes = (question) => standing.filter((i) => board.yeses[question].includes(i));

  function pointOut(some) {
    for (const [i, each] of mine.entries()) each.classList.toggle("gld-yes", some.includes(i));
  }

  const questions = (board?.questions ?? []).map((words, question) => {
    const made = button(make("b", "", words), () => send({ question, guessed: false }), "question");
    made.append(make("span"));
    made.addEventListener("pointermove", ({ pointerType }) => {
      if (pointerType === "mouse") pointOut(isOn(made) ? saysYes(question) : []);
    });
    made.addEventListener("focus", () => pointOut(isOn(made) ? saysYes(question) : []));
    for (const type of ["pointerleave", "blur"]) made.addEventListener(type, () => pointOut([]));
    return made;
  });

  function offerMoves() {
    for (const [i, each] of mine.entries()) {
      offer(each, playing && standing.includes(i));
      each.setAttribute("aria-pressed", String(chosen.has(i)));
    }
    const only = chosen.size === 1 ? faces[[...chosen][0]] : null;
    ask.textContent = chosen.size ? `Ask about ${only?.name ?? `these ${chosen.size}`}` : "Ask";
    guess.textContent = only ? `Guess ${only.name}` : "Guess";
    traits.textContent = only && board?.isClassic ? `${only.name}: ${only.words}` : "";
    offer(ask, playing && chosen.size > 0 && chosen.size < standing.length);
    offer(guess, playing && chosen.size === 1);
    for (const [question, each] of questions.entries()) {
      const yes = saysYes(question).length;
      each.lastChild.textContent = `${yes} yes, ${standing.length - yes} no`;
      offer(each, playing && yes > 0 && yes < standing.length);
    }
  }

  for (const [i, each] of mine.entries()) {
    each.type = "button";
    each.setAttribute("aria-label", `${faces[i].name}: ${faces[i].words}`);
    each.addEventListener("click", () => {
      if (!isOn(each)) return;
      const wasChosen = chosen.delete(i);
      if (board) chosen.clear();
      if (!wasChosen) chosen.add(i);
      offerMoves();
    });
  }

  // Shift and an arrow key choose the face that the focus leaves, and the one that it reaches.
  function chooseWithShift({ shiftKey, key, target }) {
    if (!shiftKey || !key.startsWith("Arrow")) return;
    for (const each of [target, document.activeElement].filter(isOn)) chosen.add(mine.indexOf(each));
    offerMoves();
  }

  function show(scene) {
    standing = scene.standing[0];
    playing = scene.won === null;
    chosen.clear();
    pointOut([]);
    for (const [side, cards] of [mine, theirs].entries()) {
      for (const [i, each] of cards.entries()) {
        each.classList.toggle("gld-down", !scene.standing[side].includes(i));
        each.classList.toggle("gld-secret", i === scene.secrets[side]);
      }
    }
    myCount.textContent = `Your board: ${standing.length} left`;
    theirCount.textContent = `Your opponent's board: ${scene.standing[1].length} left. `;
    theirCount.append(`Your own secret face is ${faces[scene.secrets[1]].name}.`);
    const revealed = ["Your opponent's secret face", "Your secret face"].map((label, side) =>
      playing ? "" : make("div", "", label, card("div", faces[scene.secrets[side]])));
    secrets.replaceChildren(...revealed);
    secrets.hidden = playing;
    offerMoves();
    return tell(scene);
  }

  const kind = faces[0].svg ? "drawn" : "written";
  const [myBoard, theirBoard] = [grid("board", "Your board", ...mine), make("div", "theirs", ...theirs)];
  for (const each of [myBoard, theirBoard]) each.classList.add(`gld-${kind}`);
  theirBoard.setAttribute("aria-hidden", "true");
  const asking = make("div", "stack", grid("questions", "Questions", ...questions));
  if (board) asking.append(secrets);
  else myBoard.addEventListener("keydown", chooseWithShift);
  return {
    above: [myCount, myBoard, board ? asking : ""],
    buttons: [board ? "" : ask, guesses ? guess : ""],
    under: [traits],
    below: [board ? "" : secrets, theirCount, theirBoard],
    show,
  };
};
