// Swaps the pieces that matplotlib drew. It draws nothing itself.
(async () => {
  const root = document.currentScript.closest(".gld");
  const picture = root.querySelector(".gld-picture");
  const knobs = root.querySelector(".gld-knobs");
  const readout = root.querySelector(".gld-readout");
  const controls = [...knobs.querySelectorAll("input, select")];
  const alone = document.body.children.length === 1 && root.parentNode === document.body;
  if (alone) {
    document.title ||= picture.querySelector("img").alt;
    document.body.style.margin = "0";
    document.body.style.background = getComputedStyle(root).backgroundColor;
  }

  const packed = Uint8Array.from(atob(root.dataset.store), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const store = await new Response(unpacked).json();

  // Ids are shared by the whole page, which may hold this file twice.
  const prefix = `gld${crypto.getRandomValues(new Uint32Array(1))[0]}-`;
  const own = (text) => text.replaceAll("@", prefix);
  const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = create("svg");
  const definitions = svg.appendChild(create("defs"));
  definitions.innerHTML = own(store.definitions.join(""));
  svg.setAttribute("role", "img");
  svg.style.cssText = "fill: black; stroke: none; stroke-linejoin: round; stroke-linecap: butt";
  const layers = [];

  function stopOf(control) {
    if (control.type === "checkbox") return Number(control.checked);
    return control.type === "range" ? control.valueAsNumber : control.selectedIndex;
  }

  function draw([size, pieces]) {
    svg.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    for (const extra of layers.splice(pieces.length)) extra.node.remove();
    pieces.forEach((piece, i) => {
      layers[i] ??= { node: svg.appendChild(create("g")) };
      if (layers[i].piece === piece) return;
      layers[i].piece = piece;
      layers[i].node.innerHTML = own(store.pieces[piece].map((tag) => store.tags[tag]).join(""));
    });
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
    readout.textContent = lines.join("\n");
    // The wide drawing's small type is 9 points, and must not fall under 10 pixels.
    if (!refused) draw((9 * root.clientWidth) / wide[0][0] < 10 ? phone : wide);
  }

  show();
  picture.replaceChildren(svg);
  knobs.hidden = false;
  knobs.addEventListener("input", show);
  window.addEventListener("pageshow", show);
  new ResizeObserver(() => requestAnimationFrame(show)).observe(root);
})();
