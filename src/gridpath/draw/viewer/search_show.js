/** More lines than this would slow a frame, and hide the map. */
const MOST_JUMPS = 3000;

/**
 * One algorithm's search. A step is an expansion, and the step after the last shows the path.
 * @implements {Show}
 */
class SearchShow {
  /**
   * @param {SearchData} data
   * @param {SearchHistory} history
   * @param {MapLayer} map
   */
  constructor(data, history, map) {
    this.data = data;
    this.history = history;
    this.map = map;
    this.label = data.label;
    this.length = history.expanded.length + 1;
    this.legend = ["open", "expanded", "current", "path", "start", "goal"];
  }

  /**
   * @param {number} step
   * @returns {string}
   */
  caption(step) {
    if (step < this.length) {
      return `${figure(step)} expanded, ${figure(this.history.reachCount(step))} generated`;
    }
    const {status, cost, expanded} = this.data;
    return [
      expanded === null ? "" : `${figure(expanded)} expanded`,
      status === "found" ? "" : status,
      cost === null ? "" : `cost ${figure(cost)}`,
    ].filter(Boolean).join(", ");
  }

  /**
   * @param {Cell} cell
   * @param {number} step
   * @returns {string}
   */
  describe(cell, step) {
    const number = this.map.numberOf(cell);
    const reach = this.history.reachOf(number, step);
    if (reach < 0) {
      return "";
    }
    const [g, h] = [this.history.g[reach], this.history.h[reach]];
    return `${this.history.stateOf(number, step)}, g ${figure(g)}, h ${figure(h)}`;
  }

  /**
   * @param {Brush} brush
   * @param {number} step
   */
  paint(brush, step) {
    const open = pixelOf([...themeParts("open"), 220]);
    const expanded = pixelOf([...themeParts("expanded"), 140]);
    brush.tintCells((cell) => {
      const state = this.history.stateOf(cell, step);
      return state === "unseen" ? 0 : state === "open" ? open : expanded;
    });
    this.paintJumps(brush, step);
    if (step >= this.length) {
      brush.strokeLines([this.data.path], themeColour("path"), 1);
    } else if (step > 0) {
      brush.mark(this.map.cellOf(this.history.expanded[step - 1]), themeColour("current"), "disc");
    }
  }

  /**
   * Nodes that lie far from their parents are too few to be seen as cells.
   * @param {Brush} brush
   * @param {number} step
   */
  paintJumps(brush, step) {
    const {history, map} = this;
    const end = history.reachCount(step);
    const jumps = [];
    for (let reach = Math.max(end - MOST_JUMPS, 0); reach < end; ++reach) {
      const [from, to] = [map.cellOf(history.parent[reach]), map.cellOf(history.cell[reach])];
      if (Math.abs(to[0] - from[0]) > 1 || Math.abs(to[1] - from[1]) > 1) {
        jumps.push([from, to]);
      }
    }
    brush.strokeLines(jumps, `${themeColour("expanded")}80`, 0.3);
    const landings = jumps.map(([, to]) => to);
    for (const state of ["open", "expanded"]) {
      const cells = landings.filter((cell) => history.stateOf(map.numberOf(cell), step) === state);
      brush.fillCells(cells, themeColour(state));
    }
  }
}
