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
