/** More lines than this would slow a frame, and hide the map. */
const MOST_JUMPS = 3000;

/** @type {Record<string, string>} */
const STATUS_WORDS = {found: "", partial: "short of the goal"};

/**
 * @param {SearchData[]} searches
 * @param {MapLayer} map
 * @returns {Promise<SearchAnimation[]>} A search without a trace ends with the slowest.
 */
async function loadRace(searches, map) {
  const histories = await Promise.all(
    searches.map(({events}) => events ? SearchHistory.load(events, map.free.length) : null));
  const lengths = histories.map((history) => history ? history.expanded.length + 1 : 0);
  return searches.map((search, place) =>
    new SearchAnimation(search, histories[place], lengths[place] || Math.max(...lengths), map));
}

/**
 * This plays one algorithm's search. Each step is an expansion, and a final step shows the path.
 * @implements {PanelAnimation}
 */
class SearchAnimation {
  /**
   * @param {SearchData} data
   * @param {?SearchHistory} history
   * @param {number} length
   * @param {MapLayer} map
   */
  constructor(data, history, length, map) {
    this.data = data;
    this.history = history;
    this.length = length;
    this.map = map;
    this.label = data.label;
    this.note = data.note;
  }

  /** @returns {LegendItem[]} */
  get legend() {
    return [
      {text: "path", colours: ["path"], shape: "line"},
      ...legendIf(this.data.can_trace,
        {text: "open", colours: ["open"]},
        {text: "expanded", colours: ["expanded"]},
        {text: "latest jumps", colours: ["expanded"], shape: "line"},
        {text: "current", colours: ["current"], shape: "disc"}),
    ];
  }

  /**
   * @param {number} step
   * @returns {string}
   */
  caption(step) {
    if (step < this.length) {
      return this.history ?
        `${figure(step)} expanded, ${figure(this.history.reachCount(step))} generated` :
        "no trace, so not in the race";
    }
    const {status, cost, expanded, time, can_trace: canTrace} = this.data;
    return [
      STATUS_WORDS[status] ?? status.replace("_", " "),
      cost === null ? "" : `cost ${units.cost(cost)}`,
      canTrace ? `${figure(expanded ?? 0)} expanded` : "no trace",
      time,
    ].filter(Boolean).join(", ");
  }

  /**
   * @param {Cell} cell
   * @param {number} step
   * @returns {string}
   */
  describe(cell, step) {
    const {history} = this;
    const number = this.map.numberOf(cell);
    const reach = history?.reachOf(number, step) ?? -1;
    if (!history || reach < 0) {
      return "";
    }
    const state = (this.data.in_plane ? "top left corner " : "") + stateOf(history, number, step);
    return `${state}, g ${units.cost(history.g[reach])}, h ${units.cost(history.h[reach])}`;
  }

  /**
   * @param {number} number
   * @returns {number[]} Where a node is drawn, in the coordinates of a path.
   */
  placeOf(number) {
    const cell = this.map.cellOf(number);
    if (!this.data.in_plane) {
      return cell;
    }
    const {path} = this.data;
    const end = path.slice(0, 1).concat(path.slice(-1)).find(
      (point) => point.every((place, axis) => Math.floor(place + 0.5) === cell[axis]));
    return end ?? cell.map((place) => place - 0.5);
  }

  /**
   * @param {Brush} brush
   * @param {number} step
   */
  paint(brush, step) {
    const {history} = this;
    if (history && !this.data.in_plane) {
      this.paintCells(brush, history, step);
    }
    if (history && !brush.plane.data.lists_cells) {
      this.paintJumps(brush, history, step);
    }
    if (step >= this.length) {
      brush.strokeLines([this.data.path], themeColour("path"), 1);
    } else if (history && step > 0) {
      brush.mark(this.placeOf(history.expanded[step - 1]), themeColour("current"), "disc");
    }
  }

  /**
   * @param {Brush} brush
   * @param {SearchHistory} history
   * @param {number} step
   */
  paintCells(brush, history, step) {
    const open = pixelOf([...themeParts("open"), 220]);
    const expanded = pixelOf([...themeParts("expanded"), 140]);
    const blocks = history.inBlocks(brush.blockSide, this.map);
    brush.tintBlocks((block) => {
      const state = stateOf(blocks, block, step);
      return state === "unseen" ? 0 : state === "open" ? open : expanded;
    });
  }

  /**
   * Draws jump points and corner nodes as dots, with lines to their parents, to keep them visible.
   * @param {Brush} brush
   * @param {SearchHistory} history
   * @param {number} step
   */
  paintJumps(brush, history, step) {
    const {in_plane: inPlane} = this.data;
    const end = history.reachCount(step);
    const jumps = [];
    /** @type {Record<string, number[][]>} */
    const landings = {open: [], expanded: [], unseen: []};
    for (let reach = Math.max(end - MOST_JUMPS, 0); reach < end; ++reach) {
      const [from, to] = [this.placeOf(history.parent[reach]), this.placeOf(history.cell[reach])];
      if (inPlane || distance(from, to) >= 2) {
        jumps.push([from, to]);
        landings[stateOf(history, history.cell[reach], step)].push(to);
      }
    }
    brush.strokeLines(jumps, `${themeColour("expanded")}80`, 0.3);
    // If only the latest of many jumps were given dots, they would outshine the rest.
    for (const state of inPlane || end <= MOST_JUMPS ? ["open", "expanded"] : []) {
      brush.fillCells(landings[state], themeColour(state), inPlane ? 0.25 : 1);
    }
  }
}
