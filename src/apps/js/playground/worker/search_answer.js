import {reportProgress} from "./edited_map.js";

/** @typedef {import("../../package/index.js").QueryOptions} QueryOptions */

/** The viewer takes this many expanded and generated nodes a search, as it holds all in memory. */
const MOST_EVENTS = 10_000_000;

/**
 * Runs a search again, and records it as the viewer's `EventData`.
 * @param {(options: QueryOptions) => void} run
 * @param {number} width
 * @returns {Record<string, ArrayBuffer>}
 */
function eventsOf(run, width) {
  /** @type {number[][]} */
  const [expands, cells, parents, gs, hs] = [[], [], [], [], []];
  let last = 0;
  /** @type {(cell: number, isExpansion: number) => void} */
  const add = (cell, isExpansion) => {
    expands.push(isExpansion);
    cells.push(cell - last);
    last = cell;
  };
  run({
    onExpand: (x, y) => add(y * width + x, 1),
    onReach: (x, y, parentX, parentY, g, h) => {
      add(y * width + x, 0);
      parents.push(parentY * width + parentX - last);
      gs.push(g);
      hs.push(h);
    },
  });
  return {expands: new Uint8Array(expands).buffer, cells: new Int32Array(cells).buffer,
    parents: new Int32Array(parents).buffer, g: new Float32Array(gs).buffer,
    h: new Float32Array(hs).buffer};
}

/**
 * @param {import("./edited_map.js").EditedMap} map
 * @param {string} algorithm
 * @param {import("./edited_map.js").Question} question
 * @returns {object} The result is the viewer's `SearchData`.
 */
export function searchAnswer(map, algorithm, {start, goals, smooth, events}) {
  reportProgress(algorithm, 0);
  const finder = map.finderFor(algorithm);
  reportProgress(algorithm);
  const run = (/** @type {QueryOptions} */ options) => finder.findNearest(start, goals, options);
  const began = performance.now();
  const found = run({path: "plane", smooth});
  const milliseconds = performance.now() - began;
  const name = algorithm.split(":")[0];
  const canTrace = map.gridpath.algorithms.some(
    (entry) => entry.name === name && entry.features.includes("trace"));
  const isTooLong = events && canTrace && found.expanded + found.generated >= MOST_EVENTS;
  const reason = events && found.status !== "found" ? run({explain: true}).reason : "";
  return {
    label: algorithm === "auto" ? `auto (${finder.resolved})` : algorithm,
    status: found.status,
    cost: found.path.length > 0 ? found.cost : null,
    expanded: found.expanded,
    path: found.path.map(([x, y]) => [x - 0.5, y - 0.5]),
    in_plane: name.startsWith("anyangle"),
    can_trace: canTrace,
    // Browsers round their clocks, some to a whole millisecond.
    time: milliseconds < 1 ? "under 1 ms" : `${Math.round(milliseconds)} ms`,
    note: [reason, isTooLong && "this search is too long to be played"].filter(Boolean).join("; "),
    events: events && canTrace && !isTooLong ? eventsOf(run, map.grid.width) : undefined,
  };
}
