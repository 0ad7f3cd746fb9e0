// In JupyterLab, the kernel makes each scene. A move names the position that it was meant for.
import { make } from "../../explorable/export/page/elements.js";
import { seat } from "./frame.js";

export default {
  async render({ model: script, el }) {
    const model = await script.widget_manager.get_model(script.get("line"));
    const sheet = make("div", "sheet");
    const root = make("div", "in-notebook", sheet);
    let position = null;
    const showScene = seat(sheet, (move) => model.send({ position, move }));

    function update() {
      const shown = model.get("shown");
      // The first scene may still be on its way.
      if (!shown.scene) return;
      position = shown.position;
      root.style.cssText = shown.style;
      showScene(shown.scene, position, shown.series);
    }

    root.classList.add("gld");
    root.dataset.lmSuppressShortcuts = "true";
    el.append(root);
    model.on("change:shown", update);
    update();
    return () => model.off("change:shown", update);
  },
};
