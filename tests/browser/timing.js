// The milliseconds from each key to new pixels, as a slider goes out by `reach` and back.
// Keys come `gap` milliseconds apart, or as soon as the last has shown.
window.timeSteps = async (slider, picture, moves, reach, gap = 0) => {
  const handle = slider.querySelector(".noUi-handle");
  const frame = () => new Promise(requestAnimationFrame), times = [];
  const image = () => handle.closest(".jp-OutputArea").querySelector(picture);
  for (let move = 0; move < moves; move++) {
    const before = image().src, start = performance.now();
    const key = move % (2 * reach) < reach ? "ArrowRight" : "ArrowLeft";
    handle.dispatchEvent(new KeyboardEvent("keydown", {key}));
    while (!image() || image().src === before) {
      if (performance.now() - start > 60000) throw new Error("the picture did not change");
      await new Promise(resolve => setTimeout(resolve, 1));
    }
    await image().decode();
    await frame();
    times.push(performance.now() - start);
    await new Promise(resolve => setTimeout(resolve, gap - times.at(-1)));
  }
  return times;
};

async function takeTurns(sliders) {
  const times = sliders.map(() => []);
  for (let turn = 0; turn < 3; turn++) {
    for (const [index, [slider, picture]] of sliders.entries()) {
      slider.scrollIntoView();
      await new Promise(resolve => setTimeout(resolve, 1500)); // the last turn's still is drawn
      times[index].push(...await window.timeSteps(slider, picture, 6, 6, 250));
    }
  }
  return times;
}

// Returns at once. The page's title says when `times` is ready, which needs no debugger to read.
window.startTurns = (sliders) => {
  clearInterval(window.signalling);
  document.title = "Timing";
  window.times = takeTurns(sliders);
  const signal = () => { document.title = "Timed" }; // repeated, as JupyterLab writes titles too
  window.times.finally(() => { window.signalling = setInterval(signal, 100) });
};
