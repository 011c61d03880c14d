/** This draws what the rules add to a map: shaded relief, fences, one-way steps and portals. */
class RuleLayers {
  /**
   * @param {RuleLayerData} data
   * @param {MapLayer} map
   * @returns {Promise<RuleLayers>}
   */
  static async load(data, map) {
    const floatsOf = async (/** @type {?string} */ packed) =>
      new Float32Array(packed === null ? new ArrayBuffer(0) : await unpack(packed));
    const [heights, fences, arrows, portals] =
      await Promise.all([data.heights, data.fences, data.arrows, data.portals].map(floatsOf));
    const levels = data.relief === null ? null : new Int8Array(await unpack(data.relief));
    const shadeOf = (/** @type {number} */ level) =>
      pixelOf(level > 0 ? [255, 255, 255, 36 * level] : [0, 0, 0, -30 * level]);
    const shades = [-3, -2, -1, 0, 1, 2, 3].map(shadeOf);
    const relief = levels && paintedCanvas(map.width, map.height,
      (x, y) => shades[levels[y * map.width + x] + 3]);
    return new RuleLayers(heights, relief, {portal: portals, "one-way": arrows, fence: fences});
  }

  /**
   * @param {Float32Array} heights The array is empty if the map is level.
   * @param {?HTMLCanvasElement} relief
   * @param {Record<string, Float32Array>} strokes For each colour, four numbers make a stroke.
   */
  constructor(heights, relief, strokes) {
    this.heights = heights;
    this.relief = relief;
    this.links = Object.entries(strokes).filter(([, ends]) => ends.length > 0).map(
      ([colour, ends]) => {
        const path = new Path2D();
        for (let first = 0; first < ends.length; first += 4) {
          path.moveTo(ends[first], ends[first + 1]);
          path.lineTo(ends[first + 2], ends[first + 3]);
        }
        return {colour, path};
      });
  }

  /** @returns {LegendItem[]} */
  get legend() {
    /** @type {Record<string, string>} */
    const texts = {fence: "fence", "one-way": "one way, or its own cost", portal: "portal"};
    return this.links.map(({colour}) =>
      ({text: texts[colour], colours: [themeColour(colour)], shape: "line"}));
  }

  /**
   * @param {number} number
   * @returns {string}
   */
  describe(number) {
    return Number.isFinite(this.heights[number]) ? `height ${figure(this.heights[number])}` : "";
  }

  /** @param {Brush} brush */
  paintRelief(brush) {
    if (this.relief) {
      brush.drawCells(this.relief, brush.pixel > 1);
    }
  }

  /** @param {Brush} brush */
  paintLinks({context, pixel}) {
    for (const {colour, path} of this.links) {
      context.strokeStyle = themeColour(colour);
      context.lineWidth = (colour === "fence" ? 2 : 1) * Math.max(0.05, pixel);
      context.stroke(path);
    }
  }
}
