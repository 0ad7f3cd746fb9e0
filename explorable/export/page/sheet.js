// What every readers' file has: its styles, its data, its controls and the page around it.
// readers_page.py joins these scripts on one line, so comments must have lines of their own.
import { make } from "./elements.js";

export const root = document.currentScript.closest(".gld");
export const part = (name) => root.querySelector(`.gld-${name}`);
const controls = [...part("knobs").querySelectorAll("input, select")];

// A site's policy may forbid styles in markup. It never forbids those that a script sets.
const style = root.querySelector("style");
if (!style.sheet) {
  const rules = new CSSStyleSheet();
  rules.replaceSync(style.textContent);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, rules];
  root.style.cssText = root.dataset.style;
}

// A page that holds this file has a head, or more in its body, though that may not be read yet.
if (document.readyState === "loading") {
  await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
}
const { head, body } = document;
const neighbours = [...body.childNodes].filter((node) => node !== root && node.data?.trim() !== "");
const alone = !(head.children.length || body.attributes.length || neighbours.length);
// This is null in a frame from another site.
const frame = alone ? window.frameElement : null;
export const inForeignFrame = alone && !frame && window.parent !== window;

// A page is dark if its text is light. A change of that colour ends a transition.
const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
function followPage() {
  let scheme = "light dark";
  if (frame || !alone) {
    probe.clearRect(0, 0, 1, 1);
    probe.fillStyle = getComputedStyle(frame ?? root).color;
    probe.fillRect(0, 0, 1, 1);
    const [red, green, blue] = probe.getImageData(0, 0, 1, 1).data;
    scheme = red + green + blue > 400 ? "dark" : "light";
  }
  (alone ? document.documentElement : part("sheet")).style.colorScheme = scheme;
  if (alone) body.style.background = root.style.getPropertyValue("--paper");
}
(frame ?? root).addEventListener("transitionend", followPage);
followPage();
if (alone) {
  document.title ||= root.querySelector("img").alt;
  body.style.margin = "0";
}
if (frame) {
  // A scrollbar would narrow the chart. The frame would then fit that one, and keep the scrollbar.
  document.documentElement.style.scrollbarWidth = "none";
  frame.style.transition = "color 1ms";
  new ResizeObserver(() => requestAnimationFrame(() => {
    frame.height = root.offsetHeight + 1;
  })).observe(root);
}

const packed = Uint8Array.from(atob(root.dataset.store), (letter) => letter.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
export const store = await new Response(unpacked).json();

export function say(lines) {
  part("readout").replaceChildren(...lines.filter(Boolean).map((line) => make("div", "", line)));
}

function stopOf(control) {
  if (control.type === "checkbox") return Number(control.checked);
  return control.type === "range" ? control.valueAsNumber : control.selectedIndex;
}

function moveTo(control, stop) {
  if (control.type === "checkbox") control.checked = Boolean(stop);
  else if (control.type === "range") control.value = stop;
  else control.selectedIndex = stop;
}

// Calls `show` with the state that the controls choose: now, and whenever one of them moves.
export function follow(show) {
  function update() {
    let number = 0;
    controls.forEach((control, i) => {
      const labels = store.stops[i];
      number = number * labels.length + stopOf(control);
      if (control.type !== "range") return;
      control.setAttribute("aria-valuetext", labels[stopOf(control)]);
      control.closest("label").querySelector("b").textContent = labels[stopOf(control)];
    });
    show(store.states[number]);
  }

  // Controls that were one widget in the notebook have one link, and move together.
  const page = frame?.ownerDocument ?? document;
  for (const control of controls.filter((each) => each.dataset.link)) {
    const name = `gld-${control.dataset.link}`;
    const tell = () => page.dispatchEvent(new CustomEvent(name, { detail: stopOf(control) }));
    page.addEventListener(name, ({ detail }) => {
      if (detail === stopOf(control)) return;
      moveTo(control, detail);
      update();
    });
    control.addEventListener("input", tell);
    tell();
  }
  part("note").remove();
  part("knobs").hidden = false;
  part("knobs").addEventListener("input", update);
  window.addEventListener("pageshow", update);
  update();
}
