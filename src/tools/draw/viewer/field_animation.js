const FIELD_BANDS = 12;
/** Arrows are at least this many pixels apart. */
const ARROW_ROOM = 22;

/** This draws a field: every cell's cost to the nearest goal, and its first step towards it. */
class FieldLayer {
  /**
   * @param {{costs: string, steps: string}} data
   * @param {MapLayer} map
   * @returns {Promise<FieldLayer>}
   */
  static async load(data, map) {
    const [costs, steps] = await Promise.all([data.costs, data.steps].map(unpack));
    return new FieldLayer(new Float32Array(costs), new Uint8Array(steps), map);
  }

  /**
   * @param {Float32Array} costs A cell that cannot reach a goal has the cost Infinity.
   * @param {Uint8Array} steps Each step is an index into the 3 by 3 square around its cell.
   * @param {MapLayer} map
   */
  constructor(costs, steps, map) {
    this.costs = costs;
    this.steps = steps;
    this.map = map;
    this.farthest = costs.reduce((most, cost) => cost < Infinity ? Math.max(most, cost) : most, 0);
    /** @type {Record<string, HTMLCanvasElement>} For each theme. */
    this.pictures = {};
  }

  /** @param {Brush} brush */
  paintBands({context, pixel}) {
    const theme = themeColour("near");
    const {width, height} = this.map;
    const bands = themeRamp("near", "far", FIELD_BANDS);
    const bandWidth = (this.farthest || 1) / FIELD_BANDS;
    this.pictures[theme] = this.pictures[theme] ?? paintedCanvas(width, height, (x, y) => {
      const cost = this.costs[y * width + x];
      return cost < Infinity ? bands[Math.min(Math.floor(cost / bandWidth), FIELD_BANDS - 1)] : 0;
    });
    context.imageSmoothingEnabled = pixel > 1;
    context.drawImage(this.pictures[theme], 0, 0);
  }

  /**
   * @param {Cell} cell
   * @param {number} count A zoomed-out arrow sums several steps, since one would say little.
   * @returns {number[]} The result is the offset that `count` steps move a unit.
   */
  offsetAfter(cell, count) {
    let [x, y] = cell;
    for (let done = 0; done < count; ++done) {
      const step = this.steps[this.map.numberOf([x, y])];
      x += step % 3 - 1;
      y += Math.floor(step / 3) - 1;
    }
    return [x - cell[0], y - cell[1]];
  }

  /** @param {Brush} brush */
  paintArrows(brush) {
    const {left, top, right, bottom} = brush.camera.view;
    const stride = Math.ceil(ARROW_ROOM * brush.pixel);
    const strokes = [];
    for (let y = Math.ceil(top / stride) * stride; y < bottom; y += stride) {
      for (let x = Math.ceil(left / stride) * stride; x < right; x += stride) {
        strokes.push(...arrowAt([x, y], this.offsetAfter([x, y], stride), stride / 4));
      }
    }
    brush.strokeLines(strokes, `${themeColour("page")}70`, 0.8);
    brush.strokeLines(strokes, `${themeColour("text")}b0`, 0.35);
  }
}

/**
 * @param {Cell} cell
 * @param {number[]} step
 * @param {number} reach This is the distance from the arrow's middle to its tip.
 * @returns {number[][][]} The result is two lines: the arrow's shaft and its head.
 */
function arrowAt([x, y], step, reach) {
  const length = Math.hypot(...step);
  const [dx, dy] = step.map((part) => part * reach / length);
  const at = (/** @type {number} */ ahead, /** @type {number} */ aside) =>
    [x + dx * ahead - dy * aside, y + dy * ahead + dx * aside];
  return length > 0 ? [[at(-1, 0), at(1, 0)], [at(0.3, 0.5), at(1, 0), at(0.3, -0.5)]] : [];
}

/**
 * This displays a field, and the path that the field gives from the start.
 * @implements {PanelAnimation}
 */
class FieldAnimation {
  /**
   * @param {FieldData} data
   * @param {FieldLayer} layer
   */
  constructor(data, layer) {
    this.data = data;
    this.layer = layer;
    this.label = "field to the goal";
    this.note = data.note;
    this.length = 0;
    /** @type {LegendItem[]} */
    this.legend = [
      {text: "path", colours: ["path"], shape: "line"},
      {text: `0 to ${Math.ceil(layer.farthest)} from the goal, where arrows lead`,
        colours: ["near", "far"], shape: "ramp"},
    ];
  }

  /** @returns {string} */
  caption() {
    const {cost, reached} = this.data;
    return `${cost === null ? "no path" : `cost ${figure(cost)}`}, ${figure(reached)} reached`;
  }

  /**
   * @param {Cell} cell
   * @returns {string}
   */
  describe(cell) {
    const cost = this.layer.costs[this.layer.map.numberOf(cell)];
    return cost < Infinity ? `${figure(cost)} to the goal` : "not reached";
  }

  /** @param {Brush} brush */
  paint(brush) {
    this.layer.paintBands(brush);
    this.layer.paintArrows(brush);
    brush.strokeLines([this.data.path], themeColour("path"), 1);
  }
}
