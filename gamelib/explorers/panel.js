// Two things that ipywidgets has no setting for. JupyterLab sets `element` to this script's output.
function attach(triesLeft) {
  const root = element.closest(".gl");
  const image = root?.querySelector(".widget-image");
  const readout = root?.querySelector(".gl-readout");
  if (!image || !readout) {
    if (triesLeft) setTimeout(attach, 100, triesLeft - 1);
    return;
  }

  // The image's alt text arrives with the readout.
  const describe = () => {
    image.alt = readout.querySelector("[data-alt]")?.dataset.alt ?? "";
  };
  new MutationObserver(describe).observe(readout, { childList: true, subtree: true });
  describe();

  // A double click makes one move.
  const once = (event) => {
    if (event.detail > 1 && event.target.closest(".gl-moves button")) event.stopPropagation();
  };
  root.addEventListener("click", once, { capture: true });
}

attach(600);
