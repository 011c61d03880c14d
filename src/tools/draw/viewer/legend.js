/**
 * @typedef {object} LegendItem
 * @property {string} text
 * @property {string[]} colours These are theme names or CSS colours. A ramp has two.
 * @property {"disc" | "line" | "ramp"} [shape] The default shape is a square.
 */

/**
 * @param {boolean} isShown
 * @param {LegendItem[]} items
 * @returns {LegendItem[]}
 */
function legendIf(isShown, ...items) {
  return isShown ? items : [];
}

/**
 * @param {Viewer} viewer
 * @returns {LegendItem[]} For all that may be on its panels, each once.
 */
function legendOf({map, ground, ruleLayers, marks, animations}) {
  const items = [
    ...(ground ?? map).legend,
    ...ruleLayers.legend,
    ...legendIf(marks.taken.length > 0, {text: "taken by another unit", colours: ["door"]}),
    ...legendIf(marks.ends.length > 0,
      {text: "start", colours: ["start"], shape: "disc"}, {text: "goal", colours: ["goal"]}),
    ...legendIf(marks.stops.length > 0,
      {text: "waypoint or other goal", colours: ["goal"], shape: "disc"}),
    ...animations.flatMap((animation) => animation.legend),
  ];
  return [...new Map(items.map((item) => [item.text, item])).values()];
}

/** This is the list under the panels that explains their colours. */
class Legend {
  constructor() {
    this.shown = "";
  }

  /** @param {LegendItem[]} items */
  show(items) {
    if (JSON.stringify(items) === this.shown) {
      return;
    }
    this.shown = JSON.stringify(items);
    element("legend").replaceChildren();
    for (const {text, colours, shape} of items) {
      const item = append(element("legend"), "li", text);
      const css = colours.map((colour) => /^\w+$/.test(colour) ? `var(--${colour})` : colour);
      item.className = shape ?? "";
      item.style.setProperty("--swatch", css[1] ? `linear-gradient(90deg, ${css})` : css[0]);
    }
  }
}
