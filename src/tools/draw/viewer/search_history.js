/** @typedef {{openedAt: Int32Array, closedAt: Int32Array}} Stages */

/**
 * @param {Stages} stages
 * @param {number} place
 * @param {number} step
 * @returns {"expanded" | "open" | "unseen"}
 */
function stateOf({openedAt, closedAt}, place, step) {
  if (closedAt[place] > 0 && closedAt[place] <= step) {
    return "expanded";
  }
  return openedAt[place] > 0 && openedAt[place] <= step + 1 ? "open" : "unseen";
}

/**
 * This indexes a search so that its state after any number of expansions can be looked up without
 * playing it again. A reach is one entry of a node into the open list.
 */
class SearchHistory {
  /**
   * @param {EventData} events
   * @param {number} cellCount
   * @returns {Promise<SearchHistory>}
   */
  static async load(events, cellCount) {
    const [expands, cells, parents, g, h] = await Promise.all(
      [events.expands, events.cells, events.parents, events.g, events.h].map(unpack));
    const history = new SearchHistory(cellCount, new Float32Array(g), new Float32Array(h));
    history.index(new Uint8Array(expands), new Int32Array(cells), new Int32Array(parents));
    return history;
  }

  /**
   * @param {number} cellCount
   * @param {Float32Array} g This holds the cost from the start for each reach.
   * @param {Float32Array} h
   */
  constructor(cellCount, g, h) {
    this.g = g;
    this.h = h;
    this.cell = new Int32Array(g.length);
    this.parent = new Int32Array(g.length);
    /** For each reach, this holds the previous reach of the same cell, or -1. */
    this.earlier = new Int32Array(g.length);
    // These hold each cell's last reach, and the steps at which it opened and closed. Since 0
    // means never, `lastReach` and `openedAt` store their values plus 1.
    this.lastReach = new Int32Array(cellCount);
    this.openedAt = new Int32Array(cellCount);
    this.closedAt = new Int32Array(cellCount);
    /** @type {number[]} This holds the cell that each step expands. */
    this.expanded = [];
    /** @type {number[]} This holds the number of reaches after each step, from step 0. */
    this.reaches = [];
    /** @type {Map<number, Stages>} This caches the stages for each size of block. */
    this.blocks = new Map([[1, this]]);
  }

  /**
   * @param {Uint8Array} expands Each event is 1 for an expansion, or 0 for a reach.
   * @param {Int32Array} strides Each is an event's cell as an offset from the previous event's.
   * @param {Int32Array} parents Each is a reach's parent as an offset from the reached cell.
   */
  index(expands, strides, parents) {
    let cell = 0;
    let reach = 0;
    expands.forEach((isExpansion, event) => {
      cell += strides[event];
      if (isExpansion) {
        this.reaches.push(reach);
        this.expanded.push(cell);
        this.closedAt[cell] = this.closedAt[cell] || this.expanded.length;
        return;
      }
      this.cell[reach] = cell;
      this.parent[reach] = cell + parents[reach];
      this.earlier[reach] = this.lastReach[cell] - 1;
      this.lastReach[cell] = ++reach;
      this.openedAt[cell] = this.openedAt[cell] || this.expanded.length + 1;
    });
    this.reaches.push(reach);
  }

  /**
   * @param {number} step
   * @returns {number}
   */
  reachCount(step) {
    return this.reaches[Math.min(step, this.expanded.length)];
  }

  /**
   * A block opens and closes with the first of its cells, so that no corridor is lost from afar.
   * @param {number} side
   * @param {MapLayer} map
   * @returns {Stages}
   */
  inBlocks(side, {width, height}) {
    const across = Math.ceil(width / side);
    const earliest = (/** @type {Int32Array} */ steps) => {
      const blocks = new Int32Array(across * Math.ceil(height / side));
      for (const cell of this.cell) {
        const block = Math.floor(cell / width / side) * across + Math.floor(cell % width / side);
        if (steps[cell] > 0 && (blocks[block] === 0 || steps[cell] < blocks[block])) {
          blocks[block] = steps[cell];
        }
      }
      return blocks;
    };
    const stages = this.blocks.get(side) ??
      {openedAt: earliest(this.openedAt), closedAt: earliest(this.closedAt)};
    this.blocks.set(side, stages);
    return stages;
  }

  /**
   * @param {number} cell
   * @param {number} step
   * @returns {number} The cell's latest reach by then, or -1.
   */
  reachOf(cell, step) {
    let reach = this.lastReach[cell] - 1;
    while (reach >= this.reachCount(step)) {
      reach = this.earlier[reach];
    }
    return reach;
  }
}
