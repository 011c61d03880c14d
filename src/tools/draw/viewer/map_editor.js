/** @typedef {Map<number, number>} Changes This maps a cell's index to its cost. */
/** @typedef {{size: number, cost: number, keepsWalls: boolean}} BrushTip */

/** This paints on the map, and remembers how the map differs from its file. */
class MapEditor {
  /** @param {MapLayer} map */
  constructor(map) {
    this.map = map;
    /** @type {Changes} What the file has, for each cell that was ever painted. */
    this.originals = new Map();
    /** @type {Changes} The cells that now differ from the file. */
    this.edits = new Map();
    /** @type {Changes} What takes back the stroke under way. */
    this.stroke = new Map();
    /** @type {Changes[]} */
    this.undos = [];
    /** @type {Changes[]} */
    this.redos = [];
    /** The version changes whenever the edits do. */
    this.version = 0;
  }

  /**
   * @param {Changes} changes
   * @returns {Changes} What takes them back.
   */
  apply(changes) {
    const reverse = new Map();
    for (const [number, cost] of changes) {
      reverse.set(number, this.map.costOf(number));
      this.originals.set(number, this.originals.get(number) ?? this.map.costOf(number));
      if (cost === this.originals.get(number)) {
        this.edits.delete(number);
      } else {
        this.edits.set(number, cost);
      }
    }
    this.map.setCosts(changes);
    this.version += changes.size;
    return reverse;
  }

  /**
   * Adds a straight line to the stroke.
   * @param {Cell} from
   * @param {Cell} to
   * @param {BrushTip} tip
   */
  paintLine(from, to, {size, cost, keepsWalls}) {
    const {map} = this;
    const changes = new Map();
    for (const cell of cellsAlong(from, to)) {
      const [left, top] = nibCorner(cell, size);
      for (let y = Math.max(top, 0); y < Math.min(top + size, map.height); ++y) {
        for (let x = Math.max(left, 0); x < Math.min(left + size, map.width); ++x) {
          const before = map.costOf(y * map.width + x);
          if (before !== cost && !(keepsWalls && before === Infinity)) {
            changes.set(y * map.width + x, cost);
          }
        }
      }
    }
    for (const [number, before] of this.apply(changes)) {
      this.stroke.set(number, this.stroke.get(number) ?? before);
    }
  }

  endStroke() {
    if (this.stroke.size > 0) {
      this.undos.push(this.stroke);
      this.redos = [];
      this.stroke = new Map();
      this.map.rescale();
    }
  }

  abortStroke() {
    this.apply(this.stroke);
    this.stroke = new Map();
    this.map.rescale();
  }

  /** @param {boolean} isRedo */
  retrace(isRedo) {
    this.endStroke();
    const [from, to] = isRedo ? [this.redos, this.undos] : [this.undos, this.redos];
    const changes = from.pop();
    if (changes) {
      to.push(this.apply(changes));
      this.map.rescale();
    }
  }

  /** @returns {number[][]} First cell, count and cost, in reading order. */
  runs() {
    /** @type {number[][]} */
    const runs = [];
    for (const number of Uint32Array.from(this.edits.keys()).sort()) {
      const cost = Number(this.edits.get(number));
      const last = runs[runs.length - 1];
      if (last && last[0] + last[1] === number && last[2] === cost) {
        ++last[1];
      } else {
        runs.push([number, 1, cost]);
      }
    }
    return runs;
  }
}

/**
 * @param {Cell} cell
 * @param {number} size
 * @returns {Cell} The result is the top left of a brush tip that is centred on the cell.
 */
function nibCorner(cell, size) {
  return cell.map((place) => place - Math.floor((size - 1) / 2));
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]} Edge to edge, so that no diagonal step slips through a painted wall.
 */
function cellsAlong(from, to) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.abs(across) + Math.abs(down);
  return Array.from({length: steps + 1}, (_, done) => {
    const sideways = Math.round(done * Math.abs(across) / (steps || 1));
    return [from[0] + Math.sign(across) * sideways, from[1] + Math.sign(down) * (done - sideways)];
  });
}
