/** The walls and the terrain, which lie under every show. */
class MapLayer {
  /**
   * @param {MapData} data
   * @returns {Promise<MapLayer>}
   */
  static async load(data) {
    const costs = data.costs === null ? null : new Float32Array(await unpack(data.costs));
    return new MapLayer(data, new Uint8Array(await unpack(data.free)), costs);
  }

  /**
   * @param {MapData} data
   * @param {Uint8Array} free
   * @param {?Float32Array} costs
   */
  constructor(data, free, costs) {
    this.width = data.width;
    this.height = data.height;
    this.free = free;
    this.costs = costs;
    this.range = this.costRange();
    /** @type {?HTMLCanvasElement} Made when it is next needed. */
    this.picture = null;
  }

  /** @returns {LegendItem[]} */
  get legend() {
    const [cheapest, dearest] = this.range.map(figure);
    return [
      {text: "wall", colours: ["wall"]},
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
   * @param {Cell} cell
   * @returns {string}
   */
  describe(cell) {
    const cost = this.costOf(this.numberOf(cell));
    return cost < Infinity ? `cost ${figure(cost)}` : "wall";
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

  /** @param {Map<number, number>} changes The new cost of each cell. */
  setCosts(changes) {
    changes.forEach((cost, number) => this.setCost(number, cost));
    // Dot by dot is the quicker way only for a small share of the map.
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
      this.costs = this.costs ?? new Float32Array(this.free.length).fill(1);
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
    return (number) => this.free[number] ? shades[levelOf(number)] : wall;
  }

  /**
   * @param {Brush} brush
   * @param {number} opacity
   */
  paint({context, pixel}, opacity = 1) {
    if (!this.picture) {
      const pixelAt = this.shader();
      this.picture = paintedCanvas(this.width, this.height, (x, y) => pixelAt(y * this.width + x));
    }
    // Far out, thin walls need the better filter.
    Object.assign(context, {imageSmoothingEnabled: pixel > 1, imageSmoothingQuality: "medium"});
    context.globalAlpha = opacity;
    context.drawImage(this.picture, 0, 0);
    context.globalAlpha = 1;
  }
}
