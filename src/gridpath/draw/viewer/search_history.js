/**
 * A search, indexed so that its state after any number of expansions can be looked up without
 * playing it again. A reach is one entry of a node into the open list.
 */
class SearchHistory {
  /**
   * @param {SearchData["events"]} events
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
   * @param {Float32Array} g For each reach.
   * @param {Float32Array} h
   */
  constructor(cellCount, g, h) {
    this.g = g;
    this.h = h;
    this.cell = new Int32Array(g.length);
    this.parent = new Int32Array(g.length);
    /** The same cell's reach before this one, or -1. */
    this.earlier = new Int32Array(g.length);
    // For each cell: its last reach, and the steps at which it opened and closed. 0 is never, so
    // the first two are 1 more than what they stand for.
    this.lastReach = new Int32Array(cellCount);
    this.openedAt = new Int32Array(cellCount);
    this.closedAt = new Int32Array(cellCount);
    /** @type {number[]} The cell that each step expands. */
    this.expanded = [];
    /** @type {number[]} The number of reaches after each step, from step 0. */
    this.reaches = [];
  }

  /**
   * @param {Uint8Array} expands For each event, whether it is an expansion or a reach.
   * @param {Int32Array} strides From the cell of the event before.
   * @param {Int32Array} parents For each reach, from its cell.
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
   * @param {number} cell
   * @param {number} step
   * @returns {"expanded" | "open" | "unseen"}
   */
  stateOf(cell, step) {
    if (this.closedAt[cell] > 0 && this.closedAt[cell] <= step) {
      return "expanded";
    }
    return this.openedAt[cell] > 0 && this.openedAt[cell] <= step + 1 ? "open" : "unseen";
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
