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
    this.legend = costs ? ["wall", "dear"] : ["wall"];
    this.picture = this.render();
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
   * @param {Cell} cell
   * @returns {string}
   */
  describe(cell) {
    const number = this.numberOf(cell);
    return this.free[number] ? `cost ${figure(this.costs ? this.costs[number] : 1)}` : "wall";
  }

  /** @returns {(number: number) => number} From 0 for the cheapest cell to 1 for the dearest. */
  dearness() {
    const {costs} = this;
    if (!costs) {
      return () => 0;
    }
    const paid = costs.filter(Number.isFinite);
    const cheapest = paid.reduce((least, cost) => Math.min(least, cost), Infinity);
    const span = Math.log(paid.reduce((most, cost) => Math.max(most, cost), 0) / cheapest);
    return (number) => span > 0 ? Math.log(costs[number] / cheapest) / span : 0;
  }

  /** @returns {HTMLCanvasElement} In the theme that is in force. */
  render() {
    const [floor, dear] = [themeParts("floor"), themeParts("dear")];
    const shades = Array.from({length: 33}, (_, level) =>
      pixelOf([...floor.map((part, place) => part + (dear[place] - part) * level / 32), 255]));
    const wall = pixelOf([...themeParts("wall"), 255]);
    const dearness = this.dearness();
    return paintedCanvas(this.width, this.height, (x, y) => {
      const number = y * this.width + x;
      return this.free[number] ? shades[Math.round(32 * dearness(number))] : wall;
    });
  }

  /** @param {Brush} brush */
  paint(brush) {
    brush.context.imageSmoothingEnabled = brush.pixel > 1;
    brush.context.drawImage(this.picture, 0, 0);
  }
}
