const FIELD_BANDS = 12;
/** Arrows are at least this many pixels apart. */
const ARROW_ROOM = 22;

/** This draws a field: every cell's cost to the nearest goal, and its first step towards it. */
class FieldLayer {
  /**
   * @param {{costs: Packed, steps: Packed}} data
   * @param {MapLayer} map
   * @returns {Promise<FieldLayer>}
   */
  static async load(data, map) {
    const [costs, steps] = await Promise.all([data.costs, data.steps].map(unpack));
    return new FieldLayer(new Float32Array(costs), new Int32Array(steps), map);
  }

  /**
   * @param {Float32Array} costs A cell that cannot reach a goal has the cost Infinity.
   * @param {Int32Array} steps Each step is what it adds to the cell's number.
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
  paintBands(brush) {
    const theme = themeColour("near");
    const {width, height} = this.map;
    const bands = themeRamp("near", "far", FIELD_BANDS);
    const bandWidth = (this.farthest || 1) / FIELD_BANDS;
    this.pictures[theme] = this.pictures[theme] ?? paintedCanvas(width, height, (x, y) => {
      const cost = this.costs[y * width + x];
      return cost < Infinity ? bands[Math.min(Math.floor(cost / bandWidth), FIELD_BANDS - 1)] : 0;
    });
    brush.drawCells(this.pictures[theme], brush.pixel > 1);
  }

  /**
   * @param {Plane} plane
   * @param {Cell} cell
   * @param {number} count A zoomed-out arrow sums several steps, since one would say little.
   * @returns {number[]} The result is how far `count` steps move a unit, up to any portal.
   */
  offsetAfter(plane, cell, count) {
    let number = this.map.numberOf(cell);
    let sum = [0, 0];
    for (let done = 0; done < count; ++done) {
      const from = plane.centreOf(this.map.cellOf(number));
      number += this.steps[number];
      const step = plane.offsetBetween(from, plane.centreOf(this.map.cellOf(number)));
      if (Math.hypot(...step) > LONGEST_STEP) {
        return done === 0 ? step : sum;
      }
      sum = sum.map((part, axis) => part + step[axis]);
    }
    return sum;
  }

  /** @param {Brush} brush */
  paintArrows(brush) {
    const {left, top, right, bottom} = brush.camera.view;
    const stride = Math.ceil(ARROW_ROOM * brush.pixel);
    const {plane} = brush;
    const strokes = new Path2D();
    for (let y = Math.ceil(top / stride) * stride; y < bottom; y += stride) {
      for (let x = Math.ceil(left / stride) * stride; x < right; x += stride) {
        const offset = this.offsetAfter(plane, [x, y], stride);
        for (const line of arrowAt(plane.centreOf([x, y]), offset, stride / 4)) {
          line.forEach((end, place) => strokes[place === 0 ? "moveTo" : "lineTo"](end[0], end[1]));
        }
      }
    }
    brush.strokePath(strokes, `${themeColour("page")}70`, 0.8);
    brush.strokePath(strokes, `${themeColour("text")}b0`, 0.35);
  }
}

/**
 * @param {number[]} middle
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
    return `${cost === null ? "no path" : `cost ${units.cost(cost)}`}, ${figure(reached)} reached`;
  }

  /**
   * @param {Cell} cell
   * @returns {string}
   */
  describe(cell) {
    const cost = this.layer.costs[this.layer.map.numberOf(cell)];
    return cost < Infinity ? `${units.cost(cost)} to the goal` : "not reached";
  }

  /** @param {Brush} brush */
  paint(brush) {
    this.layer.paintBands(brush);
    this.layer.paintArrows(brush);
    brush.strokeLines([this.data.path], themeColour("path"), 1);
  }
}
