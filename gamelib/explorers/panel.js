/* global element */
// Two things that ipywidgets has no setting for. JupyterLab sets `element` to this script's output.
function attach(triesLeft) {
  const root = element.closest(".gl");
  const image = root?.querySelector(".widget-image");
  if (!image) {
    if (triesLeft) setTimeout(attach, 100, triesLeft - 1);
    return;
  }

  // The image's alt text arrives as its tooltip.
  const describe = () => {
    if (!image.title) return;
    image.alt = image.title;
    image.removeAttribute("title");
  };
  new MutationObserver(describe).observe(image, { attributeFilter: ["title"] });
  describe();

  // A double click makes one move.
  const once = (event) => {
    if (event.detail > 1 && event.target.closest(".gl-moves button")) event.stopPropagation();
  };
  root.addEventListener("click", once, { capture: true });
}

attach(600);
