// This file binds keys and buttons to actions.

/**
 * @param {Viewer} viewer
 * @returns {Action[]} Those of every page.
 */
function actionsOf(viewer) {
  const {player, camera} = viewer;
  /** @type {(steps: number) => Action["run"]} */
  const seekBy = (steps) => (isShifted) => player.seek(player.step + steps * (isShifted ? 100 : 1));
  /** @type {(offset: number[]) => Action["run"]} */
  const cursorBy = (offset) => (isShifted) =>
    viewer.moveCursor(offset.map((part) => part * (isShifted ? 10 : 1)));
  /** @type {Action["run"]} */
  const click = (isShifted) => {
    const cell = viewer.pointedCell;
    if (cell) {
      viewer.mode?.click(cell, isShifted);
    }
  };
  return [
    {keys: [" "], button: "play", run: () => player.toggle()},
    {keys: ["arrowleft"], button: "back", run: seekBy(-1)},
    {keys: ["arrowright"], button: "step", run: seekBy(1)},
    {keys: ["home"], run: () => player.seek(0)},
    {keys: ["end"], run: () => player.seek(player.length)},
    {keys: ["+", "="], button: "zoom-in", run: () => camera.zoomBy(1.5)},
    {keys: ["-"], button: "zoom-out", run: () => camera.zoomBy(1 / 1.5)},
    {keys: ["0"], button: "fit", run: () => camera.fit()},
    {keys: ["w"], run: () => camera.pan([0, 80])},
    {keys: ["a"], run: () => camera.pan([80, 0])},
    {keys: ["s"], run: () => camera.pan([0, -80])},
    {keys: ["d"], run: () => camera.pan([-80, 0])},
    {keys: ["i"], run: cursorBy([0, -1])},
    {keys: ["j"], run: cursorBy([-1, 0])},
    {keys: ["k"], run: cursorBy([0, 1])},
    {keys: ["l"], run: cursorBy([1, 0])},
    {keys: ["enter"], run: click},
    {keys: ["c"], button: "copy", run: copyCommand},
    {keys: ["t"], button: "theme", run: () => viewer.switchTheme()},
  ];
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the browser, or the control that has the focus, needs the key.
 */
function isSpokenFor({target, key, ctrlKey, metaKey, altKey}) {
  const hasFocus = (/** @type {string} */ selector) =>
    target instanceof Element && target.matches(selector);
  return altKey || ((ctrlKey || metaKey) && !/^[zy]$/i.test(key)) ||
    (key !== "Escape" && hasFocus("select, input:not([type=range], [type=checkbox])")) ||
    (key === " " && hasFocus("[type=checkbox]")) || (key === "Enter" && hasFocus("button"));
}

/**
 * @param {Viewer} viewer
 * @param {Action[]} actions
 */
function bindActions(viewer, actions) {
  for (const {button, run} of actions) {
    if (button) {
      element(button).addEventListener("click", () => {
        run(false);
        viewer.refresh();
      });
    }
  }
  addEventListener("keydown", (event) => {
    const action = actions.find(({keys}) => keys.includes(event.key.toLowerCase()));
    if (action && !isSpokenFor(event)) {
      event.preventDefault();
      action.run(event.shiftKey);
      viewer.refresh();
    }
  });
}

/** @param {Player} player */
function bindTimeline(player) {
  input("scrub").addEventListener("input", () => player.seek(Number(input("scrub").value)));
  input("speed").addEventListener("change", () => {
    player.speed = Number(input("speed").value);
  });
}
