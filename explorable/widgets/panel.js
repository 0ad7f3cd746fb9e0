// What ipywidgets has no setting for. JupyterLab sets `element` to this script's output.
function attach(triesLeft) {
  const root = element.closest(".gl");
  const parts = [".widget-image", ".gl-readout", ".gl-side", ".gl-bar .gl-status"];
  const [image, readout, side, exported] = parts.map((part) => root?.querySelector(part));
  if (!image || !readout || !side || !exported) {
    if (triesLeft) setTimeout(attach, 100, triesLeft - 1);
    return;
  }
  const watch = (node, action) => {
    new MutationObserver(action).observe(node, { childList: true, subtree: true });
    action();
  };

  // The image's alt text arrives with the readout.
  watch(readout, () => {
    image.alt = readout.querySelector("[data-alt]")?.dataset.alt ?? "";
  });

  // Screen readers need a name for each slider's handle, and for the box beside it.
  watch(side, () => {
    for (const part of side.querySelectorAll(":is(.noUi-handle, .gl-slider input):not([aria-label])")) {
      const label = part.closest(".gl-slider, .widget-hslider")?.querySelector(".widget-hslider .widget-label");
      if (label?.textContent) part.setAttribute("aria-label", label.textContent);
    }
  });

  // The chart's own title, subtitle and alt text stand in their boxes while those are empty.
  watch(side, () => {
    const boxes = side.querySelector(".gl-looks")?.children ?? [];
    side.querySelectorAll("[data-own]").forEach((words, i) => {
      boxes[i]?.querySelector("input, textarea")?.setAttribute("placeholder", words.dataset.own);
    });
  });

  // The result of an export comes into view, unless the author has moved on.
  watch(exported, () => {
    if (exported.textContent.trim() && root.contains(document.activeElement)) {
      exported.scrollIntoView({ block: "nearest" });
    }
  });

  // A double click presses a button once.
  const once = (event) => {
    if (event.detail > 1 && event.target.closest(".widget-button")) event.stopPropagation();
  };
  root.addEventListener("click", once, { capture: true });
}

attach(600);
