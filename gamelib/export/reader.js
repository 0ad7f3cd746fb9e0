// Swaps the pieces that matplotlib drew. It draws nothing itself.
// The page holds this on one line, so comments must have lines of their own.
(async () => {
  const root = document.currentScript.closest(".gld");
  const part = (name) => root.querySelector(`.gld-${name}`);
  const [sheet, picture, knobs, readout] = ["sheet", "picture", "knobs", "readout"].map(part);
  const controls = [...knobs.querySelectorAll("input, select")];
  // A page that holds this file has a head, or more in its body, though that may not be read yet.
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const { head, body } = document;
  const neighbours = [...body.childNodes].filter((node) => node !== root && node.data?.trim() !== "");
  const alone = !(head.children.length || body.attributes.length || neighbours.length);
  // This is null in a frame from another site.
  const frame = alone ? window.frameElement : null;

  // A site's policy may forbid styles in markup. It never forbids those that a script sets.
  const style = root.querySelector("style");
  if (!style.sheet) {
    const rules = new CSSStyleSheet();
    rules.replaceSync(style.textContent);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, rules];
    root.style.cssText = root.getAttribute("style");
  }

  function fill(node, markup) {
    node.innerHTML = markup.replaceAll("@", prefix).replaceAll(' style="', ' data-style="');
    for (const styled of node.querySelectorAll("[data-style]")) {
      styled.style.cssText = styled.dataset.style;
    }
  }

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
    (alone ? document.documentElement : sheet).style.colorScheme = scheme;
    if (alone) document.body.style.background = root.style.getPropertyValue("--paper");
  }
  if (frame) frame.style.transition = "color 1ms";
  (frame ?? root).addEventListener("transitionend", followPage);
  followPage();
  if (alone) {
    document.title ||= picture.querySelector("img").alt;
    document.body.style.margin = "0";
  }

  const packed = Uint8Array.from(atob(root.dataset.store), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const store = await new Response(unpacked).json();

  // Ids are shared by the whole page, which may hold this file twice.
  const prefix = `gld${crypto.getRandomValues(new Uint32Array(1))[0]}-`;
  const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = create("svg");
  fill(svg.appendChild(create("defs")), store.definitions.join(""));
  svg.setAttribute("role", "img");
  svg.style.cssText = "fill: black; stroke: none; stroke-linejoin: round; stroke-linecap: butt";
  const drawing = svg.appendChild(create("g"));
  let drawn = null;

  function row(text) {
    const line = document.createElement("div");
    line.textContent = text;
    return line;
  }

  function stopOf(control) {
    if (control.type === "checkbox") return Number(control.checked);
    return control.type === "range" ? control.valueAsNumber : control.selectedIndex;
  }

  function draw([size, pieces]) {
    if (pieces === drawn) return;
    drawn = pieces;
    svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    fill(drawing, pieces.map((piece) => store.pieces[piece]).join(""));
  }

  // A frame on this site grows to fit. In one from another site, the picture shrinks to fit.
  function fit() {
    if (frame) {
      frame.height = root.offsetHeight + 1;
    } else if (alone && window.parent !== window) {
      const rest = root.offsetHeight - picture.offsetHeight;
      svg.style.maxHeight = `${Math.max(200, window.innerHeight - rest - 1)}px`;
    }
  }

  function show() {
    let number = 0;
    controls.forEach((control, i) => {
      const labels = store.stops[i];
      number = number * labels.length + stopOf(control);
      if (control.type !== "range") return;
      control.setAttribute("aria-valuetext", labels[stopOf(control)]);
      control.closest("label").querySelector("b").textContent = labels[stopOf(control)];
    });
    const state = store.states[number];
    const refused = typeof state === "string";
    const [wide, phone, alt, lines] = refused ? [null, null, state, [state]] : state;
    picture.classList.toggle("gld-refused", refused);
    svg.setAttribute("aria-label", alt);
    readout.replaceChildren(...lines.map(row));
    // On a narrow screen, the wide drawing's small type of 9 points must not fall under 10 pixels.
    const width = root.clientWidth;
    if (!refused) draw(width < 560 && (9 * width) / wide[0][0] < 10 ? phone : wide);
    fit();
  }

  picture.replaceChildren(svg);
  part("note").remove();
  knobs.hidden = false;
  show();
  knobs.addEventListener("input", show);
  window.addEventListener("pageshow", show);
  new ResizeObserver(() => requestAnimationFrame(show)).observe(root);
})();
