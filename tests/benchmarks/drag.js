// A reader drags a slider from end to end: the milliseconds of work for each stop, and between them.
window.dragAll = async (slider) => {
  const frame = () => new Promise(requestAnimationFrame), work = [], gaps = [];
  let last = await frame();
  for (let stop = 0; stop <= slider.max; stop++) {
    const start = performance.now();
    slider.value = stop;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    document.querySelector(".gld svg").getBBox();
    work.push(performance.now() - start);
    const now = await frame();
    gaps.push(now - last);
    last = now;
  }
  return [work, gaps];
};

// A reader plays game after game: the milliseconds of work for each move.
window.playAll = async (moves) => {
  const work = [], open = (css) => [...document.querySelectorAll(`${css}:not([aria-disabled=true])`)];
  while (work.length < moves) {
    const faces = open(".gld-board button");
    const [question] = faces.length ? open(".gld-question") : [];
    for (const face of faces.slice(0, question ? 0 : Math.ceil(faces.length / 2))) face.click();
    const move = question ?? open(".gld-main")[0], start = performance.now();
    (move ?? open(".gld-button").at(-1)).click();
    document.body.getBoundingClientRect();
    if (move) work.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
  }
  return work;
};
