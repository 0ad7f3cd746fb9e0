// Buttons for a thumb, a mouse and a keyboard.
import { make } from "../../explorable/export/page/elements.js";

// A button that is off keeps the keyboard's focus, which a disabled one would lose.
export const offer = (button, on) => button.setAttribute("aria-disabled", String(!on));
export const isOn = (button) => button.getAttribute("aria-disabled") !== "true";

// Every tap counts, but the second click of a mouse's double click does not.
export function button(label, action, className = "button") {
  const made = make("button", className, label);
  let isMouse = false;
  made.type = "button";
  made.addEventListener("pointerdown", ({ pointerType }) => {
    isMouse = pointerType === "mouse";
  });
  made.addEventListener("click", ({ detail }) => {
    const isSecond = isMouse && detail > 0 && detail % 2 === 0;
    if (isOn(made) && !isSecond) action();
  });
  made.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  return made;
}

export function group(className, label, ...children) {
  const made = make("div", className, ...children);
  made.setAttribute("role", "group");
  made.setAttribute("aria-label", label);
  return made;
}

// Leaves a grid one stop for the Tab key, on a button that is on.
export function keepOneStop(grid, wanted = grid.querySelector("[tabindex='0']")) {
  const open = [...grid.children].filter(isOn);
  const stop = open.includes(wanted) ? wanted : open[0];
  for (const each of grid.children) each.tabIndex = each === stop ? 0 : -1;
}

function neighbour(grid, from, key) {
  const all = [...grid.children];
  const place = all.indexOf(from);
  const [before, after] = [all.slice(0, place).reverse(), all.slice(place + 1)].map((part) => part.filter(isOn));
  const distance = (each) => 100 * Math.abs(each.offsetTop - from.offsetTop) + Math.abs(each.offsetLeft - from.offsetLeft);
  const inAnotherRow = (some) => some.filter((each) => each.offsetTop !== from.offsetTop).sort((a, b) => distance(a) - distance(b));
  const ways = { ArrowLeft: before, ArrowRight: after, ArrowUp: inAnotherRow(before), ArrowDown: inAnotherRow(after) };
  ways.Home = before.slice(-1);
  ways.End = after.slice(-1);
  return ways[key] && (ways[key][0] ?? from);
}

// A group of buttons in which the arrow keys move, past those that are off.
export function grid(className, label, ...buttons) {
  const made = group(className, `${label}. Use the arrow keys`, ...buttons);
  made.classList.add("gld-grid");
  made.addEventListener("focusin", ({ target }) => keepOneStop(made, target));
  made.addEventListener("keydown", (event) => {
    const next = neighbour(made, event.target, event.key);
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    next.focus();
  });
  return made;
}
