// Keys, buttons and the pointer.

/**
 * @param {Viewer} viewer
 * @returns {{keys: string[], button?: string, run: (stride: number) => void}[]}
 */
function actionsOf(viewer) {
  const {player, camera} = viewer;
  return [
    {keys: [" "], button: "play", run: () => player.toggle()},
    {keys: ["arrowleft"], button: "back", run: (stride) => player.seek(player.step - stride)},
    {keys: ["arrowright"], button: "step", run: (stride) => player.seek(player.step + stride)},
    {keys: ["home"], run: () => player.seek(0)},
    {keys: ["end"], run: () => player.seek(player.length)},
    {keys: ["+", "="], button: "zoom-in", run: () => camera.zoomBy(1.5)},
    {keys: ["-"], button: "zoom-out", run: () => camera.zoomBy(1 / 1.5)},
    {keys: ["0"], button: "fit", run: () => camera.fit()},
    {keys: ["w"], run: () => camera.pan([0, 80])},
    {keys: ["a"], run: () => camera.pan([80, 0])},
    {keys: ["s"], run: () => camera.pan([0, -80])},
    {keys: ["d"], run: () => camera.pan([-80, 0])},
    {keys: ["t"], button: "theme", run: () => viewer.switchTheme()},
  ];
}

/** @param {Viewer} viewer */
function bindActions(viewer) {
  const actions = actionsOf(viewer);
  for (const {button, run} of actions) {
    if (button) {
      element(button).addEventListener("click", () => {
        run(1);
        viewer.refresh();
      });
    }
  }
  addEventListener("keydown", (event) => {
    const action = actions.find(({keys}) => keys.includes(event.key.toLowerCase()));
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
    if (action && !isForBrowser && !(event.target instanceof HTMLSelectElement)) {
      event.preventDefault();
      action.run(event.shiftKey ? 100 : 1);
      viewer.refresh();
    }
  });
}

/** @param {Player} player */
function bindTimeline(player) {
  const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
  const speed = /** @type {HTMLSelectElement} */ (element("speed"));
  element("timeline").hidden = player.length === 0;
  scrub.max = String(player.length);
  scrub.addEventListener("input", () => player.seek(Number(scrub.value)));
  speed.addEventListener("change", () => {
    player.speed = Number(speed.value);
  });
}

/**
 * @param {Viewer} viewer
 * @param {Panel} panel
 */
function bindPointer(viewer, panel) {
  const {canvas} = panel;
  const {camera} = viewer;
  /** @type {?number[]} */
  let grip = null;
  let dragged = 0;
  canvas.addEventListener("pointerdown", (event) => {
    grip = [event.offsetX, event.offsetY];
    dragged = 0;
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("lostpointercapture", () => {
    grip = null;
  });
  canvas.addEventListener("pointermove", (event) => {
    const pixel = [event.offsetX, event.offsetY];
    if (grip) {
      const shift = [pixel[0] - grip[0], pixel[1] - grip[1]];
      dragged += Math.hypot(...shift);
      grip = pixel;
      camera.pan(shift);
    }
    viewer.hover = {show: panel.show, pixel};
    viewer.refresh();
  });
  canvas.addEventListener("click", (event) => {
    const cell = camera.cellAt([event.offsetX, event.offsetY]);
    if (cell && dragged < 4) {
      viewer.pickEnd(cell);
    }
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    camera.zoomBy(Math.exp(-event.deltaY / 400), [event.offsetX, event.offsetY]);
    viewer.refresh();
  }, {passive: false});
}
