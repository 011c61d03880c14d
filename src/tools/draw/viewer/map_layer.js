/** This draws the walls and the terrain, which lie under every animation. */
class MapLayer {
  /**
   * @param {MapData} data
   * @param {?MapLayer} under If `data` has wall margins, this is the map as it was read.
   * @returns {Promise<MapLayer>}
   */
  static async load(data, under = null) {
    const free = new Uint8Array(await unpack(data.free));
    const bytes = data.costs === null ? null : await unpack(data.costs);
    const areDoubles = bytes?.byteLength === 8 * free.length;
    const costs = bytes && (areDoubles ? new Float64Array(bytes) : new Float32Array(bytes));
    return new MapLayer(data, free, costs, under);
  }

  /**
   * @param {MapData} data
   * @param {Uint8Array} free
   * @param {?(Float32Array | Float64Array)} costs
   * @param {?MapLayer} under
   */
  constructor(data, free, costs, under) {
    this.width = data.width;
    this.height = data.height;
    this.free = free;
    this.costs = costs;
    this.under = under;
    this.hasMargin = under !== null && free.some((_, number) => this.isMargin(number));
    this.range = this.costRange();
    /** @type {?HTMLCanvasElement} Made when it is next needed. */
    this.picture = null;
  }

  /** @returns {LegendItem[]} */
  get legend() {
    const [cheapest, dearest] = this.range.map(figure);
    return [
      {text: "wall", colours: ["wall"]},
      ...legendIf(this.hasMargin, {text: "too near a wall", colours: ["margin"]}),
      cheapest === dearest ? {text: "free", colours: ["floor"]} :
        {text: `cost ${cheapest} to ${dearest}`, colours: ["floor", "dear"], shape: "ramp"},
    ];
  }

  /**
   * @param {Cell} cell
   * @returns {number}
   */
  numberOf([x, y]) {
    return y * this.width + x;
  }

  /**
   * @param {number} number
   * @returns {Cell}
   */
  cellOf(number) {
    return [number % this.width, Math.floor(number / this.width)];
  }

  /**
   * @param {number} number
   * @returns {number} Infinity for a wall.
   */
  costOf(number) {
    return this.free[number] ? this.costs?.[number] ?? 1 : Infinity;
  }

  /**
   * @param {number} number
   * @returns {boolean} Whether the cell is closed by the radius alone.
   */
  isMargin(number) {
    return !this.free[number] && Boolean(this.under?.free[number]);
  }

  /**
   * @param {Cell} cell
   * @returns {string}
   */
  describe(cell) {
    const number = this.numberOf(cell);
    if (this.free[number]) {
      return `cost ${figure(this.costOf(number))}`;
    }
    return this.isMargin(number) ? "too near a wall" : "wall";
  }

  /**
   * @param {string} costsHeading
   * @returns {Blob} The map as a CSV file: of costs if it has any, and otherwise with 1 for a wall.
   */
  toCsv(costsHeading) {
    const hasCosts = this.costRange().some((cost) => cost !== 1);
    const valueOf = (/** @type {number} */ number) =>
      this.free[number] ? Number(hasCosts) * this.costOf(number) : Number(!hasCosts);
    const rows = Array.from({length: this.height}, (_, y) =>
      `${Array.from({length: this.width}, (_, x) => valueOf(y * this.width + x))}\n`);
    return new Blob(hasCosts ? [`${costsHeading}\n`, ...rows] : rows, {type: "text/csv"});
  }

  /** @returns {number[]} The cheapest and the dearest free cell. */
  costRange() {
    let [cheapest, dearest] = [Infinity, 0];
    this.costs?.forEach((cost, number) => {
      if (this.free[number]) {
        cheapest = Math.min(cheapest, cost);
        dearest = Math.max(dearest, cost);
      }
    });
    return dearest > 0 ? [cheapest, dearest] : [1, 1];
  }

  /** Fits the shades to the costs that there are now. */
  rescale() {
    const range = this.costRange();
    if (String(range) !== String(this.range)) {
      this.range = range;
      this.picture = null;
    }
  }

  /** @param {Map<number, number>} changes This maps a cell's index to its new cost. */
  setCosts(changes) {
    changes.forEach((cost, number) => this.setCost(number, cost));
    // Repainting single pixels is quicker only if a small share of the map has changed.
    if (!this.picture || changes.size > this.free.length / 100) {
      this.picture = null;
      return;
    }
    const pixelAt = this.shader();
    const dot = new ImageData(1, 1);
    for (const number of changes.keys()) {
      const [x, y] = this.cellOf(number);
      new Uint32Array(dot.data.buffer)[0] = pixelAt(number);
      contextOf(this.picture).putImageData(dot, x, y);
    }
  }

  /**
   * @param {number} number
   * @param {number} cost
   */
  setCost(number, cost) {
    this.free[number] = cost < Infinity ? 1 : 0;
    if (cost < Infinity && (this.costs || cost !== 1)) {
      this.costs = this.costs ?? new Float64Array(this.free.length).fill(1);
      this.costs[number] = cost;
      if (this.costs[number] < this.range[0] || this.costs[number] > this.range[1]) {
        this.rescale();
      }
    }
  }

  /** @returns {(number: number) => number} A cell's pixel, shaded by the logarithm of its cost. */
  shader() {
    const shades = themeRamp("floor", "dear", 33);
    const wall = pixelOf([...themeParts("wall"), 255]);
    const [cheapest, dearest] = this.range;
    const span = Math.log(dearest / cheapest);
    const levelOf = (/** @type {number} */ number) =>
      span > 0 ? Math.round(32 * Math.log(this.costOf(number) / cheapest) / span) : 0;
    if (!this.under) {
      return (number) => this.free[number] ? shades[levelOf(number)] : wall;
    }
    // Cells that match the layer below stay transparent, so that edits to it remain visible.
    const margin = pixelOf([...themeParts("margin"), 255]);
    const {under} = this;
    const hasSameShades = String(this.range) === String(under.range.map(Math.fround));
    return (number) => {
      if (!this.free[number]) {
        return this.isMargin(number) ? margin : 0;
      }
      const isSame = hasSameShades && this.costOf(number) === Math.fround(under.costOf(number));
      return isSame ? 0 : shades[levelOf(number)];
    };
  }

  /** @param {Brush} brush */
  paint(brush) {
    if (!this.picture) {
      const pixelAt = this.shader();
      this.picture = paintedCanvas(this.width, this.height, (x, y) => pixelAt(y * this.width + x));
    }
    // When zoomed out, thin walls would vanish without smoothing.
    brush.drawCells(this.picture, brush.pixel > 1);
  }
}
